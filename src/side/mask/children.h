/* The module's watch on the programs that a masked process executes. See TPI_MASK_LOG_VARIABLE. */
#ifndef TPI_SIDE_MASK_CHILDREN_H
#define TPI_SIDE_MASK_CHILDREN_H

#include <link.h>
#include <stdbool.h>

/* Notes in the log, if there is one, that this process has the module. */
void tpi_open_mask_log(void);

/* Has the program's libc report each way to execute a program. It must be called before anything
 * is bound to that libc. Without a log it does nothing. */
bool tpi_watch_children(const struct link_map *libc);

#endif
