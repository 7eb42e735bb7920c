/* The codec: a case as a list of numbers. A record stores the list as bytes, and a replay token
 * spells it as text; see token.h.
 *
 * The list has the case's fields and then each edit's. An array is a count and that many elements;
 * the zeros at its end are left out. A token goes on with the fields that a record does not hold.
 */
#ifndef TPI_CASE_CODEC_H
#define TPI_CASE_CODEC_H

#include "base/bytes.h"
#include "case/case.h"

typedef enum tpi_case_form {
    TPI_RECORDED_FIELDS,
    TPI_ALL_FIELDS, /* also those, such as `slack`, that a record leaves at 0; none has `timed` */
} tpi_case_form;

enum {
    /* More than any case needs, which leaves room for a token's checksum. */
    TPI_MOST_CASE_NUMBERS = 176
};

typedef struct tpi_case_numbers {
    size_t count;
    uint64_t values[TPI_MOST_CASE_NUMBERS];
} tpi_case_numbers;

void tpi_case_to_numbers(const tpi_case *self, tpi_case_form form, tpi_case_numbers *list);

/* False unless the list is exactly one valid case, with all its fields. */
bool tpi_case_from_numbers(const tpi_case_numbers *list, tpi_case *self);

/* Appends a case as a record holds it. */
void tpi_put_case(tpi_bytes *out, const tpi_case *self);

/* Reads a record's case. The fields that a record does not hold become 0. A case that is cut short
 * or out of bounds sets `in->failed`. */
void tpi_take_case(tpi_cursor *in, tpi_case *self);

/* Whether each field is within its bounds. */
bool tpi_case_is_valid(const tpi_case *self);

#endif
