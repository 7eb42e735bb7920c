/* The 16-byte path, which every CPU has: SSE2, NEON, or plain C. */
#define VECTOR_BYTES 16
#define PATH_TARGET
#include "compare/vector/entries.h"

#ifdef __SSE2__
const tpi_path tpi_path_baseline = {.tier = TP_TIER_SSE2, PATH_ENTRIES};
#elif defined __ARM_NEON
const tpi_path tpi_path_baseline = {.tier = TP_TIER_NEON, PATH_ENTRIES};
#else
const tpi_path tpi_path_baseline = {.tier = TP_TIER_SCALAR, PATH_ENTRIES};
#endif
