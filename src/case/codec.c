/* The table of a case's fields, and the code that writes, reads and checks a case by it. */
#include "case/codec.h"

/* A member of tpi_case or tpi_edit. A table of them ends at a `size` of 0. */
typedef struct field {
    size_t offset;
    size_t size;  /* of one element */
    size_t count; /* of elements; 1 for a scalar */
    uint64_t greatest;
} field;

#define MEMBER(type, name) (((const type *)NULL)->name)
#define SCALAR(type, name) offsetof(type, name), sizeof MEMBER(type, name), 1
#define ARRAY(type, name)                               \
    offsetof(type, name), sizeof MEMBER(type, name)[0], \
        sizeof MEMBER(type, name) / sizeof MEMBER(type, name)[0]

/* This table and the next are a stored format: to add, remove or move a row needs a new
 * TPI_RECORD_VERSION. A bound may be raised. */
static const field recorded_fields[] = {
    {SCALAR(tpi_case, seed), UINT64_MAX},
    {SCALAR(tpi_case, phase), UINT64_MAX},
    {SCALAR(tpi_case, pattern), TPI_PATTERN_COUNT - 1},
    {ARRAY(tpi_case, lengths), UINT64_MAX},
    {ARRAY(tpi_case, choices), UINT32_MAX},
    {ARRAY(tpi_case, places), UINT8_MAX},
    {ARRAY(tpi_case, gaps), TPI_GAP_GREATEST},
    {SCALAR(tpi_case, backwards), UINT8_MAX},
    {SCALAR(tpi_case, in_place), UINT8_MAX},
    {SCALAR(tpi_case, relation), TPI_RELATION_COUNT - 1},
    {SCALAR(tpi_case, fp_mode), TPI_FP_MODE_COUNT - 1},
    {SCALAR(tpi_case, optional), 1},
    {SCALAR(tpi_case, edit_count), TPI_CASE_EDITS},
    {0},
};

static const field edit_fields[] = {
    {SCALAR(tpi_edit, operand), UINT16_MAX},
    {SCALAR(tpi_edit, kind), TPI_EDIT_KIND_COUNT - 1},
    {SCALAR(tpi_edit, count), UINT32_MAX},
    {SCALAR(tpi_edit, value), UINT64_MAX},
    {SCALAR(tpi_edit, at), UINT32_MAX}, /* in two's complement */
    {0},
};

/* Only tokens hold these, so a row may be added freely. */
static const field unrecorded_fields[] = {
    {SCALAR(tpi_case, slack), UINT16_MAX},
    {SCALAR(tpi_case, gentle), TPI_GENTLEST},
    {SCALAR(tpi_case, vector_bytes), UINT16_MAX},
    {ARRAY(tpi_case, leads), UINT8_MAX},
    {SCALAR(tpi_case, overlap), UINT32_MAX}, /* in two's complement */
    {SCALAR(tpi_case, interruptions), UINT16_MAX},
    {SCALAR(tpi_case, draw_pattern), TPI_PATTERN_COUNT - 1},
    {SCALAR(tpi_case, surroundings), TPI_SURROUNDINGS_COUNT - 1},
    {SCALAR(tpi_case, stack_offset), TPI_STACK_OFFSETS - 1},
    {SCALAR(tpi_case, ascending), 1},
    {SCALAR(tpi_case, upper_junk), 1},
    {SCALAR(tpi_case, repeats), 1},
    {SCALAR(tpi_case, blanks), 1},
    {0},
};

/* Elements are copied to and from the low bytes of a number, which takes a little-endian CPU. */
static uint64_t load(const field *row, const void *object, size_t index)
{
    uint64_t value = 0;
    memcpy(&value, (const char *)object + row->offset + index * row->size, row->size);
    return value;
}

static void list_fields(tpi_case_numbers *list, const field *row, const void *object)
{
    for (; row->size; row++) {
        size_t count = row->count;
        if (count > 1) {
            while (count > 0 && load(row, object, count - 1) == 0)
                count--;
            list->values[list->count++] = count;
        }
        for (size_t i = 0; i < count; i++)
            list->values[list->count++] = load(row, object, i);
    }
}

void tpi_case_to_numbers(const tpi_case *self, tpi_case_form form, tpi_case_numbers *list)
{
    list->count = 0;
    list_fields(list, recorded_fields, self);
    for (size_t i = 0; i < self->edit_count && i < TPI_CASE_EDITS; i++)
        list_fields(list, edit_fields, &self->edits[i]);
    if (form == TPI_ALL_FIELDS)
        list_fields(list, unrecorded_fields, self);
}

void tpi_put_case(tpi_bytes *out, const tpi_case *self)
{
    tpi_case_numbers list;
    tpi_case_to_numbers(self, TPI_RECORDED_FIELDS, &list);
    for (size_t i = 0; i < list.count; i++)
        tpi_put_number(out, list.values[i]);
}

/* Gives the numbers of a record's `bytes`, or if that is null, those of a `list`. */
typedef struct reader {
    tpi_cursor *bytes;
    const tpi_case_numbers *list;
    size_t next;
    bool failed;
} reader;

/* The next number. If there is none, or it is above `greatest`, the reader fails and gives 0. */
static uint64_t read_number(reader *in, uint64_t greatest)
{
    uint64_t number = 0;
    if (in->bytes)
        number = tpi_take_number(in->bytes);
    else if (in->next < in->list->count)
        number = in->list->values[in->next++];
    else
        in->failed = true;
    in->failed = in->failed || number > greatest;
    return in->failed ? 0 : number;
}

static void read_fields(reader *in, const field *row, void *object)
{
    for (; row->size; row++) {
        const uint64_t count = row->count > 1 ? read_number(in, row->count) : 1;
        for (size_t i = 0; i < count; i++) {
            const uint64_t value = read_number(in, row->greatest);
            memcpy((char *)object + row->offset + i * row->size, &value, row->size);
        }
    }
}

static void read_case(reader *in, tpi_case_form form, tpi_case *self)
{
    memset(self, 0, sizeof *self);
    read_fields(in, recorded_fields, self);
    for (size_t i = 0; i < self->edit_count; i++)
        read_fields(in, edit_fields, &self->edits[i]);
    if (form == TPI_ALL_FIELDS)
        read_fields(in, unrecorded_fields, self);
}

bool tpi_case_from_numbers(const tpi_case_numbers *list, tpi_case *self)
{
    reader in = {.list = list};
    read_case(&in, TPI_ALL_FIELDS, self);
    return !in.failed && in.next == list->count;
}

void tpi_take_case(tpi_cursor *in, tpi_case *self)
{
    reader numbers = {.bytes = in};
    read_case(&numbers, TPI_RECORDED_FIELDS, self);
    in->failed = in->failed || numbers.failed;
}

bool tpi_case_is_valid(const tpi_case *self)
{
    tpi_case_numbers list;
    tpi_case copy;
    tpi_case_to_numbers(self, TPI_ALL_FIELDS, &list);
    return tpi_case_from_numbers(&list, &copy);
}
