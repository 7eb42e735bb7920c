/* Correct kernels that coverage must not upset. coverage.sh reads what it says of each. */
#include <tierparity/criterion.h>

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#define VECTOR "sse2"
#else
#define VECTOR "neon"
#endif

/* No compiler may merge, inline or specialise these. */
#define KERNEL(name)           \
    uint64_t name(uint64_t x); \
    __attribute__((weak)) uint64_t name(uint64_t x)

/* `result` is what the function returns for each x up to `most`. */
#define COVERS(function, most, result, fixture)                                                 \
    static uint64_t reference_##function(uint64_t x)                                            \
    {                                                                                           \
        return result;                                                                          \
    }                                                                                           \
    ParityTest(covers, function, .tiers = VECTOR, .init = (fixture))                            \
    {                                                                                           \
        TP_EACH(uint64_t, x, 0, most);                                                          \
        const uint64_t y = TP_CALL_PTR(tp_current_tier() ? function : reference_##function, x); \
        TP_RESULT(y);                                                                           \
    }

uint64_t holed(uint64_t x);
uint64_t pooled(uint64_t x);
uint64_t tabled(uint64_t x);

COVERS(holed, 9, x + 1, NULL)
COVERS(pooled, 9, x + 2 * UINT64_C(0x909090c3), NULL)
COVERS(tabled, 1, 10 + 10 * x, NULL)

static volatile uint64_t sink;

/* It has one hole, which shows that it was covered. */
KERNEL(leaf)
{
    if (x == 12345)
        sink = 1; /* the hole */
    return x + 1;
}

/* A table's entry that is taken only once in a long time is still seen. */
KERNEL(switched)
{
    for (uint64_t i = 0; i <= 5000; i++)
        switch (i == 5000 ? x : sink & 1) {
            /* clang-format off */
        case 0: sink = 8; break;
        case 1: sink += 4; break;
        case 2: sink *= 6; break;
        case 3: sink ^= 2; break;
        case 4: sink <<= 1; break;
        case 5: sink -= 2; break;
        case 6: sink = leaf(1); break;
        case 7: sink |= 16; break; /* never taken */
        case 8: sink += 10; break;
        case 9: sink /= 3; break;
        case 10: sink *= sink; break;
        case 11: sink &= 6; break;
        case 12: sink = ~sink; break;
        default: __builtin_unreachable();
            /* clang-format on */
        }
    return x;
}
COVERS(switched, 6, x, NULL)

KERNEL(by_pointer)
{
    static uint64_t (*volatile const functions[])(uint64_t) = {holed, leaf};
    return functions[x == 9](x) - 1;
}
COVERS(by_pointer, 9, x, NULL)

KERNEL(with_libraries)
{
    void *const volatile memory = malloc(x + 1);
    free(memory);
    return (uint64_t)cbrt((double)(x * x * x) + 0.5);
}
COVERS(with_libraries, 9, x, NULL)

static void block_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
}

static void *work_once(void *x)
{
    block_signals();
    return (void *)leaf((uintptr_t)x);
}

KERNEL(in_new_thread)
{
    pthread_t thread;
    void *result = NULL;
    if (pthread_create(&thread, NULL, work_once, (void *)x) == 0)
        pthread_join(thread, &result);
    return (uintptr_t)result;
}
COVERS(in_new_thread, 9, x + 1, NULL)

static struct {
    sem_t ordered;
    sem_t done;
    uint64_t value;
} pool;

static void *work(void *unused)
{
    block_signals();
    while (sem_post(&pool.done) == 0 && TEMP_FAILURE_RETRY(sem_wait(&pool.ordered)) == 0)
        pool.value = leaf(pool.value);
    return unused;
}

static void start_pool(void)
{
    pthread_t thread;
    sem_init(&pool.ordered, false, 0);
    sem_init(&pool.done, false, 0);
    cr_assert_eq(pthread_create(&thread, NULL, work, NULL), 0);
    sem_wait(&pool.done);
}

KERNEL(in_pool)
{
    pool.value = x;
    sem_post(&pool.ordered);
    sem_wait(&pool.done);
    return pool.value;
}
COVERS(in_pool, 9, x + 1, start_pool)

KERNEL(in_fork)
{
    static bool has_forked;
    int status = 0;
    const pid_t child = has_forked ? -1 : fork();
    has_forked = true;
    if (child == 0)
        _exit((int)leaf(6));
    return child < 0 || (waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 7) ? x : 99;
}
COVERS(in_fork, 9, x, NULL)

static void count_signal(int number __attribute__((unused)))
{
    sink = leaf(sink);
}

KERNEL(with_handler)
{
    struct sigaction action = {.sa_handler = count_signal};
    struct sigaction old;
    sigfillset(&action.sa_mask);
    sigaction(SIGTRAP, &action, &old);
    sink = leaf(x);
    raise(SIGTRAP);
    sigaction(SIGTRAP, &old, NULL);
    return sink;
}
COVERS(with_handler, 9, x + 2, NULL)

/* Breakpoints cannot work in these two. */

KERNEL(with_system_call)
{
    const uint64_t all = UINT64_MAX;
    uint64_t old;
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, &old, sizeof all);
    const uint64_t result = leaf(x);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &old, NULL, sizeof all);
    return result;
}
COVERS(with_system_call, 9, x + 1, NULL)

static uint8_t image[24];

__attribute__((constructor)) static void copy_image(void)
{
    memcpy(image, (const void *)(uintptr_t)holed, sizeof image);
}

KERNEL(reading_code)
{
    const uint64_t result = holed(x);
    return memcmp(image, (const void *)(uintptr_t)holed, sizeof image) == 0 ? result : 0;
}
COVERS(reading_code, 9, x + 1, NULL)

#ifdef __x86_64__
KERNEL(with_popcnt)
{
    __asm__("popcnt %0, %0" : "+r"(x) : : "cc");
    return x;
}
COVERS(with_popcnt, 2, x > 0, NULL)

KERNEL(with_hints)
{
    __asm__("endbr64; prefetchw (%%rsp); inc %0; tzcnt %0, %0" : "+r"(x) : : "cc");
    return x;
}
COVERS(with_hints, 2, x == 1, NULL)
#endif
