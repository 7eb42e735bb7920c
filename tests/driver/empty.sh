#!/usr/bin/env bash
# A run fails if nothing ran, or if it was not the run that was meant.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/driver/sparse
export TIERPARITY_EFFORT=quick
other=neon
[[ $(uname -m) == x86_64 ]] || other=sse2

run 1 "$builddir/tests/driver/none" --tap
says '^not ok - tierparity::run'
says 'error: the program has no test'
run 1 "$suite" --filter 'disabled/*'
run 1 "$suite" --filter 'foreign/*'
says "error: nothing ran: this CPU lacks each selected tier \\($other\\)"
run 1 env TIERPARITY_TIERS=$other "$suite" --filter '@(foreign|both|plain)/*'
says 'error: nothing ran'
for other_suite in both plain skipping; do
    run 0 "$suite" --filter "@(foreign|$other_suite)/*"
done
run 0 "$suite" --filter 'plain/*'

for option in --fitler=a -Otierparity-json=file; do
    run 1 "$suite" $option
    says 'error: nothing ran: Criterion did not accept'
done
for option in --help --list -ql --vers; do
    run 0 "$suite" $option
done

# Only the shard that was dealt the test is not empty.
failures=0
for shard in 1 2 3; do
    TIERPARITY_SHARD=$shard/3 "$suite" --filter 'foreign/*' 2>"$output" || failures=$((failures + 1))
done
((failures == 1)) || give_up "$failures shards failed"

for typo in TIERS:TIERPARITY_TIER SEED:TIERPARITY_seed STRICT:TIERPARITY_STRCIT1 \
    REQUIRE:TIERPARITY_REQUIRED AGAINST:TIERPARITY_AGANST EFFORT:TIERPARTY_EFORT \
    SHARD:TIERPARITY_CHART; do
    run 1 env "${typo#*:}=1" "$suite" --filter 'plain/*'
    says "error: ${typo#*:} is not a setting; did you mean TIERPARITY_${typo%:*}\\?"
done
run 0 env TIERPARITY_LIBS=1 TIERPARITY_CFLAGS=1 TIERPARITY_DIR=1 TIERPARITY_REQUIREMENT=1 \
    TIERPARITY_=1 "$suite" --filter 'plain/*'

# The program's own provider works, and hears of the run's error.
run 0 "$suite" --filter 'plain/*' -O count:-
says '^failures: 0$'
run 1 "$suite" --filter 'foreign/*' -O count:-
says '^failures: 1$'
run 1 "$suite" --filter 'plain/*' -O count:/dev/full
says 'cannot write the count report'

run 1 "$suite" --filter 'warning/*' --tap
says '^not ok - tierparity::run'
run 0 "$suite" --filter 'warning/*' --tap --ignore-warnings
lacks '^not ok'
