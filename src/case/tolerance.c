/* Gives each compared declaration its tolerance: its own, or else as much of the test's as is meant
 * for its type.
 *
 * A test's .abs, .rel and .norm reach integers only in a body that compares no floats. Otherwise
 * they would loosen the status or the index that a float kernel returns. They never reach a bool.
 */
#include "case/context.h"
#include "case/options.h"

#include <math.h>

static const char *resolve(const tp_options_ *options, tp_type type, tp_tolerance *tolerance)
{
    const ParityTest_options *const test = &tpi_context.body->test->options;
    if (tpi_is_float(type) || !tpi_context.compares_floats)
        return tpi_resolve_tolerance(test, options, type, tolerance);
    ParityTest_options for_integers = *test;
    for_integers.abs = for_integers.rel = for_integers.norm = (double)NAN;
    return tpi_resolve_tolerance(&for_integers, options, type, tolerance);
}

void tpi_set_default_tolerances(void)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++)
        resolve(NULL, type, &tpi_context.default_tolerances[type]);
}

/* An infinite tolerance has been counted as such, and so stays. */
static void make_exact(const tp_site_ *site, tp_tolerance *tolerance)
{
    if (!tpi_is_float_site(site) && !isinf(tolerance->abs))
        tolerance->abs = tolerance->rel = tolerance->norm = 0;
}

/* From now on, and for the integers that this run has already declared. */
static void start_comparing_floats(void)
{
    const tpi_observation *const seen = tpi_context.seen;
    tpi_context.compares_floats = true;
    tpi_set_default_tolerances();
    for (tpi_item *item = seen->items; item < seen->items + seen->item_count; item++)
        if (tpi_is_compared(item) && item->inherits)
            make_exact(item->site, &item->tolerance);
    for (tpi_result *result = seen->results; result < seen->results + seen->result_count; result++)
        if (result->inherits)
            make_exact(result->site, &result->tolerance);
}

bool tpi_work_out_tolerance(const tp_site_ *site, const tp_options_ *options,
                            tp_tolerance *tolerance)
{
    if (site->type == TP_TYPE_COUNT)
        tpi_refuse(site, "its elements are not numbers, so they are compared as bytes and take no "
                         "tolerance. Compare the members with TP_RESULT_FIELD, or cast the pointer "
                         "to their type");
    if (!tpi_context.compares_floats && tpi_is_float(site->type) && (!options || options->compare))
        start_comparing_floats();
    const char *const error = resolve(options, site->type, tolerance);
    if (error)
        tpi_refuse(site, "%s", error);
    const bool inherits = !options || tpi_inherits_limits(options);
    if (inherits && (site->form & TPI_FORM_BOOL))
        make_exact(site, tolerance);
    return inherits;
}
