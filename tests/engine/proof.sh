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
says 'the index 1 is outside the 1 elements of `to`|its pointer is not in an output'
says 'compared as bytes and take no tolerance'
none '.outcome != .suite'
none '(.name | startswith("misuse")) != (.failure.fault.kind == "misuse")'
none '(.name | endswith("an_overrun")) and .failure.fault.kind != "past_end"'
none '.suite == "passed" and (.name | startswith("known")) and .known == 0'
