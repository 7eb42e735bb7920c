/* The runner's part in records: it checks the old one, accounts for its tests, writes the new. */
#include "os/file.h"
#include "record.h"
#include "registry.h"
#include "side/record/file.h"

#include <criterion/options.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static struct {
    int against_descriptor;
    tpi_cursor against;
    int tracks_descriptor;
    char *warnings;
    char summaries[2][2 * TPI_TEXT_SIZE];
} records;

static bool name_descriptor(const char *variable, int descriptor)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), descriptor);
    return descriptor >= 0 && setenv(variable, path, 1) == 0;
}

static void open_old(const char *path, char error[TPI_TEXT_SIZE])
{
    /* A pipe is refused, rather than waited for. */
    records.against_descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *const problem = name_descriptor(TPI_AGAINST_VARIABLE, records.against_descriptor)
                                    ? tpi_map_file(records.against_descriptor, &records.against)
                                    : strerror(errno);
    char refusal[TPI_TEXT_SIZE];
    if (problem)
        snprintf(error, TPI_TEXT_SIZE, "TIERPARITY_AGAINST: cannot read %.500s: %s", path, problem);
    else if (!tpi_check_record(records.against.bytes, records.against.size, refusal))
        snprintf(error, TPI_TEXT_SIZE, "TIERPARITY_AGAINST: %.500s %.200s", path, refusal);
}

static void refuse_to_write(const char *path, const char *problem, char error[TPI_TEXT_SIZE])
{
    if (problem)
        snprintf(error, TPI_TEXT_SIZE, "TIERPARITY_RECORD: cannot write %.500s: %s", path, problem);
}

static bool has_other_tests(tpi_cursor old_file, const tpi_record *newer)
{
    char ignored[TPI_TEXT_SIZE];
    if (!tpi_check_record(old_file.bytes, old_file.size, ignored))
        return false;
    const tpi_record old = tpi_view_record(old_file.bytes);
    for (size_t i = 0; i < old.header.track_count; i++) {
        const tpi_track track = tpi_track_at(&old, i);
        if (tpi_find_track(newer, &track.key) == newer->header.track_count)
            return true;
    }
    return false;
}

/* What replacing the file would lose, or null. `part` is the record of part of a suite, or null. */
static const char *find_loss(const char *path, const tpi_record *part)
{
    tpi_cursor old;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    const char *loss = tpi_map_file(descriptor, &old);
    if (!loss && !tpi_starts_as_record(old.bytes, old.size))
        loss = "it is not a record; remove it first";
    else if (!loss && part && has_other_tests(old, part))
        loss = "it has tests that this filter or shard left out; remove it first";
    tpi_unmap_file(&old);
    close(descriptor);
    return loss;
}

static const char *open_new(const tpi_settings *settings)
{
    if (settings->replaying)
        return "TIERPARITY_REPLAY runs only one case; unset one of the two";
    records.tracks_descriptor = memfd_create("tierparity-tracks", MFD_CLOEXEC);
    if (!name_descriptor(TPI_TRACKS_VARIABLE, records.tracks_descriptor))
        return strerror(errno);
    const char *const problem = tpi_check_replaceable(settings->record);
    return problem ? problem : find_loss(settings->record, NULL);
}

void tpi_open_records(const tpi_settings *settings, char error[TPI_TEXT_SIZE])
{
    if (settings->against[0])
        open_old(settings->against, error);
    if (settings->record[0] && !error[0])
        refuse_to_write(settings->record, open_new(settings), error);
}

/* The account of the old record */

typedef struct account {
    const tpi_settings *settings;
    tpi_record record;
    bool *met; /* for each track, whether this program has its test and parameter */
    FILE *warnings;
    size_t missing;
    size_t ran; /* tests and parameters that had something to compare */
    size_t compared;
} account;

static void warn(account *self, const tpi_track_key *key, const char *problem)
{
    fprintf(self->warnings, "Warning: %s/%s", key->suite, key->name);
    if (key->parameter >= 0)
        fprintf(self->warnings, ", parameter %" PRId32 ",", key->parameter);
    fprintf(self->warnings, " %s.\n", problem);
    self->missing++;
}

/* `verdicts` are those of one test and parameter. */
static void add_row(account *self, const tpi_track_key *key, const tpi_verdict *verdicts,
                    size_t count)
{
    bool ran = false;
    bool compared = false;
    bool failed = false;
    bool tried = false;
    bool left_out = criterion_options.pattern;
    for (const tpi_verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        const bool passed = verdict->outcome == TPI_PASSED;
        ran = ran || (passed && verdict->compared);
        compared = compared || (passed && (verdict->record_compared || verdict->known));
        failed = failed || tpi_failed(verdict);
        tried = tried || passed || verdict->outcome == TPI_SKIPPED_BY_TEST;
        left_out =
            left_out || verdict->outcome == TPI_OTHER_SHARD || verdict->outcome == TPI_NOT_SELECTED;
    }
    const size_t index = tpi_find_track(&self->record, key);
    const bool recorded = index < self->record.header.track_count;
    self->met[index] = true;
    self->ran += ran;
    self->compared += recorded && compared && !failed;
    if (ran && !recorded)
        warn(self, key, "is not in the record");
    else if (recorded && !compared && !failed && (tried || !left_out) && !self->settings->replaying)
        warn(self, key, "is in the record, but no tier compared it here");
}

/* A test that runs no tier is never asked for its parameters: the first stands for them all. */
static bool is_left_out(const tpi_track_key *key)
{
    const size_t index = tpi_find_entry(key->suite, key->name);
    return index < tpi_entry_count && !tpi_entries[index]->block_count;
}

static void add_tests(account *self, const tpi_report *report)
{
    for (size_t i = 0; i < tpi_entry_count; i++) {
        const tpi_entry *const entry = tpi_entries[i];
        const size_t tiers = (size_t)__builtin_popcount(entry->selected);
        for (size_t row = 0; row == 0 || row < entry->block_count; row++) {
            const tp_test_ *const test = entry->test;
            const tpi_track_key key = {test->suite, test->name,
                                       test->parameters ? (int32_t)row : -1};
            add_row(self, &key, &report->verdicts[entry->first_verdict + row * tiers], tiers);
        }
    }
    for (size_t i = 0; i < self->record.header.track_count && !self->settings->replaying; i++) {
        const tpi_track track = tpi_track_at(&self->record, i);
        if (!self->met[i] && !(track.key.parameter > 0 && is_left_out(&track.key)))
            warn(self, &track.key, "is in the record, but not in this program");
    }
}

static void conclude(const account *self, bool failed, char error[TPI_TEXT_SIZE])
{
    const tpi_settings *const settings = self->settings;
    snprintf(records.summaries[0], sizeof records.summaries[0],
             "Against %s (%s): %zu test%s agree%s.\n", settings->against,
             self->record.header.origin, self->compared, self->compared == 1 ? "" : "s",
             self->compared == 1 ? "s" : "");
    /* A shard may well have no test to run. */
    const bool may_be_empty = failed || (settings->shard_count > 1 && !self->ran) ||
                              (settings->replaying && !self->missing);
    if (!self->compared && !may_be_empty)
        snprintf(error, TPI_TEXT_SIZE,
                 "TIERPARITY_AGAINST: nothing was compared: no test that ran is in %.500s",
                 settings->against);
    else if (self->missing && settings->strict)
        tpi_set_text(error, TPI_TEXT_SIZE,
                     "a test is on one side only, and TIERPARITY_STRICT makes a warning fail");
}

static void close_old(const tpi_settings *settings, const tpi_report *report, bool failed,
                      char error[TPI_TEXT_SIZE])
{
    size_t size;
    account self = {.settings = settings, .record = tpi_view_record(records.against.bytes)};
    self.met = calloc(self.record.header.track_count + 1, sizeof *self.met);
    self.warnings = open_memstream(&records.warnings, &size);
    if (self.met && self.warnings) {
        add_tests(&self, report);
        conclude(&self, failed, error);
    } else {
        tpi_set_text(error, TPI_TEXT_SIZE, tp_status_text(TP_ERROR_MEMORY));
    }
    if (self.warnings)
        fclose(self.warnings);
    free(self.met);
    tpi_unmap_file(&records.against);
    close(records.against_descriptor);
}

/* The new record */

static bool is_partial(const tpi_settings *settings)
{
    return criterion_options.pattern || settings->shard_count > 1;
}

static void describe_origin(const tpi_settings *settings, char origin[TPI_ORIGIN_SIZE])
{
    static const char *const architectures[] = {
        [TPI_ARCH_X86_64] = "x86-64", [TPI_ARCH_AARCH64] = "AArch64"};
    snprintf(origin, TPI_ORIGIN_SIZE, "tierparity %s, %s, seed %" PRIu64 ", %s effort%s",
             PACKAGE_VERSION, architectures[TPI_ARCH_HOST], settings->seed,
             tpi_effort_names[settings->effort], is_partial(settings) ? ", part of a suite" : "");
}

static const char *write_new(const tpi_settings *settings, tpi_cursor tracks, tpi_bytes *file)
{
    char origin[TPI_ORIGIN_SIZE];
    describe_origin(settings, origin);
    if (!tracks.size && settings->shard_count == 1)
        return "no test that ran has an output or a result to record";
    if (!tpi_assemble_record(file, tracks, origin))
        return tp_status_text(TP_ERROR_MEMORY);
    const tpi_record record = tpi_view_record(file->bytes);
    const char *const loss = is_partial(settings) ? find_loss(settings->record, &record) : NULL;
    const char *const problem =
        loss ? loss : tpi_replace_file(settings->record, file->bytes, file->size);
    const uint64_t count = record.header.track_count;
    if (!problem)
        snprintf(records.summaries[1], sizeof records.summaries[1],
                 "Recorded %" PRIu64 " test%s in %s (%zu bytes).\n", count, count == 1 ? "" : "s",
                 settings->record, file->size);
    return problem;
}

static void close_new(const tpi_settings *settings, bool failed, char error[TPI_TEXT_SIZE])
{
    tpi_cursor tracks;
    tpi_bytes file = {0};
    const char *const problem = tpi_map_file(records.tracks_descriptor, &tracks);
    if (failed)
        snprintf(records.summaries[1], sizeof records.summaries[1],
                 "%s was not written, because the run failed.\n", settings->record);
    else
        refuse_to_write(settings->record, problem ? problem : write_new(settings, tracks, &file),
                        error);
    free(file.bytes);
    tpi_unmap_file(&tracks);
    close(records.tracks_descriptor);
}

void tpi_close_records(const tpi_settings *settings, const tpi_report *report, bool failed,
                       char error[TPI_TEXT_SIZE])
{
    if (settings->against[0])
        close_old(settings, report, failed, error);
    if (settings->record[0])
        close_new(settings, failed || error[0], error);
}

void tpi_write_record_notes(FILE *out, bool quiet)
{
    fputs(records.warnings ? records.warnings : "", out);
    if (!quiet)
        fprintf(out, "%s%s", records.summaries[0], records.summaries[1]);
    free(records.warnings);
    memset(&records, 0, sizeof records);
}
