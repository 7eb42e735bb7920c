/* One of the matrix's runs of a suite: natively or on an emulated CPU, with its report. */
#include "cli/pass.h"

#include "cli/combine.h"
#include "cli/command.h"
#include "core/outputs.h"
#include "os/interrupt.h"
#include "tier/list.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void select_tiers(tpi_tier_set tiers)
{
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(tiers, names);
    setenv("TIERPARITY_TIERS", names, 1);

    /* The plain tests have already run. A filter of the user's own takes this one's place. */
    char pattern[TPI_MESSAGE_SIZE] = "*/*/@(";
    char *end = strchr(pattern, 0);
    TPI_EACH_TIER(tier, tiers)
        end = stpcpy(stpcpy(end, tp_tier_name(tier)), "|");
    end[-1] = ')';
    setenv("CRITERION_TEST_PATTERN", pattern, 0);
}

static void set_environment(const tpi_pass *pass, const tpi_settings *settings, const char *report)
{
    char text[TPI_PATH_SIZE];
    snprintf(text, sizeof text, "tierparity-json:%s", report);
    setenv(TPI_OUTPUTS_VARIABLE, text, 1);
    unsetenv("CRITERION_OUTPUTS");
    setenv(TPI_NO_MATRIX_VARIABLE, "1", 1);
    snprintf(text, sizeof text, "%" PRIu64, settings->seed);
    setenv("TIERPARITY_SEED", text, 1);
    unsetenv("TIERPARITY_REQUIRE"); /* any of the runs may meet it */
    if (pass->tiers)
        select_tiers(pass->tiers);
    if (pass->model) {
        const tpi_effort effort = settings->effort == TPI_THOROUGH ? TPI_DEFAULT : TPI_QUICK;
        setenv("TIERPARITY_EFFORT", tpi_effort_names[effort], 1);
        unsetenv("TIERPARITY_BENCH");
    } else if (settings->soak_limit > 0) {
        snprintf(text, sizeof text, "%.3fs", fmax(settings->soak_limit, 0.001));
        setenv("TIERPARITY_EFFORT", text, 1);
    }
}

static int become_suite(const tpi_pass *pass, char *arguments[])
{
    if (pass->model || pass->is_silent) {
        dup2(fileno(pass->output), STDOUT_FILENO);
        dup2(fileno(pass->output), STDERR_FILENO);
    }
    return pass->model ? tpi_exec_suite_on(pass->model, pass->suite, arguments)
                       : tpi_exec_suite_under("", pass->suite, arguments);
}

/* An interruption is passed on, so that a soak ends and leaves its report. */
static pid_t await_suite(pid_t child, int *status, bool soaks)
{
    const useconds_t interval = 50000;
    pid_t ended = 0;
    while (soaks && !tpi_is_interrupted() && (ended = waitpid(child, status, WNOHANG)) == 0)
        usleep(interval);
    if (ended)
        return ended;
    if (soaks)
        kill(child, SIGTERM);
    return waitpid(child, status, 0);
}

/* glibc's loader refuses a CPU that is below its own level, or that of a program or a library. */
static bool find_refusal(tpi_pass *pass)
{
    char *const line = pass->refusal;
    rewind(pass->output);
    while (fgets(line, sizeof pass->refusal, pass->output))
        if (strstr(line, "ISA level is lower than required") ||
            strstr(line, "Fatal glibc error: CPU ")) {
            line[strcspn(line, "\n")] = '\0';
            return true;
        }
    line[0] = '\0';
    return false;
}

bool tpi_run_pass(tpi_pass *pass, const tpi_settings *settings, char *arguments[])
{
    FILE *const report = tmpfile();
    pass->output = tmpfile();
    fflush(NULL);
    const pid_t child = report && pass->output ? fork() : -1;
    char path[TPI_NAME_SIZE];
    snprintf(path, sizeof path, "/dev/fd/%d", report ? fileno(report) : -1);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        set_environment(pass, settings, path);
        _exit(become_suite(pass, arguments));
    }

    int status = 0;
    struct stat file;
    bool reported = false;
    if (child < 0 || await_suite(child, &status, settings->soak_limit > 0) < 0 ||
        stat(path, &file) != 0) {
        tpi_complain("cannot run %s: %s", pass->suite->path, strerror(errno));
    } else if (file.st_size == 0 && !find_refusal(pass)) {
        tpi_show_output(pass);
        tpi_complain("%s ended with %s %d and left no report", pass->suite->path,
                     WIFEXITED(status) ? "status" : "signal",
                     WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    } else if (file.st_size) {
        reported = tpi_load_report(path, &pass->report);
    }
    if (reported && status != 0 && tpi_report_passed(&pass->report))
        TPI_SET_TEXT(pass->report.run.error, "a suite failed after it had written its report");
    if (report)
        fclose(report);
    return reported;
}

void tpi_show_output(const tpi_pass *pass)
{
    char block[BUFSIZ];
    rewind(pass->output);
    for (size_t size; (size = fread(block, 1, sizeof block, pass->output)) > 0;)
        fwrite(block, 1, size, stderr);
}

void tpi_end_pass(tpi_pass *pass)
{
    tpi_free_report(&pass->report);
    if (pass->output)
        fclose(pass->output);
}
