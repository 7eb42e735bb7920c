/* The forked processes that help a worker with a sweep. */
#ifndef TPI_SOURCE_SWEEP_CREW_H
#define TPI_SOURCE_SWEEP_CREW_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef enum tpi_hand_state {
    TPI_HAND_ON_TRIAL,
    TPI_HAND_HIRED,
    TPI_HAND_DISMISSED,
} tpi_hand_state;

/* It lies in memory that both processes share, and starts zeroed. */
typedef struct tpi_hand {
    pid_t process;
    tpi_hand_state state;
} tpi_hand;

/* The cores that a sweep may use: one under an emulator. */
size_t tpi_core_count(void);

/* Zeroed memory that forked processes share; null if the system refuses. */
void *tpi_map_shared(size_t size);
void tpi_unmap_shared(void *memory, size_t size);

/* Forks, and is true in the child, which dies with its parent and must end with _exit. */
bool tpi_fork_hand(tpi_hand *hand);

/* For the child, before it takes any work. False if that is too late. */
bool tpi_hire(tpi_hand *hand);

/* Waits for a child that was hired to end, and kills one that was not. */
void tpi_dismiss(tpi_hand *hand);

#endif
