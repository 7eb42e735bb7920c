/* A guarded buffer that a body has declared. */
#ifndef TPI_CASE_BUFFER_H
#define TPI_CASE_BUFFER_H

#include "case/layout.h"
#include "os/region.h"

enum {
    TPI_MOST_BUFFERS = 2048
};

/* Every run's first buffer is the same one of these, and so on. It keeps its two private regions
 * from run to run, so that a short case makes no system call. */
typedef struct tpi_buffer {
    const tp_site_ *site; /* null if it lies over an input, whose own entry then stands for both */
    tpi_region *region;   /* one of the three below */
    tpi_layout layout;
    unsigned char *pointer; /* as the body got it */
    unsigned char paint;    /* the byte round a writable one */
    bool writable;
    bool taken; /* by an output that lies over it */
    bool sealed;
    uint64_t digest; /* of the bytes, when it was sealed */
    tpi_region with_view;
    tpi_region without_view;
    tpi_region in_arena; /* mapped for one run */
    size_t arena_offset;
} tpi_buffer;

/* Points `self->region` at new memory for its layout, and ends the run if the system has none. With
 * `is_input`, the memory can be made read-only. The result is then true if it already holds the
 * input, from the reference's run. */
bool tpi_find_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input);

/* Unmaps the run's parts of the arena, and points its outputs there at the creator's view. */
void tpi_leave_arena(void);

/* The buffer of this run that the body got as `pointer`, or null. */
tpi_buffer *tpi_buffer_at(const void *pointer);

/* Lays an output over the input at `may_alias` and returns its address, if the case asks for that
 * and it fits; else null. */
unsigned char *tpi_try_alias(tpi_item *item, tpi_layout *layout, const void *may_alias);

/* Raises a fault if the run wrote outside an output, or changed a sealed input. */
void tpi_check_buffers(void);

/* Rewrites a crash at this address as a fault of the buffer beside it, if there is one. */
void tpi_blame_buffer(tpi_fault *fault, uintptr_t address, tpi_access access);

#endif
