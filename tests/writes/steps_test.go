package writes

import "slices"

type stepKind struct {
	name string
	// weight is how likely it is to be tried. It is higher for a step that seldom finds something to work on.
	weight int
	take   func(*world)
	// fails is set if its statements must be refused.
	fails bool
}

// openingSteps give the others something to work on.
var openingSteps = []string{"create database", "create", "insert into", "create", "insert dynamic", "insert into"}

// closingStep shows whose files are whose.
const closingStep = "drop every table"

func kindNamed(name string) *stepKind {
	return &stepKinds[slices.IndexFunc(stepKinds, func(kind stepKind) bool { return kind.name == name })]
}

var stepKinds = []stepKind{
	{name: "create database", weight: 3, take: (*world).createDatabase},
	{name: "create", weight: 2, take: (*world).create},
	{name: "create temporary", weight: 2, take: (*world).createTemporary},
	{name: "create as select", weight: 2, take: (*world).createAsSelect},
	{name: "create like", weight: 1, take: (*world).createLike},
	{name: "create in a used folder", weight: 4, take: (*world).createNeighbour},
	{name: "create over dropped files", weight: 4, take: (*world).createAgain},

	{name: "insert values", weight: 4, take: (*world).insertValues},
	{name: "insert into", weight: 6, take: (*world).insertInto},
	{name: "insert overwrite", weight: 4, take: (*world).insertOverwrite},
	{name: "insert dynamic", weight: 7, take: (*world).insertDynamic},
	{name: "insert from itself", weight: 4, take: (*world).insertFromItself},
	{name: "insert into several", weight: 3, take: (*world).insertIntoSeveral},
	{name: "change the codec", weight: 2, take: (*world).chooseCodec},
	{name: "load", weight: 5, take: (*world).load},
	{name: "add a foreign file", weight: 6, take: (*world).addForeignFile},
	{name: "add a hidden file", weight: 2, take: (*world).addHiddenFile},

	{name: "update", weight: 5, take: (*world).update},
	{name: "delete", weight: 5, take: (*world).deleteRows},
	{name: "merge", weight: 5, take: (*world).merge},
	{name: "concatenate", weight: 4, take: (*world).concatenateFiles},
	{name: "truncate", weight: 2, take: (*world).truncate},

	{name: "add partition", weight: 4, take: (*world).addPartitions},
	{name: "drop partition", weight: 4, take: (*world).dropPartitions},
	{name: "rename partition", weight: 4, take: (*world).renamePartition},
	{name: "exchange partition", weight: 4, take: (*world).exchangePartitions},
	{name: "msck add", weight: 3, take: (*world).repairByAdding},
	{name: "msck drop", weight: 2, take: (*world).repairByDropping},

	{name: "rename table", weight: 3, take: (*world).renameTable},
	{name: "add columns", weight: 3, take: (*world).addColumn},
	{name: "replace columns", weight: 2, take: (*world).dropColumn},
	{name: "rename a column", weight: 3, take: (*world).renameColumn},
	{name: "retype a column", weight: 4, take: (*world).retypeColumn},
	{name: "set fileformat", weight: 4, take: (*world).setFileFormat},
	{name: "set location", weight: 3, take: (*world).setLocation},
	{name: "change the buckets", weight: 3, take: (*world).setBuckets},
	{name: "switch external", weight: 2, take: (*world).switchExternal},

	{name: "drop table", weight: 4, take: (*world).dropTable},
	{name: closingStep, take: (*world).dropEveryTable},
	{name: "drop database", weight: 3, take: (*world).dropDatabase},
	{name: "reopen the home", weight: 2, take: (*world).reopen},

	{name: "fail in a query", weight: 3, take: (*world).failInQuery, fails: true},
	{name: "fail in a rewrite", weight: 2, take: (*world).failInRewrite, fails: true},
	{name: "fail in a writer", weight: 3, take: (*world).failInWriter, fails: true},
	{name: "fail on too many partitions", weight: 2, take: (*world).failOnPartitions, fails: true},
	{name: "fail on a constraint", weight: 1, take: (*world).failOnConstraint, fails: true},
	{name: "fail in a load", weight: 2, take: (*world).failInLoad, fails: true},
}
