/* Result arrays that release 0.1 recorded as bytes, in bytes1.record, and that now are numbers.
 *
 * Neither the record nor these bodies may change. With WRONG_FROM set, arrays of that length or
 * more have one wrong element. */
#include <complex.h>
#include <stdlib.h>
#include <string.h>
#include <tierparity/criterion.h>

static bool is_wrong(size_t n)
{
    const char *const from = getenv("WRONG_FROM");
    return from && n >= strtoul(from, NULL, 10);
}

#define AS_BYTES(name, type, component, ...)                                            \
    ParityTest(bytes, name, .tiers = "scalar", __VA_ARGS__)                             \
    {                                                                                   \
        (void)tp_current_tier();                                                        \
        TP_CHOICE(size_t, n, 1, 2, 300);                                                \
        TP_IN(component, parts, n *(sizeof(type) / sizeof *parts), .min = 1, .max = 2); \
        TP_DERIVED(type, numbers, n);                                                   \
        memcpy(numbers, parts, n * sizeof(type));                                       \
        if (is_wrong(n))                                                                \
            numbers[n - 1] = -numbers[n - 1];                                           \
        TP_RESULT_ARRAY(numbers, n);                                                    \
    }

AS_BYTES(complex_float, float complex, float, .ulp = 0)
AS_BYTES(complex_double, double complex, double, .ulp = 0)
AS_BYTES(tolerant, float complex, float, .rel = 1e-6)
#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 float16;
AS_BYTES(half, float16, tp_f16, .ulp = 0)
#endif

ParityTest(bytes, choice, .tiers = "scalar")
{
    (void)tp_current_tier();
    TP_CHOICE(float complex, unit, 1, I);
    TP_RESULT(cimagf(unit));
}
