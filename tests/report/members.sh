#!/usr/bin/env bash
# Every member of a run and of a verdict, at any depth, has a row in the JSON report's tables.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
tables=$srcdir/src/result/fields.c
# shellcheck disable=SC2086 # CC may hold options.
${CC:-cc} -E -P -I"$srcdir/include" -I"$srcdir/src" "$srcdir/src/report/matrix.h" >"$scratch/types"

: >"$output"
checked=0
while read -r _ _ owner; do
    sed -n "/^#define OWNER $owner\$/,/^#undef OWNER/p" "$tables" >"$scratch/rows"
    sed -n "/^typedef struct $owner {/,/^}/p" "$scratch/types" |
        sed -En 's/^ .*[ *]([a-z_0-9]+)(\[.*\])?;$/\1/p' >"$scratch/members"
    [[ -s $scratch/members ]] || give_up "$owner is not found"
    while read -r member; do
        # The replay token stands for the first, and "first_bound" for the second.
        [[ $member == @(has_case|abs_each) ]] ||
            grep -Eq "(, |\.|OWNED\()${member}[.,)[]" "$scratch/rows" ||
            echo "src/result/fields.c lacks a row for $member of $owner" >>"$output"
        checked=$((checked + 1))
    done <"$scratch/members"
done < <(grep '^#define OWNER' "$tables")
lacks .
echo "Checked $checked members."
((checked > 100))
