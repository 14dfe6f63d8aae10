#!/bin/sh
# Counts the instructions of a tick and its frame on another CPU, from qemu's log of each block that
# it translates and runs. Usage: count_instructions.sh QEMU STATIC_PLAYER CART [OPTION...]
set -eu
qemu=$1
shift
ticks=4
count() {
    "$qemu" -d in_asm,exec,nochain -D /dev/stdout "$@" --backend headless --fps 60 --threads 1 |
        awk '/^0x/ { size++ } /^Trace/ { if (size) sizes[$3] = size; size = 0; all += sizes[$3] }
            END { print all }'
}
echo $((($(count "$@" --ticks $((2 + ticks))) - $(count "$@" --ticks 2)) / ticks))
