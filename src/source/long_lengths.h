/* The end of the plan: ragged lengths round each power of two, as far as memory and time allow,
 * and then on to a declared .max. */
#ifndef TPI_SOURCE_LONG_LENGTHS_H
#define TPI_SOURCE_LONG_LENGTHS_H

#include "source/vary.h"

typedef struct tpi_long_limits {
    unsigned top_power;
    size_t level_work; /* bytes for each power of two; the top one gets `top_work` */
    size_t top_work;
    size_t repeated_work; /* for all of an axis's cases on the way to its .max */
    double
        case_seconds; /* a case that is likely to take the reference more CPU time is not started */
} tpi_long_limits;

typedef struct tpi_long_lengths {
    tpi_long_limits limits;
    unsigned axis;  /* the one that grows; one past the last stands for all together */
    unsigned power; /* 0 before the axis's first level */
    unsigned variant;
    unsigned blocks; /* how many of the level's cases of whole blocks have been made */
    bool at_greatest;
    bool too_large;
    bool repeats; /* the level is past the usual ones, on the way to a .max */
    bool blanks;  /* it is on a second way there, for code that writes little of a long output */
    bool gave_greatest; /* in the latest case */
    size_t work;
    /* The first case of this level, and how much it grew for each doubling. */
    double bytes;
    double seconds;
    double byte_growth;
    double time_growth;
    unsigned doublings; /* since the level before */
    bool cut_short;
    /* Of the axis's cases so far. */
    size_t repeated_work;
    uint64_t longest;
    bool reached_greatest;
    /* The longest that was run of a length whose .max was not; else 0. */
    uint64_t short_of_max;
} tpi_long_lengths;

/* Sets the lengths, values and layout of the next case. False at the end. */
bool tpi_next_long_case(tpi_long_lengths *lengths, const tpi_shape *shape, tpi_dice *dice,
                        tpi_case *self);

void tpi_observe_long_case(tpi_long_lengths *lengths, const tpi_observation *seen, double seconds);

#endif
