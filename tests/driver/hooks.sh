#!/usr/bin/env bash
# Criterion's options, its log and a user's hooks see parity tests as they see any other.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/tests/driver/hooks
export TIERPARITY_EFFORT=quick
vector=sse2 other=neon
[[ $(uname -m) == x86_64 ]] || vector=neon other=sse2

for jobs in 1 4; do
    run 1 "$suite" --filter '@(first|second|mixed)/*' --verbose -j$jobs
    says '^hook: suite first passed 2, failed 0$'
    says '^hook: suite second passed 0, failed 1$'
    says "^hook: fails_twice/$vector failed$"
    says '^hook: started 5, ended 5, failed assertions 2$'
    says '^hook: all passed 4, failed 1, skipped 4$'
    says 'Tested: 5 \| Passing: 4 \| Failing: 1 '
    says "RUN . first::passes/$vector$"
    says '  it copies$'
    says "PASS. first::passes/$vector"
    says "SKIP. first::passes/$other: a tier of another architecture"
    (($(grep -c 'Running 2 tests from mixed' "$output") == 1)) || give_up "one heading, please"
done

run 1 "$suite" --filter '@(second|mixed|slow)/*' --fail-fast -j1
says '^slow/sleeps +not run'
says 'Failing: 1 '
# Criterion stops before it has reached the suite of a parity test that has passed.
run 1 env FAIL_THE_PLAIN_TEST=1 "$suite" --filter '@(mixed|parameters)/*' --fail-fast -j1 \
    -O "tap:$scratch/tap"
says 'Tested: 3 \| Passing: 2 \| Failing: 1 '
run 0 grep "^ok - parameters::are_allocated/$vector" "$scratch/tap"

run 1 "$suite" --filter 'logs/*'
says 'WARN. mind the gap'
run 0 "$suite" --filter 'logs/*' --ignore-warnings
run 1 "$suite" --filter 'slow/*' --timeout 0.2
says "slow::sleeps/$vector: Timed out"
run 0 "$suite" --filter 'first/*' --quiet
lacks 'exact|Synthesis'

