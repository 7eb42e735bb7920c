/* Finds the basic blocks of a function by following its branches, so that data among them is never
 * taken for code. A branch that leaves the function is a block by itself, and is not followed. */
#ifndef TPI_SIDE_COVERAGE_BLOCKS_H
#define TPI_SIDE_COVERAGE_BLOCKS_H

#include "side/coverage/code.h"

enum {
    TPI_MOST_BLOCKS = 1 << 18
};

typedef struct tpi_block {
    uintptr_t address;
    uintptr_t function; /* the start of the one from which it was found */
} tpi_block;

/* The searches append to it. */
typedef struct tpi_blocks {
    bool isolates_loops; /* a backward branch is a block by itself too */
    bool is_incomplete;  /* it is full, or an instruction could not be decoded */
    size_t count;
    tpi_block list[TPI_MOST_BLOCKS];
} tpi_blocks;

/* `address` must be known to be that of an instruction. */
void tpi_find_blocks(tpi_blocks *blocks, tpi_code_segment *code, uintptr_t address);

/* Takes for code what no branch of a function leads to, since a jump table may. Returns false if
 * the function seems to have data in it too. */
bool tpi_guess_blocks(tpi_blocks *blocks, tpi_code_segment *code, tpi_span function);

/* Whether that would find anything. */
bool tpi_has_gap(const tpi_code_segment *code, tpi_span function);

/* Undoes the searches that found the blocks from `first` on, and removes their breakpoints; but not
 * for instructions that have any of the flags `kept`. */
void tpi_forget_blocks(tpi_blocks *blocks, size_t first, unsigned kept);

/* The next instruction of the block, or 0. */
static inline uintptr_t tpi_next_in_block(const tpi_code_segment *code, uintptr_t address)
{
    const uintptr_t next = address + tpi_spot_at(code, address)->length;
    return tpi_spot_is(code, address, TPI_SPOT_ENDS_BLOCK) ||
                   !tpi_spot_is(code, next, TPI_SPOT_KNOWN) ||
                   tpi_spot_is(code, next, TPI_SPOT_STARTS_BLOCK)
               ? 0
               : next;
}

#endif
