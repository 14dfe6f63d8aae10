#!/bin/sh
# Counts the instructions of a tick and its frame on another CPU, as qemu steps through them.
# Usage: count_instructions.sh QEMU STATIC_PLAYER CART [OPTION...]
set -eu
qemu=$1
shift
ticks=20
count() {
    "$qemu" -singlestep -d exec,nochain "$@" --backend headless --fps 60 --threads 1 2>&1 |
        grep -c '^Trace'
}
echo $((($(count "$@" --ticks $((2 + ticks))) - $(count "$@" --ticks 2)) / ticks))
