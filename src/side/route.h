/* Looks up a test's route for a tier. */
#ifndef TPI_SIDE_ROUTE_H
#define TPI_SIDE_ROUTE_H

#include "case/run.h"
#include "os/environment.h"

#include <tierparity/parity.h>

/* The test must have one. */
const tp_route *tpi_route_for(const tp_test_ *test, tp_tier tier);

bool tpi_masks_cpuid(const tp_test_ *test);

/* Whether any of the test's routes can change which of its own functions glibc picks. */
bool tpi_routes_move_libc(const tp_test_ *test);

/* Adds what the route needs to an environment. False, with the reason, if it cannot be taken. */
bool tpi_route_environment(const tp_test_ *test, tp_tier tier, tpi_environment *environment,
                           char error[TPI_TEXT_SIZE]);

#endif
