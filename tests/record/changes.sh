#!/usr/bin/env bash
# What a comparison with a record catches, and what it lets through.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
suite=$builddir/tests/record/changing
record="$scratch/the old build's.record"

# against STATUS CHANGE TESTS
against() {
    CHANGE=$2 TIERPARITY_AGAINST=$record run "$1" "$suite" --filter "$3/*"
}

# replay STATUS CHANGE: runs the command that the last failure printed.
replay() {
    CHANGE=$2 run "$1" bash -c "$command"
}

keep_command() {
    command=$(sed -n 's/.*Replay: //p' "$output" | head -n 1)
    [[ -n $command ]] || give_up "there is no replay command"
}

TIERPARITY_EFFORT=default TIERPARITY_RECORD=$record run 0 "$suite"
says '^Recorded 13 tests in '
TIERPARITY_SEED=7 TIERPARITY_AGAINST=$record run 0 "$suite"
says '^Against .* seed 1, default effort\): 13 tests agree'
lacks 'in the record|recorded values not compared'

against 1 subnormal exact/halve
says 'halve/scalar: out differs from the record.* \(n=1\)$'
says ' in +the record +scalar$'
says '^exact/halve +FAILED +same as scalar'
keep_command
replay 1 subnormal
says 'out differs from the record.* \(n=1\)$'
replay 0 none

against 1 long exact/halve
says 'out differs from the record, which has only a summary of its [0-9]{4} values'
keep_command
replay 1 long
replay 0 none

against 0 payload exact/halve
against 1 payload exact/payloads
says 'nan \(0x7fc00001\) +nan \(0xffc00000\)'

against 1 writes_more exact/untouched
says '\(not written\) +[0-9]'
against 1 writes_less exact/untouched
says '\(not written\)$'
against 1 count exact/results
says '.in. has 0 elements, and 1 in the record'
against 1 late_result exact/results
says 'differs from the record'

against 0 1ulp 'tolerant/@(copy|block)'
lacks 'not compared'
against 1 3ulp 'tolerant/@(copy|block)'
says 'copy/scalar: out differs from the record, by 3 ulp'
says 'block/scalar: out differs from the record in 4096 of 4096 elements'
against 0 1ulp 'tolerant/@(huge|results)'
lacks 'not compared'
against 1 one_wrong 'tolerant/@(huge|results)'
says 'huge/scalar: out differs from the record, which has only a summary of its 300000 values'
says 'results/scalar: .* differs from the record'
against 1 masked tolerant/huge
says 'nothing could be compared'

against 1 unknown known/negative
against 0 known known/negative
says '^known/negative .* [0-9]+ known'

against 1 parameter listed/scale
says 'scale/scalar: parameter 1: .* differs from the record'
lacks 'parameter 0'
against 1 routed routed/negate
says 'negate/scalar: out differs from the record'
keep_command
replay 1 routed

for change in bounds added assume; do
    against 1 $change exact/halve
    says "declarations are not those in the record"
done
says '\(n=3\)'

# A tier is compared with the recorded reference, whichever tiers either run has.
TIERPARITY_TIERS=sse2,neon against 1 subnormal exact/halve
says 'halve/(sse2|neon): out differs from the record'

# Tests on one side only.
against 0 none 'listed/*'
lacks 'in the record'
against 0 more 'listed/*'
says '^Warning: listed/scale, parameter 2, is not in the record'
against 0 fewer 'listed/*'
says '^Warning: listed/scale, parameter 1, is in the record, but not in this program'
TIERPARITY_STRICT=1 against 1 fewer 'listed/*'
says 'TIERPARITY_STRICT makes a warning fail'
CHANGE=skipped TIERPARITY_TIERS=scalar TIERPARITY_AGAINST=$record run 0 "$suite"
says '^Warning: listed/skippable is in the record, but no tier compared it here'
TIERPARITY_STRICT=1 TIERPARITY_SHARD=2/3 TIERPARITY_AGAINST=$record run 0 "$suite"
says ': [1-9] tests? agree'
against 1 none listed/plain
says 'nothing was compared'
TIERPARITY_AGAINST=$record run 1 "$builddir/tests/record/portable"
says '^Warning: portable/dot is not in the record'
says '^Warning: exact/halve is in the record, but not in this program'
says 'nothing was compared'
