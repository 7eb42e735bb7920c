/* The declarations that record what a body computed, or expects. */
#include "base/element.h"
#include "case/context.h"
#include "case/pointer.h"
#include "compare/oracle.h"
#include "compare/rule.h"

#include <float.h>
#include <math.h>

enum {
    ARRAY_ALIGNMENT = 16
};

static inline tpi_result *add_result(const tp_site_ *site, uint64_t bits,
                                     const tp_tolerance *tolerance)
{
    tpi_storage *const storage = &tpi_context.storage;
    tpi_observation *const seen = tpi_context.seen;
    if (seen->result_count == storage->result_capacity)
        seen->results = storage->results = tpi_grow(storage->results, &storage->result_capacity,
                                                    seen->result_count + 1, sizeof(tpi_result));
    tpi_result *const result = &seen->results[seen->result_count++];
    *result = (tpi_result){.site = site, .bits = bits, .tolerance = *tolerance};
    tpi_offer_values(tolerance, 1);
    return result;
}

void tpi_add_result(const tp_site_ *site, uint64_t bits, const tp_tolerance *tolerance)
{
    add_result(site, bits, tolerance);
}

/* For a lone value, .norm is a .rel and .abs_each an .abs. Returns whether it is the test's. */
static bool set_scalar_tolerance(const tp_site_ *site, const tp_options_ *options,
                                 tp_tolerance *tolerance)
{
    const bool inherits = tpi_set_tolerance(site, options, tolerance);
    if (tolerance->norm > tolerance->rel)
        tolerance->rel = tolerance->norm;
    if (tolerance->abs_each && !tpi_is_limit(*tolerance->abs_each))
        tpi_refuse(site, "its .abs_each is %g, but a bound must be 0 or more",
                   *tolerance->abs_each);
    if (tolerance->abs_each && *tolerance->abs_each > tolerance->abs)
        tolerance->abs = *tolerance->abs_each;
    tolerance->norm = 0;
    tolerance->abs_each = NULL;
    return inherits;
}

static uint64_t bits_of_pointer(const tp_site_ *site, const tp_options_ *options, const void *value)
{
    const void *pointer;
    memcpy(&pointer, value, sizeof pointer);
    const uint64_t bits = tpi_encode_pointer(pointer);
    if (options)
        tpi_refuse(site, "a pointer takes no tolerance");
    /* On a tier, that is a wrong result. */
    if (bits == TPI_IN_NO_BUFFER && tpi_context.role == TPI_REFERENCE)
        tpi_refuse(site, "it points into no declared buffer, so its address means nothing in "
                         "another process. Compare what it points to, or its distance from a base");
    return bits;
}

static void add_scalar(const tp_site_ *site, const tp_options_ *options, const void *value)
{
    tpi_charge(site, TPI_RESULT_COST);
    if (site->form & TPI_FORM_POINTER) {
        add_result(site, bits_of_pointer(site, options, value), &(tp_tolerance){0});
        return;
    }
    tp_tolerance tolerance;
    const bool inherits = set_scalar_tolerance(site, options, &tolerance);
    add_result(site, tpi_load(site->type, value, 0), &tolerance)->inherits = inherits;
}

/* Room for a copy of an array. Earlier copies move with the store when it grows. */
static void *reserve_array(size_t bytes)
{
    tpi_storage *const storage = &tpi_context.storage;
    const size_t offset = tpi_context.counts.array_bytes;
    tpi_context.counts.array_bytes +=
        (bytes + ARRAY_ALIGNMENT - 1) / ARRAY_ALIGNMENT * ARRAY_ALIGNMENT;
    if (tpi_context.counts.array_bytes >= storage->array_capacity) {
        const uintptr_t old = (uintptr_t)storage->arrays;
        storage->arrays = tpi_grow(storage->arrays, &storage->array_capacity,
                                   tpi_context.counts.array_bytes + 1, 1);
        for (size_t i = 0; i < tpi_context.seen->item_count; i++) {
            tpi_item *const item = &tpi_context.seen->items[i];
            if (item->site->kind == TPI_SITE_ARRAY)
                item->data = storage->arrays + ((uintptr_t)item->data - old);
        }
    }
    return storage->arrays + offset;
}

/* The x87 format has 10 bytes, and a store leaves the rest of the object as it was. */
static void clear_long_double_padding(unsigned char *numbers, size_t bytes)
{
    const size_t used = LDBL_MANT_DIG == 64 ? 10 : sizeof(long double);
    for (size_t start = 0; start < bytes; start += sizeof(long double))
        memset(numbers + start + used, 0, sizeof(long double) - used);
}

static void add_array(const tp_site_ *site, const tp_options_ *options, uintptr_t source,
                      size_t count, size_t step)
{
    const tp_type type = site->type == TP_TYPE_COUNT ? TP_U8 : site->type;
    if (count > TPI_MEMORY_LIMIT / site->size)
        tpi_refuse(site, "the count %zu is negative or past the limit of %zu MiB", count,
                   TPI_MEMORY_LIMIT >> 20);
    const size_t bytes = count * site->size;
    tpi_charge(site, 2 * bytes);
    unsigned char *const copy = reserve_array(bytes);
    if (bytes && step == site->size)
        memcpy(copy, (const void *)source, bytes);
    for (size_t i = 0; step != site->size && i < count; i++)
        memcpy(copy + i * site->size, (const void *)(source + i * step), site->size);
    if (site->form & TPI_FORM_LONG_DOUBLE)
        clear_long_double_padding(copy, bytes);

    tpi_item *const item = tpi_add_item(site);
    *item = (tpi_item){.site = site, .width = bytes / tpi_size_of(type), .height = 1};
    item->data = copy;
    item->source = source;
    item->stride = (ptrdiff_t)step;
    item->type = type;
    item->compared = true;
    item->inherits = tpi_set_tolerance(site, options, &item->tolerance);
    tpi_offer_values(&item->tolerance, item->width);
    if (item->tolerance.abs_each)
        tpi_take_bounds(item, NULL);
}

void tp_declare_result_(const tp_site_ *site, const tp_options_ *options, const void *value)
{
    TPI_HARNESS_WORK;
    tpi_declaring(site);
    if (site->kind == TPI_SITE_ARRAY)
        add_array(site, options, (uintptr_t)value, 1, site->size);
    else
        add_scalar(site, options, value);
}

void tp_declare_array_(const tp_site_ *site, const tp_options_ *options, const void *array,
                       size_t count, size_t step, size_t offset)
{
    TPI_HARNESS_WORK;
    tpi_declaring(site);
    add_array(site, options, (uintptr_t)array + offset, count, step);
}

void tp_declare_expect_(const tp_site_ *site, const tp_options_ *options, const void *actual,
                        long double exact)
{
    TPI_HARNESS_WORK;
    /* About what the oracle costs, in the bytes by which a plan is budgeted. */
    const size_t cost = 128;
    tpi_declaring(site);
    tpi_charge(site, cost);
    tp_tolerance tolerance;
    set_scalar_tolerance(site, options, &tolerance);
    if (isinf(tolerance.abs))
        return;

    tpi_observation *const seen = tpi_context.seen;
    const uint64_t bits = tpi_load(site->type, actual, 0);
    if (tpi_notes_outputs())
        tpi_note_expectation(tpi_context.journal,
                             &(tpi_result){.site = site, .bits = bits, .tolerance = tolerance});
    double error = 0;
    const bool matches = tpi_matches_exact(site->type, bits, exact, &tolerance, &error);
    seen->checks++;
    seen->has_oracle = true;
    if (matches && error > seen->oracle_error)
        seen->oracle_error = error;
    tpi_fault *const fault = matches ? NULL : tpi_raise(TPI_INEXACT, site);
    if (fault) {
        fault->inexact.bits = bits;
        fault->inexact.exact = (double)exact;
        fault->inexact.error = error;
    }
}
