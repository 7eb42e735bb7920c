/* Any bytes as text in JSON, XML and HTML. */
#include "base/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char replacement[] = "\xef\xbf\xbd";

/* The bytes in the first character, or 0 if they are not UTF-8. */
static size_t character_size(const char *text)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *const bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    const size_t size = (size_t)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (size < 2 || size > 4)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[size] && code <= 0x10ffff && !is_surrogate ? size : 0;
}

/* Writes the first character, and returns the bytes that it took. */
static size_t write_character(FILE *out, const char *text)
{
    const size_t size = character_size(text);
    if (size == 0) {
        fputs(replacement, out);
        return 1;
    }
    fwrite(text, 1, size, out);
    return size;
}

/* The same, but a control character or one that XML forbids is replaced. */
static size_t write_visibly(FILE *out, const char *text)
{
    if ((unsigned char)*text < ' ') {
        fprintf(out, "\xe2\x90%c", 0x80 + *text);
        return 1;
    }
    if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
        fputs(replacement, out);
        return 3;
    }
    return write_character(out, text);
}

json_t *tpi_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *mended = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&mended, &size);
    if (!out)
        return NULL;
    while (*text)
        text += write_character(out, text);
    if (fclose(out) == 0)
        string = json_string(mended);
    free(mended);
    return string;
}

void tpi_write_markup(FILE *out, const char *text)
{
    static const char marks[] = "<>&\"'\n\r\t";
    static const char *const entities[] = {"lt", "gt", "amp", "quot", "#39", "#10", "#13", "#9"};
    while (*text) {
        const char *const mark = strchr(marks, *text);
        if (mark)
            fprintf(out, "&%s;", entities[mark - marks]);
        text += mark ? 1 : write_visibly(out, text);
    }
}

/* DEL, the C1 controls and the two separators: YAML forbids them, or takes them for line ends. */
static bool upsets_yaml(const char *text)
{
    const bool is_c1 = strncmp(text, "\xc2\x80", 2) >= 0 && strncmp(text, "\xc2\x9f", 2) <= 0;
    return *text == '\x7f' || is_c1 || strncmp(text, "\xe2\x80\xa8", 3) == 0 ||
           strncmp(text, "\xe2\x80\xa9", 3) == 0;
}

void tpi_write_one_line(FILE *out, const char *text, size_t size, const char *marks)
{
    for (const char *const end = text + size; text < end;) {
        if (strchr(marks, *text))
            fputc('\\', out);
        if (upsets_yaml(text)) {
            fputs(replacement, out);
            text += character_size(text);
        } else {
            text += *text == '\t' ? write_character(out, text) : write_visibly(out, text);
        }
    }
}
