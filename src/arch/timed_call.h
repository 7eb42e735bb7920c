/* A trampoline that counts the CPU's ticks during a call. Each folder's timed_call.S has it.
 *
 * It keeps its return address off the stack, so that stack arguments stay in place and any
 * signature works. The price is that an exception cannot pass through it. */
#ifndef TPI_ARCH_TIMED_CALL_H
#define TPI_ARCH_TIMED_CALL_H

#include "arch/call.h"

/* Offsets in tpi_timed_call_state. */
#define TPI_TIMED_TICKS 0
#define TPI_TIMED_DEPTH 8
#define TPI_TIMED_RETURN 16
#define TPI_TIMED_SAVED 24
#define TPI_TIMED_PENDING 32

#ifndef __ASSEMBLER__

typedef struct tpi_timed_call_state {
    uint64_t ticks;                          /* the total of all calls */
    uint64_t depth;                          /* of `pending` */
    const void *return_address;              /* null unless a call is being timed */
    uint64_t saved_register;                 /* holds one that reading the counter overwrites */
    tp_function_ pending[TPI_PENDING_CALLS]; /* calls whose arguments are being evaluated */
} tpi_timed_call_state;

extern tpi_timed_call_state tpi_timed_calls __attribute__((visibility("hidden")));

/* Makes the latest pending call, with the arguments that it is itself given, and adds its ticks. */
void tpi_timed_call(void);

/* Reads the counter, once every earlier instruction has finished. */
uint64_t tpi_read_ticks(void);

#endif

#endif
