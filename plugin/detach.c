/* Keeps a worker's fork away from the runner, whose socket it shares with the worker. The worker
 * runs again what such a fork leaves unfinished, so no message is lost. */
#define TPI_PLUGIN
#include "detach.h"

#include "os/patch.h"

#include <stdint.h>

#include <criterion/criterion.h>
#include <criterion/internal/assert/types.h>
#include <unistd.h>

static void leave(void)
{
    _exit(EXIT_SUCCESS);
}

void tpi_detach_from_runner(void)
{
    typedef void (*function)(void);
    const function senders[] = {
        (function)criterion_send_assert,
        (function)cri_assert_node_send,
        (function)criterion_skip_test,
        (function)criterion_test_die,
        (function)cr_log,
        criterion_abort_test,
    };
    for (size_t i = 0; i < sizeof senders / sizeof *senders; i++)
        if (!tpi_divert(senders[i], leave))
            leave();
}
