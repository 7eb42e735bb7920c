/* The hash from which every seeded choice is made. */
#ifndef TPI_BASE_RANDOM_H
#define TPI_BASE_RANDOM_H

#include <stdint.h>

/* Word number `index` of the stream `seed`. The constants are those of SplitMix64. */
static inline uint64_t tpi_random(uint64_t seed, uint64_t index)
{
    uint64_t word = seed + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

/* Maps a random word to a number below `limit`. */
static inline uint64_t tpi_below(uint64_t word, uint64_t limit)
{
    return (uint64_t)(__extension__((unsigned __int128)word * limit) >> 64);
}

#endif
