/* Hands each test to the framework, whichever of their constructors runs first. */
#include "core/registry.h"

#include <stdio.h>
#include <stdlib.h>

tpi_registry tpi_registered;

void tpi_register_test(const tp_test_ *test)
{
    static size_t capacity;
    tpi_registry *const self = &tpi_registered;
    if (self->count == capacity) {
        capacity = 2 * capacity + 1;
        self->tests = reallocarray(self->tests, capacity, sizeof(tp_test_ *));
    }
    if (!self->tests) {
        fputs("tierparity: out of memory\n", stderr);
        abort();
    }
    self->tests[self->count++] = test;
    if (self->framework)
        self->framework->add_test(test);
}

bool tp_use_framework_(const tp_framework_ *framework)
{
    if (tpi_registered.framework)
        return false;
    tpi_registered.framework = framework;
    for (size_t i = 0; i < tpi_registered.count; i++)
        framework->add_test(tpi_registered.tests[i]);
    return true;
}
