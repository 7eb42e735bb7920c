#!/usr/bin/env bash
# Every output format is valid, keeps awkward text, and otherwise is as Criterion's own.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
for tool in jq xmllint prove; do
    command -v "$tool" >/dev/null || skip "$tool is not installed"
done
cd "$scratch"
suite=$builddir/tests/report/awkward
marks='"quoted" back\slash <b> &amp; ]]> # TODO 100%s é'

holds() {
    grep -Fq -- "$1" "$output" || give_up "no line holds: $1"
}

run 1 "$suite" -j1 --json=json --xml=xml --tap=tap -O tierparity-json:ours -O tierparity-html:page
cp "$output" log

# shellcheck disable=SC2016 # The variable is jq's.
messages() {
    run 0 jq -r --arg name "$1" '.test_suites[].tests[] | select(.name == $name) | .messages[]' json
}
for name in asserts skips skips_a_tier/scalar naïve/scalar; do
    messages "$name"
    holds "$marks"
    holds $'\ttab \033 \x7f \xc2\x85 � end'
    run 0 xmllint --xpath "concat(//testcase[@name='$name'], //testcase[@name='$name']/*/@message)" xml
    holds "$marks"
    holds $'\ttab ␛ \x7f \xc2\x85 � end'
    says '^ *ok 99$'
done
messages loses_its_worker/scalar
says '^The test crashed\.$'
says 'its worker was killed by SIGKILL before the test had a verdict'
messages dies/scalar

says 'Replay: TIERPARITY_REPLAY='
run 0 xmllint --xpath 'string(//failure[contains(., "awkward::differs")])' xml
holds 'a < (tp_current_tier() ? 7 : *"\t") differs'

# Perl's parser finds each result, no directive but the skips, and the text of the failures.
run 1 prove --exec cat ./tap
says "Tests: $(jq '[.test_suites[].tests[]] | length' json) Failed: $(jq .failed json)\)"
lacks 'Parse errors|TODO passed'
# shellcheck disable=SC2016 # The variables are Perl's.
run 0 perl -MTAP::Parser -e '$tap = TAP::Parser->new({exec => ["cat", "tap"]});
    while ($line = $tap->next) {
        die "stray: ", $line->raw if $line->is_unknown;
        print "skip: ", $line->explanation, "\n" if $line->is_test && $line->has_skip;
        print %$_ for $line->is_yaml ? @{$line->data->{failures}} : ();
    }'
holds "skip: $marks␊ok 99"
holds "Assertion failed: $marks"
holds 'a "b" <c>: d.c:3'

run 0 jq -r '.verdicts[] | select(.name == "naïve") | .failure.fault.text, .message' ours
holds "$marks"
run 0 xmllint --html --nowarning --xpath 'string(//details[contains(., "the assertion")])' page
holds "$marks"
run 0 grep -c 'Replay: <code>TIERPARITY_REPLAY=' page
says '^3$'

# A report that is read back prints what the run printed, wherever it is read.
run 1 tierparity merge ours
matrix() {
    grep -aE '^(awkward|calm)/|^ +scalar +sse2 +neon' "$1" | sort
}
matrix log >expected
matrix "$output" | diff expected - || give_up "the matrices differ"
[[ $(wc -l <expected) == 7 ]] || give_up "the matrix is incomplete"
jq -r '.verdicts[] | select(.name == "differs" and .status == "failed") | .message' ours >message
[[ $(wc -l <message) -gt 3 ]] || give_up "the message is short"
while IFS= read -r line; do
    holds "$line"
    grep -Fq -- "$line" log || give_up "the log lacks: $line"
done <message
jq '.program = "another" | .verdicts[].failure.command = "emulator ./suite"' ours >moved
run 1 tierparity merge moved
says 'REPLAY=[a-z0-9]+ emulator \./suite --filter'

run 0 env TIERPARITY_SEED=18446744073709551615 TIERPARITY_EFFORT=quick TIERPARITY_SHARD=1/1 \
    "$suite" --filter 'calm/*' -O tierparity-json:ours
run 0 jq -r '"\(.passed) \(.seed) \(.effort) \(.shard)/\(.shard_count) \(.architecture)"' ours
says "^true 18446744073709551615 quick 1/1 $(uname -m)$"
run 1 env TIERPARITY_EFFORT='<none>' "$suite" -O tierparity-json:ours
run 0 jq -r '"\(.passed) \(.error)"' ours
says "^false TIERPARITY_EFFORT='<none>'"
for provider in tierparity-json tierparity-html json xml tap; do
    run 1 "$suite" --filter 'calm/*' -O "$provider:/dev/full"
    says "cannot write the $provider report to /dev/full: No space left"
done

# shows_error WORDS ARGUMENT...: the run fails, and every format says why.
shows_error() {
    run 1 "$suite" --filter 'calm/*' --json=json --xml=xml -O tierparity-json:ours "${@:2}" --tap
    says '^not ok - tierparity::run'
    says "^tierparity: error: .*$1"
    grep -v '^tierparity: ' "$output" >tap
    run 1 prove --exec cat ./tap
    says 'Failed: 1\)'
    lacks 'Parse errors'
    run 0 xmllint --xpath 'string(/*[@failures=1]//testcase[@name="run"]/failure)' xml
    says "$1"
    run 0 jq -r 'select(.failed == 1).test_suites[0].tests[0].messages[]' json
    says "$1"
    run 0 jq -r 'select(.passed | not).error' ours
    says "$1"
}
TIERPARITY_EFFORT='<none>' shows_error "EFFORT='<none>'"
TIERPARITY_REQUIRE=sse2,neon shows_error 'names tiers that no test ran'
shows_error 'No space left' -O tierparity-html:/dev/full
shows_error 'to absent/page: No such file' -O tierparity-html:absent/page
shows_error 'to json/page: Not a directory' --xml=json/page
shows_error "no output provider 'tierparity-jsno'; use one of tierparity-json" -O tierparity-jsno:a
CRITERION_OUTPUTS=tierparty-html:a shows_error "no output provider 'tierparty-html'"

mkdir folder
for _ in 1 2; do
    run 0 "$suite" --filter 'calm/*' --xml=folder
done
run 0 xmllint --noout folder/awkward.xml folder/awkward_1.xml

# The same tests without the plugin, and so with Criterion's own writers.
run 1 "$builddir/tests/report/stock" -j1 --short-filename --json=stock.json --xml=stock.xml \
    --tap=stock.tap
run 1 "$suite" -j1 --short-filename --filter 'plain/*' --json=json --xml=xml --tap=tap
plain_json() {
    jq '.id, keys_unsorted, (.test_suites[] | select(.name == "plain"))' "$1" | sed 's/(null)//'
}
plain_xml() {
    xmllint --nocdata --xpath '//testsuite[@name="plain"]' "$1" |
        sed -E 's/ (time|classname)="[^"]*"//g; s/<skipped message="[^"]*"/<skipped/' | tr -d ' \n'
}
plain_tap() {
    grep -E '^(not )?ok - plain|^TAP|^# Criterion|from plain' "$1" | sed -E 's/[0-9.]+s\)$//'
}
for format in json xml tap; do
    "plain_$format" "stock.$format" >expected
    "plain_$format" "$format" >actual
    run 0 grep -q fails_twice expected
    run 0 diff expected actual
done
