#!/bin/sh
# Makes a cart, a save, scores, a replay and a state that every later release must open, and what they
# must print. Usage: tests/kept/make.sh v1, after `make`. Never run it for a version that was released.
set -eu
cd "$(dirname "$0")"
kept=$PWD
cartty=$kept/../../${BUILD:-build}/cartty
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
run() {
    "$cartty" run digger.cart --backend headless --data "$data" --input "$kept/moves.input" "$@"
}

mkdir -p "$1"
"$cartty" pack game -o "$1/digger.cart" > /dev/null
cd "$1"
run --ticks 100 > /dev/null
cp "$data/digger/game.save" game.save
run --ticks 240 --seed 1 --record digger.replay --shot last.png --hash > printed
cp game.save "$data/digger"
run --ticks 120 --seed 1 --save-state digger.state > /dev/null
run --ticks 30 --load-state digger.state --record continued.replay > /dev/null
run --ticks 240 --kiosk --guest ann > /dev/null
cp "$data/digger/game.scores" game.scores

# Each bundled game, played to its end.
mkdir -p games
for script in "$kept"/../games/*.input; do
    game=$(basename "$script" .input)
    cp "$(dirname "$cartty")/carts/$game.cart" games
    "$cartty" run "games/$game.cart" --backend headless --seed 1 --input "$script" \
        --ticks "$(sed -n '1s/# ticks //p' "$script")" --record "games/$game.replay" > /dev/null
done
