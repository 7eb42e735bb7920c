# Checks the JSON report of a suite of planted faults against a table. Prints each complaint, and
# fails if there is one.
#
#     jq --rawfile table expected.txt --arg left_out '' -f check.jq report.json
#
# $left_out is a regular expression for the names of the faults that were not run, or is empty.
# Every other fault of the table must have failed as its row says, unless the CPU lacks its tier.
# A row has four columns:
#
#     underwrite | n=7 | before_start name=dst access=wrote amount=4 | tail long?
#
# 1. The name of the test.
# 2. The shortest lengths at which it fails. The report's may be up to twice as long.
# 3. The `kind` of `failure.fault`, then KEY=VALUE for other keys of the fault, for the failure's
#    `in_reference` and `fp_mode`, and for a scalar as `scalars.NAME`. A value with spaces stands in
#    double quotes. Unless the row says otherwise, the reference is not blamed, the mode is
#    `nearest`, and an `amount` is exact rather than a lower bound (`at_guard`). A fault that
#    only draws a warning is `warning text=KIND`. The kind is `any` for a wild pointer, which
#    meets whatever the process has mapped there.

# 4. The `causes`, best first. No other may be named, and one that ends in ? may be left out.
#
# The rows after a line such as [x86_64] hold only for that architecture. # starts a comment line.

def words: [scan("(?:[^ \"]|\"[^\"]*\")+")];

def pairs:
    map((capture("^(?<key>[^=]+)=\"?(?<value>[^\"]+)\"?$") // error("not KEY=VALUE: \(.)")))
    | from_entries;

def row:
    (split("|") | map(words)) as $columns
    | if ($columns | length) != 4 then error("not four columns: \(.)") else $columns end
    | . as [[$name], $lengths, $fault, $causes]
    | ($fault[1:] | pairs) as $fields
    | {
        $name,
        $causes,
        lengths: ($lengths | pairs | map_values(tonumber)),
        fields: ({in_reference: "false", fp_mode: "nearest"}
                 + (if $fault[0] == "any" then {} else {kind: $fault[0]} end)

                 + (if $fields.amount then {at_guard: "false"} else {} end)
                 + $fields)
    };

def rows($architecture):
    foreach ($table | split("\n")[] | select(test("^(#|$)") | not)) as $line (
        true;
        if $line | startswith("[") then $line == "[\($architecture)]" else . end;
        select(. and ($line | startswith("[") | not)) | $line | row
    );

def from_hex:
    reduce (ltrimstr("0x") | split("")[]) as $digit
        (0; 16 * . + ("0123456789abcdef" | index($digit)));

# A failure as one flat object with the keys of column 3. The report omits a key that is 0 or false.
def fields:
    {at_guard: false, amount: 0, before: "0x0", after: "0x0"}
    + .fault
    + {in_reference: (.in_reference // false), fp_mode}
    + ([.scalars[]? | {key: "scalars.\(.name)", value: (.bits | from_hex)}] | from_entries);

def wrong_fields($row):
    fields as $found
    | $row.fields | to_entries[]
    | select(($found[.key] | tostring) != .value)
    | "has \(.key)=\($found[.key]), not \(.value)";

def wrong_lengths($row):
    fields as $found
    | $row.lengths | to_entries[]
    | $found["scalars.\(.key)"] as $length
    | select($length == null or $length > 2 * .value)
    | "fails at \(.key)=\(.value), but the report has \($length)";

def wrong_causes($row):
    (.causes // []) as $named
    | ($row.causes | map(select((endswith("?") | not) or IN($named[] + "?")) | rtrimstr("?")))
    | select(. != $named)
    | "has the causes [\($named | join(" "))], not [\($row.causes | join(" "))]";

# On a machine too slow to reach the first length of a row, the fault passes, and the verdict has to
# say that the plan was cut short before that length.
def out_of_reach($row):
    .outcome == "passed" and .cut_short and (.longest // 0 | tonumber) < ([$row.lengths[]][0] // 0);

def wrong_verdict($row):
    if .outcome == "failed_case" then
        .failure | wrong_fields($row), wrong_lengths($row), wrong_causes($row)
    elif $row.fields.kind == "warning" and .outcome == "strict_warning" then
        [.warnings[].kind] | select(. != [$row.fields.text]) | "has the warnings \(.)"
    elif .outcome == "not_on_cpu" or out_of_reach($row) then
        empty
    else
        "has the outcome \(.outcome), not failed_case"
    end;

def complaints:
    [rows(.architecture) | select($left_out == "" or (.name | test($left_out) | not))] as $rows
    | [.verdicts[] | select(.outcome != "other_architecture")] as $verdicts
    | ($rows | INDEX(.name)) as $row_of
    | (.error // "" | select(. != "") | "the run failed: \(.)"),
      (select(all($verdicts[]; .outcome != "failed_case")) | "the run found no fault"),
      ($rows | group_by(.name)[] | select(length > 1) | "\(.[0].name): has several rows"),
      ((($rows | map(.name)) - ($verdicts | map(.name)))[] | "\(.): is not in the report"),
      ($verdicts[]
       | $row_of[.name] as $row
       | "\(.name)/\(.tier): \(if $row then wrong_verdict($row) else "is not in the table" end)");

[complaints + "\n"] | select(length > 0) | add | halt_error(1)
