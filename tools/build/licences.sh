#!/bin/sh
# Prints the notices that must travel with copies of some libraries, from their Debian packages.
# Usage: licences.sh PACKAGE...
set -eu
for package in "$@"; do
    name=${package%-dev}
    file=/usr/share/doc/$package/copyright
    printf '\n==== %s ====\n\n' "$name"
    if [ -f "$file" ]; then
        # Neither Debian's packaging nor the xxhsum program is in a game, and so the GPL is not.
        awk 'BEGIN { RS = ""; ORS = "\n\n" } !/^(Files: (debian\/\*|xxhsum\.c)\n|License: GPL-2\n)/' "$file"
    else
        echo "licences.sh: $file is missing, so exported games will lack that licence." >&2
        echo "Its licence was not on the machine that built this. It comes with the source of $name."
    fi
done
