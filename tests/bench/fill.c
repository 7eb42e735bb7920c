/* The `fill/` rows: the seeded fill against checkasm's, and each pattern against a plain loop. */
#include "base/element.h"
#include "bench/bench.h"
#include "corpus/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <tierparity/corpus.h>

enum {
    SHORT = 4 << 10,
    LONG = 16 << 20,
    NAME_SIZE = 64,
};

typedef struct work {
    void *out;
    size_t count;
    tp_type type;
    tp_fill_options options;
    tpi_recipe recipe;
} work;

/* What a test without a harness does: one step of a xorshift generator for each element. */
#define PLAIN_LOOP(name, type, value)        \
    static void name(void *context)          \
    {                                        \
        work *const w = context;             \
        type *const out = w->out;            \
        const size_t count = w->count;       \
        uint64_t state = ++w->recipe.seed;   \
        for (size_t i = 0; i < count; i++) { \
            state ^= state << 13;            \
            state ^= state >> 7;             \
            state ^= state << 17;            \
            out[i] = (type)(value);          \
        }                                    \
    }
PLAIN_LOOP(plain_floats, float, (float)(int32_t)state * 0x1p-31F)
PLAIN_LOOP(plain_bytes, uint8_t, state)

#ifdef HAVE_CHECKASM
#include <checkasm/utils.h>

#define PEER "checkasm"

/* Only checkasm's runner can seed its generator, which does the same work unseeded. */
static void peer_floats(void *context)
{
    const work *const w = context;
    checkasm_randomize_rangef(w->out, (int)w->count, 1);
}

static void peer_bytes(void *context)
{
    const work *const w = context;
    checkasm_randomize(w->out, w->count);
}
#else
#define PEER "plain loop"
#define peer_floats plain_floats
#define peer_bytes plain_bytes
#endif

static void public_fill(void *context)
{
    work *const w = context;
    w->options.seed++;
    if (tp_fill(w->type, w->out, w->count, &w->options) != TP_OK)
        abort();
}

static void pattern_fill(void *context)
{
    work *const w = context;
    w->recipe.seed++;
    w->recipe.phase++;
    tpi_generate(&w->recipe, tpi_whole_domain(w->type), w->count, 0, w->count, w->out);
}

static void race_public(work w, const char *label)
{
    const bool is_float = w.type == TP_F32;
    char name[NAME_SIZE];
    for (int is_long = 0; is_long <= 1; is_long++) {
        w.count = is_long ? LONG : SHORT;
        snprintf(name, sizeof name, "fill/%s/%s", label, is_long ? "16Mi" : "4Ki");
        bench_race(name, public_fill, is_float ? peer_floats : peer_bytes, PEER, &w);
    }
}

static void race_patterns(work w)
{
    static const char *const names[TPI_PATTERN_COUNT] = {
        "plain",          "ordinary",   "wide",         "bits",          "round",
        "specials",       "walk",       "pairs",        "constant",      "extreme",
        "extremes-mixed", "alphabet",   "runs",         "sorted",        "cancelling",
        "exact",          "exhaustive", "near-extreme", "near-constant", "signs",
    };
    char name[NAME_SIZE];
    for (tpi_pattern pattern = 0; pattern < TPI_PATTERN_COUNT; pattern++) {
        w.recipe = (tpi_recipe){.pattern = pattern, .divisor = 1, .operand = 1};
        snprintf(name, sizeof name, "fill/pattern/%s/%s/%zu", names[pattern],
                 tpi_formats[w.type].name, w.count);
        bench_race(name, pattern_fill, w.type == TP_F32 ? plain_floats : plain_bytes, "plain loop",
                   &w);
    }
}

int main(void)
{
    static const tp_bounds unit = {0, 1, false};
    if (!bench_wants("fill/"))
        return EXIT_SUCCESS;
    void *const out = malloc(LONG * sizeof(float));
    if (!out)
        return EXIT_FAILURE;
    race_public((work){.out = out, .type = TP_F32}, "f32");
    race_public((work){.out = out, .type = TP_F32, .options.bounds = &unit}, "f32-bounded");
    race_public((work){.out = out, .type = TP_U8}, "u8");
    race_patterns((work){.out = out, .type = TP_F32, .count = 16});
    race_patterns((work){.out = out, .type = TP_F32, .count = SHORT});
    race_patterns((work){.out = out, .type = TP_U8, .count = SHORT});
    free(out);
    return EXIT_SUCCESS;
}
