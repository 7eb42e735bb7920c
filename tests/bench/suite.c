/* Whole programs, timed from outside: starting tests, 200 kernels, shrinking, and the command. */
#include "bench/bench.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <tierparity/tier.h>

static void run(const char *command)
{
    if (system(command) != 0)
        abort();
}

static void run_ours(void *commands)
{
    run(((const char **)commands)[0]);
}

static void run_peer(void *commands)
{
    run(((const char **)commands)[1]);
}

static void race(const char *name, const char *ours, const char *peer, const char *peer_name)
{
    bench_race(name, run_ours, run_peer, peer_name, (const char *[]){ours, peer});
}

static double time_once(const char *command)
{
    const double start = bench_now_ns();
    run(command);
    return bench_now_ns() - start;
}

static double cpu_ns_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1e9 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* Finding, shrinking and diagnosing a fault, against the whole plan on its correct twin. */
#define SAMPLE(name) "tests/faults/samples --quiet --filter '" name "/*'"
#define RACE_SHRINKING(size, name) \
    race("shrink/" size, "! " SAMPLE("bad/" name), SAMPLE("good/" name), "the correct twin")

#define REPORT " tests/bench/report.json"
#define FIVE(text) text text text text text
#define MERGE(reports) "./tierparity merge --html /dev/null" reports " >/dev/null"

static void race_command(void)
{
    if (!bench_wants("command/"))
        return;
    race("command/tiers", "./tierparity tiers >/dev/null", "/bin/true", "an empty program");
    run("TIERPARITY_EFFORT=quick tests/bench/suite-kernels -O "
        "tierparity-json:tests/bench/report.json --quiet");
    race("command/merge/1", MERGE(REPORT), "gzip -1 <" REPORT " >/dev/null", "gzip -1");
    race("command/merge/10", MERGE(FIVE(REPORT REPORT)),
         "cat" FIVE(REPORT REPORT) " | gzip -1 >/dev/null", "gzip -1");
    run("rm" REPORT);
}

int main(void)
{
    const double goal_ns = 60e9;
    /* The peer has eight parameters for each test. */
    if (tp_cpu_has(TP_TIER_AVX512ICL))
        race("suite/start", "tests/bench/suite-plain --quiet -j1 --filter 'start/float*'",
             "tests/bench/suite-peer --quiet -j1 --filter 'start/float*'", "ParameterizedTest");
    if (bench_wants("suite/200-kernels")) {
        const double before = cpu_ns_of_children();
        bench_row("suite/200-kernels", time_once("tests/bench/suite-kernels --quiet -j2"), goal_ns,
                  "the goal of 60 s");
        bench_row("suite/200-kernels/cpu", cpu_ns_of_children() - before, 2 * goal_ns,
                  "the goal on two cores");
    }
    if (tp_cpu_has(TP_TIER_AVX2)) {
        RACE_SHRINKING("8", "axpy");
        RACE_SHRINKING("4Ki", "byte_sum");
        RACE_SHRINKING("4Mi", "average");
    }
    race_command();
    return 0;
}
