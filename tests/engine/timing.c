/* Timing counts the calls and nothing else, and flags a tier that is slower than the one below. */
#include "engine/direct.h"

#include "case/context.h"
#include "case/stopwatch.h"
#include "engine/slower.h"

/* Far enough apart that no load can swap them. */
static const double short_wait = 2e4;
static const double long_wait = 2e6;

static void spin(double nanoseconds)
{
    const double end = tpi_nanoseconds() + nanoseconds;
    while (tpi_context.current->timed && tpi_nanoseconds() < end)
        continue;
}

typedef struct wide {
    long first;
    long middle[2];
    long last;
} wide;

/* Its arguments and its result are in every kind of place. */
static wide wait_briefly(long a, long b, long c, long d, long e, long f, long g, long h, long i,
                         double j)
{
    spin(short_wait);
    return (wide){a + 2 * b + 3 * c + 4 * d, {0}, e + 2 * f + 3 * g + 4 * h + 5 * i + (long)j};
}
PAIR(wait_briefly, wait_briefly, wait_briefly);

static long identity(long x)
{
    return x;
}
PAIR(identity, identity, identity);

static void slow_body_quick_call(void *unused __attribute__((unused)))
{
    TP_LENGTH(n);
    TP_IN(uint8_t, x, n);
    spin(long_wait);
    const wide result = TP_CALL(wait_briefly, 1, 2, TP_CALL(identity, 3), 4, 5, 6, 7, 8, 9, 10.0);
    cr_assert(result.first == 30 && result.last == 125);
}

static const tpi_timing *time_body(void (*body)(void *))
{
    search_setting setting = default_setting();
    setting.settings.effort = TPI_QUICK;
    setting.settings.bench = true;
    const tpi_verdict *const verdict = search_body(body, setting);
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    return verdict->timings;
}

Test(timing, leaves_out_the_rest_of_the_body)
{
    const tpi_timing *const timings = time_body(slow_body_quick_call);
    cr_assert_eq(timings[TPI_TIMED_SMALL].elements, 256);
    cr_assert_eq(timings[TPI_TIMED_LARGE].elements, 16384);
    for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++) {
        const double call = timings[size].nanoseconds * (double)timings[size].elements;
        cr_assert(call > short_wait / 2 && call < long_wait / 2, "%g ns", call);
    }
}

static void without_calls(void *unused __attribute__((unused)))
{
    TP_IN(uint8_t, x, 10);
    spin(on_vector_tier() ? short_wait : long_wait);
    TP_RESULT(x[0]);
}

Test(timing, takes_a_body_without_calls_whole)
{
    const tpi_timing *const timings = time_body(without_calls);
    cr_assert_eq(timings[TPI_TIMED_SMALL].elements, 10);
    cr_assert_eq(timings[TPI_TIMED_LARGE].elements, 0);
    cr_assert_gt(timings->reference_nanoseconds, 4 * timings->nanoseconds);
}

Test(timing, flags_only_a_clear_loss_to_the_tier_below)
{
    const struct {
        double nanoseconds; /* where the reference takes 8 */
        double spread;
        tp_tier tier;
        tpi_tier_set slower_than;
    } rows[] = {
        {12, 0, TP_TIER_SSE2, tpi_tier_bit(TP_TIER_SCALAR)},
        {2, 0, TP_TIER_SSE4, 0},
        {3, 0, TP_TIER_AVX, tpi_tier_bit(TP_TIER_SSE4)},
        {3.1, 0, TP_TIER_AVX2, 0},
        {4, 0.2, TP_TIER_AVX512, 0},
        {6, 0, TP_TIER_NEON, 0},
    };
    const size_t count = sizeof rows / sizeof *rows;
    tpi_verdict *const verdicts = calloc(count, sizeof *verdicts);
    for (size_t i = 0; i < count; i++)
        verdicts[i] = (tpi_verdict){
            .tier = rows[i].tier,
            .outcome = TPI_PASSED,
            .same_as = (tp_tier)TPI_NO_TIER,
            .timings = {{256, 1, 1, 0}, {16384, rows[i].nanoseconds, 8, rows[i].spread}},
        };
    tpi_mark_slower(verdicts, count);
    for (size_t i = 0; i < count; i++)
        cr_expect_eq(verdicts[i].slower_than, rows[i].slower_than, "verdict %zu", i);
    free(verdicts);
}
