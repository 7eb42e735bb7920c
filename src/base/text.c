/* Texts in arrays of a fixed size. */
#include "base/text.h"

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

bool tpi_fail_with(char error[TPI_TEXT_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error, TPI_TEXT_SIZE, format, arguments);
    va_end(arguments);
    return false;
}
