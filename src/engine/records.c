/* A run's records: it checks the old one and accounts for its tests, and writes the new one. */
#include "engine/records.h"

#include "os/file.h"
#include "side/record/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *map_path(const char *path, tpi_cursor *file)
{
    /* A pipe is refused, rather than waited for. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *const problem = tpi_map_file(descriptor, file);
    if (descriptor >= 0)
        close(descriptor);
    return problem;
}

static void open_old(tpi_records *records, const char *path, char error[TPI_TEXT_SIZE])
{
    const char *const problem = map_path(path, &records->against);
    char refusal[TPI_TEXT_SIZE];
    if (problem)
        tpi_fail_with(error, "TIERPARITY_AGAINST: cannot read %.500s: %s", path, problem);
    else if (!tpi_check_record(records->against.bytes, records->against.size, refusal))
        tpi_fail_with(error, "TIERPARITY_AGAINST: %.500s %.200s", path, refusal);
}

static void refuse_to_write(const char *path, const char *problem, char error[TPI_TEXT_SIZE])
{
    if (problem)
        snprintf(error, TPI_TEXT_SIZE, "TIERPARITY_RECORD: cannot write %.500s: %s", path, problem);
}

/* Maps the file that the new record is to replace, and returns what forbids that. Unless the file
 * is a whole record, it then counts as empty. */
static const char *map_replaced(const char *path, tpi_cursor *old)
{
    *old = (tpi_cursor){0};
    const char *problem = access(path, R_OK) == 0 ? map_path(path, old) : NULL;
    if (!problem && !tpi_starts_as_record(old->bytes, old->size))
        problem = "it is not a record; remove it first";
    if (problem || !tpi_check_record(old->bytes, old->size, (char[TPI_TEXT_SIZE]){""}))
        tpi_unmap_file(old);
    return problem;
}

static const char *open_new(const tpi_settings *settings)
{
    if (settings->replaying)
        return "TIERPARITY_REPLAY runs only one case; unset one of the two";
    tpi_cursor old = {0};
    const char *problem = tpi_check_replaceable(settings->record);
    problem = problem ? problem : map_replaced(settings->record, &old);
    tpi_unmap_file(&old);
    return problem;
}

void tpi_open_records(tpi_records *records, const tpi_settings *settings, char error[TPI_TEXT_SIZE])
{
    records->settings = settings;
    if (settings->against[0])
        open_old(records, settings->against, error);
    if (settings->record[0] && settings->only[0])
        tpi_fail_with(error, "a record holds whole tests, so unset TIERPARITY_ONLY to write one");
    if (settings->record[0] && !error[0])
        refuse_to_write(settings->record, open_new(settings), error);
}

static tpi_track_key key_of(const tpi_test *test)
{
    return (tpi_track_key){test->written.suite, test->written.name, test->parameter_number};
}

bool tpi_read_track(const tpi_records *records, const tpi_test *test, tpi_bytes *cases,
                    char error[TPI_TEXT_SIZE])
{
    if (!records->against.bytes)
        return true;
    const tpi_record record = tpi_view_record(records->against.bytes);
    const tpi_track_key key = key_of(test);
    const size_t index = tpi_find_track(&record, &key);
    if (index == record.header.track_count)
        return true;
    const tpi_track track = tpi_track_at(&record, index);
    return (tpi_extend(cases, 0) && tpi_inflate_track(&track, cases)) ||
           tpi_fail_with(error, "the record %.500s: its cases for this test are corrupt.",
                         records->settings->against);
}

void tpi_keep_track(tpi_records *records, const tpi_bytes *track)
{
    tpi_put_bytes(&records->tracks, track->bytes, track->size);
    records->tracks.failed |= track->failed;
}

/* The account of the old record */

typedef struct account {
    const tpi_settings *settings;
    const tpi_finished_run *run;
    tpi_record record;
    bool *met; /* for each track, whether this program has its test and parameter */
    FILE *warnings;
    size_t missing;
    size_t ran; /* tests and parameters that had something to compare */
    size_t compared;
} account;

static void warn(account *self, const tpi_track_key *key, const char *problem)
{
    fprintf(self->warnings, "Warning: %s%s%s", key->suite, *key->suite ? "/" : "", key->name);
    if (key->parameter >= 0)
        fprintf(self->warnings, ", parameter %" PRId32 ",", key->parameter);
    fprintf(self->warnings, " %s.\n", problem);
    self->missing++;
}

static void add_test(account *self, const tpi_listed_test *listed)
{
    tpi_track_key key = key_of(&listed->test);
    bool ran = false;
    bool compared = false;
    bool failed = false;
    bool tried = false;
    bool left_out = self->run->extent == TPI_FILTERED;
    TPI_EACH_VERDICT(verdict, listed) {
        const bool passed = verdict->outcome == TPI_PASSED;
        ran = ran || (passed && verdict->compared);
        compared = compared || (passed && (verdict->record_compared || verdict->known));
        failed = failed || tpi_failed(verdict);
        tried = tried || passed || verdict->outcome == TPI_SKIPPED_BY_TEST;
        left_out =
            left_out || verdict->outcome == TPI_OTHER_SHARD || verdict->outcome == TPI_NOT_SELECTED;
    }
    const size_t index = tpi_find_track(&self->record, &key);
    const bool recorded = index < self->record.header.track_count;
    self->met[index] = true;
    self->ran += ran;
    self->compared += recorded && compared && !failed;
    if (ran && !recorded)
        warn(self, &key, "is not in the record");
    else if (recorded && !compared && !failed && (tried || !left_out) && !self->settings->replaying)
        warn(self, &key, "is in the record, but no tier compared it here");
    /* A test that runs no tier is never asked for its parameters: the first stands for them all. */
    for (size_t next;
         !listed->running && key.parameter++ >= 0 &&
         (next = tpi_find_track(&self->record, &key)) < self->record.header.track_count;)
        self->met[next] = true;
}

static void add_tests(account *self)
{
    for (size_t i = 0; i < self->run->count; i++)
        add_test(self, &self->run->tests[i]);
    if (self->settings->replaying || self->run->extent == TPI_ONE_OF_MANY)
        return;
    for (size_t i = 0; i < self->record.header.track_count; i++) {
        const tpi_track track = tpi_track_at(&self->record, i);
        if (!self->met[i])
            warn(self, &track.key, "is in the record, but not in this program");
    }
}

/* A shard, or one test of many, may well have nothing to compare or to record. */
static bool may_be_empty(const tpi_settings *settings, const tpi_finished_run *run)
{
    return settings->shard_count > 1 || run->extent == TPI_ONE_OF_MANY;
}

static void conclude(const account *self, char error[TPI_TEXT_SIZE])
{
    const tpi_settings *const settings = self->settings;
    const bool is_excused = self->run->failed ||
                            (may_be_empty(settings, self->run) && !self->ran) ||
                            (settings->replaying && !self->missing);
    if (!self->compared && !is_excused)
        tpi_fail_with(error,
                      "TIERPARITY_AGAINST: nothing was compared: no test that ran is in %.500s",
                      settings->against);
    else if (self->missing && settings->strict)
        tpi_fail_with(error,
                      "a test is on one side only, and TIERPARITY_STRICT makes a warning fail");
}

static void finish_old(tpi_records *records, const tpi_finished_run *run, char error[TPI_TEXT_SIZE])
{
    size_t size;
    account self = {.settings = records->settings,
                    .run = run,
                    .record = tpi_view_record(records->against.bytes)};
    self.met = calloc(self.record.header.track_count + 1, sizeof *self.met);
    self.warnings = open_memstream(&records->warnings, &size);
    if (self.met && self.warnings) {
        add_tests(&self);
        conclude(&self, error);
        snprintf(records->summaries[0], sizeof records->summaries[0],
                 "Against %s (%s): %zu test%s agree%s.\n", self.settings->against,
                 self.record.header.origin, self.compared, self.compared == 1 ? "" : "s",
                 self.compared == 1 ? "s" : "");
    } else {
        tpi_set_text(error, TPI_TEXT_SIZE, tp_status_text(TP_ERROR_MEMORY));
    }
    if (self.warnings)
        fclose(self.warnings);
    free(self.met);
}

/* The new record */

static bool assemble(const tpi_records *records, bool is_partial, tpi_bytes *file)
{
    const tpi_settings *const settings = records->settings;
    char origin[TPI_ORIGIN_SIZE];
    snprintf(origin, sizeof origin, "tierparity %s, %s, seed %" PRIu64 ", %s effort%s",
             PACKAGE_VERSION, tpi_architecture_titles[TPI_ARCH_HOST], settings->seed,
             tpi_effort_names[settings->effort], is_partial ? ", part of a suite" : "");
    file->size = 0;
    return !records->tracks.failed &&
           tpi_assemble_record(file, tpi_cursor_of(&records->tracks), origin);
}

/* Keeps the tracks of the old file that the new one lacks, and returns how many. */
static size_t keep_other_tracks(tpi_records *records, tpi_cursor old_file,
                                const tpi_bytes *new_file)
{
    if (!old_file.bytes)
        return 0;
    const tpi_record old = tpi_view_record(old_file.bytes);
    const tpi_record newer = tpi_view_record(new_file->bytes);
    size_t count = 0;
    for (size_t i = 0; i < old.header.track_count; i++) {
        const tpi_track track = tpi_track_at(&old, i);
        if (tpi_find_track(&newer, &track.key) < newer.header.track_count)
            continue;
        tpi_put_bytes(&records->tracks, track.stored.bytes, track.stored.size);
        count++;
    }
    return count;
}

/* One test of many adds to the file. Any other part of a suite must not lose the rest. */
static const char *write_new(tpi_records *records, const tpi_finished_run *run, tpi_cursor old,
                             tpi_bytes *file)
{
    const tpi_settings *const settings = records->settings;
    const bool is_partial = run->extent == TPI_FILTERED || settings->shard_count > 1;
    if (!records->tracks.size && !may_be_empty(settings, run))
        return "no test that ran has an output or a result to record";
    if (!assemble(records, is_partial, file))
        return tp_status_text(TP_ERROR_MEMORY);
    const uint64_t count = tpi_view_record(file->bytes).header.track_count;
    if (run->extent == TPI_ONE_OF_MANY) {
        if (keep_other_tracks(records, old, file) && !assemble(records, is_partial, file))
            return tp_status_text(TP_ERROR_MEMORY);
    } else if (is_partial && keep_other_tracks(records, old, file)) {
        return "it has tests that this filter or shard left out; remove it first";
    }
    const char *const problem = tpi_replace_file(settings->record, file->bytes, file->size);
    if (!problem)
        snprintf(records->summaries[1], sizeof records->summaries[1],
                 "Recorded %" PRIu64 " test%s in %s (%zu bytes).\n", count, count == 1 ? "" : "s",
                 settings->record, file->size);
    return problem;
}

static void finish_new(tpi_records *records, const tpi_finished_run *run, char error[TPI_TEXT_SIZE])
{
    const char *const path = records->settings->record;
    if (run->failed || error[0]) {
        snprintf(records->summaries[1], sizeof records->summaries[1],
                 "%s was not written, because the run failed.\n", path);
        return;
    }
    tpi_cursor old;
    tpi_bytes file = {0};
    const int lock = tpi_lock_folder_of(path);
    const char *const problem = map_replaced(path, &old);
    refuse_to_write(path, problem ? problem : write_new(records, run, old, &file), error);
    if (lock >= 0)
        close(lock);
    free(file.bytes);
    tpi_unmap_file(&old);
}

void tpi_finish_records(tpi_records *records, const tpi_finished_run *run,
                        char error[TPI_TEXT_SIZE])
{
    if (records->settings->against[0])
        finish_old(records, run, error);
    if (records->settings->record[0])
        finish_new(records, run, error);
}

void tpi_close_records(tpi_records *records)
{
    tpi_unmap_file(&records->against);
    free(records->tracks.bytes);
    free(records->warnings);
    *records = (tpi_records){0};
}
