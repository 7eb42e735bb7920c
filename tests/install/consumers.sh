#!/usr/bin/env bash
# The consumer projects build and pass against the installed library.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"

# is_release PROGRAM
is_release() {
    run 0 "$1"
    says '^1.5 on '
    run 0 readelf --dynamic --syms "$1"
    says libtierparity-dispatch
    lacks 'libtierparity(-core)?\.|criterion|tp_overrid|TLS'
}

if has autoreconf; then
    run 0 env ACLOCAL_PATH="${aclocaldir:?}" autoreconf --install automake
    run 0 sh -c 'cd automake && ./configure && make all check'
    says '^PASS: suite [0-9]+ - gain::scale/scalar'
    says '^PASS: suite [0-9]+ - gain::wrapper/(sse2|neon)'
    says '^PASS: core_suite [0-9]+ - gain::wrapper/(sse2|neon)'
    is_release automake/gain
    with_fault run 2 make -C automake check
    says '^FAIL: suite [0-9]+ - gain::wrapper/'
    says '^FAIL: core_suite [0-9]+ - gain::wrapper/'
fi

suites=(criterion core)
for framework in gtest:gtest_main catch2:catch2; do
    if pkg-config --exists "${framework#*:}"; then
        suites+=("${framework%:*}")
    else
        echo "NOT CHECKED: ${framework%:*} is not installed"
    fi
done

if has cmake; then
    run 0 cmake -S cmake -B cmake/build -DCMAKE_PREFIX_PATH="${libdir:?}/cmake/tierparity"
    test_cmake='cmake --build cmake/build -j 2 && cd cmake/build && ctest'
    run 0 sh -c "$test_cmake"
    is_release cmake/build/gain
    run 0 sh -c 'cd cmake/build && TIERPARITY_TIERS=ssse3,dotprod ctest -R "core.*scale"'
    says 'Skipped'
    with_fault run 8 sh -c "$test_cmake"
    for suite in "${suites[@]}"; do
        says "Test +#[0-9]+: $suite:gain[./]wrapper .*Failed"
        says "Test +#[0-9]+: $suite:gain[./]scale .*Passed"
    done
    lacks 'Not Run'

    mkdir components
    # shellcheck disable=SC2016 # The variable is CMake's.
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(components C)' \
        'find_package(tierparity ${wanted} REQUIRED)' 'add_executable(user user.c)' \
        'target_link_libraries(user tierparity::kernels)' >components/CMakeLists.txt
    printf '%s\n' '#include <tierparity/fpenv.h>' '#include <tierparity/tier.h>' \
        'int main(void) { return !tp_tier_name(tp_cpu_tier()) || !tp_fp_refusal_text(0); }' >components/user.c
    find_with() {
        cmake -S components -B components/build -Dtierparity_DIR="$libdir/cmake/tierparity" -Dwanted="$1"
    }
    run 1 find_with 'COMPONENTS;kernel'
    says "no component 'kernel'"
    run 1 find_with 9
    run 0 find_with '0.1;COMPONENTS;kernels'
    run 0 sh -c 'cmake --build components/build && components/build/user'
fi

if has meson; then
    run 0 sh -c 'meson setup meson/build meson && meson test -C meson/build'
    says 'criterion +OK .* subtests passed'
    says 'core +OK .* subtests passed'
    with_fault run 1 sh -c 'meson test -C meson/build || exit 1'
    says 'criterion +(FAIL|ERROR)'
    says 'core +(FAIL|ERROR)'
fi

for compiler in g++ clang++; do
    has $compiler || continue
    build $compiler -std=c++17 -O2 suite.cpp -x c++ library/gain.c demo/passing.c demo/kernels.c -x none
    run 0 ./suite
    says '^cxx/with_exceptions +reference +exact'
    says '^vec/add .*exact'
done

build cc standalone.c library/gain.c
run 0 ./suite
says '^gain_case +reference .*exact'
with_fault build cc standalone.c library/gain.c
run 1 ./suite
says '^\[FAIL\] gain_case/.* differs from scalar'

run 0 readelf --dynamic "$libdir"/libtierparity-{core,kernels-hooked}.so
lacks 'criterion|libtierparity\.so'

for library in "${libdir:?}"/libtierparity*.so; do
    run 0 nm -D --defined-only --just-symbols "$library"
    says '^tp_'
    ! grep -v '^tp_\|^execve$\|^main$' "$output" || give_up "$library exports more than tp_ symbols"
done
