#!/usr/bin/env bash
# A debugger reaches the kernel of a replayed case, though bodies run in other processes.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
command -v gdb >/dev/null || skip "gdb is not installed"
suite=$builddir/tests/driver/isolation
check=$builddir/tests/driver/check
! grep -q __asan_init "$suite" || skip "LeakSanitizer does not work under a debugger"
gdb() {
    timeout 60 "$(type -P gdb)" -batch -nx -iex 'set debuginfod enabled off' "$@"
}
gdb -ex run --args true 2>&1 | grep -q 'exited normally' || skip "gdb cannot trace here"
export TIERPARITY_EFFORT=quick

await_line() {
    for _ in {1..600}; do
        ! grep -q "$1" "$scratch/log" || return 0
        sleep 0.05
    done
    give_up "the suite never said: $1"
}

filter='wrong/is_chosen_by_a_fixture/*'
run 1 "$suite" --filter "$filter"
token=$(grep -o 'TIERPARITY_REPLAY=[^ ]*' "$output")

env "$token" "$suite" --filter "$filter" --debug=idle >"$scratch/log" 2>&1 &
await_line 'Started test has PID'
run 0 gdb -p "$(sed -n 's/.*has PID \([0-9]*\).*/\1/p' "$scratch/log")" \
    -ex 'handle SIGSTOP nostop nopass' -ex 'break wrong_copy' -ex continue -ex delete -ex 'signal SIGCONT'
says 'Breakpoint 1, .*wrong_copy'
! wait $! || give_up "it passes under --debug"

# TP_CHECK runs a replayed case again in the process that the debugger has started.
TIERPARITY_REPLAY=${token#*=} run 0 gdb -ex 'break swept' -ex run -ex kill --args "$check" swept
says 'Breakpoint 1, .*swept'
