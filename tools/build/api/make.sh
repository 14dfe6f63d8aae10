#!/bin/sh
# Prints the API reference. Usage: make.sh HOST_H INCLUDE_DIR
set -eu
export LC_ALL=C
here=$(dirname "$0")
awk -f "$here/read.awk" -f "$here/arrange.awk" -f "$here/write.awk" \
    "$1" "$2/cartty.h" "$2"/cartty/*.h "$here/outline.md"
