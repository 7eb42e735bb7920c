/* A verdict as text. */
#include "report/verdict.h"

#include "report/fault.h"
#include "report/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

static const struct {
    const char *cell;
    const char *reason; /* the verdict's own text follows it */
    const char *rest;   /* and then this, if it is not null */
} outcomes[TPI_OUTCOME_COUNT] = {
    [TPI_UNDECIDED] = {"not run", .reason = "it was not run"},
    [TPI_NOT_ON_CPU] = {"not on CPU", .reason = "not on this CPU, which lacks "},
    [TPI_OTHER_ARCHITECTURE] = {"other arch", .reason = "a tier of another architecture"},
    [TPI_NO_REFERENCE] = {"no reference", .reason = "the reference tier is not on this CPU"},
    [TPI_NOT_SELECTED] = {"not selected", .reason = "not in TIERPARITY_TIERS or TIERPARITY_ONLY"},
    [TPI_OTHER_SHARD] = {"other shard", .reason = "in another share of TIERPARITY_SHARD"},
    [TPI_SKIPPED_BY_TEST] = {"skipped", .reason = ""},
    [TPI_KNOWN_TO_DIFFER] = {"known to differ",
                             .reason = "over 99% of its cases are excused as known: "},
    [TPI_OUTPUT_UNWRITTEN] = {"FAILED", .reason = "nothing writes `",
                              "` in any case, so comparing it proves nothing.\n"
                              "Pass it to the code, or declare it with .compare = false."},
    [TPI_INOUT_UNCHANGED] =
        {"FAILED", .reason = "`",
         "` never changes, and nothing else is compared, so this test proves nothing.\n"
         "Declare the output that the code writes."},
    [TPI_ZEROS_PASS] =
        {"FAILED", .reason = "`",
         "` would have passed every case as an array of zeros.\n"
         "Tighten its tolerance or give it larger values; or declare it with .compare = false."},
    [TPI_NOT_CONSULTED] =
        {"FAILED",
         .reason =
             "nothing consulted the tier, so this test proves nothing.\n"
             "Call the code through TP_CALL or TP_CALL_PTR, and build it with -DTP_TEST_HOOKS.\n"
             "Fill a function table in the body or in .init, not in a constructor.\n"
             "For a library with a dispatcher of its own, use .via."},
    [TPI_TIER_CACHED] =
        {"FAILED",
         .reason =
             "a fixture called a kernel, but the body did not, so it ran no code of its tier.\n"
             "Call the code through TP_CALL or TP_CALL_PTR, or use .via."},
    [TPI_NOTHING_COMPARED] =
        {"FAILED",
         .reason = "it declared cases but compared nothing.\n"
                   "Declare an output that the code writes, or a result, with a finite tolerance."},
    [TPI_SAME_CODE] =
        {"FAILED",
         .reason =
             "all of the routes ran the same code, so this test proves nothing.\n"
             "Check the spelling of each variable and value, and that this function has variants."},
    [TPI_FELL_BACK] = {"FAILED",
                       .reason =
                           "this route ran only the reference's code, so check the spelling of "
                           "its variable and value.\nA lower route has code of its own: "},
    [TPI_ABOVE_CPU] = {"FAILED", .reason = "it ran an instruction that the emulated CPU lacks: "},
    [TPI_NO_EVIDENCE] =
        {"FAILED",
         .reason = "nothing shows that this route ran other code than the reference: its code "
                   "cannot be followed here.\n"
                   "Give each route a .probe that returns the library's own name for its tier."},
    [TPI_LEAKED] = {"FAILED", .reason = "it leaked memory; see LeakSanitizer's report."},
    [TPI_CANNOT_RUN] = {"FAILED", .reason = ""},
    [TPI_FAILED_ELSEWHERE] = {"FAILED", .reason = "Criterion reports a failure."},
};

void tpi_write_title(FILE *out, const tpi_verdict *verdict)
{
    fprintf(out, "%s%s%s/%s", verdict->suite, verdict->suite[0] ? "::" : "", verdict->name,
            tp_tier_name(verdict->tier));
}

void tpi_write_warning(FILE *out, const tpi_warning *warning)
{
    static const char *const texts[TPI_WARNING_KIND_COUNT][2] = {
        [TPI_WARN_DIRTY_UPPER] = {"`", "` leaves the upper halves of the YMM registers dirty, "
                                       "which slows SSE code: vzeroupper is missing."},
        [TPI_WARN_CONSTANT] = {"`", "` never varies, so comparing it proves little."},
        [TPI_WARN_MOSTLY_NAN] =
            {"`", "` is nearly always NaN, so comparing it proves little. Give the inputs bounds."},
        [TPI_WARN_ZERO_PASSES] =
            {"`", "` would have passed every case as 0, so comparing it proves little."},
        [TPI_WARN_ABOVE_TIER] = {"it ran an instruction that not every CPU of this tier has: ", ""},
        [TPI_WARN_PARTLY_UNWRITTEN] = {"`", "` has a large part that no case writes. Its size is "
                                            "counted in elements, not in bytes."},
        [TPI_WARN_SAME_CODE] = {"all of the tiers that this CPU has ran the same code.", ""},
        [TPI_WARN_NOT_REENTRANT] =
            {"it keeps changing static storage, and the reference does not. So it is not "
             "reentrant: two threads that call it at once share that storage.",
             ""},
        [TPI_WARN_STALE_KNOWN] = {"a known difference no longer occurs: ", ""},
    };
    fprintf(out, "%s%s%s", texts[warning->kind][0], warning->subject, texts[warning->kind][1]);
}

void tpi_write_unlisted(FILE *out, const tpi_verdict *verdict)
{
    const char *const tier = tp_tier_name(verdict->tier);
    fprintf(out,
            "A kernel has an entry for %s that no test lists. Add %s to .tiers, or -%s to leave it "
            "out.\n",
            tier, tier, tier);
}

static void write_replay_line(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure,
                              const tpi_invocation *invocation)
{
    if (!failure->has_case || failure->fault.kind == TPI_MISUSE)
        return;
    fputs("Replay: ", out);
    tpi_write_replay(out, verdict, failure, invocation);
    fputc('\n', out);
}

static void write_worst(FILE *out, const tpi_failure *failure)
{
    const tpi_errors *const worst = &failure->worst;
    if (!worst->ulp || failure->fault.kind != TPI_DIFFERENCE)
        return;
    if (tpi_is_float(failure->fault.type))
        fprintf(out,
                "The worst errors of the search: %" PRIu64 " ulp, %.3g absolute, %.3g relative.\n",
                worst->ulp, worst->abs, worst->rel);
    else
        fprintf(out, "The worst error of the search: %" PRIu64 ".\n", worst->ulp);
}

static void write_failed_case(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    const tpi_fault_kind kind = failure->fault.kind;
    if (verdict->name_count > 1 && failure->name[0])
        fprintf(out, "%s: ", failure->name);

    if (failure->in_reference && kind != TPI_MISUSE)
        fprintf(out, "the reference (%s) %s: ", tp_tier_name(verdict->reference),
                tpi_has_cause(failure, TPI_CAUSE_UNREPEATABLE) ? "is not repeatable" : "fails");
    else if (kind <= TPI_EXCEPTION)
        fprintf(out, "%s ", tp_tier_name(verdict->tier));
    tpi_write_fault(out, verdict, failure);
    if (failure->tiers && tpi_lowest_tier(failure->tiers) != verdict->tier) {
        fprintf(out, ", as it does on %s\n", tp_tier_name(tpi_lowest_tier(failure->tiers)));
        return;
    }
    tpi_write_case(out, verdict, failure);
    tpi_write_spread(out, verdict, failure);
    write_worst(out, failure);
    if (failure->advice[0])
        fprintf(out, "It is accepted with %s\n", failure->advice);
}

void tpi_write_verdict(FILE *out, const tpi_verdict *verdict, const tpi_invocation *invocation)
{
    const tpi_failure *const failure = tpi_worst_failure(verdict);
    if (verdict->outcome == TPI_PASSED)
        return;
    if (verdict->parameter >= 0 && tpi_failed(verdict))
        fprintf(out, "parameter %" PRId32 ": ", verdict->parameter);
    switch (verdict->outcome) {
    case TPI_FAILED_CASE:
        for (size_t i = 0; i == 0 || i < verdict->failure_count; i++) {
            write_failed_case(out, verdict, &failure[i]);
            write_replay_line(out, verdict, &failure[i], invocation);
        }
        if (verdict->more_may_remain)
            fputs("The search was stopped, so other faults may remain.\n", out);
        break;
    case TPI_NO_VERDICT:
        fprintf(out, "%s before the test had a verdict", verdict->text);
        if (failure->has_case)
            fprintf(out, ", while %s ran the case below",
                    tp_tier_name(failure->in_reference ? verdict->reference : verdict->tier));
        fputc('\n', out);
        write_replay_line(out, verdict, failure, invocation);
        break;
    case TPI_MOSTLY_DROPPED:
        fprintf(out,
                "tp_assume dropped %" PRIu64 " of %" PRIu64
                " cases.\nMake valid inputs instead, with bounds, .multiple_of or tp_draw.\n",
                verdict->dropped, verdict->cases);
        break;
    case TPI_STRICT_WARNING:
        for (size_t i = 0; i < verdict->warning_count; i++) {
            tpi_write_warning(out, &verdict->warnings[i]);
            fputc('\n', out);
        }
        fputs("TIERPARITY_STRICT makes a warning fail.\n", out);
        break;
    default:
        fprintf(out, "%s%s%s\n", outcomes[verdict->outcome].reason, verdict->text,
                outcomes[verdict->outcome].rest ? outcomes[verdict->outcome].rest : "");
    }
    if (verdict->unlisted && tpi_failed(verdict))
        tpi_write_unlisted(out, verdict);
}

char *tpi_verdict_text(const tpi_verdict *verdict, const tpi_invocation *invocation)
{
    char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    if (tpi_failed(verdict)) {
        tpi_write_title(out, verdict);
        fputs(": ", out);
    }
    tpi_write_verdict(out, verdict, invocation);
    if (fclose(out) == 0 && size > 0)
        text[size - 1] = '\0';
    return text;
}

__attribute__((format(printf, 2, 3))) static void append(tpi_value_text *cell, const char *format,
                                                         ...)
{
    const size_t used = strlen(cell->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cell->text + used, sizeof cell->text - used, format, arguments);
    va_end(arguments);
}

/* To two digits, so that it stays a bound. */
static double rounded_up(double value)
{
    const double unit = pow(10, floor(log10(value)) - 1);
    return unit > 0 && isfinite(unit) ? ceil(value / unit * (1 - 1e-9)) * unit : value;
}

static void append_error(tpi_value_text *cell, const tpi_error *error)
{
    if (error->limit > 0)
        append(cell, "<= %.2g %s", rounded_up(error->share * error->limit),
               error->terms == 1U << TPI_TERM_ABS   ? "abs"
               : error->terms == 1U << TPI_TERM_REL ? "rel"
                                                    : "norm");
    else
        append(cell, "<= %.0f%% of bound", fmax(ceil(100 * error->share), 1));
}

static void append_accuracy(tpi_value_text *cell, const tpi_verdict *verdict)
{
    const uint64_t many = 1000000;
    if (verdict->error.terms & ~(1U << TPI_TERM_ULP))
        append_error(cell, &verdict->error);
    else if (verdict->max_ulp >= many)
        append(cell, "in tolerance");
    else if (verdict->max_ulp)
        append(cell, "<= %" PRIu64 "%s", verdict->max_ulp,
               verdict->max_is_integer ? " off" : " ulp");
    else if (verdict->has_oracle && (verdict->tier == verdict->reference || !verdict->compared))
        append(cell, "<= %.3g ulp", ceil(verdict->oracle_error * 100) / 100);
    else if (verdict->tier == verdict->reference && verdict->declared)
        append(cell, "reference");
    else
        append(cell, verdict->compared ? "exact" : "passed");
}

tpi_value_text tpi_verdict_cell(const tpi_verdict *verdict)
{
    tpi_value_text cell = {""};
    if (verdict->name_count > 1 && tpi_count_failed_names(verdict))
        append(&cell, "%zu of %zu ", tpi_count_failed_names(verdict), verdict->name_count);
    if (verdict->outcome != TPI_PASSED) {
        append(&cell, "%s", tpi_failed(verdict) ? "FAILED" : outcomes[verdict->outcome].cell);
        return cell;
    }
    if (verdict->same_as != (tp_tier)TPI_NO_TIER) {
        append(&cell, "same as %s", tp_tier_name(verdict->same_as));
    } else if (verdict->cut_short) {
        append(&cell, "cut short at n=%" PRIu64, verdict->longest);
    } else {
        append_accuracy(&cell, verdict);
        if (verdict->known)
            append(&cell, ", %" PRIu64 " known", verdict->known);
        if (verdict->short_of_max)
            append(&cell, ", to n=%" PRIu64, verdict->short_of_max);
        if (verdict->sweep.total)
            append(&cell, tpi_swept_in_part(verdict) ? ", swept in part" : ", swept");
    }
    if (verdict->probed[0])
        append(&cell, " (%s)", verdict->probed);
    if (verdict->cut_short && verdict->same_as != (tp_tier)TPI_NO_TIER)
        append(&cell, ", cut short");
    return cell;
}
