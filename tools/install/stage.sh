#!/bin/sh
# Lays out all that is installed, as it will lie under a prefix. Usage: stage.sh BUILD FOLDER
set -eu
build=$1 share=$2/share
here=tools/install

rm -rf "$2"
install -D -t "$2/bin" "$build/cartty" "$build/cartty-play"
mkdir -p "$share/cartty/carts" "$share/doc/cartty" "$share/man/man1"
cp -R "$build/sdk" "$build/templates" "$build/web" $here/arcade "$share/cartty"
rm "$share/cartty/templates/made"
for game in carts/*/cart.ini; do
    cp "$build/${game%/*}.cart" "$share/cartty/carts"
done
cp -R README.md CHANGELOG.md LICENSE docs "$share/doc/cartty"

# The player has the files and `cartty` the links, since the player can be installed alone.
"$build/cartty-play" --help | awk -f $here/manual.awk - $here/cartty.1 > "$share/man/man1/cartty-play.1"
install -D $here/cartty.bash "$share/bash-completion/completions/cartty-play"
ln -s cartty-play.1 "$share/man/man1/cartty.1"
ln -s cartty-play "$share/bash-completion/completions/cartty"

install -D -t "$share/applications" $here/desktop/cartty-play.desktop
install -D -t "$share/mime/packages" $here/desktop/cartty.xml
install -D -t "$share/icons/hicolor/scalable/apps" $here/desktop/cartty.svg
chmod -R a-x,u=rwX,go=rX "$share"
