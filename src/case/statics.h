/* Finds code that keeps changing static storage, and so is not reentrant. */
#ifndef TPI_CASE_STATICS_H
#define TPI_CASE_STATICS_H

#include <tierparity/internal/kernel.h>

/* Copies the variables of the program or library that holds a function, before a call of it. After
 * enough copies it does nothing. */
void tpi_copy_statics(tp_function_ function);

/* After that call: whether it changed a byte that several earlier calls have changed too. A table
 * that is filled on first use changes only once. */
bool tpi_statics_changed_again(void);

#endif
