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
    for (size_t i = 0; i < TPI_CASE_CHOICES; i++) {
        self.lengths[i % TPI_CASE_LENGTHS] = (uint32_t)ROLL(UINT32_MAX);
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
