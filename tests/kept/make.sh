#!/bin/sh
# Makes a file of each kind that Cartty stores, for every later release to open. The games are voyage
# and journal, and tests/player/kept.c says what each file holds.
# Usage: tests/kept/make.sh v3, after `make` and `make workbench`. It needs tmux and Chromium.
set -eu
kept=$(cd "$(dirname "$0")" && pwd)
out=$kept/${1:?name the version, such as v3}
if [ -e "$out" ]; then
    echo "$out exists, and kept files are never made again. Name a new version." >&2
    exit 1
fi

# The files record where their games were, so this is the same on every machine.
HOME=/tmp/cartty-kept
mkdir "$HOME"
browser=
trap 'terminal kill-server 2> /dev/null || true; [ -z "$browser" ] || kill "$browser"; rm -rf "$HOME"' EXIT
PATH=$kept/../../${BUILD:-build}:$PATH
export HOME PATH LANG=C.UTF-8 XDG_DATA_HOME="$HOME/new/data" XDG_CONFIG_HOME="$HOME/new/config" XDG_STATE_HOME="$HOME/new/state"
unset XDG_CACHE_HOME CARTTY_NAME CARTTY_GUEST
data=$XDG_DATA_HOME/cartty

terminal() {
    tmux -S "$HOME/tmux" -f /dev/null "$@"
}

# until_true COMMAND...
until_true() {
    tries=0
    until "$@"; do
        [ $((tries += 1)) -lt 300 ] || { echo "never true: $*" >&2 && terminal capture-pane -p >&2 && exit 1; }
        sleep 0.1
    done
}

shows() {
    terminal capture-pane -p | grep -qF -- "$1"
}

# press TEXT KEY...: types the keys, slowly enough that none is a repeat, and waits for the text.
press() {
    text=$1
    shift
    for key in "$@"; do
        terminal send-keys -- "$key"
        sleep 0.4
    done
    until_true shows "$text"
}

# start TEXT ARGUMENTS
start() {
    terminal new-session -d -x 80 -y 24 "TERM=tmux exec cartty $2 --backend term --mute"
    press "$1"
}

has_ended() {
    ! terminal has-session 2> /dev/null
}

# end SIGNAL
end() {
    kill "-$1" "$(terminal display-message -p '#{pane_pid}')"
    until_true has_ended
}

# play KEYS CART OPTION...: headless, with a key every few ticks.
play() {
    echo "$1" | fold -w 1 | awk '{ print 3 * NR, "key", $0 }' > "$HOME/moves"
    shift
    cartty run "$@" --backend headless --input "$HOME/moves" --ticks 40 --data "$data" > /dev/null
}

mkdir "$HOME/new"
cp -R "$kept/voyage" "$kept/journal" "$HOME"
cd "$HOME/new"

# Carts, with what they print and show, and a replay and a state of each.
for game in voyage journal; do
    cartty pack "../$game" -o $game.cart > /dev/null
    set -- $game.cart --backend headless --seed 1 --input "$kept/voyage.input"
    cartty run "$@" --ticks 100 --record $game.replay --shot $game.png --wav ../sound.wav --hash > $game.printed
    cksum < ../sound.wav > $game.sound
    cartty run "$@" --ticks 50 --save-state $game.state > /dev/null
done

# An evening at a terminal, which ends in a lost connection.
start "day 0." "run voyage.cart --record terminal.replay"
press "day 2." z z
press "Saved in slot 1" F5
press "day 4." z z
press "day 2." F9
press "day 3." z x
play zzzzz voyage.cart
press "day 4." z
press "Terminal" Escape
press "< glide >" Up Up Enter Right Right Down Left Left Down Right Right
press "Press a key" Escape Up Enter Down Down Down Down Enter
press "> a       k" k
press "sail with K." Escape Escape
press "day 5." k
end TERM
start "> Continue it" "run voyage.cart"
press "day 5." Enter
press "day 6." k
end TERM

# A fault, and two guests of an arcade.
play zf voyage.cart 2> /dev/null || [ $? = 1 ]
play zzx voyage.cart --kiosk --guest ann
CARTTY_NAME=Zoë play zzzzzzzzzx voyage.cart --kiosk --guest SHA256:a/b+c

# A shared game, which the guest leaves first.
printf '5 press right\n20 key z\n30 release right\n' > ../moves
set -- --backend headless --input ../moves
cartty run voyage.cart "$@" --host 127.0.0.1:0 --players 2 --name Hal --ticks 150 --data "$data" \
    --record shared.replay --hash > ../host &
until_true grep -q '^invite: ' ../host
cartty join "$(sed -n 's/^invite: //p' ../host)" "$@" --name Zoë --ticks 60 --record guest.replay > /dev/null 2>&1
wait $!

# A Lua game's save, its next build's, one that is restored, and a namesake's.
start "page 0." "run journal.cart"
press "page 1." k
end INT
sed -i 's/^title = .*/title = Namesake/' ../journal/cart.ini
play zz ../journal
start "page 3." "run journal.cart"
press "before a new build" Escape Up Up Up Up Up Enter
press "page 1." Down Enter
end INT
play z ../journal
start "> Start its own" "run $HOME/journal"
press "page 0." Enter
press "page 4." k k k k
end INT

# Work that a crash left unsaved.
start "main.lua" "edit $HOME/journal"
press "turns a page" / m a i n Enter
press "-- café" "-- café" Enter
sleep 1
end KILL

# browse PAGE: until its script has logged what is stored, which is printed.
browse() {
    XDG_CONFIG_HOME=$HOME chromium --headless --no-sandbox --disable-gpu --disable-background-networking --disable-component-update \
        --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr "file://$HOME/$1" 2> "../$1.log" &
    browser=$!
    until_true grep -q '"stored .* end"' "../$1.log"
    sed -n 's/.*"stored \(.*\) end".*/\1/p' "../$1.log"
    kill $browser
    wait $browser || true
    browser=
}

# What a web page stores.
cartty export voyage.cart --web ../page.html > /dev/null
cat "$kept/page_script.html" >> ../page.html
browse page.html > page.json

# What workbench.html stores, and its zip.
zip=$(cd "$kept" && zip -qr - journal | base64 -w 0)
{ cat "$(dirname "$(command -v cartty)")/web/workbench.html" && echo "<script>const ZIP = '$zip'</script>" &&
    cat "$kept/workbench_script.html"; } > ../workbench.html
browse workbench.html > workbench.json
sed -n 's/.*"zip \(.*\) end".*/\1/p' ../workbench.html.log | base64 -d > workbench.zip

mv "$HOME/new" "$out"
