#!/usr/bin/env bash
# `tierparity merge` fails unless every test, and every part of a sweep, ran somewhere.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "$scratch"
export TIERPARITY_EFFORT=quick
suite=$builddir/tests/driver/sparse
mkdir reversed
ln -s "$builddir/tests/driver/reversed" reversed/sparse

# shard I/2 FILTER COMMAND...: writes I.json.
shard() {
    TIERPARITY_SHARD=$1 run 0 "${@:3}" --filter "$2/*" -O "tierparity-json:${1%/*}.json"
}

most='@(both|foreign|disabled|skipping|swept|plain)'
shard 1/2 "$most" "$suite"
shard 2/2 "$most" reversed/sparse
run 0 tierparity merge 1.json 2.json
lacks 'not run|other shard'
says '^swept/a .*swept in part'

shard 1/2 '@(both|plain)' "$suite"
shard 2/2 both "$suite"
run 1 tierparity merge 1.json 2.json
says 'were dealt from different tests'

shard 1/2 both "$suite"
TIERPARITY_TIERS=scalar shard 2/2 both "$suite"
run 1 tierparity merge 1.json 2.json
says 'both/b/(sse2|neon) ran nowhere: its own shard'
TIERPARITY_TIERS=scalar shard 1/2 both "$suite"
run 0 tierparity merge 1.json 2.json

need_qemu_x86_64
tierparity tiers | grep '^avx2 *yes' >/dev/null || skip "the rest needs a CPU with AVX2"
old=(tierparity run --cpu Nehalem "$suite")

shard 1/2 both "$suite"
shard 2/2 both "${old[@]}"
run 1 tierparity merge 1.json 2.json
says 'both/b/avx2 ran nowhere: its own shard'
TIERPARITY_REQUIRE=avx2 run 1 tierparity merge 1.json 2.json
TIERPARITY_REQUIRE=sse2 run 0 tierparity merge 1.json 2.json

TIERPARITY_EFFORT=default shard 1/2 swept "$suite"
shard 2/2 swept "${old[@]}"
run 1 tierparity merge 1.json 2.json
says 'swept/a/avx2 was swept only in part: shard 2/2'
TIERPARITY_REQUIRE=avx2 run 1 tierparity merge 1.json 2.json
TIERPARITY_REQUIRE=sse2 run 0 tierparity merge 1.json 2.json
mv 2.json old.json
TIERPARITY_EFFORT=default shard 2/2 swept "$suite"
run 0 tierparity merge old.json 1.json 2.json
lacks 'in part'

# Whole runs: one machine may make up for another.
run 0 "${old[@]}" --filter '@(both|wide)/*' -O tierparity-json:old.json
run 1 tierparity merge old.json
says 'wide/a/avx2 ran nowhere, nor did any other tier'
run 0 "$suite" --filter 'wide/*' -O tierparity-json:new.json
run 0 tierparity merge old.json new.json
TIERPARITY_REQUIRE=avx2 run 1 tierparity merge old.json new.json
says 'both/b/avx2 ran nowhere, and TIERPARITY_REQUIRE'
TIERPARITY_TIERS=sse2 run 0 "${old[@]}" --filter '@(both|wide)/*' -O tierparity-json:old.json
run 0 tierparity merge old.json
run 1 "${old[@]}" --filter 'wide/*' -O tierparity-json:old.json
says 'nothing ran: this CPU lacks each selected tier \(avx2, sve\)'
run 1 tierparity merge old.json
run 0 tierparity merge old.json new.json

# One run of the matrix may be empty, but not all of them.
run 0 tierparity matrix "$suite" -- --filter '@(wide/a/avx2|both/a/sse2)'
run 1 tierparity matrix "$suite" -- --filter 'foreign/*'
says 'no ParityTest ran'
