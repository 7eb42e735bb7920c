/* A guarded buffer that a body has declared. */
#ifndef TPI_CASE_BUFFER_H
#define TPI_CASE_BUFFER_H

#include "case/layout.h"
#include "os/region.h"

enum {
    TPI_MOST_BUFFERS = 2048
};

/* Every run's first buffer is the same one of these, and so on. It keeps its private regions
 * from run to run, so that a short case makes no system call. */
typedef struct tpi_buffer {
    const tp_site_ *site; /* null if it lies over an input, whose own entry then stands for both */
    tp_site_kind_ declared_as; /* whatever lies over it since */
    tpi_region *region;        /* one of those below */
    tpi_layout layout;
    unsigned char *pointer; /* as the body got it */
    unsigned char paint;    /* the byte round a writable one */
    bool writable;
    bool taken; /* by an output that lies over it */
    bool sealed;
    bool lists_elements; /* it is blank, and what it comes to hold is compared */
    uint64_t digest;     /* of the bytes when it was sealed, or of those that are exposed */
    /* By the case's `ascending`, and then by whether it has a read-only view. */
    tpi_region own[2][2];
    tpi_region in_arena; /* mapped for one run */
    size_t arena_offset;
    uint16_t stride_owner; /* the number of the plane whose stride it has, which may be its own */
    tpi_pitch_need need;   /* if the case has been started again: what later planes need of it */
    tpi_region vast;       /* mapped until the next run */
    /* What an output that overlaps this input leaves of it, before and after, as offsets. */
    struct tpi_exposed {
        size_t from;
        size_t to;
    } exposed[2];
    const tp_site_ *exposed_site; /* the input's; null unless an output overlaps it */
} tpi_buffer;

/* Points `self->region` at new memory for its layout, and ends the run if the system has none. With
 * `is_input`, the memory can be made read-only. The result is then true if it already holds the
 * input, from the reference's run. */
bool tpi_find_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input);

/* The same, in the arena whatever its size. */
bool tpi_find_in_shared_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input);

/* Points `self->region` at addresses that have no memory yet. */
void tpi_reserve_vast(tpi_buffer *self, const tpi_item *item, size_t size);

/* Unmaps those of the latest run. Its outputs lie there until they have been reported. */
void tpi_release_vast(void);

/* Ends the run since a buffer cannot be had: as too large if the case is optional. */
_Noreturn void tpi_give_up_buffer(const tpi_item *item, size_t size);

/* Unmaps the run's parts of the arena, and points its outputs there at the creator's view. */
void tpi_leave_arena(void);

/* The buffer of this run that the body got as `pointer`, or null. */
tpi_buffer *tpi_buffer_at(const void *pointer);

/* Lays an output over the input that its .may_alias or .may_overlap names, and returns its address,
 * if the case asks for that and it fits; else null. */
unsigned char *tpi_try_alias(tpi_item *item, tpi_layout *layout, const tp_options_ *options);

/* Of the bytes of an input that the output on it leaves exposed. */
uint64_t tpi_digest_exposed(const tpi_buffer *input);

/* Adds a result that the harness has worked out from a buffer. */
void tpi_add_result(const tp_site_ *site, uint64_t bits, const tp_tolerance *tolerance);

/* Gives a plane the stride of the one at `stride_of`. If its rows do not fit that, it leaves the
 * body, and the case is run again with a stride that suits both. */
void tpi_tie_stride(tpi_buffer *self, const tpi_item *item, const void *stride_of);

/* Raises a fault if the run wrote outside an output, or changed a sealed input. */
void tpi_check_buffers(void);

/* Rewrites a crash at this address as a fault of the buffer beside it, if there is one. */
void tpi_blame_buffer(tpi_fault *fault, uintptr_t address, tpi_access access);

#endif
