#!/bin/sh
# Builds hivelite, and installs it with its manual page and shell completions.
#
#   scripts/install.sh PREFIX
#
# $VERSION is what --version will print. Without it, the version comes from git.
set -eu
prefix=${1:?usage: scripts/install.sh PREFIX}
mkdir -p "$prefix"
prefix=$(cd "$prefix" && pwd)
cd "$(dirname "$0")/.."
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}

go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$prefix/bin/hivelite" ./cmd/hivelite

# generate FILE ARGUMENT... saves what hivelite prints as share/FILE.
generate() {
	file=$prefix/share/$1
	shift
	mkdir -p "$(dirname "$file")"
	"$prefix/bin/hivelite" "$@" >"$file"
}
generate man/man1/hivelite.1 man
generate bash-completion/completions/hivelite completion bash
generate zsh/site-functions/_hivelite completion zsh
generate fish/vendor_completions.d/hivelite.fish completion fish
