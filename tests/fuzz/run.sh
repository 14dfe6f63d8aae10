#!/bin/sh
# Runs the fuzzers from seeds that it makes. Usage: run.sh BUILD SECONDS JOBS TARGET...
# A target also starts from the files in tests/fuzz/seeds/TARGET.
set -eu
build=$1
seconds=$2
jobs=$3
shift 3
fuzz=$build/fuzz
mkdir -p "$fuzz/cart-corpus" "$fuzz/module-corpus" "$fuzz/score-corpus"

rm -rf "$fuzz/seed"
cp -r tests/fuzz/seed "$fuzz/seed"
cp -r tests/fuzz/seeds/beside/parts "$fuzz/seed"
cp tests/fuzz/seeds/font/tiny.bdf tests/fuzz/seeds/tmx/yard.tmx "$fuzz/seed/assets"
"$build/cartty" pack "$fuzz/seed" -o "$fuzz/cart-corpus/cells.cart"
rm "$fuzz/seed/assets/sign.sprite"
cp "$fuzz/seed/assets/tiles.sprite" "$fuzz/seed/assets/sign.sprite"
sed -i 's/cells/pixels/; s/20x10/33x17/' "$fuzz/seed/cart.ini"
"$build/cartty" pack "$fuzz/seed" -o "$fuzz/cart-corpus/pixels.cart"

wat2wasm tests/bench/calls.wat -o "$fuzz/module-corpus/calls.wasm"
for script in "${CARTTY_TEST_DATA:-../shared}"/wasm-spec/*.wast; do
    [ ! -f "$script" ] || wast2json --disable-simd "$script" -o "$fuzz/module-corpus/$(basename "$script" .wast).json"
done
rm -f "$fuzz"/module-corpus/*.json "$fuzz"/module-corpus/*.wat

for score in carts/*/assets/*.song carts/*/assets/*.sfx tests/fuzz/seed/assets/*.sfx; do
    cp "$score" "$fuzz/score-corpus/$(echo "$score" | tr / -)"
done

# The small ones of other people's files, when they are there.
corpus=${CARTTY_TEST_DATA:-../shared}/corpus
for pair in aseprite:aseprite palette:palette palette:png; do
    mkdir -p "$fuzz/${pair%:*}-corpus"
    [ ! -d "$corpus" ] || find "$corpus/${pair#*:}" -type f -size -8k -exec cp -f {} "$fuzz/${pair%:*}-corpus" \;
done

# libFuzzer's limit is by the wall clock, so each target needs a core to itself.
printf '%s\n' "$@" | xargs -n 1 -P "$jobs" "$(dirname "$0")/run_one.sh" "$fuzz" "$seconds"
