/* What the judge finds in two observations that are made by hand. */
#include "judge/judge.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    COUNT = 12, /* elements of the output */
    RESULTS = 3,
};

/* One side's run of a body with an output `y`, and with RESULTS results of `sum`. As with real
 * sides, each has its own copy of the sites. */
typedef struct run {
    tp_site_ output_site;
    tp_site_ result_site;
    int32_t y[COUNT];
    tpi_item items[2]; /* the second is like the first, and not declared */
    tpi_result results[RESULTS];
    tpi_fault fault;
    tpi_known known;
    tpi_observation seen;
} run;

static run reference;
static run tested;
static tpi_finding finding;

static void start_run(run *self, uint8_t poison)
{
    *self = (run){
        .output_site = {.kind = TPI_SITE_OUT, .type = TP_I32, .size = 4, .name = "y", .file = ""},
        .result_site =
            {.kind = TPI_SITE_RESULT, .type = TP_I32, .size = 4, .name = "sum", .file = ""},
        .seen = {.declared = true,
                 .comparable = COUNT + RESULTS,
                 .items = self->items,
                 .item_count = 1,
                 .results = self->results,
                 .result_count = RESULTS},
    };
    tpi_item *const output = &self->items[0];
    *output = (tpi_item){.site = &self->output_site, .width = COUNT, .height = 1};
    output->data = self->y;
    output->type = TP_I32;
    output->poison = poison;
    output->poisoned = output->compared = true;
    self->items[1] = *output;
    for (int32_t i = 0; i < COUNT; i++)
        self->y[i] = 100 * i;
    for (size_t i = 0; i < RESULTS; i++)
        self->results[i] = (tpi_result){.site = &self->result_site, .bits = i};
}

static void start(void)
{
    start_run(&reference, 0xa5);
    start_run(&tested, 0x5a);
}

TestSuite(judge, .init = start);

/* Returns the kind of fault that `finding` then has. */
static tpi_fault_kind judge(void)
{
    tpi_judge(&finding, &reference.seen, &tested.seen, (tp_tier[]){TP_TIER_SCALAR, TP_TIER_AVX2});
    return finding.fault ? finding.fault->kind : TPI_NO_FAULT;
}

static void leave_unwritten(run *self, size_t index)
{
    memset(&self->y[index], self->items[0].poison, sizeof *self->y);
}

static void give_fault(run *self, tpi_fault_kind kind)
{
    self->fault.kind = kind;
    self->seen.fault = &self->fault;
    self->seen.fault_count = 1;
}

static void give_known(run *self, tp_known_kind_ kind, tp_tier tier, bool holds)
{
    self->known = (tpi_known){.tiers = tpi_tier_bit(tier), .kind = kind, .holds = holds};
    self->seen.known = &self->known;
    self->seen.known_count = 1;
}

Test(judge, passes_equal_runs_and_counts_their_values)
{
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect_eq(finding.ending, TPI_FINISHED);
    cr_expect_eq(finding.compared, COUNT + RESULTS);
    cr_expect(!finding.not_compared && !finding.max_ulp && !finding.known);
}

Test(judge, finds_the_first_mismatch_and_counts_all)
{
    tested.y[3] += 1;
    tested.y[4] -= 5;
    tested.y[COUNT - 1] += 2;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect_str_eq(finding.fault->name, "y");
    cr_expect_not(finding.in_reference);
    cr_expect(finding.first == 3 && finding.mismatches == 3 && finding.elements == COUNT);
    cr_expect_eq(finding.max_ulp, 5);
    cr_expect_eq(tpi_found_bits(&finding, TPI_REFERENCE, 3), 300);
    cr_expect_eq(tpi_found_bits(&finding, TPI_TESTED, 3), 301);
    cr_expect_eq(tpi_next_mismatch(&finding, 4), 4);
    cr_expect_eq(tpi_next_mismatch(&finding, 5), COUNT - 1);
    cr_expect_eq(tpi_next_mismatch(&finding, COUNT), COUNT);
}

Test(judge, numbers_a_plane_by_its_rows_and_ignores_the_gaps)
{
    run *const runs[] = {&reference, &tested};
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
        runs[role]->items[0].width = runs[role]->items[0].height = 3;
        runs[role]->items[0].data_stride = 4;
    }
    tested.y[3]++;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    tested.y[2 * 4 + 1]++;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect(finding.first == 2 * 3 + 1 && finding.mismatches == 1 && finding.elements == 9);
}

Test(judge, reports_a_result_before_an_array)
{
    tested.y[0]++;
    tested.results[1].bits = 9;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect_str_eq(finding.fault->name, "sum");
    cr_expect(finding.first == 1 && finding.mismatches == 1 && finding.elements == RESULTS);
    cr_expect_eq(tpi_found_bits(&finding, TPI_TESTED, 1), 9);
}

Test(judge, allows_the_tolerance_and_no_more)
{
    reference.items[0].tolerance.ulp = 3;
    tested.y[1] += 2;
    tested.y[5] -= 3;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.max_ulp == 3 && finding.max_is_integer);
    tested.y[5]--;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect(finding.first == 5 && finding.mismatches == 1 && finding.max_ulp == 4);
}

Test(judge, measures_floats_in_ulps)
{
    const uint32_t one = 0x3f800000;
    reference.result_site.type = tested.result_site.type = TP_F32;
    reference.results[0].tolerance.ulp = 2;
    reference.results[0].bits = one + 1;
    tested.results[0].bits = one - 1;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.max_ulp == 2 && !finding.max_is_integer);
}

Test(judge, takes_no_tolerance_from_the_tested_side)
{
    tested.items[0].tolerance.abs = INFINITY;
    tested.y[0]++;
    cr_expect_eq(judge(), TPI_DIFFERENCE);
}

Test(judge, does_not_count_values_that_may_be_anything)
{
    reference.items[0].tolerance.abs = reference.results[0].tolerance.abs = INFINITY;
    tested.y[0]++;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.compared == RESULTS - 1 && finding.not_compared == COUNT + 1);
}

Test(judge, skips_what_both_sides_left_untouched)
{
    leave_unwritten(&reference, 2);
    leave_unwritten(&tested, 2);
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.compared == COUNT - 1 + RESULTS && finding.max_ulp == 0);

    tested.y[0]++;
    tested.y[6]++;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect(finding.mismatches == 2 && tpi_next_mismatch(&finding, 1) == 6);
}

Test(judge, finds_what_only_one_side_left_untouched)
{
    leave_unwritten(&tested, 2);
    leave_unwritten(&reference, 7);
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect(finding.first == 2 && finding.mismatches == 2);
    cr_expect(tpi_found_unwritten(&finding, TPI_TESTED, 2));
    cr_expect_not(tpi_found_unwritten(&finding, TPI_REFERENCE, 2));
    cr_expect(tpi_found_unwritten(&finding, TPI_REFERENCE, 7));
}

Test(judge, finds_declarations_that_diverge)
{
    tested.output_site.name = "z";
    cr_assert_eq(judge(), TPI_DIVERGED);
    cr_expect_str_eq(finding.fault->name, "y");

    run *const runs[] = {&reference, &tested};
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
        start();
        runs[role]->seen.item_count++;
        cr_expect_eq(judge(), TPI_DIVERGED);
        start();
        runs[role]->seen.result_count--;
        cr_assert_eq(judge(), TPI_DIVERGED);
        cr_expect_str_eq(finding.fault->name, "sum");
    }
}

Test(judge, gives_both_counts_of_arrays_that_differ_in_length)
{
    tested.items[0].width--;
    cr_assert_eq(judge(), TPI_COUNTS);
    cr_expect_eq(finding.fault->counts.reference, COUNT);
    cr_expect_eq(finding.fault->counts.tested, COUNT - 1);
}

Test(judge, blames_the_side_that_has_a_fault_and_the_reference_first)
{
    tested.y[0]++;
    give_fault(&tested, TPI_CRASH);
    cr_expect(judge() == TPI_CRASH && !finding.in_reference);
    give_fault(&reference, TPI_PAST_END);
    cr_expect(judge() == TPI_PAST_END && finding.in_reference);
    tested.seen.fault = NULL;
    cr_expect(judge() == TPI_PAST_END && finding.in_reference);
}

Test(judge, blames_the_tier_for_a_difference_that_a_record_reports)
{
    give_fault(&reference, TPI_DIFFERENCE);
    cr_expect(judge() == TPI_DIFFERENCE && !finding.in_reference);
}

Test(judge, drops_a_case_only_if_both_sides_do)
{
    tested.y[0]++;
    reference.seen.ending = TPI_DROPPED;
    cr_expect_eq(judge(), TPI_DIVERGED);
    tested.seen.ending = TPI_DROPPED;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.ending == TPI_DROPPED && finding.compared == 0);
    reference.seen.ending = TPI_FINISHED;
    cr_expect_eq(judge(), TPI_DIVERGED);
}

Test(judge, lets_one_side_skip_the_test)
{
    tested.seen.ending = TPI_SKIPPED;
    cr_expect(judge() == TPI_NO_FAULT && finding.ending == TPI_SKIPPED);
}

Test(judge, excuses_a_known_failure_only_where_it_holds)
{
    tested.y[0]++;
    give_known(&tested, TPI_KNOWN_VALUES, TP_TIER_AVX2, true);
    cr_expect(judge() == TPI_NO_FAULT && finding.known == &tested.known);
    give_known(&tested, TPI_KNOWN_VALUES, TP_TIER_AVX2, false);
    cr_expect(judge() == TPI_DIFFERENCE && !finding.known);
    give_known(&tested, TPI_KNOWN_VALUES, TP_TIER_SSE2, true);
    cr_expect(judge() == TPI_DIFFERENCE && !finding.known);
    /* The tier has no code of its own, and ran that of the tier which is named. */
    tested.seen.usage.chosen = tpi_tier_bit(TP_TIER_SSE2);
    cr_expect(judge() == TPI_NO_FAULT && finding.known);
}

Test(judge, excuses_values_and_faults_apart)
{
    give_known(&reference, TPI_KNOWN_VALUES, TP_TIER_AVX2, true);
    give_fault(&tested, TPI_PAST_END);
    cr_expect_eq(judge(), TPI_PAST_END);
    reference.known.kind = TPI_KNOWN_FAULT;
    tested.y[0]++;
    cr_expect(judge() == TPI_NO_FAULT && finding.known && !finding.compared);
    reference.seen.has_returned = tested.seen.has_returned = true;
    cr_expect_eq(judge(), TPI_DIFFERENCE);
    give_fault(&tested, TPI_ASSERTION);
    cr_expect_eq(judge(), TPI_ASSERTION);
}

Test(judge, excuses_only_the_elements_that_are_named)
{
    const tpi_known_element elements[] = {{.index = 2}, {.index = 5}, {.index = 6, .item = 1}};
    give_known(&reference, TPI_KNOWN_ELEMENT, TP_TIER_AVX2, true);
    reference.seen.known_elements = elements;
    reference.seen.known_element_count = 3;
    tested.y[2] += 1000;
    cr_expect(judge() == TPI_NO_FAULT && finding.known && !finding.max_ulp);
    cr_expect_eq(finding.compared, COUNT - 2 + RESULTS);
    tested.y[3]++;
    tested.y[5]++;
    tested.y[6]++;
    cr_assert_eq(judge(), TPI_DIFFERENCE);
    cr_expect(finding.first == 3 && finding.mismatches == 2 && finding.max_ulp == 1);
    cr_expect_eq(tpi_next_mismatch(&finding, 4), 6);
    reference.known.tiers = tpi_tier_bit(TP_TIER_SSE2);
    cr_expect(judge() == TPI_DIFFERENCE && finding.mismatches == 4);
}

Test(judge, excuses_a_known_crash_but_no_hang_or_misuse)
{
    give_known(&reference, TPI_KNOWN_FAULT, TP_TIER_AVX2, true);
    cr_expect(judge() == TPI_NO_FAULT && !finding.known);
    give_fault(&tested, TPI_CRASH);
    cr_expect(judge() == TPI_NO_FAULT && finding.known == &reference.known);
    give_fault(&tested, TPI_HANG);
    cr_expect_eq(judge(), TPI_HANG);
    give_fault(&tested, TPI_MISUSE);
    cr_expect_eq(judge(), TPI_MISUSE);
    give_fault(&reference, TPI_CRASH);
    cr_expect(judge() == TPI_CRASH && finding.in_reference);
}

Test(judge, takes_the_counts_of_the_reference_for_a_side_that_is_the_same)
{
    tested.seen = (tpi_observation){.declared = true, .same_as_reference = true};
    reference.seen.unbounded = 5;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.compared == COUNT + RESULTS && finding.not_compared == 5);
    reference.seen.ending = TPI_DROPPED;
    cr_assert_eq(judge(), TPI_NO_FAULT);
    cr_expect(finding.ending == TPI_DROPPED && finding.compared == 0);
}

Test(judge, finds_only_its_own_fault_in_one_observation)
{
    const tp_tier tiers[] = {TP_TIER_SCALAR, TP_TIER_SCALAR};
    leave_unwritten(&reference, 0);
    tpi_judge(&finding, &reference.seen, &reference.seen, tiers);
    cr_expect_null(finding.fault);
    give_fault(&reference, TPI_EXIT);
    tpi_judge(&finding, &reference.seen, &reference.seen, tiers);
    cr_expect(finding.fault == &reference.fault && finding.in_reference);
}
