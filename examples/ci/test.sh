#!/bin/sh
# Runs the job on the sample files, and compares what it prints with revenue.tsv.
set -eu
cd "$(dirname "$0")"
printed=$(TZ=UTC hivelite -S --temp --mount gs://shop-data=../data --hivevar day=2024-03-01 -f revenue.hql)
printf '%s\n' "$printed" | diff revenue.tsv -
echo passed
