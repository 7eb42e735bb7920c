/* Starts a fault at a declaration. */
#include "case/fault.h"

#include <string.h>

void tpi_name_site(char name[TPI_NAME_SIZE], const tp_site_ *site)
{
    tpi_set_text(name, TPI_NAME_SIZE, site->name);
    int depth = 0;
    for (char *at = name; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at == ',' && depth == 0) {
            *at = '\0';
            return;
        }
    }
    if (strlen(site->name) >= TPI_NAME_SIZE) {
        tpi_set_text(name, TPI_NAME_SIZE - strlen("..."), site->name);
        memcpy(name + strlen(name), "...", sizeof "...");
    }
}

void tpi_start_fault(tpi_fault *fault, tpi_fault_kind kind, const tp_site_ *site)
{
    memset(fault, 0, sizeof *fault);
    fault->kind = kind;
    if (site) {
        tpi_name_site(fault->name, site);
        TPI_SET_TEXT(fault->file, site->file);
        fault->line = site->line;
        fault->type = site->type;
    }
}
