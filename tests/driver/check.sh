#!/usr/bin/env bash
# TP_CHECK has the driver's routes, records and shards.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
check=$builddir/tests/driver/check
record=$scratch/record

run 0 "$check" routed
says '^routed +reference +exact$'
run 1 env LIBRARY_IS_WRONG=1 "$check" routed
says 'x = 101 '
run 1 env LIBRARY_IS_WRONG=1 bash -c "$(sed -n 's/^Replay: //p' "$output") routed"

"$check" scaled swept 2>&- || give_up "it fails with its standard error closed"

# One check may be for another CPU, but not all of a program's.
run 0 "$check" absent swept absent
run 1 "$check" absent absent
says 'error: nothing ran'
run 1 env TIERPARITY_TIER=scalar "$check" swept
says 'did you mean TIERPARITY_TIERS'

# Each check adds its track, and a body that is checked twice has two.
run 0 env TIERPARITY_RECORD="$record" "$check" scaled
run 1 env TIERPARITY_AGAINST="$record" "$check" routed
says 'no test that ran is in'
run 0 env TIERPARITY_RECORD="$record" "$check" routed
run 0 env TIERPARITY_AGAINST="$record" "$check" routed scaled
(($(grep -c ': 1 test agrees' "$output") == 3)) || give_up "three checks should agree"
run 0 env LIBRARY_IS_WRONG=1 "$check" scaled
run 1 env LIBRARY_IS_WRONG=1 TIERPARITY_AGAINST="$record" "$check" scaled
says 'parameter 1: .*record'

for shard in 1 2 3; do
    run 0 env TIERPARITY_SHARD=$shard/3 "$check" routed swept
    says '^swept .*swept in part'
    cat "$output" >>"$scratch/shards"
done
(($(grep -c '^routed .*exact' "$scratch/shards") == 1)) || give_up "one shard should run it"
(($(grep -c '^routed .*other shard' "$scratch/shards") == 2)) || give_up "two should not"
