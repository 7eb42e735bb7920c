#!/usr/bin/env bash
# An assertion of GoogleTest or Catch2 that fails under TP_CHECK fails the check.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"
pkg-config --exists gtest_main catch2 || skip "GoogleTest or Catch2 is not installed"
source=$srcdir/tests/install/frameworks.cpp
place='^  .*frameworks.cpp:[0-9]+: '

# fails BODY PATTERN...: and only the first process gets back to the framework. The status of a
# failure depends on Catch2's version.
fails() {
    local pattern
    run 1 bash -c "BODY=$1 ./suite || exit 1"
    once 'TP_CHECK gave'
    once "$summary"
    says 'TP_CHECK gave 0'
    for pattern in "${@:2}"; do
        says "$pattern"
    done
}

reports_assertions() {
    run 0 env BODY=passes ./suite
    fails check "$place" 'x = 500' 'some context'
    once 'x < 500'
    fails require 'helper.cpp:5' 'x < 500'
    once 'some context'
    fails thread "$place" 'x < 500'
    fails fail "$place" 'on purpose'
    fails throws "$place"
    fails init 'as it started: .*frameworks.cpp:[0-9]+' 'is\("init"\)'
    fails fini 'at its end: .*frameworks.cpp:[0-9]+' 'is\("fini"\)'
    fails exception 'uncaught exception: from a fixture'
    [[ $version == 2 ]] || fails skip "$place" 'cannot be skipped' 'not today'
    [[ $version == gtest ]] || fails section 'or a ParityTest, Catch2'
    [[ $version != gtest ]] || fails unseen 'compared nothing'
}

# works COMPILER ARGUMENT...
works() {
    build "$1" -std=c++17 "$source" helper.cpp elsewhere.o -pthread -DFRAMEWORK="$header" "${@:2}"
    reports_assertions
    ROUTED=1 reports_assertions
    fails elsewhere "includes the framework's header"
}

cat >helper.cpp <<'EOF'
#include FRAMEWORK
#ifdef ASSERT_TRUE
#define REQUIRE ASSERT_TRUE
#endif
void require_small(int x) { REQUIRE(x < 500); }
EOF
cat >elsewhere.cpp <<'EOF'
#include <tierparity/parity.h>
bool check_elsewhere(void (*body)(void *)) { return TP_CHECK(body); }
EOF
read -ra own_flags < <(pkg-config --cflags tierparity)
run 0 g++ -std=c++17 -c elsewhere.cpp "${own_flags[@]}"
second=g++
! has clang++ || second=clang++

version=gtest header='<gtest/gtest.h>' summary='Global test environment tear-down'
read -ra flags < <(pkg-config --cflags --libs gtest_main)
works g++ -DFRAMEWORK_FIRST "${flags[@]}"
works $second "${flags[@]}"

summary='^test cases:'
if pkg-config --atleast-version=3 catch2; then
    version=3 header='<catch2/catch_test_macros.hpp>'
    read -ra flags < <(pkg-config --cflags --libs catch2-with-main)
    works g++ -DFRAMEWORK_FIRST "${flags[@]}"
    works $second -DFRAMEWORK_FIRST "${flags[@]}"
    run 1 g++ -std=c++17 -fsyntax-only "$source" -DFRAMEWORK="$header" "${own_flags[@]}" \
        "${flags[@]}"
    says 'Catch2 3 to be included before'
else
    version=2 header='<catch2/catch.hpp>'
    read -ra flags < <(pkg-config --cflags catch2)
    echo "#include $header" >main.cpp
    run 0 $second -std=c++17 -O0 -c -DCATCH_CONFIG_MAIN main.cpp "${flags[@]}"
    works g++ main.o "${flags[@]}"
    works $second -DFRAMEWORK_FIRST main.o "${flags[@]}"
fi
