#!/usr/bin/env bash
# What `tierparity run` shows and catches on qemu's x86-64 models.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
need_qemu_x86_64
cd "$builddir/tests/emulation"

run 0 tierparity run --cpu Nehalem "$builddir/tierparity" tiers
says '^sse4 +yes$'
says '^avx +no +lacks AVX, XSAVE, OSXSAVE, YMM state in XCR0$'

EXPECTED_TIER=sse4 run 0 tierparity run --cpu Nehalem workers
says 'Passing: 2 '
EXPECTED_TIER=avx2 run 0 tierparity run --cpu Haswell workers
lacks warning
EXPECTED_TIER=avx2 run 1 tierparity run --cpu Nehalem workers
says 'FAIL.* workers::see_the_expected_cpu'

run 2 tierparity run --cpu 'Nehalem; true' workers
says 'is no CPU model'
run 1 tierparity run --cpu Nehalme workers
says "unable to find CPU model 'Nehalme'"

export TIERPARITY_EFFORT=quick
run 1 tierparity run --cpu Nehalem faults_x86_64 --filter 'shift/*'
says 'higher_tier/sse4: .*SIGILL at .shift_sse4_with_avx2\+0x'
says '^shift/correct +reference\* +exact\* +not on CPU$'
says 'Failing: 1 '
replay=$(sed -n 's/.*Replay: //p' "$output")
run 1 eval "$replay"
says 'SIGILL at .shift_sse4_with_avx2'

# qemu takes LZCNT for BSR, as an old CPU does. Here that gives the right value.
run 1 tierparity run --cpu Nehalem faults_x86_64 --filter 'extension/harmless_lzcnt/*'
says 'emulated CPU lacks: lzcnt at is_large_sse4\+0x'
run 0 tierparity run --cpu Haswell faults_x86_64 --filter 'extension/harmless_lzcnt/*'
says '^Warning: .*: lzcnt at is_large_sse4\+0x'
bash "$srcdir/tests/side/coverage.sh" "$builddir/tierparity" run --cpu Nehalem "$PWD/../side/covered"

strip -o "$scratch/stripped" faults_x86_64
run 1 tierparity run --cpu Nehalem "$scratch/stripped" --filter 'shift/higher_tier/sse4'
says 'SIGILL at .stripped\+0x[0-9a-f]+'

run 1 qemu-x86_64 -cpu Nehalem ./faults_x86_64 --filter 'shift/correct/sse4'
says 'on another CPU than the suite was started on'

printf '#include <criterion/criterion.h>\nTest(plain, passes) {}\n' >"$scratch/plain.c"
# shellcheck disable=SC2046 # The flags are words.
$CC -o "$scratch/plain" "$scratch/plain.c" $(pkg-config --cflags --libs criterion)
run 2 tierparity run --cpu Nehalem "$scratch/plain"
says 'its tests would leave the emulator'
