# shellcheck shell=bash
# What both suites of planted faults do with their JSON reports: check them and replay them.
# shellcheck disable=SC2016 # The variables in single quotes are jq's.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
report=$scratch/report.json

# run_suite STATUS COMMAND...: runs a suite as `run` does, and leaves its JSON report in $report.
# No test may crash. Only Criterion's own report shows a crash that comes after the verdict.
run_suite() {
    local criterion=$scratch/criterion.json
    rm -f "$report" "$criterion"
    run "$@" -O "tierparity-json:$report" -O "json:$criterion"
    [[ $(jq .errored "$criterion") == 0 ]] || give_up "a test crashed"
}

# report_has CONDITION: a jq expression is true of $report.
report_has() {
    [[ $(jq "$1" "$report") == true ]] || give_up "this is not true of the report: $1"
}

# complaints TABLE REPORT [LEFT_OUT]: fails, and says why, if the report is not as the table says.
# LEFT_OUT is a regular expression for the faults that were not run.
complaints() {
    jq --rawfile table "$1" --arg left_out "${3-}" -f "$srcdir/tests/faults/check.jq" "$2"
}

# check_faults TABLE [LEFT_OUT]: $report is as the table says.
check_faults() {
    report_has 'has("verdicts")' # jq takes an empty file without complaint.
    complaints "$1" "$report" "${2-}" || give_up "the report is not as $1 says"
}

# replay_commands REPORT SUITE [LEFT_OUT]: prints, for each failure, a shell command that runs its
# case in the test of the same name in SUITE, which is `bad` or `good`.
replay_commands() {
    jq -r --arg suite "$2" --arg left_out "${3-}" '
        (if .strict then 1 else 0 end) as $strict
        | .verdicts[] | select(.failure and ($left_out == "" or (.name | test($left_out) | not)))
        | "TIERPARITY_STRICT=\($strict) TIERPARITY_REPLAY=\(.failure.case | @sh)"
          + " \(.failure.command) --filter \("\($suite)/\(.name)/\(.tier)" | @sh)"' "$1"
}

# failures LEFT_OUT REPORT...: prints each failure on one line, without what a replay cannot know.
# That is the lengths before shrinking, the worst errors of a search, the address of a crash, which
# changes with each process, and the values of a kernel that is not repeatable.
failures() {
    jq -cS --arg left_out "$1" '
        .verdicts[] | select(.failure and ($left_out == "" or (.name | test($left_out) | not)))
        | [.suite, .name, .tier, .outcome,
           (.failure
            | del(.scalars[]?.unshrunk, .worst, .advice)
            | del(.fault | select(.kind == "crash") | .after)
            | del(select(any(.causes[]?; . == "unrepeatable")) | (.rows, .max_ulp)))]
    ' "${@:2}" | sort
}

# check_replays REPORT [LEFT_OUT]: each failure of the report comes again when its case is replayed.
check_replays() {
    local folder commands i
    folder=$(mktemp -d -p "$scratch")
    replay_commands "$1" bad "${2-}" >"$folder/commands"
    mapfile -t commands <"$folder/commands"
    for i in "${!commands[@]}"; do
        run 1 bash -c "${commands[i]} -O tierparity-json:\"\$1\"" replay "$folder/$i.json"
    done
    failures "${2-}" "$1" >"$folder/original"
    failures '' "$folder"/*.json >"$folder/replayed"
    run 0 diff "$folder/original" "$folder/replayed"
}
