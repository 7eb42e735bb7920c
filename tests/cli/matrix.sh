#!/usr/bin/env bash
# `tierparity matrix` on a suite whose faults only an older CPU shows.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
need_qemu_x86_64
tierparity tiers | grep '^avx2 *yes' >/dev/null || skip "the faults pass only on a CPU with AVX2"
cd "$builddir/tests/emulation"
export TIERPARITY_EFFORT=quick

run 1 tierparity matrix --json "$scratch/report.json" faults_x86_64
says '^== faults_x86_64: on this CPU$'
says "^== faults_x86_64: sse4 on qemu's Nehalem$"
lacks "on qemu's Haswell" # the suite has no avx2 test
says 'SIGILL at .shift_sse4_with_avx2'
says '^shift/correct +reference +- +exact +(exact|not on CPU)$'
says '^shift/higher_tier +reference +- +FAILED\* +-$'
says '^integer/lzcnt +- +- +FAILED\* +-$'
says '^floating/inexact_in_qemu +- +exact +- +-$'
says '^Note: floating::inexact_in_qemu/sse2: the native pass stands, but a value differs under qemu'
says '^routed/needs_a_real_cpu +- +- +exact +-$'
says '^Note: routed::needs_a_real_cpu/sse4: .* could not be set up under qemu'
says '^\* on an emulated CPU$'
[[ $(grep -c '^shift/correct ' "$output") == 1 ]] || give_up "there is more than one matrix"

run 1 tierparity merge "$scratch/report.json"
says '^shift/higher_tier +reference +- +FAILED\* +-$'

run 0 tierparity matrix faults_x86_64 -- --filter 'floating/*'
lacks FAIL
says '^1 passed, 0 failed, 0 skipped$'
FAIL_PLAIN_TEST=1 run 1 tierparity matrix faults_x86_64 -- --filter '@(floating|plain)/*'
says 'FAIL.* plain::fails_on_request'
says 'a test that is not in the matrix failed'
TIERPARITY_REQUIRE=sse2,avx2 run 1 tierparity matrix faults_x86_64 -- --filter 'floating/*'
says 'no test ran: avx2$'
TIERPARITY_TIERS=sse4 run 0 tierparity matrix faults_x86_64 -- --filter 'shift/correct/*'
lacks Opteron

run 1 tierparity matrix faults_x86_64 -- --filter 'absent/*'
says 'matches no enabled test'
run 2 tierparity matrix "$(type -P true)"
says 'left no report'
TIERPARITY_RECORD=$scratch/record run 2 tierparity matrix faults_x86_64
says 'TIERPARITY_RECORD holds one run'
for option in --xml=file -Otap:file --output=json:file; do
    run 2 tierparity matrix faults_x86_64 -- -j1 $option
    says 'would hold only the last run'
done
run 2 tierparity matrix --json "$scratch/absent/report.json" faults_x86_64
says 'cannot write .*No such file'
lacks '^=='
run 2 tierparity matrix
says 'needs a suite'
TIERPARITY_EFFORT=huge run 2 tierparity matrix faults_x86_64
says 'quick'
run 2 env PATH="$scratch" "$builddir/tierparity" matrix faults_x86_64
says 'Debian package: qemu-user'

# A model below the program's baseline is skipped, and its tiers run on the next.
build_core_suite() {
    run 0 "$builddir/libtool" --silent --tag=CC --mode=link gcc -no-install -I"$srcdir/include" \
        -DTP_WITHOUT_CRITERION "$@" "$srcdir/tests/core/suite.c" "$builddir/libtierparity-core.la" \
        -o "$scratch/suite"
}
for flag in -march=x86-64-v2 -Wl,-z,x86-64-v2; do
    build_core_suite $flag
    run 0 tierparity matrix "$scratch/suite"
    says "^Skipped, since this CPU is below the program's baseline: .*(for sse4|ISA level)"
    says "^== .*: sse2 on qemu's Nehalem$"
    says '^kernel/doubtful .* exact '
done
