/* Reads a signal's context on riscv64 Linux. */
#include "arch/signal.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum {
    PROGRAM_COUNTER = 0, /* it takes the place of x0 */
    FIRST_ARGUMENT = 10,
};

/* Linux does not pass on the cause of a fault, so the instruction's opcode has to tell. */
tpi_access tpi_faulting_access(const ucontext_t *context)
{
    const char *const code = (const char *)context->uc_mcontext.__gregs[PROGRAM_COUNTER];
    /* After a wild jump there is no instruction. The system can try the address without a fault. */
    if (access(code, F_OK) != 0 && errno == EFAULT)
        return TPI_ACCESSED;
    uint16_t half;
    memcpy(&half, code, sizeof half);
    const bool is_compressed = (half & 3) != 3;
    if (is_compressed)
        return half >> 13 > 4 ? TPI_WROTE : half >> 13 < 4 ? TPI_READ : TPI_ACCESSED;
    const unsigned opcode = half & 0x7b; /* bit 2 chooses the register file */
    return opcode == 0x23 ? TPI_WROTE : opcode == 0x03 ? TPI_READ : TPI_ACCESSED;
}

uintptr_t tpi_breakpoint_address(const siginfo_t *info, const ucontext_t *context)
{
    return info->si_code == TRAP_BRKPT ? context->uc_mcontext.__gregs[PROGRAM_COUNTER] : 0;
}

void tpi_resume_at(ucontext_t *context, uintptr_t address)
{
    context->uc_mcontext.__gregs[PROGRAM_COUNTER] = address;
}

uintptr_t tpi_call_argument(const ucontext_t *context, unsigned number)
{
    return context->uc_mcontext.__gregs[FIRST_ARGUMENT + number];
}
