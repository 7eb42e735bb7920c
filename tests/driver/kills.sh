#!/usr/bin/env bash
# Killing any process of a run fails it, and leaves no other behind.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
gate=$scratch/gate

# Only this run's have its gate in their environment.
processes() {
    grep -lsz "^GATE=$gate" /proc/[0-9]*/environ | cut -d/ -f3 || true
}

await() {
    for _ in {1..600}; do
        ! eval "$1" || return 0
        sleep 0.05
    done
    give_up "this never held: $1"
}

start() {
    rm -f "$gate" "$gate.reached"
    GATE=$gate "$builddir/tests/driver/waiting" --filter "waits/$1/*" >"$output" 2>&1 &
    runner=$!
    await "[[ -L $gate.reached ]]"
    mapfile -t running < <(processes)
}

for test in unrouted routed; do
    start $test
    # The runner, a worker, the reference and a side for each tier.
    ((${#running[@]} == 5)) || give_up "${#running[@]} processes run"
    touch "$gate"
    wait "$runner" || give_up "it fails though nothing was killed"

    for victim in 0 1 2 3 4; do
        echo "+ killing process $victim of $test"
        start $test
        kill -KILL "${running[victim]}"
        touch "$gate"
        ! wait "$runner" || give_up "it passes"
        await "[[ -z \$(processes) ]]"
        # Criterion leaves its socket when it is killed.
        rm -f "/tmp/criterion_$runner.sock"
    done
done
