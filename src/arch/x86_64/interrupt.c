/* Interrupts a function with the trap flag. */
#include "arch/interrupt.h"

#include "arch/x86_64/trap_flag.h"

/* In call.S. */
void tpi_stepping_entry(void);
__attribute__((visibility("hidden"))) tp_function_ tpi_stepped_function;

bool tpi_can_interrupt(void)
{
    return true;
}

tp_function_ tpi_interrupted(tp_function_ function)
{
    tpi_stepped_function = function;
    return tpi_stepping_entry;
}

uintptr_t tpi_interrupted_stack(const siginfo_t *info, const ucontext_t *context)
{
    /* qemu calls a step a breakpoint. A real breakpoint has the code SI_KERNEL. */
    const bool is_step = info->si_code == TRAP_TRACE || info->si_code == TRAP_BRKPT;
    return is_step ? (uintptr_t)context->uc_mcontext.gregs[REG_RSP] : 0;
}

__attribute__((no_sanitize("address"))) void tpi_resume_interrupted(ucontext_t *context,
                                                                    bool wanted)
{
    /* A system call may block SIGTRAP, or start a thread that inherits the flag. A breakpoint may
     * stand in the place of one. The next instruction is mapped unless the code has jumped wild,
     * which then is a crash here instead. */
    const uint8_t *const next = (const uint8_t *)context->uc_mcontext.gregs[REG_RIP];
    if (!wanted || next[0] == 0xcc || (next[0] == 0x0f && next[1] == 0x05))
        context->uc_mcontext.gregs[REG_EFL] &= ~TPI_EFLAGS_TRAP;
}
