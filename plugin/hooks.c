/* The report hooks of the program and its libraries. */
#include "hooks.h"

#include "base/bytes.h"
#include "os/module.h"

#include <string.h>
#include <tierparity/parity.h>

#define SECTION(kind) [kind] = TPI_STRING(CR_HOOK_SECTION(kind))

static const char *const sections[POST_ALL + 1] = {
    SECTION(PRE_INIT),  SECTION(PRE_TEST),  SECTION(ASSERT),     SECTION(TEST_CRASH),
    SECTION(POST_TEST), SECTION(POST_FINI), SECTION(POST_SUITE), SECTION(POST_ALL),
};

/* For each kind, the addresses of its hooks in the order in which Criterion calls them. */
static tpi_bytes places[POST_ALL + 1];

#define EACH_PLACE(place, kind)                                        \
    for (f_report_hook **place = (f_report_hook **)places[kind].bytes; \
         place && place < (f_report_hook **)(places[kind].bytes + places[kind].size); place++)

static void add_section(const char *name, void *start, size_t size,
                        void *context __attribute__((unused)))
{
    for (e_report_status kind = 0; kind <= POST_ALL; kind++)
        for (f_report_hook *hook = start; sections[kind] && strcmp(name, sections[kind]) == 0 &&
                                          hook < (f_report_hook *)start + size / sizeof *hook;
             hook++)
            tpi_put_bytes(&places[kind], &hook, sizeof hook);
}

static bool move_to_front(e_report_status kind, f_report_hook own)
{
    f_report_hook carried = own;
    EACH_PLACE(place, kind) {
        const f_report_hook found = **place;
        **place = carried;
        if (found == own)
            return true;
        carried = found;
    }
    return false;
}

bool tpi_find_hooks(f_report_hook post_suite, f_report_hook post_all)
{
    for (e_report_status kind = 0; kind <= POST_ALL; kind++)
        places[kind].size = 0;
    tpi_visit_sections("cr_", add_section, NULL);
    return move_to_front(POST_SUITE, post_suite) && move_to_front(POST_ALL, post_all);
}

void tpi_call_hooks(e_report_status kind, void *argument)
{
    EACH_PLACE(place, kind)
        if (**place)
            (**place)(argument);
}
