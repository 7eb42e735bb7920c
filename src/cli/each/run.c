/* Runs a command once under the CPUID mask, and collects what it wrote. */
#include "cli/each/run.h"

#include "base/clock.h"
#include "cli/command.h"
#include "cli/each/family.h"
#include "os/file.h"
#include "side/mask/mask.h"
#include "side/mask/reach.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* How long an interrupted command has to clean up, and how long its children may keep its
     * output open before the user is told. */
    PATIENCE_MS = 2000
};

/* The descriptors of a run. */
enum {
    OUTPUT_READER,
    OUTPUT_WRITER,
    OUTPUT_FILE,
    ERROR_FILE,
    MASK_LOG,
    DESCRIPTOR_COUNT
};

static bool refuse(const char *action, const char *subject)
{
    tpi_complain("cannot %s %s: %s", action, subject, strerror(errno));
    return false;
}

/* Before the runs */

static bool find_program(const char *name, char path[PATH_MAX])
{
    const char *folders = getenv("PATH");
    folders = folders ? folders : "/bin:/usr/bin";
    snprintf(path, PATH_MAX, "%s", name);
    if (strchr(name, '/'))
        return access(path, X_OK) == 0 || refuse("run", name);
    for (size_t length;; folders += length + 1) {
        struct stat file;
        length = strcspn(folders, ":");
        snprintf(path, PATH_MAX, "%.*s%s/%s", (int)length, folders, length ? "" : ".", name);
        if (stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0)
            return true;
        if (!folders[length])
            break;
    }
    tpi_complain("cannot run %s: there is no such program in PATH", name);
    return false;
}

bool tpi_open_command(tpi_each_command *command)
{
    /* A standard stream that is closed would give its number to one of our files. */
    for (int stream = 0; stream < 3; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return refuse("open", "/dev/null");
    if (!find_program(command->arguments[0], command->path))
        return false;
    const char *const reason = tpi_why_file_escapes_mask(command->path);
    if (reason) {
        tpi_complain("the CPUID mask cannot reach %s: %s", command->path, reason);
        return false;
    }
    for (size_t i = 0; i < command->file_count; i++)
        if (!tpi_keep_original(&command->files[i]))
            return false;
    if (!command->is_alone && !tpi_open_input(&command->input))
        return refuse("create", "a temporary file");
    command->signals = tpi_prepare_families();
    return command->signals >= 0 || refuse("watch", "child processes");
}

/* A run */

static bool restore_files(const tpi_each_command *command)
{
    bool is_restored = true;
    for (size_t i = 0; i < command->file_count; i++)
        is_restored &= tpi_restore_original(&command->files[i]);
    return is_restored;
}

static bool start(tpi_each_command *command, tp_tier tier, const int descriptors[],
                  tpi_family *family)
{
    int streams[3] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    if (!command->is_alone) {
        streams[STDIN_FILENO] = tpi_rewind_input(&command->input);
        streams[STDOUT_FILENO] = descriptors[OUTPUT_WRITER];
        streams[STDERR_FILENO] = descriptors[ERROR_FILE];
    }
    if (streams[STDIN_FILENO] < 0)
        return refuse("repeat", "the standard input");

    tpi_environment environment = tpi_environment_inherit();
    const char *const problem = tier == TPI_NATIVE ? NULL : tpi_mask_prepare(tier, &environment);
    char log[PATH_MAX];
    snprintf(log, sizeof log, "/proc/%d/fd/%d", (int)getpid(), descriptors[MASK_LOG]);
    if (tier != TPI_NATIVE)
        tpi_environment_set(&environment, TPI_MASK_LOG_VARIABLE, log);
    char **const variables = tpi_environment_pointers(&environment);
    const bool has_started =
        !problem && variables &&
        tpi_start_family(family, command->path, command->arguments, variables, streams);
    if (!has_started)
        tpi_complain("cannot run %s: %s", command->path, problem ? problem : strerror(errno));
    free(variables);
    tpi_environment_free(&environment);
    return has_started;
}

/* As for the shell's $(...), the run lasts until nothing can add to its output. */
static bool exchange(tpi_each_command *command, const int descriptors[], tpi_family *family)
{
    int output = descriptors[OUTPUT_READER];
    for (bool has_told = false; (!family->has_ended || output >= 0) && !tpi_interruption();) {
        struct pollfd events[] = {{.fd = command->signals, .events = POLLIN},
                                  {.fd = output, .events = POLLIN},
                                  tpi_input_event(&command->input)};
        if (poll(events, 3, PATIENCE_MS) == 0 && family->has_ended && !has_told) {
            tpi_complain("the command has ended; waiting for its children to close its output");
            has_told = true;
        }
        if (events[0].revents)
            tpi_hear_signals(family);
        const ssize_t size =
            events[1].revents ? tpi_copy_block(output, descriptors[OUTPUT_FILE]) : 1;
        if (size < 0)
            return refuse("keep", "the command's output");
        output = size ? output : -1;
        if (events[2].revents && !tpi_feed_input(&command->input))
            return refuse("pass on", "the standard input");
    }
    return true;
}

/* A command that runs alone may take Ctrl-C for its own use, as an interpreter does. */
static void await_command(const tpi_each_command *command, tpi_family *family)
{
    const double deadline = tpi_wall_seconds() + PATIENCE_MS * 1e-3;
    while (!family->has_ended && (command->is_alone || tpi_wall_seconds() < deadline)) {
        poll(&(struct pollfd){.fd = command->signals, .events = POLLIN}, 1, PATIENCE_MS / 10);
        tpi_hear_signals(family);
    }
}

static bool may_escape(const tpi_each_command *command, const char *path)
{
    /* It is static, and is how Python and others look for a library. */
    bool may = strcmp(basename(path), "ldconfig") == 0;
    for (const char **name = command->unmasked; *name; name++)
        may = may || strcmp(basename(*name), basename(path)) == 0;
    return may;
}

static bool stayed_masked(const tpi_each_command *command, tpi_cursor log)
{
    if (!log.size || log.bytes[log.size - 1]) {
        tpi_complain("the CPUID mask did not reach %s: its loader did not load " TPI_MASK_MODULE,
                     command->path);
        return false;
    }
    const char *const end = (const char *)log.bytes + log.size;
    for (const char *path = (const char *)log.bytes, *reason;
         path < end && (reason = strchr(path, 0) + 1) < end; path = strchr(reason, 0) + 1)
        if (*reason && !may_escape(command, path)) {
            tpi_complain("the CPUID mask cannot reach %s, which the command starts: %s.\n"
                         "If its results cannot depend on the CPU, give --unmasked %s",
                         path, reason, basename(path));
            return false;
        }
    return true;
}

static bool map(int file, tpi_cursor *bytes)
{
    return !tpi_map_file(file, bytes) || refuse("read", "a temporary file");
}

static bool collect(const tpi_each_command *command, const int descriptors[], tpi_each_run *run)
{
    tpi_cursor log;
    run->outputs[0].is_written = true;
    bool is_whole = map(descriptors[MASK_LOG], &log) &&
                    (run->tier == TPI_NATIVE || stayed_masked(command, log)) &&
                    map(descriptors[ERROR_FILE], &run->errors) &&
                    map(descriptors[OUTPUT_FILE], &run->outputs[0].bytes);
    tpi_unmap_file(&log);
    for (size_t i = 0; is_whole && i < command->file_count; i++) {
        tpi_each_output *const output = &run->outputs[i + 1];
        int copy;
        is_whole =
            tpi_copy_written(&command->files[i], &copy) && (copy < 0 || map(copy, &output->bytes));
        output->is_written = copy >= 0;
        if (copy >= 0)
            close(copy);
    }
    return is_whole;
}

static bool run_with(tpi_each_command *command, int descriptors[], tpi_each_run *run)
{
    tpi_family family;
    if (!restore_files(command) || !start(command, run->tier, descriptors, &family))
        return false;
    close(descriptors[OUTPUT_WRITER]);
    descriptors[OUTPUT_WRITER] = -1;
    const bool is_complete = command->is_alone || exchange(command, descriptors, &family);
    if (!command->is_alone)
        tpi_close_input_pipe(&command->input);
    await_command(command, &family);
    /* A server that one run has started would answer the later runs, on its own tier. */
    if (!command->is_alone || tpi_interruption())
        tpi_kill_descendants();
    if (tpi_interruption() && (!command->is_alone || family.ending.si_code != CLD_EXITED)) {
        restore_files(command);
        tpi_obey_interruption();
    }
    run->ending = family.ending;
    return is_complete && collect(command, descriptors, run);
}

bool tpi_run_command(tpi_each_command *command, tpi_each_run *run)
{
    int descriptors[DESCRIPTOR_COUNT] = {-1, -1, -1, -1, -1};
    run->outputs = calloc(command->file_count + 1, sizeof *run->outputs);
    run->output_count = run->outputs ? command->file_count + 1 : 0;
    bool is_ready = run->outputs && pipe2(descriptors, O_CLOEXEC) == 0;
    for (size_t i = OUTPUT_FILE; is_ready && i < DESCRIPTOR_COUNT; i++)
        is_ready = (descriptors[i] = tpi_open_scratch()) >= 0;
    const bool has_run =
        is_ready ? run_with(command, descriptors, run) : refuse("create", "a temporary file");
    for (size_t i = 0; i < DESCRIPTOR_COUNT; i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    return has_run;
}

void tpi_free_run(tpi_each_run *run)
{
    tpi_unmap_file(&run->errors);
    for (size_t i = 0; i < run->output_count; i++)
        tpi_unmap_file(&run->outputs[i].bytes);
    free(run->outputs);
    run->outputs = NULL;
    run->output_count = 0;
}

const char *tpi_name_of_run(const tpi_each_run *run)
{
    return run->tier == TPI_NATIVE ? "native" : tp_tier_name(run->tier);
}
