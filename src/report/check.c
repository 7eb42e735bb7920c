/* TP_CHECK: a run of one test, without Criterion. */
#include "os/process.h"
#include "report/matrix.h"
#include "report/soak.h"
#include "report/summary.h"
#include "report/sweep.h"
#include "report/verdict.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

static void print_failures(tpi_listed_test *listed)
{
    const tpi_invocation invocation = {program_invocation_name, false};
    TPI_EACH_VERDICT(verdict, listed) {
        char *const text = tpi_failed(verdict) && (listed->due & tpi_tier_bit(verdict->tier))
                               ? tpi_verdict_text(verdict, &invocation)
                               : NULL;
        if (text)
            fprintf(stderr, "[FAIL] %s\n", text);
        free(text);
    }
}

/* A record needs a key for each check. So when a body is checked again, that counts as its
 * parameter 1, 2 and so on. */
static int32_t number_repetition(uint64_t name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static tpi_bytes checked;
    int32_t count = 0;
    pthread_mutex_lock(&lock);
    for (size_t at = 0; at < checked.size; at += sizeof name)
        count += memcmp(checked.bytes + at, &name, sizeof name) == 0;
    tpi_put_bytes(&checked, &name, sizeof name);
    pthread_mutex_unlock(&lock);
    return count ? count : -1;
}

/* A program makes one check for each kernel, and some may well be for other CPUs. So it is the
 * program that fails, at its exit, if none of them ran anything. */
static struct {
    pid_t process; /* that made a check which ran nothing; or 0 */
    bool has_run;
} checks;

__attribute__((destructor)) static void refuse_empty_program(void)
{
    if (checks.has_run || checks.process != getpid())
        return;
    fputs("tierparity: error: nothing ran: this CPU lacks the tiers of every TP_CHECK\n", stderr);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

static void count_check(const tpi_driver *driver)
{
    /* A failure has been reported already, and `tierparity matrix` judges all its runs together. */
    if (!tpi_ran_nothing(driver) || !tpi_report_passed(&driver->report) ||
        getenv(TPI_NO_MATRIX_VARIABLE))
        __atomic_store_n(&checks.has_run, true, __ATOMIC_RELAXED);
    else
        __atomic_store_n(&checks.process, getpid(), __ATOMIC_RELAXED);
}

bool tp_check_(const tp_test_ *test)
{
    tpi_enter_child_if_pending();
    const uint64_t name = XXH64(test->name, strlen(test->name), 0);
    tpi_driver driver = {.extent = TPI_ONE_OF_MANY,
                         .may_run_nothing = true,
                         .show_progress = tpi_show_progress,
                         .sink = {.finished = print_failures, .soaking = tpi_show_soak_progress}};
    tpi_open_driver(&driver);
    const bool uses_record = driver.settings.record[0] || driver.settings.against[0];
    tpi_listed_test listed = {
        .test = {.written = *test, .parameter_number = uses_record ? number_repetition(name) : -1},
        .selected = TPI_ALL_TIERS,
        .allowed = TPI_ALL_TIERS,
        .demanded = driver.settings.replaying ? driver.settings.tiers : 0,
        .number = (uint32_t)name,
        .timeout = test->options.timeout,
    };
    tpi_drive(&driver, &listed, 1);
    tpi_finish_run(&driver, false);
    count_check(&driver);
    tpi_write_summary(stderr, &driver, false, false);
    const bool passed = tpi_report_passed(&driver.report);
    tpi_close_driver(&driver);
    return passed;
}
