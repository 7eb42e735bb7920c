/* The same checks as a user of checkasm writes them, or as a plain loop where it is not installed.
 */
#ifndef TESTS_BENCH_ENGINE_PEER_H
#define TESTS_BENCH_ENGINE_PEER_H

#include "bench/engine_kernels.h"

typedef struct workload {
    size_t width;
    size_t height; /* 0 for an array of floats */

    unsigned ulp;
    size_t cases; /* for each tier, and each with fresh inputs */
} workload;

extern const char engine_peer_name[];

void check_with_peer(void *work);

#endif
