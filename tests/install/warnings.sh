#!/usr/bin/env bash
# Compiles the libraries, the headers and the examples as C23 and C++23, and fails on a warning.
#
# Usage: warnings.sh BUILD-FOLDER 'COMPILER' OPTIMISATION CATCH2-HEADERS
set -euo pipefail
top=$(realpath "$(dirname "$0")/../..")
compiler=$2 optimisation=$3 catch2=$4
mkdir -p "$1"
cd "$1"

# Only objects are made, with the flags that Debian's compiler is configured with.
"$top/configure" --quiet --enable-werror --disable-static CFLAGS="$optimisation"
# shellcheck disable=SC2016 # The variables are make's.
lists='$(filter lib%_OBJECTS tierparity_OBJECTS cpuid%_OBJECTS,$(.VARIABLES))'
objects=$(make -s --no-print-directory --eval "objects: ; @echo \$(foreach list,$lists,\$(\$(list)))" \
    objects | xargs -n 1 | grep -v '^tests/' | sort -u)
# shellcheck disable=SC2086 # The objects are words.
make -s -k -j "$(nproc)" LIBTOOLFLAGS='--silent --tag=CC' CC="$compiler" CCAS="$compiler" \
    CFLAGS="$optimisation -std=gnu23" $objects >/dev/null

# check FLAG... <FILES
check() {
    # shellcheck disable=SC2086 # The compiler is words.
    xargs -n 1 -P "$(nproc)" $compiler -Wall -Wextra -Wpedantic -Wshadow -Werror -fsyntax-only \
        -I"$top/include" "$@"
}
cd "$top"
printf '%s\n' include/tierparity/*.h | grep -Ev 'gtest|catch2' | check -x c -std=c23 /dev/null -include
printf '%s\n' examples/{demo,shapes,covariance,consumers,consumers/library}/*.c |
    check -std=c23 -DTP_TEST_HOOKS
printf '%s\n' examples/demo/kernels.c examples/consumers/library/gain.c | check -std=c23
printf '%s\n' include/tierparity/{matmul,vector,packed,processor,covariance}.h |
    check -x c++ -std=c++23 /dev/null -include
printf '%s\n' examples/demo/*.c examples/consumers/{,library/}*.cpp |
    check -x c++ -std=c++23 -DTP_TEST_HOOKS -isystem "$catch2"
