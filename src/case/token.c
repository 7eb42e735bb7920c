/* Spells the codec's numbers, and then a checksum of them, as a replay token.
 *
 * A number is written in base 16, lowest digit first. Its last digit is one of 0 to f, and the
 * others are g to v, so no separator is needed: 0x123 is "ji1". The letters w, x and y stand for 2,
 * 4 and 8 numbers that are all 0. */
#include "case/token.h"

#include "base/random.h"

#include <ctype.h>

static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxy";

enum {
    BASE = 16,
    FIRST_RUN = 2 * BASE, /* the place of w in the alphabet */
    LONGEST_RUN = 8,
    CHECKSUM_MODULUS = 4093, /* the greatest prime of three digits */
    /* Raise this when the numbers change their order or meaning, to refuse older tokens. */
    TOKEN_VERSION = 4,
};

static uint64_t checksum(const tpi_case_numbers *list)
{
    uint64_t sum = tpi_random(TPI_GENERATOR_VERSION, TOKEN_VERSION);
    for (size_t i = 0; i < list->count; i++)
        sum = tpi_random(sum, list->values[i]);
    return sum % CHECKSUM_MODULUS;
}

static size_t zeros_at(const tpi_case_numbers *list, size_t at)
{
    size_t run = 0;
    while (run < LONGEST_RUN && at + run < list->count && list->values[at + run] == 0)
        run++;
    return run;
}

void tpi_encode_case(const tpi_case *self, char token[TPI_TOKEN_SIZE])
{
    tpi_case_numbers list;
    tpi_case_to_numbers(self, TPI_ALL_FIELDS, &list);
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

/* `list` starts as zeros. False for a foreign character, an unfinished number, or too many. */
static bool read_numbers(const char *token, tpi_case_numbers *list)
{
    unsigned shift = 0;
    for (; *token; token++) {
        const char *const found = strchr(alphabet, tolower((unsigned char)*token));
        if (!found || shift >= 64 || list->count + LONGEST_RUN >= TPI_MOST_CASE_NUMBERS)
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
    tpi_case_numbers list = {0};
    memset(self, 0, sizeof *self);
    if (!read_numbers(token, &list))
        return false;
    list.count--;
    return list.values[list.count] == checksum(&list) && tpi_case_from_numbers(&list, self);
}

bool tpi_is_same_case(const tpi_case *a, const tpi_case *b)
{
    char tokens[2][TPI_TOKEN_SIZE];
    tpi_encode_case(a, tokens[0]);
    tpi_encode_case(b, tokens[1]);
    return strcmp(tokens[0], tokens[1]) == 0;
}
