#!/bin/bash
# Every faulty kernel is reported as expected.txt says, a replay of its case reproduces it, and no
# twin fails or warns. With seeds as arguments, it runs all of that in full on each of them.
: "${srcdir:=$(dirname "$0")/../../..}" "${builddir:=$srcdir/build}"
# shellcheck source=tests/faults/common.sh
. "$srcdir/tests/faults/common.sh"
suite=${SUITE:-$builddir/tests/faults/kinds/suite}
table=$srcdir/tests/faults/kinds/expected.txt
export TIERPARITY_STRICT=1

# faults SEED [LEFT_OUT]: runs and checks the faults, but for those whose names match LEFT_OUT, a
# list of shell patterns such as 'hangs*|*long*'.
faults() {
    local filter='bad/*' left_out=''
    if (($# > 1)); then
        filter="bad/!($2)"
        left_out="^(${2//\*/.*})\$"
    fi
    run_suite 1 env TIERPARITY_SEED="$1" "$suite" --filter "$filter"
    check_faults "$table" "$left_out"
}

# twins SEED EFFORT PATTERN
twins() {
    run_suite 0 env TIERPARITY_SEED="$1" TIERPARITY_EFFORT="$2" "$suite" --filter "good/$3"
    report_has '.passed and any(.verdicts[]; .status == "passed")'
}

# A replay waits for a debugger where a kernel hangs, and state does not outlive its process.
replays() {
    check_replays "$report" '^(hangs|stale_buffer)$'
}

if (($#)); then
    for seed; do
        faults "$seed"
        replays
        twins "$seed" default '*'
    done
    exit
fi

faults 1
replays
# The hang and the longest faults take most of the time. Further seeds show a sanitizer no new code.
seeds=(2 3)
! grep -q __asan_init "$suite" || seeds=()
for seed in "${seeds[@]}"; do
    faults "$seed" 'hangs*|*long*|float_index*|squared_error*|streaming_tail*'
done
twins 1 quick '*'
says '^good/long_position +(other arch +)?exact\*?, to n=[0-9]{5}\b'
twins 2 default 'long_@(lookup|scatter|position)/*'
report_has 'all(.verdicts[]; .short_of_max == null or .name == "long_position")'
twins 2 default 'dot_@(fixed*|positive*|only_long*)'
