#!/usr/bin/env bash
# The recipes for a copy of tierparity inside a project work, on a system without Criterion.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"
has cmake || skip "it needs CMake"
has meson || skip "it needs Meson"
[[ ! -f $srcdir/config.status ]] || skip "the source folder is itself configured"
for project in vendor-cmake vendor-meson; do
    mkdir $project/third_party
    ln -s "$srcdir" $project/third_party/tierparity
done
unset PKG_CONFIG_PATH
printf '#!/bin/sh\ncase $* in *criterion*) exit 1; esac\nexec pkg-config "$@"\n' >no-criterion
chmod +x no-criterion
export PKG_CONFIG=$PWD/no-criterion CFLAGS=-O0

test_cmake='cmake --build vendor-cmake/build && cd vendor-cmake/build && ctest'
run 0 cmake -S vendor-cmake -B vendor-cmake/build
run 0 sh -c "$test_cmake"
says 'gain/wrapper .*Passed'
with_fault run 8 sh -c "$test_cmake"
says 'gain/wrapper .*Failed'

# The second project finds the copy built already.
mkdir vendor-meson/build
ln -s "$PWD/vendor-cmake/build/tierparity" vendor-meson/build
run 0 sh -c 'meson setup vendor-meson/build vendor-meson && meson test -C vendor-meson/build'
says 'parity +OK .* subtests passed'
with_fault run 1 sh -c 'meson test -C vendor-meson/build || exit 1'
says 'parity +(FAIL|ERROR)'

run 0 make -s -C vendor-cmake/build/tierparity/build check
says '^PASS: tests/core/runner'
