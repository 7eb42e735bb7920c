/* The matrix product against OpenBLAS, or against a plain loop where that is not installed.
 *
 * OpenBLAS runs on the core that it detects, or on the one that the first argument names. */
#include "base/random.h"
#include "bench/bench.h"

#include <tierparity/matmul.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif

enum {
    WARM_UP_EDGE = 1536, /* OpenBLAS is slow at small sizes until it has seen a large one */
    MOST_ELEMENTS = WARM_UP_EDGE * WARM_UP_EDGE,
    ALIGNMENT = 64,
    MOST_THREADS = 2,
    ROUNDS = 8,
    FEWEST_STRETCHES = 2,
    NAME_SIZE = 80,
};

typedef struct shape {
    int m;
    int n;
    int k;
} shape;

static const shape shapes[] = {
    {64, 64, 64},     {256, 256, 256}, {1024, 1024, 1024}, {1024, 16, 1024},
    {16, 1024, 1024}, {257, 131, 700}, {1024, 1, 1024},
};
static const shape layer = {256, 256, 256};

enum {
    SHAPES = sizeof shapes / sizeof *shapes,
    MOST_ROWS = (4 * SHAPES + 1) * MOST_THREADS, /* two forms of two types, and the layer */
};

typedef struct row {
    char name[NAME_SIZE];
    shape size;
    tp_matmul_job job;
    double ours_ns;
    double peer_ns;
} row;

typedef struct table {
    row entries[MOST_ROWS];
    size_t count;
} table;

typedef struct contest {
    shape size;
    tp_matmul_job job;
    void *a;
    void *b;
    void *c;
    void *peer_c;
    float *bias;
} contest;

static void fail(const char *why)
{
    fprintf(stderr, "matmul benchmark: %s\n", why);
    exit(EXIT_FAILURE);
}

static void ours(void *context)
{
    const tp_status status = tp_matmul(&((const contest *)context)->job);
    if (status != TP_OK)
        fail(tp_status_text(status));
}

#ifdef HAVE_OPENBLAS

#define PEER_NAME "OpenBLAS"

#define PEER_PRODUCT(letter, self, size)                                                           \
    if (size.n == 1)                                                                               \
        cblas_##letter##gemv(CblasRowMajor, CblasNoTrans, size.m, size.k, 1, self->a, size.k,      \
                             self->b, 1, 0, self->peer_c, 1);                                      \
    else                                                                                           \
        cblas_##letter##gemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size.m, size.n, size.k, 1, \
                             self->a, size.k, self->b, size.n, 0, self->peer_c, size.n)

static void peer(void *context)
{
    const contest *const self = context;
    if (self->job.type == TP_F32) {
        PEER_PRODUCT(s, self, self->size);
    } else {
        PEER_PRODUCT(d, self, self->size);
    }
}

/* OpenBLAS reads its settings as it is loaded, so changing them takes a fresh start. Its idle
 * threads are told to spin for 2^24 cycles: longer than any gap between calls, but soon over. */
static void settle_environment(char **argv)
{
    if (getenv("MATMUL_BENCH_RESTARTED"))
        return;
    setenv("MATMUL_BENCH_RESTARTED", "1", 1);
    setenv("OPENBLAS_THREAD_TIMEOUT", "24", 1);
    unsetenv("OPENBLAS_L2_SIZE");
    unsetenv("OPENBLAS_CORETYPE");
    if (argv[1])
        setenv("OPENBLAS_CORETYPE", argv[1], 1);
    execv("/proc/self/exe", argv);
    fail("cannot restart without OpenBLAS's settings");
}

static void prepare_peer(contest *self)
{
    fprintf(stderr, "matmul: OpenBLAS runs its %s kernels\n", openblas_get_corename());
    self->size = (shape){WARM_UP_EDGE, WARM_UP_EDGE, WARM_UP_EDGE};
    self->job.type = TP_F32;
    peer(self);
    self->job.type = TP_F64;
    peer(self);
}

static void set_peer_threads(unsigned threads)
{
    openblas_set_num_threads((int)threads);
}

#else

#define PEER_NAME "plain loop"

#define PEER_PRODUCT(type, self, size)                                    \
    for (ptrdiff_t i = 0; i < size.m; i++) {                              \
        type *const sums = (type *)self->peer_c + i * size.n;             \
        memset(sums, 0, (size_t)size.n * sizeof *sums);                   \
        for (ptrdiff_t p = 0; p < size.k; p++) {                          \
            const type left = ((const type *)self->a)[i * size.k + p];    \
            const type *const right = (const type *)self->b + p * size.n; \
            for (ptrdiff_t j = 0; j < size.n; j++)                        \
                sums[j] += left * right[j];                               \
        }                                                                 \
    }

static void peer(void *context)
{
    const contest *const self = context;
    if (self->job.type == TP_F32) {
        PEER_PRODUCT(float, self, self->size)
    } else {
        PEER_PRODUCT(double, self, self->size)
    }
}

#define settle_environment(argv) (void)(argv)
#define prepare_peer(self) (void)(self)
#define set_peer_threads(threads) (void)(threads)

#endif

/* The constant length lets the compiler vectorise this at -O2, for the best tier. */
#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static void
add_bias_and_relu(float *restrict c, const float *restrict bias)
{
    for (int i = 0; i < layer.m; i++, c += layer.n) {
        for (int j = 0; j < layer.n; j++) {
            const float value = c[j] + bias[j];
            c[j] = value < 0 ? 0 : value;
        }
    }
}

static void peer_in_two_passes(void *context)
{
    const contest *const self = context;
    peer(context);
    add_bias_and_relu(self->peer_c, self->bias);
}

/* Small integers, whose sums are exact in any order, so that the two results can be compared. */
static void fill(void *matrix, tp_type type, int rows, int columns, uint64_t seed)
{
    enum {
        LARGEST = 8
    };
    for (size_t i = 0; i < (size_t)rows * (size_t)columns; i++) {
        const int value = (int)tpi_below(tpi_random(seed, i), 2 * LARGEST + 1) - LARGEST;
        if (type == TP_F32)
            ((float *)matrix)[i] = (float)value;
        else
            ((double *)matrix)[i] = value;
    }
}

static void check_agreement(const contest *self)
{
    for (size_t i = 0; i < self->job.m * self->job.n; i++) {
        if (self->job.type == TP_F32 ? ((float *)self->c)[i] != ((float *)self->peer_c)[i]
                                     : ((double *)self->c)[i] != ((double *)self->peer_c)[i])
            fail("the two products differ");
    }
}

/* Each library's idle threads spin for a while, on the cores that the other needs. */
static void wait_for_idle_threads(void)
{
    enum {
        NAP_MICROSECONDS = 11000, /* a running thread's time is counted once a tick */
        MOST_NAPS = 100,
        IDLE_TICKS = CLOCKS_PER_SEC / 2000,
    };
    for (int nap = 0; nap < MOST_NAPS; nap++) {
        const clock_t before = clock();
        usleep(NAP_MICROSECONDS);
        if (clock() - before < IDLE_TICKS)
            return;
    }
}

/* A round is long enough for threads to wake and spread; its best stretch counts. */
static double time_round(bench_work *work, contest *self)
{
    const double round_ns = 6e6;
    const double stretch_ns = 3e5;
    double best = HUGE_VAL;
    const double end = bench_now_ns() + round_ns;
    for (int stretch = 0; stretch < FEWEST_STRETCHES || bench_now_ns() < end; stretch++) {
        const double start = bench_now_ns();
        double elapsed = 0;
        long calls = 0;
        while (elapsed < stretch_ns) {
            const long batch = calls + 1;
            for (long i = 0; i < batch; i++)
                work(self);
            calls += batch;
            elapsed = bench_now_ns() - start;
        }
        best = fmin(best, elapsed / (double)calls);
    }
    if (self->job.threads > 1)
        wait_for_idle_threads();
    return best;
}

static void play_round(contest *self, row *entry)
{
    const shape size = entry->size;
    self->size = size;
    self->job = entry->job;
    self->job.m = (size_t)size.m;
    self->job.n = (size_t)size.n;
    self->job.k = (size_t)size.k;
    self->job.a = (tp_matmul_input){self->a, size.k, 1};
    self->job.b = (tp_matmul_input){self->b, size.n, 1};
    self->job.c = (tp_matmul_output){self->c, size.n, 1};
    fill(self->a, self->job.type, size.m, size.k, 1);
    fill(self->b, self->job.type, size.k, size.n, 2);
    set_peer_threads(self->job.threads);
    bench_work *const rival = self->job.step_count ? peer_in_two_passes : peer;
    entry->ours_ns = fmin(entry->ours_ns, time_round(ours, self));
    entry->peer_ns = fmin(entry->peer_ns, time_round(rival, self));
    check_agreement(self);
}

/* Adds the rows that ONLY selects. The job brings its type, form and steps. */
static void add_rows(table *rows, const char *group, tp_matmul_job job, const shape *sizes,
                     size_t count)
{
    for (job.threads = 1; job.threads <= MOST_THREADS; job.threads++) {
        for (const shape *size = sizes; size < sizes + count; size++) {
            row *const entry = &rows->entries[rows->count];
            *entry = (row){.size = *size, .job = job, .ours_ns = HUGE_VAL, .peer_ns = HUGE_VAL};
            snprintf(entry->name, sizeof entry->name, "matmul/%s/%s/%dx%dx%d/threads=%u", group,
                     job.type == TP_F32 ? "f32" : "f64", size->m, size->n, size->k, job.threads);
            rows->count += bench_wants(entry->name);
        }
    }
}

static void add_products(table *rows, const char *group, tp_matmul_form form)
{
    add_rows(rows, group, (tp_matmul_job){.type = TP_F32, .form = form}, shapes, SHAPES);
    add_rows(rows, group, (tp_matmul_job){.type = TP_F64, .form = form}, shapes, SHAPES);
}

static void *new_matrix(void)
{
    void *const matrix = aligned_alloc(ALIGNMENT, MOST_ELEMENTS * sizeof(double));
    if (!matrix)
        fail(tp_status_text(TP_ERROR_MEMORY));
    return memset(matrix, 0, MOST_ELEMENTS * sizeof(double));
}

int main(int argc, char **argv)
{
    (void)argc;
    if (!bench_wants("matmul/"))
        return EXIT_SUCCESS;
    settle_environment(argv);
    static contest self;
    self.a = new_matrix();
    self.b = new_matrix();
    self.c = new_matrix();
    self.peer_c = new_matrix();
    self.bias = new_matrix();
    prepare_peer(&self);

    static const float zero = 0;
    fill(self.bias, TP_F32, 1, layer.n, 3);
    const tp_matmul_step steps[] = {
        {.operation = TP_MATMUL_ADD, .operand = TP_MATMUL_PER_COLUMN(self.bias)},
        {.operation = TP_MATMUL_MAX, .operand = TP_MATMUL_SCALAR(&zero)},
    };
    static table rows;
    add_products(&rows, "fused", TP_MATMUL_FUSED);
    add_products(&rows, "unfused", TP_MATMUL_UNFUSED);
    add_rows(&rows, "bias-relu", (tp_matmul_job){.type = TP_F32, .steps = steps, .step_count = 2},
             &layer, 1);

    /* A shared machine is disturbed for seconds at a time, so a row's rounds lie far apart. */
    wait_for_idle_threads();
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < rows.count; i++)
            play_round(&self, &rows.entries[i]);
    }
    for (const row *entry = rows.entries; entry < rows.entries + rows.count; entry++)
        bench_row(entry->name, entry->ours_ns, entry->peer_ns,
                  entry->job.step_count ? PEER_NAME " + a pass" : PEER_NAME);
    return EXIT_SUCCESS;
}
