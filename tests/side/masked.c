/* Tests what a process sees under the CPUID mask. */
#include "side/library.h"

#include <tierparity/criterion.h>

#include <cpuid.h>
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/platform/x86.h>

#define MASKED .via = tp_via_cpuid, .tiers = "sse2,avx2"

static bool expects_avx2(void)
{
    return tp_current_tier() >= TP_TIER_AVX2;
}

ParityTest(mask, reaches_the_program_and_glibc, .via = tp_via_cpuid)
{
    const tp_tier tier = tp_current_tier();
    cr_expect_eq(tp_cpu_tier(), tier);
    cr_expect_eq(!!__builtin_cpu_supports("ssse3"), tier >= TP_TIER_SSSE3);
    cr_expect_eq(!!__builtin_cpu_supports("sse4.2"), tier >= TP_TIER_SSE4);
    cr_expect_eq(!!__builtin_cpu_supports("avx"), tier >= TP_TIER_AVX);
    cr_expect_eq(!!__builtin_cpu_supports("fma"), tier >= TP_TIER_AVX2);
    cr_expect_eq(!!__builtin_cpu_supports("avx512bw"), tier >= TP_TIER_AVX512);
    cr_expect_eq(!!__builtin_cpu_supports("gfni"), tier >= TP_TIER_AVX512ICL);
    cr_expect_not(__builtin_cpu_supports("avx512bf16"));
    cr_expect_not(__builtin_cpu_supports("sse4a"));
    cr_expect_eq(CPU_FEATURE_ACTIVE(AVX2), tier >= TP_TIER_AVX2);
    if (tier >= TP_TIER_AVX) {
        uint32_t xcr0;
        __asm__ volatile("xgetbv" : "=a"(xcr0) : "c"(0) : "edx");
        cr_expect_eq(xcr0, tier >= TP_TIER_AVX512 ? 0xe7 : 0x07);
    }
}

ParityTest(mask, reaches_libraries, MASKED)
{
    cr_expect_eq(library_sees_avx2(), expects_avx2());
    void *const module = dlopen(MODULE, RTLD_NOW);
    cr_assert_not_null(module, "%s", dlerror());
    bool (*sees_avx2)(void);
    *(void **)&sees_avx2 = dlsym(module, "library_sees_avx2");
    cr_assert_neq(sees_avx2, library_sees_avx2);
    cr_expect_eq(sees_avx2(), expects_avx2());
}

/* cpuid(leaf), as an assembler leaves it: with no unwind information. */
__asm__(".text\nbare_cpuid_ebx: push %rbx; mov %edi, %eax; xor %ecx, %ecx; cpuid\n"
        "mov %ebx, %eax; pop %rbx; ret");
uint32_t bare_cpuid_ebx(uint32_t leaf) __attribute__((visibility("hidden")));

ParityTest(mask, tells_instructions_from_other_bytes, MASKED)
{
    cr_expect_eq(!!(bare_cpuid_ebx(7) & bit_AVX2), expects_avx2());
    uint32_t constant;
    __asm__ volatile("mov $0x1122a20f, %0" : "=r"(constant));
    const volatile uint32_t half = 0x1122a20e / 2;
    cr_expect_eq(constant, 2 * half + 1);
}

static sigjmp_buf recovery;

static void recover(int number)
{
    siglongjmp(recovery, number);
}

static void expect_both_to_work(void)
{
    volatile bool is_answered = false;
    if (sigsetjmp(recovery, true) == 0) {
        cr_expect_eq(library_sees_avx2(), expects_avx2());
        is_answered = true;
        __asm__ volatile("ud2");
        cr_assert_fail();
    }
    cr_expect(is_answered);
}

ParityTest(mask, shares_sigill_with_the_program, MASKED)
{
    signal(SIGILL, recover);
    expect_both_to_work();
    struct sigaction old;
    sigaction(SIGILL, &(struct sigaction){.sa_handler = recover}, &old);
    cr_expect_eq(old.sa_handler, recover);
    expect_both_to_work();
    sysv_signal(SIGILL, SIG_IGN);
    cr_expect_eq(library_sees_avx2(), expects_avx2());
}

ParityTest(mask, keeps_an_illegal_instruction_fatal, MASKED, .signal = SIGILL)
{
    __asm__ volatile("ud2");
}

static void *detect_deaf(void *sees_avx2)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    *(bool *)sees_avx2 = library_sees_avx2();
    return NULL;
}

ParityTest(mask, reaches_a_thread_that_blocks_signals, MASKED)
{
    pthread_t thread;
    bool sees_avx2 = !expects_avx2();
    cr_assert_eq(pthread_create(&thread, NULL, detect_deaf, &sees_avx2), 0);
    pthread_join(thread, NULL);
    cr_expect_eq(sees_avx2, expects_avx2());
}

/* Present only under AddressSanitizer, which takes the place of glibc's string functions. */
extern void __asan_describe_address(void *address) __attribute__((weak));

/* This fails unless the survey finds that glibc chose another function. */
ParityTest(mask, moves_the_string_functions, MASKED)
{
    if (__asan_describe_address)
        cr_skip_test("memmove is the sanitizer's");
    TP_LENGTH(n, .max = 300);
    TP_IN(uint8_t, in, n);
    TP_OUT(uint8_t, out, n);
    void *(*volatile const move)(void *, const void *, size_t) = memmove;
    move(out, in, n);
}
