/* What `tierparity merge` asks of its reports as a set, and how their sweeps add up. */
#ifndef TPI_CLI_SHARDS_H
#define TPI_CLI_SHARDS_H

#include "result/report.h"

/* The reports to merge, each as tpi_load_report gives it. */
typedef struct tpi_parts {
    tpi_report *reports;
    char *const *paths;
    size_t count;
} tpi_parts;

/* False if one is of a replay, or if two native shards of a suite differ in seed or effort. */
bool tpi_can_merge(const tpi_parts *parts, char error[TPI_TEXT_SIZE]);

/* `whole` has the parts combined. Each cell with a part of a sweep gets the sum of all parts. */
void tpi_join_sweeps(tpi_report *whole, const tpi_parts *parts);

/* False if a shard's report is missing, or if a test or a part of a sweep ran nowhere. */
bool tpi_all_ran(const tpi_report *whole, const tpi_parts *parts, char error[TPI_TEXT_SIZE]);

#endif
