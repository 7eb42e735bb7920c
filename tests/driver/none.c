/* A suite whose tests were all lost, as to an #if. */
#include <tierparity/criterion.h>
