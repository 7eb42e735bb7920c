/* Filters a driver's tests, prepares its workers and reports its failures. */
#include "core/caller.h"

#include "report/verdict.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Patterns such as @(a|b), where the C library has them. */
#ifndef FNM_EXTMATCH
#define FNM_EXTMATCH 0
#endif

/* A tier that the test does not list may be added if the pattern matches its name, and is added
 * anyway if the pattern is that name, as in a replay line. */
tpi_tier_set tpi_filter_tiers(tpi_listed_test *listed, const char *pattern)
{
    const tp_test_ *const test = &listed->test.written;
    tpi_test_tiers tiers;
    const bool is_valid = tpi_tiers_of_test(test, &tiers, (char[TPI_TEXT_SIZE]){""});
    if (!is_valid)
        tiers = (tpi_test_tiers){.named = tpi_tier_bit(TP_TIER_SCALAR)};
    tpi_tier_set matching = 0;
    TPI_EACH_TIER(tier, pattern ? tiers.named | tiers.unlisted : 0) {
        char name[TPI_TEXT_SIZE];
        snprintf(name, sizeof name, "%s/%s/%s", test->suite, test->name,
                 is_valid ? tp_tier_name(tier) : "invalid");
        matching |= fnmatch(pattern, name, FNM_EXTMATCH) == 0 ? tpi_tier_bit(tier) : 0;
        listed->demanded |= strcmp(pattern, name) == 0 ? tpi_tier_bit(tier) & tiers.unlisted : 0;
    }
    listed->allowed = pattern ? matching & tiers.unlisted : TPI_ALL_TIERS;
    return pattern ? matching & tiers.named : tiers.named;
}

void tpi_refuse_empty_selection(size_t registered, const char *pattern, char error[TPI_TEXT_SIZE])
{
    if (!registered)
        tpi_fail_with(error,
                      "the program has no test. A linker drops the files of a static library "
                      "that nothing refers to, unless it is given --whole-archive");
    else if (pattern)
        tpi_fail_with(
            error,
            "--filter '%.200s' matches no enabled test; a parity test's name is suite/name/tier",
            pattern);
    else
        tpi_fail_with(error, "nothing ran: every test is disabled");
}

/* Without halt_on_error, a test passes in spite of an UBSan report. */
bool tpi_prepare_workers(const tpi_driver *driver)
{
    char seed[32];
    snprintf(seed, sizeof seed, "%" PRIu64, driver->settings.seed);
    const char *const given = getenv("UBSAN_OPTIONS");
    char *options;
    if (asprintf(&options, "halt_on_error=1:%s", given ? given : "") < 0)
        return false;
    const bool set =
        setenv("UBSAN_OPTIONS", options, 1) == 0 && setenv("TIERPARITY_SEED", seed, 1) == 0;
    free(options);
    return set;
}

void tpi_report_failures(tpi_listed_test *listed, const char *selector, tp_reporter_ *report)
{
    const char *const program = program_invocation_name;
    TPI_EACH_VERDICT(verdict, listed) {
        if (!tpi_failed(verdict) || !(listed->due & tpi_tier_bit(verdict->tier)))
            continue;
        for (size_t i = 0; i < verdict->failure_count; i++)
            if (verdict->failures[i].has_case && selector)
                tpi_keep_selecting_command(&verdict->failures[i], program, verdict->tier, selector);
            else if (verdict->failures[i].has_case)
                tpi_keep_command(&verdict->failures[i], program);
        char *const own = tpi_verdict_text(verdict, &(tpi_invocation){program, !selector});
        const char *const text = own ? own : tp_status_text(TP_ERROR_MEMORY);
        if (report)
            report(&listed->test.written, TPI_REPORT_FAILURE, text);
        else
            fprintf(stderr, "[FAIL] %s\n", text);
        free(own);
    }
}
