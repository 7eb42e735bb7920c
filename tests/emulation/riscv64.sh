#!/usr/bin/env bash
# What the harness catches on riscv64, under qemu. CI runs it on a cross build.
#
# Usage: srcdir=... builddir=... QEMU_LD_PREFIX=SYSROOT riscv64.sh CROSS-BUILD-FOLDER
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "${1:?}/tests"
export TIERPARITY_EFFORT=quick PATH=$builddir:$PATH
with_v=(tierparity run --cpu "rv64,v=true,vlen=256")
suite=emulation/faults_riscv64
report=$scratch/report.json

# verdict_has TEST JQ-CONDITION, on the tier rvv
verdict_has() {
    jq -e --arg test "$1" \
        "any(.verdicts[]; \"\(.suite)/\(.name)\" == \$test and .tier == \"rvv\" and ($2))" "$report" \
        >/dev/null || give_up "this does not hold of $1: $2"
}

run 0 "${with_v[@]}" ../tierparity tiers
says '^rvv +yes'
run 0 tierparity run --cpu rv64,v=false ../tierparity tiers
says '^rvv .*\bV$'
for program in tier/calls tier/race; do
    run 0 "${with_v[@]}" "$program"
done

run 1 "${with_v[@]}" $suite --filter '@(correct|broken|route|coverage)/*' -O "tierparity-json:$report"
for test in correct/{trusts_upper_half,uses_scratch,saves_registers,passes_arguments_and_results} \
    route/{variable,call}; do
    verdict_has "$test" '.outcome == "passed"'
done
for register in s0 s11 fs0 fs11 gp tp; do
    says "clobbers_$register/rvv: .* clobbered the callee-saved register $register "
done
says 'moves_sp/rvv: .* corrupted the stack'
says 'writes_callers_stack/rvv: .* corrupted the stack'
says 'sets_frm/rvv: .* fcsr went from 0x0 to 0x20'
says 'jumps_wildly/rvv: .* SIGSEGV at address 0x40 '
for test in reads_{t6,unused_argument,ft0,own_stack,v31,vxsat} wrong_by_{variable,call}; do
    says "::$test/rvv: .* differs from scalar"
done
says 'typo/rvv: .*ran the same code'
verdict_has coverage/with_gap '.coverage | .instructions == 9 and .ran == 7'

run 1 tierparity matrix --json "$report" $suite -- --filter '@(twin|fault)/*'
says "scalar on qemu's rv64,v=false$"
says '^RVV vector lengths: 128, 256, 512, 1024 bits$'
says 'rvv crashed with SIGILL at .missing_vsetvli_rvv.*no valid vsetvli'
says 'reads_past_end/rvv: rvv read .* past the end'
says 'writes_past_end/rvv: rvv wrote 1 byte past the end'
for test in halve halve_to_odd clear_high sum scale; do
    verdict_has "twin/$test" '.outcome == "passed" and (.vector_lengths | length) == 4'
done
for test in unset_vxrm unset_vxrm_to_odd relies_on_tail relies_on_masked; do
    verdict_has "fault/$test" '.failure.fault.kind == "difference"'
done
verdict_has fault/assumes_256 '.failure.vector_bytes == 16'
verdict_has fault/assumes_up_to_512 '.failure.vector_bytes == 128'
run 1 bash -c "$(sed -n "/Replay: .*relies_on_tail/{s/.*Replay: //p;q}" "$output")"
says 'relies_on_tail/rvv: .* differs from scalar'

TIERPARITY_RECORD=$scratch/x86 run 0 "$builddir/tests/record/kernels"
TIERPARITY_AGAINST=$scratch/x86 run 1 "${with_v[@]}" record/kernels
says 'x86-64, .*: 6 tests agree'
says 'plain_char/scalar: .* differs from the record'
TIERPARITY_RECORD=$scratch/riscv run 0 "${with_v[@]}" record/kernels --filter 'kernels/vector_f32/*'
TIERPARITY_AGAINST=$scratch/riscv run 0 "$builddir/tests/record/kernels" --filter 'kernels/vector_f32/*'
says 'riscv64, .*: 1 test agrees'
