/* Turns the sightings of one tier into its distinct failures.
 *
 * One fault has many symptoms. A sum that drops its last term is far off for most values, loses a
 * NaN that lies there, and is a few ULPs off if the term is small. So the symptoms that ordinary
 * values show are explained first, and each of the others is reported only if it has a cause of its
 * own. */
#include "explain/distinct.h"

#include "base/arithmetic.h"
#include "explain/describe.h"
#include "explain/explain.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

enum {
    /* Each costs a shrinking and a diagnosis. */
    MOST_EXPLAINED = 48,
    /* With ordinary values, a symptom that is this much rarer than a worse one is a case of it. */
    RARER = 20,
    /* An error is rounding, though cancellation has left few digits, if it is no more than this
     * many times the greatest rounding error. */
    NEAR_ROUNDING = 16,
    NO_FAILURE = TPI_MOST_FAILURES,
};

static const double most_seconds = 30;

/* The order in which sightings are explained. */
typedef enum turn {
    STRAY,
    DAMAGE,
    GROSS,
    ROUNDING,
    DOUBTFUL,  /* it may be another symptom of an earlier one */
    FOLLOWING, /* it is part of another sighting */
} turn;

typedef struct inquiry {
    tpi_sightings *sightings;
    tpi_pair *pair;
    tpi_pair *alone;
    bool shrink;
    tpi_verdict *verdict;
    size_t explained;
    tpi_experiment experiment;
    /* Of each failure. */
    size_t origins[TPI_MOST_FAILURES]; /* numbers of sightings */
} inquiry;

#define EACH_SIGHTING(each, self)                      \
    for (tpi_sighting *each = (self)->sightings->list; \
         each < (self)->sightings->list + (self)->sightings->count; each++)

static const tpi_sighting *origin_of(const inquiry *self, size_t failure)
{
    return &self->sightings->list[self->origins[failure]];
}

static bool is_difference(const tpi_sighting *sighting)
{
    return sighting->symptom.kind == TPI_DIFFERENCE;
}

/* The same name's difference of this severity, or one that is all zeros. */
static const tpi_sighting *sibling(const inquiry *self, const tpi_sighting *of,
                                   tpi_severity severity)
{
    static const tpi_sighting none;
    EACH_SIGHTING(each, self)
    if (each->name == of->name && is_difference(each) && each->symptom.severity == severity)
        return each;
    return &none;
}

static bool is_near_rounding(const inquiry *self, const tpi_sighting *sighting)
{
    return sighting->ordinary_cases &&
           sighting->ordinary_error <=
               NEAR_ROUNDING * sibling(self, sighting, TPI_OF_ROUNDING)->ordinary_error;
}

/* Whether a name has rounding errors that are not mere cases of a worse fault. */
static bool has_rounding_errors(const inquiry *self, const tpi_sighting *of)
{
    const tpi_sighting *const gross = sibling(self, of, TPI_OF_VALUE);
    const uint64_t cases = sibling(self, of, TPI_OF_ROUNDING)->ordinary_cases;
    return cases && (cases * RARER >= gross->ordinary_cases || is_near_rounding(self, gross));
}

/* A value that is far off is now and then the right one's negative. */
static bool is_sign_by_chance(const inquiry *self, const tpi_sighting *of)
{
    const tpi_sighting *const gross = sibling(self, of, TPI_OF_VALUE);
    return gross->example_count &&
           2 * sibling(self, of, TPI_OF_SIGN)->ordinary_cases <= gross->ordinary_cases;
}

static turn turn_of(const inquiry *self, const tpi_sighting *sighting)
{
    const tpi_severity severity = sighting->symptom.severity;
    if (!is_difference(sighting))
        return sighting->symptom.kind <= TPI_INPUT_WRITTEN ? STRAY
               : severity < TPI_OF_SIGN                    ? DAMAGE
               : severity == TPI_OF_VALUE                  ? GROSS
                                                           : DOUBTFUL;
    if (severity == TPI_OF_ROUNDING)
        return has_rounding_errors(self, sighting) ? ROUNDING : DOUBTFUL;
    if (severity > TPI_OF_VALUE)
        return DOUBTFUL;
    if (is_near_rounding(self, sighting) ||
        (severity == TPI_OF_SIGN && is_sign_by_chance(self, sighting)))
        return FOLLOWING;
    return sighting->ordinary_cases ? GROSS : DOUBTFUL;
}

static tpi_focus focus_of(const inquiry *self, const tpi_sighting *sighting)
{
    tpi_focus focus = {.symptom = sighting->symptom,
                       .severities = tpi_severity_bit(sighting->symptom.severity),
                       .name_key = sighting->name_key};
    if (sighting->symptom.severity == TPI_OF_VALUE && is_sign_by_chance(self, sighting))
        focus.severities |= tpi_severity_bit(TPI_OF_SIGN);
    if (has_rounding_errors(self, sighting) && sighting->symptom.severity != TPI_OF_ROUNDING)
        focus.harmless = tpi_severity_bit(TPI_OF_ROUNDING);
    EACH_SIGHTING(each, self)
    focus.knows_overrun |= each->name == sighting->name && tpi_is_overrun(each->symptom.kind);
    return focus;
}

/* Runs a case in silence. Null unless it has the focus's symptom. */
static const tpi_finding *reproduce(inquiry *self, const tpi_case *failing, const tpi_focus *focus)
{
    self->pair->is_quiet = true;
    self->pair->expects_hangs = focus->symptom.kind == TPI_HANG;
    if (self->pair->broken || !tpi_try(self->pair, failing)->fault)
        return NULL;
    tpi_finding *const finding = &self->pair->finding;
    return tpi_narrow_finding(finding, &focus->symptom, focus->severities, &(unsigned){0}) ? finding
                                                                                           : NULL;
}

/* Whether two failures are one fault */

/* Whether another name goes wrong in the very way of a failure, given that failure's case. */
static bool fails_alike(inquiry *self, const tpi_failure *failure, const tpi_sighting *other)
{
    const tpi_focus focus = focus_of(self, other);
    tpi_case moved = failure->shrunk;
    memcpy(moved.choices, other->examples->failing.choices, sizeof moved.choices);
    const tpi_finding *const finding = reproduce(self, &moved, &focus);
    if (!finding || tpi_naming_side(finding)->name_key != other->name_key)
        return false;
    if (finding->fault->kind != TPI_DIFFERENCE || !failure->row_count)
        return true;
    const tpi_row *const row = failure->rows;
    const uint64_t expected = tpi_found_bits(finding, TPI_REFERENCE, finding->first);
    const uint64_t actual = tpi_found_bits(finding, TPI_TESTED, finding->first);
    return finding->first == row->index &&
           (actual == row->bits[TPI_TESTED] ||
            actual - expected == row->bits[TPI_TESTED] - row->bits[TPI_REFERENCE]);
}

static uint64_t first_cause(const tpi_failure *failure)
{
    return failure->causes & -failure->causes;
}

static bool is_reordering(const tpi_failure *failure)
{
    return tpi_has_cause(failure, TPI_CAUSE_FUSED) || tpi_has_cause(failure, TPI_CAUSE_SUM_ORDER);
}

static bool is_stray(const tpi_failure *failure)
{
    return tpi_is_overrun(failure->fault.kind) || failure->fault.kind == TPI_BETWEEN_ROWS;
}

/* Whether `later`, of the same name, says nothing that `earlier` does not. */
static bool repeats(const tpi_failure *later, turn its_turn, const tpi_failure *earlier)
{
    const bool has_same_cause = later->causes && first_cause(later) == first_cause(earlier);
    if (later->in_reference != earlier->in_reference || later->severity == TPI_OF_CONVENTION ||
        earlier->severity == TPI_OF_CONVENTION)
        return false;
    /* Each buffer needs its own padding, and each output its own tolerance. */
    if ((is_stray(later) && is_stray(earlier)) ||
        (later->severity == TPI_OF_ROUNDING && its_turn == ROUNDING))
        return later->severity == earlier->severity &&
               strcmp(later->fault.name, earlier->fault.name) == 0 &&
               (later->fault.kind == TPI_BEFORE_START) == (earlier->fault.kind == TPI_BEFORE_START);
    /* An access that strays far enough misses the guard pages. */
    if (is_stray(earlier) && later->fault.kind == TPI_CRASH &&
        later->fault.crash.signal == SIGSEGV && later->fault.crash.code != SI_KERNEL &&
        !(later->causes & ~earlier->causes))
        return true;
    if (!tpi_is_comparison(later->fault.kind) || !tpi_is_comparison(earlier->fault.kind))
        return (has_same_cause && first_cause(later) != tpi_cause_bit(TPI_CAUSE_TAIL)) ||
               (is_stray(earlier) && tpi_has_cause(later, TPI_CAUSE_READS_PADDING));
    if (has_same_cause || later->fault.kind != earlier->fault.kind)
        return true;
    if (its_turn != DOUBTFUL)
        return false;
    /* Another order of operations also moves where results overflow, underflow or cancel. */
    if (is_reordering(earlier))
        return !tpi_has_cause(later, TPI_CAUSE_NAN) && !tpi_has_cause(later, TPI_CAUSE_NAN_ORDER);

    const bool has_own_cause = later->causes >> TPI_CAUSE_NAN_ORDER << TPI_CAUSE_NAN_ORDER &
                               (tpi_cause_bit(TPI_CAUSE_ONE_LANE) - 1);
    return !has_own_cause && (later->severity > TPI_OF_VALUE || earlier->severity <= TPI_OF_VALUE);
}

static bool has_name(const inquiry *self, size_t failure, size_t name)
{
    EACH_SIGHTING(each, self)
    if (each->name == name && each->failure == failure)
        return true;
    return false;
}

/* The number of the failure that already tells of this one, or NO_FAILURE. */
static size_t find_repeated(const inquiry *self, const tpi_failure *later,
                            const tpi_sighting *sighting, turn its_turn)
{
    for (size_t i = 0; i < self->verdict->failure_count; i++) {
        const tpi_failure *const earlier = &self->verdict->failures[i];
        const bool is_alike =
            tpi_is_same_symptom(&origin_of(self, i)->symptom, &sighting->symptom) &&
            later->causes == earlier->causes && (later->causes || !is_difference(sighting));
        if (has_name(self, i, sighting->name) ? repeats(later, its_turn, earlier) : is_alike)
            return i;
    }
    return NO_FAILURE;
}

/* Explaining */

static bool has_means(const inquiry *self)
{
    return self->explained < MOST_EXPLAINED && self->verdict->failure_count < TPI_MOST_FAILURES &&
           self->pair->seconds < most_seconds;
}

static size_t add_failure(inquiry *self, const tpi_failure *failure, const tpi_sighting *origin)
{
    tpi_failure *const added = tpi_add_failure(self->verdict);
    if (!added)
        return NO_FAILURE;
    *added = *failure;
    self->origins[self->verdict->failure_count - 1] =
        origin ? (size_t)(origin - self->sightings->list) : 0;
    return self->verdict->failure_count - 1;
}

/* A special value may show as any kind of error, so its cause says more than its symptom. */
static tpi_severity severity_of(const tpi_failure *failure, tpi_severity of_symptom)
{
    if (failure->fault.kind != TPI_DIFFERENCE)
        return is_stray(failure) ? TPI_OF_MEMORY : of_symptom;
    if (tpi_has_cause(failure, TPI_CAUSE_NAN) || tpi_has_cause(failure, TPI_CAUSE_NAN_ORDER))
        return TPI_OF_NAN;
    /* An integer that wraps round at its limit becomes its own negative. */
    if (of_symptom == TPI_OF_SIGN && tpi_has_cause(failure, TPI_CAUSE_OVERFLOW))
        return TPI_OF_VALUE;
    return tpi_has_cause(failure, TPI_CAUSE_INFINITY)    ? TPI_OF_INFINITY
           : tpi_has_cause(failure, TPI_CAUSE_SUBNORMAL) ? TPI_OF_SUBNORMAL
                                                         : of_symptom;
}

/* False if the case does not fail again. */
static bool explain_case(inquiry *self, const tpi_sighting *sighting, const tpi_case *failing,
                         const tpi_focus *focus, tpi_failure *failure)
{
    const tpi_finding *const finding = reproduce(self, failing, focus);
    if (!finding)
        return false;
    tpi_describe(failure, failing, finding, false);
    if (failure->fault.kind == TPI_HANG)
        failure->fault.hang.seconds = sighting->seconds_hung;
    tpi_start_experiment(&self->experiment, failing, finding);
    self->experiment.focus = *focus;
    self->explained++;
    tpi_explain(&self->experiment, self->pair, self->alone, self->shrink, failure);
    failure->severity = severity_of(failure, sighting->symptom.severity);
    if (failure->severity == TPI_OF_SIGN && !failure->in_reference &&
        !(failure->causes & (tpi_cause_bit(TPI_CAUSE_IN_PLACE) - 1)))
        failure->causes |= tpi_cause_bit(TPI_CAUSE_SIGN);
    return true;
}

/* An element that was never written is the plainest fault, then one in a short case, and then one
 * that ordinary values show. Null if every example has a trait that is set aside. */
static const tpi_example *choose_example(const tpi_sighting *sighting, unsigned set_aside)
{
    /* The bits of a rank stand for the traits that an example may have, the least wanted highest.
     */
    const unsigned last_rank = 7;
    for (unsigned rank = is_difference(sighting) ? 0 : last_rank; rank <= last_rank; rank++) {
        const unsigned unwanted = set_aside | (rank & 4 ? 0 : TPI_IS_WRITTEN) |
                                  (rank & 2 ? 0 : TPI_IS_LONG) |
                                  (rank & 1 ? 0 : TPI_HAS_UNUSUAL_VALUES);
        for (const tpi_example *each = sighting->examples;
             each < sighting->examples + sighting->example_count; each++)
            if (!(each->traits & unwanted))
                return each;
    }
    return NULL;
}

/* Sets aside what a gross fault needs, and explains what still fails. */
static void look_for_more(inquiry *self, const tpi_sighting *sighting, unsigned set_aside)
{
    for (const tpi_example *example;
         set_aside && has_means(self) && (example = choose_example(sighting, set_aside));) {
        tpi_focus focus = focus_of(self, sighting);
        tpi_failure failure;
        /* Shrinking needs values that are not ordinary. */
        focus.set_aside = set_aside & ~(unsigned)TPI_HAS_UNUSUAL_VALUES;
        if (!explain_case(self, sighting, &example->failing, &focus, &failure))
            return;
        const unsigned needed = tpi_traits_behind(&failure);
        const bool may_be_rounding =
            has_rounding_errors(self, sighting) && (!failure.causes || is_reordering(&failure));
        if (!(needed & set_aside) && !may_be_rounding &&
            find_repeated(self, &failure, sighting, GROSS) == NO_FAILURE)
            add_failure(self, &failure, sighting);
        set_aside = needed & ~set_aside ? set_aside | needed : 0;
    }
}

/* Those of a case's shape that the name's gross faults need. */
static unsigned traits_of_gross_faults(const inquiry *self, size_t name)
{
    unsigned traits = 0;
    for (size_t i = 0; i < self->verdict->failure_count; i++) {
        const tpi_failure *const failure = &self->verdict->failures[i];
        if (failure->fault.kind == TPI_DIFFERENCE && failure->severity <= TPI_OF_VALUE &&
            has_name(self, i, name))
            traits |= tpi_traits_behind(failure);
    }
    return traits & ~(unsigned)TPI_HAS_UNUSUAL_VALUES;
}

static void explain_sighting(inquiry *self, tpi_sighting *sighting, turn its_turn)
{
    for (size_t i = 0; i < self->verdict->failure_count; i++)
        if (tpi_is_same_symptom(&origin_of(self, i)->symptom, &sighting->symptom) &&
            (!has_means(self) || fails_alike(self, &self->verdict->failures[i], sighting))) {
            self->verdict->more_may_remain |= !has_means(self);
            sighting->failure = i;
            return;
        }
    self->verdict->more_may_remain |= !has_means(self) && its_turn != DOUBTFUL;
    tpi_focus focus = focus_of(self, sighting);
    focus.set_aside = its_turn == DOUBTFUL && is_difference(sighting)
                          ? traits_of_gross_faults(self, sighting->name)
                          : 0;
    const tpi_example *const example = choose_example(sighting, focus.set_aside);
    tpi_failure failure;
    if (!example || !has_means(self) ||
        !explain_case(self, sighting, &example->failing, &focus, &failure))
        return;
    sighting->failure = find_repeated(self, &failure, sighting, its_turn);
    if (sighting->failure != NO_FAILURE)
        return;
    sighting->failure = add_failure(self, &failure, sighting);
    if (is_difference(sighting) && sighting->symptom.severity <= TPI_OF_VALUE && self->shrink &&
        !failure.in_reference)
        look_for_more(self, sighting, tpi_traits_behind(&failure));
}

/* The first failing case counts even if it fails only once, as when a first call goes wrong. */
static void keep_first(inquiry *self)
{
    tpi_sightings *const all = self->sightings;
    for (size_t i = 0; i < self->verdict->failure_count; i++)
        if (origin_of(self, i)->symptom.kind == all->list->symptom.kind)
            return;
    if (all->list->failure != NO_FAILURE || self->verdict->failure_count == TPI_MOST_FAILURES)
        return;
    tpi_explain(&all->first_experiment, self->pair, self->alone, self->shrink, &all->first);
    all->first.severity = severity_of(&all->first, all->list->symptom.severity);
    all->list->failure = add_failure(self, &all->first, all->list);
}

/* Gives a sighting that has no failure the one that is most likely to stand for it. */
static void follow(inquiry *self, tpi_sighting *sighting)
{
    const tpi_severity leading = is_near_rounding(self, sighting) ? TPI_OF_ROUNDING : TPI_OF_VALUE;
    const tpi_sighting *const leader = sibling(self, sighting, leading);
    sighting->failure = leader->example_count ? leader->failure : NO_FAILURE;
    EACH_SIGHTING(each, self)
    if (sighting->failure == NO_FAILURE && each->name == sighting->name)
        sighting->failure = each->failure;
}

static bool is_worse(const tpi_failure *a, const tpi_failure *b)
{
    return a->severity != b->severity ? a->severity < b->severity
                                      : b->in_reference && !a->in_reference;
}

static void sort_failures(inquiry *self)
{
    tpi_failure *const failures = self->verdict->failures;
    for (size_t end = 1; end < self->verdict->failure_count; end++)
        for (size_t i = end; i > 0 && is_worse(&failures[i], &failures[i - 1]); i--) {
            const tpi_failure worse = failures[i];
            failures[i] = failures[i - 1];
            failures[i - 1] = worse;
            const size_t origin = self->origins[i];
            self->origins[i] = self->origins[i - 1];
            self->origins[i - 1] = origin;
            EACH_SIGHTING(each, self)
            each->failure = each->failure == i ? i - 1 : each->failure == i - 1 ? i : each->failure;
        }
}

/* A fault that was found by setting another aside shares that one's sighting, and so has no errors.
 */
static void add_figures(inquiry *self)
{
    uint32_t beyond_rounding = 0;
    EACH_SIGHTING(each, self)
    {
        if (each->failure == NO_FAILURE)
            continue;
        tpi_raise_errors(&self->verdict->failures[each->failure].worst, &each->errors);
        beyond_rounding |= (uint32_t)(each->symptom.severity != TPI_OF_ROUNDING) << each->failure;
    }
    for (size_t i = 0;
         self->shrink && !self->verdict->more_may_remain && i < self->verdict->failure_count; i++) {
        tpi_failure *const failure = &self->verdict->failures[i];
        if (failure->severity == TPI_OF_ROUNDING && !(beyond_rounding >> i & 1) &&
            !failure->in_reference)
            snprintf(failure->advice, sizeof failure->advice, ".ulp = %" PRIu64 " on %s",
                     failure->worst.ulp, failure->fault.name);
    }
}

void tpi_find_distinct_failures(tpi_sightings *sightings, tpi_pair *pair, tpi_pair *alone,
                                bool shrink, tpi_verdict *verdict)
{
    inquiry self = {
        .sightings = sightings, .pair = pair, .alone = alone, .shrink = shrink, .verdict = verdict};
    verdict->more_may_remain |= sightings->is_incomplete;
    if (!sightings->list) {
        add_failure(&self, &sightings->first, NULL);
        return;
    }
    EACH_SIGHTING(each, &self)
    each->failure = NO_FAILURE;
    for (turn now = STRAY; now < FOLLOWING; now++)
        for (tpi_severity severity = 0; severity < TPI_SEVERITY_COUNT; severity++)
            EACH_SIGHTING(each, &self)
    if (each->symptom.severity == severity && turn_of(&self, each) == now)
        explain_sighting(&self, each, now);
    keep_first(&self);
    EACH_SIGHTING(each, &self)
    if (each->failure == NO_FAILURE)
        follow(&self, each);
    add_figures(&self);
    sort_failures(&self);
    for (size_t i = 0; i < verdict->failure_count; i++)
        sightings->names_of_failures[i] = origin_of(&self, i)->name;
}
