/* The TIERPARITY_ environment variables. */
#ifndef TPI_SOURCE_SETTINGS_H
#define TPI_SOURCE_SETTINGS_H

#include "result/report.h"

typedef struct tpi_settings {
    tpi_tier_set tiers; /* 0 for all */
    tpi_tier_set required;
    uint64_t seed;
    bool seed_is_random; /* whoever starts other processes passes the number on */
    tpi_effort effort;
    double soak_limit;        /* if TIERPARITY_EFFORT is a time, its seconds; else 0 */
    char only[TPI_TEXT_SIZE]; /* globs of names, or empty */
    bool strict;
    bool bench;
    unsigned shard; /* from 1 */
    unsigned shard_count;
    bool replaying;
    tpi_case replay;
    char record[TPI_TEXT_SIZE]; /* paths, or empty */
    char against[TPI_TEXT_SIZE];
} tpi_settings;

tpi_settings tpi_default_settings(void);

/* Applies one variable, named in full. Case and surrounding white space do not matter, and an empty
 * value changes nothing. On a bad value, returns false with a message that lists the good ones. */
bool tpi_apply_setting(tpi_settings *settings, const char *name, const char *value,
                       char error[TPI_TEXT_SIZE]);

/* The defaults, and every variable that is set. */
bool tpi_read_settings(tpi_settings *settings, char error[TPI_TEXT_SIZE]);

/* Describes a run of this program that has not failed. */
void tpi_start_run(tpi_run *run, const tpi_settings *settings);

#endif
