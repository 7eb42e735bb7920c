/* The comparators and the error bounds, against memcmp, checkasm and plain loops. */
#include "base/element.h"
#include "base/random.h"
#include "bench/bench.h"
#include "compare/histogram.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tierparity/corpus.h>

#ifdef HAVE_CHECKASM
#include <checkasm/utils.h>
#endif

enum {
    SMALL = 16,
    MEDIUM = 4 << 10,
    LARGE = 16 << 20,
    PLANE_STRIDE = 192,
};

typedef struct job {
    tp_type type;
    void *expected;
    void *actual;
    size_t count;
    tp_tolerance tolerance;
    volatile double sink;
} job;

static void ours(void *context)
{
    const job *const j = context;
    tp_comparison result;
    tp_compare(j->type, j->expected, j->actual, j->count, &j->tolerance, &result);
}

static void bytes(void *context)
{
    job *const j = context;
    j->sink = memcmp(j->expected, j->actual, j->count * tpi_size_of(j->type)) != 0;
}

/* The loop that a user would write. It only counts, and knows nothing of NaNs or zeros. */
#define COUNT_WHERE(element, beyond)                                 \
    for (size_t i = 0; i < count; i++) {                             \
        const element x = ((const element *)j->expected)[first + i]; \
        const element y = ((const element *)j->actual)[first + i];   \
        mismatches += (beyond);                                      \
    }
#define DEFINE_PLAIN(name, bits, value, decode)                                     \
    static size_t name(const job *j, size_t first, size_t count)                    \
    {                                                                               \
        const double limit = j->tolerance.abs;                                      \
        const double rel = j->tolerance.rel;                                        \
        const bits ulp = (bits)j->tolerance.ulp;                                    \
        const bits mask = (bits)j->tolerance.mask;                                  \
        size_t mismatches = 0;                                                      \
        if (mask)                                                                   \
            COUNT_WHERE(bits, ((x ^ y) & mask) != 0)                                \
        else if (limit > 0)                                                         \
            COUNT_WHERE(value, fabs(decode(x) - decode(y)) > limit)                 \
        else if (rel > 0)                                                           \
            COUNT_WHERE(value, fabs(decode(x) - decode(y)) > rel * fabs(decode(x))) \
        else                                                                        \
            COUNT_WHERE(bits, (bits)(x > y ? x - y : y - x) > ulp)                  \
        return mismatches;                                                          \
    }

static double from_bf16(uint32_t bits)
{
    float value;
    memcpy(&value, &(uint32_t){bits << 16}, sizeof value);
    return (double)value;
}

static double from_f16(uint32_t bits)
{
    float value;
    memcpy(&value, &(uint32_t){(bits & 0x8000) << 16 | (bits & 0x7fff) << 13}, sizeof value);
    return (double)value * 0x1p112;
}

DEFINE_PLAIN(plain_f16, uint16_t, uint16_t, from_f16)
DEFINE_PLAIN(plain_bf16, uint16_t, uint16_t, from_bf16)
DEFINE_PLAIN(plain_f32, uint32_t, float, (double))
DEFINE_PLAIN(plain_f64, uint64_t, double, (double))
DEFINE_PLAIN(plain_i8, uint8_t, int8_t, (double))
DEFINE_PLAIN(plain_u8, uint8_t, uint8_t, (double))
DEFINE_PLAIN(plain_i16, uint16_t, int16_t, (double))
DEFINE_PLAIN(plain_u16, uint16_t, uint16_t, (double))
DEFINE_PLAIN(plain_i32, uint32_t, int32_t, (double))
DEFINE_PLAIN(plain_u32, uint32_t, uint32_t, (double))
DEFINE_PLAIN(plain_i64, uint64_t, int64_t, (double))
DEFINE_PLAIN(plain_u64, uint64_t, uint64_t, (double))

#define PLAIN_ROW(id, name, type, is_signed, fraction) plain_##name,
static size_t (*const plain_loops[])(const job *, size_t, size_t) = {TP_TYPES(PLAIN_ROW)};

static void plain(void *context)
{
    job *const j = context;
    j->sink = (double)plain_loops[j->type](j, 0, j->count);
}

#ifdef HAVE_CHECKASM
#define F32_PEER checkasm, "checkasm"
static void checkasm(void *context)
{
    job *const j = context;
    if (j->tolerance.abs > 0)
        j->sink = checkasm_float_near_abs_eps_array(j->expected, j->actual, (float)j->tolerance.abs,
                                                    (int)j->count);
    else
        j->sink = checkasm_float_near_ulp_array(j->expected, j->actual, (unsigned)j->tolerance.ulp,
                                                (int)j->count);
}
#else
#define F32_PEER plain, "scalar loop"
#endif

/* Planes are square, `count` on a side. */
static void our_plane(void *context)
{
    const job *const j = context;
    tp_comparison result;
    tp_compare_2d(j->type, j->expected, PLANE_STRIDE, j->actual, PLANE_STRIDE, j->count, j->count,
                  &j->tolerance, &result);
}

static void plane_bytes(void *context)
{
    job *const j = context;
    const size_t size = tpi_size_of(j->type);
    int differs = 0;
    for (size_t at = 0; at < j->count * PLANE_STRIDE * size; at += PLANE_STRIDE * size)
        differs |= memcmp((char *)j->expected + at, (char *)j->actual + at, j->count * size) != 0;
    j->sink = differs;
}

static void plain_plane(void *context)
{
    job *const j = context;
    size_t mismatches = 0;
    for (size_t row = 0; row < j->count; row++)
        mismatches += plain_loops[j->type](j, row * PLANE_STRIDE, j->count);
    j->sink = (double)mismatches;
}

static void our_histogram(void *context)
{
    const job *const j = context;
    static tpi_histogram histogram;
    tpi_count_distances(j->type, j->expected, j->actual, j->count, &histogram);
}

static void our_dot_error(void *context)
{
    job *const j = context;
    j->sink = j->type == TP_F32 ? tp_dot_error_f32(j->expected, j->actual, j->count)
                                : tp_dot_error_f64(j->expected, j->actual, j->count);
}

static void our_sum_error(void *context)
{
    job *const j = context;
    j->sink = j->type == TP_F32 ? tp_sum_error_f32(j->expected, j->count)
                                : tp_sum_error_f64(j->expected, j->count);
}

static double real_at(tp_type type, const void *array, size_t index)
{
    return type == TP_F32 ? (double)((const float *)array)[index] : ((const double *)array)[index];
}

/* The textbook bound needs only the sum of magnitudes. */
static void plain_dot_error(void *context)
{
    job *const j = context;
    double total = 0;
    for (size_t i = 0; i < j->count; i++)
        total += fabs(real_at(j->type, j->expected, i) * real_at(j->type, j->actual, i));
    j->sink = total;
}

static void plain_sum_error(void *context)
{
    job *const j = context;
    double total = 0;
    for (size_t i = 0; i < j->count; i++)
        total += fabs(real_at(j->type, j->expected, i));
    j->sink = total;
}

/* Ordinary values of either sign. One in `one_in` differs in its last bit; 0 means none. */
static void fill(job *j, size_t count, uint64_t one_in)
{
    const uint64_t sign = tpi_sign_bit(j->type);
    const uint64_t binade = UINT64_C(1) << tpi_formats[j->type].fraction_bits;
    const bool is_float = tpi_is_float(j->type);
    const uint64_t fixed = is_float ? sign / 2 - 4 * binade : sign / 4;
    const uint64_t varying = sign | (is_float ? 4 * binade - 1 : sign / 4 - 1);
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = fixed | (tpi_random(1, i) & varying);
        tpi_store(j->type, j->expected, i, bits);
        tpi_store(j->type, j->actual, i, bits ^ (one_in && !tpi_below(tpi_random(2, i), one_in)));
    }
}

typedef struct row {
    const char *name;
    size_t count;
    uint64_t one_in;
    tp_tolerance tolerance;
    bench_work *ours;
    bench_work *peer;
    const char *peer_name;
} row;

#define MEMCMP bytes, "memcmp"
#define PLAIN plain, "scalar loop"

static const row f32_rows[] = {
    {"ulp/4Ki/differ", MEDIUM, 1, {.ulp = 1}, ours, F32_PEER},
    {"ulp/4Ki/equal", MEDIUM, 0, {.ulp = 1}, ours, MEMCMP},
    {"ulp/16Mi/differ", LARGE, 1, {.ulp = 1}, ours, F32_PEER},
    {"ulp/16Mi/equal", LARGE, 0, {.ulp = 1}, ours, MEMCMP},
    {"ulp/16/differ", SMALL, 1, {.ulp = 1}, ours, F32_PEER},
    {"ulp/16/equal", SMALL, 0, {.ulp = 1}, ours, F32_PEER},
    {"ulp/1/differ", 1, 1, {.ulp = 1}, ours, F32_PEER},
    {"abs/4Ki/differ", MEDIUM, 1, {.abs = 0.01}, ours, F32_PEER},
    {"abs/16/differ", SMALL, 1, {.abs = 0.01}, ours, F32_PEER},
    {"histogram/4Ki/equal", MEDIUM, 0, {.ulp = 0}, our_histogram, MEMCMP},
    {"histogram/4Ki/sparse", MEDIUM, 1000, {.ulp = 0}, our_histogram, PLAIN},
    {"histogram/4Ki/differ", MEDIUM, 4, {.ulp = 0}, our_histogram, PLAIN},
};

static const row type_rows[] = {
    {"4Ki/equal", MEDIUM, 0, {.ulp = 0}, ours, MEMCMP},
    {"4Ki/ulp", MEDIUM, 2, {.ulp = 1}, ours, PLAIN},
    {"4Ki/abs", MEDIUM, 2, {.abs = 1}, ours, PLAIN},
    {"4Ki/rel", MEDIUM, 2, {.rel = 0.1}, ours, PLAIN},
    {"4Ki/mask", MEDIUM, 2, {.mask = ~UINT64_C(1)}, ours, PLAIN},
    {"4Ki/failing", MEDIUM, 2, {.ulp = 0}, ours, PLAIN},
};

static const row plane_rows[] = {
    {"plane/8x8/equal", 8, 0, {.ulp = 0}, our_plane, plane_bytes, "memcmp"},
    {"plane/8x8/differ", 8, 2, {.ulp = 1}, our_plane, plain_plane, "scalar loop"},
    {"plane/100x100/equal", 100, 0, {.ulp = 0}, our_plane, plane_bytes, "memcmp"},
    {"plane/100x100/differ", 100, 2, {.ulp = 1}, our_plane, plain_plane, "scalar loop"},
};

static const row error_rows[] = {
    {"sum_error/4Ki", MEDIUM, 0, {.ulp = 0}, our_sum_error, plain_sum_error, "scalar loop"},
    {"dot_error/16", SMALL, 0, {.ulp = 0}, our_dot_error, plain_dot_error, "scalar loop"},
    {"dot_error/4Ki", MEDIUM, 0, {.ulp = 0}, our_dot_error, plain_dot_error, "scalar loop"},
    {"dot_error/16Mi", LARGE, 0, {.ulp = 0}, our_dot_error, plain_dot_error, "scalar loop"},
};

static job new_job(tp_type type, size_t count, size_t room, const row *r)
{
    const size_t size = tpi_size_of(type);
    job j = {type, calloc(room, size), calloc(room, size), count, r->tolerance, 0};
    if (!j.expected || !j.actual)
        abort();
    fill(&j, room, r->one_in);
    return j;
}

static void race_rows(tp_type type, const row *rows, size_t row_count)
{
    for (const row *r = rows; r < rows + row_count; r++) {
        char name[64];
        snprintf(name, sizeof name, "compare/%s/%s", tpi_formats[type].name, r->name);
        if (!bench_wants(name))
            continue;
        const size_t elements = r->ours == our_plane ? r->count * PLANE_STRIDE : r->count;
        job j = new_job(type, r->count, elements, r);
        bench_race(name, r->ours, r->peer, r->peer_name, &j);
        free(j.expected);
        free(j.actual);
    }
}

/* The same bytes as complex numbers or bools, and as their components. */
typedef struct twins {
    job components;
    tp_type element;
    size_t count;
} twins;

static void compare_elements(void *context)
{
    const twins *const t = context;
    const job *const j = &t->components;
    tp_comparison result;
    tp_compare(t->element, j->expected, j->actual, t->count, &j->tolerance, &result);
}

static void fill_elements(void *context)
{
    const twins *const t = context;
    tp_fill(t->element, t->components.actual, t->count, NULL);
}

static void fill_components(void *context)
{
    const job *const j = context;
    tp_fill(j->type, j->actual, j->count, NULL);
}

static void race_twins(tp_type element, const char *type_name, size_t count)
{
    static const row rows[] = {
        {"equal", 0, 0, {.ulp = 0}, compare_elements, ours, NULL},
        {"ulp", 0, 2, {.ulp = 1}, compare_elements, ours, NULL},
        {"abs", 0, 2, {.abs = 1}, compare_elements, ours, NULL},
        {"rel", 0, 2, {.rel = 0.1}, compare_elements, ours, NULL},
        {"failing", 0, 2, {.ulp = 0}, compare_elements, ours, NULL},
        {"fill", 0, 0, {.ulp = 0}, fill_elements, fill_components, NULL},
    };
    const tp_type type = tpi_component_of(element);
    const size_t components = count << tpi_is_complex(element);
    for (const row *r = rows; r < rows + sizeof rows / sizeof *rows; r++) {
        char name[64];
        snprintf(name, sizeof name, "elements/%s/%zu/%s", type_name, count, r->name);
        if (!bench_wants(name))
            continue;
        twins t = {new_job(type, components, components, r), element, count};
        bench_race(name, r->ours, r->peer, "components", &t);
        free(t.components.expected);
        free(t.components.actual);
    }
}

#define RACE(type, rows) race_rows(type, rows, sizeof(rows) / sizeof *(rows))

int main(void)
{
    RACE(TP_F32, f32_rows);
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++)
        RACE(type, type_rows);
    RACE(TP_U8, plane_rows);
    RACE(TP_F32, plane_rows);
    RACE(TP_F32, error_rows);
    RACE(TP_F64, error_rows);
    for (size_t count = SMALL; count <= LARGE / SMALL; count <<= 8) {
        race_twins(TP_COMPLEX_F32, "complex_f32", count);
        race_twins(TP_COMPLEX_F64, "complex_f64", count);
        race_twins(TP_BOOL, "bool", count);
    }
    return 0;
}
