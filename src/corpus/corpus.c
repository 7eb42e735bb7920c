/* The public corpus functions, which check their arguments. */
#include "base/element.h"
#include "corpus/catalogue.h"
#include "corpus/pattern.h"

#include <tierparity/corpus.h>

tp_status tp_specials(tp_type type, void *out, size_t capacity, size_t *count)
{
    if ((unsigned)type >= TP_TYPE_COUNT || !count || (!out && capacity))
        return TP_ERROR_ARGUMENT;
    const tpi_catalogue *const catalogue = tpi_catalogue_of(type);
    *count = catalogue->special_count;
    if (*count > capacity)
        return TP_ERROR_SIZE;
    for (size_t i = 0; i < *count; i++)
        tpi_store(type, out, i, catalogue->specials[i]);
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
    if ((unsigned)type >= TP_TYPE_COUNT || (unsigned)options->kind > TP_FILL_SPECIALS ||
        (!out && count))
        return TP_ERROR_ARGUMENT;
    size_t end;
    ptrdiff_t bytes;
    if (__builtin_add_overflow(options->first, count, &end) ||
        __builtin_mul_overflow(end, tpi_size_of(type), &bytes))
        return TP_ERROR_SIZE;

    const tp_bounds *const bounds = options->bounds;
    tpi_domain domain = *tpi_whole_domain(type);
    if (bounds && !tpi_make_domain(type, bounds->min, bounds->max, bounds->non_finite, &domain))
        return TP_ERROR_ARGUMENT;
    const tpi_recipe recipe = {.pattern = patterns[options->kind], .seed = options->seed};
    tpi_generate(&recipe, &domain, end, options->first, count, out);
    return TP_OK;
}
