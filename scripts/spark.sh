#!/usr/bin/env bash
# Runs a small Spark cluster on loopback, until it is interrupted: a master, two workers, and the Thrift
# Server, which takes its tables from `hivelite serve --metastore` on $HIVELITE_HOME.
#
#   scripts/spark.sh [METASTORE_HOST:PORT [THRIFT_SERVER_PORT]]      127.0.0.1:9083 and 10001 by default
#
# It uses $SPARK_HOME and $JAVA_HOME, or else installs pyspark and Java from conda-forge in the user's cache.
# It prints the Thrift Server's URL when that is ready.
set -euo pipefail
metastore=${1:-127.0.0.1:9083}
port=${2:-10001}
master_port=$((port + 1))
warehouse=$(realpath -m "${HIVELITE_HOME:-$HOME/.hivelite}")/fs/user/hive/warehouse

source "$(dirname "$0")/java.sh"

work=$(mktemp -d)
pids=()
stop() {
  kill "${pids[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap stop EXIT
trap 'exit 0' INT TERM
export SPARK_HOME SPARK_SCALA_VERSION=${SPARK_SCALA_VERSION:-2.12} SPARK_CONF_DIR=$work SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$work
cd "$work"

# start NAME CLASS ARGUMENT... runs a Spark daemon, with its log in NAME.log.
start() {
  "$SPARK_HOME/bin/spark-class" "${@:2}" >"$1.log" 2>&1 &
  pids+=($!)
}

# await PORT NAME waits until something listens on a port, and gives up with NAME's log if a daemon ends.
await() {
  until (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; do
    for pid in "${pids[@]}"; do
      kill -0 "$pid" 2>/dev/null || { tail -n 30 "$2.log" >&2; exit 1; }
    done
    sleep 1
  done
}

master=spark://127.0.0.1:$master_port
start master org.apache.spark.deploy.master.Master --host 127.0.0.1 --port "$master_port" --webui-port 0
await "$master_port" master
for worker in worker1 worker2; do
  start $worker org.apache.spark.deploy.worker.Worker "$master" --host 127.0.0.1 --webui-port 0 --cores 1 --memory 1g --work-dir "$work/$worker"
done
start server org.apache.spark.deploy.SparkSubmit --master "$master" \
  --class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2 \
  --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 --conf spark.sql.shuffle.partitions=2 \
  --conf "spark.hadoop.hive.metastore.uris=thrift://$metastore" --conf "spark.sql.warehouse.dir=$warehouse" \
  --conf spark.hadoop.hive.exec.max.dynamic.partitions=100000 --conf "spark.hadoop.hive.exec.scratchdir=$work/scratch" \
  spark-internal \
  --hiveconf hive.server2.thrift.bind.host=127.0.0.1 --hiveconf "hive.server2.thrift.port=$port" --hiveconf hive.server2.enable.doAs=false
await "$port" server
echo "Logs are in $work" >&2
echo "jdbc:hive2://127.0.0.1:$port"
wait -n
