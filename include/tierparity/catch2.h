/* Parity tests for Catch2 2 or 3. Link tierparity-core. With Catch2 3, include this before any
 * other header of tierparity.
 *
 *   ParityTest(vec, add, .tiers = "sse2,avx2") { body }
 *
 * That is the test case "vec/add", with the tags [vec] and [parity]. So is each ParityTest and
 * ParityKernel of the program's other files, those in C too. A body may use Catch2's assertions.
 * parity.h has the options. */
#ifndef TIERPARITY_CATCH2_H
#define TIERPARITY_CATCH2_H

#if !defined TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED && \
    !defined CATCH_ASSERTION_HANDLER_HPP_INCLUDED
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif
#endif

#include "parity.h"

/* In case parity.h was included before Catch2. */
#include "internal/adapters.h"

#endif
