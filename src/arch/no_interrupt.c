/* For the architectures on which only a debugger can step a program. */
#include "arch/interrupt.h"

#define UNUSED __attribute__((unused))

bool tpi_can_interrupt(void)
{
    return false;
}

tp_function_ tpi_interrupted(tp_function_ function)
{
    return function;
}

uintptr_t tpi_interrupted_stack(const siginfo_t *info UNUSED, const ucontext_t *context UNUSED)
{
    return 0;
}

void tpi_resume_interrupted(ucontext_t *context UNUSED, bool wanted UNUSED)
{
}
