package hms

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/apache/thrift/lib/go/thrift"
	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/diag"
	"hivelite/internal/driver/session"
)

// writable is the body of a reply. On the wire that is only numbered fields, so one result struct of the
// bindings serves all methods that return the same type.
type writable interface {
	Write(ctx context.Context, out thrift.TProtocol) error
}

// exception is one of the metastore's exceptions. They all consist of a message, and are told apart by
// their position in a method's list.
type exception uint8

const (
	meta exception = iota
	noSuchObject
	alreadyExists
	invalidObject
	invalidOperation
	unknownDatabase
)

// method is one call of the protocol.
type method struct {
	// read reads the arguments, and returns what to run with them.
	read   func(context.Context, thrift.TProtocol) (func(*session.Statement) (writable, error), error)
	throws []exception // in the order of the protocol's definition
}

// define returns the method that reads its arguments as an A.
func define[A any, P interface {
	*A
	thrift.TStruct
}](run func(*session.Statement, P) (writable, error), throws ...exception) method {
	return method{throws: throws, read: func(ctx context.Context, in thrift.TProtocol) (func(*session.Statement) (writable, error), error) {
		args := P(new(A))
		return func(s *session.Statement) (writable, error) { return run(s, args) }, args.Read(ctx, in)
	}}
}

// constant returns a method that gives the same reply whatever it is asked.
func constant(reply writable) method {
	return define(func(*session.Statement, *api.ThriftHiveMetastoreGetAllDatabasesArgs) (writable, error) {
		return reply, nil
	})
}

// thrown returns the reply that throws err as the most exact exception that the method has, or nil if it has none.
func (m method) thrown(err error) writable {
	fitting := []exception{invalidOperation, meta}
	switch fault := diag.From(err, diag.Execution); {
	case slices.Contains([]int{session.CodeNoTable, session.CodeNoDatabase, session.CodeNoPartition}, fault.Code):
		fitting = []exception{noSuchObject, unknownDatabase, invalidOperation, invalidObject, meta}
	case slices.Contains([]int{session.CodeTableExists, session.CodeDatabaseExists, session.CodePartitionExists}, fault.Code):
		fitting = []exception{alreadyExists, invalidOperation, meta}
	case fault.Class != diag.Semantic:
		fitting = []exception{meta}
	}
	for _, kind := range fitting {
		if i := slices.Index(m.throws, kind); i >= 0 {
			return throw{field: int16(i + 1), message: err.Error()}
		}
	}
	return nil
}

// unknownMethod is the error on which Hive's clients fall back to older calls.
func unknownMethod(why string) thrift.TApplicationException {
	return thrift.NewTApplicationException(thrift.UNKNOWN_METHOD, why)
}

// throw is a reply that holds an exception.
type throw struct {
	field   int16
	message string
}

func (t throw) Write(ctx context.Context, out thrift.TProtocol) error {
	return errors.Join(out.WriteStructBegin(ctx, "result"), out.WriteFieldBegin(ctx, "exception", thrift.STRUCT, t.field),
		(&api.MetaException{Message: t.message}).Write(ctx, out), out.WriteFieldEnd(ctx), out.WriteFieldStop(ctx), out.WriteStructEnd(ctx))
}

// The bindings leave out a list that is nil, which a caller takes for a failure.
func present[T any](list []T) []T { return append([]T{}, list...) }

func done() writable { return &api.ThriftHiveMetastoreCreateDatabaseResult{} }

func yes() writable { return &api.ThriftHiveMetastoreDropPartitionResult{Success: new(true)} }

func texts(list []string) writable {
	return &api.ThriftHiveMetastoreGetDatabasesResult{Success: present(list)}
}

func count(n int) writable {
	return &api.ThriftHiveMetastoreAddPartitionsResult{Success: new(int32(n))}
}

// getSetting tells a caller that no pattern limits the names of partitions, and that a filter which failed
// would fail again. Hive and Spark ask for nothing else.
func getSetting(_ *session.Statement, args *api.ThriftHiveMetastoreGetMetaConfArgs) (writable, error) {
	value, ok := map[string]string{"hive.metastore.partition.name.whitelist.pattern": "", "hive.metastore.try.direct.sql": "true"}[args.Key]
	if !ok {
		return nil, session.Refuse(0, "Invalid configuration key %s", args.Key)
	}
	return &api.ThriftHiveMetastoreGetMetaConfResult{Success: &value}, nil
}

// setUser takes the caller's word for who it is, which decides only who owns what it creates.
func setUser(s *session.Statement, args *api.ThriftHiveMetastoreSetUgiArgs) (writable, error) {
	s.User = cmp.Or(args.UserName, s.User)
	return texts(append(args.GroupNames, s.User)), nil
}

// newMethods returns the calls that are served. A call whose arguments are the first few of another's shares
// its definition. Callers learn of any other that it is unknown.
func newMethods() map[string]method {
	createTable := define(createTable, alreadyExists, invalidObject, meta, noSuchObject)
	dropTable := define(dropTable, noSuchObject, meta)
	alterTable := define(alterTable, invalidOperation, meta)
	getFields := define(getFields, meta, noSuchObject, unknownDatabase)
	getSchema := define(getSchema, meta, noSuchObject, unknownDatabase)
	getPartition := define(getPartition, meta, noSuchObject)
	getPartitions := define(getPartitions, noSuchObject, meta)
	addPartition := define(addPartition, invalidObject, alreadyExists, meta)
	appendPartition := define(appendPartition, invalidObject, alreadyExists, meta)
	appendPartitionByName := define(appendPartitionByName, invalidObject, alreadyExists, meta)
	dropPartition := define(dropPartition, noSuchObject, meta)
	dropPartitionByName := define(dropPartitionByName, noSuchObject, meta)
	alterPartition := define(alterPartition, invalidOperation, meta)
	alterPartitions := define(alterPartitions, invalidOperation, meta)
	getDatabases, getTables := define(getDatabases, meta), define(getTables, meta)
	return map[string]method{
		"get_all_databases": getDatabases, "get_databases": getDatabases,
		"get_database":    define(getDatabase, noSuchObject, meta),
		"create_database": define(createDatabase, alreadyExists, invalidObject, meta),
		"alter_database":  define(alterDatabase, meta, noSuchObject),
		"drop_database":   define(dropDatabase, noSuchObject, invalidOperation, meta),

		"get_all_tables": getTables, "get_tables": getTables, "get_tables_by_type": getTables,
		"get_table":                     define(getTable, meta, noSuchObject),
		"get_table_req":                 define(getTableRequest, meta, noSuchObject),
		"get_table_objects_by_name":     define(getTableObjects),
		"get_table_objects_by_name_req": define(getTableObjectsRequest, meta, invalidOperation, unknownDatabase),
		"get_fields":                    getFields, "get_fields_with_environment_context": getFields,
		"get_schema": getSchema, "get_schema_with_environment_context": getSchema,
		"create_table": createTable, "create_table_with_environment_context": createTable,
		"alter_table": alterTable, "alter_table_with_environment_context": alterTable,
		"drop_table": dropTable, "drop_table_with_environment_context": dropTable,

		"get_partition": getPartition, "get_partition_with_auth": getPartition,
		"get_partitions": getPartitions, "get_partitions_with_auth": getPartitions,
		"get_partition_by_name":        define(getPartitionByName, meta, noSuchObject),
		"get_partitions_by_names":      define(getPartitionsByNames, meta, noSuchObject),
		"get_partitions_ps":            define(getPartitionsLike, meta, noSuchObject),
		"get_partitions_ps_with_auth":  define(getPartitionsLike, noSuchObject, meta),
		"get_partition_names":          define(getPartitionNames, meta),
		"get_partition_names_ps":       define(getPartitionNamesLike, meta, noSuchObject),
		"get_partitions_by_filter":     define(getPartitionsByFilter, meta, noSuchObject),
		"get_num_partitions_by_filter": define(countPartitionsByFilter, meta, noSuchObject),
		"get_partitions_by_expr":       define(getPartitionsByExpr, meta, noSuchObject),
		"drop_partitions_req":          define(dropPartitionsRequest, noSuchObject, meta),
		"add_partition":                addPartition, "add_partition_with_environment_context": addPartition,
		"append_partition": appendPartition, "append_partition_with_environment_context": appendPartition,
		"append_partition_by_name": appendPartitionByName, "append_partition_by_name_with_environment_context": appendPartitionByName,
		"add_partitions":     define(addPartitions, invalidObject, alreadyExists, meta),
		"add_partitions_req": define(addPartitionsRequest, invalidObject, alreadyExists, meta),
		"alter_partition":    alterPartition, "alter_partition_with_environment_context": alterPartition,
		"alter_partitions": alterPartitions, "alter_partitions_with_environment_context": alterPartitions,
		"rename_partition": define(renamePartition, invalidOperation, meta),
		"drop_partition":   dropPartition, "drop_partition_with_environment_context": dropPartition,
		"drop_partition_by_name": dropPartitionByName, "drop_partition_by_name_with_environment_context": dropPartitionByName,
		"partition_name_has_valid_characters": constant(yes()),
		"set_ugi":                             define(setUser, meta),

		// A home has no Java functions, indexes or stored statistics of columns, and does not share its constraints.
		"get_functions":   constant(texts(nil)),
		"get_index_names": constant(texts(nil)), "get_indexes": constant(partitionList(nil)),
		"get_function":                  constant(throw{field: 2, message: "hivelite keeps no Java functions"}),
		"get_all_functions":             constant(&api.ThriftHiveMetastoreGetAllFunctionsResult{Success: &api.GetAllFunctionsResponse{}}),
		"get_primary_keys":              constant(&api.ThriftHiveMetastoreGetPrimaryKeysResult{Success: &api.PrimaryKeysResponse{}}),
		"get_foreign_keys":              constant(&api.ThriftHiveMetastoreGetForeignKeysResult{Success: &api.ForeignKeysResponse{}}),
		"get_table_statistics_req":      constant(&api.ThriftHiveMetastoreGetTableStatisticsReqResult{Success: &api.TableStatsResult_{}}),
		"get_partitions_statistics_req": constant(&api.ThriftHiveMetastoreGetPartitionsStatisticsReqResult{Success: &api.PartitionsStatsResult_{}}),
		"get_aggr_stats_for":            constant(&api.ThriftHiveMetastoreGetAggrStatsForResult{Success: &api.AggrStats{}}),
		"getMetaConf":                   define(getSetting, meta),
		"flushCache":                    constant(done()),
	}
}
