/* Texts in arrays of a fixed size. */
#include "base/text.h"

#include "base/arithmetic.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tpi_set_text(char *to, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    /* A cut falls between UTF-8 characters. */
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    memcpy(to, text, length);
    to[length] = '\0';
}

/* In ASCII, since a locale may pair other letters. */
static bool is_same_letter(char a, char b)
{
    const int case_bit = 'a' - 'A';
    return a == b || ((a ^ b) == case_bit && (a | case_bit) >= 'a' && (a | case_bit) <= 'z');
}

size_t tpi_count_edits(const char *text, size_t length, const char *name, size_t limit)
{
    for (; length && *name && is_same_letter(*text, *name); length--) {
        text++;
        name++;
    }
    if (!length || !*name || limit <= 1)
        return tpi_min(length + strlen(name), limit);
    size_t rest = tpi_count_edits(text + 1, length - 1, name + 1, limit - 1);
    rest = tpi_count_edits(text + 1, length - 1, name, rest);
    rest = tpi_count_edits(text, length, name + 1, rest);
    if (length > 1 && name[1] && is_same_letter(text[0], name[1]) &&
        is_same_letter(text[1], name[0]))
        rest = tpi_count_edits(text + 2, length - 2, name + 2, rest);
    return 1 + rest;
}

bool tpi_fail_with(char error[TPI_TEXT_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error, TPI_TEXT_SIZE, format, arguments);
    va_end(arguments);
    return false;
}
