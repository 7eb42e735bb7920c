/* What a case does to a pattern's values: strings, repeated inputs, and nearly equal ones. */
#include "case/input.h"

#include "base/random.h"

#include <criterion/criterion.h>

enum {
    LENGTH = 300,
    SEEDS = 40,
};

static const tp_site_ words = {.kind = TPI_SITE_IN, .type = TP_I16, .size = sizeof(int16_t)};
static const tp_site_ bytes = {.kind = TPI_SITE_IN, .type = TP_I8, .size = 1};

static tpi_item input_of(const tp_site_ *site, size_t width, long double min, long double max)
{
    tpi_item item = {.site = site, .width = width, .height = 1, .type = site->type};
    cr_assert(tpi_make_domain(site->type, min, max, false, &item.domain));
    return item;
}

static void check_string(const tpi_case *self, tpi_item item)
{
    int16_t whole[LENGTH + 1];
    item.is_string = true;
    tpi_fill_input(self, &item, 0, item.width, whole);
    for (size_t i = 0; i < item.width; i++) {
        const uint64_t bits = tpi_load(item.type, whole, i);
        if ((bits == 0) != (i + 1 == item.width) || bits != tpi_input_element(self, &item, i) ||
            (bits && bits != tpi_domain_clamp(&item.domain, bits)))
            cr_assert_fail("pattern %d: element %zu of %zu is %#lx", self->pattern, i, item.width,
                           bits);
    }
}

Test(inputs, a_string_has_one_zero_which_ends_it)
{
    for (uint64_t seed = 0; seed < (uint64_t)4 * TPI_PATTERN_COUNT; seed++) {
        tpi_case self = {
            .seed = seed, .phase = seed, .pattern = (uint8_t)(seed % TPI_PATTERN_COUNT)};
        tpi_add_edit(&self, (tpi_edit){0, -1, 1, 0, TPI_EDIT_BITS});
        const size_t width = 1 + tpi_random(seed, 0) % LENGTH * (seed > 0);
        check_string(&self, input_of(&bytes, width, -128, 127));
        check_string(&self, input_of(&words, width, -3, 0));
        check_string(&self, input_of(&bytes, width, 'a', 'z'));
    }
}

Test(inputs, a_repeated_one_differs_from_its_period_only_at_its_ends)
{
    const size_t period = TPI_REPEATED_PERIOD / sizeof(int16_t);
    const tpi_item item = input_of(&words, ((size_t)1 << 32) + 5, 0, 30000);
    tpi_case self = {.pattern = TPI_ORDINARY, .repeats = true};
    tpi_add_edit(&self, (tpi_edit){7, -2, 1, 0, TPI_EDIT_BITS});
    tpi_add_edit(&self, (tpi_edit){7, (int32_t)(3 * period), 1, 0, TPI_EDIT_BITS});
    cr_expect_eq(tpi_input_element(&self, &item, item.width - 2), 7);
    for (size_t i = 0; i < 100; i++)
        cr_expect_eq(tpi_input_element(&self, &item, i),
                     tpi_input_element(&self, &item, i * 3 * period + i));
    cr_expect_eq(tpi_input_element(&self, &item, 0), tpi_input_element(&self, &item, 3 * period));
    cr_expect_neq(tpi_input_element(&self, &item, 1),
                  tpi_input_element(&self, &item, ((size_t)1 << 31) + 1));

    tpi_add_edit(&self, (tpi_edit){9, 0, TPI_TO_THE_END, 0, TPI_EDIT_BITS});
    cr_expect_eq(tpi_input_element(&self, &item, 5 * period), 9);
    cr_expect_eq(tpi_input_element(&self, &item, item.width - 1), 9);
}

Test(inputs, nearly_equal_ones_differ_by_a_little_within_their_bounds)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const tpi_case self = {.seed = seed, .pattern = TPI_ORDINARY, .relation = TPI_NEARLY_EQUAL};
        tpi_item item = input_of(&words, (size_t)10 * LENGTH, -50, 50);
        int16_t values[2][10 * LENGTH];
        for (item.operand = 0; item.operand < 2; item.operand++)
            tpi_fill_input(&self, &item, 0, item.width, values[item.operand]);
        item.operand = 1;
        for (size_t i = 0; i < item.width; i++)
            if (abs(values[0][i] - values[1][i]) > 8 || abs(values[1][i]) > 50 ||
                (uint16_t)values[1][i] != tpi_input_element(&self, &item, i))
                cr_assert_fail("seed %lu: element %zu", seed, i);
        cr_expect(memcmp(values[0], values[1], sizeof values[0]) != 0);
    }
}
