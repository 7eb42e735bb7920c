/* Random arrays and planes between guard pages, against the model. */
#include "compare/support.h"
#include "fpenv/control.h"

#include <criterion/criterion.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    ARENA_BYTES = 1 << 16,
    LONGEST_ROW = 3000, /* bytes; several times what is judged after a failed screen */
    MOST_ROWS = 4,
};

typedef struct plane {
    unsigned char *origin;
    ptrdiff_t stride;
} plane;

typedef struct scene {
    tp_type type;
    size_t width;
    size_t height;
    plane expected;
    plane actual;
} scene;

static unsigned char *arenas[2];

static void map_arenas(void)
{
    for (size_t side = 0; side < 2; side++) {
        arenas[side] = guarded_memory(ARENA_BYTES);
        for (size_t i = 0; i < ARENA_BYTES / 8; i++)
            tpi_store(TP_U64, arenas[side], i, random_word());
    }
}

TestSuite(arrays, .init = map_arenas);

/* Against either guard, or at any byte between. */
static plane place_plane(const scene *shape, unsigned char *arena)
{
    const size_t size = tpi_size_of(shape->type);
    const size_t stride = shape->width + random_below(2) * random_below(9);
    const size_t last_row = (shape->height - 1) * stride * size;
    const size_t room = ARENA_BYTES - last_row - shape->width * size;
    const size_t starts[] = {0, room, random_below(room)};
    unsigned char *const lowest = arena + starts[random_below(3)];
    if (random_below(4))
        return (plane){lowest, (ptrdiff_t)stride};
    return (plane){lowest + last_row, -(ptrdiff_t)stride};
}

static unsigned char *element(const scene *s, plane p, size_t index)
{
    const ptrdiff_t at = (ptrdiff_t)(index / s->width) * p.stride + (ptrdiff_t)(index % s->width);
    return p.origin + at * (ptrdiff_t)tpi_size_of(s->type);
}

static uint64_t bits_at(const scene *s, plane p, size_t index)
{
    return tpi_load(s->type, element(s, p, index), 0);
}

/* Up to `most_bits` random bits, of either sign. */
static uint64_t random_step(size_t most_bits)
{
    const uint64_t step = random_word() >> (64 - most_bits);
    return random_below(2) ? step : -step;
}

/* Values cluster round one, and how many differ and by how much varies from scene to scene, so
 * that groups are skipped, screened and judged in every mixture. */
static scene random_scene(size_t most_rows)
{
    scene s = {.type = (tp_type)random_below(TP_TYPE_COUNT), .height = 1 + random_below(most_rows)};
    const size_t bits = 8 * tpi_size_of(s.type);
    s.width = 1 + random_below(LONGEST_ROW >> random_below(8)) / tpi_size_of(s.type);
    s.expected = place_plane(&s, arenas[0]);
    s.actual = place_plane(&s, arenas[1]);

    uint64_t specials[MOST_SPECIALS];
    const size_t special_count = special_encodings(s.type, specials);
    const uint64_t centre = random_below(2) ? random_word() : specials[random_below(special_count)];
    const size_t spread = 1 + random_below(bits);
    const size_t error = 1 + random_below(random_below(2) ? 3 : bits);
    const size_t one_change_in = (size_t)1 << 3 * random_below(4);
    const size_t one_special_in = (size_t)8 << 4 * random_below(4);
    for (size_t i = 0; i < s.width * s.height; i++) {
        uint64_t expected = centre + random_step(spread);
        uint64_t actual = expected + (random_below(one_change_in) ? 0 : random_step(error));
        if (!random_below(one_special_in))
            expected = specials[random_below(special_count)];
        if (!random_below(one_special_in))
            actual = specials[random_below(special_count)];
        tpi_store(s.type, element(&s, s.expected, i), 0, expected);
        tpi_store(s.type, element(&s, s.actual, i), 0, actual);
    }
    return s;
}

/* The value, a neighbour of it, or 0. */
static double near_or_unset(long double value)
{
    const double limit = isnan(value) ? 1 : fmin(fabs((double)value), DBL_MAX);
    const double choices[] = {limit, nextafter(limit, 0), nextafter(limit, DBL_MAX), 0, 0, 0};
    return choices[random_below(sizeof choices / sizeof *choices)];
}

/* Sets each limit at the boundary for a pair that differs. */
static tp_tolerance random_tolerance(const scene *s)
{
    size_t index = random_below(s->width * s->height);
    while (index && bits_at(s, s->expected, index) == bits_at(s, s->actual, index))
        index--;
    const uint64_t expected = bits_at(s, s->expected, index);
    const uint64_t actual = bits_at(s, s->actual, index);
    const long double value = tpi_value_of(s->type, expected);
    const long double difference = tpi_value_of(s->type, actual) - value;
    tp_tolerance tolerance = {0};
    tolerance.ulp = near_or_unset(model_pair(s->type, expected, actual, &tolerance).distance);
    tolerance.abs = near_or_unset(difference);
    tolerance.rel = near_or_unset(difference / value);
    tolerance.mask = random_below(6) ? 0 : random_word() | 4;
    tolerance.nan = (tp_nan_policy)random_below(2);
    tolerance.zero = (tp_zero_policy)random_below(3);
    return tolerance;
}

Test(arrays, comparisons_follow_the_model)
{
    for (size_t round = 0; round < affordable(30000); round++) {
        const scene s = random_scene(MOST_ROWS);
        const tp_tolerance tolerance = random_tolerance(&s);
        tp_comparison wanted = {0};
        uint64_t worst = 0;
        for (size_t i = 0; i < s.width * s.height; i++) {
            const uint64_t expected = bits_at(&s, s.expected, i);
            const uint64_t actual = bits_at(&s, s.actual, i);
            model_add(&wanted, &worst, i, model_pair(s.type, expected, actual, &tolerance));
        }
        FOR_EACH_PATH
        {
            tp_comparison got;
            tpi_fp_write(mode_word(random_below(MODE_COUNT)));
            const tp_status status =
                tp_compare_2d(s.type, s.expected.origin, s.expected.stride, s.actual.origin,
                              s.actual.stride, s.width, s.height, &tolerance, &got);
            tpi_fp_write(TPI_FP_DEFAULT);
            REQUIRE(status == TP_OK, "round %zu is refused", round);
            ASSERT_SAME(got, wanted, "round %zu, %s", round, tpi_formats[s.type].name);
        }
    }
}

Test(arrays, one_changed_byte_is_found_at_every_length)
{
    memset(arenas[0], 0, ARENA_BYTES);
    memset(arenas[1], 0, ARENA_BYTES);
    for (size_t count = 1; count < affordable(700) + 100; count++) {
        const unsigned char *const expected = arenas[0] + ARENA_BYTES - count;
        for (size_t index = 0; index < count; index++) {
            const tp_comparison wanted = {1, index, index, 1};
            arenas[1][index] = 1;
            FOR_EACH_PATH
            {
                tp_comparison got;
                tp_compare(TP_U8, expected, arenas[1], count, NULL, &got);
                ASSERT_SAME(got, wanted, "length %zu", count);
            }
            arenas[1][index] = 0;
        }
    }
}

static int model_bucket(tp_type type, uint64_t distance)
{
    if (tpi_is_float(type) && distance == TP_ULP_INFINITE)
        return TPI_BUCKET_INFINITE;
    int bucket = 0;
    while (distance > tpi_bucket_limit(bucket))
        bucket++;
    return bucket;
}

Test(arrays, histograms_follow_the_model)
{
    const uint64_t limits[] = {0, 1, 2, 4, 8, 16};
    for (int bucket = 0; bucket < 6; bucket++)
        cr_expect_eq(tpi_bucket_limit(bucket), limits[bucket]);

    for (size_t round = 0; round < affordable(10000); round++) {
        const scene s = random_scene(1);
        const tpi_histogram earlier = {{[0] = 5, [3] = 7, [TPI_BUCKET_INFINITE] = 1}};
        tpi_histogram wanted = earlier;
        for (size_t i = 0; i < s.width; i++) {
            const outcome one = model_pair(s.type, bits_at(&s, s.expected, i),
                                           bits_at(&s, s.actual, i), &(tp_tolerance){0});
            wanted.counts[model_bucket(s.type, one.distance)]++;
        }
        FOR_EACH_PATH
        {
            tpi_histogram got = earlier;
            tpi_count_distances(s.type, s.expected.origin, s.actual.origin, s.width, &got);
            REQUIRE(memcmp(&got, &wanted, sizeof got) == 0, "%s: round %zu, %s",
                    tp_tier_name(tpi_widest_path->tier), round, tpi_formats[s.type].name);
        }
    }
}
