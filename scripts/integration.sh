#!/usr/bin/env bash
# Tries `hivelite serve` with Hive's own Beeline and JDBC driver, and with PyHive, pandas and impyla.
#
#   scripts/integration.sh BINARY
#
# It uses $SPARK_HOME, whose jars hold Hive 2.3's clients, and $JAVA_HOME, or else installs pyspark and
# Java from conda-forge in the user's cache. The Python clients are installed there too.
set -euo pipefail
hivelite=$(realpath "${1:?usage: scripts/integration.sh BINARY}")
cd "$(dirname "$0")/../tests/integration"
source ../../scripts/java.sh

python=$tools/python-clients/bin/python
[[ -x $python ]] || micromamba create -y -q -p "$tools/python-clients" -c conda-forge \
  'python=3.11' 'pyhive=0.7' thrift_sasl pure-sasl impyla pandas sqlalchemy

work=$(mktemp -d)
"$hivelite" serve --home "$work/home" --listen 127.0.0.1:0 2>"$work/log" &
server=$!
trap 'kill "$server"; wait; rm -rf "$work"' EXIT
until url=$(grep -so 'jdbc:hive2://.*' "$work/log"); do
  kill -0 "$server" || { cat "$work/log" >&2; exit 1; }
  sleep 0.1
done
password=$(<"$work/home/server.password")
port=${url##*:}
port=${port%/*}

# Hive's own logging set-up writes to standard output.
printf 'status = OFF\nrootLogger.level = OFF\n' | tee "$work/log4j2.properties" >"$work/beeline-log4j2.properties"
java=("$JAVA_HOME/bin/java" -Dfile.encoding=UTF-8 "-Duser.home=$work" -cp "$work:$SPARK_HOME/jars/*")

echo Beeline
{
  cat every_type.hql
  echo 'show partitions every_type;'
  echo 'select b, ti, si, i, bi, f, d, de, s, vc, c, da, ts, a, m, st, p from every_type;'
} >"$work/beeline.hql"
beeline=("${java[@]}" org.apache.hive.beeline.BeeLine -u "$url" -n tester --silent=true --outputformat=tsv2)
"${beeline[@]}" -w "$work/home/server.password" -f "$work/beeline.hql" </dev/null | grep . | diff beeline.out -
refusal=$("${beeline[@]}" -p wrong -e 'select 1' 2>&1 </dev/null || true)
grep -q 'wrong password' <<<"$refusal"

echo JDBC
"$JAVA_HOME/bin/javac" -encoding UTF-8 -d "$work" Jdbc.java
"${java[@]}" Jdbc "$url" "$password" check every_type.hql

echo PyHive
timeout 300 "$python" use_pyhive.py "$port" "$password" every_type.hql

echo pandas
timeout 300 "$python" use_pandas.py "$port" "$password"

echo impyla
timeout 300 "$python" use_impyla.py "$port" "$password"

echo passed
