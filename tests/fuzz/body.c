/* The body on which fuzzed cases run. It is correct, so any fault is the harness's. */
#include "report/verdict.h"
#include "targets.h"

#include <tierparity/parity.h>

static void planes(size_t width, size_t height)
{
    TP_IN_2D(uint8_t, source, width, height, .padding = 3, .negative_stride = true);
    TP_OUT_2D(uint8_t, target, width, height, .may_alias = source, .negative_stride = true);
    TP_INOUT_2D(int16_t, sums, width, height, .min = -100, .max = 100, .align = 32);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)width; x++) {
            sums[y * sums_stride + x] = (int16_t)(source[y * source_stride + x] + 1);
            target[y * target_stride + x] = source[y * source_stride + x] / 2;
        }
}

static void arrays(size_t count)
{
    TP_IN(float, a, count, .padding_before = 8);
    TP_IN(double, b, count, .min = -1, .max = 1e10, .finite = false);
    TP_IN(tp_bf16, c, count, .finite = true);
    TP_OUT(float, copy, count + 1, .may_alias = a, .nan = TP_NAN_BITS);
    TP_OUT(double, near, count, .ulp = 2);
    memmove(copy, a, count * sizeof *a);
    memcpy(near, b, count * sizeof *b);
    for (size_t i = 0; i < count; i++)
        TP_RESULT(c[i].bits);
    TP_RESULT_ARRAY(c, count / 2);
}

static void body(void *parameter)
{
    (void)parameter;
    TP_LENGTH(width, .max = 70);
    TP_LENGTH(height, .min = 2, .max = 6, .multiple_of = 2);
    TP_CHOICE(int, form, 0, 1, 2);
    TP_EACH(int, shift, -1, 1);
    TP_VALUE(int64_t, wide);
    TP_VALUE(tp_f16, half, .min = 0, .max = 1, .exhaustive = true);
    TP_VALUE(uint8_t, byte, .exhaustive = true);
    tp_assume(byte != 7);
    TP_RESULT(wide ^ tp_draw(INT64_MIN, INT64_MAX) ^ tp_draw(shift, 5) ^ half.bits);
    (void)tp_current_tier();
    if (form == 0)
        planes(width, height);
    else if (form == 1)
        arrays(width);
}

tpi_job fuzz_job(const tpi_settings *settings)
{
    static tpi_test test = {
        .written = {.suite = "fuzz", .name = "body", .file = __FILE__, .body = body},
        .parameter_number = -1};
    test.written.options = tp_unset_test_options_;
    return (tpi_job){.test = &test,
                     .settings = settings,
                     .running = tpi_tier_bit(TP_TIER_SCALAR),
                     .reference = TP_TIER_SCALAR,
                     .portion = {0, 1}};
}

void check_fuzz_verdict(tpi_verdict *verdict)
{
    char *const text = tpi_verdict_text(verdict, &(tpi_invocation){"fuzzer", true});
    const tpi_failure *const failure = tpi_worst_failure(verdict);
    const bool is_false_alarm = verdict->outcome == TPI_FAILED_CASE && !failure->against_record &&
                                failure->fault.kind != TPI_MISUSE;
    if (is_false_alarm)
        fprintf(stderr, "%s\n", text);
    free(text);
    REQUIRE(!is_false_alarm);
    tpi_free_verdict(verdict);
}
