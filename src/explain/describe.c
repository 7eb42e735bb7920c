/* Copies what a report shows of a failing case out of its observations. */
#include "explain/describe.h"

#include "base/element.h"
#include "case/input.h"
#include "case/layout.h"

enum {
    CHUNK = 1024,
    /* The most mismatches that are drawn on a map. */
    MOST_MAPPED = 1 << 20,
};

static void add_scalar(tpi_failure *failure, const tpi_case *self, const tpi_item *item)
{
    if (failure->scalar_count == TPI_MOST_SCALARS)
        return;
    tpi_scalar *const scalar = &failure->scalars[failure->scalar_count++];
    TPI_SET_TEXT(scalar->name, item->site->name);
    scalar->kind = item->site->kind;
    scalar->type = item->site->type;
    scalar->bits = scalar->unshrunk =
        scalar->kind == TPI_SITE_VALUE ? tpi_input_element(self, item, 0) : item->value;
}

/* Calls `visit` for each element of an input; of a repeated one, for its first period and its end.
 */
typedef void visitor(tpi_array *array, size_t index, uint64_t bits);

static void visit_input(const tpi_case *self, const tpi_item *input, tpi_array *array,
                        visitor *visit)
{
    uint64_t chunk[CHUNK];
    for (size_t first = 0; first < tpi_elements(input); first += CHUNK) {
        if (tpi_is_repeated(self, input) && first == TPI_REPEATED_PERIOD / input->site->size)
            first = tpi_elements(input) - TPI_EDITABLE_END / input->site->size;
        const size_t length =
            tpi_elements(input) - first < CHUNK ? tpi_elements(input) - first : CHUNK;
        tpi_fill_input(self, input, first, length, chunk);
        for (size_t i = 0; i < length; i++)
            visit(array, first + i, tpi_load(input->type, chunk, i));
    }
}

/* A value that more than half of the elements have outlives this count of `others` against it. */
static void vote(tpi_array *array, size_t index, uint64_t bits)
{
    (void)index;
    if (array->others == 0)
        array->common = bits;
    array->others += bits == array->common ? 1 : UINT64_MAX;
}

static void list(tpi_array *array, size_t index, uint64_t bits)
{
    if (array->has_common && bits == array->common)
        return;
    array->others++;
    if (array->listed_count < TPI_MOST_LISTED)
        array->listed[array->listed_count++] = (tpi_element){index, bits};
}

static void list_values(tpi_array *array, const tpi_case *self, const tpi_item *input)
{
    visit_input(self, input, array, vote);
    array->has_common = true;
    array->others = 0;
    visit_input(self, input, array, list);
    /* What differs in each period of a repeated input has been counted only once. */
    if (tpi_is_repeated(self, input) ? array->others <= TPI_MOST_LISTED
                                     : 2 * array->others < tpi_elements(input))
        return;
    array->has_common = false;
    array->others = array->listed_count = 0;
    for (size_t i = 0; i < tpi_elements(input) && i < TPI_MOST_LISTED; i++)
        list(array, i, tpi_input_element(self, input, i));
    array->others = tpi_elements(input);
}

static void add_array(tpi_failure *failure, const tpi_case *self, const tpi_item *item)
{
    if (failure->array_count == TPI_MOST_ARRAYS)
        return;
    tpi_array *const array = &failure->arrays[failure->array_count++];
    TPI_SET_TEXT(array->name, item->site->name);
    array->kind = item->site->kind;
    array->type = item->type;
    array->width = item->width;
    array->height = item->height;
    array->stride = item->stride;
    array->is_plane = item->is_plane;
    array->misalignment = item->page_offset % TPI_CACHE_LINE;
    array->before_page = (uint16_t)(TPI_LEAST_PAGE - item->page_offset);
    array->overlap = item->overlap;
    array->alias = (int16_t)(item->aliased ? item->may_alias : -1);
    if (tpi_is_input(item))
        list_values(array, self, item);
}

static void add_rows(tpi_failure *failure, const tpi_case *self, const tpi_finding *finding)
{
    for (size_t i = finding->first; i < finding->elements && failure->row_count < TPI_MOST_ROWS;
         i = tpi_next_mismatch(finding, i + 1)) {
        tpi_row *const row = &failure->rows[failure->row_count++];
        row->index = i;
        for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
            row->bits[role] = tpi_found_bits(finding, role, i);
            row->unwritten[role] = tpi_found_unwritten(finding, role, i);
        }
    }
    const tpi_observation *const seen = finding->seen[TPI_REFERENCE];
    size_t column = 0;
    for (const tpi_item *item = seen->items;
         item < seen->items + seen->item_count && column < TPI_MOST_COLUMNS; item++) {
        if (!tpi_is_input(item) || !tpi_is_buffer(item) || item->buffer >= TPI_MOST_ARRAYS ||
            tpi_elements(item) != finding->elements)
            continue;
        failure->arrays[item->buffer].in_table = true;
        for (size_t i = 0; i < failure->row_count; i++)
            failure->rows[i].inputs[column] = tpi_input_element(self, item, failure->rows[i].index);
        column++;
    }
}

static void draw_map(tpi_failure *failure, const tpi_finding *finding, const tpi_item *plane)
{
    failure->width = plane->width;
    failure->cell_width = (uint32_t)((plane->width + TPI_MAP_WIDTH - 1) / TPI_MAP_WIDTH);
    failure->cell_height = (uint32_t)((plane->height + TPI_MAP_HEIGHT - 1) / TPI_MAP_HEIGHT);
    size_t drawn = 0;
    for (size_t i = finding->first; i < finding->elements && drawn++ < MOST_MAPPED;) {
        const size_t row = i / plane->width;
        const size_t cell = i % plane->width / failure->cell_width;
        failure->map[row / failure->cell_height] |= UINT64_C(1) << cell;
        const size_t next_cell = (cell + 1) * failure->cell_width;
        i = tpi_next_mismatch(finding, row * plane->width +
                                           (next_cell < plane->width ? next_cell : plane->width));
    }
}

static void describe_difference(tpi_failure *failure, const tpi_case *self,
                                const tpi_finding *finding)
{
    const tpi_item *const output = finding->items[TPI_REFERENCE];
    failure->mismatches = finding->mismatches;
    failure->elements = finding->elements;
    failure->max_ulp = finding->max_ulp;
    failure->tolerance = output ? output->tolerance : finding->results[TPI_REFERENCE]->tolerance;
    add_rows(failure, self, finding);
    if (output && output->is_plane)
        draw_map(failure, finding, output);
}

void tpi_describe(tpi_failure *failure, const tpi_case *self, const tpi_finding *finding,
                  bool again)
{
    tpi_scalar earlier[TPI_MOST_SCALARS] = {0};
    if (again)
        memcpy(earlier, failure->scalars, sizeof earlier);
    const tpi_observation *const seen = tpi_declarations_of(finding);
    memset(failure, 0, sizeof *failure);
    failure->fault = *finding->fault;
    failure->in_reference = finding->in_reference;
    failure->has_case = seen->declared;
    tpi_copy_case(&failure->shrunk, self);
    failure->draw_count = seen->draw_count;
    memcpy(failure->draws, seen->draws,
           (seen->draw_count < TPI_SHOWN_DRAWS ? seen->draw_count : TPI_SHOWN_DRAWS) *
               sizeof *seen->draws);

    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (item->site->kind <= TPI_SITE_VALUE)
            add_scalar(failure, self, item);
        else if (tpi_is_buffer(item))
            add_array(failure, self, item);
    }
    for (size_t i = 0; i < failure->scalar_count; i++)
        if (strcmp(earlier[i].name, failure->scalars[i].name) == 0)
            failure->scalars[i].unshrunk = earlier[i].unshrunk;
    if (failure->fault.kind != TPI_DIFFERENCE)
        return;
    /* Of a record's digest, only the number of elements is known. */
    if (finding->items[TPI_REFERENCE] || finding->results[TPI_REFERENCE])
        describe_difference(failure, self, finding);
    else
        failure->elements = failure->fault.counts.reference;
}
