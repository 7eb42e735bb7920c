/* What the stages cover between them, whichever stage does it and whatever its budget. */
#include "source/stages.h"

#include "case/codec.h"
#include "source/shape.h"

#include <criterion/criterion.h>

enum {
    ENDLESS_CASES = 200, /* how many are taken from a stage that has no end */
    MOST_CASES = 1 << 16,
    MOST_LENGTHS = 512,
    LINE_BYTES = 64,
};

#define ANY_LENGTH .least = 0, .step = 1, .count = SIZE_MAX / 2

/* sum[i] = a[i] + b[i], where sum may be a. */
static const tpi_shape floats = {.axis_count = 1,
                                 .axes = {{ANY_LENGTH}},
                                 .operands = 2,
                                 .buffers = 3,
                                 .narrowest = sizeof(float),
                                 .aliasable = 1,
                                 .has_floats = true};

static const tpi_shape text = {.axis_count = 1,
                               .axes = {{ANY_LENGTH}},
                               .operands = 1,
                               .buffers = 1,
                               .narrowest = 1,
                               .has_bytes = true};

/* Two planes, 4 to 64 wide in steps of 4, and 1 to 40 high. */
static const tpi_shape planes = {
    .axis_count = 2,
    .axes = {{.least = 4, .step = 4, .count = 16}, {.least = 1, .step = 1, .count = 40}},
    .choices = 1,
    .operands = 1,
    .buffers = 2,
    .narrowest = sizeof(uint16_t),
    .has_planes = true};

static const tpi_shape scalars = {.operands = 2, .has_floats = true};

/* Has as many lengths as a case holds, and more choices and buffers. */
static const tpi_shape crowded = {
    .axis_count = TPI_CASE_LENGTHS,
    .axes = {{ANY_LENGTH}, {ANY_LENGTH}, {ANY_LENGTH}, {ANY_LENGTH}, {ANY_LENGTH}, {ANY_LENGTH}},
    .choices = TPI_CASE_CHOICES + 1,
    .operands = TPI_CASE_LAYOUTS,
    .buffers = TPI_CASE_LAYOUTS + 1,
    .narrowest = sizeof(double),
    .aliasable = UINT8_MAX,
    .has_planes = true};

static tpi_case cases[MOST_CASES];

static uint64_t length_of(const tpi_case *self, const tpi_shape *shape, unsigned axis)
{
    const tpi_axis *const bounds = &shape->axes[axis];
    const uint32_t number = self->lengths[axis];
    return bounds->least + bounds->step * (number == TPI_GREATEST_LENGTH ? bounds->count - 1
                                                                         : number % bounds->count);
}

/* Of each array, taking it to span all the axes. */
static size_t elements_of(const tpi_case *self, const tpi_shape *shape)
{
    size_t elements = 1;
    for (unsigned axis = 0; axis < shape->axis_count; axis++)
        elements *= length_of(self, shape, axis);
    return elements;
}

/* Fills `cases` with one pass over every stage, and returns their end. As in a run, a stage's size
 * is asked again once its first case has shown how many elements the inputs have. */
static const tpi_case *make_cases(const tpi_shape *body)
{
    tpi_shape shape = *body;
    shape.fewest_elements = 1;
    size_t count = 0;
    for (const tpi_stage *stage = tpi_stages; stage->size; stage++) {
        uint32_t size = stage->size(&shape);
        for (uint32_t index = 0; index < (size == TPI_ENDLESS ? ENDLESS_CASES : size); index++) {
            if (count == MOST_CASES)
                cr_assert_fail("the stages have too many cases for this test");
            tpi_dice dice = {.seed = tpi_random(1, count)};
            tpi_case *const self = memset(&cases[count++], 0, sizeof *cases);
            stage->make(self, &shape, &dice, index, index ? shape.fewest_elements : 0);
            if (index == 0) {
                shape.fewest_elements = tpi_max(elements_of(self, &shape), 1);
                size = stage->size(&shape);
            }
        }
    }
    return cases + count;
}

/* The index of the first false one; `count` if there is none. */
static size_t first_missing(const bool *seen, size_t count)
{
    size_t index = 0;
    while (index < count && seen[index])
        index++;
    return index;
}

static bool all_at(const tpi_case *self, const tpi_shape *shape, unsigned place)
{
    for (unsigned i = 0; i < shape->buffers; i++)
        if (self->places[i] != place)
            return false;
    return true;
}

Test(stages, make_only_valid_cases)
{
    const tpi_shape *const shapes[] = {&floats, &text, &planes, &scalars, &crowded};
    for (size_t i = 0; i < TPI_COUNT_OF(shapes); i++) {
        const tpi_case *const end = make_cases(shapes[i]);
        cr_assert(end > cases);
        for (const tpi_case *self = cases; self < end; self++)
            if (!tpi_case_is_valid(self) || (self->in_place & ~shapes[i]->aliasable))
                cr_assert_fail("shape %zu, case %td", i, self - cases);
    }
}

/* Five vectors of 64 bytes and a tail, or at least 128 elements and a tail, or all that there are.
 */
Test(stages, put_every_short_length_against_each_guard_page)
{
    const struct {
        const tpi_shape *shape;
        unsigned axis;
        size_t count;
    } wanted[] = {{&floats, 0, 131}, {&text, 0, 323}, {&planes, 0, 16}, {&planes, 1, 40}};
    for (size_t i = 0; i < TPI_COUNT_OF(wanted); i++) {
        const tpi_case *const end = make_cases(wanted[i].shape);
        for (unsigned place = TPI_PLACE_START; place <= TPI_PLACE_END; place++) {
            bool seen[MOST_LENGTHS] = {false};
            for (const tpi_case *self = cases; self < end; self++)
                if (all_at(self, wanted[i].shape, place) &&
                    self->lengths[wanted[i].axis] < MOST_LENGTHS)
                    seen[self->lengths[wanted[i].axis]] = true;
            const size_t missing = first_missing(seen, wanted[i].count);
            cr_expect_eq(missing, wanted[i].count, "row %zu, place %u: no length number %zu", i,
                         place, missing);
        }
    }
}

/* In a vector loop, and in tails of each size. Under TPI_WALK, element i is special i + phase. */
Test(stages, bring_each_special_to_each_position)
{
    const tpi_case *const end = make_cases(&floats);
    for (size_t length = 1; length < 256; length = 2 * length + 1)
        for (size_t position = 0; position < length; position++) {
            bool seen[TPI_SPECIAL_PERIOD] = {false};
            for (const tpi_case *self = cases; self < end; self++)
                if (self->lengths[0] == length && self->pattern == TPI_WALK && !self->edit_count)
                    seen[(position + self->phase) % TPI_SPECIAL_PERIOD] = true;
            const size_t missing = first_missing(seen, TPI_SPECIAL_PERIOD);
            cr_assert_eq(missing, TPI_SPECIAL_PERIOD, "special %zu is never at %zu of %zu", missing,
                         position, length);
        }
}

/* Under TPI_PAIRS, element i is pair number i + phase. */
Test(stages, bring_each_pair_of_specials_to_each_lane)
{
    enum {
        LANES = TPI_WIDEST_VECTOR / sizeof(float),
        PAIRS = TPI_SPECIAL_PERIOD * TPI_SPECIAL_PERIOD,
    };
    static bool seen[LANES][PAIRS];
    const tpi_case *const end = make_cases(&floats);
    for (const tpi_case *self = cases; self < end; self++) {
        const size_t in_vectors = self->lengths[0] - self->lengths[0] % LANES;
        for (size_t i = 0; self->pattern == TPI_PAIRS && i < in_vectors; i++)
            seen[i % LANES][(i + self->phase) % PAIRS] = true;
    }
    for (size_t lane = 0; lane < LANES; lane++)
        cr_expect_eq(first_missing(seen[lane], PAIRS), PAIRS, "lane %zu", lane);
}

Test(stages, put_a_lone_extreme_in_each_position)
{
    const tpi_case *const end = make_cases(&floats);
    for (unsigned kind = TPI_EDIT_GREATEST; kind <= TPI_EDIT_LEAST; kind++) {
        bool seen[127] = {false};
        for (const tpi_case *self = cases; self < end; self++) {
            const size_t at = (size_t)self->edits[0].at;
            if (self->pattern == TPI_PLAIN && self->edit_count == 1 &&
                self->edits[0].kind == kind && at < self->lengths[0] && at < sizeof seen)
                seen[at] = true;
        }
        const size_t missing = first_missing(seen, sizeof seen);
        cr_expect_eq(missing, sizeof seen, "edit kind %u is never at %zu", kind, missing);
    }
}

Test(stages, give_every_alignment_to_each_buffer_alone_and_to_all)
{
    const tpi_case *const end = make_cases(&floats);
    for (unsigned offset = 0; offset < LINE_BYTES; offset++) {
        const uint8_t place = (uint8_t)(TPI_PLACE_OFFSET + offset);
        const uint8_t wanted[][3] = {{place, TPI_PLACE_ALIGNED, TPI_PLACE_ALIGNED},
                                     {TPI_PLACE_ALIGNED, place, TPI_PLACE_ALIGNED},
                                     {TPI_PLACE_ALIGNED, TPI_PLACE_ALIGNED, place},
                                     {place, place, place}};
        for (size_t i = 0; i < TPI_COUNT_OF(wanted); i++) {
            const tpi_case *self = cases;
            while (self < end && memcmp(self->places, wanted[i], sizeof wanted[i]) != 0)
                self++;
            cr_assert(self < end, "offset %u, row %zu", offset, i);
        }
    }
}

Test(stages, run_every_short_length_in_place)
{
    bool seen[131] = {false};
    const tpi_case *const end = make_cases(&floats);
    for (const tpi_case *self = cases; self < end; self++)
        if (self->in_place && self->lengths[0] < sizeof seen)
            seen[self->lengths[0]] = true;
    cr_expect_eq(first_missing(seen, sizeof seen), sizeof seen);
}

Test(stages, give_planes_negative_strides_and_strides_past_16_bits)
{
    bool negative = false;
    bool wide = false;
    const tpi_case *const end = make_cases(&planes);
    for (const tpi_case *self = cases; self < end; self++)
        if (length_of(self, &planes, 1) > 1) {
            negative = negative || (self->backwards & 1);
            wide = wide || self->gaps[0] >= TPI_GAP_ROUND + 16;
        }
    cr_expect(negative);
    cr_expect(wide);
}

/* The first edit fills the text, and the second writes the byte. */
Test(stages, put_each_byte_into_text)
{
    bool seen[UINT8_MAX + 1] = {false};
    const tpi_case *const end = make_cases(&text);
    for (const tpi_case *self = cases; self < end; self++)
        if (self->edit_count == 2 && self->edits[0].value == 'a' &&
            self->edits[0].count == TPI_TO_THE_END && self->edits[1].kind == TPI_EDIT_BITS)
            seen[(uint8_t)self->edits[1].value] = true;
    cr_expect_eq(first_missing(seen, sizeof seen), sizeof seen);
}
