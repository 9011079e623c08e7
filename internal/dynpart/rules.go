package dynpart

import (
	"math"

	"hivelite/internal/diag"
	"hivelite/internal/plan"
)

// Rules are the settings that govern dynamic partitions.
type Rules struct {
	Enabled          bool   // hive.exec.dynamic.partition
	Strict           bool   // hive.exec.dynamic.partition.mode
	MaxPartitions    int    // hive.exec.max.dynamic.partitions
	MaxPerNode       int    // hive.exec.max.dynamic.partitions.pernode
	MaxFiles         int    // hive.exec.max.created.files
	DefaultPartition string // hive.exec.default.partition.name
}

// Check refuses a write that takes partition values from its rows where the rules forbid that.
func (r Rules) Check(target *plan.TableTarget) error {
	switch {
	case target.Merge || len(target.Static) == len(target.Table.PartitionKeys):
		return nil
	case !r.Enabled:
		return diag.Errorf(diag.Semantic, "Dynamic partition is disabled. Either enable it by setting "+
			"hive.exec.dynamic.partition=true or specify partition column values").WithCode(10095)
	case r.Strict && len(target.Static) == 0:
		return diag.Errorf(diag.Semantic, "Dynamic partition strict mode requires at least one static partition column. "+
			"To turn this off set hive.exec.dynamic.partition.mode=nonstrict").WithCode(10096)
	default:
		return nil
	}
}

// limits are the Rules that apply to one write.
type limits struct{ partitions, perNode, files int }

func noLimits() limits { return limits{math.MaxInt, math.MaxInt, math.MaxInt} }

func (r Rules) limitsFor(target *plan.TableTarget) limits {
	l := noLimits()
	if target.Merge {
		return l
	}
	l.files = r.MaxFiles
	if len(target.Static) < len(target.Table.PartitionKeys) {
		l.partitions = r.MaxPartitions
		if !target.Distributed {
			l.perNode = r.MaxPerNode
		}
	}
	return l
}

func (l limits) checkPartitions(count int) error {
	if count <= l.partitions {
		return nil
	}
	return diag.Errorf(diag.Execution, "Number of dynamic partitions created is at least %d, which is more than %d, "+
		"the limit of hive.exec.max.dynamic.partitions", count, l.partitions).
		WithHint("raise hive.exec.max.dynamic.partitions, or check that the partition columns come last in the SELECT")
}

// checkNode is told how many partitions the rows of one origin reach. Hive counts before it adds a
// partition, and so lets one more pass than the setting says; scripts may depend on that.
func (l limits) checkNode(count int) error {
	if count-1 <= l.perNode {
		return nil
	}
	return diag.Errorf(diag.Execution, "Fatal error occurred when node tried to create too many dynamic partitions: "+
		"more than hive.exec.max.dynamic.partitions.pernode=%d. Raise that setting, or DISTRIBUTE BY the partition columns", l.perNode).
		WithCode(20004)
}

func (l limits) checkFiles(count int) error {
	if count <= l.files {
		return nil
	}
	return diag.Errorf(diag.Execution, "total number of created files now is %d, which exceeds hive.exec.max.created.files=%d", count, l.files).
		WithHint("raise hive.exec.max.created.files, or write fewer partitions or buckets at once")
}
