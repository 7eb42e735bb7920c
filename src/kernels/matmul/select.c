/* The registry of kernels, and the choice among them. */
#include "select.h"

#include "check.h"
#include "kernel.h"
#include "panels.h"

#include <tierparity/dispatch.h>

#define FAMILY_ON(architecture, name) architecture(WITH_COMMA, TPI_NOTHING)(&tpi_matmul_##name)
#define WITH_COMMA(family) family,

static const tpi_matmul_family *const families[] = {
    /* clang-format off */
    FAMILY_ON(TPI_X86, avx512)
    FAMILY_ON(TPI_X86, avx2)
    FAMILY_ON(TPI_X86, sse2)
    FAMILY_ON(TPI_ARM, neon)
    &tpi_matmul_scalar,
    /* clang-format on */
};
static const size_t family_count = sizeof families / sizeof *families;

const tp_matmul_kernel *tp_matmul_kernel_at(size_t index)
{
    for (size_t i = 0; i < family_count; i++) {
        const size_t count = families[i]->shapes * TPI_MATMUL_ARITHMETICS;
        if (index < count)
            return &families[i]->kernels[index];
        index -= count;
    }
    return NULL;
}

/* The narrowest tile that spans the result fits best, and failing that the widest. */
static bool fits_better(const tp_matmul_kernel *kernel, const tp_matmul_kernel *rival, size_t m,
                        size_t n)
{
    const size_t columns = m == 1 ? 1 : n;
    return kernel->columns < rival->columns
               ? kernel->columns >= columns
               : kernel->columns > rival->columns && rival->columns < columns;
}

bool tpi_matmul_outranks(const tp_matmul_kernel *kernel, const tp_matmul_kernel *rival, size_t m,
                         size_t n)
{
    if (kernel->quality != rival->quality)
        return kernel->quality > rival->quality;
    if (kernel->boost != rival->boost)
        return kernel->boost > rival->boost;
    return fits_better(kernel, rival, m, n);
}

static inline bool can_do(const tp_matmul_kernel *kernel, const tp_matmul_job *job)
{
    unsigned operations = 0;
    for (size_t i = 0; i < job->step_count; i++)
        operations |= 1U << job->steps[i].operation;
    return kernel->type == job->type && (kernel->form == job->form || job->type == TP_I8) &&
           (kernel->stores & 1U << job->store) && (operations & ~kernel->fuses) == 0;
}

/* The tiers that have kernels form a chain, so their order says which include which. */
static bool is_allowed(const tp_matmul_kernel *kernel, tp_tier ceiling)
{
    return kernel->tier <= ceiling && kernel->supported();
}

static tpi_matmul_arithmetic arithmetic_of(const tp_matmul_job *job)
{
    const bool fused = job->form == TP_MATMUL_FUSED;
    if (job->type == TP_F32)
        return fused ? TPI_MATMUL_F32_FUSED : TPI_MATMUL_F32_UNFUSED;
    if (job->type == TP_F64)
        return fused ? TPI_MATMUL_F64_FUSED : TPI_MATMUL_F64_UNFUSED;
    return TPI_MATMUL_I8;
}

static bool has_dense_columns(const tp_matmul_job *job)
{
    return job->c.row_stride == 1 && job->c.column_stride != 1;
}

static const tp_matmul_kernel *best_kernel(const tp_matmul_job *job, tp_tier ceiling)
{
    const size_t m = has_dense_columns(job) ? job->n : job->m;
    const size_t n = has_dense_columns(job) ? job->m : job->n;
    const tpi_matmul_arithmetic arithmetic = arithmetic_of(job);
    const tp_matmul_kernel *best = NULL;
    for (size_t i = 0; i < family_count; i++) {
        /* The shapes of one family differ in nothing else, so the first speaks for them all. */
        const size_t shapes = families[i]->shapes;
        const tp_matmul_kernel *const first = &families[i]->kernels[arithmetic * shapes];
        if ((best && !tpi_matmul_outranks(first, best, m, n)) || !is_allowed(first, ceiling) ||
            !can_do(first, job))
            continue;
        best = first;
        for (size_t shape = 1; shape < shapes; shape++)
            best = tpi_matmul_outranks(first + shape, best, m, n) ? first + shape : best;
    }
    return best;
}

/* Panels settle the choice, or must agree with it. */
static tp_status follow(const tp_matmul_panels *panels, tp_matmul_side side, size_t extent,
                        size_t depth, tpi_matmul_choice *choice)
{
    if (!panels)
        return TP_OK;
    if (panels->side != side || (choice->kernel && choice->kernel != panels->choice.kernel))
        return TP_ERROR_ARGUMENT;
    *choice = panels->choice;
    return panels->extent == extent && panels->depth == depth ? TP_OK : TP_ERROR_SIZE;
}

tp_status tpi_matmul_choose(const tp_matmul_job *job, tp_tier ceiling, tpi_matmul_choice *choice)
{
    tp_status status = tpi_matmul_check_options(job);
    if (status != TP_OK)
        return status;
    *choice = (tpi_matmul_choice){.kernel = job->tuning.kernel};
    status = follow(job->packed_a, TP_MATMUL_A, job->m, job->k, choice);
    if (status == TP_OK)
        status = follow(job->packed_b, TP_MATMUL_B, job->n, job->k, choice);
    if (status != TP_OK)
        return status;

    if (!choice->kernel)
        choice->kernel = best_kernel(job, ceiling);
    else if (!is_allowed(choice->kernel, ceiling))
        return TP_ERROR_UNSUPPORTED;
    if (!choice->kernel || !can_do(choice->kernel, job))
        return TP_ERROR_ARGUMENT;

    if (job->packed_a && job->packed_b)
        return job->packed_a->choice.transposed == choice->transposed ? TP_OK : TP_ERROR_ARGUMENT;
    if (!job->packed_a && !job->packed_b)
        choice->transposed =
            tpi_matmul_is_for_vectors(choice->kernel) ? job->m > 1 : has_dense_columns(job);
    return TP_OK;
}
