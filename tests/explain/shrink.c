/* The shrinker keeps what a failure needs, and nothing else. */
#include "explain/failing.h"

#include "case/input.h"

static subject shrunk;
static const tpi_case *const best = &shrunk.experiment.best;

static void shrink(void (*body)(void *), tpi_case failing)
{
    open_subject(&shrunk, body, failing);
    tpi_shrink(&shrunk.experiment);
    describe_best(&shrunk);
}

static void close_sides(void)
{
    tpi_close_group(shrunk.group);
}

TestSuite(shrink, .fini = close_sides);

static uint64_t best_length(unsigned axis)
{
    return tpi_best_item(&shrunk.experiment, TPI_SITE_LENGTH, axis)->value;
}

static const tpi_item *best_input(void)
{
    return tpi_best_item(&shrunk.experiment, TPI_SITE_IN, 0);
}

static size_t count_not_plain(void)
{
    const tpi_item *const input = best_input();
    size_t count = 0;
    for (size_t i = 0; i < tpi_elements(input); i++)
        count += tpi_input_element(best, input, i) != tpi_domain_plain(&input->domain);
    return count;
}

static size_t least_wrong;

BODY(wrong_when_long)
{
    TP_LENGTH(n);
    TP_IN(int32_t, x, n);
    TP_OUT(int32_t, y, n);
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] ^ (on_vector_tier() && n >= least_wrong);
}

Test(shrink, reaches_the_least_length_and_plain_values)
{
    least_wrong = 37;
    shrink(wrong_when_long, ordinary_case(300));
    cr_expect_eq(best_length(0), least_wrong);
    cr_expect_eq(count_not_plain(), 0);
}

Test(shrink, finds_a_threshold_among_long_lengths)
{
    least_wrong = 5003;
    shrink(wrong_when_long, ordinary_case(40000));
    cr_expect_eq(best_length(0), least_wrong);
}

Test(shrink, undoes_a_layout_that_does_not_matter)
{
    least_wrong = 1;
    tpi_case failing = ordinary_case(20);
    memset(failing.places, TPI_PLACE_OFFSET + 2, sizeof failing.places);
    failing.fp_mode = TPI_FP_UPWARD;
    shrink(wrong_when_long, failing);
    cr_expect(best->places[0] == TPI_PLACE_ALIGNED && best->places[1] == TPI_PLACE_ALIGNED);
    cr_expect_eq(best->fp_mode, TPI_FP_NEAREST);
}

BODY(wrong_in_a_corner)
{
    TP_LENGTH(width, .max = 100, .multiple_of = 4);
    TP_LENGTH(height, .max = 100);
    TP_EACH(int, mode, 0, 9);
    TP_RESULT(on_vector_tier() && width > 9 && height > 2 && mode >= 4);
}

Test(shrink, takes_every_length_and_choice_down)
{
    shrink(wrong_in_a_corner, (tpi_case){.lengths = {20, 50}, .choices = {8}});
    cr_expect(best_length(0) == 12 && best_length(1) == 3);
    cr_expect_eq(best->choices[0], 4);
}

BODY(wrong_for_a_large_value)
{
    TP_LENGTH(n);
    TP_IN(uint8_t, x, n);
    TP_OUT(uint8_t, y, n);
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] ^ (on_vector_tier() && i >= 5 && x[i] >= 200);
}

Test(shrink, keeps_only_the_element_that_matters)
{
    shrink(wrong_for_a_large_value, ordinary_case(300));
    cr_assert_eq(best_length(0), 6);
    cr_expect_eq(count_not_plain(), 1);
    cr_expect_eq(tpi_input_element(best, best_input(), 5), 200);
}

/* Every length but 0 fails, and the short ones in another way than the long ones. */
BODY(two_faults)
{
    TP_LENGTH(n);
    TP_OUT(uint8_t, y, n);
    memset(y, on_vector_tier() && n < 20, n + (on_vector_tier() && n >= 20));
}

Test(shrink, keeps_the_kind_of_fault)
{
    shrink(two_faults, ordinary_case(100));
    cr_expect_eq(shrunk.failure.fault.kind, TPI_PAST_END);
    cr_expect_eq(best_length(0), 20);
}

Test(shrink, changes_nothing_once_its_time_is_up)
{
    least_wrong = 1;
    open_subject(&shrunk, wrong_when_long, ordinary_case(300));
    shrunk.experiment.deadline = -1;
    tpi_shrink(&shrunk.experiment);
    cr_expect_eq(best_length(0), 300);
}
