#!/usr/bin/env bash
# The sides of a test share no state, and the reference runs once for all tiers.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/driver/isolation
export TIERPARITY_EFFORT=quick

run 1 "$suite" --filter 'wrong/*/*' -O "tierparity-json:$scratch/report"
says 'Tested: 5 \| Passing: 0 '
run 0 jq -e '[.verdicts[].failure | .fault.kind == "difference" and (.in_reference | not)] | all' \
    "$scratch/report"
run 0 "$suite" --filter 'right/*/*'
says '^right/is_chosen_by_a_fixture +exact$'

run 1 "$suite" --filter 'shared/*/*'
says '^shared/until_its_fixture_ends +reference +FAILED'
says '^shared/but_for_a_child +reference +FAILED'
run 1 "$suite" --filter 'skipped/*/*'
says 'skipped on the reference \(scalar\) but not on this tier.*no vectors'

# It needs little address space, and a job that the system refuses is no pass.
limited() {
    (ulimit "$1" "$2" && exec "$suite" --filter 'right/*/*' -j1)
}
if ! grep -q __asan_init "$suite"; then
    run 0 limited -v 2000000
    says 'Passing: 1 '
fi
trap '' XFSZ
run 1 limited -f 256
says 'the system refused'
trap - XFSZ

export EVENTS=$scratch/events
run 0 "$suite" --filter 'events/*/!(scalar)' -O "tierparity-json:$scratch/report"
tiers=$(jq '[.verdicts[] | select(.outcome == "passed")] | length' "$scratch/report")
# One line for each process: its tier, and its events in order.
awk '{ seen[$3] = (seen[$3] ? seen[$3] : $2) " " $1 } END { for (p in seen) print seen[p] }' \
    "$EVENTS" >"$output"
(($(grep -c ' suite_init init case fini suite_fini$' "$output") == tiers + 1)) ||
    give_up "$tiers tiers and the reference should each have run their fixtures and the case once"
(($(grep -c '^scalar ' "$output") == 1)) || give_up "the reference ran more than once"
