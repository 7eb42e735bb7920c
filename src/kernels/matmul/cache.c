/* Reads cache sizes from Linux. sysconf has none on AArch64, and on some AMD CPUs it adds up every
 * L3 of the package, though a core reaches one. */
#include "cache.h"

#include "size.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Other systems have no such files, and Windows' C library may abort at the letter e. */
#ifdef __linux__
#define READ_MODE "re"
#else
#define READ_MODE "r"
#endif

enum {
    MOST_CACHES = 8,
    LINE_SIZE = 32,
    KIBIBYTE = 1024,
};

static bool read_line(char *line, const char *directory, int index, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/index%d/%s", directory, index, name);
    FILE *const file = fopen(path, READ_MODE);
    if (!file)
        return false;
    const bool found = fgets(line, LINE_SIZE, file) != NULL;
    fclose(file);
    return found;
}

/* Linux always writes a size in KiB. */
static size_t parse_size(const char *text)
{
    char *unit;
    const size_t number = strtoul(text, &unit, 10);
    return *unit == 'K' ? tpi_size_multiply(number, KIBIBYTE) : 0;
}

tpi_caches tpi_caches_read(const char *directory)
{
    tpi_caches caches = {0};
    for (int index = 0; index < MOST_CACHES; index++) {
        char type[LINE_SIZE];
        char level[LINE_SIZE];
        char size[LINE_SIZE];
        if (!read_line(type, directory, index, "type") || strcmp(type, "Instruction\n") == 0 ||
            !read_line(level, directory, index, "level") ||
            !read_line(size, directory, index, "size"))
            continue;
        const long number = strtol(level, NULL, 10);
        if (number == 2)
            caches.second_level = parse_size(size);
        else if (number > 2)
            caches.last_level = tpi_size_max(caches.last_level, parse_size(size));
    }
    if (caches.last_level <= caches.second_level)
        caches.last_level = 0;
    return caches;
}

static tpi_caches here;

static void read_here(void)
{
    here = tpi_caches_read("/sys/devices/system/cpu/cpu0/cache");
}

tpi_caches tpi_caches_here(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_here);
    return here;
}
