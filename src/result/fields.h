/* The tables that say how results look in JSON, for encoding and decoding them. */
#ifndef TPI_RESULT_FIELDS_H
#define TPI_RESULT_FIELDS_H

#include "result/report.h"

typedef enum tpi_field_kind {
    TPI_FIELD_BOOL,
    TPI_FIELD_UNSIGNED, /* a number, or past 2^53 a decimal string */
    TPI_FIELD_SIGNED,
    TPI_FIELD_DECIMAL, /* always a string */
    TPI_FIELD_BITS,    /* a hexadecimal string */
    TPI_FIELD_REAL,    /* a number, or "inf", "-inf" or "nan" */
    TPI_FIELD_TEXT,
    TPI_FIELD_NAME, /* an enumerator */
    TPI_FIELD_SET,  /* a bit for each name */
    TPI_FIELD_OBJECT,
    TPI_FIELD_CASE, /* the replay token of the tpi_failure that holds it */
} tpi_field_kind;

/* The names of an enumeration: a column of a table whose rows are `stride` bytes apart. */
typedef struct tpi_names {
    const char *const *first;
    size_t stride;
    size_t count;
} tpi_names;

/* A table of these ends at a null key. */
typedef struct tpi_json_field {
    const char *key;
    tpi_field_kind kind;
    size_t offset;
    size_t size; /* of one element */
    const tpi_names *names;
    const struct tpi_json_field *members;
    int64_t fallback;     /* an integer's or a name's value where the key is missing */
    uint32_t fault_kinds; /* for a member of a fault's union, a bit for each kind that has it */
    bool required;
    bool nullable; /* null stands for the value after the last name */
    bool sparse;   /* left out if all its bytes are 0; a list loses the zeros at its end */

    /* A list. It is full, unless another member counts its elements. */
    size_t capacity;
    size_t count_offset;
    size_t count_size;
    bool is_allocated;        /* the member points to the elements */
    const char *key_of_first; /* a second key, which holds the first element; or null */
} tpi_json_field;

/* A text that is not UTF-8 has its bytes in hexadecimal, under its key and this. */
#define TPI_BYTES_SUFFIX "_bytes"

extern const tpi_json_field tpi_run_fields[];
extern const tpi_json_field tpi_verdict_fields[];
extern const tpi_names tpi_architecture_names;
extern const tpi_names tpi_status_names;

/* False for a member of a fault's union that the fault's kind does not use. */
static inline bool tpi_has_field(const tpi_json_field *field, const void *owner)
{
    return !field->fault_kinds || field->fault_kinds >> ((const tpi_fault *)owner)->kind & 1;
}

/* Null for a value that has none. */
static inline const char *tpi_name_of(const tpi_names *names, uint64_t value)
{
    return value < names->count
               ? *(const char *const *)((const char *)names->first + value * names->stride)
               : NULL;
}

#endif
