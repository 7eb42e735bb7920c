/* Saves, restores and copies the files that --compare names. */
#include "cli/each/file.h"

#include "cli/command.h"
#include "cli/each/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool refuse(const tpi_compared_file *file, const char *action)
{
    tpi_complain("cannot %s %s: %s", action, file->path, strerror(errno));
    return false;
}

/* All zeros if there is no such file. */
static struct stat status_of(const tpi_compared_file *file)
{
    struct stat status;
    return stat(file->path, &status) == 0 ? status : (struct stat){0};
}

static bool has_changed(const tpi_compared_file *file)
{
    const struct stat now = status_of(file);
    const struct stat *const then = &file->before_run;
    return now.st_ino != then->st_ino || now.st_size != then->st_size ||
           now.st_ctim.tv_sec != then->st_ctim.tv_sec ||
           now.st_ctim.tv_nsec != then->st_ctim.tv_nsec;
}

/* A file's times advance in ticks of up to 10 ms, and a write in the same tick would not show. */
static void note_state(tpi_compared_file *file)
{
    file->before_run = status_of(file);
    if (file->before_run.st_mode)
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static bool copy_if_present(const tpi_compared_file *file, int *copy)
{
    const mode_t mode = status_of(file).st_mode;
    *copy = -1;
    if (!mode)
        return true;
    if (!S_ISREG(mode)) {
        tpi_complain("--compare needs a regular file, which %s is not", file->path);
        return false;
    }
    const int from = open(file->path, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return refuse(file, "read");
    const bool is_copied = ((*copy = tpi_open_scratch()) >= 0 && tpi_copy_rest(from, *copy)) ||
                           refuse(file, "keep a copy of");
    close(from);
    return is_copied;
}

bool tpi_keep_original(tpi_compared_file *file)
{
    note_state(file);
    file->at_first = file->before_run;
    return copy_if_present(file, &file->original);
}

static bool write_original(const tpi_compared_file *file)
{
    const struct timespec times[] = {file->at_first.st_atim, file->at_first.st_mtim};
    const int to = open(file->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                        file->at_first.st_mode & ACCESSPERMS);
    if (to < 0)
        return false;
    const bool is_written =
        lseek(file->original, 0, SEEK_SET) == 0 && tpi_copy_rest(file->original, to);
    /* For a command that makes the file only if it is out of date. */
    futimens(to, times);
    return close(to) == 0 && is_written;
}

bool tpi_restore_original(tpi_compared_file *file)
{
    if (!has_changed(file))
        return true;
    char target[PATH_MAX];
    if (file->original >= 0 && !write_original(file))
        return refuse(file, "restore");
    if (file->original < 0 && realpath(file->path, target) && unlink(target) != 0)
        return refuse(file, "remove");
    note_state(file);
    return true;
}

bool tpi_copy_written(const tpi_compared_file *file, int *copy)
{
    *copy = -1;
    return !has_changed(file) || copy_if_present(file, copy);
}
