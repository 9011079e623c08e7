#!/usr/bin/env bash
# Prints the path of a development tool: the one on PATH, or else one that it installs in the user's cache.
set -euo pipefail
name=${1:?usage: tool.sh duckdb|golangci-lint}
command -v "$name" && exit
tools=${XDG_CACHE_HOME:-$HOME/.cache}/hivelite-tools/$name
if [[ ! -x $tools/bin/$name ]]; then
  case $name in
  duckdb) micromamba create -y -q -p "$tools" -c conda-forge 'duckdb-cli=1.5' ;;
  golangci-lint)
    if command -v micromamba; then
      micromamba create -y -q -p "$tools" -c conda-forge --no-deps 'golangci-lint>=2.12'
    else
      GOBIN=$tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
    fi
    ;;
  *) echo "tool.sh: $name is not a known tool" && exit 2 ;;
  esac >&2
fi
echo "$tools/bin/$name"
