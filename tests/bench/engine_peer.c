/* The same checks as a user of checkasm writes them, or as a plain loop where it is not installed.
 */
#include "bench/engine_peer.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <tierparity/tier.h>

enum {
    BUFFERS = 4,
    BORDER = 64,
};

static const workload *current;
static void *buffers[BUFFERS];

#define ROW(suffix, tier) {TP_TIER_##tier, add_##suffix, nudged_##suffix, average_##suffix},
static const struct tier {
    tp_tier tier;
    add_function *add;
    add_function *nudged;
    average_function *average;
} tiers[] = {{TP_TIER_SCALAR, add_reference, add_reference, average_reference},
             EACH_VECTOR_TIER(ROW)};

#ifdef HAVE_CHECKASM
#include <checkasm/checkasm.h>
#include <checkasm/test.h>
#include <checkasm/utils.h>

const char engine_peer_name[] = "checkasm";

/* Each tier has the flags of those below it. */
static const struct tier *current_tier(void)
{
    return &tiers[__builtin_popcountll(checkasm_get_cpu_flags())];
}

static void check_floats(void)
{
    const int n = (int)current->width;
    float *const a = buffers[0];
    float *const b = buffers[1];
    float *const expected = buffers[2];
    float *const actual = buffers[3];
    checkasm_declare(void, float *, const float *, const float *, size_t);
    const struct tier *const own = current_tier();
    if (!checkasm_check_func(current->ulp ? own->nudged : own->add, "add") || own == tiers)
        return;
    for (size_t i = 0; i < current->cases; i++) {
        checkasm_randomize_intervalf(a, n, -2, 2);
        checkasm_randomize_intervalf(b, n, -2, 2);
        checkasm_clear(expected, current->width * sizeof(float));
        checkasm_clear(actual, current->width * sizeof(float));
        checkasm_call_ref(expected, a, b, current->width);
        checkasm_call_new(actual, a, b, current->width);
        if (!checkasm_float_near_ulp_array(expected, actual, current->ulp, n))
            checkasm_fail();
    }
}

/* As BUF_RECT lays a plane out: a border all round it, which is cleared and checked. */
static void check_planes(void)
{
    const ptrdiff_t stride = (ptrdiff_t)CHECKASM_ROUND(current->width, BORDER) + BORDER;
    const size_t size = (size_t)stride * (current->height + BORDER / 2) + BORDER;
    uint8_t *const a = buffers[0];
    uint8_t *const b = buffers[1];
    uint8_t *const expected = (uint8_t *)buffers[2] + stride * BORDER / 4 + BORDER;
    uint8_t *const actual = (uint8_t *)buffers[3] + stride * BORDER / 4 + BORDER;
    const ptrdiff_t tight = (ptrdiff_t)current->width;
    checkasm_declare(void, uint8_t *, ptrdiff_t, const uint8_t *, ptrdiff_t, const uint8_t *,
                     ptrdiff_t, size_t, size_t);
    const struct tier *const own = current_tier();
    if (!checkasm_check_func(own->average, "average") || own == tiers)
        return;
    for (size_t i = 0; i < current->cases; i++) {
        checkasm_randomize(a, current->width * current->height);
        checkasm_randomize(b, current->width * current->height);
        checkasm_clear(buffers[2], size);
        checkasm_clear(buffers[3], size);
        checkasm_call_ref(expected, stride, a, tight, b, tight, current->width, current->height);
        checkasm_call_new(actual, stride, a, tight, b, tight, current->width, current->height);
        checkasm_check2d_padded(uint8_t, expected, stride, actual, stride, (int)current->width,
                                (int)current->height, "dst", 1, 1, 8);
    }
}

static bool check_all(void)
{
    const CheckasmCpuInfo flags[] = {
        {"first", "first", 1, 0}, {"second", "second", 2, 0}, {"third", "third", 4, 0}, {0}};
    CheckasmCpu cpu = 0;
    for (unsigned i = 0; i < 3; i++)
        cpu |= (CheckasmCpu)tp_cpu_has(tiers[i + 1].tier) << i;
    const CheckasmTest tests[] = {
        {"peer", current->height ? check_planes : check_floats, NULL, NULL}, {0}};
    const CheckasmConfig config = {
        .cpu_flags = flags, .tests = tests, .cpu = cpu, .seed_set = 1, .seed = 1};
    return checkasm_run(&config) == 0;
}
#else
const char engine_peer_name[] = "a plain loop";

static bool check_tier(const struct tier *own)
{
    const size_t width = current->width;
    const size_t bytes = current->height ? width * current->height : width * sizeof(float);
    const ptrdiff_t stride = (ptrdiff_t)width;
    uint32_t state = 1;
    bool same = true;
    for (size_t i = 0; i < current->cases; i++) {
        for (size_t at = 0; at < 2 * bytes; at++) {
            state = state * 1664525 + 1013904223;
            ((uint8_t *)buffers[at % 2])[at / 2] = (uint8_t)(state >> 24 | 0x20) & 0x3f;
        }
        for (size_t side = 2; side < BUFFERS; side++) {
            if (current->height)
                (side == 2 ? average_reference : own->average)(buffers[side], stride, buffers[0],
                                                               stride, buffers[1], stride, width,
                                                               current->height);
            else
                (side == 2      ? add_reference
                 : current->ulp ? own->nudged
                                : own->add)(buffers[side], buffers[0], buffers[1], width);
        }
        same = same && (memcmp(buffers[2], buffers[3], bytes) == 0 || current->ulp);
    }
    return same;
}

static bool check_all(void)
{
    bool same = true;
    for (size_t i = 1; i < sizeof tiers / sizeof *tiers; i++)
        same = same && (!tp_cpu_has(tiers[i].tier) || check_tier(&tiers[i]));
    return same;
}

#endif

void check_with_peer(void *work)
{
    current = work;
    const size_t elements = (current->width + (size_t)2 * BORDER) *
                            (current->height ? current->height + BORDER : sizeof(float));
    for (size_t i = 0; i < BUFFERS; i++)
        if (posix_memalign(&buffers[i], BORDER, elements) != 0)
            abort();
    if (!check_all())
        abort();
    for (size_t i = 0; i < BUFFERS; i++)
        free(buffers[i]);
}
