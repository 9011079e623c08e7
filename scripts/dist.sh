#!/bin/sh
# Builds the release archive for this machine, and prints its path.
#
#   scripts/dist.sh [OUTPUT_DIR]
#
# The archive is laid out like /usr/local, under one folder named for the version and the platform.
set -eu
out=${1:-dist}
root=$(cd "$(dirname "$0")/.." && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

"$root/scripts/install.sh" "$stage/tree"
version=$("$stage/tree/bin/hivelite" --version | cut -d ' ' -f 2)
name=hivelite-$version-$(go env GOOS)-$(go env GOARCH)
mv "$stage/tree" "$stage/$name"

docs=$stage/$name/share/doc/hivelite
mkdir -p "$docs" "$out"
cp -R "$root"/*.md "$root/docs" "$root/examples" "$docs"
tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
echo "$out/$name.tar.gz"
