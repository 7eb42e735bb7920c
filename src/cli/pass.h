/* One of the matrix's runs of a suite: natively or on an emulated CPU, with its report. */
#ifndef TPI_CLI_PASS_H
#define TPI_CLI_PASS_H

#include "cli/suite.h"
#include "report/matrix.h"
#include "source/settings.h"

typedef struct tpi_pass {
    const tpi_suite *suite;
    const char *model;  /* null for this CPU */
    tpi_tier_set tiers; /* 0 for all that the user's settings allow, and the plain tests too */

    bool is_silent; /* what a native run prints is kept too */

    /* The results. */
    tpi_report report;
    char refusal[TPI_TEXT_SIZE]; /* why the model is too old to start the suite; or empty */
    FILE *output;                /* what an emulated run printed; a native one prints as it goes */
} tpi_pass;

/* Runs the suite with `arguments`, of which the first is ignored. Returns false if it
 * left no report, and complains unless that is for a refusal. */
bool tpi_run_pass(tpi_pass *pass, const tpi_settings *settings, char *arguments[]);

void tpi_show_output(const tpi_pass *pass);

/* Frees the results, whatever tpi_run_pass returned. */
void tpi_end_pass(tpi_pass *pass);

#endif
