/* Causes in the layout, the machine state and the place of a difference. Each is found by changing
 * one thing in the shrunk case, experiment->best, and seeing whether the failure goes away. */
#include "explain/diagnose.h"

#include "base/element.h"
#include "case/layout.h"

#include <stdlib.h>

enum {
    MOST_LANES = 64,
    LANE_LENGTH = 4 * MOST_LANES,
    MOST_SORTED = 1024,
    INTERLEAVED_CASES = 4,
};

static void add_cause(tpi_failure *failure, tpi_cause cause, bool supported)
{
    if (supported)
        failure->causes |= tpi_cause_bit(cause);
}

/* Whether a variation of the best case passes. False, without a run, if it is no different. Edits
 * are not compared, so it must differ in something else. */
static bool passes(tpi_experiment *experiment, const tpi_case *self)
{
    return memcmp(self, &experiment->best, offsetof(tpi_case, edits)) != 0 &&
           tpi_try_case(experiment, self) == TPI_PASSES;
}

/* Whether a case passes, or gives the tested side another result than the best case does. */
static bool has_other_outcome(tpi_experiment *experiment, const tpi_case *self)
{
    const tpi_reading reading = tpi_try_case(experiment, self);
    if (reading != TPI_FAILS || experiment->kind != TPI_DIFFERENCE)
        return reading == TPI_PASSES;
    const tpi_finding *const finding = &experiment->pair->finding;
    return finding->first != experiment->first ||
           tpi_found_bits(finding, TPI_TESTED, experiment->first) != experiment->bits[TPI_TESTED];
}

static tpi_case with_toggled(const tpi_experiment *experiment, unsigned toggled)
{
    tpi_case changed = experiment->best;
    changed.gentle ^= (uint8_t)toggled;
    return changed;
}

/* Whether the outcome changes when one of the `gentle` flags, such as TPI_CLEAN_REGISTERS, is
 * flipped. */
static bool depends_on(tpi_experiment *experiment, unsigned gentle)
{
    const tpi_case changed = with_toggled(experiment, gentle);
    return has_other_outcome(experiment, &changed);
}

/* Whether the best case has another outcome after other cases have run. If so, the code keeps state
 * between calls, and a replay of the case alone may pass. */
static bool keeps_state(tpi_experiment *experiment)
{
    for (unsigned variation = 1; variation <= INTERLEAVED_CASES; variation++) {
        tpi_case other = tpi_with_pattern(experiment, TPI_ORDINARY, variation);
        for (unsigned axis = 0; axis < TPI_CASE_LENGTHS; axis++)
            other.lengths[axis] = (1U << variation) - 1;
        other.optional = true;
        tpi_try_case(experiment, &other);
        if (has_other_outcome(experiment, &experiment->best))
            return true;
    }
    return false;
}

/* Whether the best case passes with one of its members set to 0. `member` points into it. */
static bool passes_without(tpi_experiment *experiment, const void *member, size_t size)
{
    tpi_case changed = experiment->best;
    memset((char *)&changed + ((const char *)member - (const char *)&experiment->best), 0, size);
    return passes(experiment, &changed);
}
#define PASSES_WITHOUT(experiment, member) \
    passes_without(experiment, &(experiment)->best.member, sizeof(experiment)->best.member)

static bool passes_at_another_vector_length(tpi_experiment *experiment)
{
    if (!(tpi_tier_closure(experiment->pair->tiers[TPI_TESTED]) & tpi_tier_bit(TP_TIER_SVE)))
        return false;
    tpi_case changed = experiment->best;
    for (changed.vector_bytes = TPI_SVE_STEP; changed.vector_bytes <= TPI_SVE_GREATEST;
         changed.vector_bytes *= 2)
        if (passes(experiment, &changed))
            return true;
    return false;
}

static bool passes_misaligned(tpi_experiment *experiment, const tpi_case *aligned)
{
    tpi_case shifted = *aligned;
    memset(shifted.places, TPI_PLACE_OFFSET, sizeof shifted.places);
    return tpi_try_case(experiment, &shifted) == TPI_PASSES;
}

/* Whether the fault is in a path that only aligned pointers take. It is not enough that the shrunk
 * case passes when misaligned, since it may then be too short to reach the vector loop. So a longer
 * case must also fail when aligned, and pass when misaligned. */
static bool needs_aligned_pointers(tpi_experiment *experiment)
{
    for (unsigned i = 0; i < TPI_CASE_LAYOUTS; i++)
        if (experiment->best.places[i] != TPI_PLACE_ALIGNED)
            return false;
    const tpi_item *const length = tpi_best_item(experiment, TPI_SITE_LENGTH, 0);
    tpi_case longer;
    if (!passes_misaligned(experiment, &experiment->best) ||
        (length && !tpi_stretch(experiment, 0, length->value + LANE_LENGTH, &longer)))
        return false;
    if (!length)
        return true;
    /* A kernel that steps up to an aligned address first has another tail when it is misaligned,
     * so a fault in the tail could pass by chance. Trying every tail rules that out. */
    for (unsigned extra = 0; extra < TPI_NO_TAIL; extra++) {
        tpi_case other = longer;
        other.lengths[0] += extra;
        other.pattern = extra % 2 ? TPI_ORDINARY : other.pattern;
        if (!passes_misaligned(experiment, &other))
            return false;
    }
    return experiment->in_array && tpi_try_case(experiment, &longer) == TPI_FAILS;
}

/* Whether a buffer that starts shortly before a page passes further from one, at the same offset
 * from a cache line. */
static bool needs_page_boundary(tpi_experiment *experiment, unsigned buffer)
{
    tpi_case moved = experiment->best;
    if (moved.places[buffer] != TPI_PLACE_ACROSS)
        return false;
    moved.places[buffer] =
        (uint8_t)(TPI_PLACE_OFFSET + TPI_CACHE_LINE - 1 - moved.leads[buffer] % TPI_CACHE_LINE);
    return passes(experiment, &moved);
}

/* Whether a plane whose rows lie very far apart passes with a gap that is merely wide. */
static bool needs_far_stride(tpi_experiment *experiment, unsigned buffer)
{
    tpi_case nearer = experiment->best;
    nearer.gaps[buffer] = TPI_GAP_ROUND - 1;
    return experiment->best.gaps[buffer] >= TPI_GAP_FAR && passes(experiment, &nearer);
}

/* Whether the best case passes with this change and fails without it, twice over. Moving the stack
 * or a buffer also changes what a kernel finds in memory that it should not read, and that may
 * let it pass once. */
static bool always_passes(tpi_experiment *experiment, const tpi_case *changed)
{
    return passes(experiment, changed) &&
           tpi_try_case(experiment, &experiment->best) == TPI_FAILS && passes(experiment, changed);
}

static bool needs_stack_alignment(tpi_experiment *experiment)
{
    tpi_case moved = experiment->best;
    for (moved.stack_offset = 0; moved.stack_offset < TPI_STACK_OFFSETS; moved.stack_offset++)
        if (always_passes(experiment, &moved))
            return true;
    return false;
}

static void diagnose_addresses(tpi_experiment *experiment, tpi_failure *failure)
{
    tpi_case reversed = experiment->best;
    reversed.ascending = !reversed.ascending;
    add_cause(failure, TPI_CAUSE_ADDRESS_ORDER,
              failure->array_count > 1 && !tpi_has_cause(failure, TPI_CAUSE_READS_PADDING) &&
                  always_passes(experiment, &reversed));
    add_cause(failure, TPI_CAUSE_STACK_ALIGNMENT,
              !tpi_has_cause(failure, TPI_CAUSE_REGISTER_JUNK) &&
                  needs_stack_alignment(experiment));
}

static void diagnose_layout(tpi_experiment *experiment, tpi_failure *failure)
{
    const tpi_case apart = tpi_with_buffers_apart(experiment);
    if (passes(experiment, &apart))
        add_cause(failure,
                  PASSES_WITHOUT(experiment, overlap) ? TPI_CAUSE_OVERLAP : TPI_CAUSE_IN_PLACE,
                  true);
    diagnose_addresses(experiment, failure);
    add_cause(failure, TPI_CAUSE_NEGATIVE_STRIDE, PASSES_WITHOUT(experiment, backwards));
    add_cause(failure, TPI_CAUSE_ALIGNED_PATH, needs_aligned_pointers(experiment));
    add_cause(failure, TPI_CAUSE_FP_MODE, PASSES_WITHOUT(experiment, fp_mode));
    add_cause(failure, TPI_CAUSE_VECTOR_LENGTH, passes_at_another_vector_length(experiment));
    const bool stray = experiment->kind == TPI_PAST_END || experiment->kind == TPI_BEFORE_START ||
                       experiment->kind == TPI_BETWEEN_ROWS;
    for (unsigned i = 0; i < failure->array_count; i++) {
        tpi_array *const array = &failure->arrays[i];
        /* Lying against a guard page, or having gaps between rows, is how a stray access gets
         * noticed. It passes without them, but they are not its cause. */
        array->page_matters = needs_page_boundary(experiment, i);
        array->misalignment_matters = !array->page_matters &&
                                      experiment->best.places[i] >= TPI_PLACE_OFFSET &&
                                      PASSES_WITHOUT(experiment, places[i]);
        const bool is_far = needs_far_stride(experiment, i);
        array->stride_matters = is_far || (!stray && PASSES_WITHOUT(experiment, gaps[i]));
        add_cause(failure, TPI_CAUSE_PAGE_BOUNDARY, array->page_matters);
        add_cause(failure, TPI_CAUSE_ALIGNMENT, array->misalignment_matters);
        add_cause(failure, is_far ? TPI_CAUSE_FAR_STRIDE : TPI_CAUSE_STRIDE, array->stride_matters);
    }
}

/* Whether a case fails, and its mismatches (up to MOST_SORTED) all still hold the poison that the
 * output was filled with for this role. */
static bool all_unwritten(tpi_experiment *experiment, const tpi_case *self, tpi_role role)
{
    if (tpi_try_case(experiment, self) != TPI_FAILS)
        return false;
    const tpi_finding *const finding = &experiment->pair->finding;
    size_t index = finding->first;
    for (unsigned seen = 0; index < finding->elements && seen < MOST_SORTED;
         seen++, index = tpi_next_mismatch(finding, index + 1))
        if (!tpi_found_unwritten(finding, role, index))
            return false;
    return true;
}

/* Whether this role never writes the elements that differ. A written value may equal the poison by
 * chance, and arithmetic on a NaN poison gives it back, so this tries a second poison too. The
 * tested side gets one from TPI_SAME_POISON, and the reference from another seed. */
static bool stays_unwritten(tpi_experiment *experiment, tpi_role role)
{
    tpi_case other = with_toggled(experiment, role == TPI_TESTED ? TPI_SAME_POISON : 0);
    other.seed ^= role == TPI_REFERENCE;
    return all_unwritten(experiment, &experiment->best, role) &&
           all_unwritten(experiment, &other, role);
}

static int by_bits(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Whether, with ordinary inputs, the elements that differ hold the right values in the wrong
 * order. */
static bool is_permuted(tpi_experiment *experiment, unsigned variation)
{
    const tpi_case ordinary = tpi_with_pattern(experiment, TPI_ORDINARY, variation);
    if (tpi_try_case(experiment, &ordinary) != TPI_FAILS)
        return false;
    const tpi_finding *const finding = &experiment->pair->finding;
    if (!finding->items[TPI_REFERENCE] || finding->mismatches < 2 ||
        finding->mismatches > MOST_SORTED)
        return false;
    uint64_t values[TPI_ROLE_COUNT][MOST_SORTED];
    size_t count = 0;
    for (size_t i = finding->first; i < finding->elements && count < MOST_SORTED;
         i = tpi_next_mismatch(finding, i + 1), count++)
        for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
            values[role][count] = tpi_found_bits(finding, role, i);
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        qsort(values[role], count, sizeof(uint64_t), by_bits);
    return memcmp(values[TPI_REFERENCE], values[TPI_TESTED], count * sizeof(uint64_t)) == 0;
}

/* Whether the best case passes at this length, and does not fail there with ordinary values
 * either. */
static bool passes_at(tpi_experiment *experiment, unsigned axis, uint64_t length)
{
    tpi_case stretched;
    if (!tpi_stretch(experiment, axis, length, &stretched) ||
        tpi_try_case(experiment, &stretched) != TPI_PASSES)
        return false;
    stretched.pattern = TPI_ORDINARY;
    return tpi_try_case(experiment, &stretched) != TPI_FAILS;
}

/* Whether the fault is in the elements after the last whole vector. It must pass at the next two
 * lengths that have no tail, and fail again at a longer one with the same tail. */
static bool is_tail_only(tpi_experiment *experiment, unsigned axis)
{
    const uint64_t length = tpi_best_item(experiment, TPI_SITE_LENGTH, axis)->value;
    const uint64_t whole = (length + TPI_NO_TAIL - 1) / TPI_NO_TAIL * TPI_NO_TAIL;
    tpi_case ragged;
    if (length == whole || !passes_at(experiment, axis, whole) ||
        !passes_at(experiment, axis, whole + TPI_NO_TAIL) ||
        !tpi_stretch(experiment, axis, length + UINT64_C(2) * TPI_NO_TAIL, &ragged) ||
        tpi_try_case(experiment, &ragged) != TPI_FAILS)
        return false;
    const tpi_finding *const finding = &experiment->pair->finding;
    const tpi_item *const output = finding->items[TPI_REFERENCE];
    /* The first mismatch must be late in its row. The test is loose because a kernel may do its
     * tail as one whole vector that overlaps the vector before it. */
    return !output ||
           (output->width > TPI_NO_TAIL && finding->first % output->width >= output->width / 3);
}

/* Finds whether only one lane of each vector is wrong, from a case of several vectors. */
static void diagnose_lane(tpi_experiment *experiment, unsigned axis, tpi_failure *failure)
{
    tpi_case several;
    if (!tpi_stretch(experiment, axis, LANE_LENGTH, &several))
        return;
    several.pattern = TPI_ORDINARY;
    const tpi_finding *const finding = &experiment->pair->finding;
    if (tpi_try_case(experiment, &several) != TPI_FAILS || !finding->items[TPI_REFERENCE] ||
        finding->items[TPI_REFERENCE]->width != LANE_LENGTH)
        return;
    size_t differing_bits = 0;
    for (size_t i = finding->first; i < finding->elements; i = tpi_next_mismatch(finding, i + 1))
        differing_bits |= (i ^ finding->first) % LANE_LENGTH;
    /* The indices of one lane agree in their low bits: 3, 11, 19 and 27 first differ in the bit
     * worth 8, so they are lane 3 of 8. At least three vectors in four must show the fault. */
    const size_t lanes = differing_bits & -differing_bits;
    if (lanes >= 2 && lanes <= MOST_LANES &&
        4 * finding->mismatches * lanes >= 3 * finding->elements) {
        add_cause(failure, TPI_CAUSE_ONE_LANE, true);
        failure->lanes = (uint32_t)lanes;
        failure->lane = (uint32_t)(finding->first % lanes);
    }
}

/* A rare value needs a long input only because that is where it happened to lie. Other random
 * values then pass, even at twice the length. */
static bool needs_its_own_values(tpi_experiment *experiment, unsigned axis, uint64_t length)
{
    const unsigned tries = 4;
    for (unsigned i = 0; i < tries; i++) {
        tpi_case other;
        if (i < tries / 2 || !tpi_stretch(experiment, axis, 2 * length, &other))
            other = experiment->best;
        other.seed += i + 1;
        if (tpi_try_case(experiment, &other) != TPI_PASSES)
            return false;
    }
    return true;
}

static void diagnose_lengths(tpi_experiment *experiment, tpi_failure *failure)
{
    const bool is_quick = !tpi_has_repeated_input(experiment);
    const tpi_item *length;
    for (unsigned axis = 0;
         axis < TPI_CASE_LENGTHS && (length = tpi_best_item(experiment, TPI_SITE_LENGTH, axis));
         axis++) {
        if (length->value == 0 && is_quick)
            add_cause(failure, TPI_CAUSE_EMPTY,
                      passes_at(experiment, axis, length->step) &&
                          passes_at(experiment, axis, TPI_NO_TAIL));
        else if (is_quick)
            add_cause(failure, TPI_CAUSE_TAIL, is_tail_only(experiment, axis));
        if (length->value >= TPI_LONG_LENGTH)
            add_cause(failure, TPI_CAUSE_LONG,
                      passes_at(experiment, axis,
                                length->value / 2 / TPI_NO_TAIL * TPI_NO_TAIL +
                                    length->value % TPI_NO_TAIL) &&
                          !(is_quick && needs_its_own_values(experiment, axis, length->value)));
        if (is_quick && experiment->in_array && !tpi_has_cause(failure, TPI_CAUSE_PERMUTED))
            diagnose_lane(experiment, axis, failure);
    }
}

static bool depends_on_surroundings(tpi_experiment *experiment)
{
    tpi_case changed = experiment->best;
    for (changed.surroundings = 0; changed.surroundings < TPI_SURROUNDINGS_COUNT;
         changed.surroundings++)
        if (changed.surroundings != experiment->best.surroundings &&
            has_other_outcome(experiment, &changed))
            return true;
    return depends_on(experiment, TPI_SAME_PADDING);
}

/* Finds whether the result depends on bytes that a kernel must ignore: the upper halves of 32-bit
 * arguments, scratch registers, padding, and what an output held before the call. */
static void diagnose_junk(tpi_experiment *experiment, tpi_failure *failure)
{
    add_cause(failure, TPI_CAUSE_ARGUMENT_JUNK, depends_on(experiment, TPI_CLEAN_ARGUMENTS));
    if (PASSES_WITHOUT(experiment, upper_junk))
        add_cause(failure, TPI_CAUSE_UPPER_JUNK, true);
    else
        add_cause(failure, TPI_CAUSE_REGISTER_JUNK, depends_on(experiment, TPI_CLEAN_REGISTERS));
    if (experiment->kind != TPI_DIFFERENCE)
        return;
    const bool never = experiment->in_array && stays_unwritten(experiment, TPI_TESTED);
    const bool extra = experiment->in_array && stays_unwritten(experiment, TPI_REFERENCE);
    const bool reads = !never && !extra && depends_on(experiment, TPI_SAME_POISON);
    add_cause(failure, TPI_CAUSE_NEVER_WRITTEN, never);
    add_cause(failure, TPI_CAUSE_EXTRA_WRITTEN, extra);
    add_cause(failure, TPI_CAUSE_READS_OUTPUT, reads);
    add_cause(failure, TPI_CAUSE_READS_PADDING, depends_on_surroundings(experiment));
    for (size_t i = 0; reads && i < failure->row_count; i++)
        failure->rows[i].unwritten[TPI_TESTED] = false;
}

void tpi_diagnose_setting(tpi_experiment *experiment, tpi_failure *failure)
{
    /* There is time for only a few tries. */
    if (tpi_has_repeated_input(experiment)) {
        diagnose_lengths(experiment, failure);
        return;
    }
    /* If the same case does not always give the same result, no other experiment means anything. */
    if (experiment->kind == TPI_DIFFERENCE && keeps_state(experiment)) {
        add_cause(failure, TPI_CAUSE_UNREPEATABLE, true);
        return;
    }
    /* Which elements then go wrong says more about the interruptions than about the code. */
    if (PASSES_WITHOUT(experiment, interruptions)) {
        add_cause(failure, TPI_CAUSE_RED_ZONE, true);
        return;
    }
    diagnose_junk(experiment, failure);
    add_cause(failure, TPI_CAUSE_PERMUTED,
              experiment->in_array && is_permuted(experiment, 1) && is_permuted(experiment, 2));
    diagnose_layout(experiment, failure);
    diagnose_lengths(experiment, failure);
}
