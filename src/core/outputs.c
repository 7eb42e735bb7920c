/* Checks and writes the reports that TIERPARITY_OUTPUTS and the core's main ask for. */
#include "core/outputs.h"

#include "base/arithmetic.h"
#include "os/file.h"
#include "report/html.h"
#include "report/json.h"
#include "report/tap.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const struct format {
    const char *name;
    bool (*write)(FILE *out, const tpi_report *report);
} formats[] = {
    {"tierparity-json", tpi_write_json},
    {"tierparity-html", tpi_write_html},
    {"tap", tpi_write_tap},
};

typedef struct output {
    const struct format *format;
    char path[PATH_MAX]; /* absolute, since a test may change the folder; empty for "-" */
} output;

static const struct format *find_format(const char *name, size_t length)
{
    for (const struct format *format = formats; format < formats + TPI_COUNT_OF(formats); format++)
        if (strlen(format->name) == length && strncasecmp(format->name, name, length) == 0)
            return format;
    return NULL;
}

static bool refuse_request(const char *request, char error[TPI_TEXT_SIZE])
{
    tpi_fail_with(error, "'%.200s' is not PROVIDER:FILE, where the provider is one of", request);
    for (size_t i = 0; i < TPI_COUNT_OF(formats); i++)
        snprintf(strchr(error, 0), TPI_TEXT_SIZE - strlen(error), " %s", formats[i].name);
    return false;
}

bool tpi_request_output(tpi_bytes *requests, const char *request, char error[TPI_TEXT_SIZE])
{
    const size_t length = strcspn(request, ":");
    output wanted = {.format = find_format(request, length)};
    if (!wanted.format || !request[length] || !request[length + 1])
        return refuse_request(request, error);
    const char *const path = request + length + 1;
    if (strcmp(path, "-") != 0) {
        const char *const problem = tpi_check_writable(path);
        if (problem)
            return tpi_fail_with(error, "cannot write %.500s: %s", path, problem);
        if (*path != '/' && getcwd(wanted.path, sizeof wanted.path - 1))
            *strchr(wanted.path, 0) = '/';
        tpi_set_text(strchr(wanted.path, 0), sizeof wanted.path - strlen(wanted.path), path);
    }
    tpi_put_bytes(requests, &wanted, sizeof wanted);
    return !requests->failed || tpi_fail_with(error, "%s", tp_status_text(TP_ERROR_MEMORY));
}

bool tpi_visit_listed_outputs(bool (*visit)(char *request, void *context), void *context)
{
    for (const char *rest = getenv(TPI_OUTPUTS_VARIABLE);
         rest && *(rest += strspn(rest, ", \t\r\n")); rest += strcspn(rest, ",")) {
        size_t length = strcspn(rest, ",");
        while (isspace((unsigned char)rest[length - 1]))
            length--;
        char request[length + 1];
        tpi_set_text(request, length + 1, rest);
        if (!visit(request, context))
            return false;
    }
    return true;
}

typedef struct destination {
    tpi_bytes *requests;
    char *error;
} destination;

static bool add_listed(char *request, void *context)
{
    const destination *const to = context;
    return tpi_request_output(to->requests, request, to->error);
}

// NOLINTNEXTLINE(readability-non-const-parameter): add_listed writes the error.
bool tpi_request_listed_outputs(tpi_bytes *requests, char error[TPI_TEXT_SIZE])
{
    return tpi_visit_listed_outputs(add_listed, &(destination){requests, error});
}

static void write_output(const output *wanted, tpi_report *report)
{
    FILE *const out = wanted->path[0] ? fopen(wanted->path, "we") : stdout;
    bool is_written = out && wanted->format->write(out, report) && fflush(out) == 0;
    if (out && out != stdout)
        is_written = fclose(out) == 0 && is_written;
    if (!is_written && !report->run.error[0])
        tpi_fail_with(report->run.error, "cannot write %.500s: %s",
                      wanted->path[0] ? wanted->path : "the standard output", strerror(errno));
}

static void write_outputs(const tpi_bytes *requests, tpi_report *report, bool to_files)
{
    const output *const all = (const output *)requests->bytes;
    for (size_t i = 0; i < requests->size / sizeof *all; i++)
        if ((all[i].path[0] != '\0') == to_files)
            write_output(&all[i], report);
}

void tpi_write_requested(const tpi_bytes *requests, tpi_report *report)
{
    /* The program may have adopted a locale with a decimal comma. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t users = uselocale(plain);
    const bool had_error = report->run.error[0];
    write_outputs(requests, report, true);
    write_outputs(requests, report, false);
    if (!had_error && report->run.error[0])
        write_outputs(requests, report, true);
    uselocale(users);
    if (plain)
        freelocale(plain);
}
