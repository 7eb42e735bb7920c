/* Results as JSON values. A function that makes a value returns null if memory has run out. */
#include "result/serial.h"

#include "base/escape.h"
#include "base/json_tree.h"
#include "case/token.h"
#include "result/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Past this, a reader that keeps numbers as doubles would round them. */
static const int64_t greatest_exact = (INT64_C(1) << 53) - 1;

static json_t *make_object(const tpi_json_field *fields, const char *owner);

/* Both architectures are little-endian. */
static uint64_t load(const char *place, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, place, size);
    return value;
}

static bool is_zero(const char *place, size_t size)
{
    return place[0] == 0 && memcmp(place, place + 1, size - 1) == 0;
}

static json_t *make_signed(uint64_t bits, size_t size)
{
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    const int64_t value = (int64_t)((bits ^ sign) - sign);
    return value >= -greatest_exact && value <= greatest_exact ? json_integer(value)
                                                               : json_sprintf("%" PRId64, value);
}

static json_t *make_real(const char *place)
{
    double value;
    memcpy(&value, place, sizeof value);
    if (isfinite(value))
        return json_real(value);
    return json_string(isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
}

static json_t *make_name(const tpi_names *names, uint64_t value)
{
    const char *const name = tpi_name_of(names, value);
    return name ? json_string(name) : json_null();
}

static json_t *make_set(const tpi_names *names, uint64_t bits)
{
    json_t *set = json_array();
    for (size_t i = 0; i < names->count; i++)
        if (bits >> i & 1)
            set = tpi_json_append(set, make_name(names, i));
    return set;
}

static json_t *make_token(const tpi_failure *failure)
{
    if (!failure->has_case)
        return json_null();
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(&failure->shrunk, token);
    return json_string(token);
}

static json_t *make_value(const tpi_json_field *field, const char *place)
{
    const uint64_t bits = field->size <= sizeof(uint64_t) ? load(place, field->size) : 0;
    switch (field->kind) {
    case TPI_FIELD_BOOL:
        return json_boolean(bits);
    case TPI_FIELD_UNSIGNED:
    case TPI_FIELD_DECIMAL:
        return field->kind == TPI_FIELD_UNSIGNED && bits <= (uint64_t)greatest_exact
                   ? json_integer((json_int_t)bits)
                   : json_sprintf("%" PRIu64, bits);
    case TPI_FIELD_SIGNED:
        return make_signed(bits, field->size);
    case TPI_FIELD_BITS:
        return json_sprintf("0x%" PRIx64, bits);
    case TPI_FIELD_REAL:
        return make_real(place);
    case TPI_FIELD_TEXT:
        return tpi_json_text(place);
    case TPI_FIELD_NAME:
        return make_name(field->names, bits);
    case TPI_FIELD_SET:
        return make_set(field->names, bits);
    case TPI_FIELD_CASE:
        return make_token((const tpi_failure *)(place - field->offset));
    default:
        return make_object(field->members, place);
    }
}

static json_t *make_list(const tpi_json_field *field, const char *owner)
{
    const char *first = owner + field->offset;
    if (field->is_allocated)
        memcpy(&first, owner + field->offset, sizeof first);
    size_t count = field->capacity;
    if (field->count_size && load(owner + field->count_offset, field->count_size) < count)
        count = load(owner + field->count_offset, field->count_size);
    while (field->sparse && !field->count_size &&
           is_zero(first + (count - 1) * field->size, field->size))
        count--;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = tpi_json_append(list, make_value(field, first + i * field->size));
    return list;
}

/* Adds the bytes of a text that JSON could not hold as it is. */
static json_t *put_bytes(json_t *object, const tpi_json_field *field, const char *text)
{
    const char *const written = json_string_value(json_object_get(object, field->key));
    if (!written || strcmp(written, text) == 0)
        return object;
    char key[TPI_NAME_SIZE];
    snprintf(key, sizeof key, "%s" TPI_BYTES_SUFFIX, field->key);
    char *const digits = calloc(field->size, 2);
    for (size_t i = 0; digits && text[i]; i++)
        snprintf(digits + 2 * i, 3, "%02x", (unsigned char)text[i]);
    object = tpi_json_put(object, key, json_string(digits));
    free(digits);
    return object;
}

static json_t *put_fields(json_t *object, const tpi_json_field *fields, const char *owner)
{
    for (const tpi_json_field *field = fields; field->key; field++) {
        const char *const place = owner + field->offset;
        if (!tpi_has_field(field, owner))
            continue;
        if (field->sparse && is_zero(place, field->size * (field->capacity ? field->capacity : 1)))
            continue;
        object = tpi_json_put(object, field->key,
                              field->capacity ? make_list(field, owner) : make_value(field, place));
        if (field->kind == TPI_FIELD_TEXT)
            object = put_bytes(object, field, place);
    }
    return object;
}

static json_t *make_object(const tpi_json_field *fields, const char *owner)
{
    return put_fields(json_object(), fields, owner);
}

json_t *tpi_encode_verdict(const tpi_verdict *verdict)
{
    return make_object(tpi_verdict_fields, (const char *)verdict);
}

json_t *tpi_encode_run(json_t *object, const tpi_run *run)
{
    return put_fields(object, tpi_run_fields, (const char *)run);
}
