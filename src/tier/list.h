/* Tier names as people type them. */
#ifndef TPI_TIER_LIST_H
#define TPI_TIER_LIST_H

#include "tier/detect.h"

enum {
    TPI_MESSAGE_SIZE = 512
};

/* What a list such as "sse2,avx2,-avx512" says. */
typedef struct tpi_tier_list {
    tpi_tier_set named;
    tpi_tier_set left_out;
} tpi_tier_list;

/* Reads names or aliases in any case, separated by commas or white space. An empty list is the
 * empty set. On an unknown name, returns false with a message that lists the good ones. */
bool tpi_parse_tier_list(const char *list, tpi_tier_list *parsed, char error[TPI_MESSAGE_SIZE]);

/* A list that only leaves tiers out stands for the rest of `usual`. */
static inline tpi_tier_set tpi_tiers_in_list(tpi_tier_list list, tpi_tier_set usual)
{
    return list.named || !list.left_out ? list.named : usual & ~list.left_out;
}

/* The two together, where every tier is usual. */
bool tpi_parse_tiers(const char *list, tpi_tier_set *set, char error[TPI_MESSAGE_SIZE]);

/* Writes the names in a set, such as "sse2, avx2". */
void tpi_name_tiers(tpi_tier_set set, char text[TPI_MESSAGE_SIZE]);

/* Writes the features that `tier` needs and `cpu` lacks, such as "AVX512F, AVX512CD". */
void tpi_name_missing(const tpi_cpu *cpu, tp_tier tier, char text[TPI_MESSAGE_SIZE]);

#endif
