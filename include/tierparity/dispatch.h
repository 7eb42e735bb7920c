/* The dispatcher: one function per tier, and a call that picks the best that the CPU can run.
 *
 * Release builds link tierparity-dispatch. Test builds define TP_TEST_HOOKS and link tierparity,
 * which adds the override and the checked call. */
#ifndef TIERPARITY_DISPATCH_H
#define TIERPARITY_DISPATCH_H

#include "internal/kernel.h"
#include "tier.h"

/* TP_KERNEL(name, scalar_function, TP_AVX2(function), ...);
 *
 * Declares a kernel for this source file. Every function must have the scalar function's type.
 * Entries for another architecture vanish, so their functions need not be declared. On an
 * architecture with no tiers, the scalar function is all that is left. */
#define TP_KERNEL(name, ...) TPI_KERNEL_OF(name, __VA_ARGS__)

#define TP_SSE2(function) (TPI_X86, TP_TIER_SSE2, function)
#define TP_SSSE3(function) (TPI_X86, TP_TIER_SSSE3, function)
#define TP_SSE4(function) (TPI_X86, TP_TIER_SSE4, function)
#define TP_AVX(function) (TPI_X86, TP_TIER_AVX, function)
#define TP_AVX2(function) (TPI_X86, TP_TIER_AVX2, function)
#define TP_AVX512(function) (TPI_X86, TP_TIER_AVX512, function)
#define TP_AVX512ICL(function) (TPI_X86, TP_TIER_AVX512ICL, function)
#define TP_NEON(function) (TPI_ARM, TP_TIER_NEON, function)
#define TP_DOTPROD(function) (TPI_ARM, TP_TIER_DOTPROD, function)
#define TP_I8MM(function) (TPI_ARM, TP_TIER_I8MM, function)
#define TP_SVE(function) (TPI_ARM, TP_TIER_SVE, function)
#define TP_SVE2(function) (TPI_ARM, TP_TIER_SVE2, function)
#define TP_RVV(function) (TPI_RISCV, TP_TIER_RVV, function)

/* TP_CALL(name, arguments...) calls the kernel's best entry, and is an expression of its result
 * type. It is safe from any thread, the first call too. A test build also checks that the entry
 * leaves registers, stack and floating-point state as the ABI demands. */
#define TP_CALL(...) TPI_CALL(TPI_FIRST(__VA_ARGS__), (TPI_REST(__VA_ARGS__)), __VA_ARGS__)

/* TP_CALL_PTR(function, arguments...) is the same call through any function pointer. */
#define TP_CALL_PTR(...) TPI_CALL_PTR(TPI_FIRST(__VA_ARGS__), (TPI_REST(__VA_ARGS__)), __VA_ARGS__)

/* The attribute that lets one function use a tier's instructions: TP_TARGET(avx2) void f(...).
 * It adds to what the command line allows. For rvv it needs gcc 14 or clang 18. */
#define TP_TARGET(tier) __attribute__((target(TPI_FEATURES_##tier)))

/* TP_AUTOVERSION(result, name, (parameters), (arguments), tiers...) { body }
 *
 * Compiles one body for the baseline and for each tier, and declares the kernel `name` over them.
 * Build with -ffp-contract=off, or the compiler fuses a * b + c on the tiers that can. gcc needs
 * -O3 or -ftree-vectorize to vectorise most loops. A compiler that lacks TP_TARGET(rvv) leaves
 * that tier out. */
#define TP_AUTOVERSION(result, name, parameters, arguments, ...)                              \
    __attribute__((always_inline)) static inline result tp_body_##name parameters;            \
    TPI_DEFINE_VERSION(, scalar, result, name, parameters, arguments)                         \
    TPI_EACH(TPI_VERSION, (result, name, parameters, arguments), __VA_ARGS__)                 \
    TPI_KERNEL_OF(name,                                                                       \
                  tp_version_##name##_scalar TPI_EACH(TPI_VERSION_ENTRY, name, __VA_ARGS__)); \
    static inline result tp_body_##name parameters

/* The best tier that the CPU and, in a test build, the override allow. Code with a function table
 * of its own fills the table from this. */
#define tp_current_tier() tp_cpu_tier()

/* Test builds only:
 *
 * TP_MAX_TIER(tier); lowers this thread's tier to the end of the enclosing block. It nests, and it
 * never raises the tier. */

/* ParityKernel(suite, kernel, roles...); is a whole test of a kernel; see <tierparity/parity.h>.
 * It may stand beside the kernel, since it vanishes from release builds. */
#define ParityKernel(...) struct tp_kernel_

#endif

#ifdef TP_TEST_HOOKS
#include "internal/hooks.h"
#endif
