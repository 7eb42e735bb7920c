/* An exhaustive sweep as text: its progress, and its lines under the matrix. */
#include "report/sweep.h"

#include "report/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <unistd.h>

enum {
    LINE_SIZE = 80
};

void tpi_show_progress_line(const char *format, ...)
{
    if (!isatty(STDERR_FILENO))
        return;
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* In one write, with the cursor left where any other output will cover it. */
    fprintf(stderr, "\r%s\033[K\r", line);
}

void tpi_show_progress(const tp_test_ *test, double fraction, double seconds)
{
    if (fraction >= 1)
        tpi_show_progress_line("%s", "");
    else
        tpi_show_progress_line("%.20s%s%.24s: swept %d%%, %s left", test->suite,
                               test->suite[0] ? "/" : "", test->name, (int)(100 * fraction),
                               tpi_duration_text(seconds * (1 - fraction) / fraction).text);
}

static void write_input(FILE *out, const tpi_scalar *input)
{
    if (input->type == TP_TYPE_COUNT)
        fprintf(out, "%s = choice %" PRIu64, input->name, input->bits);
    else if (input->kind == TPI_SITE_CHOICE)
        fprintf(out, "%s = %s", input->name, tpi_decimal(input->type, input->bits).text);
    else
        fprintf(out, "%s = %s", input->name, tpi_decimal_and_hex(input->type, input->bits).text);
}

static void write_inputs(FILE *out, const tpi_worst *worst)
{
    for (size_t i = 0; i < worst->input_count && i < TPI_MOST_WORST_INPUTS; i++) {
        fputs(i ? ", " : " at ", out);
        write_input(out, &worst->inputs[i]);
    }
    fputc('\n', out);
}

static void write_bucket(FILE *out, int bucket, uint64_t count, double total)
{
    const uint64_t limit = tpi_bucket_limit(bucket);
    char name[TPI_VALUE_SIZE] = "infinite";
    if (limit <= 2)
        snprintf(name, sizeof name, "%" PRIu64, limit);
    else if (bucket != TPI_BUCKET_INFINITE)
        snprintf(name, sizeof name, "%" PRIu64 "-%" PRIu64, tpi_bucket_limit(bucket - 1) + 1,
                 limit);
    fprintf(out, "  %12s  %12" PRIu64 "  %8.4f%%\n", name, count, 100 * (double)count / total);
}

static void write_histogram(FILE *out, const tpi_verdict *verdict)
{
    const uint64_t *const counts = verdict->histogram.counts;
    double total = 0;
    for (int bucket = 0; bucket < TPI_BUCKET_COUNT; bucket++)
        total += (double)counts[bucket];
    fprintf(out, "  %12s  %12s\n", verdict->max_is_integer ? "off by" : "ulp", "values");
    for (int bucket = 0; bucket < TPI_BUCKET_COUNT; bucket++)
        if (counts[bucket])
            write_bucket(out, bucket, counts[bucket], total);
}

void tpi_write_sweep(FILE *out, const tpi_verdict *verdict)
{
    const tpi_sweep *const sweep = &verdict->sweep;
    if (!sweep->total || verdict->outcome != TPI_PASSED || verdict->same_as != (tp_tier)TPI_NO_TIER)
        return;
    fputs("Sweep: ", out);
    tpi_write_title(out, verdict);
    if (verdict->parameter >= 0)
        fprintf(out, ", parameter %" PRId32, verdict->parameter);
    if (tpi_swept_in_part(verdict))
        fprintf(out, ": only %" PRIu64 " of", sweep->done);
    else
        fputs(": all", out);
    fprintf(out, " %" PRIu64 " input%s", sweep->total, tpi_plural(sweep->total));
    if (sweep->unchecked)
        fprintf(out, ", of which tp_assume or tp_known exempts %" PRIu64, sweep->unchecked);
    fputc('\n', out);

    if (sweep->worst_of_oracle.error > 0) {
        fprintf(out, "  worst against the oracle: %.4f ulp", sweep->worst_of_oracle.error);
        write_inputs(out, &sweep->worst_of_oracle);
    }
    if (sweep->worst.error > 0) {
        fprintf(out, "  worst against %s: %.0f %s", tp_tier_name(verdict->reference),
                sweep->worst.error, verdict->max_is_integer ? "off" : "ulp");
        write_inputs(out, &sweep->worst);
        write_histogram(out, verdict);
    }
}
