/* Finds code that keeps data below the red zone, where a signal handler may overwrite it at any
 * time. One run measures how deep each call writes. If one wrote deeper than the red zone, a second
 * run interrupts that call after each instruction, and overwrites what a handler could. */
#ifndef TPI_CASE_RED_ZONE_H
#define TPI_CASE_RED_ZONE_H

#include "arch/call.h"

/* Starts the run that measures. */
void tpi_start_measuring_stack(void);

/* Comes last before a checked call of either run. It may change the call's function. */
void tpi_prepare_stack(tpi_pending_call *call);

/* For `on_damage`. */
void tpi_measure_stack(const tpi_pending_call *call);

/* Starts the second run, of so many interruptions; or returns false if none is needed. */
bool tpi_start_interrupting(unsigned count);
void tpi_stop_interrupting(void);
bool tpi_is_interrupting(void);

#endif
