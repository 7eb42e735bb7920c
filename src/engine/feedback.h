/* Runs the sources that follow the code. */
#ifndef TPI_ENGINE_FEEDBACK_H
#define TPI_ENGINE_FEEDBACK_H

#include "engine/loop.h"

/* After the plan, and for its purpose. */
void tpi_follow_code(tpi_search *search, tpi_purpose *purpose);

#endif
