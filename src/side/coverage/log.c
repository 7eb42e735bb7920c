/* Writes a side's log of coverage. */
#include "side/coverage/log.h"

#include <string.h>

bool tpi_add_mark(tpi_coverage_log *log, const char *module, tpi_code_mark mark)
{
    for (mark.module = 0; mark.module < log->module_count; mark.module++)
        if (strncmp(log->modules[mark.module], module, TPI_PATH_SIZE - 1) == 0)
            break;
    if (mark.module == TPI_MOST_MODULES)
        return false;
    if (mark.module == log->module_count) {
        TPI_SET_TEXT(log->modules[mark.module], module);
        log->module_count = mark.module + 1U;
    }
    const uint32_t index = __atomic_fetch_add(&log->mark_count, 1, __ATOMIC_RELAXED);
    if (index < TPI_MOST_MARKS)
        log->marks[index] = mark;
    return index < TPI_MOST_MARKS;
}
