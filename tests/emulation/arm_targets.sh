#!/usr/bin/env bash
# On AArch64, a tier's target adds to the user's baseline, and the assembly allows BTI and PAC.
#
# Usage: srcdir=... builddir=... arm_targets.sh
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"

cat >"$scratch/targets.c" <<'END'
#include <arm_neon.h>
#include <tierparity/dispatch.h>
TP_AUTOVERSION(int, next, (int x), (x), neon, dotprod, i8mm, sve, sve2) { return x + 1; }
TP_TARGET(i8mm) int32x4_t both(int32x4_t sum, int8x16_t a) { return vdotq_s32(vmmlaq_s32(sum, a, a), a, a); }
#ifdef __ARM_FEATURE_AES
TP_TARGET(dotprod) uint8x16_t of_baseline(uint8x16_t a) { return vaeseq_u8(a, a); }
#endif
END
for baseline in -march=armv8{-a,-a+crypto,-a+sve,.1-a,.2-a+crypto,.4-a} -march=armv9-a \
    -mcpu={cortex-a72,cortex-a55,neoverse-n1,neoverse-v1,a64fx,octeontx2}; do
    run 0 aarch64-linux-gnu-gcc "$baseline" -Wall -Werror -I"$srcdir/include" -c "$scratch/targets.c" -o /dev/null
done

for source in "$srcdir"/src/arch/aarch64/*.S; do
    run 0 aarch64-linux-gnu-gcc -mbranch-protection=standard -I"$srcdir"/{include,src} -c "$source" -o "$scratch/code.o"
    run 0 aarch64-linux-gnu-readelf --notes "$scratch/code.o"
    says 'AArch64 feature: BTI, PAC'
    run 0 aarch64-linux-gnu-objdump --disassemble "$scratch/code.o"
    functions=$(grep -c '>:$' "$output")
    pads=$(grep -A 1 '>:$' "$output" | grep -c $'\tbti\tc')
    ((functions > 0 && pads == functions)) || give_up "$pads of $functions functions have a landing pad"
    says 'paciasp'
    says 'autiasp'
done
