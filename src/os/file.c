/* Maps a file, and replaces one in a single step. */
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char not_regular[] = "it is not a regular file";

const char *tpi_map_file(int descriptor, tpi_cursor *file)
{
    struct stat status;
    *file = (tpi_cursor){0};
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return not_regular;
    const size_t size = (size_t)status.st_size;
    const void *const bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    if (bytes == MAP_FAILED)
        return strerror(errno);
    *file = (tpi_cursor){bytes, size, false};
    return NULL;
}

void tpi_unmap_file(tpi_cursor *file)
{
    if (file->size)
        munmap((void *)(uintptr_t)file->bytes, file->size);
    *file = (tpi_cursor){0};
}

static void follow_link(const char *path, char target[PATH_MAX])
{
    if (!realpath(path, target))
        snprintf(target, PATH_MAX, "%s", path);
}

static const char *check_folder_of(const char *path)
{
    return access(dirname(strdupa(path)), W_OK | X_OK) == 0 ? NULL : strerror(errno);
}

const char *tpi_check_writable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT && *path ? check_folder_of(path) : strerror(errno);
    if (S_ISDIR(status.st_mode))
        return strerror(EISDIR);
    return access(path, W_OK) == 0 ? NULL : strerror(errno);
}

const char *tpi_check_replaceable(const char *path)
{
    char target[PATH_MAX];
    struct stat status;
    follow_link(path, target);
    if (stat(target, &status) == 0 ? !S_ISREG(status.st_mode) : errno != ENOENT)
        return access(target, F_OK) == 0 ? not_regular : strerror(errno);
    return check_folder_of(target);
}

/* Closes the descriptor. */
static bool write_durably(int descriptor, const void *bytes, size_t size)
{
    const mode_t mask = umask(0);
    umask(mask);
    FILE *const out = fdopen(descriptor, "w");
    if (!out) {
        close(descriptor);
        return false;
    }
    const bool written = fchmod(descriptor, DEFFILEMODE & ~mask) == 0 &&
                         fwrite(bytes, 1, size, out) == size && fflush(out) == 0 &&
                         fsync(descriptor) == 0;
    return fclose(out) == 0 && written;
}

const char *tpi_replace_file(const char *path, const void *bytes, size_t size)
{
    char target[PATH_MAX];
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    follow_link(path, target);
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return strerror(errno);
    if (write_durably(descriptor, bytes, size) && rename(temporary, target) == 0)
        return NULL;
    const char *const problem = strerror(errno);
    unlink(temporary);
    return problem;
}

int tpi_lock_folder_of(const char *path)
{
    const int folder = open(dirname(strdupa(path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        TEMP_FAILURE_RETRY(flock(folder, LOCK_EX));
    return folder;
}
