#!/bin/sh
# Includes run only one way: toward the kernel. docs/architecture.md has the table.
set -eu
status=0
allow() {
    if grep -rnE '#include "[a-z]+/' "$1" | grep -vE "#include \"($2)/"; then
        echo "$1/ may include only from: $2" >&2
        status=1
    fi
}
allow kernel 'kernel'
allow gfx 'kernel|gfx'
allow audio 'kernel|audio'
allow term 'kernel|gfx|term'
allow tools 'kernel|gfx|audio|term|tools'
allow tools/player 'kernel|gfx|audio|term|tools/player|tools/dev'
allow tools/dev 'kernel|gfx|audio|term|tools/player|tools/dev'
allow carts 'sdk'
exit $status
