/* Which tiers a test has, which of them can run here, and which ran the same code. */
#include "engine/tiers.h"

#include "case/options.h"
#include "side/route.h"
#include "tier/list.h"

#include <stdio.h>
#include <tierparity/parity.h>

static bool parse_one_tier(const char *option, const char *list, tpi_tier_set *tier,
                           char error[TPI_TEXT_SIZE])
{
    char message[TPI_MESSAGE_SIZE];
    if (!tpi_parse_tiers(list, tier, message))
        return tpi_fail_with(error, "%s: %s", option, message);
    return __builtin_popcount(*tier) == 1 || tpi_fail_with(error, "%s must name one tier", option);
}

/* It starts from the test's usual tiers in `named`. */
static bool parse_own_tiers(const char *list, tpi_test_tiers *tiers, char error[TPI_TEXT_SIZE])
{
    char message[TPI_MESSAGE_SIZE];
    tpi_tier_list parsed;
    if (!tpi_parse_tier_list(list, &parsed, message))
        return tpi_fail_with(error, ".tiers: %s", message);
    tiers->named = tpi_tiers_in_list(parsed, tiers->named);
    tiers->left_out = parsed.left_out;
    /* Otherwise "-avx512" would run that tier's entries all the same, as avx512icl. */
    tiers->avoided = parsed.named ? 0 : parsed.left_out & ~tpi_tier_closure(tiers->reference);
    return tiers->named || tpi_fail_with(error, ".tiers must name at least one tier");
}

/* The lowest of these tiers that this architecture has, or else of all. */
static tp_tier lowest(tpi_tier_set tiers)
{
    const tpi_tier_set here = tiers & tpi_architecture_tiers(TPI_ARCH_HOST);
    return tpi_lowest_tier(here ? here : tiers);
}

static bool tiers_of_routes(const tp_route *routes, tpi_tier_set *tiers, char error[TPI_TEXT_SIZE])
{
    *tiers = 0;
    for (const tp_route *route = routes; route->tier; route++) {
        tpi_tier_set tier;
        if (!parse_one_tier("a route's .tier", route->tier, &tier, error))
            return false;
        if (*tiers & tier) {
            snprintf(error, TPI_TEXT_SIZE, ".via has two routes for %.40s", route->tier);
            return false;
        }
        *tiers |= tier;
    }
    if (!*tiers)
        snprintf(error, TPI_TEXT_SIZE, ".via has no route");
    return *tiers;
}

bool tpi_tiers_of_test(const tp_test_ *test, tpi_test_tiers *tiers, char error[TPI_TEXT_SIZE])
{
    const ParityTest_options *const options = &test->options;
    tpi_tier_set reachable = TPI_ALL_TIERS;
    *tiers = (tpi_test_tiers){0};
    if (options->via && !tiers_of_routes(options->via, &reachable, error))
        return false;
    tiers->named = options->via         ? reachable
                   : test->kernel_tiers ? test->kernel_tiers
                                        : tpi_architecture_tiers(TPI_ARCH_HOST);
    tpi_tier_set reference = tpi_tier_bit(lowest(reachable));
    if (options->reference && !parse_one_tier(".reference", options->reference, &reference, error))
        return false;
    tiers->reference = tpi_best_tier(reference);
    if (options->tiers && !parse_own_tiers(options->tiers, tiers, error))
        return false;
    if (!options->signal && !options->exit_code)
        tiers->unlisted = reachable & tpi_architecture_tiers(TPI_ARCH_HOST) & ~tiers->named &
                          ~tiers->left_out & ~tpi_tier_bit(TP_TIER_SCALAR);

    const tpi_tier_set unreachable =
        (tiers->named | reference) & ~reachable & tpi_architecture_tiers(TPI_ARCH_HOST);
    const bool comparable =
        !options->reference || !options->tiers || tiers->reference == TP_TIER_SCALAR ||
        (tiers->named & tpi_architecture_tiers(tpi_tiers[tiers->reference].architecture));
    tp_tolerance tolerance;
    const char *const wrong = tpi_resolve_tolerance(options, NULL, TP_F64, &tolerance);
    if (unreachable && tpi_masks_cpuid(test))
        tpi_set_text(
            error, TPI_TEXT_SIZE,
            "tp_via_cpuid cannot reach scalar: every x86-64 program takes SSE2 for granted");
    else if (unreachable)
        snprintf(error, TPI_TEXT_SIZE, ".via has no route for %s",
                 tp_tier_name(tpi_best_tier(unreachable)));
    else if (wrong)
        tpi_set_text(error, TPI_TEXT_SIZE, wrong);
    else if (!comparable)
        snprintf(error, TPI_TEXT_SIZE,
                 "no CPU has both the reference, %s, and one of the test's tiers",
                 tp_tier_name(tiers->reference));
    return !unreachable && !wrong && comparable;
}

tpi_outcome tpi_skip_reason(tp_tier tier, tp_tier reference, const tpi_settings *settings)
{
    if (!(tpi_architecture_tiers(TPI_ARCH_HOST) & tpi_tier_bit(tier)))
        return TPI_OTHER_ARCHITECTURE;
    if (!tp_cpu_has(tier))
        return TPI_NOT_ON_CPU;
    if (settings->tiers && !(settings->tiers & tpi_tier_bit(tier)))
        return TPI_NOT_SELECTED;
    return tp_cpu_has(reference) ? TPI_UNDECIDED : TPI_NO_REFERENCE;
}

void tpi_start_verdict(tpi_verdict *verdict, const tpi_test *test, tp_tier tier, tp_tier reference,
                       const tpi_settings *settings)
{
    *verdict = (tpi_verdict){.parameter = test->parameter_number,
                             .tier = tier,
                             .reference = reference,
                             .outcome = tpi_skip_reason(tier, reference, settings),
                             .same_as = (tp_tier)TPI_NO_TIER};
    TPI_SET_TEXT(verdict->suite, test->written.suite);
    TPI_SET_TEXT(verdict->name, test->written.name);
    if (verdict->outcome == TPI_NOT_ON_CPU) {
        static tpi_cpu cpu;
        static bool is_read;
        cpu = is_read ? cpu : tpi_read_cpu();
        is_read = true;
        tpi_name_missing(&cpu, tier, verdict->text);
    }
}

void tpi_share_verdict(tpi_verdict *verdict, const tpi_verdict *from)
{
    bool code_failed = false;
    for (size_t i = 0; from->outcome == TPI_FAILED_CASE && i < from->failure_count; i++)
        code_failed |= from->failures[i].fault.kind != TPI_MISUSE &&
                       (!from->failures[i].in_reference || from->tier == from->reference);
    const tp_tier tier = verdict->tier;
    tpi_copy_verdict(verdict, from);
    verdict->tier = tier;
    if (verdict->outcome != TPI_PASSED && !code_failed)
        return;
    tpi_free_verdict(verdict);
    verdict->outcome = TPI_PASSED;
    verdict->warning_count = 0;
    verdict->more_may_remain = false;
    tpi_copy_coverage(verdict, from);
    if (code_failed || from->same_as == (tp_tier)TPI_NO_TIER)
        verdict->same_as = from->tier;
}

void tpi_mark_same_code(tpi_verdict *verdicts, size_t count)
{
    for (tpi_verdict *verdict = verdicts; verdict < verdicts + count; verdict++)
        for (const tpi_verdict *lower = verdicts; lower < verdicts + count; lower++)
            if (verdict->outcome == TPI_PASSED && verdict->code && lower->code == verdict->code &&
                lower->tier < verdict->tier && lower->tier < verdict->same_as)
                verdict->same_as = lower->tier;
}
