/* A track: cases, each with what the reference tier of the recording build observed.
 *
 * An entry is a descriptor, a size and that many bytes: none if tp_assume dropped the case, or else
 * a digest of the declarations, the scalar results, and each output that is compared. */
#ifndef TPI_SIDE_RECORD_TRACK_H
#define TPI_SIDE_RECORD_TRACK_H

#include "case/codec.h"
#include "side/record/digest.h"

/* How an output, or all of the scalar results, are stored. A result array's count comes first. */
typedef enum tpi_stored_form {
    TPI_STORED_VALUES,
    TPI_STORED_SOME_VALUES, /* after a bit for each element, which is set if it is untouched */
    TPI_STORED_DIGEST,      /* results have two: of the exact ones, then of the tolerant ones */
    TPI_STORED_SUMS, /* since version 2: the digests, then a block of sums, for each type in turn */
    TPI_STORED_IN_PLACE = 4 /* added to one of those */
} tpi_stored_form;

/* Writes a track. It starts as zeros. */
typedef struct tpi_recorder {
    tpi_bytes track;
    tpi_bytes entry;
    tpi_bytes sums;
    tpi_bytes results; /* those of a tpi_series */
    size_t earned;     /* bytes that may be spent on the values of outputs that are not small */
    size_t spent;
    bool has_values;
} tpi_recorder;

/* `runs` are two of the reference tier, which the judge has passed. */
void tpi_record_case(tpi_recorder *self, const tpi_case *recorded,
                     const tpi_observation *const runs[TPI_ROLE_COUNT]);
void tpi_free_recorder(tpi_recorder *self);

/* Reads the next case of a track, and gives the bytes of its entry. */
tpi_cursor tpi_take_entry(tpi_cursor *track, tpi_case *recorded);

/* Turns entries into observations. It starts as zeros. */
typedef struct tpi_recall {
    tpi_observation seen;
    tpi_bytes memory;
    tpi_bytes results; /* those of a tpi_series */
    tpi_fault fault;
    bool is_old; /* the entry has as bytes what tpi_was_bytes names */
} tpi_recall;

/* Gives the record's observation of a case, in the reference's role.
 *
 * `runs` are two of this build's reference on the same case. They lend their sites and tolerances,
 * and their values where a digest shows that the record's are the same, or sums that they are
 * close. Where those show otherwise, the fault is TPI_DIFFERENCE, with the number of elements as
 * `counts.reference`. Where they show nothing, the tolerance is infinite. Other declarations than
 * were recorded are the fault TPI_DIVERGED, and a damaged entry is a TPI_MISUSE. If either run has
 * a fault, it is returned. */
const tpi_observation *tpi_recall_case(tpi_recall *self, tpi_cursor entry,
                                       const tpi_observation *const runs[TPI_ROLE_COUNT]);
void tpi_free_recall(tpi_recall *self);

#endif
