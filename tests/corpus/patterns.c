/* Each pattern has the shape that it promises. */
#include "corpus/samples.h"

enum {
    COUNT = 1000,
    SEEDS = 40,
};

static size_t distinct(tp_type type, const void *array, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        while (tpi_load(type, array, earlier) != tpi_load(type, array, i))
            earlier++;
        found += earlier == i;
    }
    return found;
}

static void *whole_input(tp_type type, tpi_pattern pattern, uint64_t seed, size_t count)
{
    const tpi_recipe recipe = {.pattern = pattern, .seed = seed, .phase = seed, .divisor = 1};
    return generated(recipe, *tpi_whole_domain(type), count);
}

Test(patterns, plain_and_extreme_are_constant)
{
    const tpi_domain domain = between(TP_I16, -7, 300);
    int16_t out[3];
    tpi_generate(&(tpi_recipe){.pattern = TPI_PLAIN}, &domain, 3, 0, 3, out);
    cr_expect_arr_eq(out, ((int16_t[]){1, 1, 1}), sizeof out);
    for (uint32_t operand = 0; operand < 10; operand++) {
        const tpi_recipe recipe = {.pattern = TPI_EXTREME, .phase = 2, .operand = operand};
        tpi_generate(&recipe, &domain, 3, 0, 3, out);
        cr_expect(out[0] == out[2] && out[1] == (operand % 8 == 1 ? -7 : 300));
    }
}

Test(patterns, alphabets_and_mixed_extremes_have_few_values)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        const tpi_domain *const whole = tpi_whole_domain(type);
        unsigned sizes = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            void *const letters = whole_input(type, TPI_ALPHABET, seed, COUNT);
            void *const mixed = whole_input(type, TPI_EXTREMES_MIXED, seed, COUNT);
            sizes |= 1U << tpi_min(distinct(type, letters, COUNT), 5);
            REQUIRE(distinct(type, mixed, COUNT) == 2 && (tpi_load(type, mixed, 0) == whole->low ||
                                                          tpi_load(type, mixed, 0) == whole->high),
                    "%s, seed %lu", tpi_formats[type].name, seed);
            free(letters);
            free(mixed);
        }
        cr_expect_eq(sizes >> 2, 7, "%s has the sizes %#x", tpi_formats[type].name, sizes);
    }
}

Test(patterns, runs_are_short_and_long)
{
    const size_t count = 8000;
    uint32_t *const out = whole_input(TP_U32, TPI_RUNS, 0, count);
    size_t shortest = count;
    size_t longest = 0;
    for (size_t i = 1, start = 0; i < count; i++) {
        if (out[i] != out[start]) {
            shortest = tpi_min(shortest, i - start);
            longest = tpi_max(longest, i - start);
            start = i;
        }
    }
    cr_expect(shortest == 1 && longest > 128, "from %zu to %zu", shortest, longest);
    free(out);
}

Test(patterns, sorted_rises_or_falls)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        for (uint64_t seed = 0; seed < 8; seed++) {
            void *const out = whole_input(type, TPI_SORTED, seed, COUNT);
            const long double direction = seed % 2 ? -1 : 1;
            size_t steps = 0;
            for (size_t i = 1; i < COUNT; i++) {
                const long double step = value_at(type, out, i) - value_at(type, out, i - 1);
                REQUIRE(step * direction >= 0, "%s turns at %zu", tpi_formats[type].name, i);
                steps += step != 0;
            }
            cr_expect_geq(steps, tpi_size_of(type) >= 4 ? COUNT - 1 : 30);
            free(out);
        }
    }
}

Test(patterns, large_terms_cancel_in_sums_and_dot_products)
{
    const float large = 0x1p20F;
    for (size_t count = 2; count < 300; count++) {
        tpi_recipe recipe = {.pattern = TPI_CANCELLING, .seed = count};
        float *const a = generated(recipe, *tpi_whole_domain(TP_F32), count);
        recipe.operand = 1;
        float *const b = generated(recipe, *tpi_whole_domain(TP_F32), count);
        size_t terms = 0;
        long double sums[3] = {0};
        for (size_t i = 0; i < count; i++) {
            if (fabsf(a[i]) > large) {
                terms++;
                sums[0] += a[i];
                sums[1] += b[i];
                sums[2] += (long double)a[i] * b[i];
            }
        }
        REQUIRE(terms >= 2 && (count < 5 || terms < count) && sums[0] == 0 && sums[1] == 0 &&
                    (count < 4 || sums[2] == 0),
                "count %zu has %zu terms: %Lg, %Lg, %Lg", count, terms, sums[0], sums[1], sums[2]);
        free(a);
        free(b);
    }
}

Test(patterns, wide_spans_many_binades)
{
    static const struct {
        tp_type type;
        int least;
        int most;
    } spans[] = {{TP_F16, -7, 6}, {TP_F32, -40, 39}, {TP_F64, -40, 39},
                 {TP_U8, 0, 7},   {TP_I32, 0, 30},   {TP_U64, 0, 63}};
    for (size_t row = 0; row < COUNT_OF(spans); row++) {
        const tp_type type = spans[row].type;
        const size_t count = 5000;
        void *const out = whole_input(type, TPI_WIDE, 0, count);
        for (int binade = spans[row].least; binade <= spans[row].most; binade++) {
            size_t found = 0;
            for (size_t i = 0; i < count && found < 10; i++)
                found += ilogbl(value_at(type, out, i)) == binade;
            REQUIRE(found == 10, "%s has too few at 2^%d", tpi_formats[type].name, binade);
        }
        free(out);
    }
}

Test(patterns, round_has_whole_numbers_halves_and_decimals)
{
    const size_t count = 16000;
    float *const out = whole_input(TP_F32, TPI_ROUND, 0, count);
    size_t wholes = 0;
    size_t halves = 0;
    size_t tenths = 0;
    for (size_t i = 0; i < count; i++) {
        wholes += out[i] == floorf(out[i]);
        halves += out[i] - floorf(out[i]) == 0.5F;
        tenths += out[i] == 0.1F;
    }
    cr_expect(wholes > count / 4 && halves > count / 20 && tenths > 0, "%zu, %zu, %zu", wholes,
              halves, tenths);
    free(out);
}

static void check_exhaustive(tpi_domain domain, uint64_t phase, uint64_t divisor)
{
    const tp_type type = domain.type;
    const tpi_order order = tpi_order_of(type);
    const uint64_t size = tpi_domain_size(&domain);
    const uint64_t low = tpi_rank_of(order, domain.low);
    const uint64_t finite = tpi_rank_of(order, domain.high) - low + 1;
    const uint64_t infinity = tpi_rank_of(order, tpi_infinity_bits(type));
    const size_t count = size * divisor + COUNT;
    const tpi_recipe recipe = {.pattern = TPI_EXHAUSTIVE, .phase = phase, .divisor = divisor};
    void *const out = generated(recipe, domain, count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t number = (i + phase) / divisor % size;
        const uint64_t rank = number < finite ? low + number : infinity + number - finite;
        REQUIRE(tpi_load(type, out, i) == (tpi_bits_of(order, rank) & tpi_all_bits(type)),
                "%s [%#lx, %#lx], element %zu", tpi_formats[type].name, domain.low, domain.high, i);
    }
    free(out);
}

Test(patterns, exhaustive_counts_through_the_domain)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        for (uint64_t number = 0; number < fewer_if_emulated(100); number++) {
            const tpi_domain domain = sample_domain(type, number);
            if (tpi_domain_size(&domain) <= 1 << 16)
                check_exhaustive(domain, number * number * 7, number % 4 ? 1 : 3);
        }
    }
}

Test(patterns, long_inputs_have_no_period_that_is_a_power_of_two)
{
    enum {
        WINDOW = 20000
    };
    static int32_t early[WINDOW];
    static int32_t late[WINDOW];
    static const tpi_pattern constant[] = {TPI_PLAIN,      TPI_CONSTANT, TPI_EXTREME,
                                           TPI_EXHAUSTIVE, TPI_SORTED,   TPI_SIGNS};
    for (tpi_pattern pattern = 0; pattern < TPI_PATTERN_COUNT; pattern++) {
        bool exempt = false;
        for (size_t i = 0; i < COUNT_OF(constant); i++)
            exempt = exempt || pattern == constant[i];
        for (int bits = 14; !exempt && bits <= 36; bits += 2) {
            const tpi_recipe recipe = {.pattern = pattern, .seed = 1};
            const size_t period = (size_t)1 << bits;
            const size_t count = 8 * period;
            tpi_generate(&recipe, tpi_whole_domain(TP_I32), count, 0, WINDOW, early);
            tpi_generate(&recipe, tpi_whole_domain(TP_I32), count, period, WINDOW, late);
            REQUIRE(memcmp(early, late, sizeof late) != 0, "pattern %d, 2^%d", pattern, bits);
        }
    }
}
