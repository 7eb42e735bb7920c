/* Shrinks a failing case's lengths, choices and layout.
 *
 * A function named adopt_* tries a variation of the best case so far. If that fails in the same
 * way it becomes the best case, and the function returns true. Lengths here are the numbers that a
 * case holds: steps from the least length allowed. */
#include "explain/shrink.h"

#include "case/layout.h"

enum {
    /* Every length below this is tried. */
    SHORT_LENGTHS = 324,
    /* Taking a multiple of this from a length leaves the same tail after the last whole vector. */
    TAIL_PERIOD = 64,
    /* search_shorter tries each length below the first, with this many sets of values. */
    SEARCHED_LENGTHS = 130,
    SEARCHED_VALUES = 12,
    MOST_CHOICES_TRIED = 32,
    MOST_ROUNDS = 3,
};

static bool adopt_length(tpi_experiment *experiment, unsigned axis, uint64_t number)
{
    tpi_case shorter = experiment->best;
    shorter.lengths[axis] = number;
    return tpi_adopt(experiment, &shorter);
}

/* Subtracts ever smaller powers of two from a length, as long as the case still fails. If all
 * lengths past some threshold fail, this finds the threshold. */
static void subtract_from_length(tpi_experiment *experiment, unsigned axis)
{
    const uint64_t *const number = &experiment->best.lengths[axis];
    for (uint64_t step = UINT64_C(1) << (63 - __builtin_clzll(*number)); step >= TAIL_PERIOD;
         step /= 2)
        if (*number > step)
            adopt_length(experiment, axis, *number - step);
    for (uint32_t step = TAIL_PERIOD / 2; step > 0; step /= 2)
        if (*number > step)
            adopt_length(experiment, axis, *number - step);
}

static bool shrink_length(tpi_experiment *experiment, unsigned axis)
{
    const uint64_t start = experiment->best.lengths[axis];
    for (uint32_t number = 0; number < start && number < SHORT_LENGTHS; number++)
        if (adopt_length(experiment, axis, number))
            return true;
    if (start <= SHORT_LENGTHS)
        return false;
    /* A fault may show at some long lengths and not at others, and subtracting would then miss the
     * shorter ones. So first try each power of two plus the same tail, shortest first. */
    bool found = false;
    for (uint64_t power = 512; !found && power < start / 2; power *= 2)
        found = adopt_length(experiment, axis, power + start % TAIL_PERIOD);
    subtract_from_length(experiment, axis);
    return experiment->best.lengths[axis] < start;
}

bool tpi_shrink_lengths(tpi_experiment *experiment)
{
    bool shrank = false;
    for (unsigned axis = 0;
         axis < TPI_CASE_LENGTHS && tpi_best_item(experiment, TPI_SITE_LENGTH, axis); axis++)
        shrank |= shrink_length(experiment, axis);
    return shrank;
}

/* Shortens an axis by `steps`, as if the elements just before one edit were removed: that edit, and
 * all those at later positions, move towards the start. */
static bool adopt_cut(tpi_experiment *experiment, unsigned axis, size_t edit, uint32_t steps)
{
    const tpi_item *const length = tpi_best_item(experiment, TPI_SITE_LENGTH, axis);
    const int32_t from = experiment->best.edits[edit].at;
    if (!length || steps >= experiment->best.lengths[axis] ||
        from < (int64_t)(steps * length->step))
        return false;
    tpi_case cut = experiment->best;
    cut.lengths[axis] -= steps;
    for (tpi_edit *moved = cut.edits; moved < cut.edits + cut.edit_count; moved++)
        if (moved->at >= from)
            moved->at -= (int32_t)(steps * length->step);
    return tpi_adopt(experiment, &cut);
}

/* The few elements that matter may lie far from the start, or far apart, so that merely shortening
 * the input loses them. This removes the elements before and between them. */
static void cut_between_edits(tpi_experiment *experiment)
{
    for (unsigned axis = 0; axis < TPI_CASE_LENGTHS; axis++)
        for (size_t edit = 0; edit < experiment->best.edit_count; edit++)
            for (uint32_t steps = UINT32_C(1) << 30; steps > 0; steps /= 2)
                adopt_cut(experiment, axis, edit, steps);
}

/* Looks for a shorter failing case with fresh values. The values that failed may pass at every
 * shorter length, while others would fail there. */
static bool search_shorter(tpi_experiment *experiment, tpi_pattern original)
{
    const tpi_pattern patterns[] = {original, TPI_EXTREME,  TPI_ALPHABET,
                                    original, TPI_SPECIALS, TPI_ORDINARY};
    for (unsigned axis = 0;
         axis < TPI_CASE_LENGTHS && tpi_best_item(experiment, TPI_SITE_LENGTH, axis); axis++)
        for (uint32_t number = 1;
             number < experiment->best.lengths[axis] && number < SEARCHED_LENGTHS; number++)
            for (unsigned variation = 0; variation < SEARCHED_VALUES; variation++) {
                const size_t count = sizeof patterns / sizeof *patterns;
                tpi_case other = tpi_with_pattern(experiment, patterns[variation % count],
                                                  number * SEARCHED_VALUES + variation);
                /* Flip the phase's low bit on the second time through the list, so that TPI_EXTREME
                 * gives both the greatest and the least value. */
                other.phase += variation / count;
                other.lengths[axis] = number;
                if (tpi_adopt(experiment, &other))
                    return true;
            }
    return false;
}

static void shrink_choices(tpi_experiment *experiment)
{
    for (unsigned i = 0; i < TPI_CASE_CHOICES; i++) {
        tpi_case earlier = experiment->best;
        for (earlier.choices[i] = 0; earlier.choices[i] < experiment->best.choices[i] &&
                                     earlier.choices[i] < MOST_CHOICES_TRIED;
             earlier.choices[i]++)
            if (tpi_adopt(experiment, &earlier))
                break;
    }
}

/* Tries the best case with each byte of one of its members set to `value`. Also true if the member
 * has that value already. `member` points into experiment->best. */
static bool adopt_member(tpi_experiment *experiment, const void *member, size_t size, int value)
{
    tpi_case simpler = experiment->best;
    void *const changed =
        (char *)&simpler + ((const char *)member - (const char *)&experiment->best);
    memset(changed, value, size);
    return memcmp(changed, member, size) == 0 || tpi_adopt(experiment, &simpler);
}
#define ADOPT(experiment, member, value)                                                  \
    adopt_member(experiment, &(experiment)->best.member, sizeof(experiment)->best.member, \
                 (int)(value))

static void shrink_buffer_layout(tpi_experiment *experiment, unsigned i)
{
    ADOPT(experiment, in_place, experiment->best.in_place & ~(1U << i));
    ADOPT(experiment, backwards, experiment->best.backwards & ~(1U << i));
    if (!ADOPT(experiment, gaps[i], 0))
        ADOPT(experiment, gaps[i], 1);
    if (ADOPT(experiment, places[i], TPI_PLACE_ALIGNED) || experiment->at_guard)
        return;
    /* The failure needs a misaligned buffer. Find a fixed offset that fails, because the alignment
     * of a buffer that ends at the guard page would change as its length shrinks. */
    for (unsigned offset = 0; offset < TPI_CACHE_LINE; offset++)
        if (ADOPT(experiment, places[i], TPI_PLACE_OFFSET + offset))
            return;
    /* It needs a page boundary. The nearer that is, the shorter the buffer can be. */
    for (unsigned lead = 1; lead < experiment->best.leads[i]; lead++)
        if (ADOPT(experiment, leads[i], lead))
            return;
}

static bool adopt_overlap(tpi_experiment *experiment, int32_t overlap)
{
    tpi_case nearer = experiment->best;
    nearer.overlap = overlap;
    return overlap == experiment->best.overlap || tpi_adopt(experiment, &nearer);
}

/* Brings an output as near to the start of the input that it overlaps as it can. */
static void shrink_overlap(tpi_experiment *experiment)
{
    for (const tpi_item *item = experiment->items;
         !adopt_overlap(experiment, 0) && item < experiment->items + experiment->item_count;
         item++) {
        if (!tpi_is_buffer(item) || !item->overlap)
            continue;
        /* The case's own number may have wrapped round, and would then change with the lengths. */
        const int32_t step = (int32_t)item->site->size * (item->overlap < 0 ? -1 : 1);
        const int32_t steps = item->overlap / step;
        for (int32_t tried = 1; tried < steps; tried += tried < TPI_CACHE_LINE ? 1 : tried)
            if (adopt_overlap(experiment, tried * step))
                return;
        adopt_overlap(experiment, steps * step);
        return;
    }
}

static void shrink_setting(tpi_experiment *experiment)
{
    ADOPT(experiment, fp_mode, 0);
    ADOPT(experiment, vector_bytes, 0);
    ADOPT(experiment, gentle, 0);
    ADOPT(experiment, interruptions, 0);
    ADOPT(experiment, upper_junk, 0);
    ADOPT(experiment, stack_offset, 0);
    ADOPT(experiment, ascending, 0);
    ADOPT(experiment, surroundings, TPI_ROUND_PAINT);
    ADOPT(experiment, draw_pattern, TPI_PLAIN);
    if (!tpi_has_repeated_input(experiment))
        ADOPT(experiment, repeats, 0);
    ADOPT(experiment, optional, 0);
}

static void shrink_layout(tpi_experiment *experiment)
{
    shrink_setting(experiment);
    shrink_overlap(experiment);
    if (!ADOPT(experiment, in_place, 0)) {
        const tpi_case apart = tpi_with_buffers_apart(experiment);
        tpi_adopt(experiment, &apart);
    }
    ADOPT(experiment, backwards, 0);
    if (!ADOPT(experiment, gaps, 0))
        ADOPT(experiment, gaps, 1);
    ADOPT(experiment, places, TPI_PLACE_ALIGNED);
    for (unsigned i = 0; i < TPI_CASE_LAYOUTS; i++) {
        shrink_buffer_layout(experiment, i);
        if (experiment->best.places[i] != TPI_PLACE_ACROSS)
            experiment->best.leads[i] = 0;
    }
}

void tpi_shrink(tpi_experiment *experiment)
{
    const tpi_pattern original = experiment->best.pattern;
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        tpi_shrink_lengths(experiment);
        shrink_layout(experiment);
        shrink_choices(experiment);
        tpi_shrink_values(experiment);
        cut_between_edits(experiment);
        if (!tpi_shrink_lengths(experiment) &&
            (round + 1 == MOST_ROUNDS || !search_shorter(experiment, original)))
            break;
    }
    shrink_layout(experiment);
}
