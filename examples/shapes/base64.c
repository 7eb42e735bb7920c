/* Base64 decoding: input that is mostly valid, and output that counts up to a returned length. */
#include <string.h>
#include <tierparity/criterion.h>

/* The library. It decodes groups of four characters, and stops before one that is invalid. */

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t decode_scalar(uint8_t *bytes, const uint8_t *text, size_t groups)
{
    for (size_t i = 0; i < groups; i++) {
        uint32_t group = 0;
        for (size_t k = 0; k < 4; k++) {
            const char *const found = memchr(alphabet, text[4 * i + k], sizeof alphabet - 1);
            if (!found)
                return 3 * i;
            group = group << 6 | (uint32_t)(found - alphabet);
        }
        for (size_t k = 0; k < 3; k++)
            bytes[3 * i + k] = (uint8_t)(group >> (16 - 8 * k));
    }
    return 3 * groups;
}

typedef uint8_t characters __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));

/* One more than the digit where a character is in the range, and 0 elsewhere. */
static characters in_range(characters text, uint8_t first, uint8_t last, uint8_t digit)
{
    return (characters)((text >= first) & (text <= last)) & (text - first + digit + 1);
}

/* It stores before it looks for errors, so it leaves junk past the length that it returns. */
static size_t decode_vector(uint8_t *bytes, const uint8_t *text, size_t groups)
{
    size_t i = 0;
    for (; i + 4 <= groups; i += 4) {
        characters c;
        memcpy(&c, text + 4 * i, sizeof c);
        const words digits = (words)((in_range(c, 'A', 'Z', 0) | in_range(c, 'a', 'z', 26) |
                                      in_range(c, '0', '9', 52) | in_range(c, '+', '+', 62) |
                                      in_range(c, '/', '/', 63)) -
                                     1);
        const words joined = (digits & 0x3f) << 18 | (digits & 0x3f00) << 4 |
                             (digits & 0x3f0000) >> 10 | digits >> 24;
        for (size_t k = 0; k < 12; k++)
            bytes[3 * i + k] = (uint8_t)(joined[k / 3] >> (16 - 8 * (k % 3)));
        if ((digits[0] | digits[1] | digits[2] | digits[3]) & 0x80808080)
            break;
    }
    return 3 * i + decode_scalar(bytes + 3 * i, text + 4 * i, groups - i);
}

TP_KERNEL(decode, decode_scalar, TP_SSE2(decode_vector), TP_NEON(decode_vector));

/* The test. Random bytes would all be rejected at once, so it spoils one place of a valid text. */
ParityTest(shapes, base64, .tiers = "sse2,neon")
{
    TP_LENGTH(groups, .max = 4096);
    TP_IN(uint8_t, digits, 4 * groups, .max = 63);
    TP_DERIVED(uint8_t, text, 4 * groups);
    for (size_t i = 0; i < 4 * groups; i++)
        text[i] = (uint8_t)alphabet[digits[i]];
    if (groups > 0 && tp_draw(0, 1)) {
        const int64_t place = tp_draw(0, 4 * groups - 1);
        text[place] = (uint8_t)tp_draw(0, UINT8_MAX);
    }
    tp_seal(text);

    TP_OUT(uint8_t, bytes, 3 * groups, .compare = false);
    const size_t length = TP_CALL(decode, bytes, text, groups);
    TP_RESULT_ARRAY(bytes, length);
}
