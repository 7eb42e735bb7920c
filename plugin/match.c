/* The comparators as Criterion assertions. */
#include "base/element.h"
#include "case/context.h"
#include "case/observation.h"
#include "case/options.h"
#include "report/value.h"

#include <criterion/stats.h>
#include <stdio.h>
#include <tierparity/internal/assertions.h>

enum {
    EXPECTED,
    ACTUAL
};

static void write_mismatch(FILE *out, const char *label, const tp_site_ *site,
                           const tp_plane_ planes[2], size_t width, size_t index)
{
    tpi_value_text values[2];
    for (size_t side = EXPECTED; side <= ACTUAL; side++) {
        const ptrdiff_t at =
            (ptrdiff_t)(index / width) * planes[side].stride + (ptrdiff_t)(index % width);
        const char *const element = (const char *)planes[side].data + at * (ptrdiff_t)site->size;
        values[side] =
            tpi_number_text(site->type, tpi_is_complex_site(site), tpi_load(site->type, element, 0),
                            tpi_load(site->type, element, tpi_parts_of(site) - 1));
    }
    if (planes[ACTUAL].stride)
        fprintf(out, "\n  %s at %zu,%zu: ", label, index % width, index / width);
    else
        fprintf(out, "\n  %s at %zu: ", label, index);
    fprintf(out, "%s, expected %s", values[ACTUAL].text, values[EXPECTED].text);
}

void tp_match_(const tp_site_ *site, const tp_options_ *options, bool fatal,
               const tp_plane_ planes[2], size_t width, size_t height)
{
    TPI_HARNESS_WORK;
    tp_tolerance tolerance;
    tp_comparison result = {0};
    const char *error =
        tpi_resolve_tolerance(&tp_unset_test_options_, options, site->type, &tolerance);
    if (!error) {
        const tp_status status =
            tp_compare_2d(tpi_is_complex_site(site) ? tpi_complex_of(site->type) : site->type,
                          planes[EXPECTED].data, planes[EXPECTED].stride, planes[ACTUAL].data,
                          planes[ACTUAL].stride, width, height, &tolerance, &result);
        error = status == TP_OK ? NULL : tp_status_text(status);
    }
    if (!error && !result.mismatches) {
        tp_count_assert_();
        return;
    }

    char message[TPI_TEXT_SIZE] = "";
    FILE *const out = fmemopen(message, sizeof message - 1, "w");
    if (out && error) {
        fprintf(out, "%s cannot be compared: %s", site->name, error);
    } else if (out) {
        fprintf(out, "%s differs in %zu of %zu elements", site->name, result.mismatches,
                width * height);
        write_mismatch(out, "first", site, planes, width, result.first);
        write_mismatch(out, "worst", site, planes, width, result.worst);
    }
    if (out)
        fclose(out);
    tp_send_assert_(&(struct criterion_assert_stats){
        .message = message, .file = site->file, .line = site->line});
    if (fatal)
        tp_abort_test_();
}
