#!/usr/bin/env bash
# Configures the current folder for a cross build of tierparity against one of sysroot.sh's folders.
#
# Usage: cross.sh SYSROOT [CONFIGURE-ARGUMENT...]
set -euo pipefail
top=$(dirname "$(realpath "$0")")/../..
sysroot=$(realpath "${1:?usage: cross.sh SYSROOT [CONFIGURE-ARGUMENT...]}")
shift

if [[ -d $sysroot/usr/lib/riscv64-linux-gnu ]]; then
    # Debian 12's gcc has no RISC-V vectors, and no Debian has Criterion for riscv64.
    host=riscv64-linux-gnu
    tools=(CC="clang-19 --target=$host --sysroot=$sysroot" CXX=no LDFLAGS=-fuse-ld=lld-19
        --without-criterion)
else
    host=aarch64-linux-gnu
    tools=(CC="$host-gcc --sysroot=$sysroot" CXX="$host-g++ --sysroot=$sysroot")
fi

# With no shared library, libtool leaves real programs rather than wrapper scripts.
exec "$top/configure" --host=$host --disable-shared "${tools[@]}" \
    PKG_CONFIG="env PKG_CONFIG_SYSROOT_DIR=$sysroot pkg-config" PKG_CONFIG_PATH= \
    PKG_CONFIG_LIBDIR="$sysroot/usr/lib/$host/pkgconfig" "$@"
