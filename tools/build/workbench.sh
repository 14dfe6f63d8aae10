#!/bin/sh
# Prints workbench.html. The same parts give the same bytes. Usage: workbench.sh BUILD LIBRARY_SOURCE...
set -eu
build=$1
shift
made=$build/made/workbench
parts=$made/parts

rm -rf "$parts" "$parts.zip"
mkdir -p "$parts/sdk" "$parts/web" "$parts/licences"
cp "$made/workbench.wasm" "$made/worker.js" "$parts"
cp -R "$build/sdk/lua" "$build/sdk/api.tsv" "$parts/sdk"
cp "$build/web/core.wasm" "$build/web/page.html" "$build/web/page.js" "$parts/web"
cp -R "$build/templates" "$parts"
find "$parts/templates" \( -name '*.c' -o -name made \) -delete

cp LICENSE "$parts/licences/Cartty"
cp "$build/sdk/lua/LICENSE" "$parts/licences/Lua"
cp /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/Apache-2.0 "$parts/licences"
for source in "$@"; do
    cp "$source/debian/copyright" "$parts/licences/$(basename "$source")"
done
for package in libstb-dev libxxhash-dev wasi-libc; do
    cp "/usr/share/doc/$package/copyright" "$parts/licences/$package"
done

find "$parts" -type f -exec chmod 644 {} + -exec env TZ=UTC touch -t 200001010000 {} +
(cd "$parts" && find . -type f | LC_ALL=C sort | TZ=UTC zip -q -9 -X -@ ../parts.zip)
base64 -w 0 "$parts.zip" > "$parts.txt"
sed -e "/^{{script}}\$/{r $made/workbench.js" -e 'd}' -e "/^{{parts}}\$/{r $parts.txt" -e 'd}' tools/web/workbench/workbench.html
