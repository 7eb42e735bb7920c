/* Writes the reports that -O, --xml and their kin ask for.
 *
 * Criterion ignores a provider that it does not know, and lets a run pass whose report it could not
 * open. So the plugin takes the place of its two functions that collect providers and requests, and
 * does the writing itself. */
#include "output.h"

#include "base/arithmetic.h"
#include "os/file.h"
#include "os/patch.h"
#include "report/html.h"
#include "report/json.h"
#include "report/lcov.h"

#include <criterion/output.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* It has one of the three functions. */
typedef struct provider {
    const char *name;
    bool (*write_report)(FILE *out, const tpi_report *report);
    bool (*write_stats)(FILE *out, const struct criterion_global_stats *stats);
    criterion_reporter *registered; /* by the program */
} provider;

static const provider own_providers[] = {
    {"tierparity-json", .write_report = tpi_write_json},
    {"tierparity-html", .write_report = tpi_write_html},
    {"tierparity-lcov", .write_report = tpi_write_lcov},
    {"json", .write_stats = tpi_write_criterion_json},
    {"xml", .write_stats = tpi_write_criterion_xml},
    {"tap", .write_stats = tpi_write_criterion_tap},
};

typedef struct request {
    char *provider;
    char *path;
    char file[PATH_MAX]; /* the regular file that holds the report, once it is written */
} request;

static struct {
    int refusal; /* the errno of a failure to take Criterion's place */
    tpi_bytes providers;
    tpi_bytes requests;
} outputs;

#define TPI_EACH_OF(type, each, list)                                                            \
    for (type *each = (type *)(list).bytes; each && each < (type *)((list).bytes + (list).size); \
         each++)

/* The latest of that name, or null. */
static const provider *find_provider(const char *name)
{
    const provider *found = NULL;
    TPI_EACH_OF(provider, each, outputs.providers)
        found = strcmp(each->name, name) == 0 ? each : found;
    return found;
}

static int register_provider(const char *name, criterion_reporter *reporter)
{
    const bool is_new = !find_provider(name);
    tpi_put_bytes(&outputs.providers, &(provider){name, .registered = reporter}, sizeof(provider));
    return outputs.providers.failed ? -1 : is_new;
}

static int add_request(const char *name, const char *path)
{
    request *const added = tpi_extend(&outputs.requests, sizeof *added);
    if (added)
        *added = (request){strdup(name), strdup(path), ""};
    outputs.requests.failed |= !added || !added->provider || !added->path;
    return outputs.requests.failed ? -1 : 1;
}

void tpi_take_over_outputs(void)
{
    typedef void function(void);
    if (!tpi_divert((function *)criterion_add_output, (function *)add_request) ||
        !tpi_divert((function *)criterion_register_output_provider, (function *)register_provider))
        outputs.refusal = errno;
}

void tpi_register_outputs(void)
{
    tpi_put_bytes(&outputs.providers, own_providers, sizeof own_providers);
}

/* Checks */

static FILE *standard_stream(const request *wanted)
{
    return strcmp(wanted->path, "-") == 0             ? stdout
           : strcmp(wanted->path, "/dev/stderr") == 0 ? stderr
                                                      : NULL;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* In a folder, as in Criterion, each report gets a name that is not yet in use. */
static void choose_file(const request *wanted, char file[PATH_MAX])
{
    snprintf(file, PATH_MAX, "%s", wanted->path);
    if (!is_folder(file))
        return;
    const char *const program = basename(program_invocation_name);
    snprintf(file, PATH_MAX, "%s/%s.%s", wanted->path, program, wanted->provider);
    for (unsigned number = 1; access(file, F_OK) == 0; number++)
        snprintf(file, PATH_MAX, "%s/%s_%u.%s", wanted->path, program, number, wanted->provider);
}

static bool refuse_provider(const request *wanted, char error[TPI_TEXT_SIZE])
{
    tpi_fail_with(error, "there is no output provider '%.100s'; use one of", wanted->provider);
    for (size_t i = 0; i < TPI_COUNT_OF(own_providers); i++) {
        const size_t used = strlen(error);
        snprintf(error + used, TPI_TEXT_SIZE - used, "%s %s", i ? "," : "", own_providers[i].name);
    }
    return false;
}

static bool refuse_path(const request *wanted, const char *problem, char error[TPI_TEXT_SIZE])
{
    return tpi_fail_with(error, "cannot write the %.100s report to %.500s: %s", wanted->provider,
                         wanted->path, problem);
}

bool tpi_check_outputs(char error[TPI_TEXT_SIZE])
{
    static const char own_prefix[] = "tierparity";
    if (outputs.refusal || outputs.providers.failed || outputs.requests.failed)
        return tpi_fail_with(error, "cannot take over Criterion's reports: %s",
                             strerror(outputs.refusal ? outputs.refusal : ENOMEM));
    TPI_EACH_OF(request, wanted, outputs.requests) {
        /* The program may still register a provider of its own. */
        if (!find_provider(wanted->provider) &&
            strncasecmp(wanted->provider, own_prefix, strlen(own_prefix)) == 0)
            return refuse_provider(wanted, error);
        char file[PATH_MAX];
        choose_file(wanted, file);
        const char *const problem = standard_stream(wanted) ? NULL : tpi_check_writable(file);
        if (problem)
            return refuse_path(wanted, problem, error);
    }
    return true;
}

/* Writing */

static bool write_stats(FILE *out, const provider *format, struct criterion_global_stats *stats)
{
    if (!format->registered)
        return format->write_stats && format->write_stats(out, stats);
    format->registered(out, stats);
    return true;
}

/* Criterion's formats know only tests, so the run's error becomes one that has failed. */
static bool write_stats_and_error(FILE *out, const provider *format,
                                  struct criterion_global_stats *stats, const tpi_run *run)
{
    struct criterion_test_extra_data data = {.identifier_ = "tierparity/run",
                                             .file_ = run->program};
    struct criterion_suite suite = {.name = "tierparity"};
    struct criterion_test test = {.name = "run", .category = suite.name, .data = &data};
    struct criterion_assert_stats assertion = {.message = run->error, .file = run->program};
    struct criterion_test_stats failed = {.test = &test,
                                          .asserts = &assertion,
                                          .test_status = CR_STATUS_FAILED,
                                          .failed_asserts = 1,
                                          .file = run->program};
    struct criterion_suite_stats own = {.suite = &suite,
                                        .tests = &failed,
                                        .nb_tests = 1,
                                        .nb_asserts = 1,
                                        .tests_failed = 1,
                                        .asserts_failed = 1,
                                        .next = stats->suites};
    struct criterion_global_stats all = *stats;
    all.suites = &own;
    all.nb_suites++;
    all.nb_tests++;
    all.nb_asserts++;
    all.tests_failed++;
    all.asserts_failed++;
    return write_stats(out, format, &all);
}

/* Criterion adopts the user's locale, whose decimal comma none of our formats allows. */
static bool write_format(FILE *out, const provider *format, struct criterion_global_stats *stats,
                         const tpi_report *report)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    const locale_t users = uselocale(format->registered ? (locale_t)0 : plain);
    const bool written = format->write_report ? format->write_report(out, report)
                         : report->run.error[0]
                             ? write_stats_and_error(out, format, stats, &report->run)
                             : write_stats(out, format, stats);
    uselocale(users);
    freelocale(plain);
    return written && fflush(out) == 0 && !ferror(out);
}

static bool write_request(request *wanted, struct criterion_global_stats *stats,
                          const tpi_report *report, char error[TPI_TEXT_SIZE])
{
    const provider *const format = find_provider(wanted->provider);
    if (!format)
        return refuse_provider(wanted, error);
    FILE *const stream = standard_stream(wanted);
    if (stream)
        return write_format(stream, format, stats, report) ||
               refuse_path(wanted, strerror(errno), error);
    if (!wanted->file[0])
        choose_file(wanted, wanted->file);
    FILE *const out = fopen(wanted->file, "w");
    struct stat status;
    bool written =
        out && fstat(fileno(out), &status) == 0 && write_format(out, format, stats, report);
    written = out && fclose(out) == 0 && written;
    if (!written || !S_ISREG(status.st_mode))
        wanted->file[0] = '\0';
    return written || refuse_path(wanted, strerror(errno), error);
}

static void write_or_fail(request *wanted, struct criterion_global_stats *stats, tpi_report *report)
{
    char error[TPI_TEXT_SIZE];
    if (write_request(wanted, stats, report, error))
        return;
    stats->errors++;
    if (!report->run.error[0])
        TPI_SET_TEXT(report->run.error, error);
    else if (strcmp(error, report->run.error) != 0)
        fprintf(stderr, "tierparity: error: %s\n", error);
}

void tpi_write_outputs(struct criterion_global_stats *stats, tpi_report *report)
{
    if (outputs.requests.failed)
        return;
    const bool had_error = report->run.error[0];
    /* The standard streams come last, since what they have been given cannot be taken back. */
    TPI_EACH_OF(request, wanted, outputs.requests)
        if (!standard_stream(wanted))
            write_or_fail(wanted, stats, report);
    TPI_EACH_OF(request, wanted, outputs.requests)
        if (standard_stream(wanted))
            write_or_fail(wanted, stats, report);
    /* No file may go on saying that the run passed. */
    TPI_EACH_OF(request, wanted, outputs.requests) {
        if (wanted->file[0] && !had_error && report->run.error[0])
            write_or_fail(wanted, stats, report);
        wanted->file[0] = '\0';
    }
}
