/* TIERPARITY_BENCH: times a tier and its reference on the body's own cases. */

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/random.h"
#include "engine/phases.h"

#include <math.h>
#include <stdlib.h>

enum {
    MEASUREMENTS = 13,
    MOST_RUNS = 4096, /* in one measurement */
    LONGEST_BATCH = 16,
};

static const size_t wanted_elements[TPI_TIMED_SIZE_COUNT] = {256, 16384};
static const double measurement_seconds = 1e-3;
/* The counter's coarsest step. A run that is this close to the median was not interrupted. */
static const double step_nanoseconds = 50;
/* No call is quicker, whatever is left when the readings' own cost is taken off. */
static const double least_nanoseconds = 0.25;

static size_t elements_of(const tpi_observation *seen)
{
    size_t most = tpi_max(seen->result_count, 1);
    for (size_t i = 0; i < seen->item_count; i++)
        most = tpi_max(most, tpi_elements(&seen->items[i]) / tpi_parts_of(seen->items[i].site));
    return seen->ending == TPI_FINISHED ? most : 0;
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double sort_for_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

/* A mean sees between the steps of the counter, where a median cannot. */
static double undisturbed_mean(double *runs, size_t count)
{
    const double median = sort_for_median(runs, count);
    double sum = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (fabs(runs[i] - median) <= fabs(median) / 4 + step_nanoseconds) {
            sum += runs[i];
            kept++;
        }
    return fmax(sum / (double)kept, least_nanoseconds);
}

/* The nanoseconds of one run, or 0 if a run goes wrong. */
static double measure(tpi_group *group, tpi_side *side, const tpi_case batch[LONGEST_BATCH])
{
    double runs[MOST_RUNS];
    size_t count = 0;
    const double end = tpi_wall_seconds() + measurement_seconds;
    do {
        const size_t size = tpi_clamp(count / 4, 1, LONGEST_BATCH);
        const tpi_reply reply =
            tpi_ask_alone(group, side, &(tpi_request){.cases = batch, .count = size});
        for (size_t i = 0; i < reply.count; i++) {
            const tpi_observation *const seen = reply.seen[i];
            if (seen->ending != TPI_FINISHED || seen->fault)
                return 0;
            runs[count++] = seen->nanoseconds;
        }
    } while (count + LONGEST_BATCH <= MOST_RUNS && tpi_wall_seconds() < end);
    return undisturbed_mean(runs, count);
}

/* The sides take turns, so that a change of clock speed meets both. */
static tpi_timing time_case(tpi_group *group, tp_tier tier, const tpi_case *self, size_t elements)
{
    tpi_case batch[LONGEST_BATCH];
    for (size_t i = 0; i < LONGEST_BATCH; i++) {
        batch[i] = *self;
        batch[i].timed = true;
    }
    const bool is_reference = tier == group->reference->tier;
    double times[TPI_ROLE_COUNT][MEASUREMENTS];
    for (size_t i = 0; i < MEASUREMENTS; i++) {
        times[TPI_TESTED][i] = times[TPI_REFERENCE][i] =
            measure(group, tpi_tested_side(group, tier), batch);
        if (!is_reference && times[TPI_TESTED][i] > 0)
            times[TPI_REFERENCE][i] = measure(group, group->reference, batch);
        if (times[TPI_REFERENCE][i] == 0)
            return (tpi_timing){0};
    }
    const double *const own = times[TPI_TESTED];
    const double median = sort_for_median(times[TPI_TESTED], MEASUREMENTS);
    return (tpi_timing){
        .elements = elements,
        .nanoseconds = median / (double)elements,
        .reference_nanoseconds =
            sort_for_median(times[TPI_REFERENCE], MEASUREMENTS) / (double)elements,
        .spread = (own[3 * MEASUREMENTS / 4] - own[MEASUREMENTS / 4]) / (2 * median),
    };
}

static void time_tier(tpi_search *search, tpi_verdict *verdict)
{
    const tpi_plan *const plan = &search->plan;
    tpi_search_prober alone = tpi_prober_for(search, tpi_tier_bit(verdict->tier));
    tpi_prober *const prober = &alone.prober;
    size_t timed = 0;
    for (size_t i = 0; i < plan->combination_count && !timed && !prober->stopped; i++)
        for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++) {
            tpi_case self = {.seed = (uint32_t)tpi_random(plan->seed, i), .pattern = TPI_ORDINARY};
            memcpy(self.choices, plan->combinations[i], sizeof self.choices);
            const size_t elements = tpi_fit_case(prober, &self, elements_of, wanted_elements[size]);
            if (elements <= timed)
                break;
            verdict->timings[size] = time_case(search->groups[0], verdict->tier, &self, elements);
            timed = elements;
        }
}

void tpi_time_tiers(tpi_search *search)
{
    TPI_EACH_TIER(tier, tpi_active_tiers(search))
        time_tier(search, search->runs[tier].verdict);
}
