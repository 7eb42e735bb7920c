/* Adds up the runs of single tests, and judges the sum when the program exits. */
#include "core/program.h"

#include "core/outputs.h"
#include "report/matrix.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    pid_t process; /* that began the first part; a fork of it judges nothing */
    size_t part_count;
    tpi_bytes requests;
    char refusal[TPI_TEXT_SIZE]; /* of a request */
    tpi_bytes names;             /* of the checks, as digests */
    tpi_bytes verdicts;
    tpi_run run;
    bool has_run;
} program;

void tpi_begin_part(tpi_driver *driver)
{
    tpi_run *const run = &driver->report.run;
    pthread_mutex_lock(&lock);
    if (!program.part_count++) {
        program.process = getpid();
        program.run = *run;
        program.run.required = driver->is_judged_later ? run->required : 0;
        tpi_request_listed_outputs(&program.requests, program.refusal);
        /* A report has one seed. */
        char seed[TPI_NAME_SIZE];
        snprintf(seed, sizeof seed, "%" PRIu64, run->seed);
        if (program.requests.size && driver->settings.seed_is_random)
            setenv("TIERPARITY_SEED", seed, 1);
    }
    if (!run->error[0])
        TPI_SET_TEXT(run->error, program.refusal);
    pthread_mutex_unlock(&lock);
}

void tpi_end_part(tpi_driver *driver)
{
    tpi_report *const report = &driver->report;
    pthread_mutex_lock(&lock);
    /* A failure has been reported already, and `tierparity matrix` judges all its runs together. */
    program.has_run |=
        !tpi_ran_nothing(driver) || !tpi_report_passed(report) || getenv(TPI_NO_MATRIX_VARIABLE);
    if (!program.run.error[0])
        TPI_SET_TEXT(program.run.error, report->run.error);
    if (report->count && (program.requests.size || program.run.required)) {
        tpi_put_bytes(&program.verdicts, report->verdicts, report->count * sizeof(tpi_verdict));
        report->count = program.verdicts.failed ? report->count : 0;
    }
    pthread_mutex_unlock(&lock);
}

size_t tpi_count_parts(void)
{
    pthread_mutex_lock(&lock);
    const size_t count = program.part_count;
    pthread_mutex_unlock(&lock);
    return count;
}

int32_t tpi_number_repetition(uint64_t name)
{
    int32_t count = 0;
    pthread_mutex_lock(&lock);
    for (size_t at = 0; at < program.names.size; at += sizeof name)
        count += memcmp(program.names.bytes + at, &name, sizeof name) == 0;
    tpi_put_bytes(&program.names, &name, sizeof name);
    pthread_mutex_unlock(&lock);
    return count ? count : -1;
}

/* A program has one test for each kernel, and some may well be for other CPUs. So it is the program
 * that fails if none of them ran anything, or none had a required tier. */
static void judge(tpi_report *whole)
{
    tpi_run *const run = &whole->run;
    if (program.verdicts.failed)
        TPI_SET_TEXT(run->error, tp_status_text(TP_ERROR_MEMORY));
    if (run->error[0] || (run->required && !tpi_check_required(whole)) || program.has_run)
        return;
    run->ran_nothing = true;
    TPI_SET_TEXT(run->error, run->tiers ? "nothing ran: no test has a tier of TIERPARITY_TIERS "
                                          "that this CPU has too"
                                        : "nothing ran: this CPU lacks the tiers of every TP_CHECK "
                                          "and ParityTest");
}

__attribute__((destructor)) static void end_program(void)
{
    if (program.process != getpid())
        return;
    tpi_report whole = {(tpi_verdict *)program.verdicts.bytes,
                        program.verdicts.size / sizeof(tpi_verdict), program.run};
    judge(&whole);
    tpi_write_requested(&program.requests, &whole);
    /* The error of a part has failed that part. */
    if (!whole.run.error[0] || program.run.error[0])
        return;
    fprintf(stderr, "tierparity: error: %s\n", whole.run.error);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}
