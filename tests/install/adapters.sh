#!/usr/bin/env bash
# With tierparity-core, a ParityTest is a test of GoogleTest or Catch2.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"
pkg-config --exists gtest_main catch2 || skip "GoogleTest or Catch2 is not installed"
module=tierparity-core
source=$srcdir/tests/install/adapters.cpp
lowest=$(tierparity tiers | sed -n '2,$s/ *yes//p' | head -n 1)
read -ra own_flags < <(pkg-config --cflags --libs $module)
run 0 cc -O2 -ffp-contract=off -c library/gain.c "${own_flags[@]}"

# only STATUS SUITE/NAME,...: the status of a failure depends on Catch2's version.
only() {
    local filter=$2
    [[ $framework != gtest ]] || filter=--gtest_filter=$(tr /, .: <<<"$2")
    run "$1" bash -c "./suite '$filter' || exit 1"
}

# replays PATTERN FILE: the one command in the file fails in the same way, and in no other test.
replays() {
    run 1 bash -c "$(<"$2") || exit 1"
    says "$1"
    says 'Only the case in TIERPARITY_REPLAY'
    lacks 'plain[/.]passes'
}

works() {
    only 0 plain/passes
    says '^plain/passes .*exact'
    only 0 gain/scale
    only 1 wrong/assertion
    once 'x < 500'
    says 'x = 500'
    only 1 wrong/exception
    once 'too large'
    says 'x = 500'

    TIERPARITY_OUTPUTS='tierparity-json:report.json, tierparity-html:report.html' run 1 \
        bash -c './suite || exit 1'
    grep -q wrong report.html || give_up "the page lacks a test"
    run 0 jq -r '.verdicts[] | "\(.suite)/\(.name)/\(.tier) \(.outcome)"' report.json
    says "^plain/passes/$lowest passed"
    says "^gain/scale/scalar passed"
    for test in value call_bad; do
        jq -r --arg test $test '.verdicts[] | select(.name == $test) | .message // ""' report.json |
            sed -n 's/^Replay: //p' >replay
        replays 'differs from scalar' replay
    done

    # Tiers are judged over the whole program.
    TIERPARITY_TIERS=scalar TIERPARITY_REQUIRE=scalar only 0 plain/passes,gain/scale
    TIERPARITY_REQUIRE=rvv only 1 plain/passes
    says 'no test ran: rvv'
    only 1 absent/tier
    says 'needs RISC-V|nothing ran'
    TIERPARITY_OUTPUTS=tierparity-json:absent/report.json only 1 plain/passes
    says 'cannot write absent/report.json'
}

# The library comes first, so the linker takes its main.
framework=gtest
read -ra flags < <(pkg-config --cflags --libs gtest_main)
build g++ -std=c++17 -DHEADER='<gtest/gtest.h>' "$source" gain.o "${own_flags[@]}" "${flags[@]}"
works
run 0 ./suite --gtest_filter='absent.*:plain.tier'
says 'SKIPPED.*absent.tier'

# No other main may pass a program whose tests it does not run.
printf '#include <tierparity/parity.h>\n#include <gtest/gtest.h>\nTEST(a, b) { FAIL(); }\n' >late.cpp
run 0 g++ -std=c++17 -c late.cpp "${flags[@]}" "${own_flags[@]}"
for module in tierparity-core tierparity; do
    read -ra both < <(pkg-config --libs $module gtest_main)
    run 0 g++ -o suite late.o gain.o "${both[@]}"
    run 1 ./suite
    says 'would run no test of GoogleTest'
done
module=tierparity-core

framework=catch2
compiler=g++
! has clang++ || compiler=clang++
read -ra flags < <(pkg-config --cflags --libs catch2-with-main 2>/dev/null || echo -lCatch2WithMain)
build $compiler -std=c++17 -DHEADER='<tierparity/catch2.h>' "$source" gain.o "${own_flags[@]}" "${flags[@]}"
works
