/* The HTML page's ULP histograms and speed-up bars. */
#include "report/html_parts.h"

#include "base/escape.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_LABELS = 7,
    BIN_PIXELS = 30,
    GREATEST_SPELLED_BUCKET = 11, /* up to 1024; powers of two follow */
};

#define EACH_VERDICT(verdict, row, has_figures)                                            \
    for (const tpi_verdict *verdict = (row)->first; verdict < (row)->first + (row)->count; \
         verdict++)                                                                        \
        if (has_figures(verdict))

static void start_line(FILE *out, const tpi_verdict *verdict)
{
    fprintf(out, "<tr><th>%s", tp_tier_name(verdict->tier));
    if (verdict->parameter >= 0)
        fprintf(out, " #%" PRId32, verdict->parameter);
}

static double sum_of(const tpi_histogram *histogram)
{
    double sum = 0;
    for (int bucket = 0; bucket < TPI_BUCKET_COUNT; bucket++)
        sum += (double)histogram->counts[bucket];
    return sum;
}

bool tpi_has_accuracy(const tpi_verdict *verdict)
{
    return verdict->same_as == (tp_tier)TPI_NO_TIER &&
           (verdict->sweep.total || sum_of(&verdict->histogram) > 0);
}

/* The buckets that a test's histograms share: the finite ones up to the last in use, and the
 * infinite one if that is in use. */
typedef struct axis {
    int buckets[TPI_BUCKET_COUNT];
    int count;
} axis;

static axis axis_of(const tpi_matrix_row *row)
{
    axis shared = {0};
    bool infinite = false;
    EACH_VERDICT(verdict, row, tpi_has_accuracy)
    {
        for (int bucket = shared.count; bucket < TPI_BUCKET_INFINITE; bucket++)
            if (verdict->histogram.counts[bucket])
                shared.count = bucket + 1;
        infinite = infinite || verdict->histogram.counts[TPI_BUCKET_INFINITE];
    }
    for (int bucket = 0; bucket < shared.count; bucket++)
        shared.buckets[bucket] = bucket;
    if (infinite)
        shared.buckets[shared.count++] = TPI_BUCKET_INFINITE;
    return shared;
}

static void write_bucket(FILE *out, int bucket)
{
    if (bucket == TPI_BUCKET_INFINITE)
        fputs("&infin;", out);
    else if (bucket > GREATEST_SPELLED_BUCKET)
        fprintf(out, "&le;2^%d", bucket - 1);
    else
        fprintf(out, "%s%" PRIu64, bucket > 2 ? "&le;" : "", tpi_bucket_limit(bucket));
}

/* Rounding must not hide the few values that differ. */
static void write_share(FILE *out, double share)
{
    const double least = 0.001;
    if (share < least)
        fputs("&lt;0.1%", out);
    else if (share < 1 && share > 1 - least)
        fputs("&gt;99.9%", out);
    else
        fprintf(out, "%.1f%%", 100 * share);
}

static void write_bins(FILE *out, const tpi_histogram *histogram, const axis *shared)
{
    const double sum = sum_of(histogram);
    fputs("<div class=\"bins\">", out);
    for (int i = 0; i < shared->count; i++) {
        const uint64_t count = histogram->counts[shared->buckets[i]];
        fputs("<span title=\"", out);
        write_bucket(out, shared->buckets[i]);
        fprintf(out, ": %" PRIu64 " value%s\">", count, tpi_plural(count));
        if (count && shared->count <= MOST_LABELS)
            write_share(out, (double)count / sum);
        fprintf(out, "<i style=\"height:%.0fpx\"></i></span>",
                ceil(BIN_PIXELS * log1p((double)count) / log1p(sum)));
    }
    fputs("</div>", out);
}

static void write_worst(FILE *out, const tpi_worst *worst, const char *unit)
{
    if (worst->error == 0)
        return;
    fprintf(out, "<br>Worst: %.*f %s", worst->error == floor(worst->error) ? 0 : 3, worst->error,
            unit);
    for (const tpi_scalar *input = worst->inputs; input < worst->inputs + worst->input_count;
         input++) {
        fputs(input == worst->inputs ? " at " : ", ", out);
        tpi_write_markup(out, input->name);
        if (input->type == TP_TYPE_COUNT)
            fprintf(out, " = choice %" PRIu64, input->bits + 1);
        else
            fprintf(out, " = %s", tpi_decimal_and_hex(input->type, input->bits).text);
    }
}

static void write_sweep(FILE *out, const tpi_verdict *verdict)
{
    const tpi_sweep *const sweep = &verdict->sweep;
    if (sweep->done == sweep->total)
        fprintf(out, "Swept all %" PRIu64 " inputs", sweep->total);
    else
        fprintf(out, "Swept %" PRIu64 " of %" PRIu64 " inputs", sweep->done, sweep->total);
    if (sweep->unchecked)
        fprintf(out, ", %" PRIu64 " of them unchecked", sweep->unchecked);
    write_worst(out, &sweep->worst, verdict->max_is_integer ? "off" : "ulp");
    write_worst(out, &sweep->worst_of_oracle, "ulp from the exact value");
}

static void write_axis(FILE *out, const axis *shared, bool is_integer)
{
    const int step = (shared->count + MOST_LABELS - 1) / MOST_LABELS;
    fprintf(out, "<tr class=\"dim\"><th>%s<td><div class=\"axis\">", is_integer ? "off by" : "ulp");
    for (int i = 0; i < shared->count; i++) {
        const int left = shared->count - 1 - i;
        fputs("<span>", out);
        if (left == 0 || (i % step == 0 && left >= step))
            write_bucket(out, shared->buckets[i]);
        fputs("</span>", out);
    }
    fputs("</div>\n", out);
}

void tpi_write_html_accuracy(FILE *out, const tpi_matrix_row *row)
{
    const axis shared = axis_of(row);
    bool is_integer = false;
    fputs("<table>\n", out);
    EACH_VERDICT(verdict, row, tpi_has_accuracy)
    {
        if (sum_of(&verdict->histogram) == 0)
            continue;
        is_integer = is_integer || verdict->max_is_integer;
        start_line(out, verdict);
        fputs("<td>", out);
        write_bins(out, &verdict->histogram, &shared);
    }
    if (shared.count)
        write_axis(out, &shared, is_integer);
    EACH_VERDICT(verdict, row, tpi_has_accuracy)
    {
        if (!verdict->sweep.total)
            continue;
        start_line(out, verdict);
        fputs("<td>", out);
        write_sweep(out, verdict);
    }
    fputs("</table>", out);
}

bool tpi_has_speed(const tpi_verdict *verdict)
{
    return verdict->timings[TPI_TIMED_SMALL].elements || verdict->timings[TPI_TIMED_LARGE].elements;
}

static double speed_up(const tpi_timing *timing)
{
    return timing->nanoseconds > 0 ? timing->reference_nanoseconds / timing->nanoseconds : 0;
}

static void write_timing(FILE *out, const tpi_timing *timing, double greatest)
{
    fputs("<td>", out);
    if (timing->elements)
        fprintf(out,
                "<b>%.2f&times;</b> <span class=\"dim\">%.3g ns &plusmn;%.0f%%</span>"
                "<i style=\"width:%.1f%%\"></i>",
                speed_up(timing), timing->nanoseconds, ceil(100 * timing->spread),
                100 * speed_up(timing) / greatest);
}

void tpi_write_html_speed(FILE *out, const tpi_matrix_row *row)
{
    double greatest = 1;
    uint64_t elements[TPI_TIMED_SIZE_COUNT] = {0};
    fputs("<table class=\"speed\">\n", out);
    EACH_VERDICT(verdict, row, tpi_has_speed)
    for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++)
        greatest = fmax(greatest, speed_up(&verdict->timings[size]));
    EACH_VERDICT(verdict, row, tpi_has_speed)
    {
        /* Parameters may be timed at sizes of their own. */
        if (elements[TPI_TIMED_SMALL] != verdict->timings[TPI_TIMED_SMALL].elements ||
            elements[TPI_TIMED_LARGE] != verdict->timings[TPI_TIMED_LARGE].elements) {
            fputs("<tr class=\"dim\"><th>", out);
            for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++) {
                elements[size] = verdict->timings[size].elements;
                fputs("<th>", out);
                if (elements[size])
                    fprintf(out, "%" PRIu64 " element%s", elements[size],
                            tpi_plural(elements[size]));
            }
        }
        start_line(out, verdict);
        for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++)
            write_timing(out, &verdict->timings[size], greatest);
        if (verdict->slower_than)
            fprintf(out, "<tr><td><td colspan=\"2\"><span class=\"noted\">slower than %s</span>",
                    tp_tier_name(tpi_best_tier(verdict->slower_than)));
        fputc('\n', out);
    }
    fputs("</table>", out);
}
