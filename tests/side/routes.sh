#!/usr/bin/env bash
# Tests routed suites from outside: what they report, and what they leave behind.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
cd "$builddir/tests/side"
export TIERPARITY_EFFORT=quick
vector=neon
[[ $(uname -m) != x86_64 ]] || vector=sse2

run 0 ./passing
lacks "library: adding"
says "^matrix/shared_code +reference \(plain\) .*exact \(vector\)"
says "^matrix/chosen_reference +exact .*reference"
says "^fixtures/skip .* skipped"
lacks "^differs/.*same as"
[[ $vector != sse2 ]] || says "^matrix/shared_code .* same as scalar +exact \(vector\) +same as ssse3 +other arch"

# The one route that runs is the reference's twin, but a route outside the filter is not.
[[ $vector != sse2 ]] || run 0 ./passing --filter matrix/shared_code/sse2

# A route may not fall back where a lower one does not, in the run or outside it.
for tiers in '*' ssse3; do
    [[ $vector == sse2 ]] || break
    run 1 ./failing --filter "one_wrong/add/$tiers"
    says "add/ssse3: this route ran only the reference's code"
    says "A lower route has code of its own: sse2"
    says "Failing: 1 "
done

# The hangs take seconds each, and no CPU.
run 1 ./failing --jobs 4 --filter 'broken/@(hangs*|stops)/*'
for name in hangs hangs_deaf stops; do
    says "broken::$name/$vector: $vector hangs: .*\(n=[0-9]+\)"
done
run 1 ./failing --filter 'broken/times_out/*'
says "the time ran out .* while scalar ran the case below"

run 1 ./failing --tap="$scratch/tap" --filter '!(broken/@(hangs*|stops|times_out)/*|one_wrong/*)'
says "Passing: 0 "
says "difference/$vector: out differs from scalar in 1 of 21 elements"
says "over_read/$vector: $vector read 1 byte past the end of .in. \(n=21\)"
says "too long; eq\(sz, n, 0\), actual 21"
says "killed/$vector: $vector crashed with SIGKILL \(n=21\)"
says "exits/$vector: $vector exited with status 0 .*\(n=21\)"
says "Its last output: out of luck"
says "the reference \(scalar\) fails: aborted \(SIGABRT\) \(n=21\)"
says "bad length"
says 'actual "vector", expected "plain"'
says "the route $vector exited with status 3 as it started"
says "library: this CPU is too old$"
says "must be NAME=value words.*: LIBRARY_TIER vector"
says "the route $vector was killed by SIGABRT in its probe"
says "the route $vector failed as it started: .*no context"
says "the route $vector failed at its end: .*no context"
says "tp_via_cpuid cannot reach scalar"
for name in name::add{,_by_name} value::add_{by_name,by_letters,noisily,in_pool}; do
    says "wrong_$name/$vector: all of the routes ran the same code"
    grep -q "^not ok - wrong_$name/$vector" "$scratch/tap" || give_up "TAP passes wrong_$name"
done
if [[ $vector == neon ]]; then
    says "tp_via_cpuid needs x86-64"
    else
    lacks "^mask/ignored .* (exact|same as)"
fi

token=$(sed -n "s|.*TIERPARITY_REPLAY=\([^ ]*\) .*'broken/exits/.*|\1|p" "$output")
run 1 env TIERPARITY_REPLAY="$token" ./failing --filter 'broken/exits/*'
says "^out of luck"
says "exited with status 0 .*\(n=21\)"

[[ $vector == sse2 ]] || exit 0
one=(./masked --filter 'mask/reaches_libraries/sse2')
run 1 env TIERPARITY_CPUID_MODULE="$scratch/none" "${one[@]}"
says "TIERPARITY_CPUID_MODULE names no file"
run 1 env TIERPARITY_CPUID_MODULE="$PWD/.libs/module.so" "${one[@]}"
says "the dynamic loader did not load cpuid-mask.so"

# An installed tree that has been moved.
mkdir -p "$scratch/lib/tierparity"
cp -L "$builddir/.libs/libtierparity.so.0" "$scratch/lib"
cp "$builddir/cpuid-mask.so" "$scratch/lib/tierparity"
run 0 env LD_LIBRARY_PATH="$scratch/lib" LD_DEBUG=files LD_DEBUG_OUTPUT="$scratch/loads" "${one[@]}"
grep -qs "$scratch/lib/tierparity/cpuid-mask.so" "$scratch"/loads.* ||
    give_up "the module beside the library was not the one loaded"
