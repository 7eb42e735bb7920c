#!/usr/bin/env bash
# The main of tierparity-core: its verdicts, options and reports.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "$builddir/tests/core"
export TIERPARITY_EFFORT=quick
tier=$(tierparity tiers | sed -n '2,$s/ *yes//p' | head -n 1)
report=$scratch/report.json

# outcome_is TEST OUTCOME
# shellcheck disable=SC2016 # The variable is jq's.
outcome_is() {
    run 0 jq -r --arg tier "$tier" \
        '.verdicts[] | select(.tier == $tier) | "\(.suite)/\(.name) \(.outcome)"' "$report"
    says "^$1 $2\$"
}

run 0 ./suite -O "tierparity-json:$report"
says '^kernel/doubtful .*exact'
says '^[0-9]+ passed, 0 failed'
for test in kernel/good kernel/doubtful assertion/bare assertion/in_fixture; do
    outcome_is $test passed
done
lacks disabled
run 0 ./suite --list
says "^kernel/good/$tier\$"
lacks 'disabled|passed'

export WRONG='so'
TIERPARITY_OUTPUTS=" tierparity-json:$report ,tap:-" run 1 ./suite -j1
says "^not ok [0-9]+ - kernel::doubtful/$tier\$"
says "^ok [0-9]+ - kernel::good/$tier\$"
says '^ok .* # SKIP '
says '^  .*suite.c:[0-9]+: tp_assert\(TP_CALL\(doubtful, x\) == x\)$'
says 'suite.c:[0-9]+: WRONG is so'
says 'x = 500'
replay=$(sed -n "s,^Replay: \(.*kernel/doubtful.*\),\1,p" "$output")
outcome_is kernel/good passed
outcome_is kernel/doubtful failed_case
outcome_is assertion/bare failed_case
run 1 bash -c "$replay"
says 'differs from scalar'
lacks 'assertion'
run 0 ./suite --filter 'kernel/good/*' --quiet
lacks .
run 1 ./suite --fail-fast -j1 -O "tierparity-json:$report"
outcome_is kernel/good undecided
run 1 ./own_main
FORGET=1 run 1 ./own_main
says 'main ran none of the 5 parity tests'
unset WRONG
run 0 ./own_main

for shard in 1 2; do
    TIERPARITY_SHARD=$shard/2 run 0 ./suite -O "tierparity-json:$scratch/$shard.json"
done
run 0 tierparity merge "$scratch"/[12].json
run 1 tierparity merge "$scratch/1.json"

# refuses PATTERN ARGUMENT...
refuses() {
    run 1 ./suite "${@:2}"
    says "^tierparity: error: .*$1"
}
refuses 'matches no enabled test' --filter 'disabled/*'
refuses "unknown option in '--fitler'" --fitler x
refuses '--filter needs a value' --filter
refuses 'unexpected argument' kernel
refuses 'takes a number' -j many
refuses 'not PROVIDER:FILE' -O json
refuses 'cannot write' --tap="$scratch/absent/file"
refuses 'No space left' --tap=/dev/full --filter 'kernel/good/*'
TIERPARITY_SEED=none refuses TIERPARITY_SEED --tap
says '^not ok 1 - tierparity::run'
