#!/usr/bin/env bash
# What coverage says of the kernels in covered.c.
#
# Usage: coverage.sh [COMMAND...]     the command that runs that suite, if not the native one
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
suite=("$@")
(($#)) || suite=("$builddir/tests/side/covered")
report=$scratch/report.json
source=$srcdir/tests/side/covered.c

# holds TEST CONDITION: the condition is about the test's coverage.
holds() {
    jq -e ".verdicts[] | select(.name == \"$1\") | .coverage | $2" "$report" >/dev/null ||
        give_up "$1 fails $2: $(jq -c ".verdicts[] | select(.name == \"$1\") | .coverage" "$report")"
}

line_of() {
    grep -n -- "$1" "$source" | cut -d: -f1
}

run 0 "${suite[@]}" -O "tierparity-json:$report" -O "tierparity-html:$scratch/page.html" \
    -O "tierparity-lcov:$scratch/lines.info"
says "^Note: covers::holed.*: 4 of 6 instructions ran. Never: holed_rare\+0x0 \(covered_assembly.S:[0-9]+\), 2 instructions\.$"
grep -q '<pre>holed_rare+0x0' "$scratch/page.html" || give_up "the page lacks the hole"

holds pooled '.instructions == 10 and .ran == 10 and .never_ran == []'
holds tabled '.instructions == 10 and .ran == 8 and (.never_ran[0] | startswith("tabled_2+0x0 "))'
for test in switched by_pointer in_new_thread in_pool in_fork with_handler; do
    holds $test '(.problem | not) and any(.never_ran[]; startswith("leaf"))'
done
holds by_pointer 'any(.never_ran[]; startswith("holed_rare"))'
holds with_libraries '[.ranges[].file // empty | sub(".*/"; "")] - ["covered"] == ["libm.so.6"]'
for test in with_system_call reading_code; do
    holds $test '.instructions == 0 and (.problem | contains("changed a result"))'
done

count_of() {
    sed -n "/^SF:.*covered\.c$/,/^end_of_record/s/^DA:$(line_of "$1"),//p" "$scratch/lines.info"
}
[[ $(count_of 'never taken') == 0 && $(count_of 'sink <<= 1') == 1 ]] ||
    give_up "the lines of the switch are wrong: $(xargs <"$scratch/lines.info")"
! command -v genhtml >/dev/null || run 0 genhtml -q -o "$scratch/lines" "$scratch/lines.info"

(($# == 0)) && [[ $(uname -m) == x86_64 ]] || exit 0

warnings() {
    jq -r '.verdicts[] | .name + ": " + (.warnings[] | select(.kind == "above_tier").subject)' "$report"
}
[[ $(warnings) == "with_popcnt: popcnt at with_popcnt+0x"*" (covered.c:$(line_of '"popcnt'))" ]] ||
    give_up "the warnings are: $(warnings)"
TIERPARITY_STRICT=1 run 1 "${suite[@]}" --filter '*/with_popcnt/*'

# A file that is compiled for an extension may use it anywhere. This one has no symbols either.
# shellcheck disable=SC2046,SC2086 # These hold several words.
run 0 $CC ${SUITE_FLAGS-} -D_GNU_SOURCE -DTP_TEST_HOOKS -I"$srcdir/include" -mpopcnt -s "$source" \
    "$srcdir/tests/side/covered_assembly.S" -o "$scratch/stripped" -L"$builddir/.libs" -ltierparity \
    -Wl,-rpath,"$builddir/.libs" $(pkg-config --cflags --libs criterion) -lm -pthread
run 0 "$scratch/stripped" -O "tierparity-json:$report" --filter '*/@(holed|pooled|with_popcnt)/*'
[[ -z $(warnings) ]] || give_up "the warnings are: $(warnings)"
holds holed '.ran == 4 and (.never_ran[0] | test("^stripped\\+0x[0-9a-f]+, 2 instructions$"))'
holds pooled '.instructions == 10 and .ran == 10'
