#!/usr/bin/env bash
# Runs each fuzzer in turn. A failing input is saved in its package's testdata, where it becomes a test.
#
#   scripts/fuzz.sh TIME [PACKAGE...]
set -euo pipefail
duration=${1:?usage: fuzz.sh TIME [PACKAGE...]}
shift
for package in $(go list "${@:-./...}"); do
  for fuzzer in $(go test -list '^Fuzz' "$package" | grep '^Fuzz'); do
    echo "== $package $fuzzer"
    go test -run '^$' -fuzz "^$fuzzer\$" -fuzztime "$duration" "$package"
  done
done
