/* Lets a process survive code that crashes or calls exit(), by jumping out of that code. */
#ifndef TPI_OS_TRAP_H
#define TPI_OS_TRAP_H

#include "arch/signal.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* Another process sends this to end code that has hung. */
#define TPI_INTERRUPT_SIGNAL SIGVTALRM

enum {
    TPI_TRAPPED_SIGNALS = 7
};

typedef enum tpi_trap_kind {
    TPI_NO_TRAP,
    TPI_TRAPPED_SIGNAL,
    TPI_TRAPPED_EXIT,
    TPI_TRAPPED_INTERRUPT,
} tpi_trap_kind;

typedef struct tpi_trap {
    tpi_trap_kind kind;
    int number; /* the signal, or the exit status */
    int code;   /* the signal's si_code */
    uintptr_t address;
    tpi_access access;
} tpi_trap;

/* The owner calls sigsetjmp on `resume`, and sets `is_armed` while the code runs. */
typedef struct tpi_traps {
    sigjmp_buf resume;
    bool is_armed;
    bool stopped_a_thread; /* the jump was on behalf of another thread, which never runs again */
    tpi_trap caught;
    pid_t process;
    pthread_t thread;
    bool exit_is_hooked;
    struct sigaction previous[TPI_TRAPPED_SIGNALS];
} tpi_traps;

/* For the calling thread. `traps` must last as long as the process. */
void tpi_install_traps(tpi_traps *traps);
void tpi_remove_traps(void);

/* Makes the thread that installed the traps resume. Any thread may call it. */
_Noreturn void tpi_jump_out(void);

/* What caused the latest jump, if it was a trap. It also makes ready for the next. */
tpi_trap tpi_take_trap(void);

#endif
