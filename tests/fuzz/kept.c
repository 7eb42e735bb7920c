/* Runs the fuzz targets on the inputs that are kept: seeds, and whatever has failed. An input is
 * valid if its name starts with "good". */
#include "os/file.h"
#include "targets.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

static void run_inputs(fuzz_target *target, const char *pattern)
{
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "no file matches %s", pattern);
    for (char **path = found.gl_pathv; *path; path++) {
        tpi_cursor file;
        const int descriptor = open(*path, O_RDONLY | O_CLOEXEC);
        cr_assert_null(tpi_map_file(descriptor, &file), "cannot read %s", *path);
        const bool is_good = strncmp(basename(*path), "good", strlen("good")) == 0;
        cr_expect_eq(target(file.bytes, file.size), is_good, "%s", *path);
        tpi_unmap_file(&file);
        close(descriptor);
    }
    globfree(&found);
}

#define KEPT(target)                                             \
    Test(fuzz, target)                                           \
    {                                                            \
        run_inputs(fuzz_##target, KEPT_INPUTS "/" #target "/*"); \
    }
FUZZ_TARGETS(KEPT)
