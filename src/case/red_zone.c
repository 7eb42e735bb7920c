/* Finds code that keeps data below the red zone. */
#include "case/red_zone.h"

#include "arch/interrupt.h"
#include "case/call.h"

#include <pthread.h>

enum {
    KEPT_WORDS = TPI_STACK_KEPT / sizeof(uint64_t),
    /* The trampoline's frame, and the arguments on the stack, take less than this. */
    FRAME_WORDS = 512,
    OVERWRITTEN = 0xc7,
};

/* A signal handler has no other way to reach it. */
static struct {
    size_t depth; /* in bytes below the stack pointer at the call, which wrote the deepest */
    size_t call;  /* its number */
    bool is_interrupting;
    unsigned left;
    struct sigaction previous;
} watch;

void tpi_start_measuring_stack(void)
{
    watch.depth = 0;
}

__attribute__((noinline, no_sanitize("address"))) static void fill_stack(uint64_t word)
{
    uint64_t words[KEPT_WORDS + FRAME_WORDS];
    for (size_t i = 0; i < KEPT_WORDS + FRAME_WORDS; i++)
        words[i] = word;
    __asm__ volatile("" : : "r"(words) : "memory");
}

static bool is_trap_blocked(void)
{
    sigset_t blocked;
    return pthread_sigmask(SIG_BLOCK, NULL, &blocked) != 0 || sigismember(&blocked, SIGTRAP);
}

void tpi_prepare_stack(tpi_pending_call *call)
{
    if (!tpi_can_interrupt())
        return;
    if (watch.is_interrupting && call->number == watch.call && !is_trap_blocked())
        call->function = tpi_interrupted(call->function);
    fill_stack(call->junk->scratch[0]);
}

/* The words lie in no frame that a sanitizer knows of. */
__attribute__((no_sanitize("address"))) void tpi_measure_stack(const tpi_pending_call *call)
{
    if (!tpi_can_interrupt() || watch.is_interrupting)
        return;
    const uint64_t *const words = tpi_calls.stack_before - KEPT_WORDS;
    tpi_take_as_initialised(words, TPI_STACK_KEPT);
    size_t untouched = 0;
    while (untouched < KEPT_WORDS && words[untouched] == call->junk->scratch[0])
        untouched++;
    const size_t depth = (KEPT_WORDS - untouched) * sizeof *words;
    if (depth > watch.depth) {
        watch.depth = depth;
        watch.call = call->number;
    }
}

static void pass_on(int number, siginfo_t *info, void *context)
{
    if (watch.previous.sa_flags & SA_SIGINFO) {
        watch.previous.sa_sigaction(number, info, context);
    } else {
        sigaction(number, &watch.previous, NULL);
        raise(number);
    }
}

/* Interruptions end once the function has returned, or has claimed all the stack that it writes. */
__attribute__((no_sanitize("address"))) TPI_SIGNAL_HANDLER static void
on_trap(int number, siginfo_t *info, void *context)
{
    const uintptr_t stack = tpi_interrupted_stack(info, context);
    if (!stack) {
        pass_on(number, info, context);
        return;
    }
    const uintptr_t top = (uintptr_t)tpi_calls.stack_before;
    const uintptr_t deepest = top - watch.depth;
    const bool is_wanted = watch.left > 0 && stack < top && stack - TPI_RED_ZONE > deepest;
    for (uintptr_t at = deepest; is_wanted && at + sizeof(uint64_t) <= stack - TPI_RED_ZONE;
         at += sizeof(uint64_t))
        *(volatile uint64_t *)at = UINT64_C(0x0101010101010101) * OVERWRITTEN;
    watch.left -= is_wanted;
    tpi_resume_interrupted(context, is_wanted);
}

bool tpi_start_interrupting(unsigned count)
{
    /* The call itself pushes the return address. */
    if (watch.depth <= sizeof(void *) + TPI_RED_ZONE)
        return false;
    const struct sigaction action = {.sa_sigaction = on_trap,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    watch.left = count;
    watch.is_interrupting = sigaction(SIGTRAP, &action, &watch.previous) == 0;
    return watch.is_interrupting;
}

void tpi_stop_interrupting(void)
{
    watch.is_interrupting = false;
    sigaction(SIGTRAP, &watch.previous, NULL);
}

bool tpi_is_interrupting(void)
{
    return watch.is_interrupting;
}
