#!/bin/sh
# Unpacks Debian's source packages, with their patches, each into a folder. It asks the archives that
# this machine's own packages come from, and leaves the system as it is.
# Usage: source.sh PACKAGE FOLDER [PACKAGE FOLDER]...
set -eu
work=$2.apt
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/parts"
work=$(cd "$work" && pwd)

eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for file in "${list:-}" "${parts:-}"*.list "${parts:-}"*.sources; do
    [ ! -f "$file" ] || sed -E 's/^deb([[:space:]])/deb-src\1/; s/^Types:.*/Types: deb-src/' "$file" \
        > "$work/parts/$(basename "$file")"
done
apt() {
    tool=$1
    shift
    "apt-$tool" -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none -o Dir::Cache="$work" \
        -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" "$@" 2>> "$work/log"
}

# The newest that can be had: a mirror may list a version whose files it lacks.
fetch() {
    for version in $(apt cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        if (cd "$work" && apt get -qq source --only-source "$1=$version" >> "$work/log"); then
            echo "Fetched Debian's source of $1 $version" >&2
            return 0
        fi
    done
    return 1
}

# One unreachable source should not stop a download that does not need it.
apt get -qq update >> "$work/log" || true
while [ $# -gt 0 ]; do
    if ! fetch "$1"; then
        cat "$work/log" >&2
        echo "The source of $1 could not be fetched. Unpack it as $2 yourself, and run make again." >&2
        exit 1
    fi
    rm -rf "$2"
    mv "$work/$1"-*/ "$2"
    shift 2
done
rm -rf "$work"
