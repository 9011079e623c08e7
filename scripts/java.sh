# shellcheck shell=bash
# Sourced by the scripts that need Java and Spark's jars. It sets $JAVA_HOME and $SPARK_HOME, unless
# they are set, to copies from conda-forge that it installs in $tools, in the user's cache.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/hivelite-tools
if [[ -z ${JAVA_HOME:-} ]]; then
  export JAVA_HOME=$tools/jdk8
  [[ -x $JAVA_HOME/bin/java ]] || micromamba create -y -q -p "$JAVA_HOME" -c conda-forge 'openjdk=8' >&2
fi
if [[ -z ${SPARK_HOME:-} ]]; then
  [[ -d $tools/spark ]] || micromamba create -y -q -p "$tools/spark" -c conda-forge --no-deps 'pyspark=3.5' >&2
  SPARK_HOME=$(dirname "$(find "$tools/spark" -path '*/pyspark/jars' -print -quit)")
fi
