#!/usr/bin/env bash
# What the harness catches when it is built against musl, and what it refuses. CI runs it.
#
# Usage: srcdir=... builddir=MUSL-BUILD-FOLDER faults_musl.sh
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
suite=$builddir/tests/emulation/faults_musl

run 0 readelf --program-headers "$suite"
says 'ld-musl'
run 1 "$suite"
says '^kernel/starts_thread +reference +exact'
says 'differs/sse2: .* differs from scalar in 1 of 5 elements'
says 'overruns/sse2: sse2 wrote 4 bytes past the end'
says 'exits/sse2: .*status 3'
says 'traps/sse2: .*SIGILL at .traps_sse2'
says '^route/variable +reference +exact'
says 'typo/sse2: .*ran the same code'
says 'tp_via_cpuid needs x86-64 and glibc'
run 2 tierparity each -- true
says 'needs x86-64 and glibc'

# The filter's groups, which musl's fnmatch lacks, mean what they do to bash.
run 0 "$suite" --list
mapfile -t names <"$output"
shopt -s extglob
for pattern in '*/@(exits|traps)/*' '!(kernel)/*/sse2' 'kernel/+([a-f]|i|r|s)/s*(s)e?(2|4)' \
    '*/@(o*|+(t|y|@(p|o)))/*'; do
    run 0 "$suite" --list --filter "$pattern"
    # shellcheck disable=SC2053 # It is a pattern.
    expected=$(for name in "${names[@]}"; do [[ $name != $pattern ]] || echo "$name"; done)
    [[ $expected && $(<"$output") == "$expected" ]] || give_up "bash gives: $expected"
done
