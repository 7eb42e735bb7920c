/* Copies what a report shows of a failing case out of its observations. */
#include "explain/describe.h"

#include "base/element.h"
#include "case/input.h"
#include "case/layout.h"
#include "case/limits.h"
#include "judge/symptom.h"

enum {
    CHUNK = 1024,
    /* The most mismatches that are drawn on a map. */
    MOST_MAPPED = 1 << 20,
};

/* A report counts a complex number as one element. */
static size_t count_of(const tpi_item *item)
{
    return tpi_elements(item) / tpi_parts_of(item->site);
}

static tpi_element element_of(const tpi_case *self, const tpi_item *input, size_t index)
{
    const size_t parts = tpi_parts_of(input->site);
    return (tpi_element){index, tpi_input_element(self, input, index * parts),
                         parts == 2 ? tpi_input_element(self, input, index * parts + 1) : 0};
}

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
    scalar->is_complex = tpi_is_complex_site(item->site);
    scalar->imaginary = scalar->is_complex ? element_of(self, item, 0).imaginary : 0;
}

/* Calls `visit` for each element of an input; of a repeated one, for its first period and its end.
 */
typedef void visitor(tpi_array *array, tpi_element element);

static void visit_input(const tpi_case *self, const tpi_item *input, tpi_array *array,
                        visitor *visit)
{
    const size_t parts = tpi_parts_of(input->site);
    uint64_t chunk[CHUNK];
    for (size_t first = 0; first < tpi_elements(input); first += CHUNK) {
        if (tpi_is_repeated(self, input) && first == TPI_REPEATED_PERIOD / tpi_element_size(input))
            first = tpi_elements(input) - TPI_EDITABLE_END / tpi_element_size(input);
        const size_t length =
            tpi_elements(input) - first < CHUNK ? tpi_elements(input) - first : CHUNK;
        tpi_fill_input(self, input, first, length, chunk);
        for (size_t i = 0; i < length; i += parts)
            visit(array, (tpi_element){(first + i) / parts, tpi_load(input->type, chunk, i),
                                       parts == 2 ? tpi_load(input->type, chunk, i + 1) : 0});
    }
}

static bool is_common(const tpi_array *array, tpi_element element)
{
    return element.bits == array->common && element.imaginary == array->common_imaginary;
}

/* A value that more than half of the elements have outlives this count of `others` against it. */
static void vote(tpi_array *array, tpi_element element)
{
    if (array->others == 0) {
        array->common = element.bits;
        array->common_imaginary = element.imaginary;
    }
    array->others += is_common(array, element) ? 1 : UINT64_MAX;
}

static void list(tpi_array *array, tpi_element element)
{
    if (array->has_common && is_common(array, element))
        return;
    array->others++;
    if (array->listed_count < TPI_MOST_LISTED)
        array->listed[array->listed_count++] = element;
}

static void list_values(tpi_array *array, const tpi_case *self, const tpi_item *input)
{
    visit_input(self, input, array, vote);
    array->has_common = true;
    array->others = 0;
    visit_input(self, input, array, list);
    /* What differs in each period of a repeated input has been counted only once. */
    if (tpi_is_repeated(self, input) ? array->others <= TPI_MOST_LISTED
                                     : 2 * array->others < count_of(input))
        return;
    array->has_common = false;
    array->others = array->listed_count = 0;
    for (size_t i = 0; i < count_of(input) && i < TPI_MOST_LISTED; i++)
        list(array, element_of(self, input, i));
    array->others = count_of(input);
}

static void add_array(tpi_failure *failure, const tpi_case *self, const tpi_item *item)
{
    if (failure->array_count == TPI_MOST_ARRAYS)
        return;
    tpi_array *const array = &failure->arrays[failure->array_count++];
    TPI_SET_TEXT(array->name, item->site->name);
    array->kind = item->site->kind;
    array->type = item->type;
    array->is_complex = tpi_is_complex_site(item->site);
    array->width = item->width / tpi_parts_of(item->site);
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
    const size_t parts = 1 + (size_t)failure->is_complex;
    for (size_t i = finding->first; i < finding->elements && failure->row_count < TPI_MOST_ROWS;
         i = tpi_next_mismatch(finding, i + 1)) {
        tpi_row *const row = &failure->rows[failure->row_count++];
        row->index = i / parts;
        for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
            row->bits[role] = tpi_found_bits(finding, role, row->index * parts);
            row->imaginary[role] = parts == 2 ? tpi_found_bits(finding, role, i | 1) : 0;
            row->unwritten[role] = tpi_found_unwritten(finding, role, i);
        }
    }
    const tpi_observation *const seen = finding->seen[TPI_REFERENCE];
    size_t column = 0;
    for (const tpi_item *item = seen->items;
         item < seen->items + seen->item_count && column < TPI_MOST_COLUMNS; item++) {
        if (!tpi_is_input(item) || !tpi_is_buffer(item) || item->buffer >= TPI_MOST_ARRAYS ||
            count_of(item) != failure->elements)
            continue;
        failure->arrays[item->buffer].in_table = true;
        for (size_t i = 0; i < failure->row_count; i++) {
            const tpi_element element = element_of(self, item, failure->rows[i].index);
            failure->rows[i].inputs[column] = element.bits;
            failure->rows[i].imaginary_inputs[column] = element.imaginary;
        }
        column++;
    }
}

static void draw_map(tpi_failure *failure, const tpi_finding *finding, const tpi_item *plane)
{
    const size_t parts = tpi_parts_of(plane->site);
    failure->width = plane->width / parts;
    failure->cell_width = (uint32_t)((failure->width + TPI_MAP_WIDTH - 1) / TPI_MAP_WIDTH);
    failure->cell_height = (uint32_t)((plane->height + TPI_MAP_HEIGHT - 1) / TPI_MAP_HEIGHT);
    size_t drawn = 0;
    for (size_t i = finding->first; i < finding->elements && drawn++ < MOST_MAPPED;) {
        const size_t row = i / plane->width;
        const size_t cell = i % plane->width / parts / failure->cell_width;
        failure->map[row / failure->cell_height] |= UINT64_C(1) << cell;
        const size_t next_cell = (cell + 1) * failure->cell_width * parts;
        i = tpi_next_mismatch(finding, row * plane->width +
                                           (next_cell < plane->width ? next_cell : plane->width));
    }
}

static void describe_difference(tpi_failure *failure, const tpi_case *self,
                                const tpi_finding *finding)
{
    const tpi_item *const output = finding->items[TPI_REFERENCE];
    failure->mismatches = finding->mismatches;
    failure->is_complex = output && tpi_is_complex_site(output->site);
    failure->is_pointer =
        !output && (finding->results[TPI_REFERENCE]->site->form & TPI_FORM_POINTER);
    failure->elements = output ? count_of(output) : finding->elements;
    failure->max_ulp = finding->max_ulp;
    failure->tolerance = output ? output->tolerance : finding->results[TPI_REFERENCE]->tolerance;
    add_rows(failure, self, finding);
    if (failure->tolerance.norm > 0)
        failure->largest_expected = tpi_largest_expected(finding->items);
    failure->has_abs_each = failure->tolerance.abs_each;
    if (failure->has_abs_each)
        failure->first_bound = failure->tolerance.abs_each[failure->rows[0].index];
    failure->tolerance.abs_each = NULL;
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
    failure->severity = tpi_severity_of(finding);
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
