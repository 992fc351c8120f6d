#!/usr/bin/env bash
# Makes the committed results again, and checks each against its prediction.
#
# Usage: scripts/regenerate.sh [--extra]
# With --extra, also those of configs/extra/, which are slow or need the data of scripts/fetch-data.
set -euo pipefail
cd "$(dirname "$0")/.."

configs=(configs/*.toml)
case "$*" in
  '') ;;
  --extra) configs+=(configs/extra/*.toml) ;;
  *) echo "usage: $0 [--extra]" >&2 && exit 2 ;;
esac
cargo run --locked -p runner -- --check "${configs[@]}"
