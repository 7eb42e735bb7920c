#!/usr/bin/env bash
# The command's help, its errors, and `run --emulator` with a stand-in.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
workers=$builddir/tests/emulation/workers
cd "$scratch"

run 0 tierparity --help
says 'tierparity run \[--cpu MODEL'
run 0 tierparity run --help
says '^Usage'
run 0 tierparity --version
says '^tierparity [0-9]+\.[0-9]+'
run 0 tierparity tiers
says '^scalar +yes$'
says 'no +needs (AArch64|x86-64)$'

refuses() {
    run 2 tierparity "${@:2}"
    says "$1"
}
printf '#!/bin/sh\n' >script
{ printf '\177ELF' && head -c 100 /dev/zero; } >foreign
chmod +x script foreign
refuses '^Usage'
refuses "unknown command 'walk'" walk
refuses "unknown option '--fast'" run --fast
refuses "unknown option '-x'" -x
refuses "takes no argument" tiers avx2
refuses '--cpu needs a value' run --cpu
refuses 'either --cpu MODEL or --emulator' run --cpu max --emulator env "$workers"
refuses 'needs a suite' run --cpu max
refuses 'is empty' run --emulator ' ' "$workers"
refuses 'cannot run absent: No such file' run --cpu max absent
refuses 'is not a program' run --cpu max .
refuses 'is not a compiled program.*libtool' run --cpu max script
refuses 'none of x86-64, AArch64 and riscv64' run --cpu max foreign
refuses 'cannot use the sysroot absent' run --sysroot absent --cpu max "$workers"
run 2 env PATH="$scratch" "$builddir/tierparity" run --cpu max "$workers"
says 'qemu-.* is not installed \(Debian package: qemu-user\)'

# Like Intel SDE, the stand-in takes options, then `--`, then the program.
cat >'stand in' <<'END'
#!/bin/sh
echo "$*" >>calls
shift 2
exec "$@"
END
chmod +x 'stand in'
EXPECTED_TIER=$(tierparity tiers | awk '$2 == "yes" { best = $1 } END { print best }')
export EXPECTED_TIER
cp "$workers" "a suite's name"
run 0 tierparity run --emulator "'./stand in' -icl --" "a suite's name" --filter 'workers/*' -j1
says 'Passing: 2 '
run 0 cat calls
says "^-icl -- \./a suite's name --filter workers/\* -j1$"
run 0 grep -c "^-icl -- /.*/a suite's name$" calls
says '^2$' # one for each worker, and none for the shell that a worker starts

run 127 tierparity run --emulator no-such-emulator "$workers"
says 'no-such-emulator: not found'
