#!/usr/bin/env bash
# `tierparity each` on programs that know nothing of tierparity.
# shellcheck disable=SC2016 # The commands are for another shell.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
if [[ $(uname -m) != x86_64 ]] || readelf --program-headers "$builddir/tierparity" | grep ld-musl; then
    run 2 tierparity each -- true
    says 'needs x86-64'
    exit
fi
tierparity tiers | grep '^sse4 *yes' >/dev/null || skip "the subject differs only on a CPU with SSE4.2"
cd "$scratch"
mkdir temporary
export TMPDIR=$scratch/temporary
exec </dev/null
${CC:-cc} -D_GNU_SOURCE -o subject "$srcdir/tests/cli/subject.c"
${CC:-cc} -D_GNU_SOURCE -static -o static "$srcdir/tests/cli/subject.c"

two() {
    tierparity each --tiers sse2,sse4 "$@"
}

# Agreement and differences
run 0 tierparity each -- echo same
says '^sse2 +ssse3 +sse4 .*native$'
says '^ok +ok +ok .*ok$'
says 'agree in status, standard output \(5 bytes\)'
run 1 tierparity each -- ./subject
says '^  sse2, ssse3$'
says '^  sse4, .*native$'
says '^standard output: ssse3 differs from native at line 2, column 5:$'
says '^  ssse3 +without SSE4.2$'
says '^  native +with SSE4.2$'
lacks 'from itself'
run 0 tierparity each --tiers ' SSE4 , Native' ./subject
says '^sse4 +native$'
for way in posix_spawn system execvp fexecve syscall; do
    run 1 two ./subject $way ./subject
    says 'sse2 +without'
    run 2 two ./subject $way ./static
    says 'cannot reach .*which the command starts: it is statically linked'
done
run 1 two ./subject execvp ./absent
says 'absent: No such file'
run 1 two sh -c '(sleep 0.1; ./subject) &'
says 'sse2 +without'
run 1 two sh -c 'echo $$'
says 'differs from itself'
lacks groups
run 1 two sh -c 'printf "\033[2J"; ./subject | tail -n 1'
says 'sse2 +\\x1b\[2Jwithout'

# Failures
run 1 two sh -c 'echo oh dear >&2; exit 3'
says '^exit 3 +exit 3$'
says '^  oh dear$'
run 1 two sh -c './subject | grep -q "with S" || kill -SEGV $$'
says '^SIGSEGV +ok$'

# Files
run 1 two --compare out sh -c '(printf "\0\1"; ./subject) >out'
says '^out: sse2 differs from sse4 at offset 12, and has 23 bytes against 20:$'
says '\[6f\] 75 74'
grep -aq 'with S' out || give_up "the file is not that of the last tier"
run 2 two --compare out true
says 'the run on sse2 did not write out'
run 2 two --compare new sh -c '! ./subject | grep -q without || echo >new'
says 'the run on sse4 did not write new'
echo first >log
run 0 two --compare log --compare new sh -c 'set -C; echo second >>log; echo >new'
[[ $(<log) == $'first\nsecond' ]] || give_up "a run saw what another had written"
run 0 two --compare log sh -c 'printf "first\nsecond\n" >log'
run 2 two --compare . true
says 'needs a regular file'

# Standard input
seq 100000 | tee copy >numbers
run 0 two cmp - numbers <copy
run 0 two cmp - numbers < <(seq 100000)
run 0 two head -n 1 < <(yes)
says '\(2 bytes\)'
mkfifo silent
run 0 two true <>silent
run 0 two cat <&-

# One tier
run 5 tierparity each --tiers ssse3 sh -c 'cat; ./subject; exit 5' <<<typed
[[ $(<"$output") == $'typed\na CPU\nwithout SSE4.2' ]] || give_up "the output is not the program's"
run 0 tierparity each --tiers sse4 "$builddir/tierparity" tiers
says '^sse4 +yes'
says '^avx +no'

# Out of the mask's reach
for tiers in sse2 sse2,sse4; do
    run 2 tierparity each --tiers $tiers ./static
    says 'cannot reach ./static: it is statically linked'
    run 2 tierparity each --tiers $tiers env -i ./subject
    says 'cannot reach ./subject, .*cleared environment'
done
run 2 two env GLIBC_TUNABLES=glibc.malloc.check=0 ./subject
says GLIBC_TUNABLES
printf '#!%s\n' "$scratch/static" >script
chmod +x script
run 2 two ./script
says 'its interpreter'
run 0 two --unmasked static sh -c ./static
cp subject setuid
if chown 1 setuid 2>/dev/null && chmod u+s setuid && [[ $(findmnt -no OPTIONS -T .) != *nosuid* ]] &&
    grep -q '^NoNewPrivs:.0' /proc/self/status; then
    run 2 two ./setuid
    says 'it is setuid'
fi
TIERPARITY_CPUID_MODULE=$scratch/numbers run 2 two ./subject
says 'did not load'

# Nothing outlives a run, nor an interruption.
all_are_gone() {
    local process
    while read -r process; do
        [[ ! -e /proc/$process ]] || give_up "a process was left running"
    done <processes
    rm processes
    [[ -z $(ls temporary) ]] || give_up "a temporary file was left"
}
run 0 two sh -c 'setsid sleep 100 >/dev/null & echo $! >>processes'
all_are_gone
for signal in INT TERM; do
    env --default-signal=INT "$builddir/tierparity" each --compare partial sh -c \
        'echo >partial; setsid sleep 100 & echo $! >>processes; exec sleep 100' >"$output" 2>&1 &
    until [[ -s processes ]]; do
        kill -0 $! || give_up "it ended by itself"
        sleep 0.05
    done
    kill -$signal $!
    run $((128 + $(kill -l $signal))) wait $!
    all_are_gone
    [[ ! -e partial ]] || give_up "an interrupted run's file was left"
done

# Bad arguments
for tiers in scalar neon avx3 ''; do
    run 2 tierparity each --tiers "$tiers" true
    says '--tiers'
done
run 2 tierparity each
says 'needs a command'
run 2 tierparity each no-such-program
says 'no such program'
run 2 tierparity each "$scratch"
says 'Permission denied'
