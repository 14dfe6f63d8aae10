#!/bin/sh
# What `make run` ends with. Usage: play.sh BUILD GAME
set -eu
cart=$1/carts/$2.cart

has_terminal() { [ -t 0 ] && [ -t 1 ]; }
has_display() {
    [ -z "${SSH_CONNECTION:-}" ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] &&
        "$1/cartty-play" "$cart" --backend window --mute --ticks 0 --input /dev/null 2>/dev/null
}

if has_terminal || has_display "$1"; then
    exec "$1/cartty" run "$cart"
fi
"$1/cartty" run "$cart" --backend headless --ticks 420 --input "carts/$2/demo.input" --shot "$1/$2.png"
echo "There is no display or terminal, so a demo ran headless. Its last frame is $1/$2.png"
