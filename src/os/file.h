/* Maps a file, and replaces one in a single step. */
#ifndef TPI_OS_FILE_H
#define TPI_OS_FILE_H

#include "base/bytes.h"

/* Those that return a text give null, or what is wrong. */

const char *tpi_map_file(int descriptor, tpi_cursor *file);
void tpi_unmap_file(tpi_cursor *file);

/* Whether opening the path to write is likely to work. It creates nothing. */
const char *tpi_check_writable(const char *path);

/* Whether tpi_replace_file is likely to work, asked before the work of making the bytes. */
const char *tpi_check_replaceable(const char *path);

/* At every moment the path holds its old bytes or all of the new. A link is followed. */
const char *tpi_replace_file(const char *path, const void *bytes, size_t size);

/* Waits for a lock on the folder that holds a path, which closing the descriptor ends. -1 if the
 * folder cannot be opened. */
int tpi_lock_folder_of(const char *path);

#endif
