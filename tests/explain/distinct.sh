#!/usr/bin/env bash
# One run reports each distinct fault once, worst first, and by name.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/explain/distinct
report=$scratch/report
vector=sse2
[[ $(uname -m) == x86_64 ]] || vector=neon

# has TEST QUERY TEXT: the query gives that text for the test's verdict on the vector tier.
has() {
    run 0 jq -r ".verdicts[] | select(.name == \"$1\" and .tier == \"$vector\") | $2" "$report"
    [[ $(<"$output") == "$3" ]] || give_up "$1 should give: $3"
}
severities='[.failures[].severity] | join(" ")'

run 1 "$suite" -O "tierparity-json:$report"
says '^names/by_hand +reference +22 of 280 FAILED'
says "^Failed: names::by_function/$vector: one_more, doubled\$"
says "names::by_hand/$vector: mode33_w16: d differs"
says 'The same fault is in mode[0-9]+_w4(, mode[0-9]+_w4){18}\.'
says 'It is accepted with .ulp = 777 on d'
says 'other faults may remain'

has sign_nan_and_rounding "$severities" 'sign nan rounding'
has rounding_with_a_peak '.failures | map("\(.max_ulp) \(.worst.ulp) \(.advice)") | join(";")' '3 777 .ulp = 777 on d'
has one_dropped_tail '.failures | map(.causes | index("tail") != null) | tojson' '[true]'
has one_order_of_summation '.failures | map([.severity, .causes[0], .advice]) | tojson' '[["rounding","sum_order",null]]'
has tail_and_order_of_summation "$severities" 'value rounding'
has tail_and_overflow '[.failures[].causes[0]] | sort | join(" ")' 'never_written overflow'
has overrun_and_value "$severities" 'memory value'
has reference_and_value '.failures | map(.in_reference) | tojson' '[true,false]'
has by_hand '.failures[0].name' mode44_w8
has by_hand '.failures | length' 3
has by_hand '[.names[] | select(.status == "failed" and (.failures | length == 1))] | length' 22
has by_function '[.failures[].name] | join(" ")' 'one_more doubled'
has share_the_plan '[.names[] | "\(.name):\(.status)"] | join(" ")' 'common:passed rare:failed'
has aborts_often '[(.failures | length), .more_may_remain] | tojson' '[1,true]'
run 0 jq -e '[.verdicts[] | select(.name != "aborts_often") | .more_may_remain] | any | not' "$report"

# Each failure replays.
run 1 "$suite" --filter "faults/sign_nan_and_rounding/*"
sed -n 's/.*Replay: //p' "$output" >"$scratch/replays"
for severity in sign nan rounding; do
    read -r replay
    run 1 bash -c "$replay -O tierparity-json:$report"
    has sign_nan_and_rounding "$severities" "$severity"
done <"$scratch/replays"

TIERPARITY_ONLY=' mode5?_w*, also_same ' run 0 "$suite" -O "tierparity-json:$report"
has by_hand '.names | length' 40
has by_function '[.names[].name] | join(" ")' also_same
has overrun_and_value .outcome not_selected
TIERPARITY_ONLY=mode33_w16 run 1 "$suite"
says 'Failing: [1-9]'
TIERPARITY_ONLY=mode33_w61 run 1 "$suite"
says "TIERPARITY_ONLY matches no name"

run 1 tierparity run --only 'mode44_w*' --effort quick "$suite" --verbose --filter "names/by_hand/$vector"
says '^  mode44_w4 +passed$'
says '^  mode44_w8 +FAILED: fault 1$'
run 2 tierparity run --seed x "$suite"
says '--seed: .*give a number'
run 0 tierparity list "$suite" --filter 'names/by_function/*'
[[ $(cut -f 2,3 "$output" | xargs) == "also_same $vector doubled $vector one_more $vector" ]] ||
    give_up "the names are not listed"
