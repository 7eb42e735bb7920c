/* What a verdict holds of an exhaustive sweep and of a timing, as plain data. */
#ifndef TPI_RESULT_FIGURES_H
#define TPI_RESULT_FIGURES_H

#include "result/failure.h"

enum {
    TPI_MOST_WORST_INPUTS = 6
};

/* The greatest error that a sweep met within the tolerance, and the first input that gives it. */
typedef struct tpi_worst {
    double error;         /* in ULPs, or an integer's difference; if 0, nothing else is set */
    uint64_t position;    /* in the sweep; the lower one wins a tie */
    uint32_t input_count; /* 0 if no one input could be singled out */
    tpi_scalar inputs[TPI_MOST_WORST_INPUTS]; /* the choices and the .exhaustive inputs */
} tpi_worst;

/* Counts are of inputs: the combinations of .exhaustive values, for each combination of choices. */
typedef struct tpi_sweep {
    uint64_t total;            /* in the whole sweep, over all shards; 0 if there was no sweep */
    uint64_t done;             /* below `total` in a shard, at quick effort, or after a failure */
    uint64_t unchecked;        /* of `done`: dropped by tp_assume, or excused by tp_known */
    uint32_t portion;          /* 0 in the shard that ran the rest of the test too */
    tpi_worst worst;           /* against the reference */
    tpi_worst worst_of_oracle; /* TP_EXPECT's, in fractional ULPs */
} tpi_sweep;

typedef enum tpi_timed_size {
    TPI_TIMED_SMALL,
    TPI_TIMED_LARGE,
    TPI_TIMED_SIZE_COUNT
} tpi_timed_size;

/* One tier at one size. The speed-up is reference_nanoseconds / nanoseconds. */
typedef struct tpi_timing {
    uint64_t elements;  /* in the case's largest array, or 1; 0 if this size was not timed */
    double nanoseconds; /* for each element: the median of the measurements */
    double reference_nanoseconds; /* the same, measured in turn with them */
    double spread; /* of the measurements: half their interquartile range, over the median */
} tpi_timing;

#endif
