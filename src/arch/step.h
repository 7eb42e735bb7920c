/* Stops a thread after each instruction, from its own signal handlers. Each folder's step.h
 * defines:
 *
 *   tpi_step                 makes the interrupted thread raise SIGTRAP after one more instruction
 *   tpi_end_step             undoes that, and says whether it explains a SIGTRAP
 *   tpi_step_from_here       starts stepping the calling thread, outside any handler
 *   tpi_program_counter      where the interrupted thread is
 *   tpi_system_call          a system call that does not go through libc
 *   TPI_HANDLER              the attributes of a signal handler
 *   TPI_STEPS_IN_HARDWARE    false if stepping writes breakpoints into the code
 *   TPI_STEPPING_PROTECTION  what a page of code needs for that, beyond its own protection
 *   TPI_LARGEST_PAGE         the largest base page size that Linux may use */
#ifndef TPI_ARCH_STEP_H
#define TPI_ARCH_STEP_H

#include "arch/host.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>

/* Marks code that runs while the rest of the program cannot. It has pages of its own, and must call
 * nothing outside them, not even through the PLT or a sanitizer. */
#define TPI_ISOLATED                                                \
    __attribute__((section("tpi_isolated"), no_instrument_function, \
                   no_sanitize("address", "undefined", "thread"), unused))

/* `may_plant` says whether the code at an address may be overwritten for a moment. */
typedef bool tpi_address_test(uintptr_t address);

/* Linux kills a thread that faults or traps with the signal blocked. */
TPI_ISOLATED static void tpi_unblock_faults(ucontext_t *context)
{
    context->uc_sigmask.__val[0] &= ~(1UL << (SIGTRAP - 1) | 1UL << (SIGSEGV - 1));
}

#include TPI_HOST_STEP_HEADER

#endif
