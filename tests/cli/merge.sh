#!/usr/bin/env bash
# `tierparity merge` on the reports of a suite's shards.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "$scratch"
export TIERPARITY_EFFORT=quick
passing=$builddir/examples/demo/passing

run 0 "$passing" -O tierparity-json:whole.json
run 0 tierparity merge whole.json
totals=$(grep ' passed, ' "$output")
for shard in 1 2 3; do
    TIERPARITY_SHARD=$shard/3 run 0 "$passing" -O "tierparity-json:$shard.json"
done
run 0 tierparity merge 3.json 1.json 2.json --json merged.json
says "^$totals\$"
lacks 'other shard|not run'
run 0 tierparity merge merged.json
says "^$totals\$"

run 1 tierparity merge 1.json 3.json
says 'the report of shard 2/3 of .*passing is missing'
TIERPARITY_SHARD=2/3 run 0 "$passing" --filter 'vec/add/*' -O tierparity-json:narrow.json
run 1 tierparity merge 1.json narrow.json 3.json
says 'shard 2/3 of .*passing lacks vec/dot'

for setting in SEED=2 EFFORT=default; do
    run 0 env TIERPARITY_SHARD=2/3 "TIERPARITY_$setting" "$passing" -O tierparity-json:unlike.json
    run 2 tierparity merge 1.json unlike.json 3.json
    says "give every shard the same TIERPARITY_${setting%=*}"
    # Whole runs need not be alike.
    run 0 env "TIERPARITY_$setting" "$passing" -O tierparity-json:unlike.json
    run 0 tierparity merge whole.json unlike.json 1.json 2.json 3.json
done

TIERPARITY_REQUIRE=sse2,neon run 1 tierparity merge whole.json
says 'no test ran: (sse2|neon)$'

run 1 "$builddir/examples/demo/caught" -O tierparity-json:caught.json
run 1 tierparity merge whole.json caught.json --html page.html
grep -q 'NaN operand order' page.html || give_up "the page lacks the failure"
says '^\[FAIL\] caught.json: '
says 'FAILED'

run 0 env "$(grep -o -m 1 'TIERPARITY_REPLAY=[^ ]*' "$output")" "$passing" --filter 'vec/add/*' \
    -O tierparity-json:replay.json
run 2 tierparity merge whole.json replay.json
says 'replay.json is the report of a replay'

head -c 200 whole.json >cut.json
run 2 tierparity merge whole.json cut.json
says '^tierparity: cut.json: '
run 2 tierparity merge absent.json
says 'cannot read absent.json'
run 2 tierparity merge --json /dev/full whole.json
says 'cannot write /dev/full'
run 2 bash -c "'$builddir/tierparity' merge whole.json >/dev/full"
says 'cannot write to the standard output'
run 2 tierparity merge
says 'needs at least one report'
