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

# The program holds other people's crates, whose licences ask that their notices go with it.
cargo metadata --locked --format-version 1 --filter-platform "$platform" |
    grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4 >"$work/manifests"
cargo tree --locked --package runner --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
    grep -v -e ' (/' -e ' (\*)$' | sort -u | while read -r crate release licence; do
    manifest=$(grep -F "/$crate-${release#v}/Cargo.toml" "$work/manifests")
    printf '\n======== %s %s: %s\n\n' "$crate" "${release#v}" "$licence"
    find "${manifest%/*}" -maxdepth 1 -type f \
        \( -iname 'licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) -exec cat {} +
done >"$work/$name/LICENSE-CRATES"

tar -C "$work" -czf "$dist/$name.tar.gz" "$name"
cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "$name.tar.gz" >"$name.tar.gz.sha256"
echo "$dist/$name.tar.gz"
