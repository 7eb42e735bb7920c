#!/usr/bin/env bash
# Each test of contracts.c has the outcome that its suite is named after, under each compiler.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
# shellcheck source=tests/case/build.sh
. "$srcdir/tests/case/build.sh"
report=$scratch/report
export TIERPARITY_EFFORT=quick

# none CONDITION: no verdict meets it.
none() {
    run 0 jq -r ".verdicts[] | select($1) | \"\(.suite)/\(.name): \(.outcome)\"" "$report"
    lacks .
}

# holds SUITE NAME CONDITION
holds() {
    run 0 jq -e ".verdicts[] | select(.suite == \"$1\" and .name == \"$2\") | $3" "$report"
}

check_outcomes() {
    run 1 "$1" -O "tierparity-json:$report"
    none '.outcome != .suite'
    none '(.name | startswith("misuse")) != (.failure.fault.kind == "misuse")'
    none '.suite == "passed" and (.name | startswith("known")) and .known == 0'
    none '(.name | startswith("warns")) != (.warnings | map(.kind) == ["partly_unwritten"])'
    none '.suite == "zeros_pass" and .text != "culprit"'
}

suite=$builddir/tests/case/contracts
check_outcomes "$suite"
holds failed_case by_modulus '.failure | .elements == 6 and .mismatches == 1 and .rows[0].index == 5'
holds failed_case by_component '.failure | .width == 5 and .rows[0].index == 14 and .max_ulp == 3'
holds failed_case infinity_in_the_imaginary_part '.failure.rows[0] | .index == 7 and (.reference_imaginary | test("f800000$"))'
holds failed_case imaginary_part_unwritten '.failure.rows[0] | .index == 2 and .tested_unwritten'
holds failed_case known_fields '.failure | .fault.name == "blocks[].weights" and .rows[0].index == 14'
holds failed_case read_only_padding '.failure.fault | .kind == "between_rows" and .amount == 8'
holds failed_case padding_by_tier '.failure.fault.kind == "past_end"'
holds passed one_infinite_bound '.compared == .not_compared'
holds passed sweep_to_complex '.sweep.done == 65536'

run 1 "$suite"
says ' z\[5\] .*[0-9]i +.*[0-9]i$'
says ' a \+ 7 +a \+ 8$'
says ' a \+ 7 +NULL$'
says ' a \+ 7 +b \+ 7$'
says ' a \+ 7 +\(in no declared buffer\)$'
says ' &p\[0,2\] +&p\[0,3\]$'
says 'Allowed: \.norm = 0.0001 of 1000$'
says 'element 1 of its .abs_each is nan'
says '^passed/by_modulus +<= 0\.4[56] abs$'
says '^passed/by_component +<= 2 ulp$'
says '^passed/by_norm +<= 5(\.1)?e-05 norm$'
says '^passed/complex_scalars +<= 0\.0099 rel$'
says '^passed/local_bounds +<= 50% of bound$'

# misused OPTIONS MESSAGE: the first error of each compiler names the mistake.
misused() {
    printf '#include <tierparity/criterion.h>\n%s\n' "$1" >"$scratch/misuse.c"
    run 1 "$compiler" "${language[@]}" "${flags[@]}" -fsyntax-only "$scratch/misuse.c"
    grep -m1 'error' "$output" | grep -qF -- "$2" || give_up "the first error does not say: $2"
}

for compiler in gcc clang g++ clang++; do
    command -v $compiler >/dev/null || continue
    language=(-x c -std=gnu11)
    [[ $compiler != *++ ]] || language=(-x c++ -std=gnu++17)
    misused 'ParityTest(a, b, .tiers = {"sse2", "avx2"}) {}' 'tiers are one string'
    misused 'ParityTest(a, b, ulp = 1) {}' 'starts with a dot'
    misused 'ParityTest(a, b) { TP_OUT(float, d, 4, ulp = 1); }' 'starts with a dot'
    misused 'ParityTest(a, b) { TP_IN(float, a, 4, .norm = 1); }' 'norm'
    misused 'ParityTest(a, b) { float _Complex z = 1; TP_EXPECT(z, 1); }' 'takes a real number'
    # The build has made the suite with its own C compiler.
    [[ " $CC" != *" $compiler" ]] || continue
    build "$srcdir/tests/case/contracts.c" $compiler "${language[@]}" -O1
    check_outcomes "$scratch/suite"
done
