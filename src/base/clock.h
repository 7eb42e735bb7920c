/* Clocks, in seconds. */
#ifndef TPI_BASE_CLOCK_H
#define TPI_BASE_CLOCK_H

#include <time.h>

/* 0 if there is no such clock. */
static inline double tpi_read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The time that passes for a person, whether or not this process runs. */
static inline double tpi_wall_seconds(void)
{
    return tpi_read_clock(CLOCK_MONOTONIC);
}

#endif
