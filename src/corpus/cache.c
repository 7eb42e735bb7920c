/* Each thread's recent palettes, and the choice of their loops. */
#include "corpus/cache.h"

#include "arch/host.h"

#include <pthread.h>
#include <stdlib.h>

_Thread_local tpi_palette *tpi_palettes;
static _Thread_local const tpi_loops *thread_loops __attribute__((tls_model("initial-exec")));

/* Frees a thread's palettes when the thread ends. */
static struct {
    pthread_key_t key;
    bool has_key;
} cleanup;

static void drop_cache(void *palettes)
{
    tpi_palettes = NULL;
    free(palettes);
}

static void create_key(void)
{
    cleanup.has_key = pthread_key_create(&cleanup.key, drop_cache) == 0;
}

static void create_cache(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    tpi_palettes = cleanup.has_key ? calloc(1U << TPI_CACHE_BITS, sizeof *tpi_palettes) : NULL;
    if (tpi_palettes && pthread_setspecific(cleanup.key, tpi_palettes) != 0)
        drop_cache(tpi_palettes);
}

static const tpi_loops *loops_of(tp_tier tier)
{
#define TRY_LOOPS(name, needed) \
    if (tier >= (needed))       \
        return tpi_loops_##name;
    TPI_WIDER_VECTORS(TRY_LOOPS)
    (void)tier;
    return tpi_loops_baseline;
}

void tpi_generate_with(tp_tier tier)
{
    thread_loops = loops_of(tier);
    for (size_t i = 0; tpi_palettes && i < 1U << TPI_CACHE_BITS; i++)
        tpi_palettes[i].parts = 0;
}

const tpi_palette *tpi_make_palette(const tpi_domain *domain, bool avoid_subnormals, uint32_t parts,
                                    tpi_palette *fallback)
{
    if (!thread_loops)
        thread_loops = loops_of(tp_cpu_tier());
    if (!tpi_palettes)
        create_cache();
    const uint32_t kind = tpi_palette_kind(domain, avoid_subnormals);
    tpi_palette *const palette =
        tpi_palettes ? &tpi_palettes[tpi_palette_index(domain, kind)] : fallback;
    if (palette == fallback || !palette->parts || !tpi_palette_is_of(palette, domain, kind)) {
        /* A timeout may jump out of here, and must not leave a palette that looks whole. */
        palette->parts = 0;
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        palette->key_low = domain->low;
        palette->key_high = domain->high;
        palette->key_kind = kind;
        tpi_palette_start(palette, domain, avoid_subnormals, thread_loops);
    }
    tpi_palette_complete(palette, parts);
    return palette;
}
