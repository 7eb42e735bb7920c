/* Steps with the trap flag. Include arch/step.h, which describes these definitions. */
#ifndef TPI_ARCH_X86_64_STEP_H
#define TPI_ARCH_X86_64_STEP_H

/* qemu gives a handler a misaligned stack. */
#define TPI_HANDLER TPI_ISOLATED __attribute__((force_align_arg_pointer))

enum {
    TPI_STEPS_IN_HARDWARE = true,
    TPI_STEPPING_PROTECTION = 0,
    TPI_LARGEST_PAGE = 4096,
    TPI_TRAP_FLAG = 0x100,
};

TPI_ISOLATED static long tpi_system_call(long number, uintptr_t a, uintptr_t b, uintptr_t c)
{
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
}

TPI_ISOLATED static uintptr_t tpi_program_counter(const ucontext_t *context)
{
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
}

/* Undoes tpi_step. Returns whether a SIGTRAP with this code can have been its doing. */
TPI_ISOLATED static bool tpi_end_step(ucontext_t *context, int code)
{
    const bool was_stepping = context->uc_mcontext.gregs[REG_EFL] & TPI_TRAP_FLAG;
    context->uc_mcontext.gregs[REG_EFL] &= ~TPI_TRAP_FLAG;
    /* qemu calls a step a breakpoint. */
    return code == TRAP_TRACE || (was_stepping && code == TRAP_BRKPT);
}

/* pthread_create, for one, blocks every signal. */
TPI_ISOLATED static void tpi_emulate_sigprocmask(ucontext_t *context)
{
    greg_t *const registers = context->uc_mcontext.gregs;
    const unsigned long *const set = (const unsigned long *)registers[REG_RSI];
    unsigned long *const old = (unsigned long *)registers[REG_RDX];
    unsigned long *const blocked = context->uc_sigmask.__val;
    const unsigned long before = *blocked;
    if (set && registers[REG_RDI] == SIG_UNBLOCK)
        *blocked &= ~*set;
    else if (set)
        *blocked = registers[REG_RDI] == SIG_BLOCK ? before | *set : *set;
    tpi_unblock_faults(context);
    if (old)
        *old = before;
    registers[REG_RAX] = 0;
    registers[REG_RIP] += 2;
}

/* Arranges a SIGTRAP after the next instruction and returns true, or carries it out and returns
 * false. */
TPI_ISOLATED static bool tpi_step(ucontext_t *context, tpi_address_test *may_plant)
{
    (void)may_plant;
    greg_t *const registers = context->uc_mcontext.gregs;
    const uint8_t *const code = (const uint8_t *)registers[REG_RIP];
    if (registers[REG_RAX] == SYS_rt_sigprocmask && code[0] == 0x0f && code[1] == 0x05) {
        tpi_emulate_sigprocmask(context);
        return false;
    }
    registers[REG_EFL] |= TPI_TRAP_FLAG;
    return true;
}

TPI_ISOLATED static void tpi_step_from_here(void)
{
    /* The pushed flags must not land in the red zone. */
    __asm__ volatile("sub $128, %%rsp; pushfq; orl %0, (%%rsp); popfq; add $128, %%rsp"
                     :
                     : "i"(TPI_TRAP_FLAG)
                     : "cc", "memory");
}

#endif
