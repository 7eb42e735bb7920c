/* The verdicts of a listed test, from before its job until they are final. */
#include "engine/listed.h"

#include "engine/outputs.h"
#include "engine/slower.h"
#include "engine/unlisted.h"
#include "os/emulation.h"

bool tpi_choose_tiers(tpi_listed_test *listed, const tpi_settings *settings,
                      char error[TPI_TEXT_SIZE])
{
    tpi_test_tiers *const tiers = &listed->tiers;
    const bool is_valid = tpi_tiers_of_test(&listed->test.written, tiers, error);
    if (!is_valid)
        *tiers = (tpi_test_tiers){.named = tpi_tier_bit(TP_TIER_SCALAR)};
    listed->test.avoided = tiers->avoided;
    listed->selected = (listed->selected & tiers->named) | (listed->demanded & tiers->unlisted);
    listed->due = listed->selected;
    bool is_deselected = false;
    TPI_EACH_TIER(tier, is_valid ? listed->selected : 0) {
        const tpi_outcome skip = tpi_skip_reason(tier, tiers->reference, settings);
        listed->running |= skip == TPI_UNDECIDED ? tpi_tier_bit(tier) : 0;
        is_deselected |= skip == TPI_NOT_SELECTED;
    }
    listed->only_visits =
        is_deselected && !listed->running && !settings->replaying && tp_cpu_has(tiers->reference) &&
        ((tpi_addable_tiers(listed, settings) | tiers->left_out) & settings->tiers);
    return is_valid;
}

void tpi_start_due_verdicts(tpi_listed_test *listed, const tpi_settings *settings)
{
    TPI_EACH_TIER(tier, listed->due) {
        tpi_verdict *verdict = listed->verdicts + listed->verdict_count++;
        for (; verdict > listed->verdicts && verdict[-1].tier > tier; verdict--)
            *verdict = verdict[-1];
        tpi_start_verdict(verdict, &listed->test, tier, listed->tiers.reference, settings);
        verdict->unlisted = listed->tiers.unlisted & tpi_tier_bit(tier);
        listed->running |= verdict->outcome == TPI_UNDECIDED ? tpi_tier_bit(tier) : 0;
    }
    listed->selected |= listed->due;
}

tpi_tier_set tpi_tiers_of_job(const tpi_listed_test *listed)
{
    return listed->only_visits ? tpi_tier_bit(listed->tiers.reference)
                               : listed->running & listed->due;
}

void tpi_lose_job(const tpi_listed_test *listed, tpi_outcome outcome, const char *text)
{
    TPI_EACH_VERDICT(verdict, listed)
        if (listed->running & listed->due & tpi_tier_bit(verdict->tier)) {
            verdict->outcome = outcome;
            TPI_SET_TEXT(verdict->text, text);
        }
}

static void keep_verdict(tpi_listed_test *listed, tpi_verdict *verdict,
                         const tpi_job_result *result)
{
    const bool unlisted = verdict->unlisted;
    *verdict = result->verdicts[verdict->tier];
    verdict->emulated = tpi_emulator();
    verdict->unlisted = unlisted;
    listed->figures[verdict->tier] = result->figures[verdict->tier];
    /* It would otherwise count as not run, which fails nothing. */
    if (verdict->outcome == TPI_UNDECIDED)
        tpi_refuse_verdict(verdict, "the engine left it without a verdict.");
}

void tpi_keep_verdicts(tpi_listed_test *listed, tpi_job_result *result)
{
    tpi_add_notes(&listed->notes, &result->notes);
    if (listed->notes.outputs.failed || result->notes.outputs.failed ||
        result->notes.entries.failed)
        TPI_SET_TEXT(result->error, tp_status_text(TP_ERROR_MEMORY));
    tpi_free_notes(&result->notes);
    listed->has_whole_plan |= result->has_whole_plan;
    TPI_EACH_TIER(tier, tpi_tiers_of_job(listed)) {
        listed->declares |= result->verdicts[tier].declared;
        if (result->error[0] || listed->only_visits)
            tpi_free_verdict(&result->verdicts[tier]);
    }
    if (result->error[0])
        tpi_lose_job(listed, TPI_CANNOT_RUN, result->error);
    TPI_EACH_VERDICT(verdict, listed)
        if (!result->error[0] && (listed->running & listed->due & tpi_tier_bit(verdict->tier)))
            keep_verdict(listed, verdict, result);
}

bool tpi_has_failed(const tpi_listed_test *listed)
{
    TPI_EACH_VERDICT(verdict, listed)
        if (tpi_failed(verdict))
            return true;
    return false;
}

bool tpi_needs_other_parameters(const tpi_listed_test *listed)
{
    return listed->has_whole_plan && listed->test.parameter_number >= 0 &&
           tpi_find_useless_output(&listed->notes, (char[TPI_TEXT_SIZE]){""}) != TPI_UNDECIDED;
}

/* One parameter may well leave an output alone, so the test answers for all of them together. */
static tpi_outcome judge_outputs(const tpi_listed_test *first, size_t count,
                                 char text[TPI_TEXT_SIZE])
{
    tpi_notes notes = {0};
    bool is_whole = true;
    for (const tpi_listed_test *listed = first; listed < first + count; listed++) {
        tpi_add_notes(&notes, &(tpi_notes){.outputs = listed->notes.outputs});
        is_whole = is_whole && (listed->has_whole_plan || !tpi_has_failed(listed));
    }
    const tpi_outcome outcome = is_whole ? tpi_find_useless_output(&notes, text) : TPI_UNDECIDED;
    tpi_free_notes(&notes);
    return outcome;
}

void tpi_conclude_verdicts(tpi_listed_test *listed, const tpi_listed_test *parameters, size_t count)
{
    char text[TPI_TEXT_SIZE];
    const tpi_outcome useless =
        listed->has_whole_plan ? judge_outputs(parameters, count, text) : TPI_UNDECIDED;
    TPI_EACH_VERDICT(verdict, listed) {
        const bool says_less =
            verdict->outcome == TPI_PASSED || verdict->outcome == TPI_STRICT_WARNING ||
            (verdict->outcome == TPI_NOTHING_COMPARED && useless != TPI_ZEROS_PASS);
        if (useless == TPI_UNDECIDED || !says_less || !(listed->due & tpi_tier_bit(verdict->tier)))
            continue;
        verdict->outcome = useless;
        verdict->warning_count = 0;
        TPI_SET_TEXT(verdict->text, text);
    }
    tpi_mark_same_code(listed->verdicts, listed->verdict_count);
    tpi_mark_slower(listed->verdicts, listed->verdict_count);
}
