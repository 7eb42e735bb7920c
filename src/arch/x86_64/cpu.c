/* Reads the features of an x86-64 CPU with CPUID and XGETBV. */
#include "arch/cpu.h"

#ifdef HAVE_CPUID
#include <libcpuid.h>
#else
#include <cpuid.h>

/* For systems that have no libcpuid, as is usual with mingw-w64 and musl. */
enum {
    EAX,
    EBX,
    ECX,
    EDX
};
#define cpu_exec_cpuid(leaf, words) \
    __cpuid_count(leaf, 0, (words)[EAX], (words)[EBX], (words)[ECX], (words)[EDX])
#endif

/* Only the four leaves that the table uses are read: each one traps in a virtual machine. */
tpi_cpu tpi_read_cpu(void)
{
    const uint32_t osxsave = 1U << 27;
    uint32_t leaf0[4];
    uint32_t leaf1[4];
    uint32_t leaf7[4];
    uint32_t ext1[4];
    cpu_exec_cpuid(0, leaf0);
    cpu_exec_cpuid(1, leaf1);
    cpu_exec_cpuid(7, leaf7);
    cpu_exec_cpuid(0x80000001, ext1);

    uint32_t xcr0 = 0;
    if (leaf1[ECX] & osxsave)
        __asm__ volatile("xgetbv" : "=a"(xcr0) : "c"(0) : "edx");
    return (tpi_cpu){{
        [TPI_LEAF0_EAX] = leaf0[EAX],
        [TPI_LEAF1_ECX] = leaf1[ECX],
        [TPI_LEAF1_EDX] = leaf1[EDX],
        [TPI_LEAF7_EBX] = leaf7[EBX],
        [TPI_LEAF7_ECX] = leaf7[ECX],
        [TPI_EXT1_ECX] = ext1[ECX],
        [TPI_EXT1_EDX] = ext1[EDX],
        [TPI_XCR0] = xcr0,
    }};
}
