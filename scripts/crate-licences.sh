#!/usr/bin/env bash
# Prints the notices of the crates within a package, whose licences ask that these go with it.
# Usage: crate-licences.sh PACKAGE [PLATFORM]     Without PLATFORM, it covers them all.
set -euo pipefail
cd "$(dirname "$0")/.."

manifests=$(cargo metadata --locked --format-version 1 --all-features ${2:+--filter-platform "$2"} |
    grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4)
cargo tree --locked --package "$1" --all-features --target "${2:-all}" \
    --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
    grep -v -e ' (/' -e ' (\*)$' | sort -u | while read -r crate release licence; do
    manifest=$(grep -F "/$crate-${release#v}/Cargo.toml" <<<"$manifests")
    printf '\n======== %s %s: %s\n\n' "$crate" "${release#v}" "$licence"
    find "${manifest%/*}" -maxdepth 1 -type f \
        \( -iname 'licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) -exec cat {} +
done
