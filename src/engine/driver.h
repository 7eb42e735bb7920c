/* The driver runs a list of tests, and hands their results to a sink. It knows of no test
 * framework.
 *
 * A run is tpi_open_driver, tpi_drive, tpi_finish_run and tpi_close_driver. Once the report has an
 * error, the middle two run nothing more. */
#ifndef TPI_ENGINE_DRIVER_H
#define TPI_ENGINE_DRIVER_H

#include "arch/fp.h"
#include "engine/job.h"
#include "engine/records.h"

typedef struct tpi_soak_progress {
    const tp_test_ *test; /* whose turn it is */
    double seconds_left;
    uint64_t cases; /* of the turns that are over */
    size_t failures;
} tpi_soak_progress;

/* Each may be null. They are called for the due tiers of a test, if it has any, and again for
 * those that are added. */
typedef struct tpi_sink {
    void (*started)(tpi_listed_test *listed);
    void (*finished)(tpi_listed_test *listed);
    /* A few times a second during a soak, and with null before any other call. */
    void (*soaking)(const tpi_soak_progress *progress);
} tpi_sink;

typedef struct tpi_driver {
    /* The caller sets these, and leaves the rest as zeros. */
    size_t worker_count; /* with 0, the sides are forks of the caller */
    bool stops_at_failure;
    tpi_extent extent;
    bool
        has_other_tests; /* the framework has selected some of its own, for this shard or another */
    bool may_run_nothing; /* whoever started it adds it to other runs, and judges the sum */
    /* The caller judges TIERPARITY_TIERS and TIERPARITY_REQUIRE on the sum of several runs. */
    bool is_judged_later;
    const char *debugger; /* as in a job */
    tpi_progress_shower *show_progress;
    tpi_sink sink;

    tpi_modes callers_modes;
    tpi_settings settings;
    tpi_report report;
    tpi_log_counts logged;
    tpi_records records;
    tpi_listed_test *tests;
    size_t test_count;
    bool is_adding; /* the tests' own tiers have run */
} tpi_driver;

/* Reads the settings, and opens the records that they name. Until the driver is closed, the thread
 * has the default floating-point modes. */
bool tpi_open_driver(tpi_driver *driver);

/* Whether a test would have a job, so that its parameters are needed. */
bool tpi_would_run(const tpi_driver *driver, const tpi_listed_test *listed);

/* Only once. The parameters of a test are next to each other, and all outlive the driver. */
void tpi_drive(tpi_driver *driver, tpi_listed_test *tests, size_t count);

/* Whether the run had tests of its own, and every selected tier of every test was skipped. */
bool tpi_ran_nothing(const tpi_driver *driver);

/* Judges the run as a whole, and writes its record. `others_failed` is for what has no verdict. */
void tpi_finish_run(tpi_driver *driver, bool others_failed);

void tpi_close_driver(tpi_driver *driver);

#endif
