/* What holds for every pattern, type and domain. */
#include "corpus/cache.h"
#include "corpus/fill.h"
#include "corpus/samples.h"

#include "fpenv/control.h"

#include <pthread.h>
#include <xxhash.h>

enum {
    DOMAINS = 400,
    PINNED_DOMAINS = 64,
    LONGEST = 600,
    FENCE = 64,
    FENCE_BYTE = 0xa5,
};

typedef struct sample {
    tpi_domain domain;
    tpi_recipe recipe;
    size_t count;
    size_t first;
    size_t length;
    uint64_t word;
} sample;

#define SAMPLE_FORMAT "%s in [%#lx, %#lx], pattern %d, seed %lu, %zu + %zu of %zu"
#define SAMPLE_FIELDS(s)                                                                        \
    tpi_formats[(s)->domain.type].name, (s)->domain.low, (s)->domain.high, (s)->recipe.pattern, \
        (s)->recipe.seed, (s)->first, (s)->length, (s)->count

/* Some slices lie across the places where a tile, a float index or a stream's counter ends. */
static void sample_patterns(size_t domains, unsigned least, unsigned count,
                            void (*check)(const sample *))
{
    static const size_t places[] = {0, 0, 0, 0, TPI_TILE, 1 << 24, 1 << TPI_EPOCH_BITS, 1L << 33};
    uint64_t number = 0;
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        for (uint64_t i = 0; i < domains * count; i++, number++) {
            const uint64_t word = tpi_random(number, 20);
            const size_t length = 1 + ((word >> 8) % LONGEST >> (word >> 4) % 8);
            const size_t first = tpi_excess(places[word % 8], (word >> 24) % length);
            const sample next = {sample_domain(type, i / count),
                                 sample_recipe((tpi_pattern)(least + i % count), number),
                                 first + length,
                                 first,
                                 length,
                                 tpi_random(number, 21)};
            check(&next);
        }
    }
}

/* A group's samples, and so its pinned digests, stay as they are when patterns are added. */
static void for_each_sample(size_t domains, void (*check)(const sample *))
{
    sample_patterns(domains, 0, TPI_NEAR_EXTREME, check);
    sample_patterns(domains, TPI_NEAR_EXTREME, TPI_PATTERN_COUNT - TPI_NEAR_EXTREME, check);
}

static void generate(const sample *s, void *out)
{
    tpi_generate(&s->recipe, &s->domain, s->count, s->first, s->length, out);
}

static void check_domain(const sample *s)
{
    const tp_type type = s->domain.type;
    const tpi_order order = tpi_order_of(type);
    const uint64_t floor =
        tpi_is_float(type) ? tpi_power_of_two(type, (1 - tpi_bias(type)) / 2) : 0;
    const bool avoids =
        s->recipe.avoid_subnormals && s->recipe.pattern != TPI_EXHAUSTIVE &&
        tpi_max(s->domain.low & order.reversed, s->domain.high & order.reversed) >= floor;
    uint64_t out[LONGEST];
    generate(s, out);
    for (size_t i = 0; i < s->length; i++) {
        const uint64_t bits = tpi_load(type, out, i);
        const uint64_t magnitude = bits & order.reversed;
        if (tpi_domain_clamp(&s->domain, bits) != bits ||
            (avoids && magnitude && magnitude < floor))
            cr_assert_fail(SAMPLE_FORMAT ": element %zu is %#lx", SAMPLE_FIELDS(s), i, bits);
    }
}

Test(invariants, elements_stay_in_the_domain)
{
    for_each_sample(fewer_if_emulated(DOMAINS), check_domain);
}

static void check_slices(const sample *s)
{
    const size_t size = tpi_size_of(s->domain.type);
    const size_t skipped = tpi_below(s->word, s->length);
    const size_t length = tpi_below(s->word << 16, s->length - skipped + 1);
    const size_t misalignment = s->word % FENCE;
    unsigned char whole[8 * LONGEST];
    unsigned char expected[8 * LONGEST + 2 * FENCE];
    unsigned char actual[sizeof expected];
    generate(s, whole);
    memset(expected, FENCE_BYTE, sizeof expected);
    memset(actual, FENCE_BYTE, sizeof actual);
    memcpy(expected + misalignment, whole + skipped * size, length * size);
    tpi_generate(&s->recipe, &s->domain, s->count, s->first + skipped, length,
                 actual + misalignment);
    if (memcmp(expected, actual, sizeof actual) != 0)
        cr_assert_fail(SAMPLE_FORMAT ": %zu elements from %zu on", SAMPLE_FIELDS(s), length,
                       skipped);
}

static void on_each_path(void (*test)(void))
{
    static const tp_tier paths[] = {TP_TIER_SCALAR, TP_TIER_AVX2, TP_TIER_AVX512};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (tp_cpu_has(paths[i])) {
            tpi_generate_with(paths[i]);
            test();
        }
    }
}

static void check_all_slices(void)
{
    for_each_sample(fewer_if_emulated(DOMAINS), check_slices);
}

Test(invariants, any_slice_has_the_same_elements_and_writes_nothing_else)
{
    on_each_path(check_all_slices);
}

/* One long call copies tiles and aligns its stores, which calls for rows do not. */
Test(invariants, a_long_input_equals_its_rows)
{
    enum {
        ROW = 331,
        COUNT = 110 * ROW,
    };
    static uint64_t whole[COUNT];
    static uint64_t rows[COUNT];
    for (uint64_t number = 0; number < fewer_if_emulated(2000); number++) {
        const tp_type type = (tp_type)(number % TP_TYPE_COUNT);
        const tpi_domain domain = sample_domain(type, number % 47);
        const tpi_recipe recipe = sample_recipe((tpi_pattern)(number % TPI_PATTERN_COUNT), number);
        const sample s = {domain, recipe, number + COUNT, number, COUNT, 0};
        generate(&s, whole);
        for (size_t at = 0; at < COUNT; at += ROW)
            tpi_generate(&recipe, &domain, s.count, s.first + at, ROW,
                         (char *)rows + at * tpi_size_of(type));
        REQUIRE(memcmp(whole, rows, COUNT * tpi_size_of(type)) == 0, SAMPLE_FORMAT,
                SAMPLE_FIELDS(&s));
        for (size_t i = 0; i < COUNT && recipe.pattern == TPI_ORDINARY; i++)
            REQUIRE(tpi_domain_clamp(&domain, tpi_load(type, whole, i)) == tpi_load(type, whole, i),
                    SAMPLE_FORMAT ": element %zu is outside", SAMPLE_FIELDS(&s), i);
    }
}

/* If one of these changes, so must TPI_GENERATOR_VERSION. */
static const uint64_t pinned_digests[TPI_PATTERN_COUNT] = {
    0x2df9ae64efae254b, 0x92b6dbcd5d0d664c, 0x22b6aed87cbf5cd0, 0x340274639f405c91,
    0x1c0a15f20a7b7b8e, 0xdf0850104fd5af95, 0x170425f363849c67, 0xb34a750730adaf0d,
    0x6510493371c1d33d, 0x86d65beded3312a3, 0x8a44a13e9443bad9, 0xe97aa8a66d1ee93e,
    0xccff95d51d31ef0f, 0xf10cde72e3eef471, 0x0d3e1d1b01e0170a, 0x284b3e432b79bf0d,
    0x2a15c5d94fb6229d, 0xc2794fff0300a482, 0x4c4c5e94bb8dc8b1, 0x6134428638ff4900,
};

static _Thread_local uint64_t digests[TPI_PATTERN_COUNT];

static void add_to_digest(const sample *s)
{
    uint64_t out[LONGEST];
    uint64_t *const digest = &digests[s->recipe.pattern];
    generate(s, out);
    *digest = XXH64(out, s->length * tpi_size_of(s->domain.type), *digest);
}

static void *take_digests(void *out)
{
    memset(digests, 0, sizeof digests);
    for_each_sample(PINNED_DOMAINS, add_to_digest);
    return memcpy(out, digests, sizeof digests);
}

static void expect_pinned(const uint64_t *actual)
{
    for (int pattern = 0; pattern < TPI_PATTERN_COUNT; pattern++)
        cr_expect_eq(actual[pattern], pinned_digests[pattern], "pattern %d has the digest 0x%016lx",
                     pattern, actual[pattern]);
}

static void check_digests_in_each_mode(void)
{
    const uint32_t lowest_rounding_bit = TPI_FP_ROUNDING_BITS & -TPI_FP_ROUNDING_BITS;
    for (uint32_t mode = 0; mode < 4; mode++) {
        uint64_t actual[TPI_PATTERN_COUNT];
        const uint32_t control =
            TPI_FP_DEFAULT | mode * lowest_rounding_bit | (mode % 2 ? TPI_FP_FLUSH_BITS : 0);
        tpi_fp_write(control);
        take_digests(actual);
        const uint32_t after = tpi_fp_read();
        tpi_fp_write(TPI_FP_DEFAULT);
        cr_expect_eq(after, control, "the control word became %#x", after);
        expect_pinned(actual);
    }
}

Test(invariants, bytes_are_pinned_on_every_path_and_in_every_mode)
{
    on_each_path(check_digests_in_each_mode);
}

Test(invariants, threads_that_start_together_get_the_same_bytes)
{
    enum {
        THREADS = 3
    };
    pthread_t threads[THREADS];
    uint64_t actual[THREADS][TPI_PATTERN_COUNT];
    for (size_t i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, take_digests, actual[i]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        cr_assert_eq(pthread_join(threads[i], NULL), 0);
        expect_pinned(actual[i]);
    }
}
