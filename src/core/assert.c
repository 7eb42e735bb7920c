/* tp_assert, the assertion that needs no framework. */
#include "case/run.h"
#include "side/serve.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void tp_stop_at_assertion_(const char *file, unsigned line, const char *source, const char *format,
                           ...)
{
    char message[TPI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(message, sizeof message, format, arguments) <= 0)
        snprintf(message, sizeof message, "tp_assert(%s)", source);
    va_end(arguments);
    if (!tpi_is_side()) {
        fprintf(stderr, "%s:%u: assertion failed: %s\n", file, line, message);
        abort();
    }
    tp_fail_assertion_(file, line, message);
    tpi_abort_body();
}
