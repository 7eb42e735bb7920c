#!/usr/bin/env bash
# A soak, as a user meets it. The long limits here are never reached.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
command -v jq >/dev/null || skip "jq is not installed"
cd "$scratch"
suite=$builddir/tests/engine/soaked

holds() {
    jq -e "$1" report >/dev/null || give_up "the report does not have $1"
}

# await TEXT COUNT FILE
await() {
    until (($(grep -c "$1" "$3") >= $2)); do
        kill -0 "$job" || give_up "the run has ended"
        sleep 0.1
    done
}

# interrupt SIGNAL STATUS
interrupt() {
    local status=0
    kill "-$1" "$job"
    wait "$job" || status=$?
    ((status == $2)) || give_up "the status is $status, not $2"
}

# Both faults are found, and with no test left the soak ends. Should a new plan find one of them by
# luck, change its constants.
run 0 "$suite" --filter 'bad/*'
run 1 env TIERPARITY_EFFORT=10m "$suite" --filter '@(bad|finite)/*' -O tierparity-json:report
holds '[.verdicts[] | select(.status == "failed" and .soak_cases > 0)] | length == 2'
holds '.soak_limit == 600 and .effort == "default" and (.interrupted | not)'
says 'Passing: 3 \| Failing: 2 '
sed -n 's/.*Replay: //p' "$output" >commands
while read -r command; do
    run 1 env TIERPARITY_EFFORT=8h bash -c "$command"
    says 'out differs from scalar'
done <commands

for effort in '0.5 S' 0.01min '0h 0m 0.6seconds'; do
    run 0 env TIERPARITY_EFFORT="$effort" "$suite" --filter 'good/*' -O tierparity-json:report
    holds '.soak_limit > 0.49 and .soak_limit < 0.61'
    says '^Soak: '
done
for effort in 10 0s -1m 5ms 1e3s 1.s1 s 999999h; do
    run 1 env TIERPARITY_EFFORT=$effort "$suite" --filter 'good/*'
    says 'or a time such as 90s'
done

# A terminal shows progress, and an interruption leaves a whole report. The tests take turns.
if command -v script >/dev/null; then
    : >terminal
    TIERPARITY_EFFORT=8h script -qfec "echo \$\$ >pid; exec '$suite' --filter 'good/*' \
        -O tierparity-json:report" terminal </dev/null >"$output" &
    job=$!
    await 'soak: 7:59:.. left.*good/cipher' 1 terminal
    await 'soak: 7:59:.. left.*good/modes' 1 terminal
    kill -INT "$(<pid)"
    wait "$job" || give_up "it failed"
    holds '.passed and .interrupted and all(.verdicts[]; .soak_cases > 0 and .cases > .soak_cases)'
    says 'then it was interrupted'
fi

: >mark
SOAK_MARK=mark TIERPARITY_EFFORT=8h "$suite" --filter 'good/cipher/*' --xml=xml &>"$output" &
job=$!
await started 5 mark
interrupt TERM 0
lacks 'soak: '
grep -q 'status="PASSED"' xml || give_up "there is no XML"

# Before the plan is over, nothing has passed.
: >mark
SOAK_MARK=mark TIERPARITY_EFFORT=8h "$suite" --filter 'endless/*' -O tierparity-json:report \
    &>"$output" &
job=$!
await started 1 mark
interrupt INT 1
holds '.error | test("interrupted")'

run 0 env TIERPARITY_EFFORT=1s "$builddir/tests/driver/check" routed
says '^Soak: '

if [[ $(uname -m) != x86_64 ]] || ! command -v qemu-x86_64 >/dev/null || grep -q __asan_init "$suite"; then
    exit 0
fi
: >mark
SOAK_MARK=mark TIERPARITY_EFFORT=8h "$builddir/tierparity" matrix --json report "$suite" \
    -- --filter 'good/cipher/*' &>"$output" &
job=$!
await started 5 mark
interrupt INT 1
holds '.interrupted and .verdicts[0].status == "passed" and (.error | test("interrupted"))'
