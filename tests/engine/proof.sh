#!/usr/bin/env bash
# Each test of proof.c has the outcome that its suite is named after.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/engine/proof
report=$scratch/report
export TIERPARITY_EFFORT=quick

# none CONDITION: no verdict meets it.
none() {
    run 0 jq -r ".verdicts[] | select($1) | \"\(.suite)/\(.name): \(.outcome)\"" "$report"
    lacks .
}

run 1 "$suite" -O "tierparity-json:$report"
says 'the index [0-9]+ is outside the [0-9]+ elements of .to.'
says 'its pointer is not in an output'
says 'compared as bytes and take no tolerance'
none '.outcome != .suite'
none '(.name | startswith("misuse")) != (.failure.fault.kind == "misuse")'
none '(.name | endswith("an_overrun")) and .failure.fault.kind != "past_end"'
none '.suite == "passed" and (.name | startswith("known")) and .known == 0'
none '(.name | startswith("warns")) != (.warnings | length == 1)'
none '(.suite | test("unwritten|unchanged|zeros")) and .text != "culprit"'

# Another shard's parameter counts too.
for shard in 1 2 3; do
    TIERPARITY_SHARD=$shard/3 run 0 "$suite" --filter 'passed/output_written_for_one_parameter/*'
done

run 0 "$suite" --filter 'known_to_differ/*'
says '^known_to_differ/at_every_element +known to differ$'
TIERPARITY_REQUIRE=$(jq -r '.verdicts[0].tier' "$report") run 1 "$suite" --filter 'known_to_differ/*'
says 'TIERPARITY_REQUIRE names tiers'
