#!/usr/bin/env bash
# Runs hivelite's main job on a made-up web log, in a home that is removed afterwards.
set -euo pipefail
hivelite=${1:?usage: demo.sh HIVELITE}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HIVELITE_HOME=$work/home TZ=UTC
step() { printf '\n== %s\n' "$1"; }

step "Raw log lines go through RegexSerDe into daily Parquet partitions"
go run ./scripts/samplelog >"$work/access.log"
"$hivelite" --hivevar log="$work/access.log" -f scripts/demo.hql

step "The first of the partition folders"
(cd "$HIVELITE_HOME/fs/user/hive/warehouse" && find weblogs_by_day -name '0*' | sort | sed -n 1,5p)

step "Distinct hosts in February, from the raw log"
"$hivelite" -e "select count(distinct host) from weblogs
  where from_unixtime(unix_timestamp(time, '[dd/MMM/yyyy:HH:mm:ss Z]'), 'yyyy-MM') = '2024-02'"

step "The same from the partitions"
"$hivelite" -e "select count(distinct host) from weblogs_by_day where year = 2024 and month = 2"
