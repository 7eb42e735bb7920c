/* A run's records: it checks the old one and accounts for its tests, and writes the new one. */
#ifndef TPI_ENGINE_RECORDS_H
#define TPI_ENGINE_RECORDS_H

#include "engine/listed.h"

/* It starts as zeros. */
typedef struct tpi_records {
    const tpi_settings *settings;
    tpi_cursor against; /* the mapped file */
    tpi_bytes tracks;   /* for the new record */

    /* Lines for people, once the run is finished. */
    char *warnings; /* may be null */
    char summaries[2][2 * TPI_TEXT_SIZE];
} tpi_records;

typedef struct tpi_finished_run {
    const tpi_listed_test *tests;
    size_t count;
    tpi_extent extent;
    bool failed;
} tpi_finished_run;

/* These three leave `error` alone unless something is wrong. */
void tpi_open_records(tpi_records *records, const tpi_settings *settings,
                      char error[TPI_TEXT_SIZE]);

/* Inflates the old record's cases for a test. `cases` stays null if there is no such track. */
bool tpi_read_track(const tpi_records *records, const tpi_test *test, tpi_bytes *cases,
                    char error[TPI_TEXT_SIZE]);

void tpi_finish_records(tpi_records *records, const tpi_finished_run *run,
                        char error[TPI_TEXT_SIZE]);

void tpi_keep_track(tpi_records *records, const tpi_bytes *track);

void tpi_close_records(tpi_records *records);

#endif
