/* The executable segments of this process: whose code each holds, and what is known of each byte.
 */
#ifndef TPI_SIDE_COVERAGE_CODE_H
#define TPI_SIDE_COVERAGE_CODE_H

#include "arch/instruction.h"
#include "os/module.h"

typedef enum tpi_owner {
    /* The code under test. */
    TPI_OWNER_PROGRAM,
    TPI_OWNER_LIBRARY,
    /* It is followed, since it calls the code under test from other threads, but not counted. */
    TPI_OWNER_THREAD_RUNTIME,
    /* These are never patched, because the handler of a breakpoint needs them. */
    TPI_OWNER_LIBC,
    TPI_OWNER_HARNESS,
    TPI_OWNER_SYSTEM, /* the loader, sanitizers and allocators */
    TPI_OWNER_COUNT
} tpi_owner;

enum {
    /* These are set on the first byte of an instruction. */
    TPI_SPOT_KNOWN = 1 << 0,
    TPI_SPOT_STARTS_BLOCK = 1 << 1,
    TPI_SPOT_ENDS_BLOCK = 1 << 2,
    TPI_SPOT_PADDING = 1 << 3,
    TPI_SPOT_ACCEPTED = 1 << 4, /* the search that found it has ended */
    TPI_SPOT_RAN = 1 << 5,
    TPI_SPOT_OF_TEST = 1 << 6, /* the function that starts here */
    TPI_SPOT_PLANTED = 1 << 7,
    /* These may be set on any byte. */
    TPI_SPOT_INSIDE = 1 << 8, /* an instruction that starts earlier */
    TPI_SPOT_DATA = 1 << 9,   /* an instruction refers to it other than by a branch */
    TPI_SPOT_SAVED = 1 << 10, /* a breakpoint has been here, and `original` is set */
};

typedef struct tpi_spot {
    uint16_t flags;
    uint8_t length;
    uint8_t original;
    uint16_t round; /* for side/coverage/survey.c */
} tpi_spot;

typedef struct tpi_code_segment {
    tpi_loaded_segment loaded;
    tpi_owner owner;

    tpi_spot *spots; /* one for each byte */
    bool is_writable;
    uint64_t name; /* a digest of its path */
} tpi_code_segment;

/* Null, or why no code of this program can be covered. A process that calls it before it forks
 * saves each child the work. */
const char *tpi_prepare_code(void);

/* Null if no module has code there, or memory has run out. Callers take turns. */
tpi_code_segment *tpi_code_at(uintptr_t address);

/* False if a library that tpi_code_at has given is gone. Callers take turns. */
bool tpi_code_is_in_place(void);

/* Null unless tpi_code_at has given it. Any thread may call it at any time. */
tpi_code_segment *tpi_known_code_at(uintptr_t address);

/* The segment's owner, unless the function there is part of what was linked in statically. */
tpi_owner tpi_owner_at(const tpi_code_segment *code, uintptr_t function);

/* Empty if neither unwind information nor a symbol gives its bounds. */
tpi_span tpi_function_at(const tpi_code_segment *code, uintptr_t address,
                         bool *has_unwind_information);

/* Decodes the instruction as it is without breakpoints. */
bool tpi_read_instruction(const tpi_code_segment *code, uintptr_t address,
                          const ucontext_t *context, tpi_instruction *decoded);

/* False if the system refuses. */
bool tpi_plant_breakpoint(tpi_code_segment *code, uintptr_t address);
void tpi_remove_breakpoint(const tpi_code_segment *code, uintptr_t address);

static inline bool tpi_holds(tpi_span span, uintptr_t address)
{
    return address >= span.begin && address < span.end;
}

/* The end of the segment has one too. */
static inline tpi_spot *tpi_spot_at(const tpi_code_segment *code, uintptr_t address)
{
    return &code->spots[address - code->loaded.span.begin];
}

static inline bool tpi_spot_is(const tpi_code_segment *code, uintptr_t address, unsigned flags)
{
    return tpi_spot_at(code, address)->flags & flags;
}

#endif
