/* A replay token gives back its case, and a damaged one is refused. */
#include "case/token.h"

#include "base/random.h"

#include <criterion/criterion.h>
#include <ctype.h>

static tpi_case random_case(uint64_t seed)
{
    tpi_case self;
    memset(&self, 0, sizeof self);
    uint64_t index = 0;
#define ROLL(limit) \
    (tpi_random(seed, index++) % 3 ? 0 : tpi_below(tpi_random(seed, index++), limit))
    self.seed = ROLL(UINT64_MAX);
    self.phase = ROLL(UINT64_MAX);
    self.pattern = (uint8_t)ROLL(TPI_PATTERN_COUNT);
    self.fp_mode = (uint8_t)ROLL(TPI_FP_MODE_COUNT);
    self.in_place = (uint8_t)ROLL(256);
    self.backwards = (uint8_t)ROLL(256);
    self.relation = (uint8_t)ROLL(TPI_RELATION_COUNT);
    self.gentle = (uint8_t)ROLL(TPI_GENTLEST + 1);
    self.slack = (uint16_t)ROLL(UINT16_MAX);
    self.vector_bytes = (uint16_t)ROLL(UINT16_MAX);
    self.optional = ROLL(2);
    self.overlap = (int32_t)ROLL(UINT32_MAX);
    self.interruptions = (uint16_t)ROLL(UINT16_MAX);
    self.draw_pattern = (uint8_t)ROLL(TPI_PATTERN_COUNT);
    self.surroundings = (uint8_t)ROLL(TPI_SURROUNDINGS_COUNT);
    self.stack_offset = (uint8_t)ROLL(TPI_STACK_OFFSETS);
    self.ascending = ROLL(2);
    self.upper_junk = ROLL(2);
    self.repeats = ROLL(2);
    self.blanks = ROLL(2);
    for (size_t i = 0; i < TPI_CASE_CHOICES; i++) {
        self.gaps[i % TPI_CASE_LAYOUTS] = (uint8_t)ROLL(TPI_GAP_GREATEST + 1);
        self.lengths[i % TPI_CASE_LENGTHS] = ROLL(UINT64_MAX);
        self.leads[i % TPI_CASE_LAYOUTS] = (uint8_t)ROLL(256);
        self.choices[i] = (uint32_t)ROLL(UINT32_MAX);
        self.places[i % TPI_CASE_LAYOUTS] = (uint8_t)ROLL(256);
    }
    self.edit_count = (uint8_t)(seed % (TPI_CASE_EDITS + 1));
    for (tpi_edit *edit = self.edits; edit < self.edits + self.edit_count; edit++) {
        edit->value = ~ROLL(UINT64_MAX);
        edit->at = (int32_t)~ROLL(UINT32_MAX);
        edit->count = (uint32_t)~ROLL(UINT32_MAX);
        edit->operand = (uint16_t)~ROLL(UINT16_MAX);
        edit->kind = (uint8_t)ROLL(TPI_EDIT_KIND_COUNT);
    }
    return self;
}

Test(token, gives_back_its_case_in_either_case_of_letter)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        const tpi_case original = random_case(seed);
        char token[TPI_TOKEN_SIZE];
        tpi_encode_case(&original, token);
        for (char *at = token; *at && seed % 2; at++)
            *at = (char)toupper(*at);
        tpi_case decoded;
        cr_assert(tpi_decode_case(token, &decoded), "%s", token);
        cr_assert_arr_eq(&decoded, &original, tpi_case_size(&original));
    }
}

Test(token, is_refused_when_cut_short_or_mistyped)
{
    const tpi_case original = random_case(3);
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(&original, token);
    tpi_case decoded;
    for (size_t length = strlen(token); length-- > 0;) {
        char changed[TPI_TOKEN_SIZE];
        memcpy(changed, token, sizeof changed);
        changed[length] = changed[length] == '1' ? '2' : '1';
        cr_assert_not(tpi_decode_case(changed, &decoded), "%s", changed);
        changed[length] = '\0';
        cr_assert_not(tpi_decode_case(changed, &decoded), "%s", changed);
    }
}

Test(token, holds_the_largest_case_in_letters_and_digits)
{
    tpi_case largest;
    memset(&largest, 0xff, sizeof largest);
    largest.draw_pattern = largest.surroundings = largest.stack_offset = 1;
    largest.pattern = largest.relation = largest.fp_mode = largest.gentle = 1;
    largest.optional = largest.ascending = largest.upper_junk = largest.repeats = largest.blanks =
        true;
    largest.edit_count = TPI_CASE_EDITS;
    for (size_t i = 0; i < TPI_CASE_EDITS; i++)
        largest.edits[i].kind = TPI_EDIT_BITS;
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(&largest, token);
    cr_assert_eq(strspn(token, "0123456789abcdefghijklmnopqrstuvwxyz"), strlen(token));
    tpi_case decoded;
    cr_assert(tpi_decode_case(token, &decoded));
}

Test(token, is_short_for_a_shrunk_case)
{
    const tpi_case shrunk = {.seed = UINT32_MAX, .lengths = {8}};
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(&shrunk, token);
    cr_assert_leq(strlen(token), 22, "%s", token);
}

Test(token, is_refused_when_a_field_is_out_of_bounds)
{
    const tpi_case invalid[] = {
        {.pattern = TPI_PATTERN_COUNT},
        {.stack_offset = TPI_STACK_OFFSETS},
        {.gentle = TPI_GENTLEST + 1},
        {.edit_count = TPI_CASE_EDITS + 1},
        {.edit_count = 1, .edits = {{.kind = TPI_EDIT_KIND_COUNT}}},
    };
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++) {
        char token[TPI_TOKEN_SIZE];
        tpi_case decoded;
        tpi_encode_case(&invalid[i], token);
        cr_expect_not(tpi_case_is_valid(&invalid[i]), "case %zu", i);
        cr_expect_not(tpi_decode_case(token, &decoded), "case %zu", i);
    }
}
