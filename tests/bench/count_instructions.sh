#!/bin/sh
# Counts the instructions of a run on another CPU, from qemu's log of each block that it translates
# and runs. Usage: count_instructions.sh QEMU STATIC_PROGRAM [ARGUMENT...]
set -eu
qemu=$1
shift
"$qemu" -d in_asm,exec,nochain -D /dev/stdout "$@" |
    awk '/^0x/ { size++ } /^Trace/ { if (size) sizes[$3] = size; size = 0; all += sizes[$3] }
        END { printf "%.0f\n", all }'
