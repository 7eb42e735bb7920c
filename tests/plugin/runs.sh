#!/usr/bin/env bash
# How a run is listed, filtered and set up.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
suite=$builddir/examples/demo/passing
export TIERPARITY_EFFORT=quick
vector=sse2 other=neon
[[ $(uname -m) == x86_64 ]] || vector=neon other=sse2

run 0 "$suite" --list
for tier in sse2 avx2 neon; do
    says " dot/$tier\$"
done

run 0 "$suite" --filter 'vec/dot/*' --tap
says "^ok - vec::dot/$vector +(\(.*\))?\$"
says "^ok - vec::dot/$other +# SKIP a tier of another architecture"
run 0 "$suite" --filter 'vec/add/*'
says '^vec/add .*exact'
lacks '^vec/dot'

run 1 "$suite" --filter 'vec/add'
says "error: --filter 'vec/add' matches no enabled test"
run 1 env TIERPARITY_TIERS=sve2 "$suite"
says 'error: TIERPARITY_TIERS matches no test'
run 0 env TIERPARITY_TIERS=" ${vector^^}, " TIERPARITY_REQUIRE=$vector TIERPARITY_EFFORT=$'Quick\r\n' TIERPARITY_SEED= "$suite"
says 'Tested: 2 \| Passing: 2 '
run 1 env TIERPARITY_REQUIRE="$vector,$other" "$suite"
says "error: TIERPARITY_REQUIRE names tiers that no test ran: $other\$"

refuses() {
    run 1 env "$1" "$suite" --quiet
    says "error: ${1%%=*}=.*$2"
}
refuses TIERPARITY_TIERS=avx3 'the tiers are scalar, sse2'
refuses TIERPARITY_REQUIRE=mmx 'the tiers are'
refuses TIERPARITY_EFFORT=fast 'quick, default or thorough'
refuses TIERPARITY_SEED=-1 'a number'
refuses TIERPARITY_SEED=18446744073709551616 'a number'
refuses TIERPARITY_STRICT=maybe '1 or 0'
refuses TIERPARITY_SHARD=3/2 'i/n'
refuses TIERPARITY_REPLAY=abc 'the whole token'

# The same seed gives the same report, and a random one can be given again.
caught=$builddir/examples/demo/caught
run 1 env TIERPARITY_SEED=random "$caught"
seed=$(sed -n 's/^The seed was //p' "$output")
replay=$(grep Replay "$output")
run 1 env "$seed" "$caught"
[[ $(grep Replay "$output") == "$replay" ]] || give_up "$seed gave another case"
run 1 "$caught"
[[ $(grep Replay "$output") != "$replay" ]] || give_up "the seed changes nothing"

# A case makes no system call, though a batch of them makes a few: thousands more cases take some
# hundreds more.
if command -v strace >/dev/null && ! grep -q __asan_init "$suite" && strace -o /dev/null true; then
    calls() {
        TIERPARITY_EFFORT=$1 strace -f -o "$scratch/trace" "$builddir/tests/plugin/passing" \
            --filter "options/untouched*/$vector" 2>"$output"
        grep -cv 'futex\|sched_yield\|epoll\|poll\|resumed' "$scratch/trace"
    }
    extra=$(($(calls default) - $(calls quick)))
    says 'Passing: 1 '
    ((extra < 600)) || give_up "the default effort made $extra more system calls than quick"
fi

# A replay that was left set does not pass for a whole run.
run 1 "$builddir/examples/demo/caught"
token=$(grep -om 1 'TIERPARITY_REPLAY=[^ ]*' "$output")
run 1 env "$token" "$suite"
says 'error: TIERPARITY_REPLAY ran one case of each test'
run 0 env "$token" "$suite" --filter 'vec/add/*'
says '^Only the case in TIERPARITY_REPLAY was run'

for jobs in 1 4; do
    run 1 "$builddir/tests/plugin/failing" --fail-fast -j$jobs --filter 'misuse/*'
    says ' not run'
    lacks 'the process (ended|exited)'
done
