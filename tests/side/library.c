/* A library with a dispatcher of its own, for routes to reach. */
#include "side/library.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

typedef uint8_t bytes16 __attribute__((vector_size(16)));

__attribute__((noinline)) static void add_plain(uint8_t *out, const uint8_t *in, size_t n)
{
    for (volatile size_t i = 0; i < n; i++)
        out[i] = (uint8_t)(in[i] + 1);
}

__attribute__((noinline)) static void add_vector(uint8_t *out, const uint8_t *in, size_t n)
{
    size_t i = 0;
    for (bytes16 lanes; i + sizeof lanes <= n; i += sizeof lanes) {
        memcpy(&lanes, in + i, sizeof lanes);
        lanes += 1;
        memcpy(out + i, &lanes, sizeof lanes);
    }
    add_plain(out + i, in + i, n - i);
}

static library_function *look_up(void)
{
    const char *const name = getenv("LIBRARY_TIER");
    if (!name)
        return add_plain;
    if (strcmp(name, "plain") == 0)
        return add_plain;
    if (strcmp(name, "vector") == 0)
        return add_vector;
    fprintf(stderr, "library: no tier is called %s\n", name);
    return add_plain;
}

static library_function *kernel;

__attribute__((constructor)) static void load(void)
{
    if (getenv("LIBRARY_REFUSES")) {
        fputs("library: this CPU is too old\n", stderr);
        _exit(3);
    }
    kernel = look_up();
}

const char *library_tier(void)
{
    return kernel == add_vector ? "vector" : "plain";
}

void library_add(uint8_t *out, const uint8_t *in, size_t n)
{
    kernel(out, in, n);
}

void library_add_when_long(uint8_t *out, const uint8_t *in, size_t n)
{
    (n < 500 ? add_plain : kernel)(out, in, n);
}

void library_add_by_name(uint8_t *out, const uint8_t *in, size_t n)
{
    look_up()(out, in, n);
}

/* One function with no vector instruction: only its loops tell the kernels apart. */
void library_add_inline(uint8_t *out, const uint8_t *in, size_t n)
{
    if (kernel == add_vector)
        for (volatile size_t left = n; left > 0; left--)
            out[n - left] = (uint8_t)(in[n - left] + 1);
    else
        for (volatile size_t i = 0; i < n; i++)
            out[i] = (uint8_t)(in[i] + 1);
}

/* A loop of its own reads the name, and another runs only if that is wrong. */
void library_add_by_letters(uint8_t *out, const uint8_t *in, size_t n)
{
    const volatile char *name = getenv("LIBRARY_TIER");
    if (name && *name != 'p')
        while (*name)
            name++;
    kernel(out, in, n);
}

/* A page away from the kernels, as in any library that has this much to set up. */
__attribute__((noinline, section("far_text"), aligned(4096))) static void set_up(void)
{
    for (volatile int i = 0; i < 200000; i++)
        continue;
}

void library_add_after_set_up(uint8_t *out, const uint8_t *in, size_t n)
{
    set_up();
    kernel(out, in, n);
}

static struct {
    uint8_t *out;
    const uint8_t *in;
    size_t n;
    sem_t ordered;
    sem_t done;
} job;

static void *do_job(void *unused)
{
    kernel(job.out, job.in, job.n);
    return unused;
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *work(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (;;) {
        await(&job.ordered);
        do_job(unused);
        sem_post(&job.done);
    }
    return unused;
}

static void start_once(bool *started, void *(*function)(void *))
{
    pthread_t thread;
    if (!*started && pthread_create(&thread, NULL, function, NULL) != 0)
        abort();
    *started = true;
}

static void set_job(uint8_t *out, const uint8_t *in, size_t n)
{
    job.out = out;
    job.in = in;
    job.n = n;
}

void library_add_in_pool(uint8_t *out, const uint8_t *in, size_t n)
{
    static bool started;
    if (!started) {
        sem_init(&job.ordered, false, 0);
        sem_init(&job.done, false, 0);
    }
    start_once(&started, work);
    set_job(out, in, n);
    sem_post(&job.ordered);
    await(&job.done);
}

void library_add_in_new_thread(uint8_t *out, const uint8_t *in, size_t n)
{
    pthread_t thread;
    set_job(out, in, n);
    if (pthread_create(&thread, NULL, do_job, NULL) != 0 || pthread_join(thread, NULL) != 0)
        abort();
}

static volatile double load_average;

/* Its period differs from process to process, as does whether a survey happens to see it. */
static void *keep_time(void *unused)
{
    for (;;) {
        usleep(200U << (unsigned)getpid() % 8);
        load_average = load_average * 0.9 + 0.1;
    }
    return unused;
}

void library_add_noisily(uint8_t *out, const uint8_t *in, size_t n)
{
    static bool started;
    static volatile unsigned heads;
    start_once(&started, keep_time);
    uint8_t *const copy = malloc(n + 1 + (size_t)getpid() % 4096);
    if (!copy)
        abort();
    if ((uintptr_t)copy & 0x1000)
        heads++;
    printf("library: adding to %zu bytes at %p\n", n, (void *)copy);
    kernel(out, memcpy(copy, in, n), n);
    free(copy);
}

bool library_sees_avx2(void)
{
    unsigned words[4] = {0};
#ifdef __x86_64__
    __get_cpuid_count(7, 0, &words[0], &words[1], &words[2], &words[3]);
#endif
    return words[1] >> 5 & 1;
}
