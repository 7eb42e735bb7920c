/* The sums of a record: no alarm within a tolerance, and always one for a gross error. */
#include "side/record/sums.h"
#include "base/arithmetic.h"
#include "base/random.h"
#include "corpus/special.h"

#include <criterion/criterion.h>

enum {
    COUNT = 1000
};

typedef struct values {
    uint64_t storage[COUNT];
} values;

static tpi_item item_of(const tp_site_ *site, const tp_tolerance *tolerance, const values *data)
{
    tpi_item item = {.site = site, .width = COUNT, .height = 1};
    item.data = data->storage;
    item.type = site->type;
    item.tolerance = *tolerance;
    return item;
}

/* The two builds' tolerances, and their values. */
static tpi_agreement compare(tp_type type, const tp_tolerance *then, const tp_tolerance *now,
                             const values *recorded, const values *own)
{
    const tp_site_ site = {.kind = TPI_SITE_OUT, .type = type, .size = tpi_size_of(type)};
    const tpi_item items[] = {item_of(&site, then, recorded), item_of(&site, now, own)};
    const tpi_item *const runs[] = {&items[0], &items[0], &items[1], &items[1]};
    const tpi_series series[] = {tpi_series_of_output(runs), tpi_series_of_output(runs + 2)};
    tpi_bytes sums = {0};
    tpi_put_sums(&sums, &series[0]);
    tpi_cursor in = tpi_cursor_of(&sums);
    const tpi_agreement found = tpi_compare_sums(&in, &series[1]);
    cr_assert_eq(in.size, 0);
    in = (tpi_cursor){sums.bytes, sums.size - 1, false};
    cr_assert_eq(tpi_compare_sums(&in, &series[1]), TPI_SUMS_UNFIT);
    free(sums.bytes);
    return found;
}

static bool matches(tp_type type, const tp_tolerance *tolerance, uint64_t expected, uint64_t actual)
{
    tp_comparison result;
    return tp_compare(type, &expected, &actual, 1, tolerance, &result) == TP_OK &&
           !result.mismatches;
}

/* The encoding that is `steps` above another in the order of the values, with wrapping. */
static uint64_t step(tp_type type, uint64_t bits, uint64_t steps)
{
    const uint64_t sign = tpi_sign_bit(type);
    if (!tpi_is_float(type))
        return (bits + steps) & tpi_all_bits(type);
    const uint64_t rank = ((bits & sign ? ~bits : bits | sign) + steps) & tpi_all_bits(type);
    return (rank & sign ? rank ^ sign : ~rank) & tpi_all_bits(type);
}

/* About the furthest value in one direction that matches `from`, as the expected or the actual. */
static uint64_t furthest(tp_type type, const tp_tolerance *tolerance, uint64_t from, bool upward,
                         bool is_expected)
{
    uint64_t found = from;
    for (uint64_t steps = tpi_sign_bit(type) / 2; steps; steps /= 2) {
        const uint64_t next = step(type, found, upward ? steps : -steps);
        if (is_expected ? matches(type, tolerance, next, from)
                        : matches(type, tolerance, from, next))
            found = next;
    }
    return found;
}

static const tp_tolerance tolerances[] = {
    {.ulp = 1},
    {.ulp = 100.5},
    {.ulp = 1e18},
    {.abs = 1e-3},
    {.abs = 3},
    {.abs = 1e300},
    {.abs = 1e-320},
    {.rel = 1e-15},
    {.rel = 1e-5},
    {.rel = 0.4},
    {.rel = 2},
    {.abs = 1e-6, .rel = 1e-3, .ulp = 2},
    {.ulp = 8, .mask = ~UINT64_C(7)},
};

/* Every element is off in the same direction, by the whole tolerance twice over. */
Test(sums, agree_at_the_edge_of_any_tolerance)
{
    static values recorded;
    static values own;
    uint64_t seed = 0;
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++)
        for (size_t t = 0; t < 2 * TPI_COUNT_OF(tolerances); t++, seed++) {
            const tp_tolerance *const now = &tolerances[t / 2];
            const size_t period = 50;
            for (size_t i = 0; i < period; i++) {
                const uint64_t word = tpi_random(seed, i);
                const uint64_t bits =
                    i % 2 ? tpi_special(tpi_whole_domain(type), word % TPI_SPECIAL_PERIOD)
                          : word & tpi_all_bits(type);
                const uint64_t of_tier = furthest(type, now, bits, t % 2, false);
                const uint64_t of_record = furthest(type, now, of_tier, t % 2, true);
                for (size_t at = i * COUNT / period; at < (i + 1) * COUNT / period; at++) {
                    tpi_store(type, own.storage, at, bits);
                    tpi_store(type, recorded.storage, at, of_record);
                }
            }
            tp_tolerance then = tolerances[seed % TPI_COUNT_OF(tolerances)];
            then.mask = now->mask;
            cr_assert_eq(compare(type, now, now, &recorded, &own), TPI_SUMS_AGREE, "%s, %zu",
                         tpi_formats[type].name, t);
            cr_assert_eq(compare(type, &then, now, &recorded, &own), TPI_SUMS_AGREE, "%s, %zu",
                         tpi_formats[type].name, t);
        }
}

static uint64_t bits_of(tp_type type, double value)
{
    const float single = (float)value;
    return type == TP_F32   ? tpi_load(type, &single, 0)
           : type == TP_F64 ? tpi_load(type, &value, 0)
                            : (uint64_t)(int64_t)value & tpi_all_bits(type);
}

/* The values are from half of `size` to all of it, and every seventh is `outlier` times that. */
static void expect_gross_errors_to_show(tp_type type, tp_tolerance tolerance, double size,
                                        double outlier)
{
    static values recorded;
    static values own;
    for (size_t i = 0; i < COUNT; i++) {
        const double value = size * (1 + (double)(tpi_random(type, i) % 1000) / 1000) / 2;
        const uint64_t bits = bits_of(type, i % 7 ? value : value * outlier);
        tpi_store(type, recorded.storage, i, bits);
        tpi_store(type, own.storage, i, furthest(type, &tolerance, bits, true, false));
    }
    cr_assert_eq(compare(type, &tolerance, &tolerance, &recorded, &own), TPI_SUMS_AGREE);
    for (size_t i = COUNT - 1; i < COUNT; i -= 37) {
        const uint64_t wrong[] = {0, bits_of(type, size / 8),
                                  tpi_is_float(type) ? tpi_all_bits(type) : 1};
        const uint64_t right = tpi_load(type, own.storage, i);
        for (size_t k = 0; k < TPI_COUNT_OF(wrong); k++) {
            tpi_store(type, own.storage, i, wrong[k]);
            cr_assert_eq(compare(type, &tolerance, &tolerance, &recorded, &own), TPI_SUMS_DIFFER,
                         "%s: element %zu, error %zu", tpi_formats[type].name, i, k);
        }
        tpi_store(type, own.storage, i, right);
    }
    for (size_t distance = 1; distance <= 4 && outlier > 1; distance *= 2) {
        own = recorded;
        tpi_store(type, own.storage, 7, tpi_load(type, recorded.storage, 7 + distance));
        tpi_store(type, own.storage, 7 + distance, tpi_load(type, recorded.storage, 7));
        cr_assert_eq(compare(type, &tolerance, &tolerance, &recorded, &own), TPI_SUMS_DIFFER);
    }
}

Test(sums, show_one_gross_error_anywhere)
{
    expect_gross_errors_to_show(TP_F32, (tp_tolerance){.ulp = 4}, 1e-3, 1e30);
    expect_gross_errors_to_show(TP_F32, (tp_tolerance){.rel = 1e-2}, -50, 1e30);
    expect_gross_errors_to_show(TP_F32, (tp_tolerance){.abs = 1e-2}, 1, 1e30);
    expect_gross_errors_to_show(TP_F64, (tp_tolerance){.ulp = 1}, 1e-310, 1e100);
    expect_gross_errors_to_show(TP_F64, (tp_tolerance){.abs = 1e-9, .rel = 1e-6}, 1e-6, 1e100);
    expect_gross_errors_to_show(TP_U8, (tp_tolerance){.ulp = 1}, 250, 1);
    expect_gross_errors_to_show(TP_I16, (tp_tolerance){.abs = 2}, -1000, 30);
    expect_gross_errors_to_show(TP_I64, (tp_tolerance){.rel = 1e-6}, 1e18, 1);
}
