/* The fuzz target for records. The bytes are read as a file, as a file with the right size and
 * checksum, and as the inflated cases of a track. */
#include "engine/phases.h"
#include "side/record/file.h"
#include "targets.h"

/* Runs only that phase of a job. The plan before it would take far longer, and reads no input. */
static bool compare_with_cases(tpi_cursor cases)
{
    static tpi_job_result result;
    static tpi_search search;
    const tpi_settings settings = tpi_default_settings();
    tpi_job job = fuzz_job(&settings);
    job.recorded = cases;
    memset(&result, 0, sizeof result);
    search = (tpi_search){.job = &job,
                          .result = &result,
                          .side_options = {.test = job.test, .reference_tier = job.reference},
                          .group_count = 1};
    search.groups[0] = tpi_open_group(&search.side_options);
    REQUIRE(search.groups[0]);
    search.names = (tpi_name_table){.fallback = "", .only = ""};
    tpi_tier_run *const run = tpi_start_tier_run(&search, TP_TIER_SCALAR);
    tpi_verdict *const verdict = run->verdict;
    tpi_start_verdict(verdict, job.test, TP_TIER_SCALAR, job.reference, &settings);
    verdict->declared = true;

    tpi_compare_with_record(&search);
    tpi_close_group(search.groups[0]);
    tpi_free_sightings(&run->sightings);
    tpi_free_names(&search.names);
    if (verdict->outcome == TPI_UNDECIDED)
        verdict->outcome = TPI_PASSED;
    check_fuzz_verdict(verdict);
    REQUIRE(verdict->outcome != TPI_PASSED || verdict->record_compared);
    return verdict->outcome == TPI_PASSED;
}

static bool compare_with(const tpi_track *track)
{
    tpi_bytes cases = {0};
    const bool passed = tpi_inflate_track(track, &cases) &&
                        compare_with_cases((tpi_cursor){cases.bytes, cases.size, false});
    free(cases.bytes);
    return passed;
}

static bool read_file(const uint8_t *bytes, size_t size)
{
    char error[TPI_TEXT_SIZE] = "";
    if (!tpi_check_record(bytes, size, error)) {
        REQUIRE(error[0]);
        return false;
    }
    const tpi_record record = tpi_view_record(bytes);
    bool passed = false;
    for (size_t i = 0; i < record.header.track_count; i++) {
        const tpi_track track = tpi_track_at(&record, i);
        REQUIRE(tpi_find_track(&record, &track.key) == i);
        passed = compare_with(&track) || passed;
    }
    return passed;
}

static bool read_sealed_file(const uint8_t *bytes, size_t size)
{
    if (size < sizeof(tpi_record_header))
        return false;
    uint8_t *const copy = malloc(size);
    REQUIRE(copy);
    tpi_seal_record(memcpy(copy, bytes, size), size);
    const bool passed = read_file(copy, size);
    free(copy);
    return passed;
}

static bool read_cases(const uint8_t *bytes, size_t size)
{
    tpi_bytes cases = {0};
    tpi_bytes tracks = {0};
    tpi_bytes file = {0};
    tpi_put_bytes(&cases, bytes, size);
    tpi_store_track(&tracks, &(tpi_track_key){"fuzz", "body", -1}, &cases);
    REQUIRE(tpi_assemble_record(&file, (tpi_cursor){tracks.bytes, tracks.size, false}, "fuzzer"));
    const bool passed = read_file(file.bytes, file.size);
    free(cases.bytes);
    free(tracks.bytes);
    free(file.bytes);
    return passed;
}

bool fuzz_record(const uint8_t *bytes, size_t size)
{
    return read_file(bytes, size) || read_sealed_file(bytes, size) || read_cases(bytes, size);
}
