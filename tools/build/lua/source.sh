#!/bin/sh
# Unpacks Debian's source of Lua 5.4, with its patches, into a folder. It asks the archives that
# this machine's own packages come from, and leaves the system as it is. Usage: source.sh FOLDER
set -eu
work=$1.apt
rm -rf "$1" "$work"
mkdir -p "$work/lists/partial" "$work/parts"
work=$(cd "$work" && pwd)

eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for file in "${list:-}" "${parts:-}"*.list "${parts:-}"*.sources; do
    [ ! -f "$file" ] || sed -E 's/^deb([[:space:]])/deb-src\1/; s/^Types:.*/Types: deb-src/' "$file" \
        > "$work/parts/$(basename "$file")"
done
fetch() {
    apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none -o Dir::Cache="$work" \
        -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" "$@" >> "$work/log" 2>&1
}
echo "Fetching Debian's source of lua5.4" >&2
# One unreachable source should not stop a download that does not need it.
fetch update || true
if ! (cd "$work" && fetch source lua5.4); then
    cat "$work/log" >&2
    echo "Lua's source could not be fetched. Unpack Lua 5.4 yourself, and run: make LUA_SOURCE=DIR" >&2
    exit 1
fi
mv "$work"/lua5.4-*/ "$1"
rm -rf "$work"
