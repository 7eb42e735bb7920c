/* The forked processes that help a worker with a sweep. Linux-only: affinity, and the signal at a
 * parent's death. */
#include "source/sweep_crew.h"

#include "os/emulation.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

size_t tpi_core_count(void)
{
    /* qemu 7.2 aborts when the fork of a threaded process starts a thread, as the watchdog is. */
    cpu_set_t cores;
    if (tpi_emulator() || sched_getaffinity(0, sizeof cores, &cores) != 0)
        return 1;
    return (size_t)CPU_COUNT(&cores);
}

void *tpi_map_shared(size_t size)
{
    void *const memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void tpi_unmap_shared(void *memory, size_t size)
{
    if (memory)
        munmap(memory, size);
}

bool tpi_fork_hand(tpi_hand *hand)
{
    const pid_t parent = getpid();
    fflush(stdout);
    const pid_t child = fork();
    if (child != 0) {
        hand->process = child;
        return false;
    }
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    return true;
}

static bool end_trial(tpi_hand *hand, tpi_hand_state state)
{
    tpi_hand_state expected = TPI_HAND_ON_TRIAL;
    return __atomic_compare_exchange_n(&hand->state, &expected, state, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
}

bool tpi_hire(tpi_hand *hand)
{
    return end_trial(hand, TPI_HAND_HIRED);
}

void tpi_dismiss(tpi_hand *hand)
{
    if (hand->process <= 0)
        return;
    /* If the program has reaped the child itself, the number may be another's by now. */
    const bool lives = waitpid(hand->process, NULL, WNOHANG) == 0;
    if (lives && end_trial(hand, TPI_HAND_DISMISSED))
        kill(hand->process, SIGKILL);
    while (lives && waitpid(hand->process, NULL, 0) < 0 && errno == EINTR)
        continue;
    hand->process = 0;
}
