/* The record file: a header, the offset of each track, and the tracks in the order of their keys.
 *
 * A track is one test and parameter's cases, deflated. track.h says what is in it. Every later
 * release reads this format, so a change to it, to a track or to a digest needs a new version. */
#ifndef TPI_SIDE_RECORD_FILE_H
#define TPI_SIDE_RECORD_FILE_H

#include "base/bytes.h"
#include "case/observation.h"

enum {
    TPI_RECORD_VERSION = 2, /* each earlier one is a part of it */
    TPI_RECORD_MAGIC_SIZE = 16,
    TPI_ORIGIN_SIZE = 128,
};

typedef struct tpi_record_header {
    char magic[TPI_RECORD_MAGIC_SIZE];
    uint32_t version;
    uint32_t generator_version;
    uint64_t size;     /* of the file */
    uint64_t checksum; /* XXH3 of all that follows it */
    uint64_t track_count;
    char origin[TPI_ORIGIN_SIZE]; /* words for people on how it was made */
} tpi_record_header;

/* It points into the file's bytes. */
typedef struct tpi_record {
    const unsigned char *bytes;
    tpi_record_header header;
} tpi_record;

typedef struct tpi_track_key {
    const char *suite;
    const char *name;
    int32_t parameter; /* as in a verdict */
} tpi_track_key;

typedef struct tpi_track {
    tpi_track_key key;
    uint64_t inflated_size;
    tpi_cursor deflated;
    tpi_cursor stored; /* all of it */
} tpi_track;

/* Whether a file starts as a record does, for as long as it goes on. */
bool tpi_starts_as_record(const void *bytes, size_t size);

/* Checks the whole file. On failure, `error` completes a sentence that starts with its name. */
bool tpi_check_record(const void *bytes, size_t size, char error[TPI_TEXT_SIZE]);

/* The rest of the readers take only a file that has passed that check. */
tpi_record tpi_view_record(const void *bytes);
tpi_track tpi_track_at(const tpi_record *record, size_t index);

/* The index of a track, or the number of tracks if there is none. */
size_t tpi_find_track(const tpi_record *record, const tpi_track_key *key);

/* False if the track is damaged or memory has run out. */
bool tpi_inflate_track(const tpi_track *track, tpi_bytes *cases);

/* Appends a track to `tracks`. */
void tpi_store_track(tpi_bytes *tracks, const tpi_track_key *key, const tpi_bytes *cases);

/* Makes a whole file of stored tracks, which may be in any order. False if they are damaged or
 * memory has run out. */
bool tpi_assemble_record(tpi_bytes *file, tpi_cursor tracks, const char *origin);

/* Sets the size and the checksum in the header of a file. */
void tpi_seal_record(unsigned char *bytes, size_t size);

#endif
