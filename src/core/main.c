/* The main of a program that links tierparity-core and has none of its own. It is alone in its
 * file, so that a static link takes it only then. */
#include "core/registry.h"

#include <tierparity/parity.h>

/* A linker takes the first main that it meets, which may be this one and not the framework's. */
__attribute__((visibility("default"), weak)) int main(int argc, char *argv[])
{
    const tp_framework_ *const framework = tpi_registered.framework;
    return framework && framework->main ? framework->main(argc, argv) : tp_main(argc, argv);
}
