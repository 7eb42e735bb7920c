/* The public corpus functions, which check their arguments. */
#include "base/element.h"
#include "corpus/catalogue.h"
#include "corpus/pattern.h"

#include <tierparity/corpus.h>

tp_status tp_specials(tp_type type, void *out, size_t capacity, size_t *count)
{
    static const uint64_t truth_values[] = {0, 1};
    const tp_type component = tpi_component_of(type);
    if (component == TP_TYPE_COUNT || !count || (!out && capacity))
        return TP_ERROR_ARGUMENT;
    const tpi_catalogue *const catalogue = tpi_catalogue_of(component);
    const uint64_t *const specials = type == TP_BOOL ? truth_values : catalogue->specials;
    *count = type == TP_BOOL ? 2 : catalogue->special_count;
    if (*count > capacity)
        return TP_ERROR_SIZE;
    const size_t parts = tpi_is_complex(type) ? 2 : 1;
    for (size_t i = 0; i < *count; i++)
        for (size_t part = 0; part < parts; part++)
            tpi_store(component, out, i * parts + part, specials[(i + part) % *count]);
    return TP_OK;
}

tp_status tp_fill(tp_type type, void *out, size_t count, const tp_fill_options *options)
{
    static const tp_fill_options defaults;
    static const tpi_pattern patterns[] = {
        [TP_FILL_ORDINARY] = TPI_ORDINARY,
        [TP_FILL_BITS] = TPI_BITS,
        [TP_FILL_SPECIALS] = TPI_SPECIALS,
    };
    if (!options)
        options = &defaults;
    const tp_type component = tpi_component_of(type);
    if (component == TP_TYPE_COUNT || (unsigned)options->kind > TP_FILL_SPECIALS || (!out && count))
        return TP_ERROR_ARGUMENT;
    const size_t parts = tpi_is_complex(type) ? 2 : 1;
    size_t end;
    ptrdiff_t bytes;
    if (__builtin_add_overflow(options->first, count, &end) ||
        __builtin_mul_overflow(end, parts * tpi_size_of(component), &bytes))
        return TP_ERROR_SIZE;

    const tp_bounds *const bounds = options->bounds;
    tpi_domain domain = *tpi_whole_domain(component);
    if ((bounds &&
         !tpi_make_domain(component, bounds->min, bounds->max, bounds->non_finite, &domain)) ||
        (type == TP_BOOL && !tpi_keep_truth_values(&domain)))
        return TP_ERROR_ARGUMENT;
    const tpi_recipe recipe = {.pattern = patterns[options->kind], .seed = options->seed};
    tpi_generate(&recipe, &domain, end * parts, options->first * parts, count * parts, out);
    return TP_OK;
}
