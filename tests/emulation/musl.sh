#!/usr/bin/env bash
# Configures the current folder for a build against musl, on a Debian for x86-64. The other libraries
# are Debian's, which were built for glibc; see musl_shim.c.
#
# Usage: musl.sh [CONFIGURE-ARGUMENT...]
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$PWD/borrowed
multiarch=x86_64-linux-gnu

mkdir -p "$root"/{include,lib}
ln -sf /usr/include/{linux,asm-generic,"$multiarch"/asm,elfutils,Zy{dis,core}} \
    /usr/include/{jansson,jansson_config,libelf,gelf,dwarf,xxhash,zlib,zconf}.h "$root/include"
ln -sf /usr/lib/"$multiarch"/lib{jansson,elf,dw,z,lzma,bz2,xxhash,Zydis,Zycore}.so* "$root/lib"
# libelf asks for glibc's loader by name, and gets the shim.
musl-gcc -D_GNU_SOURCE -O1 -shared -fPIC "$here/musl_shim.c" -o "$root/lib/ld-linux-x86-64.so.2"

exec "$here/../../configure" --without-criterion --disable-shared --disable-openmp CXX=no \
    CC="musl-gcc -isystem $root/include" \
    LDFLAGS="-L$root/lib -Wl,--disable-new-dtags,-rpath,$root/lib,--allow-shlib-undefined" \
    LIBS=-l:ld-linux-x86-64.so.2 "$@"
