/* A sweep's forks share the work, and nothing that goes wrong in one is lost. */
#include "search/direct.h"

#include "case/context.h"
#include "source/sweep_crew.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INPUTS = 3000,
    /* From here on, the input is not the one that a fork is tried on. */
    LATE = 1500,
    NAP_US = 1000,
    MOST_NAPS = 500,
};

static pid_t worker;
static struct {
    pid_t fork;
    uint8_t reached_late;
    uint8_t visits[INPUTS];
} * shared;

/* What a fork does to the tested side's result. */
static int (*mishap)(int input);

static void set_up(void)
{
    if (tpi_core_count() < 2)
        cr_skip_test("a sweep has one core here");
    worker = getpid();
    shared = tpi_map_shared(sizeof *shared);
}

static void expect_no_children(void)
{
    cr_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

TestSuite(forks, .init = set_up);

/* The worker dawdles until a fork has reached the late inputs. */
static void body(void *unused __attribute__((unused)))
{
    static unsigned naps;
    TP_VALUE(int16_t, x, .min = 0, .max = INPUTS - 1, .exhaustive = true);
    int result = x;
    if (on_vector_tier() && tpi_context.current->pattern == TPI_EXHAUSTIVE) {
        shared->visits[x]++;
        if (getpid() != worker) {
            shared->fork = getpid();
            __atomic_fetch_or(&shared->reached_late, x >= LATE, __ATOMIC_RELAXED);
            result = mishap ? mishap(x) : x;
        } else if (!__atomic_load_n(&shared->reached_late, __ATOMIC_RELAXED) &&
                   naps++ < MOST_NAPS) {
            usleep(NAP_US);
        }
    }
    TP_RESULT(result);
}

static const tpi_verdict *search_with(int (*in_fork)(int))
{
    mishap = in_fork;
    const tpi_verdict *const verdict = search_body(body, default_setting());
    cr_assert_neq(shared->fork, 0);
    expect_no_children();
    return verdict;
}

static void expect_whole_sweep(int (*in_fork)(int))
{
    const tpi_verdict *const verdict = search_with(in_fork);
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    cr_assert_eq(verdict->sweep.done, INPUTS);
    cr_assert_null(memchr(shared->visits, 0, sizeof shared->visits));
}

Test(forks, share_the_inputs)
{
    expect_whole_sweep(NULL);
    for (size_t i = LATE; i < INPUTS; i++)
        cr_assert_eq(shared->visits[i], 1);
}

static int die_late(int input)
{
    if (input >= LATE)
        raise(SIGKILL);
    return input;
}

Test(forks, that_die_leave_their_work_to_the_worker)
{
    expect_whole_sweep(die_late);
}

static int wait_for_a_lost_thread(int input)
{
    while (pause() < 0)
        continue;
    return input;
}

Test(forks, that_wait_for_threads_hold_nothing_up)
{
    expect_whole_sweep(wait_for_a_lost_thread);
}

static int differ_late(int input)
{
    return input + (input >= LATE);
}

Test(forks, report_a_failure_that_the_worker_cannot_repeat)
{
    const tpi_verdict *const verdict = search_with(differ_late);
    cr_assert_eq(verdict->outcome, TPI_FAILED_CASE);
    cr_assert(tpi_has_cause(&verdict->failure, TPI_CAUSE_UNREPEATABLE));
}

static int kill_the_worker(int input)
{
    kill(worker, SIGKILL);
    return wait_for_a_lost_thread(input);
}

Test(forks, die_with_the_worker)
{
    const bool adopts = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
    if (!adopts)
        cr_skip_test("this process cannot adopt orphans");
    const pid_t child = fork();
    if (child == 0) {
        worker = getpid();
        mishap = kill_the_worker;
        search_body(body, default_setting());
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    cr_assert(waitpid(shared->fork, &status, 0) == shared->fork && WIFSIGNALED(status));
}

/* As if a pool did the work: in a fork, neither side's data changes. */
static void idle_in_forks(void *unused __attribute__((unused)))
{
    TP_INOUT(int16_t, x, 1, .min = 0, .max = INPUTS - 1, .exhaustive = true);
    const bool vector = on_vector_tier();
    if (getpid() != worker) {
        shared->fork = getpid();
        return;
    }
    const bool sweeping = tpi_context.current->pattern == TPI_EXHAUSTIVE;
    if (sweeping && *x < MOST_NAPS / 2)
        usleep(NAP_US);
    *x = (int16_t)(*x + 1 + (sweeping && vector && *x == LATE));
}

Test(forks, that_do_nothing_get_no_work)
{
    cr_assert_eq(search_body(idle_in_forks, default_setting())->outcome, TPI_FAILED_CASE);
    cr_assert_neq(shared->fork, 0);
}
