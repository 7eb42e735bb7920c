/* Lets a long run end in good order when a person or a CI system asks it to. */
#include "os/interrupt.h"

#include "base/arithmetic.h"
#include "base/clock.h"

#include <pthread.h>
#include <signal.h>

/* timeout(1) sends its signal twice: to the process, and then to its group. */
static const int64_t milliseconds_of_one_request = 1000;

static const int signals[] = {SIGINT, SIGTERM};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned depth;
static struct sigaction saved[TPI_COUNT_OF(signals)];
static int64_t first_millisecond; /* or 0 */

static void note_interrupt(int number)
{
    const int64_t now = (int64_t)(1000 * tpi_wall_seconds()) + 1;
    int64_t first = 0;
    if (__atomic_compare_exchange_n(&first_millisecond, &first, now, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED) ||
        now - first < milliseconds_of_one_request)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

void tpi_catch_interrupts(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    pthread_mutex_lock(&lock);
    for (size_t i = 0; !depth && i < TPI_COUNT_OF(signals); i++)
        sigaction(signals[i], &action, &saved[i]);
    depth++;
    pthread_mutex_unlock(&lock);
}

void tpi_release_interrupts(void)
{
    pthread_mutex_lock(&lock);
    depth--;
    for (size_t i = 0; !depth && i < TPI_COUNT_OF(signals); i++)
        sigaction(signals[i], &saved[i], NULL);
    pthread_mutex_unlock(&lock);
}

bool tpi_is_interrupted(void)
{
    return __atomic_load_n(&first_millisecond, __ATOMIC_RELAXED);
}
