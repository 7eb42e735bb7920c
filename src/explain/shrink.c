/* Shrinks a failing case's lengths, choices and layout. */
#include "explain/shrink.h"

#include "case/layout.h"

enum {
    /* Lengths up to this are each tried. Past it, steps keep the length's tail. */
    SHORT_LENGTHS = 324,
    TAIL_PERIOD = 64,
    /* Below this length, other values are tried too, so many at each. */
    SEARCHED_LENGTHS = 130,
    SEARCHED_VALUES = 12,
    MOST_CHOICES_TRIED = 32,
    MOST_ROUNDS = 3,
};

static bool adopt_length(tpi_experiment *experiment, unsigned axis, uint32_t number)
{
    tpi_case shorter = experiment->best;
    shorter.lengths[axis] = number;
    return tpi_adopt(experiment, &shorter);
}

/* Takes off ever smaller strides, which finds the threshold of a fault that long inputs all have.
 */
static void descend(tpi_experiment *experiment, unsigned axis)
{
    const uint32_t *const number = &experiment->best.lengths[axis];
    for (uint32_t stride = UINT32_C(1) << (31 - __builtin_clz(*number)); stride >= TAIL_PERIOD;
         stride /= 2)
        if (*number > stride)
            adopt_length(experiment, axis, *number - stride);
    for (uint32_t stride = TAIL_PERIOD / 2; stride > 0; stride /= 2)
        if (*number > stride)
            adopt_length(experiment, axis, *number - stride);
}

static bool shrink_length(tpi_experiment *experiment, unsigned axis)
{
    const uint32_t start = experiment->best.lengths[axis];
    for (uint32_t number = 0; number < start && number < SHORT_LENGTHS; number++)
        if (adopt_length(experiment, axis, number))
            return true;
    if (start <= SHORT_LENGTHS)
        return false;
    /* A fault may come and go with the length, so the powers of two are tried from below. */
    bool found = false;
    for (uint32_t power = 512; !found && power < start / 2; power *= 2)
        found = adopt_length(experiment, axis, power + start % TAIL_PERIOD);
    descend(experiment, axis);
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

/* Takes elements out in front of one edit, which moves it and all that lie behind it. */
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

/* The few elements that matter may lie far back, or far apart. */
static void close_gaps(tpi_experiment *experiment)
{
    for (unsigned axis = 0; axis < TPI_CASE_LENGTHS; axis++)
        for (size_t edit = 0; edit < experiment->best.edit_count; edit++)
            for (uint32_t steps = UINT32_C(1) << 30; steps > 0; steps /= 2)
                adopt_cut(experiment, axis, edit, steps);
}

/* The values that failed may not fit a shorter input, while others do. */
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
                /* Its second turn takes a pattern to the other extreme. */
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

/* Tries the best case with one of its fields set to `value`. */
static bool adopt_field(tpi_experiment *experiment, const void *field, size_t size, int value)
{
    tpi_case simpler = experiment->best;
    void *const changed =
        (char *)&simpler + ((const char *)field - (const char *)&experiment->best);
    memset(changed, value, size);
    return memcmp(changed, field, size) == 0 || tpi_adopt(experiment, &simpler);
}
#define ADOPT(experiment, field, value) \
    adopt_field(experiment, &(experiment)->best.field, sizeof(experiment)->best.field, (int)(value))

static void shrink_buffer_layout(tpi_experiment *experiment, unsigned i)
{
    ADOPT(experiment, in_place, experiment->best.in_place & ~(1U << i));
    ADOPT(experiment, backwards, experiment->best.backwards & ~(1U << i));
    if (!ADOPT(experiment, gaps[i], 0))
        ADOPT(experiment, gaps[i], 1);
    if (ADOPT(experiment, places[i], TPI_PLACE_ALIGNED) || experiment->at_guard)
        return;
    /* An offset stays what it is when the length changes; a place at the end does not. */
    for (unsigned offset = 0; offset < TPI_CACHE_LINE; offset++)
        if (ADOPT(experiment, places[i], TPI_PLACE_OFFSET + offset))
            return;
}

static void shrink_layout(tpi_experiment *experiment)
{
    ADOPT(experiment, fp_mode, 0);
    ADOPT(experiment, vector_bytes, 0);
    ADOPT(experiment, gentle, 0);
    ADOPT(experiment, optional, 0);
    if (!ADOPT(experiment, in_place, 0)) {
        const tpi_case apart = tpi_with_buffers_apart(experiment);
        tpi_adopt(experiment, &apart);
    }
    ADOPT(experiment, backwards, 0);
    if (!ADOPT(experiment, gaps, 0))
        ADOPT(experiment, gaps, 1);
    ADOPT(experiment, places, TPI_PLACE_ALIGNED);
    for (unsigned i = 0; i < TPI_CASE_LAYOUTS; i++)
        shrink_buffer_layout(experiment, i);
}

void tpi_shrink(tpi_experiment *experiment)
{
    const tpi_pattern original = experiment->best.pattern;
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        tpi_shrink_lengths(experiment);
        shrink_layout(experiment);
        shrink_choices(experiment);
        tpi_shrink_values(experiment);
        close_gaps(experiment);
        if (!tpi_shrink_lengths(experiment) &&
            (round + 1 == MOST_ROUNDS || !search_shorter(experiment, original)))
            break;
    }
    shrink_layout(experiment);
}
