/* The memory that each of a body's buffers keeps from run to run. */
#ifndef TPI_CASE_SLOT_H
#define TPI_CASE_SLOT_H

#include "case/layout.h"
#include "os/region.h"

enum {
    TPI_MOST_BUFFERS = 2048,
    /* A buffer lies in its slot's region for its role, or in one that both roles read. */
    TPI_SHARED = TPI_ROLE_COUNT,
    TPI_HOME_COUNT,
};

/* The buffer that is declared in the same turn in every run. */
typedef struct tpi_buffer {
    const tp_site_ *site;
    tpi_region *region;
    tpi_layout layout;
    unsigned char *pointer; /* as the body got it */
    unsigned char paint;
    bool writable;
    bool taken; /* by an output that aliases it */
    bool sealed;
    uint16_t operand;
    tpi_domain domain; /* with which it was filled */
    uint64_t digest;
    uint64_t serial; /* of the run that last used it */
    tpi_region small[TPI_HOME_COUNT];
    tpi_region large[TPI_HOME_COUNT];
    uint64_t large_serial[TPI_HOME_COUNT];
} tpi_buffer;

extern tpi_buffer tpi_slots[TPI_MOST_BUFFERS] __attribute__((visibility("hidden")));
extern size_t tpi_slots_used __attribute__((visibility("hidden")));

/* A region of at least `room` bytes. It ends the run if the system has none. */
tpi_region *tpi_region_for(tpi_buffer *self, const tp_site_ *site, size_t home, size_t room);

/* The buffer of this run that the body got as `pointer`, or null. */
tpi_buffer *tpi_buffer_at(const void *pointer);

/* Lays an output over the input at `may_alias` and returns its address, if the case asks for that
 * and it fits; else null. */
unsigned char *tpi_try_alias(tpi_item *item, tpi_layout *layout, const void *may_alias);

#endif
