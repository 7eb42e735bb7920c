/* Results from JSON values. It refuses any that could not be printed safely. */
#include "result/serial.h"

#include "base/element.h"
#include "case/token.h"
#include "result/fields.h"

#include <ctype.h>
#include <errno.h>

#include <stdlib.h>

/* Puts a step of the path to the bad value, such as ".failure" or "[2]", before the message. */
static bool refuse_within(char *error, const char *key, size_t index)
{
    char rest[TPI_TEXT_SIZE];
    TPI_SET_TEXT(rest, error);
    return key ? tpi_fail_with(error, ".%s%s", key, rest)
               : tpi_fail_with(error, "[%zu]%s", index, rest);
}

static bool read_object(const json_t *object, const tpi_json_field *fields, char *owner,
                        char *error);

static bool parse_integer(const char *text, bool *negative, uint64_t *magnitude)
{
    *negative = text[0] == '-';
    const char *const digits = text + *negative;
    char *rest;
    errno = 0;
    *magnitude = strtoull(digits, &rest, strncmp(digits, "0x", 2) == 0 ? 16 : 10);
    return isdigit((unsigned char)digits[0]) && !errno && !*rest;
}

static bool read_integer(const json_t *value, const tpi_json_field *field, uint64_t *bits,
                         char *error)
{
    bool negative = json_integer_value(value) < 0;
    uint64_t magnitude = (uint64_t)json_integer_value(value);
    if (negative)
        magnitude = -magnitude;
    if (!json_is_integer(value) &&
        !(json_is_string(value) && parse_integer(json_string_value(value), &negative, &magnitude)))
        return tpi_fail_with(error, " is not an integer of 64 bits");
    const uint64_t all_bits = UINT64_MAX >> (64 - 8 * field->size);
    const uint64_t greatest = field->kind == TPI_FIELD_SIGNED ? all_bits / 2 + negative
                              : negative                      ? 0
                                                              : all_bits;
    *bits = negative ? -magnitude : magnitude;
    return magnitude <= greatest || tpi_fail_with(error, " is out of range");
}

static bool read_real(const json_t *value, char *place, char *error)
{
    const char *const text = json_string_value(value);
    char *rest = NULL;
    const double real = text ? strtod(text, &rest) : json_number_value(value);
    memcpy(place, &real, sizeof real);
    return json_is_number(value) || (text && *text && !*rest) ||
           tpi_fail_with(error, " is not a number");
}

/* names->count if it is none of them. */
static uint64_t find_name(const tpi_names *names, const char *name)
{
    uint64_t found = 0;
    while (found < names->count &&
           !(name && tpi_name_of(names, found) && strcmp(name, tpi_name_of(names, found)) == 0))
        found++;
    return found;
}

static bool read_name(const json_t *value, const tpi_json_field *field, uint64_t *bits, char *error)
{
    *bits = find_name(field->names, json_string_value(value));
    if (*bits < field->names->count || (field->nullable && json_is_null(value)))
        return true;
    return json_is_string(value)
               ? tpi_fail_with(error, " is '%.60s', which this release of tierparity does not know",
                               json_string_value(value))
               : tpi_fail_with(error, " is not a name");
}

/* A later release may know more causes; the others still hold. */
static bool read_set(const json_t *value, const tpi_names *names, uint64_t *bits, char *error)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        const uint64_t found = find_name(names, json_string_value(json_array_get(value, i)));
        if (found < names->count)
            *bits |= UINT64_C(1) << found;
    }
    return json_is_array(value) || tpi_fail_with(error, " is not an array");
}

/* The token of other generators would replay another case, so it is dropped. */
static void read_token(const char *token, tpi_failure *failure)
{
    failure->has_case = token && tpi_decode_case(token, &failure->shrunk);
    if (!failure->has_case)
        failure->shrunk = (tpi_case){0};
}

static bool read_value(const json_t *value, const tpi_json_field *field, char *place, char *error)
{
    uint64_t bits = 0;
    bool valid;
    switch (field->kind) {
    case TPI_FIELD_OBJECT:
        return read_object(value, field->members, place, error);
    case TPI_FIELD_REAL:
        return read_real(value, place, error);
    case TPI_FIELD_TEXT:
        if (!json_is_string(value))
            return tpi_fail_with(error, " is not a string");
        tpi_set_text(place, field->size, json_string_value(value));
        return true;
    case TPI_FIELD_CASE:
        read_token(json_string_value(value), (tpi_failure *)(place - field->offset));
        return true;
    case TPI_FIELD_BOOL:
        bits = json_is_true(value);
        valid = json_is_boolean(value) || tpi_fail_with(error, " is not true or false");
        break;
    case TPI_FIELD_NAME:
        valid = read_name(value, field, &bits, error);
        break;
    case TPI_FIELD_SET:
        valid = read_set(value, field->names, &bits, error);
        break;
    default:
        valid = read_integer(value, field, &bits, error);
    }
    memcpy(place, &bits, field->size);
    return valid;
}

static char *allocate_list(const tpi_json_field *field, char *owner, size_t count)
{
    char *const list = count ? calloc(count, field->size) : NULL;
    memcpy(owner + field->offset, &list, sizeof list);
    return list;
}

static bool read_list(const json_t *list, const tpi_json_field *field, char *owner, char *error)
{
    if (!json_is_array(list))
        return tpi_fail_with(error, " is not an array");
    const uint64_t count = json_array_size(list);
    if (count > field->capacity)
        return tpi_fail_with(error, " has more than %zu elements", field->capacity);
    char *const first =
        field->is_allocated ? allocate_list(field, owner, count) : owner + field->offset;
    if (field->is_allocated && !first && count)
        return tpi_fail_with(error, " does not fit in memory");
    memcpy(owner + field->count_offset, &count, field->count_size);
    for (size_t i = 0; i < count; i++)
        if (!read_value(json_array_get(list, i), field, first + i * field->size, error))
            return refuse_within(error, NULL, i);
    return true;
}

/* The second key has the last word, since a script that edits a report may know only that one. */
static bool read_first(const json_t *value, const tpi_json_field *field, char *owner, char *error)
{
    char *first;
    memcpy(&first, owner + field->offset, sizeof first);
    if (!first) {
        first = allocate_list(field, owner, 1);
        if (!first)
            return tpi_fail_with(error, " does not fit in memory");
        memcpy(owner + field->count_offset, &(uint64_t){1}, field->count_size);
    }
    return read_value(value, field, memset(first, 0, field->size), error);
}

/* Restores a text that was not UTF-8. */
static void read_bytes(const json_t *object, const tpi_json_field *field, char *text)
{
    char key[TPI_NAME_SIZE];
    snprintf(key, sizeof key, "%s" TPI_BYTES_SUFFIX, field->key);
    const json_t *const bytes = json_object_get(object, key);
    const char *const digits = json_string_value(bytes);
    if (!digits)
        return;
    memset(text, 0, field->size);
    for (size_t i = 0; i < json_string_length(bytes) / 2 && i + 1 < field->size; i++)
        text[i] = (char)strtoul((const char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
}

/* The owner starts as zeros. */
static bool read_object(const json_t *object, const tpi_json_field *fields, char *owner,
                        char *error)
{
    if (!json_is_object(object))
        return tpi_fail_with(error, " is not an object");
    for (const tpi_json_field *field = fields; field->key; field++) {
        const json_t *const value =
            tpi_has_field(field, owner) ? json_object_get(object, field->key) : NULL;
        char *const place = owner + field->offset;
        if (!value && field->required)
            return tpi_fail_with(error, ".%s is missing", field->key);
        if (!value && field->fallback)
            memcpy(place, &field->fallback, field->size);
        if (value && !(field->capacity ? read_list(value, field, owner, error)
                                       : read_value(value, field, place, error)))
            return refuse_within(error, field->key, 0);
        const json_t *const first =
            field->key_of_first ? json_object_get(object, field->key_of_first) : NULL;
        if (first && !read_first(first, field, owner, error))
            return refuse_within(error, field->key_of_first, 0);
        if (field->kind == TPI_FIELD_TEXT && !field->capacity)
            read_bytes(object, field, place);
    }
    return true;
}

static bool map_fits(const tpi_failure *failure)
{
    return failure->cell_width && failure->cell_height &&
           failure->width <= (uint64_t)failure->cell_width * TPI_MAP_WIDTH &&
           failure->elements / failure->width <= (uint64_t)failure->cell_height * TPI_MAP_HEIGHT;
}

/* What the text of a failure takes for granted. */
static bool check_failure(const tpi_failure *failure, char *error)
{
    const tpi_fault *const fault = &failure->fault;
    bool typed = fault->type < TP_TYPE_COUNT ||
                 (fault->kind != TPI_DIFFERENCE && fault->kind != TPI_INEXACT);
    for (size_t i = 0; i < failure->scalar_count; i++)
        if (failure->scalars[i].kind == TPI_SITE_VALUE && failure->scalars[i].type == TP_TYPE_COUNT)
            typed = false;
    size_t columns = 0;
    for (size_t i = 0; i < failure->array_count; i++) {
        const tpi_array *const array = &failure->arrays[i];
        columns += array->in_table;
        if (array->type == TP_TYPE_COUNT &&
            (array->in_table || array->has_common || array->listed_count))
            typed = false;
    }
    if (!typed)
        return tpi_fail_with(error, ".failure has values without a type");
    if (columns > TPI_MOST_COLUMNS)
        return tpi_fail_with(error, ".failure has more than %d arrays in its table",
                             TPI_MOST_COLUMNS);
    return !failure->width || map_fits(failure) ||
           tpi_fail_with(error, ".failure has a map that does not fit its plane");
}

bool tpi_decode_verdict(const json_t *object, tpi_verdict *verdict, char error[TPI_TEXT_SIZE])
{
    bool valid = read_object(object, tpi_verdict_fields, (char *)verdict, error);
    for (size_t i = 0; valid && verdict->outcome == TPI_FAILED_CASE && i < verdict->failure_count;
         i++)
        valid = check_failure(&verdict->failures[i], error);
    return valid;
}

bool tpi_decode_report(const json_t *root, tpi_report *report, char error[TPI_TEXT_SIZE])
{
    if (!read_object(root, tpi_run_fields, (char *)&report->run, error))
        return false;
    if (report->run.shard < 1 || report->run.shard > report->run.shard_count)
        return tpi_fail_with(error, ".shard is not from 1 to .shard_count");
    const json_t *const verdicts = json_object_get(root, "verdicts");
    if (!json_is_array(verdicts))
        return tpi_fail_with(error, ".verdicts is not an array");
    report->count = json_array_size(verdicts);
    report->verdicts = calloc(report->count + 1, sizeof *report->verdicts);
    if (!report->verdicts)
        return tpi_fail_with(error, ".verdicts does not fit in memory");
    for (size_t i = 0; i < report->count; i++)
        if (!tpi_decode_verdict(json_array_get(verdicts, i), &report->verdicts[i], error)) {
            refuse_within(error, NULL, i);
            return refuse_within(error, "verdicts", 0);
        }
    return true;
}
