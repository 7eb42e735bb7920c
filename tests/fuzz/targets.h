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

/* Starts a job for a correct body that has every kind of declaration, and its verdict. */
tpi_job start_fuzz_job(const tpi_settings *settings, tpi_verdict *verdict);

/* Words the verdict, and ends the job. */
void end_fuzz_job(const tpi_verdict *verdict);

#endif
