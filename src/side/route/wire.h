/* Carries observations from a routed process to the worker. */
#ifndef TPI_SIDE_ROUTE_WIRE_H
#define TPI_SIDE_ROUTE_WIRE_H

#include "case/observation.h"
#include "os/region.h"
#include "side/route/pipe.h"

enum {
    TPI_WIRE_SLOTS = 251
};

/* The sites and texts that have been sent, by the sender's address. Each end starts with a zeroed
 * one and makes the same changes to it. */
typedef struct tpi_sent {
    const void *theirs[TPI_WIRE_SLOTS];
    const void *ours[TPI_WIRE_SLOTS];
} tpi_sent;

/* An observation and all that it points to. It starts zeroed. */
typedef struct tpi_inbox {
    tpi_observation observation;
    tpi_region lists;
    tpi_region arrays;
} tpi_inbox;

void tpi_send_observation(tpi_writer *writer, tpi_sent *sent, const tpi_observation *seen);

/* Equal sites arrive at one address, whichever process sent them, and last as long as this one.
 * False if the reader fails or memory runs out. */
bool tpi_receive_observation(tpi_reader *reader, tpi_sent *sent, tpi_inbox *inbox);

void tpi_free_inbox(tpi_inbox *inbox);

#endif
