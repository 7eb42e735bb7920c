/* strchr: a string as the input, and a pointer as the result. */
#include <string.h>
#include <tierparity/criterion.h>

/* The library. */

enum {
    WORD = sizeof(uint64_t)
};

static const char *find_scalar(const char *s, char wanted)
{
    for (; *s != wanted; s++)
        if (!*s)
            return NULL;
    return s;
}

static bool has_zero_byte(uint64_t word)
{
    return (word - UINT64_C(0x0101010101010101)) & ~word & UINT64_C(0x8080808080808080);
}

/* An aligned word may reach past the terminator, but never into another page. */
static const char *find_vector(const char *s, char wanted)
{
    for (; (uintptr_t)s % WORD; s++)
        if (*s == wanted || !*s)
            return *s == wanted ? s : NULL;
    for (uint64_t word;; s += WORD) {
        memcpy(&word, s, WORD);
        if (has_zero_byte(word) ||
            has_zero_byte(word ^ UINT64_C(0x0101010101010101) * (uint8_t)wanted))
            return find_scalar(s, wanted);
    }
}

TP_KERNEL(find, find_scalar, TP_SSE2(find_vector), TP_NEON(find_vector));

/* The test. Half of the searches are for a byte of the string, or for its terminator. */
ParityTest(shapes, strchr, .tiers = "sse2,neon")
{
    TP_LENGTH(n, .max = 4096);
    TP_STRING(char, s, n);
    TP_VALUE(char, any);
    TP_VALUE(bool, is_present);
    TP_RESULT(TP_CALL(find, s, is_present ? s[tp_draw(0, n)] : any));
}
