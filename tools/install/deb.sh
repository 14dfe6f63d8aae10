#!/bin/sh
# Makes Debian packages of a finished build, and compiles nothing. Given a cross-build as well, it
# makes only the player's package, for that CPU.
# Usage: deb.sh BUILD FOLDER [ARCHITECTURE CROSS_BUILD]
set -eu
umask 022
build=$1 out=$2
architecture=${3:-$(dpkg --print-architecture)}
cross=${4:-}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
debian=$work/cartty/debian
mkdir -p "$work/cartty" "$out"
cp -R tools/install/debian "$debian"
tools/install/stage.sh "$build" "$work/cartty/usr"

# $(source_of PACKAGE) is its source package, as Built-Using names one.
source_of() {
    if [ -d "$cross/sysroot/have/$1" ]; then
        cat "$cross/sysroot/have/$1/control"
    else
        dpkg-query -s "$1"
    fi | awk '{ gsub(/[()]/, "") }
        $1 == "Package:" { name = $2 }
        $1 == "Source:" { name = $2; source_version = $3 }
        $1 == "Version:" { version = $2 }
        END { if (!name) exit 1; print name " (= " (source_version ? source_version : version) ")" }'
}

# credit OUR_PACKAGE SOURCE COPYRIGHT_FILE. The notices are Debian's own, so they suit the versions.
credit() {
    printf '\n\n==== Parts of %s are built in. Its notice follows. ====\n\n' "$2" >> "$debian/$1.copyright"
    cat "$3" >> "$debian/$1.copyright"
    printf '%s, ' "$2" >> "$debian/$1.sources"
}

credit_packages() {
    ours=$1
    shift
    for package in "$@"; do
        source=$(source_of "$package")
        credit "$ours" "$source" "/usr/share/doc/${package%:*}/copyright"
    done
}

credit_sources() {
    ours=$1
    shift
    for folder in "$@"; do
        if [ ! -f "$folder/debian/changelog" ]; then
            echo "$folder is not Debian's source, which a package must name. Run make deb without LUA_SOURCE and SOURCES." >&2
            exit 1
        fi
        credit "$ours" "$(sed '1!d; s/(\([^)]*\)).*/(= \1)/' "$folder/debian/changelog")" "$folder/debian/copyright"
    done
}

# The bundled carts hold Lua, and the C library and the compiler's runtime for WebAssembly.
runtime=$(dpkg-query -W -f='${Depends}' libclang-rt-dev-wasm32 | cut -d ' ' -f 1)
cp LICENSE "$debian/copyright"
for ours in cartty-player cartty; do
    cp LICENSE "$debian/$ours.copyright"
    credit_packages "$ours" libsodium-dev libbearssl-dev libxxhash-dev wasi-libc "$runtime"
done
credit_sources cartty-player "$build/lua-source"
# workbench.html holds these too.
credit_packages cartty libstb-dev
credit_sources cartty "$build/lua-source" "${SOURCES:-$build/sources}"/*/
for ours in cartty-player cartty; do
    sed -i "/^Package: $ours\$/a Built-Using: $(cat "$debian/$ours.sources")" "$debian/control"
done

# The same sources give the same packages.
maintainer="${DEBFULLNAME:-The Cartty authors} <${DEBEMAIL:-nobody@cartty.invalid}>"
version=$("$build/cartty-play" --version | cut -d ' ' -f 2)
sed -i "1a Maintainer: $maintainer" "$debian/control"
cat > "$debian/changelog" << END
cartty ($version) unstable; urgency=medium

  * Cartty $version. CHANGELOG.md, in the package cartty, has the changes.

 -- $maintainer  $(date -uR -d "@${SOURCE_DATE_EPOCH:-$(tools/install/date.sh)}")
END

profile=
if [ -n "$cross" ]; then
    install "$cross/cartty-play" "$work/cartty/usr/bin"
    profile=--build-profiles=pkg.cartty.board
    # dpkg-shlibdeps takes the board's libraries for one more package that is being built.
    mkdir -p "$debian/sysroot/DEBIAN"
    ln -s "$(realpath "$cross/sysroot")"/* "$debian/sysroot"
    cat "$cross"/sysroot/have/*/symbols > "$debian/sysroot/DEBIAN/symbols"
fi

# Our own make's options and variables are not for debian/rules.
if ! (cd "$work/cartty" && env -u MAKEFLAGS -u MAKELEVEL dpkg-buildpackage --build=binary --no-sign --no-pre-clean \
    --no-check-builddeps --host-arch "$architecture" $profile) > "$work/log" 2>&1; then
    cat "$work/log" >&2
    exit 1
fi
for file in "$work"/*.deb; do
    name=${file##*/}
    rm -f "$out/${name%%_*}"_*_"${name##*_}" # An older version would be installed along with it.
    mv "$file" "$out"
    echo "$out/$name"
done
