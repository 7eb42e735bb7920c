/* The record file. */
#include "side/record/file.h"

#include "corpus/pattern.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zlib.h>

enum {
    /* Deflate cannot shrink anything by more than this. */
    GREATEST_RATIO = 1032,
    DEFLATE_LEVEL = 3,
    CHECKED_FROM = offsetof(tpi_record_header, track_count),
};

/* The line end shows a transfer that has treated the file as text. */
static const char magic[TPI_RECORD_MAGIC_SIZE] = "\x89tierparity\r\n";

_Static_assert(sizeof(tpi_record_header) == 176, "the header is the file's own layout");

/* A text that is safe to print. */
static const char *take_text(tpi_cursor *in)
{
    size_t length = 0;
    while (length < in->size && in->bytes[length] >= ' ')
        length++;
    const char *const text = (const char *)tpi_skip_bytes(in, length + 1);
    in->failed = !text || text[length];
    return in->failed ? "" : text;
}

static tpi_track take_track(tpi_cursor *in)
{
    tpi_track track = {.stored = *in};
    track.key.suite = take_text(in);
    track.key.name = take_text(in);
    tpi_take_bytes(in, &track.key.parameter, sizeof track.key.parameter);
    track.inflated_size = tpi_take_number(in);
    track.deflated.size = tpi_take_number(in);
    track.deflated.bytes = tpi_skip_bytes(in, track.deflated.size);
    track.stored.size -= in->size;
    in->failed = in->failed || track.inflated_size / GREATEST_RATIO > track.deflated.size;
    return track;
}

static int compare_keys(const tpi_track_key *a, const tpi_track_key *b)
{
    int order = strcmp(a->suite, b->suite);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : (a->parameter > b->parameter) - (a->parameter < b->parameter);
}

static int compare_tracks(const void *a, const void *b)
{
    return compare_keys(&((const tpi_track *)a)->key, &((const tpi_track *)b)->key);
}

static uint64_t offset_of_track(const tpi_record *record, size_t index)
{
    uint64_t offset;
    memcpy(&offset, record->bytes + sizeof record->header + index * sizeof offset, sizeof offset);
    return offset;
}

static bool is_well_formed(const tpi_record *record)
{
    const tpi_record_header *const header = &record->header;
    tpi_cursor origin = {(const unsigned char *)header->origin, sizeof header->origin, false};
    take_text(&origin);
    if (origin.failed || header->track_count > header->size)
        return false;
    tpi_cursor in = {record->bytes, header->size, false};
    tpi_skip_bytes(&in, sizeof *header + header->track_count * sizeof(uint64_t));
    tpi_track_key previous = {0};
    for (size_t i = 0; i < header->track_count; i++) {
        if (in.failed || offset_of_track(record, i) != header->size - in.size)
            return false;
        const tpi_track_key key = take_track(&in).key;
        if (i > 0 && compare_keys(&previous, &key) >= 0)
            return false;
        previous = key;
    }
    return !in.failed && in.size == 0;
}

static uint64_t checksum_of(const unsigned char *bytes, size_t size)
{
    return XXH3_64bits(bytes + CHECKED_FROM, size - CHECKED_FROM);
}

static bool check_contents(const tpi_record *record, size_t size, char error[TPI_TEXT_SIZE])
{
    const tpi_record_header *const header = &record->header;
    if (header->version < 1 || header->version > TPI_RECORD_VERSION ||
        header->generator_version != TPI_GENERATOR_VERSION)
        snprintf(error, TPI_TEXT_SIZE,
                 "has format version %" PRIu32 " and generator version %" PRIu32
                 ", but this release of tierparity reads formats 1 to %d, and generator version %d",
                 header->version, header->generator_version, TPI_RECORD_VERSION,
                 TPI_GENERATOR_VERSION);
    else if (size < header->size)
        snprintf(error, TPI_TEXT_SIZE, "is truncated: it has %zu of its %" PRIu64 " bytes", size,
                 header->size);
    else if (size > header->size)
        tpi_set_text(error, TPI_TEXT_SIZE, "is corrupt: other bytes follow its end");
    else if (header->checksum != checksum_of(record->bytes, size))
        tpi_set_text(error, TPI_TEXT_SIZE, "is corrupt: its checksum is wrong");
    else if (!is_well_formed(record))
        tpi_set_text(error, TPI_TEXT_SIZE, "is corrupt: its list of tests is malformed");
    else
        return true;
    return false;
}

bool tpi_starts_as_record(const void *bytes, size_t size)
{
    return !size || memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) == 0;
}

bool tpi_check_record(const void *bytes, size_t size, char error[TPI_TEXT_SIZE])
{
    if (size == 0) {
        tpi_set_text(error, TPI_TEXT_SIZE, "is empty: it is truncated, or not a tierparity record");
    } else if (!tpi_starts_as_record(bytes, size)) {
        tpi_set_text(error, TPI_TEXT_SIZE, "is not a tierparity record");
    } else if (size < sizeof(tpi_record_header)) {
        tpi_set_text(error, TPI_TEXT_SIZE, "is truncated: it ends inside its header");
    } else {
        const tpi_record record = tpi_view_record(bytes);
        return check_contents(&record, size, error);
    }
    return false;
}

tpi_record tpi_view_record(const void *bytes)
{
    tpi_record record = {.bytes = bytes};
    memcpy(&record.header, bytes, sizeof record.header);
    return record;
}

tpi_track tpi_track_at(const tpi_record *record, size_t index)
{
    tpi_cursor in = {record->bytes, record->header.size, false};
    tpi_skip_bytes(&in, offset_of_track(record, index));
    return take_track(&in);
}

size_t tpi_find_track(const tpi_record *record, const tpi_track_key *key)
{
    size_t low = 0;
    for (size_t high = record->header.track_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const tpi_track track = tpi_track_at(record, middle);
        const int order = compare_keys(key, &track.key);
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return record->header.track_count;
}

bool tpi_inflate_track(const tpi_track *track, tpi_bytes *cases)
{
    uLongf size = track->inflated_size;
    unsigned char *const room = tpi_extend(cases, size);
    return room && uncompress(room, &size, track->deflated.bytes, track->deflated.size) == Z_OK &&
           size == track->inflated_size;
}

void tpi_store_track(tpi_bytes *tracks, const tpi_track_key *key, const tpi_bytes *cases)
{
    uLongf size = compressBound(cases->size);
    unsigned char *const deflated = malloc(size);
    tracks->failed = tracks->failed || cases->failed || !deflated ||
                     compress2(deflated, &size, cases->bytes, cases->size, DEFLATE_LEVEL) != Z_OK;
    tpi_put_bytes(tracks, key->suite, strlen(key->suite) + 1);
    tpi_put_bytes(tracks, key->name, strlen(key->name) + 1);
    tpi_put_bytes(tracks, &key->parameter, sizeof key->parameter);
    tpi_put_number(tracks, cases->size);
    tpi_put_number(tracks, size);
    tpi_put_bytes(tracks, deflated, size);
    free(deflated);
}

static void put_file(tpi_bytes *file, const tpi_track *tracks, size_t count, const char *origin)
{
    tpi_record_header header = {.version = TPI_RECORD_VERSION,
                                .generator_version = TPI_GENERATOR_VERSION,
                                .track_count = count};
    memcpy(header.magic, magic, sizeof magic);
    TPI_SET_TEXT(header.origin, origin);
    tpi_put_bytes(file, &header, sizeof header);
    uint64_t offset = sizeof header + count * sizeof offset;
    for (size_t i = 0; i < count; i++) {
        tpi_put_bytes(file, &offset, sizeof offset);
        offset += tracks[i].stored.size;
    }
    for (size_t i = 0; i < count; i++)
        tpi_put_bytes(file, tracks[i].stored.bytes, tracks[i].stored.size);
    if (!file->failed)
        tpi_seal_record(file->bytes, file->size);
}

bool tpi_assemble_record(tpi_bytes *file, tpi_cursor tracks, const char *origin)
{
    tpi_bytes list = {0};
    while (tracks.size && !tracks.failed) {
        const tpi_track track = take_track(&tracks);
        tpi_put_bytes(&list, &track, sizeof track);
    }
    const size_t count = list.size / sizeof(tpi_track);
    file->failed = tracks.failed || list.failed;
    if (count && !file->failed)
        qsort(list.bytes, count, sizeof(tpi_track), compare_tracks);
    put_file(file, (const void *)list.bytes, count, origin);
    free(list.bytes);
    return !file->failed;
}

void tpi_seal_record(unsigned char *bytes, size_t size)
{
    tpi_record_header header = tpi_view_record(bytes).header;
    header.size = size;
    header.checksum = checksum_of(bytes, size);
    memcpy(bytes, &header, sizeof header);
}
