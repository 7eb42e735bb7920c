/* Copies the arrays of .abs_each out of the body's memory.
 *
 * A body may fill one after it has declared the output, so the copy has to wait. But a local array
 * or a std::vector is gone once the body has returned. So each is read when the block that declares
 * the output ends, and again after the body if it is sure to be there still. */
#include "case/bounds.h"

#include "case/context.h"
#include "case/pointer.h"
#include "compare/rule.h"

#include <dlfcn.h>
#include <math.h>

static size_t count_of(const tpi_item *item)
{
    return tpi_elements(item) / tpi_parts_of(item->site);
}

static void copy(const tpi_bound_source *source)
{
    memcpy(tpi_context.storage.bounds + source->offset, source->bounds,
           count_of(&tpi_context.seen->items[source->item]) * sizeof(double));
}

void tpi_take_bounds(tpi_item *item, const char *scope)
{
    tpi_storage *const storage = &tpi_context.storage;
    tpi_observation *const seen = tpi_context.seen;
    const tpi_bound_source source = {item->tolerance.abs_each, scope, (size_t)(item - seen->items),
                                     seen->bound_count};
    const size_t count = count_of(item);
    item->tolerance.abs_each = NULL;
    if (!count || !item->compared || isinf(item->tolerance.abs))
        return;
    tpi_charge(item->site, 2 * count * sizeof(double));
    if (source.offset + count > storage->bound_capacity)
        storage->bounds = tpi_grow(storage->bounds, &storage->bound_capacity, source.offset + count,
                                   sizeof(double));
    size_t *const sources = &tpi_context.counts.bound_sources;
    if (*sources == storage->bound_source_capacity)
        storage->bound_sources = tpi_grow(storage->bound_sources, &storage->bound_source_capacity,
                                          *sources + 1, sizeof source);
    storage->bound_sources[(*sources)++] = source;
    seen->bounds = storage->bounds;
    seen->bound_count += count;
    if (!scope)
        copy(&source);
}

void tp_end_scope_(const char *scope)
{
    if (!tpi_on_body_thread || !tpi_context.counts.bound_sources)
        return;
    TPI_HARNESS_WORK;
    for (size_t i = tpi_context.counts.bound_sources; i-- > 0;) {
        tpi_bound_source *const source = &tpi_context.storage.bound_sources[i];
        if (source->scope == scope) {
            copy(source);
            source->scope = NULL;
            return;
        }
    }
}

/* True of a declared buffer and of a static array. */
static bool outlasts_body(const void *bounds)
{
    tpi_remembered *const remembered = &tpi_context.remembered;
    if (tpi_encode_pointer(bounds) != TPI_IN_NO_BUFFER)
        return true;
    if (remembered->bounds != bounds)
        remembered->bounds_are_static = dladdr(bounds, &(Dl_info){0}) != 0;
    remembered->bounds = bounds;
    return remembered->bounds_are_static;
}

static void finish(const tpi_bound_source *source)
{
    tpi_observation *const seen = tpi_context.seen;
    tpi_item *const item = &seen->items[source->item];
    if (tpi_is_buffer(item) && outlasts_body(source->bounds))
        copy(source);
    const double *const bounds = seen->bounds + source->offset;
    for (size_t i = 0; i < count_of(item); i++) {
        if (!tpi_is_limit(bounds[i]))
            tpi_refuse(item->site,
                       "element %zu of its .abs_each is %g, but a bound must be 0 or more", i,
                       bounds[i]);
        item->unbounded += isinf(bounds[i]) ? tpi_parts_of(item->site) : 0;
    }
    seen->comparable -= item->unbounded;
    seen->unbounded += item->unbounded;
    item->tolerance.abs_each = bounds;
    if (item->unbounded == tpi_elements(item))
        item->tolerance.abs = (double)INFINITY;
}

void tpi_finish_bounds(void)
{
    for (size_t i = 0; i < tpi_context.counts.bound_sources; i++)
        finish(&tpi_context.storage.bound_sources[i]);
}
