#!/usr/bin/env bash
# Builds dist/boolearn-VERSION-PLATFORM.tar.gz for this machine, with its SHA-256 beside it.
# Usage: package.sh [FOLDER]     FOLDER takes the place of dist.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
dist=$(cd "${1:-$root/dist}" && pwd)
cd "$root"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo install --locked --path crates/runner --root "$work" --quiet
program=$work/bin/boolearn
version=$("$program" --version)
platform=$(rustc --print host-tuple)
name=boolearn-${version##* }-$platform
mkdir -p "$work/$name/completions"
cp "$program" LICENSE-* scripts/slurm-submit.sh "$work/$name"
cp docs/install.md "$work/$name/INSTALL.md"
"$program" completions bash >"$work/$name/completions/boolearn.bash"
"$program" completions zsh >"$work/$name/completions/_boolearn"
"$program" completions fish >"$work/$name/completions/boolearn.fish"
scripts/crate-licences.sh runner "$platform" >"$work/$name/LICENSE-CRATES"

tar -C "$work" -czf "$dist/$name.tar.gz" "$name"
cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "$name.tar.gz" >"$name.tar.gz.sha256"
echo "$dist/$name.tar.gz"
