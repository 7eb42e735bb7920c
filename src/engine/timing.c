/* TIERPARITY_BENCH: times a tier and its reference on the body's own cases. */
#include "engine/timing.h"

#include "base/arithmetic.h"
#include "base/random.h"
#include "case/stopwatch.h"

#include <math.h>
#include <stdlib.h>

enum {
    MEASUREMENTS = 13,
    MOST_RUNS = 4096, /* in one measurement */
    LONGEST_BATCH = 16,
};

static const size_t wanted_elements[TPI_TIMED_SIZE_COUNT] = {256, 16384};
static const double measurement_nanoseconds = 1e6;
/* The counter's coarsest step. A run that is this close to the median was not interrupted. */
static const double step_nanoseconds = 50;
/* No call is quicker, whatever is left when the readings' own cost is taken off. */
static const double least_nanoseconds = 0.25;
/* Besides its spread, a tier must lose by this much to count as slower. */
static const double slower_margin = 0.05;

static size_t elements_of(const tpi_observation *seen)
{
    size_t most = tpi_max(seen->result_count, 1);
    for (size_t i = 0; i < seen->item_count; i++)
        most = tpi_max(most, tpi_elements(&seen->items[i]));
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
static double measure(tpi_side *side, const tpi_case batch[LONGEST_BATCH])
{
    double runs[MOST_RUNS];
    size_t count = 0;
    const double end = tpi_nanoseconds() + measurement_nanoseconds;
    do {
        const size_t size = tpi_clamp(count / 4, 1, LONGEST_BATCH);
        side->submit(side, batch, size);
        for (size_t i = 0; i < size; i++) {
            const tpi_observation *const seen = side->collect(side);
            if (seen->ending != TPI_FINISHED || seen->fault.kind != TPI_NO_FAULT)
                return 0;
            runs[count++] = seen->nanoseconds;
        }
    } while (count + LONGEST_BATCH <= MOST_RUNS && tpi_nanoseconds() < end);
    return undisturbed_mean(runs, count);
}

/* The sides take turns, so that a change of clock speed meets both. */
static tpi_timing time_case(const tpi_pair *pair, const tpi_case *self, size_t elements)
{
    tpi_case batch[LONGEST_BATCH];
    for (size_t i = 0; i < LONGEST_BATCH; i++) {
        batch[i] = *self;
        batch[i].timed = true;
    }
    const bool is_reference = pair->tiers[TPI_REFERENCE] == pair->tiers[TPI_TESTED];
    double times[TPI_ROLE_COUNT][MEASUREMENTS];
    for (size_t i = 0; i < MEASUREMENTS; i++) {
        times[TPI_TESTED][i] = times[TPI_REFERENCE][i] = measure(pair->sides[TPI_TESTED], batch);
        if (!is_reference && times[TPI_TESTED][i] > 0)
            times[TPI_REFERENCE][i] = measure(pair->sides[TPI_REFERENCE], batch);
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

void tpi_time_tier(tpi_prober *prober, const tpi_plan *plan,
                   tpi_timing timings[TPI_TIMED_SIZE_COUNT])
{
    size_t timed = 0;
    for (size_t i = 0; i < plan->combination_count && !timed && !prober->stopped; i++)
        for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++) {
            tpi_case self = {.seed = (uint32_t)tpi_random(plan->seed, i), .pattern = TPI_ORDINARY};
            memcpy(self.choices, plan->combinations[i], sizeof self.choices);
            const size_t elements = tpi_fit_case(prober, &self, elements_of, wanted_elements[size]);
            if (elements <= timed)
                break;
            timings[size] = time_case(prober->pair, &self, elements);
            timed = elements;
        }
}

/* Each tier was timed in a process of its own, so it must lose against the reference as well. */
static bool is_slower(const tpi_timing *own, const tpi_timing *lower)
{
    const double limit = 1 + slower_margin + 2 * (own->spread + lower->spread);
    const double ratio = own->nanoseconds / lower->nanoseconds;
    return own->elements == lower->elements && ratio > limit &&
           ratio * lower->reference_nanoseconds / own->reference_nanoseconds > limit;
}

void tpi_mark_slower(tpi_verdict *verdicts, size_t count)
{
    for (tpi_verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        if (!tpi_is_timed(verdict))
            continue;
        const tpi_timed_size size =
            verdict->timings[TPI_TIMED_LARGE].elements ? TPI_TIMED_LARGE : TPI_TIMED_SMALL;
        const tpi_tier_set beneath = tpi_tier_closure(verdict->tier) ^ tpi_tier_bit(verdict->tier);
        /* The reference has been timed even where its own test is not in the run. */
        tp_tier below = verdict->reference;
        tpi_timing lower = verdict->timings[size];
        lower.nanoseconds = lower.reference_nanoseconds;
        for (const tpi_verdict *other = verdicts; other < verdict; other++)
            if (tpi_is_timed(other) && (beneath & tpi_tier_bit(other->tier))) {
                below = other->tier;
                lower = other->timings[size];
            }
        if ((beneath & tpi_tier_bit(below)) && lower.elements &&
            is_slower(&verdict->timings[size], &lower))
            verdict->slower_than = tpi_tier_bit(below);
    }
}
