/* The matrix product's entry points, which learn the calling thread's tier. */
#include <tierparity/dispatch.h>
#include <tierparity/matmul.h>

#include "panels.h"
#include "run.h"
#include "select.h"

/* A whole product runs inside its entry, so a test build checks the registers and modes after it.
 */
#define DEFINE_ENTRIES(name, tier)                                                \
    __attribute__((unused)) static tp_status run_##name(const tp_matmul_job *job) \
    {                                                                             \
        return tpi_matmul_run(job, tier);                                         \
    }                                                                             \
    __attribute__((unused)) static tp_tier ceiling_##name(void)                   \
    {                                                                             \
        return tier;                                                              \
    }

DEFINE_ENTRIES(scalar, TP_TIER_SCALAR)
DEFINE_ENTRIES(sse2, TP_TIER_SSE2)
DEFINE_ENTRIES(avx2, TP_TIER_AVX2)
DEFINE_ENTRIES(avx512, TP_TIER_AVX512)
DEFINE_ENTRIES(neon, TP_TIER_NEON)

TP_KERNEL(matmul, run_scalar, TP_SSE2(run_sse2), TP_AVX2(run_avx2), TP_AVX512(run_avx512),
          TP_NEON(run_neon));
TP_KERNEL(matmul_ceiling, ceiling_scalar, TP_SSE2(ceiling_sse2), TP_AVX2(ceiling_avx2),
          TP_AVX512(ceiling_avx512), TP_NEON(ceiling_neon));

tp_status tp_matmul(const tp_matmul_job *job)
{
    return TP_CALL(matmul, job);
}

tp_status tp_matmul_select(const tp_matmul_job *job, const tp_matmul_kernel **kernel)
{
    if (!kernel)
        return TP_ERROR_ARGUMENT;
    tpi_matmul_choice choice;
    const tp_status status = tpi_matmul_choose(job, TP_CALL(matmul_ceiling), &choice);
    if (status == TP_OK)
        *kernel = choice.kernel;
    return status;
}

tp_status tp_matmul_pack(const tp_matmul_job *job, tp_matmul_side side, tp_matmul_panels **panels)
{
    return tpi_matmul_pack(job, side, panels, TP_CALL(matmul_ceiling));
}

/* The simple calls name their parameters alike. */
#define SIMPLE_JOB(job_type, job_form)                 \
    (&(const tp_matmul_job){.type = (job_type),        \
                            .m = m,                    \
                            .n = n,                    \
                            .k = k,                    \
                            .a = {a, a_row, a_column}, \
                            .b = {b, b_row, b_column}, \
                            .c = {c, c_row, c_column}, \
                            .form = (job_form)})

/* NOLINTBEGIN(readability-non-const-parameter): the job's output is written. */
tp_status tp_matmul_f32(tp_matmul_form form, size_t m, size_t n, size_t k, const float *a,
                        ptrdiff_t a_row, ptrdiff_t a_column, const float *b, ptrdiff_t b_row,
                        ptrdiff_t b_column, float *c, ptrdiff_t c_row, ptrdiff_t c_column)
{
    return tp_matmul(SIMPLE_JOB(TP_F32, form));
}

tp_status tp_matmul_f64(tp_matmul_form form, size_t m, size_t n, size_t k, const double *a,
                        ptrdiff_t a_row, ptrdiff_t a_column, const double *b, ptrdiff_t b_row,
                        ptrdiff_t b_column, double *c, ptrdiff_t c_row, ptrdiff_t c_column)
{
    return tp_matmul(SIMPLE_JOB(TP_F64, form));
}

tp_status tp_matmul_i8(size_t m, size_t n, size_t k, const int8_t *a, ptrdiff_t a_row,
                       ptrdiff_t a_column, const int8_t *b, ptrdiff_t b_row, ptrdiff_t b_column,
                       int32_t *c, ptrdiff_t c_row, ptrdiff_t c_column)
{
    return tp_matmul(SIMPLE_JOB(TP_I8, TP_MATMUL_FUSED));
}
/* NOLINTEND(readability-non-const-parameter) */
