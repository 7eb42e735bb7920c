/* The second file of sparse.c's suite, so that the two can be linked in either order. */
#include <tierparity/criterion.h>

ParityTest(both, b, .tiers = "scalar,sse2,avx2,neon")
{
    TP_VALUE(uint8_t, x);
    TP_RESULT(x + 0 * tp_current_tier());
}

Test(plain, b)
{
}
