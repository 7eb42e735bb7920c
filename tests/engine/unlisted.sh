#!/usr/bin/env bash
# An entry that no test lists is run all the same, and only a tier's own code counts as tested.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/engine/unlisted
report=$scratch/report
export TIERPARITY_EFFORT=quick
read -r low middle high <<<"sse2 ssse3 sse4"
[[ $(uname -m) == x86_64 ]] || read -r low middle high <<<"neon dotprod i8mm"
grep -Eqw 'sse4_2|i8mm' /proc/cpuinfo || skip "the CPU lacks $high"

# added CELL...: the report has these unlisted cells, and no others.
added() {
    run 0 jq -r '[.verdicts[] | select(.unlisted) | "\(.suite)/\(.tier):\(.status)"] | join(" ")' "$report"
    says "^$*$"
}

replays() {
    run 1 bash -c "$(sed -n 's/.*Replay: //p' "$output" | head -n 1)"
    says "/$high: .* differs from scalar"
}

run 1 "$suite" -O "tierparity-json:$report" --tap="$scratch/tap"
says "^forgotten/entries +- +exact +exact +FAILED"
says "^repeated/entries +reference +same as scalar +exact +same as $middle"
says "Note: forgotten::entries/$middle: .* no test lists"
says "Add $high to .tiers, or -$high to leave it out"
says 'Failing: 2 '
replays
grep -q "^not ok - nested::entries/$high" "$scratch/tap" || give_up "TAP lacks the added test"
added "forgotten/$middle:passed" "forgotten/$high:failed" "nested/$middle:passed" "nested/$high:failed"

run 1 "$suite" --filter 'forgotten/*'
run 0 "$suite" --filter "forgotten/*/!($high)"
run 0 "$suite" --filter 'split/*'
TIERPARITY_TIERS="$low,$middle" run 0 "$suite"
TIERPARITY_TIERS="-$high" run 0 "$suite"
TIERPARITY_TIERS=$high run 1 "$suite" -O "tierparity-json:$report"
added "forgotten/$high:failed"

for shard in 1 2; do
    TIERPARITY_SHARD=$shard/2 "$suite" -O "tierparity-json:$report$shard" 2>/dev/null || true
done
run 1 tierparity merge "${report}1" "${report}2" --json "$report"
added "forgotten/$middle:passed" "forgotten/$high:failed" "nested/$middle:passed" "nested/$high:failed"

export ONLY_CHECK=1
run 1 "$suite"
replays
unset ONLY_CHECK

TIERPARITY_REQUIRE=$middle run 0 "$suite" --filter 'repeated/*'
for tier in "$low" "$high"; do
    TIERPARITY_REQUIRE=$tier run 1 "$suite" --filter 'repeated/*'
    says "TIERPARITY_REQUIRE names tiers .*: $tier"
done
