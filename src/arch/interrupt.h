/* Interrupts a function after each instruction, where a program can do that to itself. */
#ifndef TPI_ARCH_INTERRUPT_H
#define TPI_ARCH_INTERRUPT_H

#include <signal.h>
#include <tierparity/internal/kernel.h>

/* For a handler's definition. qemu gives it a misaligned stack. */
#if __has_attribute(force_align_arg_pointer)
#define TPI_SIGNAL_HANDLER __attribute__((force_align_arg_pointer))
#else
#define TPI_SIGNAL_HANDLER
#endif

/* Whether this architecture can. If not, none of the others is called. */
bool tpi_can_interrupt(void);

/* What to call in place of `function`, so that SIGTRAP follows each instruction from there on. */
tp_function_ tpi_interrupted(tp_function_ function);

/* The stack pointer, if this SIGTRAP is such an interruption; else 0. */
uintptr_t tpi_interrupted_stack(const siginfo_t *info, const ucontext_t *context);

/* Ends the interruptions unless they are `wanted`. It also does where going on would be unsafe. */
void tpi_resume_interrupted(ucontext_t *context, bool wanted);

#endif
