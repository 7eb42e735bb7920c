/* Kernels for the suites that the plugin's tests run. */
#ifndef TESTS_PLUGIN_SUBJECTS_H
#define TESTS_PLUGIN_SUBJECTS_H

#include <tierparity/criterion.h>

/* The tier that every CPU of this architecture has. */
#ifdef __x86_64__
#define VECTOR "sse2"
#else
#define VECTOR "neon"
#endif

/* Declares a kernel whose one entry beyond scalar is for that tier. */
#define PAIR(name, scalar, vector) TP_KERNEL(name, scalar, TP_SSE2(vector), TP_NEON(vector))

static inline bool on_vector_tier(void)
{
    return tp_current_tier() != TP_TIER_SCALAR;
}

static inline void copy(int32_t *to, const int32_t *from, size_t n)
{
    for (size_t i = 0; i < n; i++)
        to[i] = from[i];
}

static inline void copy_from_the_end(int32_t *to, const int32_t *from, size_t n)
{
    while (n-- > 0)
        to[n] = from[n];
}
PAIR(copy, copy, copy_from_the_end);

/* A body that copies with a kernel. */
#define COPY_WITH(kernel)    \
    TP_LENGTH(n);            \
    TP_IN(int32_t, from, n); \
    TP_OUT(int32_t, to, n);  \
    TP_CALL(kernel, to, from, n)

#endif
