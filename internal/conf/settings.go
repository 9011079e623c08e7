package conf

// Key names a setting that hivelite acts on.
type Key string

// The settings that hivelite acts on. The table below says what each one does.
const (
	IgnoreErrors      Key = "hive.cli.errors.ignore"
	PrintHeader       Key = "hive.cli.print.header"
	PrintDatabase     Key = "hive.cli.print.current.db"
	Prompt            Key = "hive.cli.prompt"
	UniqueColumnNames Key = "hive.resultset.use.unique.column.names"
	Substitution      Key = "hive.variable.substitute"
	SubstitutionDepth Key = "hive.variable.substitute.depth"
	OutputFormat      Key = "hivelite.output.format"
	MaxRows           Key = "hivelite.output.max.rows"
	JobHistory        Key = "hivelite.job.history"

	DefaultFS    Key = "fs.defaultFS"
	WarehouseDir Key = "hive.metastore.warehouse.dir"

	DefaultFormat        Key = "hive.default.fileformat"
	DefaultManagedFormat Key = "hive.default.fileformat.managed"
	DefaultSerDe         Key = "hive.default.serde"
	DefaultRCFileSerDe   Key = "hive.default.rcfile.serde"
	DefaultProperties    Key = "hive.table.parameters.default"
	LikeProperties       Key = "hive.ddl.createtablelike.properties.whitelist"
	CheckFileFormat      Key = "hive.fileformat.check"
	IgnoreMissingOnDrop  Key = "hive.exec.drop.ignorenonexistent"
	CheckTypeChanges     Key = "hive.metastore.disallow.incompatible.col.type.changes"
	InsertIntoExternal   Key = "hive.insert.into.external.tables"
	GatherStatistics     Key = "hive.stats.autogather"
	DecodePartitions     Key = "hive.decode.partition.name"
	DescribeFormat       Key = "hive.ddl.output.format"
	PartitionKeysApart   Key = "hive.display.partition.cols.separately"

	DynamicPartition     Key = "hive.exec.dynamic.partition"
	DynamicPartitionMode Key = "hive.exec.dynamic.partition.mode"
	MaxPartitions        Key = "hive.exec.max.dynamic.partitions"
	MaxPartitionsPerNode Key = "hive.exec.max.dynamic.partitions.pernode"
	MaxCreatedFiles      Key = "hive.exec.max.created.files"
	DefaultPartition     Key = "hive.exec.default.partition.name"

	MapredMode            Key = "hive.mapred.mode"
	StrictCrossJoins      Key = "hive.strict.checks.cartesian.product"
	StrictTypes           Key = "hive.strict.checks.type.safety"
	StrictLargeQueries    Key = "hive.strict.checks.large.query"
	StrictOrderBy         Key = "hive.strict.checks.orderby.no.limit"
	StrictPartitionFilter Key = "hive.strict.checks.no.partition.filter"
	GroupByPosition       Key = "hive.groupby.position.alias"
	OrderByPosition       Key = "hive.orderby.position.alias"
	BothByPosition        Key = "hive.groupby.orderby.position.alias"
	QuotedIdentifiers     Key = "hive.support.quoted.identifiers"
	ScriptIDVariable      Key = "hive.script.operator.id.env.var"
	FixedTime             Key = "hive.test.currenttimestamp"

	CompressOutput     Key = "hive.exec.compress.output"
	OutputCodec        Key = "mapreduce.output.fileoutputformat.compress.codec"
	ParquetCompression Key = "parquet.compression"
	ORCCompression     Key = "orc.compress"
	ShortBooleans      Key = "hive.lazysimple.extended_boolean_literal"
	ParquetByPosition  Key = "parquet.column.index.access"
	ORCByPosition      Key = "orc.force.positional.evolution"
	StrictReads        Key = "hivelite.strict.reads"
	LossyText          Key = "hivelite.lossy.writes"

	Engine            Key = "hive.execution.engine"
	SparkURL          Key = "hivelite.spark.url"
	SparkPasswordFile Key = "hivelite.spark.password.file"
	MemoryLimit       Key = "hivelite.memory.limit"
	SpillDir          Key = "hivelite.spill.dir"
	Threads           Key = "hivelite.threads"
	BatchRows         Key = "hivelite.batch.rows"
	Optimizer         Key = "hivelite.optimizer"
	ForceSpill        Key = "hivelite.test.force.spill"
	CollideHashes     Key = "hivelite.test.collide.hashes"
	ZeroThresholds    Key = "hivelite.test.zero.thresholds"
)

// Setting declares a key. Validation, completion, SHOW CONF and the manual come from it.
type Setting struct {
	Key     Key
	Kind    Kind
	Default string
	Help    string
}

// section is some settings that the manual lists together.
type section struct {
	title    string
	settings []Setting
}

var sections = []section{
	{"Shell and scripts", []Setting{
		{IgnoreErrors, Boolean, "false", "A script goes on after a statement fails."},
		{PrintHeader, Boolean, "false", "Tab-separated results begin with a line of column names."},
		{PrintDatabase, Boolean, "false", "The prompt shows the current database."},
		{Prompt, Text, "hive", "The word of the prompt."},
		{UniqueColumnNames, Boolean, "true", "Columns selected by `*` are headed `table.column`."},
		{Substitution, Boolean, "true", "`${name}` in a statement is replaced by the variable's value."},
		{SubstitutionDepth, Count, "40", "How deep variables may refer to other variables."},
		{OutputFormat, Text, "", "How results are printed: table, tsv, csv, json, vertical, markdown, tsv2 or csv2. Empty is a table on a terminal and tsv elsewhere."},
		{MaxRows, Count, "100", "The most rows of a query that a table on a terminal shows; 0 is all."},
		{JobHistory, Boolean, "true", "Statements that read or write rows are recorded for `SHOW JOBS`."},
	}},
	{"Paths", []Setting{
		{DefaultFS, Text, "hdfs:///", "With `file:///`, a path without a scheme is the host's, not one in the home's `fs/`; only `/user/hive/warehouse` stays in the home."},
		{WarehouseDir, Text, "/user/hive/warehouse", "The folder of the `default` database, and of new databases without a `LOCATION`."},
	}},
	{"Tables", []Setting{
		{DefaultFormat, Text, "TextFile", "The format of a table created without `STORED AS`."},
		{DefaultManagedFormat, Text, "none", "The same for managed tables alone, unless it is `none`."},
		{DefaultSerDe, Text, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", "The SerDe of text and SequenceFile tables that name none."},
		{DefaultRCFileSerDe, Text, "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe", "The SerDe of RCFile tables that name none."},
		{DefaultProperties, Text, "", "Properties that every new table gets, as `key=value,key=value`."},
		{LikeProperties, Text, "", "The properties that `CREATE TABLE LIKE` copies beside those that say how files are read, as `key,key`."},
		{CheckFileFormat, Boolean, "true", "`LOAD DATA` refuses a file that is plainly not in the table's format."},
		{IgnoreMissingOnDrop, Boolean, "true", "Dropping a table, view, partition or macro that does not exist is no error."},
		{CheckTypeChanges, Boolean, "true", "`ALTER TABLE` refuses to give a column a type that its old one does not convert to implicitly."},
		{InsertIntoExternal, Boolean, "true", "`INSERT` may write to external tables."},
		{GatherStatistics, Boolean, "true", "`INSERT` keeps the `numRows` property, which the optimizer reads, up to date."},
		{DecodePartitions, Boolean, "false", "`SHOW PARTITIONS` prints values as they are, not escaped as in their folders' names."},
		{DescribeFormat, Text, "text", "With `json`, `DESCRIBE` of a table and `SHOW DATABASES`, `TABLES` and `PARTITIONS` give one JSON object."},
		{PartitionKeysApart, Boolean, "true", "`DESCRIBE` lists the partition columns again under a heading of their own."},
	}},
	{"Dynamic partitions", []Setting{
		{DynamicPartition, Boolean, "true", "`INSERT` may take partition values from its rows."},
		{DynamicPartitionMode, Text, "strict", "With `strict`, the first partition column needs a constant value. Any other word lifts that rule."},
		{MaxPartitions, Count, "1000", "The most partitions that one `INSERT` may take from its rows."},
		{MaxPartitionsPerNode, Count, "100", "The most partitions that the rows of one input file may reach, unless they are distributed by the partition columns."},
		{MaxCreatedFiles, Count, "100000", "The most files that one `INSERT` may write."},
		{DefaultPartition, Text, "__HIVE_DEFAULT_PARTITION__", "The partition of rows whose partition value is NULL or empty."},
	}},
	{"Queries", []Setting{
		{MapredMode, Text, "", "`strict` turns all the strict checks on and `nonstrict` turns them off, whatever their own settings say."},
		{StrictCrossJoins, Boolean, "false", "Refuses a join without a condition."},
		{StrictTypes, Boolean, "false", "Refuses to compare a bigint with a string or a double."},
		{StrictLargeQueries, Boolean, "false", "Turns on both of the next two checks."},
		{StrictOrderBy, Boolean, "false", "Refuses `ORDER BY` without `LIMIT`."},
		{StrictPartitionFilter, Boolean, "false", "Refuses to read a partitioned table without a condition on a partition column."},
		{GroupByPosition, Boolean, "false", "A number in `GROUP BY` is a position in the select list."},
		{OrderByPosition, Boolean, "true", "A number in `ORDER BY` is a position in the select list."},
		{BothByPosition, Boolean, "false", "Turns on both of the last two."},
		{QuotedIdentifiers, Text, "column", "With `none`, a name in backticks in a select list is a regular expression for columns."},
		{ScriptIDVariable, Text, "HIVE_SCRIPT_OPERATOR_ID", "The environment variable that tells a statement's `TRANSFORM` scripts apart."},
		{FixedTime, Timestamp, "", "A timestamp for `current_timestamp` and `current_date` to give in place of the clock's, for tests."},
	}},
	{"Files", []Setting{
		{CompressOutput, Boolean, "false", "Text, SequenceFile, RCFile and Avro output is compressed."},
		{OutputCodec, Text, "org.apache.hadoop.io.compress.DefaultCodec", "The codec for that, by its Hadoop class."},
		{ParquetCompression, Text, "", "The codec of Parquet files whose table has no property of this name."},
		{ORCCompression, Text, "", "The codec of ORC files whose table has no property of this name."},
		{ShortBooleans, Boolean, "false", "In delimited text, `T`, `t` and `1` are read as true, and `F`, `f` and `0` as false."},
		{ParquetByPosition, Boolean, "false", "The columns of Parquet files are matched by position, not by name."},
		{ORCByPosition, Boolean, "false", "The same for ORC files."},
		{StrictReads, Boolean, "false", "A value that does not fit its column fails the statement, in place of NULL and a warning."},
		{LossyText, Boolean, "false", "`INSERT` may write a value that will not read back from a text table, such as one that holds the separator. `UPDATE`, `DELETE`, `MERGE` and `CONCATENATE` may rewrite a file with values that its table has no room for."},
	}},
	{"Engine", []Setting{
		{Engine, Text, "mr", "With `spark` and the next setting, queries and inserts run on [Spark](spark.md). Otherwise they run here."},
		{SparkURL, Text, "", "The Spark Thrift Server, as `jdbc:hive2://host:port`."},
		{SparkPasswordFile, Text, "", "A host file whose first line is the password for that server, if it needs one."},
		{MemoryLimit, Size, "0", "The memory that a statement may use before it spills to disk, such as `512MB`. With 0 it follows the machine or its container."},
		{SpillDir, Text, "", "The host folder that it spills to. Empty is `spill/` in the home, or `$TMPDIR` if the home is read-only."},
		{Threads, Count, "0", "The threads that a statement runs on. With 0 it uses every core."},
		{BatchRows, Count, "0", "The rows in a batch; 0 is the built-in size. For tests: it never changes an answer."},
		{Optimizer, Boolean, "true", "Plans are optimized. For tests: it changes only what depends on an order that the query leaves open, and which rows a seeded `rand` meets."},
		{ForceSpill, Boolean, "false", "Every operator that can spill to disk does. For tests: it never changes an answer."},
		{CollideHashes, Boolean, "false", "All keys hash alike in joins and aggregates. For tests: it never changes an answer."},
		{ZeroThresholds, Boolean, "false", "Even a few rows take the ways that are meant for many. For tests: it changes only an order that the query leaves open, and the last digits of sums of doubles."},
	}},
}

// formerNames are keys that Hadoop and Hive renamed, and still accept.
var formerNames = [...]struct {
	name string
	key  Key
}{
	{"fs.default.name", DefaultFS},
	{"mapred.output.compression.codec", OutputCodec},
	{"hive.exec.orc.default.compress", ORCCompression},
}

// currentName returns the name under which a key's value is kept.
func currentName(key string) string {
	for _, former := range formerNames {
		if former.name == key {
			return string(former.key)
		}
	}
	return key
}

// Declared returns the declaration of a key, or nil if hivelite does not act on it.
func Declared(key string) *Setting {
	key = currentName(key)
	for _, section := range sections {
		for i := range section.settings {
			if section.settings[i].Key == Key(key) {
				return &section.settings[i]
			}
		}
	}
	return nil
}

// Keys returns the names of all declared settings.
func Keys() []string {
	var keys []string
	for _, section := range sections {
		for _, setting := range section.settings {
			keys = append(keys, string(setting.Key))
		}
	}
	return keys
}
