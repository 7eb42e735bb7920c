#!/usr/bin/env bash
# How records are written, and which files are refused.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
mkdir "$scratch/records"
cd "$scratch/records"

suite() {
    "$builddir/tests/record/changing" --filter "${tests:-exact/@(halve|untouched)/*}" "$@"
}

refused() {
    TIERPARITY_AGAINST=$1 run 1 suite
    says "^tierparity: error: TIERPARITY_AGAINST: .*$2"
    says 'Passing: 0 '
}

# overwrite FILE OFFSET TEXT
overwrite() {
    cp good "$1"
    printf '%s' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

TIERPARITY_RECORD=good run 0 suite
says '^Recorded 2 tests in good '
TIERPARITY_TIERS=sse2,neon TIERPARITY_RECORD=again run 0 suite --jobs 1
cmp good again || give_up "a record depends on which tier wrote it"

# A run that fails leaves the old file, and no other.
CHANGE=failing TIERPARITY_RECORD=good run 1 suite
says '^good was not written, because the run failed'
CHANGE=subnormal TIERPARITY_AGAINST=good TIERPARITY_RECORD=good run 1 suite
cmp good again || give_up "a failed run changed the record"
[[ $(echo *) == 'again good' ]] || give_up "files were left: $(echo *)"

# Both at once, through a link. Whoever has the old file open still reads the old bytes.
ln good held
ln -s good link
TIERPARITY_SEED=2 TIERPARITY_AGAINST=link TIERPARITY_RECORD=link run 0 suite
says 'seed 1, .* 2 tests agree'
cmp held again || give_up "the record was written in place"
[[ -L link ]] || give_up "the link was replaced"
TIERPARITY_AGAINST=$' good\r\n' run 0 suite
says 'seed 2, .* 2 tests agree'

# A test that the filter leaves out is not missing.
tests='exact/@(halve|results)/*' TIERPARITY_AGAINST=good run 0 suite --quiet
says '^Warning: exact/results is not in the record'
lacks untouched

refused absent 'cannot read absent: No such file'
refused . 'not a regular file'
refused "$srcdir/LICENSE" 'is not a tierparity record'
head -c 0 good >empty
refused empty 'is empty'
head -c 1000 good >short
refused short 'is truncated: it has 1000 of its'
cat good good >double
refused double 'other bytes follow its end'
overwrite changed 1000 junk
refused changed 'its checksum is wrong'
overwrite future 16 A
refused future 'has format version 65 and generator version 1, but'
overwrite future 20 A
refused future 'has format version 2 and generator version 65, but'

for target in absent/new . good/new; do
    TIERPARITY_RECORD=$target run 1 suite
    says "TIERPARITY_RECORD: cannot write $target: "
    says 'Passing: 0 '
done
echo precious >source
TIERPARITY_RECORD=source run 1 suite
says 'cannot write source: it is not a record'
[[ $(<source) == precious ]] || give_up "another file was replaced"
cp good before
tests='exact/halve/*' TIERPARITY_RECORD=good run 1 suite
says 'cannot write good: it has tests that this filter or shard left out'
cmp good before || give_up "a part replaced the whole"
tests='listed/plain/*' TIERPARITY_RECORD=new run 1 suite
says 'no test that ran has an output or a result to record'

CHANGE=failing run 1 suite
token=$(sed -n 's/.*TIERPARITY_REPLAY=\([^ ]*\).*/\1/p' "$output" | head -n 1)
TIERPARITY_REPLAY=$token TIERPARITY_RECORD=new run 1 suite
says 'TIERPARITY_REPLAY runs only one case'
TIERPARITY_REPLAY=$token TIERPARITY_AGAINST=good run 1 suite
says 'it does not hold the case of TIERPARITY_REPLAY'
[[ ! -e new ]] || give_up "a refused run wrote a record"
