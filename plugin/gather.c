/* Gathers the verdicts from the board, and makes Criterion's statistics agree with them. */
#include "gather.h"

#include "board.h"
#include "engine/timing.h"
#include "os/emulation.h"
#include "registry.h"
#include "report/verdict.h"

#include <criterion/options.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>

/* An assertion that is added to a test's statistics. Criterion must not free it. */
typedef struct loan {
    struct loan *next;
    struct criterion_test_stats *test;
    struct criterion_assert_stats assertion;
    char *message;
} loan;

static loan *loans;

static void read_slot(tpi_verdict *verdict, const tpi_slot *slot)
{
    if (slot->done) {
        memcpy(verdict, &slot->verdict,
               tpi_failed(&slot->verdict) ? sizeof *verdict : offsetof(tpi_verdict, failure));
    } else if (slot->worker && slot->verdict.outcome == TPI_FAILED_CASE) {
        /* It died while it was shrinking, so the failure is as it was found. */
        *verdict = slot->verdict;
        verdict->outcome = TPI_NO_VERDICT;
    } else {
        verdict->outcome = TPI_NO_VERDICT;
        verdict->failure.has_case = slot->progress.running && slot->progress.declared;
        verdict->failure.in_reference = slot->progress.role == TPI_REFERENCE;
        verdict->failure.shrunk = slot->progress.current;
    }
}

static size_t rows_of(const tpi_entry *entry)
{
    return entry->block_count ? entry->block_count : 1;
}

/* Each parameter has a verdict for every selected tier, in the order of the tiers. */
static bool read_entry(const tpi_entry *entry, const tpi_settings *settings, tpi_report *report)
{
    for (size_t i = 0; i < rows_of(entry) && entry->selected; i++) {
        tpi_block *const block = entry->running ? tpi_map_block(entry->first_block + i) : NULL;
        if (entry->running && !block)
            return false;
        tpi_verdict *const first = &report->verdicts[report->count];
        for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++) {
            if (!(entry->selected & tpi_tier_bit(tier)))
                continue;
            tpi_verdict *const verdict = &report->verdicts[report->count++];
            const bool ran = block && (entry->running & tpi_tier_bit(tier));
            tpi_start_verdict(verdict, entry->test, entry->test->parameters ? (int32_t)i : -1, tier,
                              entry->tiers.reference,
                              ran ? TPI_UNDECIDED
                                  : tpi_skip_reason(tier, entry->tiers.reference, settings));
            if (ran)
                read_slot(verdict, &block->slots[tier]);
            verdict->emulated = ran && !block->slots[tier].escaped && tpi_emulator();
        }
        tpi_mark_same_code(first, (size_t)(&report->verdicts[report->count] - first));
        tpi_mark_slower(first, (size_t)(&report->verdicts[report->count] - first));
        if (block)
            tpi_unmap_block(block);
    }
    return true;
}

/* Adds why the test has no verdict to its statistics and to the log. */
static void lend_assertion(struct criterion_test_stats *test, const tpi_verdict *verdict)
{
    const tpi_invocation invocation = {program_invocation_name, true};
    loan *const lent = calloc(1, sizeof *lent);
    char *const message = tpi_verdict_text(verdict, &invocation);
    if (!lent || !message) {
        free(lent);
        free(message);
        return;
    }
    *lent =
        (loan){loans,
               test,
               {message, false, test->test->data->line_, test->test->data->file_, test->asserts},
               message};
    loans = lent;
    test->asserts = &lent->assertion;
    test->failed_asserts++;
    if (criterion_options.logger->log_assert)
        criterion_options.logger->log_assert(&lent->assertion);
}

static void fail_test(struct criterion_global_stats *stats, struct criterion_suite_stats *suite,
                      struct criterion_test_stats *test)
{
    test->test_status = CR_STATUS_FAILED;
    stats->tests_passed--;
    suite->tests_passed--;
    stats->tests_failed++;
    suite->tests_failed++;
    if (criterion_options.logger->log_post_test)
        criterion_options.logger->log_post_test(test);
}

static void describe_ending(tpi_verdict *verdict, const struct criterion_test_stats *test)
{
    if (test->timed_out || (test->signal == SIGALRM && test->test->data->timeout > 0))
        TPI_SET_TEXT(verdict->text, "the time ran out");
    else if (test->signal)
        snprintf(verdict->text, sizeof verdict->text, "the process was killed by SIG%s",
                 sigabbrev_np(test->signal));
    else if (test->crashed)
        TPI_SET_TEXT(verdict->text, "the process ended in a fixture");
    else if (test->failed_asserts)
        TPI_SET_TEXT(verdict->text, "an assertion ended the body");
    else
        snprintf(verdict->text, sizeof verdict->text, "the process exited with status %d",
                 test->exit_code);
}

/* A worker that has a verdict makes an assertion of it. Parameters are otherwise not told apart. */
static bool may_lack_verdict(const struct criterion_test_stats *test, bool parameterized)
{
    return !parameterized || test->timed_out || test->crashed || test->signal || test->exit_code ||
           (!test->failed_asserts && (!test->passed_asserts || criterion_options.full_stats));
}

typedef struct verdicts {
    tpi_verdict *first;
    size_t count;
    size_t step;
} verdicts;

static tpi_verdict *find_outcome(verdicts list, tpi_outcome outcome)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.first[i * list.step].outcome == outcome &&
            (outcome != TPI_NO_VERDICT || !list.first[i * list.step].text[0]))
            return &list.first[i * list.step];
    return NULL;
}

static bool any_failed(verdicts list)
{
    for (size_t i = 0; i < list.count; i++)
        if (tpi_failed(&list.first[i * list.step]))
            return true;
    return false;
}

/* --fail-fast ends the run before the other tests have finished. */
static bool was_cut_off(const struct criterion_global_stats *stats)
{
    return criterion_options.fail_fast && stats->tests_failed;
}

static void reconcile(struct criterion_global_stats *stats, struct criterion_suite_stats *suite,
                      struct criterion_test_stats *test, verdicts list)
{
    const struct criterion_test_extra_data *const data = test->test->data;
    if (test->test_status == CR_STATUS_SKIPPED && data->disabled) {
        test->message = tpi_verdict_text(list.first, NULL);
        return;
    }
    tpi_verdict *const lacking =
        may_lack_verdict(test, data->param_) ? find_outcome(list, TPI_NO_VERDICT) : NULL;
    if (!lacking) {
        tpi_verdict *const passed = find_outcome(list, TPI_PASSED);
        if (passed && test->test_status == CR_STATUS_FAILED && !any_failed(list))
            passed->outcome = TPI_FAILED_ELSEWHERE;
    } else if (test->test_status == CR_STATUS_SKIPPED) {
        lacking->outcome = TPI_SKIPPED_BY_TEST;
        TPI_SET_TEXT(lacking->text, test->message ? test->message : "");
    } else if (test->test_status == CR_STATUS_PASSED && (data->signal || data->exit_code)) {
        lacking->outcome = TPI_PASSED;
    } else if (test->test_status != CR_STATUS_PASSED || !was_cut_off(stats)) {
        describe_ending(lacking, test);
        lend_assertion(test, lacking);
        if (test->test_status == CR_STATUS_PASSED)
            fail_test(stats, suite, test);
    }
}

static verdicts verdicts_of(const tpi_instance *instance, const tpi_report *report)
{
    const tpi_entry *const entry = instance->entry;
    const size_t place =
        (size_t)__builtin_popcount(entry->selected & (tpi_tier_bit(instance->tier) - 1));
    return (verdicts){&report->verdicts[entry->first_verdict + place], rows_of(entry),
                      (size_t)__builtin_popcount(entry->selected)};
}

bool tpi_gather(struct criterion_global_stats *stats, const tpi_settings *settings,
                tpi_report *report)
{
    size_t total = 0;
    for (size_t i = 0; i < tpi_entry_count; i++)
        total += rows_of(tpi_entries[i]) * (size_t)__builtin_popcount(tpi_entries[i]->selected);
    *report = (tpi_report){.verdicts = calloc(total + 1, sizeof *report->verdicts)};
    if (!report->verdicts)
        return false;
    for (size_t i = 0; i < tpi_entry_count; i++) {
        tpi_entries[i]->first_verdict = report->count;
        if (!read_entry(tpi_entries[i], settings, report))
            return false;
    }

    for (struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        for (struct criterion_test_stats *test = suite->tests; test; test = test->next) {
            const tpi_instance *const instance = tpi_instance_of(test->test);
            if (instance && (instance->entry->selected & tpi_tier_bit(instance->tier)))
                reconcile(stats, suite, test, verdicts_of(instance, report));
        }
    /* Whatever Criterion made of the tests, a failed verdict fails the run. */
    for (tpi_verdict *verdict = report->verdicts; verdict < report->verdicts + report->count;
         verdict++) {
        const bool is_unexplained = verdict->outcome == TPI_NO_VERDICT && !verdict->text[0];
        if (is_unexplained && was_cut_off(stats))
            verdict->outcome = TPI_UNDECIDED;
        else if (is_unexplained)
            TPI_SET_TEXT(verdict->text, "the process ended");
        stats->errors += tpi_failed(verdict) && !stats->tests_failed;
    }
    return true;
}

void tpi_release_gathered(tpi_report *report)
{
    while (loans) {
        loan *const lent = loans;
        loans = lent->next;
        lent->test->asserts = lent->assertion.next;
        free(lent->message);
        free(lent);
    }
    free(report->verdicts);
    *report = (tpi_report){0};
}
