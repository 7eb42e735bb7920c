/* The engine against its peer: the same three tiers of the same kernels, lengths and number of
 * fresh inputs. */
#include "bench/bench.h"
#include "bench/engine_peer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <tierparity/parity.h>
#include <unistd.h>

#define ADD(suffix, tier) , TP_##tier(add_##suffix)
#define NUDGED(suffix, tier) , TP_##tier(nudged_##suffix)
#define AVERAGE(suffix, tier) , TP_##tier(average_##suffix)
#define KERNEL(...) TP_KERNEL(__VA_ARGS__)
KERNEL(add, add_reference EACH_VECTOR_TIER(ADD));
KERNEL(nudged, add_reference EACH_VECTOR_TIER(NUDGED));
KERNEL(average, average_reference EACH_VECTOR_TIER(AVERAGE));

#define NAME(suffix, tier) #suffix ","
#define NUMBER(suffix, tier) TP_TIER_##tier,
#define FIRST_TIER ((const tp_tier[]){EACH_VECTOR_TIER(NUMBER)}[0])
#define TIERS EACH_VECTOR_TIER(NAME)

static workload *current;

/* Bodies run in forks, and count their runs here. */
static struct {
    _Alignas(128) size_t count;
} * runs;
static size_t *own_runs;

static void start_side(void)
{
    own_runs = &runs[tp_current_tier()].count;
    *own_runs = 0;
}

static void floats(void *unused __attribute__((unused)))
{
    const size_t n = current->width;
    TP_IN(float, a, n);
    TP_IN(float, b, n);
    TP_OUT(float, sum, n);
    if (current->ulp)
        TP_CALL(nudged, sum, a, b, n);
    else
        TP_CALL(add, sum, a, b, n);
    ++*own_runs;
}

static void planes(void *unused __attribute__((unused)))
{
    const size_t w = current->width;
    const size_t h = current->height;
    TP_IN_2D(uint8_t, a, w, h);
    TP_IN_2D(uint8_t, b, w, h);
    TP_OUT_2D(uint8_t, dst, w, h);
    TP_CALL(average, dst, dst_stride, a, a_stride, b, b_stride, w, h);
    ++*own_runs;
}

/* The whole default plan, set-up included. The peer then runs as many cases as it had. */
static void check_with_engine(void *work)
{
    current = work;

    const bool passed =
        current->height ? TP_CHECK(planes, .tiers = TIERS, .init = start_side)
                        : TP_CHECK(floats, .tiers = TIERS, .init = start_side, .ulp = current->ulp);
    if (!passed)
        abort();
    current->cases = runs[FIRST_TIER].count;
}

int main(void)
{
    static const struct {
        const char *name;
        workload work;
    } rows[] = {
        {"engine/f32/16", {16, 0, 0, 0}},
        {"engine/f32/333", {333, 0, 0, 0}},
        {"engine/f32/4Ki", {4 << 10, 0, 0, 0}},
        {"engine/f32/64Ki", {64 << 10, 0, 0, 0}},
        {"engine/f32/1Mi", {1 << 20, 0, 0, 0}},
        {"engine/f32-ulp/4Ki", {4 << 10, 0, 4, 0}},
        {"engine/f32-ulp/1Mi", {1 << 20, 0, 4, 0}},
        {"engine/u8-plane/16x16", {16, 16, 0, 0}},
        {"engine/u8-plane/64x64", {64, 64, 0, 0}},
        {"engine/u8-plane/1920x1080", {1920, 1080, 0, 0}},
    };
    runs = mmap(NULL, TP_TIER_COUNT * sizeof *runs, PROT_READ | PROT_WRITE,
                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (runs == MAP_FAILED)
        abort();
    /* Both print a summary of every run. */
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        workload work = rows[i].work;
        bench_race(rows[i].name, check_with_engine, check_with_peer, engine_peer_name, &work);
    }
    return 0;
}
