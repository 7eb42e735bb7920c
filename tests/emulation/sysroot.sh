#!/usr/bin/env bash
# Unpacks Debian's libraries for another architecture into a folder, to cross-build against and for
# qemu to load. Debian's arm64 Criterion cannot be installed beside the amd64 one. Needs no root.
#
# Usage: sysroot.sh [--riscv64] FOLDER [PACKAGE...]     for arm64 by default; with what tierparity
#                                                       needs, and any more packages
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/emulation/debian.sh
. "$here/debian.sh"

architecture=arm64
if [[ ${1-} == --riscv64 ]]; then
    architecture=riscv64
    shift
fi
sysroot=$(realpath -m "${1:?usage: sysroot.sh [--riscv64] FOLDER [PACKAGE...]}")
shift
mapfile -t packages < <("$here/../../bootstrap" list sysroot "sysroot-$architecture")
packages+=("$@")
stamp=$sysroot/.packages
if [[ -f $stamp && $(<"$stamp") == "${packages[*]}" ]]; then
    exit 0
fi

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
[[ $architecture != riscv64 ]] || use_debian_13 "$state"
echo "Unpacking for $architecture into $sysroot: ${packages[*]}"
private_update "$state" "$architecture"
private_apt "$state" "$architecture" apt-get install --download-only --no-install-recommends "${packages[@]}"

mkdir -p "$sysroot"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$sysroot"
done

# From Debian 13, no package has this link.
[[ -e $sysroot/lib ]] || ln -s usr/lib "$sysroot/lib"

# An absolute link would lead out of the sysroot, to the host's files.
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$stamp"
