/* Seeded domains and recipes for the tests of the corpora. */
#ifndef TESTS_CORPUS_SAMPLES_H
#define TESTS_CORPUS_SAMPLES_H

#include "base/random.h"
#include "corpus/pattern.h"
#include "corpus/rank.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Criterion sends a message for every assertion that passes, which is slow in a long loop. */
#define REQUIRE(condition, ...)          \
    do {                                 \
        if (!(condition))                \
            cr_assert_fail(__VA_ARGS__); \
    } while (0)

static inline size_t fewer_if_emulated(size_t count)
{
    return getenv("TIERPARITY_EMULATOR") ? count / 8 : count;
}

static inline tpi_domain between(tp_type type, long double min, long double max)
{
    tpi_domain domain;
    REQUIRE(tpi_make_domain(type, min, max, false, &domain), "[%Lg, %Lg] is empty", min, max);
    return domain;
}

/* A whole input, which the caller frees. */
static inline void *generated(tpi_recipe recipe, tpi_domain domain, size_t count)
{
    void *const out = malloc(count * tpi_size_of(domain.type));
    if (!out)
        abort();
    tpi_generate(&recipe, &domain, count, 0, count, out);
    return out;
}

static inline long double value_at(tp_type type, const void *array, size_t index)
{
    return tpi_value_of(type, tpi_load(type, array, index));
}

/* The first samples have bounds as people write them; the rest have any two encodings. */
static inline tpi_domain sample_domain(tp_type type, uint64_t number)
{
    static const long double usual[][2] = {
        {NAN, NAN}, {0, 1},  {-1, 1},     {0.25, 4},  {0, NAN},    {NAN, 0},      {-100, 3},
        {5, 7},     {0, 0},  {1, 1},      {0, 1023},  {-128, 127}, {100, NAN},    {-0.0, 100},
        {-9, -2},   {0, 63}, {-1e3, NAN}, {0, 1e-40}, {-1e-40, 2}, {1e-40, 1e30},
    };

    tpi_domain domain = *tpi_whole_domain(type);
    if (number < 2 * COUNT_OF(usual)) {
        tpi_make_domain(type, usual[number / 2][0], usual[number / 2][1], number % 2, &domain);
        return domain;
    }
    const tpi_order order = tpi_order_of(type);
    const uint64_t word = tpi_random(number, 0);
    domain.non_finite = false;
    uint64_t ranks[2];
    for (uint64_t i = 0; i < 2; i++) {
        const uint64_t other = tpi_random(number, 1 + i);
        const uint64_t bits = word >> i & 1 ? other : tpi_special(tpi_whole_domain(type), other);
        ranks[i] = tpi_rank_of(order, tpi_domain_clamp(&domain, bits));
    }
    if (word >> 2 & 1)
        ranks[1] = ranks[0] + ((ranks[1] - tpi_min(ranks[0], ranks[1])) >> (word >> 8) % 64);
    domain.low = tpi_bits_of(order, tpi_min(ranks[0], ranks[1]));
    domain.high = tpi_bits_of(order, tpi_max(ranks[0], ranks[1]));
    domain.bounded = true;
    domain.non_finite = tpi_is_float(type) && word >> 3 & 1;
    return domain;
}

static inline tpi_recipe sample_recipe(tpi_pattern pattern, uint64_t number)
{
    const uint64_t word = tpi_random(number, 10);
    return (tpi_recipe){
        .pattern = pattern,
        .seed = number,
        .phase = tpi_random(number, 11) >> (1 + word % 63),
        .divisor = word >> 8 & 1 ? 1 : 1 + (word >> 16) % 40,
        .width = word >> 10 & 1 ? 1 + (word >> 40) % 70 : 0,
        .operand = (uint32_t)(word >> 32) % 5,
        .avoid_subnormals = word >> 9 & 1,
    };
}

#endif
