# shellcheck shell=bash
# Builds a suite with a compiler of the test's choice. It follows cli/expect.sh.

# A library that was built with a sanitizer needs its compiler and flags for the link.
read -ra link <<<"${CXX:?} $(sed -n 's/^CXXFLAGS = //p' "${builddir:?}/Makefile")"
read -ra criterion <<<"$(pkg-config --libs criterion)"
flags=(-Wall -Wextra -Wshadow -Werror -ffp-contract=off -fPIC -DTP_TEST_HOOKS -I"${srcdir:?}/include"
    -I"$srcdir/tests")

# build FILE COMPILER [FLAG...]: makes $scratch/suite.
build() {
    run 0 "${@:2}" "${flags[@]}" -c "$1" -o "${scratch:?}/suite.o"
    run 0 "$builddir/libtool" --tag=CXX --mode=link "${link[@]}" -no-install "$scratch/suite.o" \
        "$builddir/libtierparity.la" "${criterion[@]}" -o "$scratch/suite"
}
