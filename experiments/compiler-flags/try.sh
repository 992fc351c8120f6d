#!/bin/sh
# Builds fragile.c with the given flags, and runs it. Flags that do not build cannot be tested.
folder=$(mktemp -d) || exit 125
trap 'rm -rf "$folder"' EXIT
gcc "$@" -o "$folder/fragile" "$(dirname "$0")/fragile.c" || exit 125
"$folder/fragile"
