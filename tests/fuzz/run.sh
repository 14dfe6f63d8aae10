#!/bin/sh
# Runs the fuzzers side by side, from seeds that it makes. Usage: run.sh BUILD SECONDS TARGET...
# A target also starts from the files in tests/fuzz/seeds/TARGET.
set -eu
build=$1
seconds=$2
shift 2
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

cp carts/*/assets/*.song tests/fuzz/seed/assets/*.sfx "$fuzz/score-corpus"

# The small ones of other people's files, when they are there.
corpus=${CARTTY_TEST_DATA:-../shared}/corpus
for pair in aseprite:aseprite palette:palette palette:png; do
    mkdir -p "$fuzz/${pair%:*}-corpus"
    [ ! -d "$corpus" ] || find "$corpus/${pair#*:}" -type f -size -8k -exec cp -f {} "$fuzz/${pair%:*}-corpus" \;
done

status=0
jobs=
for target in "$@"; do
    mkdir -p "$fuzz/$target-corpus"
    [ ! -d "tests/fuzz/seeds/$target" ] || cp "tests/fuzz/seeds/$target"/* "$fuzz/$target-corpus"
    rm -rf "$fuzz/$target-game"
    cp -r tests/fuzz/seeds/beside "$fuzz/$target-game"
    CARTTY_FUZZ_GAME=$fuzz/$target-game "$fuzz/fuzz-$target" -close_fd_mask=2 -max_total_time="$seconds" \
        -timeout=60 -max_len=16384 -artifact_prefix="$fuzz/$target-" \
        "$fuzz/$target-corpus" > "$fuzz/$target.log" 2>&1 &
    jobs="$jobs $!"
done
for job in $jobs; do
    wait "$job" || status=1
done
for target in "$@"; do
    tail -v -n "$([ $status = 0 ] && echo 2 || echo 40)" "$fuzz/$target.log"
done
exit $status
