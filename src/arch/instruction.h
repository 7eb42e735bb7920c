/* Decodes machine code, as far as coverage needs. */
#ifndef TPI_ARCH_INSTRUCTION_H
#define TPI_ARCH_INSTRUCTION_H

#include "tier/table.h"

#include <ucontext.h>

enum {
    TPI_DECODED_BYTES = 16 /* the decoder looks at no more than these */
};

typedef enum tpi_flow {
    TPI_GOES_ON,
    TPI_BRANCHES, /* to its target or to the next instruction */
    TPI_JUMPS,
    TPI_CALLS,
    TPI_RETURNS,
    TPI_TRAPS,
} tpi_flow;

typedef struct tpi_instruction {
    uintptr_t target;   /* of a branch, a jump or a call; 0 if it is not known */
    uintptr_t data;     /* a fixed address that it reads, writes or computes, or 0 */
    uint64_t immediate; /* a number that it holds, or builds with the next few instructions; or 0 */
    tpi_flow flow;
    uint8_t length;
    uint8_t extension;     /* its row in tpi_extensions, or 0 */
    uint8_t link_register; /* riscv64: the one that a call leaves its return address in */
    bool is_indirect;      /* its target is in a register or in memory */
    bool is_padding;
    bool is_of_tier;           /* vector, floating point, or an extension such as CRC32 */
    bool takes_return_address; /* if it is the first of a function */
} tpi_instruction;

/* An extension that not every CPU of the architecture has. */
typedef struct tpi_extension {
    tpi_feature feature; /* named as in gcc's target attribute; no bits if tpi_cpu lacks its word */
    tp_tier tier;        /* the lowest that may use it, or TP_TIER_COUNT */
    const char *decoders_name;
} tpi_extension;

extern const tpi_extension tpi_extensions[];

/* Null, or why there is no decoder. It comes before any of the rest. */
const char *tpi_load_decoder(void);

/* `bytes` are those of `address`. `context` is null, or the registers of a thread that is about to
 * run the instruction, which give an indirect one its target. False if it is no instruction. */
bool tpi_decode(const uint8_t *bytes, size_t size, uintptr_t address, const ucontext_t *context,
                tpi_instruction *decoded);

/* Makes the thread go on as if it had run this jump or call. */
void tpi_take_branch(const tpi_instruction *decoded, uintptr_t address, ucontext_t *context);

/* If the code has the form of an entry in a procedure linkage table, the pointer that it jumps
 * through; else 0. */
uintptr_t tpi_slot_of_stub(uintptr_t address, size_t size);

#endif
