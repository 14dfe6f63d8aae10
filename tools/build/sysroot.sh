#!/bin/sh
# Unpacks Debian's packages for another CPU into a folder, and leaves the system as it is.
# FOLDER/have/PACKAGE gets the control files of each. Usage: sysroot.sh FOLDER ARCHITECTURE PACKAGE...
set -eu
mkdir -p "$1"
root=$(cd "$1" && pwd)
architecture=$2
shift 2

missing=
for package in "$@"; do
    [ -e "$root/have/$package" ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Fetching for $architecture:$missing" >&2
work=$root/apt
rm -rf "$work"
mkdir -p "$work/lists/partial" "$root/have"
touch "$work/status"
fetch() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none -o Dir::Cache="$work" \
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" "$@" >&2
}
# One unreachable source should not stop a download that does not need it.
fetch update || true
# shellcheck disable=SC2086
(cd "$work" && fetch download $missing)
for file in "$work"/*.deb; do
    dpkg-deb -x "$file" "$root"
    dpkg-deb -e "$file" "$work/$(dpkg-deb -f "$file" Package)"
done
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfr "$root$(readlink "$link")" "$link"
done
for package in $missing; do
    mv "$work/$package" "$root/have"
done
rm -rf "$work"
