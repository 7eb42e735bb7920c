/* A report as TAP, in which no text can start a line. */
#include "report/tap.h"

#include "base/escape.h"
#include "report/verdict.h"

#include <stdlib.h>
#include <string.h>

static void write_comment(FILE *out, const char *text)
{
    for (size_t size; *text; text += size + (text[size] != '\0')) {
        size = strcspn(text, "\n");
        fputs("\n# ", out);
        tpi_write_one_line(out, text, size, "");
    }
}

bool tpi_write_tap(FILE *out, const tpi_report *report)
{
    const char *const error = report->run.error;
    fprintf(out, "TAP version 13\n1..%zu\n", report->count + (error[0] != '\0'));
    for (size_t i = 0; i < report->count; i++) {
        const tpi_verdict *const verdict = &report->verdicts[i];
        char *const text = tpi_verdict_text(verdict, &(tpi_invocation){report->run.program, true});
        if (!text)
            return false;
        fprintf(out, "%s %zu - ", tpi_failed(verdict) ? "not ok" : "ok", i + 1);
        tpi_write_title(out, verdict);
        if (tpi_failed(verdict)) {
            write_comment(out, text);
        } else if (verdict->outcome != TPI_PASSED) {
            fputs(" # SKIP ", out);
            tpi_write_one_line(out, text, strlen(text), "");
        }
        fputc('\n', out);
        free(text);
    }
    if (error[0]) {
        fprintf(out, "not ok %zu - tierparity::run", report->count + 1);
        write_comment(out, error);
        fputc('\n', out);
    }
    return true;
}
