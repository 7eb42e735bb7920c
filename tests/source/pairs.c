/* The default plan has each class of one dimension with each class of every other. The classes here
 * are told from the cases alone, whichever stage made them. */
#include "pretend.h"

#include <criterion/criterion.h>

#define BIT(condition, number) ((uint32_t)(condition) << (number))

/* The dimensions. Those of the lengths follow. */
enum {
    VALUES,
    POSITION,
    RELATION,
    LAYOUT,
    SETTING,
    FIRST_LENGTH,
    DIMENSIONS = FIRST_LENGTH + MOST_AXES,
    MOST_CLASSES = 32,
    LARGEST_TERM = 8,
};

/* Each of these gives a set of classes, with a bit for each. */

static uint32_t length_classes(uint64_t n, uint64_t large)
{
    return BIT(n == 0, 0) | BIT(n == 1, 1) | BIT(n > 1 && n < 16, 2) | BIT(n && n % 16 == 0, 3) |
           BIT(n > 16 && n % 16 == 1, 4) | BIT(n % 16 == 15, 5) |
           BIT(n > 16 && n % 16 > 1 && n % 16 < 15, 6) | BIT(n && n % large == 0, 7);
}

static uint32_t position_classes(const tpi_case *self)
{
    const tpi_edit *const last = &self->edits[self->edit_count - (self->edit_count > 0)];
    if (!self->edit_count || last->count != 1)
        return 1;
    return BIT(last->at == 0, 1) | BIT(last->at == -1, 2) |
           BIT(last->at > 0 && last->at % 16 == 15, 3) | BIT(last->at > 0 && last->at % 16 == 0, 4);
}

static uint32_t layout_classes(const tpi_case *self)
{
    const unsigned place = self->places[0];
    return BIT(place == TPI_PLACE_ALIGNED, 0) | BIT(place == TPI_PLACE_START, 1) |
           BIT(place == TPI_PLACE_END, 2) | BIT(place == TPI_PLACE_ACROSS, 3) |
           BIT(place >= TPI_PLACE_OFFSET && place != TPI_PLACE_ACROSS, 4) |
           BIT(self->in_place && !self->overlap, 5) | BIT(self->in_place && self->overlap, 6) |
           BIT(self->gaps[0] != 0, 7) | BIT(self->backwards & 1, 8);
}

static uint32_t setting_classes(const tpi_case *self)
{
    return BIT(1, self->stack_offset) | BIT(1, TPI_STACK_OFFSETS + self->ascending) |
           BIT(self->surroundings != 0, TPI_STACK_OFFSETS + 2);
}

typedef struct meetings {
    unsigned dimensions;
    uint64_t large; /* a large round length is a multiple of this */
    /* For a class of one dimension, the classes of another that it has met. */
    uint32_t met[DIMENSIONS][MOST_CLASSES][DIMENSIONS];
} meetings;

static void note_meetings(const tpi_case *self, const uint64_t lengths[MOST_AXES], void *context)
{
    meetings *const all = context;
    uint32_t classes[DIMENSIONS] = {BIT(1, self->pattern), position_classes(self),
                                    BIT(1, self->relation), layout_classes(self),
                                    setting_classes(self)};
    for (unsigned i = FIRST_LENGTH; i < all->dimensions; i++)
        classes[i] = length_classes(lengths[i - FIRST_LENGTH], all->large);
    for (unsigned one = 0; one < all->dimensions; one++)
        for (uint32_t left = classes[one]; left; left &= left - 1)
            for (unsigned other = 0; other < one; other++)
                all->met[one][__builtin_ctz(left)][other] |= classes[other];
}

static void expect_pairs(pretended_body body, uint64_t large, uint32_t layouts, uint64_t seed)
{
    /* Pairs of specials have stages of their own, and only a sweep is exhaustive. */
    uint32_t wanted[DIMENSIONS] = {
        [VALUES] = BIT(1, TPI_PATTERN_COUNT) - 1 - BIT(1, TPI_PAIRS) - BIT(1, TPI_EXHAUSTIVE),
        [POSITION] = 0x1f,
        [RELATION] = BIT(1, TPI_RELATION_COUNT) - 1 - BIT(1, TPI_MIXED),
        [LAYOUT] = layouts,
        [SETTING] = 0x7f,
    };
    static meetings all;
    all = (meetings){.dimensions = FIRST_LENGTH + body.axes, .large = large};
    follow_plan(&body, TPI_DEFAULT, seed, note_meetings, &all);
    for (unsigned one = 0; one < all.dimensions; one++) {
        wanted[one] = one < FIRST_LENGTH ? wanted[one] : 0xff;
        for (uint32_t left = wanted[one]; left; left &= left - 1)
            for (unsigned other = 0; other < one; other++) {
                const uint32_t missing = wanted[other] & ~all.met[one][__builtin_ctz(left)][other];
                /* The setting is left to chance, which a rare large case does not give often. */
                if (missing && !(other == SETTING && __builtin_ctz(left) == 7))
                    cr_expect_fail(
                        "%u axes, seed %lu: class %d of dimension %u never meets %#x of %u",
                        body.axes, seed, __builtin_ctz(left), one, missing, other);
            }
    }
}

Test(pairs, of_classes_all_occur)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        expect_pairs((pretended_body){.axes = 1, .has_output = true}, 512, 0x7f, seed);
        expect_pairs((pretended_body){.axes = 2}, 512, 0x1f, seed);
        expect_pairs((pretended_body){.axes = 2, .has_planes = true, .has_output = true}, 64, 0x1ff,
                     seed);
        expect_pairs((pretended_body){.axes = 4, .max = 200, .has_planes = true}, 16, 0x19f, seed);
    }
}

/* Whether the first and the third length, and the second and the fourth, have been as p to q. */
typedef bool ratio_table[LARGEST_TERM + 1][LARGEST_TERM + 1];

static void note_ratios(const tpi_case *self, const uint64_t lengths[MOST_AXES], void *context)
{
    (void)self;
    ratio_table *const seen = context;
    for (unsigned p = 1; p <= LARGEST_TERM && lengths[0] && lengths[1]; p++)
        for (unsigned q = 1; q <= LARGEST_TERM; q++)
            (*seen)[p][q] |= q * lengths[0] == p * lengths[2] && q * lengths[1] == p * lengths[3];
}

Test(pairs, of_lengths_have_each_simple_ratio_in_both_directions_at_once)
{
    ratio_table seen = {{false}};
    follow_plan(&(pretended_body){.axes = 4, .max = 200, .has_planes = true, .has_output = true},
                TPI_DEFAULT, 1, note_ratios, &seen);
    for (unsigned p = 1; p <= LARGEST_TERM; p++)
        for (unsigned q = 1; q <= LARGEST_TERM; q++)
            cr_expect(seen[p][q], "%u to %u", p, q);
}

/* Bit n is set for a length of n beside an empty one; then for each power of two. */
static void note_beside_empty(const tpi_case *self, const uint64_t lengths[MOST_AXES],
                              void *context)
{
    (void)self;
    uint64_t *const seen = context;
    for (size_t axis = 0; axis < 2; axis++) {
        const uint64_t n = lengths[!axis] ? 0 : lengths[axis];
        seen[2 * axis] |= n < 64 ? UINT64_C(1) << n : 0;
        seen[2 * axis + 1] |= n & (n - 1) ? 0 : n;
    }
}

Test(pairs, of_lengths_have_each_short_one_and_each_power_of_two_beside_an_empty_one)
{
    uint64_t seen[4] = {0};
    follow_plan(&(pretended_body){.axes = 2}, TPI_DEFAULT, 1, note_beside_empty, seen);
    for (size_t axis = 0; axis < 2; axis++)
        cr_expect(seen[2 * axis] == UINT64_MAX && (seen[2 * axis + 1] & 0x1ffff) == 0x1ffff,
                  "axis %zu", axis);
}
