#!/bin/sh
# Fails with b and g together, or with d, e and k. It cannot test c with h.
has() { printf '%s\n' "$BOOLEARN_ITEMS" | grep -qx "$1"; }
has c && has h && exit 125
! { { has b && has g; } || { has d && has e && has k; }; }
