#!/usr/bin/env bash
# What the checked call and the SVE vector lengths catch on AArch64. CI runs it on a cross build.
#
# Usage: srcdir=... builddir=... QEMU_LD_PREFIX=SYSROOT aarch64.sh CROSS-BUILD-FOLDER
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "${1:?}/tests/emulation"
export TIERPARITY_EFFORT=quick

EXPECTED_TIER=neon run 0 tierparity run --cpu cortex-a53 workers
EXPECTED_TIER=sve run 0 tierparity run --cpu a64fx workers
QEMU_LD_PREFIX=/ run 2 tierparity run --cpu max workers
says 'name the folder that holds its libraries with --sysroot'

bash "$srcdir/tests/side/coverage.sh" "$builddir/tierparity" run --cpu max "$PWD/../side/covered"

# Once an SVE tier has failed, the plan must get past the lengths that only it would have run.
run 1 timeout 120 "$builddir/tierparity" run --cpu max,sve512=on faults_aarch64

lacks 'FAIL.* (correct::|shift::correct)'
says '^correct/uses_scratch .* exact\*'
for register in x19 x28 x29 d8 d15; do
    says "clobbers_$register/neon: .* clobbered the callee-saved register $register\$"
done
says 'moves_sp/neon: .* corrupted the stack'
says 'writes_callers_stack/neon: .* corrupted the stack'
says 'sets_flush/neon: .* FPCR went from 0x0 to 0x1000000'
for test in trusts_upper_half{,_on_stack} reads_{x9,unused_argument,v16,top_of_v8,own_stack,predicate}; do
    says "::$test/neon: .* differs from scalar"
done
says '^shift/correct .* exact\*$'
says 'assumes_256/sve: .*128-bit vectors'
says 'wrong_at_512/sve: .*512-bit vectors'
says 'the SVE vector length\. It passes at another one'
says '^SVE vector lengths: 128, 256, 512 bits$'

# The fault needs a length that this CPU does not start with.
run 1 tierparity run --cpu max,sve256=on faults_aarch64 --filter 'shift/*/sve'
says '^shift/wrong_at_512 +exact\*$'
says 'assumes_256/sve: .*128-bit vectors'

run 1 tierparity matrix "$builddir/tests/emulation/faults_x86_64" faults_aarch64 -- \
    --filter 'shift/@(correct|higher_tier|assumes_256)/*'
says "^== faults_aarch64: sve on qemu's a64fx$"
says 'higher_tier/neon: .*SIGILL at .shift_'
says '^ +scalar +sse4 +avx512 +neon +sve$'
says '^shift/correct +reference +exact +(exact|not on CPU) +- +exact\*$'
says '^shift/assumes_256 +reference\* +- +- +- +FAILED\*$'
