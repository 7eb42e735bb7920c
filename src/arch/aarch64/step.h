/* Steps with breakpoints. Include arch/step.h, which describes these definitions. */
#ifndef TPI_ARCH_AARCH64_STEP_H
#define TPI_ARCH_AARCH64_STEP_H

#define TPI_HANDLER TPI_ISOLATED

/* AArch64 lets only a debugger step, so a breakpoint is planted wherever an instruction can lead.
 */
enum {
    TPI_STEPS_IN_HARDWARE = false,
    TPI_STEPPING_PROTECTION = PROT_WRITE,
    TPI_LARGEST_PAGE = 65536,
    TPI_LINK_REGISTER = 30,
    TPI_MOST_SUCCESSORS = 2,
};

static struct {
    uint32_t *address[TPI_MOST_SUCCESSORS];
    uint32_t original[TPI_MOST_SUCCESSORS];
    int count;
} tpi_planted;

TPI_ISOLATED static long tpi_system_call(long number, uintptr_t a, uintptr_t b, uintptr_t c)
{
    register long x8 __asm__("x8") = number;
    register uintptr_t x0 __asm__("x0") = a;
    register uintptr_t x1 __asm__("x1") = b;
    register uintptr_t x2 __asm__("x2") = c;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return (long)x0;
}

TPI_ISOLATED static uintptr_t tpi_program_counter(const ucontext_t *context)
{
    return context->uc_mcontext.pc;
}

TPI_ISOLATED static void tpi_write_code(uint32_t *address, uint32_t word)
{
    *address = word;
    __asm__ volatile("dc cvau, %0; dsb ish; ic ivau, %0; dsb ish" : : "r"(address) : "memory");
}

TPI_ISOLATED static bool tpi_end_step(ucontext_t *context, int code)
{
    bool was_planted = false;
    while (tpi_planted.count > 0) {
        const int last = --tpi_planted.count;
        was_planted |= (uintptr_t)tpi_planted.address[last] == context->uc_mcontext.pc;
        tpi_write_code(tpi_planted.address[last], tpi_planted.original[last]);
    }
    return was_planted && code == TRAP_BRKPT;
}

TPI_ISOLATED static void tpi_plant(uintptr_t address, tpi_address_test *may_plant)
{
    const uint32_t brk = 0xd4200000;
    if (!may_plant(address))
        return;
    tpi_planted.address[tpi_planted.count] = (uint32_t *)address;
    tpi_planted.original[tpi_planted.count++] = *(uint32_t *)address;
    tpi_write_code((uint32_t *)address, brk);
}

/* Where a branch leads, whose offset is `width` bits from bit `lowest`. */
TPI_ISOLATED static uintptr_t tpi_branch_target(uintptr_t address, int lowest, int width)
{
    const uint32_t word = *(const uint32_t *)address;
    const intptr_t offset = (int32_t)(word << (32 - lowest - width)) >> (32 - width);
    return address + (uintptr_t)offset * sizeof word;
}

/* The encodings are those of the Arm Architecture Reference Manual, "Branches". */
TPI_ISOLATED static bool tpi_step(ucontext_t *context, tpi_address_test *may_plant)
{
    mcontext_t *const machine = &context->uc_mcontext;
    const uintptr_t here = machine->pc;
    const uint32_t word = *(const uint32_t *)here;
    const bool is_b_or_bl = (word & 0x7c000000) == 0x14000000;
    const bool is_br_blr_or_ret = (word & 0xff9ffc1f) == 0xd61f0000;
    if (is_b_or_bl || is_br_blr_or_ret) {
        machine->pc = is_b_or_bl ? tpi_branch_target(here, 0, 26) : machine->regs[word >> 5 & 31];
        if (word >> (is_b_or_bl ? 31 : 21) & 1)
            machine->regs[TPI_LINK_REGISTER] = here + sizeof word;
        return false;
    }
    const bool is_b_cond_or_cbz =
        (word & 0xff000000) == 0x54000000 || (word & 0x7e000000) == 0x34000000;
    const bool is_tbz = (word & 0x7e000000) == 0x36000000;
    if (is_b_cond_or_cbz || is_tbz)
        tpi_plant(tpi_branch_target(here, 5, is_tbz ? 14 : 19), may_plant);
    tpi_plant(here + sizeof word, may_plant);
    return true;
}

/* Only a process with threads needs it, and such a one is not followed here. */
TPI_ISOLATED static void tpi_step_from_here(void)
{
}

#endif
