/* What the HTML page shows, and that no text becomes markup there. */
#include "report/html.h"

#include "base/escape.h"
#include "source/settings.h"
#include "support.h"

static tpi_verdict verdicts[2];
static tpi_report report = {.verdicts = verdicts, .count = 2};
static char *page;

static void start(void)
{
    const tpi_settings settings = tpi_default_settings();
    tpi_start_run(&report.run, &settings);
    for (size_t i = 0; i < report.count; i++)
        verdicts[i] = (tpi_verdict){.suite = "vec",
                                    .name = "exp",
                                    .parameter = -1,
                                    .tier = i ? TP_TIER_AVX2 : TP_TIER_SSE2,
                                    .outcome = TPI_PASSED,
                                    .same_as = (tp_tier)TPI_NO_TIER};
}

static bool shows(const char *part)
{
    free(page);
    page = text_of(tpi_write_html, &report);
    return strstr(page, part);
}

TestSuite(html, .init = start);

Test(html, a_plain_pass_has_only_the_matrix)
{
    cr_expect(shows(">Passed<") && shows("1 test, over all tiers: 2 passed, 0 failed"));
    cr_expect(shows("<th>sse2<th>avx2") && shows("<th>vec/exp<"));
    cr_expect(!shows("Failures") && !shows("Notes") && !shows("Accuracy") && !shows("Speed"));
    cr_expect(!shows("<script") && !shows("src=") && !shows("url(") && !shows("://"));
}

Test(html, what_fails_outside_the_matrix_fails_the_page)
{
    report.run.failed_tests = 3;
    cr_expect(shows(">Failed<") && shows("Other tests of the program that failed: 3"));
    report.run.failed_tests = 0;
    report.count = 0;
    TPI_SET_TEXT(report.run.error, "no such tier");
    cr_expect(shows(">Failed<") && shows("Error: no such tier"));
}

Test(html, a_histogram_hides_no_bucket)
{
    uint64_t *const counts = verdicts[1].histogram.counts;
    counts[0] = UINT32_MAX;
    counts[tpi_bucket_of(3)] = 1;
    counts[TPI_BUCKET_INFINITE] = 2;
    verdicts[1].sweep = (tpi_sweep){
        .total = 256,
        .done = 64,
        .worst = {3, 0, 1, {{.name = "x", .type = TP_F32, .bits = 0x3fc00000}}},
    };
    cr_expect(shows("\"0: 4294967295 values\">&gt;99.9%<i style=\"height:30px\">"));
    cr_expect(shows("\"2: 0 values\"><i style=\"height:0px\">"));
    cr_expect(shows("\"&le;4: 1 value\">&lt;0.1%<i style=\"height:1px\">"));
    cr_expect(shows("\"&infin;: 2 values\""));
    cr_expect(shows("Swept 64 of 256 inputs<br>Worst: 3 ulp at x = 1.5 (0x3fc00000)"));
}

Test(html, bars_are_in_proportion_to_the_speed_up)
{
    verdicts[0].timings[TPI_TIMED_LARGE] = (tpi_timing){4096, 0.25, 2, 0.015};
    verdicts[1].timings[TPI_TIMED_LARGE] = (tpi_timing){4096, 1, 2, 0.015};
    verdicts[1].slower_than = tpi_tier_bit(TP_TIER_SSE2);
    cr_expect(shows("8.00&times;") && shows("0.25 ns &plusmn;2%</span><i style=\"width:100.0%\""));
    cr_expect(shows("2.00&times;") && shows(">1 ns &plusmn;2%</span><i style=\"width:25.0%\""));
    cr_expect(shows("4096 elements") && shows("slower than sse2"));
}

Test(html, every_text_stays_text)
{
    for (tpi_verdict *each = verdicts; each < verdicts + report.count; each++) {
        tpi_failure *const failure = tpi_add_failure(each);
        cr_assert(failure);
        char *const texts[] = {each->suite,
                               each->name,
                               each->text,
                               each->probed,
                               each->warnings[0].subject,
                               each->sweep.worst.inputs[0].name,
                               failure->name,
                               failure->command,
                               failure->fault.file,
                               failure->fault.text,
                               report.run.program,
                               report.run.release,
                               report.run.error};
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            tpi_set_text(texts[i], TPI_SHORT_NAME_SIZE, "<u>\"u'&u;\033\xff");
        each->warning_count = each->sweep.worst.input_count = failure->fault.line = 1;
        each->sweep.total = 1;
        each->sweep.worst.error = 1;
        failure->has_case = true;
        failure->fault.kind = TPI_ASSERTION;
    }
    verdicts[1].outcome = TPI_FAILED_CASE;
    cr_expect(shows("&lt;u&gt;&quot;u&#39;&amp;u;\u241b\ufffd"));
    cr_expect(!shows("<u>") && !shows("\"u'") && !shows("&u;") && !shows("\033") && !shows("\xff"));
}

/* Jansson is the judge of what is UTF-8. */
Test(escape, only_bytes_that_are_not_utf8_are_replaced)
{
    static const unsigned char edges[] = {'a',  0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbe, 0xc0,
                                          0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5, 0xf8, 0xff};
    for (unsigned pick = 0; pick < 1 << 16; pick++) {
        char text[] = "\xff....";
        for (size_t i = 0; i < 4; i++)
            text[1 + i] = (char)edges[pick >> 4 * i & 15];
        json_t *const mended = tpi_json_text(text);
        json_t *const valid = json_string(text + 1);
        cr_assert(mended);
        const char *const rest = json_string_value(mended) + strlen("\ufffd");
        cr_assert_eq(strcmp(rest, text + 1) == 0, valid != NULL);
        json_decref(mended);
        json_decref(valid);
    }
}
