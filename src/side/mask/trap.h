/* Answers the patched instructions from a SIGILL handler that the program cannot displace. */
#ifndef TPI_SIDE_MASK_TRAP_H
#define TPI_SIDE_MASK_TRAP_H

#include "arch/host.h"

#include <tierparity/tier.h>

#include <link.h>

bool tpi_trap_install(tp_tier tier);

/* Redirects those functions of the program's libc that could replace or block the handler. It must
 * come before anything binds to them. */
bool tpi_trap_defend(const struct link_map *libc);

#endif
