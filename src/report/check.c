/* TP_CHECK: the engine without Criterion, every tier in this process. */
#include "engine/search.h"
#include "engine/timing.h"
#include "report/matrix.h"
#include "report/sweep.h"
#include "report/verdict.h"
#include "tier/list.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static void decide(tpi_job *job, tpi_report *report, tpi_tier_set sensitive[TP_TIER_COUNT])
{
    tpi_verdict *const verdict = &report->verdicts[report->count - 1];
    for (const tpi_verdict *lower = report->verdicts; lower < verdict; lower++)
        if (tpi_can_share(lower) &&
            tpi_run_same_code(lower->tier, verdict->tier, sensitive[lower->tier])) {
            tpi_share_verdict(verdict, lower);
            sensitive[verdict->tier] = TPI_ALL_TIERS;
            return;
        }
    job->sensitive = &sensitive[verdict->tier];
    tpi_enter_tier(tpi_tier_closure(verdict->tier));
    tpi_search(job, verdict);
    tpi_leave_tier();
}

static bool run_tiers(const tp_test_ *test, const tpi_test_tiers *tiers,
                      const tpi_settings *settings, tpi_report *report)
{
    const tpi_invocation invocation = {program_invocation_name, false};
    const tpi_tier_set running = tpi_running_tiers(tiers, settings);
    tpi_tier_set sensitive[TP_TIER_COUNT] = {0};
    bool passed = true;
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++) {
        if (!(tiers->named & tpi_tier_bit(tier)))
            continue;
        tpi_verdict *const verdict = &report->verdicts[report->count++];
        tpi_start_verdict(verdict, test, -1, tier, tiers->reference,
                          tpi_skip_reason(tier, tiers->reference, settings));
        tpi_job job = {.body = {.test = test, .strict = settings->strict},
                       .open_side = tpi_open_local_side,
                       .settings = settings,
                       .others = running & ~tpi_tier_bit(tier),
                       .show_progress = tpi_show_progress};
        if (verdict->outcome == TPI_UNDECIDED)
            decide(&job, report, sensitive);
        char *const text = tpi_failed(verdict) ? tpi_verdict_text(verdict, &invocation) : NULL;
        if (text)
            fprintf(stderr, "[FAIL] %s\n", text);
        free(text);
        passed = passed && !tpi_failed(verdict);
    }
    return passed;
}

static bool refuse(const tp_test_ *test, const char *problem, const char *detail)
{
    fprintf(stderr, "%s:%u: %s: %s%s\n", test->file, test->line, test->name, problem, detail);
    return false;
}

bool tp_check_(const tp_test_ *test)
{
    char error[TPI_TEXT_SIZE];
    tpi_settings settings;
    tpi_test_tiers tiers;
    if (test->options.via)
        return refuse(test, ".via needs a ParityTest", "");
    if (!tpi_read_settings(&settings, error) || !tpi_tiers_of_test(test, &tiers, error))
        return refuse(test, error, "");
    if (settings.record[0] || settings.against[0])
        return refuse(test, "TIERPARITY_RECORD and TIERPARITY_AGAINST need a ParityTest", "");
    if (settings.tiers && !(settings.tiers & tiers.named))
        return refuse(test, "TIERPARITY_TIERS names none of its tiers", "");
    tpi_report report = {.verdicts = calloc(TP_TIER_COUNT, sizeof *report.verdicts)};
    if (!report.verdicts)
        return refuse(test, tp_status_text(TP_ERROR_MEMORY), "");

    if (settings.seed_is_random)
        fprintf(stderr, "TIERPARITY_SEED=%" PRIu64 "\n", settings.seed);
    const bool passed = run_tiers(test, &tiers, &settings, &report);
    tpi_mark_same_code(report.verdicts, report.count);
    tpi_mark_slower(report.verdicts, report.count);
    tpi_write_matrix(stderr, &report, false);
    tpi_name_tiers(tpi_missing_tiers(&report, settings.required), error);
    free(report.verdicts);
    return error[0] ? refuse(test, "TIERPARITY_REQUIRE names tiers that did not run: ", error)
                    : passed;
}
