/* Results as JSON values. They travel in that form from a worker to the driver, and into a report's
 * file. */
#ifndef TPI_RESULT_SERIAL_H
#define TPI_RESULT_SERIAL_H

#include "result/report.h"

#include <jansson.h>

/* These return null if memory has run out. The second adds keys to `object`, and takes that over.
 */
json_t *tpi_encode_verdict(const tpi_verdict *verdict);
json_t *tpi_encode_run(json_t *object, const tpi_run *run);

/* What these fill starts as zeros, and is the caller's to free even if they fail. `error` then has
 * the path to the bad value and what is wrong with it, such as ".cases is out of range". Whatever
 * they accept can be printed safely. */
bool tpi_decode_verdict(const json_t *object, tpi_verdict *verdict, char error[TPI_TEXT_SIZE]);
bool tpi_decode_report(const json_t *root, tpi_report *report, char error[TPI_TEXT_SIZE]);

#endif
