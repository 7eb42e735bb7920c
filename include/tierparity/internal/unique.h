/* TPI_UNIQUE is a new name each time. Nothing here is interface.
 *
 * This is a system header so that clang's -Wpedantic does not call __COUNTER__ an extension. */
#ifndef TIERPARITY_INTERNAL_UNIQUE_H
#define TIERPARITY_INTERNAL_UNIQUE_H
#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif

#include "preprocess.h"

#define TPI_UNIQUE TPI_PASTE(tp_local_, __COUNTER__)

#endif
