/* A program that runs one test at a time, through TP_CHECK or a C++ framework, as a whole. At its
 * exit it is judged, and the reports of TIERPARITY_OUTPUTS are written. */
#ifndef TPI_CORE_PROGRAM_H
#define TPI_CORE_PROGRAM_H

#include "engine/driver.h"

/* For a driver that has just been opened. It gets an error if a report cannot be written. */
void tpi_begin_part(tpi_driver *driver);

/* For one that has finished, and whose verdicts it takes. */
void tpi_end_part(tpi_driver *driver);

/* How many have begun. */
size_t tpi_count_parts(void);

/* A record needs a key for each check. So when a body is checked again, that counts as its
 * parameter 1, 2 and so on; the first is -1. */
int32_t tpi_number_repetition(uint64_t name);

#endif
