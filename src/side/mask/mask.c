/* The CPUID mask from outside: how to start a process under it, and how that process knows. */
#include "side/mask/mask.h"

#include "side/mask/features.h"
#include "side/mask/reach.h"
#include "tier/detect.h"

#include <cpuid.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/platform/x86.h>
#include <unistd.h>

#define MODULE_VARIABLE "TIERPARITY_CPUID_MODULE"

/* glibc's loader asks the CPU before any module can run. These are the features that its tunables
 * know; each must be named, since turning off AVX leaves AVX2 on. */
static const struct glibc_feature {
    const char *name;
    tp_tier tier; /* the lowest that has it, or TP_TIER_COUNT */
    unsigned index;
} glibc_features[] = {
#define FEATURE(name, tier)                   \
    {                                         \
#name, TP_TIER_##tier, x86_cpu_##name \
    }
    FEATURE(SSSE3, SSSE3),     FEATURE(SSE4_1, SSE4),     FEATURE(SSE4_2, SSE4),
    FEATURE(POPCNT, SSE4),     FEATURE(AVX, AVX),         FEATURE(AVX2, AVX2),
    FEATURE(FMA, AVX2),        FEATURE(BMI1, AVX2),       FEATURE(BMI2, AVX2),
    FEATURE(LZCNT, AVX2),      FEATURE(MOVBE, AVX2),      FEATURE(AVX512F, AVX512),
    FEATURE(AVX512CD, AVX512), FEATURE(AVX512BW, AVX512), FEATURE(AVX512DQ, AVX512),
    FEATURE(AVX512VL, AVX512), FEATURE(AVX512ER, COUNT),  FEATURE(AVX512PF, COUNT),
    FEATURE(FMA4, COUNT),      FEATURE(RTM, COUNT),
#undef FEATURE
};
enum {
    GLIBC_FEATURE_COUNT = sizeof glibc_features / sizeof *glibc_features
};

static bool includes(tp_tier tier, tp_tier lower)
{
    return tpi_tier_closure(tier) & tpi_tier_bit(lower);
}

static void lower_glibc(tp_tier tier, tpi_environment *environment)
{
    char tunable[GLIBC_FEATURE_COUNT * sizeof "-AVX512VL," * 2] = TPI_HWCAPS_TUNABLE;
    char *end = strchr(tunable, 0);
    /* memcpy goes by this preference and not by a feature. */
    if (!includes(tier, TP_TIER_AVX2))
        end = stpcpy(end, "-AVX_Fast_Unaligned_Load,");
    for (size_t i = 0; i < GLIBC_FEATURE_COUNT; i++)
        if (!includes(tier, glibc_features[i].tier))
            end = stpcpy(stpcpy(stpcpy(end, "-"), glibc_features[i].name), ",");
    end[-1] = 0;
    tpi_environment_append(environment, "GLIBC_TUNABLES", tunable);
}

static bool find_beside(const char *file, const char *relative, char path[PATH_MAX])
{
    char joined[PATH_MAX];
    const char *const slash = strrchr(file, '/');
    return slash &&
           snprintf(joined, sizeof joined, "%.*s/%s", (int)(slash - file), file, relative) > 0 &&
           realpath(joined, path);
}

/* An installed tree may have moved, the build tree has the module above the library and beside the
 * command, and a suite that links the library statically knows only where it was to be installed.
 */
static const char *find_module(char path[PATH_MAX])
{
    const char *const chosen = getenv(MODULE_VARIABLE);
    if (chosen && *chosen)
        return realpath(chosen, path) ? NULL : MODULE_VARIABLE " names no file";
    Dl_info library = {.dli_fname = ""};
    char program[PATH_MAX] = "";
    dladdr(glibc_features, &library);
    const bool is_command =
        realpath("/proc/self/exe", program) && !strcmp(basename(program), "tierparity");
    if ((is_command ? find_beside(program, TPI_MASK_MODULE, path) ||
                          find_beside(program, "../lib/tierparity/" TPI_MASK_MODULE, path)
                    : find_beside(library.dli_fname, "tierparity/" TPI_MASK_MODULE, path) ||
                          find_beside(library.dli_fname, "../" TPI_MASK_MODULE, path)) ||
        realpath(TPI_MODULE_FOLDER "/" TPI_MASK_MODULE, path))
        return NULL;
    return "the CPUID mask needs " TPI_MODULE_FOLDER "/" TPI_MASK_MODULE
           ", which is missing; if it is elsewhere, set " MODULE_VARIABLE " to its path";
}

const char *tpi_mask_prepare(tp_tier tier, tpi_environment *environment)
{
    char path[PATH_MAX];
    const char *const problem = find_module(path);
    if (problem)
        return problem;
    if (strchr(path, ':'))
        return "the path of " TPI_MASK_MODULE " holds a colon, which LD_AUDIT cannot express";
    /* Under `tierparity each`, this process has the module already. */
    const char *const modules = getenv("LD_AUDIT");
    if (!modules || !strstr(modules, "/" TPI_MASK_MODULE))
        tpi_environment_append(environment, "LD_AUDIT", path);
    tpi_environment_set(environment, TPI_MASK_VARIABLE, tp_tier_name(tier));
    lower_glibc(tier, environment);
    return NULL;
}

/* glibc's own x86_cpu_active shifts an int into its sign bit, which UBSan reports. */
static bool glibc_uses(unsigned index)
{
    return __x86_get_cpuid_feature_leaf(index / 128)->active_array[index / 32 % 4] >> index % 32 &
           1;
}

const char *tpi_mask_verify(tp_tier tier)
{
    tpi_cpuid answer;
    __cpuid(TPI_MASK_LEAF, answer.eax, answer.ebx, answer.ecx, answer.edx);
    if (answer.eax != TPI_MASK_LEAF || answer.ebx != tier)
        return "the dynamic loader did not load " TPI_MASK_MODULE
               "; tp_via_cpuid needs a dynamically linked program that is not set-user-ID";
    const tpi_cpu cpu = tpi_read_cpu();
    if (tpi_tiers_of(&cpu) != tpi_tier_closure(tier))
        return "under the CPUID mask, the CPU does not end at the route's tier";
    for (size_t i = 0; i < GLIBC_FEATURE_COUNT; i++)
        if (!includes(tier, glibc_features[i].tier) && glibc_uses(glibc_features[i].index))
            return "glibc ignored GLIBC_TUNABLES, so its own functions would not step down";
    return NULL;
}
