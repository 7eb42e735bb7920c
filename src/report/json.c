/* A report as a file of JSON, written and read back. */
#include "report/json.h"

#include "base/escape.h"
#include "base/json_tree.h"
#include "report/verdict.h"
#include "result/fields.h"
#include "result/serial.h"

#include <errno.h>
#include <stdlib.h>

/* The fields, and for scripts what the terminal says of them. */
static json_t *make_verdict(const tpi_verdict *verdict, const tpi_invocation *invocation)
{
    json_t *object = tpi_encode_verdict(verdict);
    json_t *const worst = json_array_get(json_object_get(object, "failures"), 0);
    if (worst && tpi_failed(verdict))
        object = tpi_json_put(object, "failure", json_incref(worst));
    object =
        tpi_json_put(object, "status",
                     json_string(tpi_name_of(&tpi_status_names, tpi_status_of_verdict(verdict))));
    object = tpi_json_put(object, "summary", tpi_json_text(tpi_verdict_cell(verdict).text));
    char *const message = tpi_verdict_text(verdict, invocation);
    object = tpi_json_put(object, "message", message ? tpi_json_text(message) : NULL);
    free(message);
    return object;
}

bool tpi_write_json(FILE *out, const tpi_report *report)
{
    const tpi_invocation invocation = {report->run.program, true};
    json_t *verdicts = json_array();
    for (size_t i = 0; i < report->count; i++)
        verdicts = tpi_json_append(verdicts, make_verdict(&report->verdicts[i], &invocation));
    json_t *root = json_pack("{ss si sb}", "format", TPI_JSON_FORMAT, "version", TPI_JSON_VERSION,
                             "passed", tpi_report_passed(report));
    root = tpi_encode_run(root, &report->run);
    return tpi_json_finish(out, tpi_json_put(root, "verdicts", verdicts));
}

static bool check_version(const json_t *root, char *error)
{
    const char *const format = json_string_value(json_object_get(root, "format"));
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (!format || strcmp(format, TPI_JSON_FORMAT) != 0 || version < 1)
        return tpi_fail_with(error, "not a tierparity report; a suite writes one with "
                                    "-O tierparity-json:FILE");
    return version <= TPI_JSON_VERSION ||
           tpi_fail_with(error,
                         "a report of version %lld, which needs a newer tierparity: this reads %d",
                         version, TPI_JSON_VERSION);
}

static bool refuse_syntax(FILE *in, const json_error_t *syntax, char *error)
{
    if (ferror(in))
        return tpi_fail_with(error, "cannot be read: %s", strerror(errno));
    if (feof(in) && syntax->position == 0)
        return tpi_fail_with(error, "the file is empty, so the run did not finish");
    if (feof(in) && syntax->line > 1)
        return tpi_fail_with(error, "the report is truncated: it ends early, at line %d",
                             syntax->line);
    return tpi_fail_with(error,
                         "not a tierparity report, or a truncated one: invalid JSON at line %d: %s",
                         syntax->line, syntax->text);
}

bool tpi_read_json(FILE *in, tpi_report *report, char error[TPI_TEXT_SIZE])
{
    *report = (tpi_report){0};
    json_error_t syntax;
    json_t *const root = json_loadf(in, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &syntax);
    if (!root)
        return refuse_syntax(in, &syntax, error);
    const bool valid = check_version(root, error) && tpi_decode_report(root, report, error);
    json_decref(root);
    if (!valid) {
        tpi_free_report(report);
        *report = (tpi_report){0};
    }
    return valid;
}
