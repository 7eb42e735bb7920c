/* The replay token. It lists a case's fields in base 16, with the letters g to v for digits that
 * another follows, w, x and y for runs of zeros, and a checksum at the end. */
#include "case/token.h"

#include "base/random.h"

#include <ctype.h>

static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxy";

enum {
    BASE = 16,
    FIRST_RUN = 2 * BASE,
    LONGEST_RUN = 8, /* w, x and y are 2, 4 and 8 zeros */
    CHECKSUM_MODULUS = 4093,
    MOST_FIELDS = 160,
};

typedef struct field {
    size_t offset;
    size_t size;
    size_t count;
    uint64_t greatest;
} field;

#define MEMBER(type, name) (((const type *)NULL)->name)
#define ONE(type, name, greatest)                                    \
    {                                                                \
        offsetof(type, name), sizeof MEMBER(type, name), 1, greatest \
    }
#define ALL(type, name, greatest)                                              \
    {                                                                          \
        offsetof(type, name), sizeof MEMBER(type, name)[0],                    \
            sizeof MEMBER(type, name) / sizeof MEMBER(type, name)[0], greatest \
    }

static const field case_fields[] = {
    ONE(tpi_case, seed, UINT64_MAX),
    ONE(tpi_case, phase, UINT64_MAX),
    ONE(tpi_case, pattern, TPI_PATTERN_COUNT - 1),
    ONE(tpi_case, gentle, TPI_GENTLEST),
    ALL(tpi_case, lengths, UINT32_MAX),
    ALL(tpi_case, choices, UINT32_MAX),
    ALL(tpi_case, places, UINT8_MAX),
    ALL(tpi_case, gaps, TPI_GAP_GREATEST),
    ONE(tpi_case, backwards, UINT8_MAX),
    ONE(tpi_case, in_place, UINT8_MAX),
    ONE(tpi_case, slack, UINT16_MAX),
    ONE(tpi_case, vector_bytes, UINT16_MAX),
    ONE(tpi_case, relation, TPI_RELATION_COUNT - 1),
    ONE(tpi_case, fp_mode, TPI_FP_MODE_COUNT - 1),
    ONE(tpi_case, optional, 1),
    ONE(tpi_case, edit_count, TPI_CASE_EDITS),
    {0},
};

static const field edit_fields[] = {
    ONE(tpi_edit, operand, UINT16_MAX), ONE(tpi_edit, kind, TPI_EDIT_KIND_COUNT - 1),
    ONE(tpi_edit, value, UINT64_MAX),   ONE(tpi_edit, at, UINT32_MAX),
    ONE(tpi_edit, count, UINT32_MAX),   {0},
};

typedef struct numbers {
    uint64_t values[MOST_FIELDS];
    size_t count;
    size_t next;
} numbers;

static void put_fields(numbers *list, const field *fields, const void *object)
{
    for (; fields->size; fields++)
        for (size_t i = 0; i < fields->count; i++) {
            uint64_t value = 0;
            memcpy(&value, (const char *)object + fields->offset + i * fields->size, fields->size);
            list->values[list->count++] = value;
        }
}

static bool take_fields(numbers *list, const field *fields, void *object)
{
    for (; fields->size; fields++)
        for (size_t i = 0; i < fields->count; i++) {
            if (list->next == list->count || list->values[list->next] > fields->greatest)
                return false;
            memcpy((char *)object + fields->offset + i * fields->size, &list->values[list->next++],
                   fields->size);
        }
    return true;
}

static uint64_t checksum(const numbers *list)
{
    uint64_t sum = TPI_GENERATOR_VERSION;
    for (size_t i = 0; i < list->count; i++)
        sum = tpi_random(sum, list->values[i]);
    return sum % CHECKSUM_MODULUS;
}

static size_t zeros_at(const numbers *list, size_t at)
{
    size_t run = 0;
    while (run < LONGEST_RUN && at + run < list->count && list->values[at + run] == 0)
        run++;
    return run;
}

static void put_case(numbers *list, const tpi_case *self)
{
    put_fields(list, case_fields, self);
    for (size_t i = 0; i < self->edit_count && i < TPI_CASE_EDITS; i++)
        put_fields(list, edit_fields, &self->edits[i]);
}

static bool take_case(numbers *list, tpi_case *self)
{
    if (!take_fields(list, case_fields, self))
        return false;
    for (size_t i = 0; i < self->edit_count; i++)
        if (!take_fields(list, edit_fields, &self->edits[i]))
            return false;
    return list->next == list->count;
}

bool tpi_case_is_valid(const tpi_case *self)
{
    numbers list;
    tpi_case copy;
    list.count = list.next = 0;
    put_case(&list, self);
    return take_case(&list, &copy);
}

void tpi_encode_case(const tpi_case *self, char token[TPI_TOKEN_SIZE])
{
    numbers list = {0};
    put_case(&list, self);
    list.values[list.count] = checksum(&list);
    list.count++;

    for (size_t at = 0; at < list.count;) {
        const size_t run = zeros_at(&list, at);
        if (run >= 2) {
            const int power = 31 - __builtin_clz((unsigned)run);
            *token++ = alphabet[FIRST_RUN + power - 1];
            at += (size_t)1 << power;
            continue;
        }
        uint64_t value = list.values[at++];
        for (; value >= BASE; value /= BASE)
            *token++ = alphabet[BASE + value % BASE];
        *token++ = alphabet[value];
    }
    *token = '\0';
}

static bool read_numbers(const char *token, numbers *list)
{
    unsigned shift = 0;
    for (; *token; token++) {
        const char *const found = strchr(alphabet, tolower((unsigned char)*token));
        if (!found || shift >= 64 || list->count + LONGEST_RUN >= MOST_FIELDS)
            return false;
        const size_t digit = (size_t)(found - alphabet);
        if (digit >= FIRST_RUN) {
            if (shift)
                return false;
            list->count += (size_t)2 << (digit - FIRST_RUN);
            continue;
        }
        list->values[list->count] |= (uint64_t)(digit % BASE) << shift;
        shift = digit < BASE ? 0 : shift + 4;
        list->count += digit < BASE;
    }
    return shift == 0 && list->count > 0;
}

bool tpi_decode_case(const char *token, tpi_case *self)
{
    numbers list = {0};
    memset(self, 0, sizeof *self);
    if (!read_numbers(token, &list))
        return false;
    list.count--;
    return list.values[list.count] == checksum(&list) && take_case(&list, self);
}
