/* The machine's half of the checked call. A trampoline stands in for the function: it puts junk in
 * every place that holds no argument, makes the call, and checks what the function had to preserve.
 *
 * Each folder's call.S has the trampolines and the probe, and its convention.c describes them.
 * Assembly includes this file for the offsets, which arch/call.c checks against the structs. */
#ifndef TPI_ARCH_CALL_H
#define TPI_ARCH_CALL_H

/* The most that any calling convention has. A stack word is 8 bytes. */
#define TPI_INTEGER_ARGUMENTS 8
#define TPI_VECTOR_ARGUMENTS 8
#define TPI_STACK_ARGUMENTS 96 /* words: 24 arguments of the largest type, long double _Complex */
#define TPI_SAVED_WORDS 28     /* in callee-saved registers */

/* Words above the stack arguments that the function must leave alone. */
#define TPI_STACK_CANARIES 8
/* So many bytes of the stack that the function will use are filled with junk. */
#define TPI_STACK_JUNK 256
/* A function may use so many bytes below the stack pointer, where its architecture has a red zone.
 */
#define TPI_RED_ZONE 128
/* On x86-64, `on_damage` finds so many bytes of the stack as the function left them. */
#define TPI_STACK_KEPT 16384
/* How deeply calls may nest in each other's arguments. */
#define TPI_PENDING_CALLS 32

/* Word k of the callee-saved registers holds this plus k, and every stack canary holds this. */
#define TPI_SENTINEL 0x7e57ab1e5afe0100
/* What tp_mark_registers_ leaves in each argument register. */
#define TPI_UNUSED_MARK 0x6d6d6d6d6d6d6d6c

/* Offsets in tpi_junk. */
#define TPI_JUNK_VECTOR_KEEP 0
#define TPI_JUNK_VECTOR_FILL 128
#define TPI_JUNK_SCRATCH 256
#define TPI_JUNK_INTEGER 272
#define TPI_JUNK_STACK_WORDS 400
#define TPI_JUNK_STACK 416

/* Offsets in tpi_call_state. */
#define TPI_CALLS_DEPTH 0
#define TPI_CALLS_ACTIVE 8
#define TPI_CALLS_FEATURES 16
#define TPI_CALLS_TARGET 24
#define TPI_CALLS_STACK_BEFORE 32
#define TPI_CALLS_STACK_AFTER 40
#define TPI_CALLS_MODES_BEFORE 48
#define TPI_CALLS_MODES_AFTER 56
#define TPI_CALLS_DIRECTION_SET 64
#define TPI_CALLS_X87_IN_USE 65
#define TPI_CALLS_DIRTY_UPPER 66
#define TPI_CALLS_STACK_OFFSET 67
#define TPI_CALLS_UPPER_JUNK 68
#define TPI_CALLS_ALWAYS_INSPECTS 69
#define TPI_CALLS_FIXED_ROUNDING 70
#define TPI_CALLS_ON_DAMAGE 72
#define TPI_CALLS_ON_PROBE 80
#define TPI_CALLS_SAVED 88
#define TPI_CALLS_PENDING 320

/* Offsets in tpi_pending_call, and the logarithm of its size. */
#define TPI_PENDING_FUNCTION 0
#define TPI_PENDING_JUNK 8
#define TPI_PENDING_SHIFT 5

/* Offsets in tpi_arguments. */
#define TPI_ARGUMENTS_VECTOR 0
#define TPI_ARGUMENTS_INTEGER 64
#define TPI_ARGUMENTS_STACK 128

#ifndef __ASSEMBLER__

#include "arch/fp.h"

#include <tierparity/internal/kernel.h>

typedef struct tpi_convention {
    /* Makes the latest pending call, with the arguments that it is itself given. */
    tp_function_ trampoline;
    /* The integer argument registers in order, as indices into the `integer` arrays below. */
    unsigned integer_count;
    uint8_t integer_order[TPI_INTEGER_ARGUMENTS];
    /* Windows' rule: argument k takes integer or vector register k and leaves the other unused, or
     * else stack word k. The function owns the words of the register arguments too, which are
     * called the shadow space. Otherwise each kind of register is handed out on its own. */
    bool is_positional;
    /* RISC-V's rules. A narrow argument is extended to its whole word, so none of that is junk. A
     * real goes where an integer would if its registers have run out, or as a variable argument. */
    bool fills_words;
    bool has_reals_as_integers;
    /* The callee-saved register that each word of tpi_call_state's `saved` is from, then null. */
    const char *saved_names[TPI_SAVED_WORDS + 1];
} tpi_convention;

/* The convention of a function with or without the attribute ms_abi. */
const tpi_convention *tpi_convention_of(bool is_ms_abi);

/* Before the call, a word becomes (word & keep) | fill. */
typedef struct tpi_word_junk {
    uint64_t keep;
    uint64_t fill;
} tpi_word_junk;

/* What a trampoline does to the places that may hold one signature's arguments. */
typedef struct tpi_junk {
    _Alignas(16) uint64_t vector_keep[TPI_VECTOR_ARGUMENTS][2];
    uint64_t vector_fill[TPI_VECTOR_ARGUMENTS][2];
    uint64_t scratch[2]; /* for every other caller-saved register, and the stack below */
    tpi_word_junk integer[TPI_INTEGER_ARGUMENTS];
    uint64_t stack_words; /* how many may hold arguments, and so are copied */
    const tpi_convention *convention;
    tpi_word_junk stack[TPI_STACK_ARGUMENTS];
} tpi_junk;

/* The low 64 bits of each place that may hold an argument. */
typedef struct tpi_arguments {
    uint64_t vector[TPI_VECTOR_ARGUMENTS];
    uint64_t integer[TPI_INTEGER_ARGUMENTS];
    uint64_t stack[TPI_STACK_ARGUMENTS];
} tpi_arguments;

/* A call is pending from when its function is chosen until its arguments have been evaluated. They
 * may hold calls of their own, so pending calls form a stack. */
typedef struct tpi_pending_call {
    _Alignas(1 << TPI_PENDING_SHIFT) tp_function_ function;
    const tpi_junk *junk;
    const char *name;
    size_t number; /* among the calls of its run */
} tpi_pending_call;

/* A function may return with every register wrong, even the stack pointer. So the trampoline keeps
 * its state at a fixed address, and only one thread may make checked calls. */
typedef struct tpi_call_state {
    uint64_t depth;                 /* of `pending` */
    const tpi_pending_call *active; /* null unless a trampoline is running */
    uint64_t features;              /* from tpi_prepare_calls */

    /* The trampoline's notes, which tpi_inspect_call reads. */
    tp_function_ target;
    const uint64_t *stack_before;
    const uint64_t *stack_after;
    tpi_modes modes_before; /* these two include status flags */
    tpi_modes modes_after;
    bool direction_set;
    bool x87_in_use;
    bool dirty_upper;

    /* How calls are made. */
    uint8_t stack_offset; /* x86-64: the bytes that the stack pointer lies past a multiple of 64 */
    bool upper_junk;      /* vector registers have junk above their low 128 bits too */
    bool always_inspects; /* `on_damage` is called even if nothing is wrong */
    uint8_t fixed_rounding; /* riscv64: the junk in vxrm, of which any value may be the right one */

    void (*on_damage)(void);
    void (*on_probe)(tpi_arguments *arguments);
    uint64_t saved[TPI_SAVED_WORDS];
    tpi_pending_call pending[TPI_PENDING_CALLS];
} tpi_call_state;

extern tpi_call_state tpi_calls __attribute__((visibility("hidden")));

/* Comes before any use of a trampoline or of the probe. A trampoline calls `on_damage` only if the
 * function left something wrong, and then returns the function's result as usual. */
void tpi_prepare_calls(void (*on_damage)(void), void (*on_probe)(tpi_arguments *arguments));

/* Which registers this CPU has, in bits that only the architecture's own call.S reads. */
uint64_t tpi_call_features(void);

/* May be called as a function of any type and convention. It hands its arguments to `on_probe`. */
void tpi_probe_entry(void);

/* What a function failed to preserve. */
typedef struct tpi_damage {
    bool stack;                 /* the stack pointer, or a word above the arguments */
    const char *saved_register; /* the first callee-saved one that changed, or null */
    tpi_modes modes_before;
    tpi_modes modes_after;
    /* Only on x86-64. */
    bool direction_set; /* the direction flag */
    bool x87_in_use;    /* as after MMX code without emms */
    bool dirty_upper;   /* as after AVX code without vzeroupper */
} tpi_damage;

/* For `on_damage` to call. */
tpi_damage tpi_inspect_call(void);

#endif

#endif
