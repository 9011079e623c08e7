#!/usr/bin/env bash
# Tries `hivelite serve --metastore` with a local Spark cluster and with Hive's own shell.
#
#   scripts/integration-spark.sh BINARY
set -euo pipefail
hivelite=$(realpath "${1:?usage: scripts/integration-spark.sh BINARY}")
scripts=$(realpath "$(dirname "$0")")
source "$scripts/java.sh"
cd "$scripts/../tests/sql"

work=$(mktemp -d)
export HIVELITE_HOME=$work/home TZ=UTC
pids=()
trap 'kill "${pids[@]}"; wait; rm -rf "$work"' EXIT

# start PATTERN COMMAND... runs a server, and sets $found to the match of PATTERN in what it prints.
start() {
  local log=$work/server${#pids[@]}.log
  "${@:2}" >"$log" 2>&1 &
  pids+=($!)
  until found=$(grep -so "$1" "$log"); do
    kill -0 "${pids[-1]}" || { cat "$log" >&2; exit 1; }
    sleep 0.2
  done
}

start 'thrift://.*' "$hivelite" serve --listen 127.0.0.1:0 --metastore 127.0.0.1:0
metastore=$found
start 'jdbc:hive2://.*' "$scripts/spark.sh" "${metastore#thrift://}" "${SPARK_PORT:-10001}"
spark=$found
on_spark=("$hivelite" -S --hiveconf hive.execution.engine=spark --hiveconf "hivelite.spark.url=$spark")

echo "The main job on Spark"
"${on_spark[@]}" -f scenarios/weblogs.hql | diff scenarios/weblogs.out -
read_back='select * from weblogs_partitioned order by host, request, status, day'
diff <("${on_spark[@]}" -e "$read_back") <("$hivelite" -S -e "$read_back")

echo "An interrupt frees the workers"
numbers="(select posexplode(split(space(100000), ' ')) as (n, s) from weblogs)"
timeout --preserve-status -s INT 20 "${on_spark[@]}" -e "select max(a.n ^ b.n) from $numbers a cross join $numbers b" && exit 1
[[ $(timeout 120 "${on_spark[@]}" -e 'select count(*) from weblogs') == 7 ]]

echo "Spark's own statements"
"$hivelite" -S -u "$spark" -f ../integration/from_spark.sql >/dev/null
"$hivelite" -S -e 'select * from made.trees order by id; show partitions made.trees' | diff ../integration/from_spark.out -

echo "Tables that Spark made with USING"
"${on_spark[@]}" -f ../integration/using.hql | diff ../integration/using.out -
"$hivelite" -S -u "$spark" -f ../integration/using_from_spark.sql | diff ../integration/using_from_spark.out -

echo Hive
# Hive asks these two types whether it runs in an LLAP daemon, and Spark does not ship their jar.
package='package org.apache.hadoop.hive.llap.io.api;'
echo "$package public interface LlapIo<T> {}" >"$work/LlapIo.java"
echo "$package public class LlapProxy { public static boolean isDaemon() { return false; } public static LlapIo getIo() { return null; } }" >"$work/LlapProxy.java"
"$JAVA_HOME/bin/javac" -d "$work" "$work"/Llap*.java
printf 'status = OFF\nrootLogger.level = OFF\n' | tee "$work/hive-log4j2.properties" >"$work/hive-exec-log4j2.properties"
settings=("hive.metastore.uris=$metastore" "hive.exec.scratchdir=$work/scratch" "hadoop.tmp.dir=$work/hadoop"
  hive.cbo.enable=false hive.async.log.enabled=false mapreduce.framework.name=local)
"$JAVA_HOME/bin/java" -cp "$work:$SPARK_HOME/jars/*" org.apache.hadoop.hive.cli.CliDriver -S "${settings[@]/#/--hiveconf=}" \
  -f ../integration/from_hive.hql | diff ../integration/from_hive.out -
[[ $("$hivelite" -S -e "select name from made.trees where side = 'west'") == fir ]]
[[ $("$hivelite" -S -e 'show partitions made.felled') == s=kept/n=1 ]]

echo passed
