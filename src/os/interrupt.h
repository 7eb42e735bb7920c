/* Lets a long run end in good order when a person or a CI system asks it to. */
#ifndef TPI_OS_INTERRUPT_H
#define TPI_OS_INTERRUPT_H

#include <stdbool.h>

/* Between these two, SIGINT and SIGTERM only make tpi_is_interrupted true. Another that comes over
 * a second later ends the process. Calls may nest. */
void tpi_catch_interrupts(void);
void tpi_release_interrupts(void);

/* Once true, it stays so. */
bool tpi_is_interrupted(void);

#endif
