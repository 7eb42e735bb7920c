/* Starts an experiment from a case that is chosen by hand, with no plan and no search. */
#ifndef TESTS_EXPLAIN_FAILING_H
#define TESTS_EXPLAIN_FAILING_H

#include "engine/direct.h"
#include "engine/group.h"
#include "explain/describe.h"
#include "explain/shrink.h"

#include <math.h>

#define BODY(name) static void name(void *unused __attribute__((unused)))

static inline tpi_case ordinary_case(uint32_t length)
{
    return (tpi_case){.seed = 1, .lengths = {length}, .pattern = TPI_ORDINARY};
}

/* The reference and VECTOR_TIER of one body, and an experiment on them. */
typedef struct subject {
    tpi_test test;
    tpi_side_options options;
    tpi_group *group;
    tpi_pair pair;
    tpi_experiment experiment;
    tpi_failure failure;
} subject;

/* The case must fail. Time is not limited, so a slow machine gets the same answers. */
static inline void open_subject(subject *self, void (*body)(void *), tpi_case failing)
{
    *self = (subject){
        .test =
            {.written = {.suite = "", .name = "", .body = body, .options = tp_unset_test_options_},
             .parameter_number = -1},
        .options = {.test = &self->test, .reference_tier = TP_TIER_SCALAR},
    };
    self->group = tpi_open_group(&self->options);
    cr_assert(self->group);
    tpi_start_pair(&self->pair, self->group->reference, tpi_tested_side(self->group, VECTOR_TIER),
                   &self->group->pool.arena);
    const tpi_finding *const finding = tpi_try(&self->pair, &failing);
    cr_assert(finding->fault, "the case to start from passes");
    tpi_start_experiment(&self->experiment, &failing, finding);
    self->experiment.pair = &self->pair;
    self->experiment.deadline = INFINITY;
}

/* Runs the best case again, and describes it in `failure`. */
static inline void describe_best(subject *self)
{
    cr_assert_eq(tpi_try_case(&self->experiment, &self->experiment.best), TPI_FAILS);
    tpi_describe(&self->failure, &self->experiment.best, &self->pair.finding, false);
}

#endif
