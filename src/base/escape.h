/* Any bytes as text in JSON, XML and HTML. A byte that is not UTF-8 becomes U+FFFD. */
#ifndef TPI_BASE_ESCAPE_H
#define TPI_BASE_ESCAPE_H

#include <jansson.h>
#include <stdio.h>

/* A JSON string. Null if memory has run out. */
json_t *tpi_json_text(const char *text);

/* Fit for an element or a quoted attribute. XML has no way to hold most control characters, so
 * they become their pictures, U+2400 and up. */
void tpi_write_markup(FILE *out, const char *text);

/* For TAP and YAML: `size` bytes that stay on one line, with a backslash before each of `marks`.
 * Control characters but the tab become their pictures. */
void tpi_write_one_line(FILE *out, const char *text, size_t size, const char *marks);

#endif
