/* The side that repeats what another build's reference saw. */
#ifndef TPI_SIDE_RECORD_REPEAT_H
#define TPI_SIDE_RECORD_REPEAT_H

#include "base/bytes.h"
#include "side/side.h"

/* A record holds values or digests, and nothing that would give them a name or a tolerance. So the
 * side runs each case on `own`, two live sides of this build's reference, and lays the record over
 * what they saw. Its cases must come in the order of `track`, and all three must outlive it. Null
 * if memory has run out. */
tpi_side *tpi_open_record_side(tpi_cursor track, tpi_side *const own[TPI_ROLE_COUNT]);

#endif
