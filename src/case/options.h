/* Turns the options that users wrote into tolerances and domains. */
#ifndef TPI_CASE_OPTIONS_H
#define TPI_CASE_OPTIONS_H

#include "corpus/domain.h"

#include <tierparity/internal/test.h>

/* Each of these returns null, or what is wrong with the options. */

/* `options` may be null. If it sets any of .ulp, .abs and .rel, those three replace the test's. */
const char *tpi_resolve_tolerance(const ParityTest_options *test, const tp_options_ *options,
                                  tp_type type, tp_tolerance *tolerance);

/* The values that an input may hold, from .min, .max and .finite. `options` may be null. */
const char *tpi_resolve_domain(const tp_options_ *options, tp_type type, tpi_domain *domain);

/* Whether a declaration leaves .ulp, .abs and .rel to its test. */
bool tpi_inherits_limits(const tp_options_ *options);

#endif
