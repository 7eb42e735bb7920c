/* A scope that flushes subnormal numbers on the current thread, and then puts everything back.
 *
 * It covers MXCSR on x86-64 (not the x87 unit), FPCR and FPSR on AArch64, and fcsr on riscv64,
 * which cannot flush. A thread that exists already does not see the scope; one started inside it
 * inherits the mode and keeps it. */
#ifndef TIERPARITY_FPENV_H
#define TIERPARITY_FPENV_H

#include "base.h"

typedef enum tp_denormal_mode {
    TP_DENORMALS_PRESERVE, /* keep the present controls, even if they flush */
    TP_DENORMALS_FLUSH,    /* subnormal operands and results, float and double, become zero */
} tp_denormal_mode;

typedef enum tp_fp_registers {
    TP_FP_NO_REGISTERS, /* an unsupported architecture */
    TP_FP_MXCSR,
    TP_FP_FPCR,
    TP_FP_FCSR,
} tp_fp_registers;

typedef struct tp_fp_state {
    tp_fp_registers registers;
    uint32_t control;    /* MXCSR without its six flags, FPCR, or fcsr's frm */
    uint32_t flags;      /* the sticky status: MXCSR's six flags, FPSR, or fflags */
    uint32_t mxcsr_mask; /* the bits of MXCSR that this CPU has; 0 elsewhere */
    bool flushes_inputs; /* both are false under FPCR.AH, where flushing has other rules */
    bool flushes_results;
} tp_fp_state;

/* A copy of this thread's state. Reading it changes nothing. */
TP_API tp_fp_state tp_fp_current(void);

/* Why a scope was refused, and the status that goes with each reason. */
typedef enum tp_fp_refusal {
    TP_FP_ADMITTED,           /* TP_OK */
    TP_FP_UNKNOWN_MODE,       /* TP_ERROR_ARGUMENT */
    TP_FP_OTHER_ARCHITECTURE, /* TP_ERROR_UNSUPPORTED */
    TP_FP_CANNOT_FLUSH,       /* TP_ERROR_UNSUPPORTED: riscv64, or MXCSR_MASK lacks DAZ or FTZ */
    TP_FP_TRAP_ENABLED,       /* TP_ERROR_STATE: an exception is unmasked, or a trap is set */
    TP_FP_ALTERNATE_HANDLING, /* TP_ERROR_STATE: FPCR.AH is set */
    TP_FP_READ_BACK_DIFFERS,  /* TP_ERROR_UNSUPPORTED: the write did not hold, as under Valgrind */
} tp_fp_refusal;

/* A short phrase for an error message. Never null. */
TP_API const char *tp_fp_refusal_text(tp_fp_refusal refusal);

typedef struct tp_fp_scope {
    tp_status status; /* anything but TP_OK means that nothing was changed */
    tp_fp_refusal refusal;
    tp_fp_state saved_;
    uintptr_t thread_; /* 0 unless the scope is open */
} tp_fp_scope;

/* Opens a scope; check its `status`. Scopes nest, and are left in reverse order. Rounding and the
 * other controls stay as they are. */
TP_API __attribute__((warn_unused_result)) tp_fp_scope tp_fp_enter(tp_denormal_mode mode);

/* Restores the exact control and sticky flags, in either mode, so flags raised inside are dropped.
 * Does nothing and returns TP_ERROR_STATE if the scope was refused, has been left, or belongs to
 * another thread. */
TP_API tp_status tp_fp_leave(tp_fp_scope *scope);

/* TP_FP_SCOPE(name, mode); declares an open scope that is left at the end of the enclosing block:
 * on return, break and goto, and on unwinding in C++ or with -fexceptions, but not on longjmp. */
#define TP_FP_SCOPE(name, mode) \
    tp_fp_scope name __attribute__((cleanup(tp_fp_leave), unused)) = tp_fp_enter(mode)

/* Compilers fold arithmetic on local variables, and move it into and out of a scope. To hold it
 * inside, put TP_FP_BARRIER(variable); on each operand after entering and on each result before
 * leaving. Calls into another library, and arrays that came from outside, need none. */
#define TP_FP_BARRIER(variable) __asm__ volatile("" : "+m"(variable) : : "memory")

#endif
