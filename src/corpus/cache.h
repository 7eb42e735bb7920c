/* Each thread's recent palettes. No thread sees another's, so none needs a lock. */
#ifndef TPI_CORPUS_CACHE_H
#define TPI_CORPUS_CACHE_H

#include "corpus/palette.h"

enum {
    TPI_CACHE_BITS = 7,
};

/* 2^TPI_CACHE_BITS palettes, or null before the thread's first use. They lie on the heap because
 * thread-local storage comes out of the stack of every thread in the process. */
extern _Thread_local tpi_palette *tpi_palettes __attribute__((tls_model("initial-exec")));

static inline uint32_t tpi_palette_kind(const tpi_domain *domain, bool avoid_subnormals)
{
    return 4 * (uint32_t)domain->type + 2U * domain->non_finite + avoid_subnormals;
}

static inline size_t tpi_palette_index(const tpi_domain *domain, uint32_t kind)
{
    const uint64_t mixed = (domain->low * 5 + domain->high + kind) * UINT64_C(0x9e3779b97f4a7c15);
    return mixed >> (64 - TPI_CACHE_BITS);
}

static inline bool tpi_palette_is_of(const tpi_palette *palette, const tpi_domain *domain,
                                     uint32_t kind)
{
    return palette->key_low == domain->low && palette->key_high == domain->high &&
           palette->key_kind == kind;
}

/* The domain's palette if the cache has it with these parts, else null. */
static inline const tpi_palette *tpi_cached_palette(const tpi_domain *domain, bool avoid_subnormals,
                                                    uint32_t parts)
{
    const uint32_t kind = tpi_palette_kind(domain, avoid_subnormals);
    if (!tpi_palettes)
        return NULL;
    const tpi_palette *const palette = &tpi_palettes[tpi_palette_index(domain, kind)];
    return tpi_palette_is_of(palette, domain, kind) && !(parts & ~palette->parts) ? palette : NULL;
}

/* Makes the palette in the cache, or in `fallback` if memory has run out. It lasts until the
 * thread's next call. */
const tpi_palette *tpi_make_palette(const tpi_domain *domain, bool avoid_subnormals, uint32_t parts,
                                    tpi_palette *fallback);

/* Makes this thread generate with the best loops of `tier`, which the CPU must have. For tests. */
void tpi_generate_with(tp_tier tier);

#endif
