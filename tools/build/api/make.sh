#!/bin/sh
# Prints the API reference. Usage: make.sh HOST_H INCLUDE_DIR [LUA_TABLE]
set -eu
export LC_ALL=C
here=$(dirname "$0")
awk -f "$here/read.awk" -f "$here/lua.awk" -f "$here/arrange.awk" -f "$here/write.awk" \
    "$1" "$2/cartty.h" "$2"/cartty/*.h ${3:+"$3"} "$here/outline.md"
