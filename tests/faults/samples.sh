#!/usr/bin/env bash
# Every faulty sample is reported as expected.txt says, and no correct twin is.
# SEEDS=20 tries that many seeds.
# shellcheck source=tests/faults/common.sh
. "${srcdir:?}/tests/faults/common.sh"
suite=$builddir/tests/faults/samples
table=$srcdir/tests/faults/expected.txt
grep -qw avx2 /proc/cpuinfo || skip "this CPU lacks AVX2"

# faults SEED: every sample has to fail, even one that the table's checker would excuse as too long.
faults() {
    run_suite 1 env TIERPARITY_STRICT=1 TIERPARITY_SEED="$1" "$suite" --filter 'bad/*/*'
    check_faults "$table"
    report_has '[.verdicts[].status] == [range(24) | "failed"]'
}

# twins SEED
twins() {
    run_suite 0 env TIERPARITY_STRICT=1 TIERPARITY_SEED="$1" "$suite" --filter 'good/*/*'
    report_has '[.verdicts[].status] == [range(24) | "passed"]'
}

# On these seeds, a first failure has a look of another cause.
faults 3
faults 39

for ((seed = 1; seed <= ${SEEDS:-1}; seed++)); do
    twins "$seed"
    faults "$seed"
done
original=$scratch/original.json
cp "$report" "$original"
printed=$(sed -n 's|.*Replay: \(.*bad/subtract/.*\)|\1|p' "$output")

# A case that fails in a faulty sample fails again when it is replayed, and passes in the twin.
check_replays "$original"
replay_commands "$original" good >"$scratch/commands"
while read -r command; do
    run_suite 0 bash -c "$command \"\$@\"" replay
    report_has '[.verdicts[].status] == ["passed"]'
done <"$scratch/commands"

# The terminal's Replay line works as printed. This one has to set TIERPARITY_STRICT too.
rm "$report"
run 1 env CRITERION_OUTPUTS="tierparity-json:$report" bash -c "$printed"
run 0 diff <(failures '' "$original" | grep -F '["bad","subtract",') <(failures '' "$report")

# Without TIERPARITY_STRICT, a missing vzeroupper is only a warning.
run_suite 0 "$suite" --filter 'bad/subtract/*'
report_has 'any(.verdicts[].warnings[]; .kind == "dirty_upper")'

# The quick effort does not reach the length at which `average` fails.
run_suite 1 env TIERPARITY_STRICT=1 TIERPARITY_EFFORT=quick "$suite" --filter 'bad/*/*'
report_has '[.verdicts[] | select(.status == "passed") | .name] == ["average"]'
report_has '[.verdicts[] | select(.status == "failed")] | length == 23'

# altered STATUS NAME CHANGE: the checker's status once a jq expression has changed NAME's verdict.
altered() {
    jq ".verdicts |= map(if .name == \"$2\" then $3 else . end)" "$original" >"$report"
    run "$1" complaints "$table" "$report"
    (($1 == 0)) || says "^$2[/:]"
}

# The checker itself notices each way in which a report can be wrong.
altered 1 gain '.failure.causes = ["alignment", "tail"]'
altered 1 gain '.failure.causes = ["in_place"]'
altered 1 gain '.failure.causes += ["long"]'
altered 0 gain '.failure.scalars[0].bits = "0x12"'
altered 1 gain '.failure.scalars[0].bits = "0x13"'
altered 1 sum '.failure.fault.amount = 24'
altered 1 sum '.failure.fault.at_guard = true'
altered 1 sum '.failure.in_reference = true'
altered 1 sum 'empty'
altered 1 sum '., .outcome = "no_verdict"'
altered 1 average '.outcome = "passed" | .longest = 4096'
altered 0 average '.outcome = "passed" | .longest = 4096 | .cut_short = true'
altered 1 average '.outcome = "passed" | .longest = 4194305 | .cut_short = true'
