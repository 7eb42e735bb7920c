#!/usr/bin/env bash
# What a user reads when a test fails, warns or is skipped.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
failing=$builddir/tests/plugin/failing
export TIERPARITY_EFFORT=quick
vector=sse2
[[ $(uname -m) == x86_64 ]] || vector=neon

# fails TEST WORDS...: the vector tier fails, and the output has all the words.
fails() {
    run 1 "$failing" --filter "$1/*"
    says "FAIL. ${1/\//::}/($vector|invalid)"
    says "^$1 .*FAILED"
    for words in "${@:2}"; do
        says "$words"
    done
}

# Its replay command fails too.
replays() {
    run 1 bash -c "$(sed -n 's/.*Replay: //p' "$output" | head -n 1)"
    says 'Failing: .*1.* \| Crashing'
}

fails ending/crashes "$vector crashed with SIGFPE \(n=5\)" 'ending/crashes +reference +FAILED'
replays
fails ending/aborts "$vector aborted \(SIGABRT\) \(n=5\)"
fails ending/exits 'exited with status 0 in the middle of the body \(n=5\)'
fails ending/vanishes "$vector exited with status 0 in the middle of the body \(n=5\)"  'Failing: 1 '
replays
fails ending/hangs "$vector hangs: .* \(n=5\)"
fails ending/crashes_elsewhere 'crashed with SIGSEGV'
fails ending/asserts 'assertion at line [0-9]+ failed \(n=5\)' 'saw "100" <&>'
replays
fails ending/is_killed "$vector crashed with SIGKILL \(n=5\)"
run 1 "$failing" --filter 'ending/times_out/*'
says 'the time ran out'
says '^ending/times_out .*FAILED'
fails ending/harms_on_first_use 'the body left the floating-point modes changed' 'not repeatable'
fails ending/lacks_its_signal
fails ending/plain_assertions 'the first' 'differs in 2 of 3' 'first at 1: 2 .*expected 3' 'worst at 2: 9 .*expected 4'
lacks 'past the fatal one'
says 'expression strlen\("\("\) == 2 is false'
fails new_api/in_a_case 'too large; lt\(int, twice\(x\), 500\), actual 500' 'x = 250 '
fails new_api/in_a_plain_body "eq\(int, twice\(twice\('\)'\)\), 1\)"
fails ending/one_parameter "parameter 1: $vector exited" 'Passing: 2 \| Failing: 1 '
run 0 "$failing" --filter 'ending/skips/*' --tap
says "ending::skips/$vector +# SKIP not today"

fails reference/is_not_repeatable 'the reference \(scalar\) is not repeatable: calls\+\+'
fails reference/reads_too_far 'the reference \(scalar\) fails: (read|accessed) 4 bytes past the end of .from. \(n=0\)'

fails empty/never_consults 'nothing consulted the tier, so'
fails empty/plain_never_consults 'nothing consulted the tier, so'
fails empty/only_a_fixture_calls 'a fixture called a kernel, but the body did not'
fails empty/writes_nothing 'nothing writes .to. in any case'
fails empty/tolerates_everything 'compared nothing'
fails empty/drops_nearly_all 'tp_assume dropped'

fails exact/zeros_differ_under_ulp '0 \(0x0000000000000000\) +-0 \(0x8000000000000000\)'
fails exact/integers_ignore_the_default_ulp
fails exact/an_option_of_zero_is_set 'by 1 ulp'
fails exact/payloads_on_request 'nan \(0x7fc00000\) +nan \(0xffc00000\)'
fails exact/known_covers_only_its_cases 'x = -1 '
fails exact/counts 'has 2 elements, and 3 under scalar'

fails misuse/length_bounds '.m.: .min is above .max \(5 > 4\)'
fails misuse/no_multiple 'no multiple of 4'
fails misuse/value_bounds 'its type has no value'
fails misuse/negative_count 'negative or overflows \(n=0\)'
fails misuse/huge_count 'the limit is 2048 MiB'
fails misuse/alignment 'power of two'
fails misuse/alias 'must be an input'
fails misuse/tolerance 'cannot be negative'
fails misuse/foreign_reference 'no CPU has both the reference, neon, and'
fails misuse/known_tier "unknown tier 'avx3'"
fails misuse/combinations 'more than 2\^20 combinations'
fails misuse/unknown_tier ".tiers: unknown tier 'avx3'; the tiers are scalar, sse2"

run 0 "$failing" --filter 'warning/*/*'
says '^Warning: warning::constant/.*.n > .*. never varies'
says '^Warning: warning::mostly_nan/.* nearly always NaN'
says '^Warning: warning::stale_known/.* no longer occurs: fixed long ago'
run 1 env TIERPARITY_STRICT=1 "$failing" --filter 'warning/*/*'
says 'Passing: 0 \| Failing: 3 '

if grep -qw ssse3 /proc/cpuinfo; then
    for jobs in 1 8; do
        run 1 "$failing" --filter 'sharing/*/*' -j$jobs
        says '^sharing/splits_late +reference +exact +1 of 2 FAILED +(same as ssse3|not on CPU)'
        says 'Failing: 1 '
    done
    # Work is saved only where the lower tier is part of the run.
    run 1 "$failing" --filter 'sharing/*/@(sse2|sse4)'
    says 'FAIL. sharing::splits_late/sse4'
fi

run 0 "$failing" --filter 'slow/*/*'
says '^slow/is_cut_short +cut short at n=[0-9]+$'
