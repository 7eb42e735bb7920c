/* The parts of a record: digests, descriptors and the checks on a file. */
#include "base/element.h"
#include "base/random.h"
#include "case/token.h"
#include "corpus/special.h"
#include "side/record/file.h"
#include "side/record/track.h"

#include <criterion/criterion.h>

static const tp_site_ site = {.kind = TPI_SITE_OUT, .size = sizeof(uint64_t), .name = "out"};

static uint64_t digest_of(tp_type type, const tp_tolerance *tolerance, uint64_t bits)
{
    tpi_item item = {.site = &site, .width = 1, .height = 1};
    item.data = &bits;
    item.type = type;
    item.tolerance = *tolerance;
    return tpi_digest_output((const tpi_item *[]){&item, &item}, TPI_REFERENCE).value;
}

static void check_pairs(tp_type type, const tp_tolerance *tolerance)
{
    uint64_t values[TPI_SPECIAL_PERIOD];
    uint64_t digests[TPI_SPECIAL_PERIOD];
    for (size_t i = 0; i < TPI_SPECIAL_PERIOD; i++) {
        values[i] = tpi_special(tpi_whole_domain(type), i);
        digests[i] = digest_of(type, tolerance, values[i]);
        for (size_t j = 0; j < i; j++) {
            tp_comparison result;
            tp_compare(type, &values[i], &values[j], 1, tolerance, &result);
            if ((digests[i] == digests[j]) == (result.mismatches > 0))
                cr_assert_fail("%s: %jx and %jx under the mask %jx", tpi_formats[type].name,
                               (uintmax_t)values[i], (uintmax_t)values[j],
                               (uintmax_t)tolerance->mask);
        }
    }
}

Test(digest, is_equal_exactly_where_the_comparator_finds_a_match)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        const uint64_t masks[] = {0, ~UINT64_C(3), ~tpi_sign_bit(type), tpi_sign_bit(type) | 0x1f};
        for (unsigned i = 0; i < 16; i++)
            check_pairs(type, &(tp_tolerance){.mask = masks[i / 4],
                                              .nan = i & 1 ? TP_NAN_BITS : TP_NAN_ANY,
                                              .zero = i & 2 ? TP_ZERO_ANY : TP_ZERO_DEFAULT});
    }
}

static void fill_case(tpi_case *self, uint64_t seed)
{
    uint64_t words[sizeof *self / sizeof(uint64_t)];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] =
            tpi_random(seed, i) >> tpi_random(seed + 1, i) % 64 & -(tpi_random(~seed, i) & 1);
    const tpi_case *const junk = (const void *)words;
    *self = (tpi_case){.seed = junk->seed, .phase = junk->phase, .optional = seed % 2};
    memcpy(self->lengths, junk->lengths, sizeof self->lengths);
    memcpy(self->choices, junk->choices, sizeof self->choices);
    memcpy(self->places, junk->places, sizeof self->places);
    self->gaps[seed % TPI_CASE_LAYOUTS] = (uint8_t)(seed % TPI_GAP_GREATEST);
    self->pattern = (uint8_t)(seed % TPI_PATTERN_COUNT);
    self->relation = (uint8_t)(seed % TPI_RELATION_COUNT);
    self->fp_mode = (uint8_t)(seed % TPI_FP_MODE_COUNT);
    self->backwards = junk->backwards;
    self->in_place = junk->in_place;
    for (size_t i = 0; i < seed % (TPI_CASE_EDITS + 1); i++) {
        tpi_add_edit(self, junk->edits[i]);
        self->edits[i].kind %= TPI_EDIT_KIND_COUNT;
    }
}

Test(descriptor, comes_back_as_it_was_written)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        tpi_case cases[2];
        char tokens[2][TPI_TOKEN_SIZE];
        tpi_bytes out = {0};
        fill_case(&cases[0], seed);
        tpi_put_case(&out, &cases[0]);
        tpi_cursor in = {out.bytes, out.size, false};
        tpi_take_case(&in, &cases[1]);
        tpi_encode_case(&cases[0], tokens[0]);
        tpi_encode_case(&cases[1], tokens[1]);
        cr_assert(!in.failed && in.size == 0);
        cr_assert_str_eq(tokens[0], tokens[1]);

        in = (tpi_cursor){out.bytes, out.size - 1, false};
        tpi_take_case(&in, &cases[1]);
        cr_assert(in.failed);
        free(out.bytes);
    }
}

static const tpi_track_key keys[] = {{"b", "x", 1}, {"a", "y", -1}, {"b", "x", 0}, {"a", "x", -1}};
#define KEY_COUNT (sizeof keys / sizeof *keys)

static tpi_bytes make_file(void)
{
    tpi_bytes tracks = {0};
    tpi_bytes file = {0};
    for (size_t i = 0; i < KEY_COUNT; i++)
        tpi_store_track(&tracks, &keys[i], &(tpi_bytes){(unsigned char[]){1, 2, 3}, i, i, false});
    cr_assert(tpi_assemble_record(&file, (tpi_cursor){tracks.bytes, tracks.size, false}, "a test"));
    free(tracks.bytes);
    return file;
}

Test(file, finds_each_track)
{
    const tpi_bytes file = make_file();
    char error[TPI_TEXT_SIZE];
    cr_assert(tpi_check_record(file.bytes, file.size, error));
    const tpi_record record = tpi_view_record(file.bytes);
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const tpi_track track = tpi_track_at(&record, tpi_find_track(&record, &keys[i]));
        tpi_bytes cases = {0};
        cr_assert(tpi_inflate_track(&track, &cases));
        cr_assert_eq(cases.size, i);
        free(cases.bytes);
    }
    cr_assert_eq(tpi_find_track(&record, &(tpi_track_key){"b", "x", 2}), KEY_COUNT);
    free(file.bytes);
}

Test(file, is_refused_if_cut_anywhere_or_changed_in_any_bit)
{
    const tpi_bytes file = make_file();
    char error[TPI_TEXT_SIZE];
    for (size_t size = 0; size < file.size; size++)
        cr_assert(!tpi_check_record(file.bytes, size, error) && strstr(error, "truncated"));
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.bytes[bit / 8] ^= 1U << bit % 8;
        cr_assert_not(tpi_check_record(file.bytes, file.size, error), "bit %zu", bit);
        file.bytes[bit / 8] ^= 1U << bit % 8;
    }
    free(file.bytes);
}
