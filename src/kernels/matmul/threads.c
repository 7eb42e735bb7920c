/* The matrix product's use of OpenMP. A compiler without it gets one thread. */
#include "threads.h"

#include "fpenv/control.h"
#include "size.h"

#ifdef _OPENMP

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 1024 /* OpenMP ends the process if it cannot start a thread */
};

/* After a fork, libgomp waits for ever for the threads that the parent had started. */
static bool pool_is_lost;

/* Windows has no fork, and its pthread_atfork is a macro that drops its arguments. */
__attribute__((unused)) static void lose_pool(void)
{
    pool_is_lost = true;
}

static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, lose_pool);
}

size_t tpi_matmul_thread_limit(unsigned requested)
{
    if (pool_is_lost)
        return 1;
    return tpi_size_min(requested ? requested : (size_t)omp_get_max_threads(), MOST_THREADS);
}

/* A thread's first piece is always the same, so a repeated product finds its data in its own
 * cache. The other pieces go to whichever thread is free. */
static void share(tpi_matmul_phase phase, const void *context, atomic_size_t *taken)
{
    const size_t thread = (size_t)omp_get_thread_num();
    const size_t threads = (size_t)omp_get_num_threads();
    for (size_t piece = thread; piece < phase.pieces;
         piece = threads + atomic_fetch_add_explicit(taken, 1, memory_order_relaxed))
        phase.run(context, piece, thread);
}

static void run_in_team(tpi_matmul_phase first, tpi_matmul_phase second, const void *context,
                        int threads)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    atomic_size_t taken[2] = {0, 0};
#pragma omp parallel num_threads(threads)
    {
        const tpi_saved_modes modes = tpi_fp_enter_default();
        if (first.pieces) {
            share(first, context, &taken[0]);
#pragma omp barrier
        }
        share(second, context, &taken[1]);
        tpi_fp_leave_default(modes);
    }
}

#else

size_t tpi_matmul_thread_limit(unsigned requested)
{
    (void)requested;
    return 1;
}

#endif

void tpi_matmul_run_phases(tpi_matmul_phase first, tpi_matmul_phase second, const void *context,
                           size_t threads)
{

#ifdef _OPENMP
    if (threads > 1) {
        run_in_team(first, second, context, (int)threads);
        return;
    }
#else
    (void)threads;
#endif
    const tpi_saved_modes modes = tpi_fp_enter_default();
    for (size_t piece = 0; piece < first.pieces; piece++)
        first.run(context, piece, 0);
    for (size_t piece = 0; piece < second.pieces; piece++)
        second.run(context, piece, 0);
    tpi_fp_leave_default(modes);
}
