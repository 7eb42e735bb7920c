/* The fuzz targets. Each takes any bytes, and aborts if a promise does not hold. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "engine/job.h"

#include <stdio.h>
#include <stdlib.h>

/* True if the input was accepted as valid, so that a test can tell that it got deep. */
typedef bool fuzz_target(const uint8_t *bytes, size_t size);

fuzz_target fuzz_settings;
fuzz_target fuzz_tiers;
fuzz_target fuzz_token;
fuzz_target fuzz_record;

/* X(name) */
#define FUZZ_TARGETS(X) X(settings) X(tiers) X(token) X(record)

#define REQUIRE(condition)                                                  \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                        \
        }                                                                   \
    } while (0)

/* A job on the scalar tier, for a correct body that has every kind of declaration. */
tpi_job fuzz_job(const tpi_settings *settings);

/* Words the verdict of such a job, requires that it is no false alarm, and frees it. */
void check_fuzz_verdict(tpi_verdict *verdict);

#endif
