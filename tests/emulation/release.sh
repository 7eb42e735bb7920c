#!/usr/bin/env bash
# Builds the release libraries for systems that have no harness, and checks under qemu or wine that
# the dispatcher works and that the kernels give this machine's bits.
#
# Usage: release.sh BUILD-FOLDER [HOST...]     works in BUILD-FOLDER/release; needs the packages of
#                                              `./bootstrap list release`
srcdir=$(realpath "$(dirname "$0")/../..")
builddir=$(realpath "${1:?usage: release.sh BUILD-FOLDER [HOST...]}")
# shellcheck source=tests/cli/expect.sh
. "$srcdir/tests/cli/expect.sh"
shift

windows=x86_64-w64-mingw32
declare -A emulators=([i686-linux-gnu]=qemu-i386 [arm-linux-gnueabihf]=qemu-arm
    [powerpc64le-linux-gnu]=qemu-ppc64le [s390x-linux-gnu]=qemu-s390x)
(($#)) || set -- "$windows" "${!emulators[@]}"

# build_for HOST: installs the libraries, and builds two programs on them as a user would.
build_for() {
    local folder=$builddir/release/$1 flags program
    mkdir -p "$folder"
    cd "$folder"
    [[ -f Makefile ]] || run 0 "$srcdir/configure" --host="$1" --prefix="$folder/installed" \
        --enable-werror --disable-shared --disable-dependency-tracking CFLAGS=-O2
    run 0 make -j "$(nproc)" install
    read -ra flags < <(PKG_CONFIG_LIBDIR=installed/lib/pkgconfig pkg-config --cflags --libs tierparity-kernels)
    for program in tier/calls emulation/release; do
        run 0 "$1-gcc" -O2 -Wall -Wextra -Werror -static -I"$srcdir/tests" "$srcdir/tests/$program.c" \
            -o "${program#*/}.exe" "${flags[@]}"
    done
}

# check_on TIER EMULATOR
check_on() {
    run 0 "$2" ./calls.exe
    run 0 "$2" ./release.exe
    says "^tier: $1"$'\r?$'
    tr -d '\r' <"$output" | grep -v '^tier: ' >"$scratch/digests"
    run 0 diff "$scratch/expected" "$scratch/digests"
}

run 0 "$builddir/tests/emulation/release"
says '^matmul [0-9a-f]{16}$'
own_tier=$(sed -n 's/^tier: //p' "$output")
grep -v '^tier: ' "$output" >"$scratch/expected"

for host; do
    build_for "$host"
    if [[ $host != "$windows" ]]; then
        check_on scalar "${emulators[$host]}"
        continue
    fi
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    run 0 /usr/lib/wine/wine64 wineboot --init
    check_on "$own_tier" /usr/lib/wine/wine64
    /usr/lib/wine/wineserver --wait
done

cd "$scratch"
run 1 "$srcdir/configure" --host=x86_64-apple-darwin
says 'does not support darwin'
run 1 "$srcdir/configure" --host=s390x-linux-gnu --enable-harness
says 'harness needs .*, not s390x-ibm-linux-gnu'
