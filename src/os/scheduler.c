/* What the scheduler says of processes, and waiting for one. */
#include "os/scheduler.h"

#include "base/clock.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LINE_SIZE = 128
};

/* Waking an idle core takes tens of microseconds in a virtual machine, which is longer than most
 * answers do. */
static const double polling_seconds = 50e-6;

size_t tpi_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

double tpi_own_cpu_seconds(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_utime.tv_sec + 1e-6 * (double)usage.ru_utime.tv_usec;
}

/* The first character of a field of /proc/PID/status, or 0. */
static char read_status(pid_t process, const char *field)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *const status = fopen(line, "re");
    if (!status)
        return 0;
    char value = 0;
    while (!value && fgets(line, sizeof line, status))
        if (strncmp(line, field, strlen(field)) == 0)
            value = line[strlen(field)];
    fclose(status);
    return value;
}

bool tpi_is_being_debugged(void)
{
    return read_status(getpid(), "TracerPid:\t") > '0';
}

void tpi_allow_debugger(void)
{
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
}

double tpi_read_meter(tpi_meter *meter, double elapsed)
{
    const double idle_share = 0.005;
    clockid_t clock;
    const double total = clock_getcpuclockid(meter->process, &clock) ? 0 : tpi_read_clock(clock);
    const double used = total - meter->cpu_seconds;
    const bool is_first = !meter->has_reading;
    meter->cpu_seconds = total;
    meter->has_reading = true;
    if (is_first)
        return 0;
    if (used > idle_share * elapsed)
        return fmin(used, elapsed);
    const char state = read_status(meter->process, "State:\t");
    return state == 'R' || state == 't' ? 0 : elapsed;
}

static bool poll_briefly(sem_t *semaphore)
{
    const double end = tpi_wall_seconds() + polling_seconds;
    while (sem_trywait(semaphore) != 0) {
        if (tpi_wall_seconds() > end)
            return false;
        sched_yield();
    }
    return true;
}

void tpi_await_forever(sem_t *semaphore)
{
    if (!poll_briefly(semaphore))
        while (sem_wait(semaphore) != 0)
            continue;
}

bool tpi_await(sem_t *semaphore, double seconds)
{
    if (poll_briefly(semaphore))
        return true;
    double whole;
    const double fraction = modf(tpi_wall_seconds() + seconds, &whole);
    const struct timespec until = {(time_t)whole, (long)(1e9 * fraction)};
    return sem_clockwait(semaphore, CLOCK_MONOTONIC, &until) == 0;
}
