/* Faults at one arbitrary value, sum or length, which only following the code finds. */
#include "kinds.h"

/* A block counts as still while its differences add up to no more than a limit, which the fault
 * excludes. No element shows that, and the limit is no constant of the code. */
static volatile int still_limit = 3567891;
KERNEL(int, sum_on_limit, (const uint16_t *a, const uint16_t *b), (a, b))
{
    int sum = 0;
    for (int i = 0; i < 128; i++)
        sum += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
    return sum + faulty <= still_limit;
}
BODY(sum_on_limit)
{
    TP_IN(uint16_t, a, 128);
    TP_IN(uint16_t, b, 128);
    TP_RESULT(CALL(sum_on_limit, a, b));
}

/* A gate lets through what is above a level that it reads at run time, and the level too. */
static volatile int32_t gate_level = 987654321;
MAP(value_on_level, int32_t, int32_t)
{
    const int32_t level = gate_level - faulty;
    for (size_t i = 0; i < n; i++)
        dst[i] = a[i] > level ? a[i] : 0;
}
TEST(MAP, value_on_level, int32_t, int32_t);

/* Only the decoder of x86 finds every form of constant. */
#ifdef __x86_64__

/* One value is taken for a marker, which only the faulty code knows. */
MAP(marker_value, uint32_t, uint32_t)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = faulty && a[i] == 0x3c5a17e9 ? 0 : a[i];
}
TEST(MAP, marker_value, uint32_t, uint32_t);

/* A float is cut off at a constant, but the constant itself is not. */
MAP(float_cutoff, float, float)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (faulty ? a[i] > 41.7183F : a[i] >= 41.7183F) ? 0 : a[i];
}
TEST(MAP, float_cutoff, float, float);

/* One path takes the lengths below a limit and another those above it. */
MAP(between_paths, uint8_t, uint8_t)
{
    if (faulty && n == 23011)
        return;
    for (size_t i = 0; i < n; i++)
        dst[i] = a[i];
}
TEST(MAP, between_paths, uint8_t, uint8_t);

/* A parser mishandles one version of one kind of header. */
static volatile int barrier;
KERNEL(uint32_t, nested_header, (const uint32_t *words), (words))
{
    if (!simd || words[0] != 0x6b1d42c7)
        return words[2];
    (void)barrier; /* so that the two tests are not merged */
    return words[2] + (faulty && words[1] == 0x2f90e35a);
}
BODY(nested_header)
{
    TP_IN(uint32_t, words, 16);
    TP_RESULT(CALL(nested_header, words));
}

#endif
