/* A long sweep widens to one group of sides for each core. The groups share its inputs, and nothing
 * that goes wrong in one of them is lost. */
#include "engine/direct.h"

#include "case/context.h"
#include "os/scheduler.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INPUTS = 3000,
    /* By this input the sweep has widened, and the survey before the sweep does not reach it. */
    LATE = 1500,
    NAP_US = 1000,
};

static struct {
    pid_t first_side; /* of VECTOR_TIER, as the next two are */
    bool has_widened;
    pid_t visitors[INPUTS];
    uint8_t visits[TP_TIER_COUNT][INPUTS]; /* the scalar ones are the reference's */
} * shared;

/* What VECTOR_TIER does in a sweep, in place of returning its input. May be null. */
static int (*mishap)(int input);

/* The reference exits at this input, which is excused. It then runs the rest of its batch later, so
 * that another group's later inputs are judged first. */
static int interruption = -1;

static void set_up(void)
{
    if (tpi_core_count() < 2)
        cr_skip_test("a sweep has one core here");
    shared = map_shared(sizeof *shared);
}

TestSuite(groups, .init = set_up);

/* The first side dawdles until a second one has started, so the sweep widens on any machine. */
static int visit(int input)
{
    shared->visitors[input] = getpid();
    if (!shared->first_side)
        shared->first_side = getpid();
    if (getpid() != shared->first_side)
        __atomic_store_n(&shared->has_widened, true, __ATOMIC_RELAXED);
    if (!__atomic_load_n(&shared->has_widened, __ATOMIC_RELAXED))
        usleep(NAP_US);
    return mishap ? mishap(input) : input;
}

static void body(void *unused __attribute__((unused)))
{
    TP_VALUE(int16_t, x, .min = 0, .max = INPUTS - 1, .exhaustive = true);
    const tp_tier tier = tp_current_tier();
    const bool is_sweeping = tpi_context.current->pattern == TPI_EXHAUSTIVE;
    if (is_sweeping)
        __atomic_fetch_add(&shared->visits[tier][x], 1, __ATOMIC_RELAXED);
    if (is_sweeping && x == interruption) {
        tp_known_fault("scalar", true, "it interrupts a batch");
        if (tier == TP_TIER_SCALAR)
            _exit(EXIT_FAILURE);
    }
    const int result = is_sweeping && tier == VECTOR_TIER ? visit(x) : x;
    TP_RESULT(result);
}

static bool has_children(void)
{
    return waitpid(-1, NULL, WNOHANG) >= 0 || errno != ECHILD;
}

static const tpi_verdict *sweep_with(int (*tested)(int), tpi_tier_set others)
{
    memset(shared, 0, sizeof *shared);
    mishap = tested;
    search_setting setting = default_setting();
    setting.others = others;
    const tpi_verdict *const verdict = search_body(body, setting);
    cr_assert(shared->has_widened);
    cr_assert_not(has_children());
    return verdict;
}

/* The next tier that this CPU has, as a set; it may be empty. */
static tpi_tier_set second_tier(void)
{
    const tpi_settings settings = tpi_default_settings();
    for (tp_tier tier = VECTOR_TIER + 1; tier < TP_TIER_COUNT; tier++)
        if (tpi_skip_reason(tier, TP_TIER_SCALAR, &settings) == TPI_UNDECIDED)
            return tpi_tier_bit(tier);
    return 0;
}

Test(groups, share_the_inputs)
{
    const tpi_tier_set others = second_tier();
    const tpi_verdict *const verdict = sweep_with(NULL, others);
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    cr_assert_eq(verdict->sweep.done, INPUTS);
    TPI_EACH_TIER(tier, tpi_tier_bit(TP_TIER_SCALAR) | tpi_tier_bit(VECTOR_TIER) | others)
        for (size_t input = 0; input < INPUTS; input++) {
            const unsigned visits = shared->visits[tier][input];
            cr_assert(input < LATE ? visits >= 1 : visits == 1, "%s met %zu %u times",
                      tp_tier_name(tier), input, visits);
        }
    size_t handovers = 0;
    for (size_t input = LATE + 1; input < INPUTS; input++)
        handovers += shared->visitors[input] != shared->visitors[input - 1];
    cr_assert_gt(handovers, 0);
}

static int first_wrong;
static bool *has_failed_elsewhere;

/* Each input is wrong only once, so that shrinking cannot move the failure that is reported. */
static int differ_once(int input)
{
    const bool is_wrong = input >= first_wrong && shared->visits[VECTOR_TIER][input] == 1;
    if (is_wrong && input == first_wrong && getpid() != shared->first_side)
        *has_failed_elsewhere = true;
    return input + is_wrong;
}

Test(groups, report_the_first_failure_of_the_sweep)
{
    const int stride = 7;
    const int least_tries = 8;
    has_failed_elsewhere = map_shared(sizeof *has_failed_elsewhere);
    for (int tries = 0; tries < least_tries || !*has_failed_elsewhere; tries++) {
        first_wrong = LATE + tries * stride;
        interruption = tries % 2 ? first_wrong - 1 : -1;
        cr_assert_lt(first_wrong, INPUTS, "only the first group ever met the failure");
        const tpi_verdict *const verdict = sweep_with(differ_once, 0);
        const tpi_failure *const failure = tpi_worst_failure(verdict);
        cr_assert(verdict->outcome == TPI_FAILED_CASE && verdict->failure_count == 1);
        cr_assert_eq(failure->rows->bits[TPI_REFERENCE], (uint64_t)first_wrong);
        cr_assert(tpi_has_cause(failure, TPI_CAUSE_UNREPEATABLE));
    }
}

/* As if the system had run out of memory: nothing is wrong with the input itself. */
static int die_once(int input)
{
    if (input == LATE && shared->visits[VECTOR_TIER][input] == 1)
        raise(SIGKILL);
    return input;
}

Test(groups, fail_the_verdict_if_a_side_is_killed)
{
    const tpi_verdict *const verdict = sweep_with(die_once, 0);
    cr_assert(tpi_failed(verdict));
    cr_assert(tpi_swept_in_part(verdict));
}

static pid_t engine;

static int kill_the_engine(int input)
{
    if (input == LATE) {
        kill(engine, SIGKILL);
        while (pause() < 0)
            continue;
    }
    return input;
}

Test(groups, die_with_the_engine, .timeout = 120)
{
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        cr_skip_test("this process cannot adopt orphans");
    const pid_t child = fork();
    if (child == 0) {
        engine = getpid();
        mishap = kill_the_engine;
        search_body(body, default_setting());
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    size_t orphans = 0;
    while (wait(NULL) > 0)
        orphans++;
    /* Two groups have a reference and a tested side each. */
    cr_assert_geq(orphans, 4);
}
