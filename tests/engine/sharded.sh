#!/usr/bin/env bash
# Sweeps, shards and timing, as a user meets them.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/engine/sharded
vector=sse2 other=neon
[[ $(uname -m) == x86_64 ]] || vector=neon other=sse2

says_whole_sweep() {
    says "^$1/pairs .*<= 3 off, swept(,|\$)"
    says "^Sweep: $1::pairs/$vector: all 1000000 inputs\$"
    says '^  worst against scalar: 3 off at a = 1234 \(0x04d2\), b = 567 \(0x0237\)$'
    says '^ +1 +499999 +49.9999%$'
    lacks "Sweep: $1::pairs/scalar"
}

for kind in swept routed; do
    run 0 "$suite" --filter "$kind/*"
    says_whole_sweep $kind
    run 1 env NEEDLE=1765432 "$suite" --filter "$kind/*"
    says ' 1765 .* 432 .* 1765432 .* 1765532'
    replay=$(grep -o 'TIERPARITY_REPLAY=[^ ]*' "$output")
    run 1 env NEEDLE=1765432 "$replay" "$suite" --filter "$kind/pairs/$vector"
done

run 0 "$suite" --filter 'talkative/*' --ignore-warnings
for input in {5..9}{1,6}2345; do
    says "met $input"
done
run 0 env TIERPARITY_EFFORT=quick "$suite" --filter 'talkative/*' --ignore-warnings
says 'exact, swept in part'
says ': only [0-9]+ of 1000000 inputs$'

# Each whole test runs in one shard, with its tiers, and each shard has its part of a sweep.
for shard in 1 2 3; do
    run 0 env TIERPARITY_SHARD=$shard/3 TIERPARITY_REQUIRE=$vector "$suite" \
        --filter '@(whole|plain|swept)/*' -O"tierparity-json:$scratch/$shard.json"
    says "^Sweep: swept::pairs/$vector: only 3[0-9]{5} of 1000000 inputs\$"
    (($(grep -Ec '^whole/.* reference +exact' "$output") == 1)) || give_up "the shards are uneven"
    (($(grep -Ec '^whole/.* other shard +other shard' "$output") == 2)) || give_up "tiers are apart"
    cat "$output" >>"$scratch/all"
done
(($(grep -c 'plain test ran' "$scratch/all") == 2)) || give_up "a plain test did not run once"
run 0 tierparity merge "$scratch"/{3,1,2}.json
says_whole_sweep swept
lacks 'other shard'
run 1 tierparity merge "$scratch"/{1,2,2}.json
says 'swept in part'

run 0 env TIERPARITY_SHARD=100/100 TIERPARITY_REQUIRE=$vector "$suite" --filter 'whole/*'
says 'Tested: 0 '
run 1 env TIERPARITY_SHARD=100/100 TIERPARITY_REQUIRE=$other "$suite" --filter 'whole/*'

run 0 env TIERPARITY_BENCH=1 TIERPARITY_EFFORT=quick "$suite" --filter '@(whole/first|routed/pairs)/*' -j4
says '^Time per element: whole/first$'
says '^Time per element: routed/pairs$'
says '^ +256 elements +16384 elements$'
says "^  $vector( +[0-9.]+ ns \\+- *[0-9.]+% +[0-9.]+x){2}"
