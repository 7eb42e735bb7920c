/* The name of a case: its tp_name, or else the function that it called first. */
#include "case/name.h"

#include "base/random.h"
#include "case/context.h"
#include "os/symbol.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>

bool tpi_matches_globs(const char *globs, const char *name)
{
    while (*(globs += strspn(globs, ", \t\r\n"))) {
        size_t length = strcspn(globs, ",\n");
        const char *const start = globs;
        globs += length;
        while (isspace((unsigned char)start[length - 1]))
            length--;
        char glob[TPI_TEXT_SIZE];
        snprintf(glob, sizeof glob, "%.*s", (int)length, start);
        if (strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0)
            return true;
    }
    return false;
}

static bool has_declared_more_than_choices(void)
{
    return tpi_context.seen->item_count > tpi_context.counts.choices ||
           tpi_context.seen->draw_count;
}

void tp_name(const char *format, ...)
{
    TPI_HARNESS_WORK;
    tpi_observation *const seen = tpi_context.seen;
    if (!tpi_on_body_thread)
        tpi_refuse_to_declare(NULL);
    const char *const only = tpi_context.body->only;
    seen->is_named = true;
    seen->name_may_vary = has_declared_more_than_choices();
    seen->name = NULL;
    /* The reference's name stands for both sides, so this one need not spend the time. */
    if (tpi_context.role == TPI_TESTED && tpi_context.ever_declared && !only)
        return;
    char *const name = tpi_context.storage.name;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(name, TPI_TITLE_SIZE, format, arguments);
    va_end(arguments);
    if (length < 1 || length >= TPI_TITLE_SIZE)
        tpi_refuse(NULL, "tp_name takes a name of 1 to %d bytes", TPI_TITLE_SIZE - 1);
    seen->name = name;
    seen->is_left_out = only && !tpi_matches_globs(only, name);
    if (seen->is_left_out && !seen->fault)
        tpi_leave_body(TPI_DROPPED);
}

void tpi_name_by_call(const tp_call_site_ *site, tp_function_ function)
{
    tpi_context.seen->name = site->name;
    tpi_context.counts.first_pointer = site->by_pointer ? function : NULL;
    tpi_context.seen->name_may_vary = site->by_pointer && has_declared_more_than_choices();
}

void tpi_finish_name(void)
{
    const uintptr_t address = (uintptr_t)tpi_context.counts.first_pointer;
    if (!address || tpi_context.seen->is_named)
        return;
    struct tpi_function_name *const known =
        &tpi_context.remembered.names[tpi_random(address, 0) % TPI_REMEMBERED_FUNCTIONS];
    if (known->address != address) {
        known->address = address;
        tpi_name_address((const void *)address, known->name, sizeof known->name);
        char *const offset = strrchr(known->name, '+');
        if (offset && strcmp(offset, "+0x0") == 0)
            *offset = '\0';
    }
    tpi_context.seen->name = known->name;
}
