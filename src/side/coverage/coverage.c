/* Finds out which instructions of this process run.
 *
 * Each basic block starts with a breakpoint, which its first run removes, so code that has run
 * costs nothing more. A call is a block by itself, and the function that it leads to gets its
 * breakpoints when the call is about to be made. Only an indirect branch needs more than one look.
 */
#include "side/coverage/coverage.h"

#include "arch/signal.h"
#include "base/arithmetic.h"
#include "os/process.h"
#include "side/coverage/blocks.h"
#include "side/coverage/signals.h"

#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_SITES = 4096,
    REMEMBERED_FUNCTIONS = 256,
    /* A look at an indirect branch takes as long as ten short cases. It gets these many at first
     * and after each new target, and a few more in cases that lie ever further apart. */
    CALL_LOOKS = 16,
    TABLE_LOOKS = 256,
    LATER_LOOKS = 2,
    LATER_SPACING = 6, /* the next of them is this fraction of the cases so far away */
    LOOP_CASES = 5,    /* a loop is counted for as long as this many cases could take */
};

/* A branch that keeps its breakpoint for a time: an indirect one, or in a survey a loop's. */
typedef struct site {
    uintptr_t address;
    unsigned looks; /* that are left */
    bool is_loop;
    bool is_table; /* it has jumped within its own function */
    bool is_settled;
    unsigned turns; /* of a loop in this case, and in the first that had any */
    unsigned first_turns;
} site;

/* libc is not followed, but these functions of it call one of their arguments. */
static struct {
    const char *name;
    unsigned argument;
    uintptr_t address;
} callers[] = {{"pthread_create", 2, 0},
               {"thrd_create", 1, 0},

               {"qsort", 3, 0},
               {"qsort_r", 3, 0}};

static struct {
    tpi_coverage_options options;
    bool is_on;
    bool has_failed;
    bool has_new_code;
    pid_t lock; /* the process that holds it, or 0 */

    uint64_t cases;
    uint64_t next_look;
    uintptr_t counted_loop; /* its breakpoint goes back at the next trap */
    uintptr_t remembered[REMEMBERED_FUNCTIONS];
    size_t site_count;
    site sites[MOST_SITES];
    tpi_blocks blocks;
} coverage;

static _Thread_local bool holds_lock __attribute__((tls_model("initial-exec")));

/* False in a signal handler that has interrupted the holder. A fork takes over a lock that a thread
 * of its parent held. */
static bool lock(void)
{
    if (holds_lock)
        return false;
    holds_lock = true;
    for (const pid_t own = getpid();
         __atomic_exchange_n(&coverage.lock, own, __ATOMIC_ACQUIRE) == own;)
        sched_yield();
    return true;
}

static void unlock(void)
{
    __atomic_store_n(&coverage.lock, 0, __ATOMIC_RELEASE);
    holds_lock = false;
}

/* The log */

static void note_problem(const char *problem)
{
    if (coverage.options.log)
        TPI_SET_TEXT(coverage.options.log->problem, problem);
}

static void fail(const char *problem)
{
    note_problem(problem);
    coverage.has_failed = true;
    coverage.is_on = false;
}

static void mark(tpi_code_segment *code, uintptr_t address, uint8_t flags, uint8_t extension)
{
    tpi_coverage_log *const log = coverage.options.log;
    if (!log || code->owner > TPI_OWNER_LIBRARY || tpi_spot_is(code, address, TPI_SPOT_INSIDE))
        return;
    const tpi_code_mark added = {.address = (uint32_t)(address - code->loaded.base),
                                 .length = tpi_spot_at(code, address)->length,
                                 .extension = extension,
                                 .flags = flags};
    if (!tpi_add_mark(log, code->loaded.path, added))
        fail("there is too much code");
}

/* The padding after a call that never returns is no code of the function's. */
static void mark_block(tpi_code_segment *code, const tpi_block *block)
{
    uintptr_t at = block->address;
    while (at && tpi_spot_is(code, at, TPI_SPOT_PADDING))
        at = tpi_next_in_block(code, at);
    const bool is_of_test = tpi_spot_is(code, block->function, TPI_SPOT_OF_TEST);
    for (at = at ? block->address : 0; at && tpi_spot_is(code, at, TPI_SPOT_KNOWN);
         at = tpi_next_in_block(code, at))
        if (is_of_test || !tpi_spot_is(code, at, TPI_SPOT_ACCEPTED))
            mark(code, at, is_of_test ? TPI_MARK_OF_TEST : 0, 0);
}

static void mark_as_test(tpi_code_segment *code, uintptr_t address)
{
    const uintptr_t function = tpi_function_at(code, address, NULL).begin;
    if (!function || tpi_spot_is(code, function, TPI_SPOT_OF_TEST))
        return;
    tpi_spot_at(code, function)->flags |= TPI_SPOT_OF_TEST;
    for (size_t i = 0; i < coverage.blocks.count; i++)
        if (coverage.blocks.list[i].function == function)
            mark_block(code, &coverage.blocks.list[i]);
}

static void visit_landmark(const tpi_code_segment *code, uintptr_t address)
{
    if (coverage.options.visit)
        coverage.options.visit(code, address);
}

/* Finding code */

/* Memory that a library has left may be anything by now. */
static void check_modules(void)
{
    if (tpi_code_is_in_place())
        return;
    fail("a library was unloaded");
    coverage.site_count = 0;
}

static void plant(tpi_code_segment *code, uintptr_t address)
{
    if (coverage.is_on && !tpi_plant_breakpoint(code, address))
        fail("the system does not let a process change its code");
}

static void accept_blocks(tpi_code_segment *code, size_t first)
{
    for (size_t i = first; i < coverage.blocks.count; i++) {
        const uintptr_t address = coverage.blocks.list[i].address;
        mark_block(code, &coverage.blocks.list[i]);
        if (!tpi_spot_is(code, address, TPI_SPOT_KNOWN))
            continue;
        for (uintptr_t at = address; at; at = tpi_next_in_block(code, at))
            tpi_spot_at(code, at)->flags |= TPI_SPOT_ACCEPTED;
        if (!tpi_spot_is(code, address, TPI_SPOT_RAN))
            plant(code, address);
    }
}

/* A thread is about to be at `address`. Returns whose code that is. */
static tpi_owner enter(uintptr_t address, bool is_call, bool is_checked)
{
    check_modules();
    if (!coverage.is_on)
        return TPI_OWNER_SYSTEM;
    tpi_code_segment *const code = tpi_code_at(address);
    if (!code) {
        note_problem("some of it was generated at run time");
        visit_landmark(NULL, address);
        return TPI_OWNER_SYSTEM;
    }
    const tpi_owner owner = is_checked ? code->owner : tpi_owner_at(code, address);
    if (owner < TPI_OWNER_LIBC) {
        const size_t first = coverage.blocks.count;
        tpi_find_blocks(&coverage.blocks, code, address);
        accept_blocks(code, first);
    } else if (is_checked) {
        note_problem("it is part of the C library or of the harness");
    }
    if (owner == TPI_OWNER_LIBC ||
        (owner < TPI_OWNER_LIBC &&
         (is_call || tpi_function_at(code, address, NULL).begin == address)))
        visit_landmark(code, address);
    return owner;
}

/* Where a call of the address arrives, past any procedure linkage table; or 0. Nothing in such a
 * table is ever patched, since libc's callers share it. This may wait for the loader's lock, so the
 * caller must not hold ours. */
static uintptr_t destination_of(uintptr_t address)
{
    const tpi_code_segment *const known = tpi_known_code_at(address);
    tpi_loaded_segment segment = known ? known->loaded : (tpi_loaded_segment){0};
    if (!known && (!tpi_find_segment(address, &segment) || !segment.is_code))
        return address;
    const uintptr_t slot = tpi_slot_of_stub(address, segment.span.end - address);
    uintptr_t function = slot ? *(const uintptr_t *)slot : address;
    /* A function that only jumps through a pointer of its own has the same form. */
    const bool is_stub =
        slot && !tpi_holds(segment.span, slot) &&
        (tpi_follow_slot(&segment, slot, &function) || !tpi_holds(segment.span, function));
    return !is_stub ? address : function && function != address ? destination_of(function) : 0;
}

void tpi_cover_function(tpi_function *function)
{
    const uintptr_t address = (uintptr_t)function;
    uintptr_t *const remembered = &coverage.remembered[address / 16 % REMEMBERED_FUNCTIONS];
    if (__atomic_load_n(remembered, __ATOMIC_ACQUIRE) == address || !coverage.is_on)
        return;
    const int error = errno;
    const uintptr_t destination = destination_of(address);
    if (lock()) {
        if (destination)
            enter(destination, true, true);
        __atomic_store_n(remembered, address, __ATOMIC_RELEASE);
        unlock();
    }
    errno = error;
}

/* The thread may be anywhere, even in malloc. A function with unwind information needs no symbols
 * to be read. */
static void enter_frame(uintptr_t address)
{
    const int error = errno;
    if (!lock())
        return;
    tpi_code_segment *const code = coverage.is_on ? tpi_code_at(address) : NULL;
    if (code && tpi_holds(tpi_function_before(code->loaded.frame_header, address), address) &&
        tpi_owner_at(code, address) < TPI_OWNER_LIBC) {
        mark_as_test(code, address);
        enter(address, false, false);
    }
    unlock();
    errno = error;
}

/* Breakpoints */

static void run_block(tpi_code_segment *code, uintptr_t address)
{
    tpi_instruction it;
    const uintptr_t first = address;
    for (; address && !tpi_spot_is(code, address, TPI_SPOT_RAN) &&
           tpi_read_instruction(code, address, NULL, &it);
         address = tpi_next_in_block(code, address)) {
        tpi_spot_at(code, address)->flags |= TPI_SPOT_RAN;
        if (address != first && tpi_spot_is(code, address, TPI_SPOT_PLANTED))
            tpi_remove_breakpoint(code, address);
        coverage.has_new_code = true;
        mark(code, address, TPI_MARK_RAN, it.extension);
        if (it.is_of_tier)
            visit_landmark(code, address);
    }
}

static site *site_at(uintptr_t address, bool is_loop)
{
    const unsigned patience = coverage.options.patience;
    size_t index = coverage.site_count;
    while (index-- > 0)
        if (coverage.sites[index].address == address)
            return &coverage.sites[index];
    /* When the list is full, its last place serves each further site in turn. */
    coverage.site_count += coverage.site_count < MOST_SITES;
    coverage.sites[coverage.site_count - 1] =
        (site){address, is_loop ? LOOP_CASES * patience : (unsigned)tpi_max(patience, CALL_LOOKS),
               .is_loop = is_loop};
    return &coverage.sites[coverage.site_count - 1];
}

/* A jump table leads to code that no search has found, and into the middle of blocks. Unwind
 * information vouches for all of a function, unless the function refers to data within itself.
 * Returns whether every place that the table can lead to now has a breakpoint. */
static bool cover_whole_function(tpi_code_segment *code, tpi_span function, bool is_vouched_for)
{
    const size_t first = coverage.blocks.count;
    if (is_vouched_for && !tpi_guess_blocks(&coverage.blocks, code, function))
        tpi_forget_blocks(&coverage.blocks, first, TPI_SPOT_ACCEPTED);
    accept_blocks(code, first);
    for (uintptr_t at = function.begin; at < function.end; at++)
        if (tpi_spot_is(code, at, TPI_SPOT_KNOWN) && !tpi_spot_is(code, at, TPI_SPOT_RAN))
            plant(code, at);
    return !tpi_has_gap(code, function);
}

/* Returns whether the breakpoint stays. */
static bool look_at_branch(tpi_code_segment *code, uintptr_t address, const tpi_instruction *it,
                           bool is_new)
{
    site *const self = site_at(address, false);
    bool is_vouched_for;
    const tpi_span function = tpi_function_at(code, address, &is_vouched_for);
    const bool is_table =
        it->flow == TPI_JUMPS && (!function.end || tpi_holds(function, it->target));
    is_new |= is_table && !self->is_table;
    self->is_table |= is_table;
    if (is_new)
        self->looks = (unsigned)tpi_max(self->looks, is_table ? TABLE_LOOKS : CALL_LOOKS);
    if (is_new && is_table && function.end)
        self->is_settled = cover_whole_function(code, function, is_vouched_for);
    self->looks -= self->looks > 0;
    return it->is_indirect && it->target && self->looks && !self->is_settled;
}

/* The breakpoints of a loop's last branch and of its first block take turns. Threads that wait for
 * each other loop for any length of time. */
static void count_turn(tpi_code_segment *code, uintptr_t address, uintptr_t start)
{
    site *const loop = site_at(address, true);
    loop->is_settled |= !tpi_has_one_thread() || !loop->looks--;
    if (!loop->is_settled && ++loop->turns < coverage.options.patience) {
        plant(code, start);
        coverage.counted_loop = address;
    }
}

/* Returns whether the breakpoint stays. */
static bool follow_branch(tpi_code_segment *code, uintptr_t address, const tpi_instruction *it,
                          uintptr_t destination, const ucontext_t *context)
{
    const tpi_code_segment *const known = tpi_known_code_at(destination);
    const bool is_new = !known || !tpi_spot_is(known, destination, TPI_SPOT_RAN);
    const tpi_owner owner =
        destination ? enter(destination, it->flow == TPI_CALLS, false) : TPI_OWNER_SYSTEM;
    if (owner == TPI_OWNER_HARNESS && coverage.options.body)
        mark_as_test(code, address);
    for (size_t i = 0; destination && i < TPI_COUNT_OF(callers); i++)
        if (destination == callers[i].address && tpi_call_argument(context, callers[i].argument))
            enter(tpi_call_argument(context, callers[i].argument), true, false);
    /* A pointer into another module, at a fixed address, is nearly always the loader's. */
    const bool is_fixed =
        !it->is_indirect || (it->data > code->loaded.span.begin && !coverage.options.patience &&
                             tpi_known_code_at(destination) != code);
    return (!is_fixed || !destination) &&
           look_at_branch(code, address, it, is_new && owner < TPI_OWNER_LIBC);
}

static bool on_breakpoint(uintptr_t address, ucontext_t *context)
{
    tpi_code_segment *const code = tpi_known_code_at(address);
    tpi_instruction it;
    if (!code || !tpi_spot_is(code, address, TPI_SPOT_SAVED) ||
        !tpi_read_instruction(code, address, context, &it))
        return false;
    /* The code's own trap looks like a breakpoint, but only until that has been removed. */
    if (it.flow == TPI_TRAPS && !tpi_spot_is(code, address, TPI_SPOT_PLANTED))
        return false;
    const int error = errno;
    const bool leaves = it.flow == TPI_CALLS || it.flow == TPI_JUMPS;
    const uintptr_t destination = leaves && !holds_lock ? destination_of(it.target) : 0;
    const bool has_lock = lock();
    bool stays = false;
    if (has_lock && coverage.is_on) {
        if (coverage.counted_loop)
            plant(tpi_known_code_at(coverage.counted_loop), coverage.counted_loop);
        coverage.counted_loop = 0;
        stays = leaves && follow_branch(code, address, &it, destination, context);
        run_block(code, address);
        if (coverage.options.patience && !it.is_indirect && it.flow != TPI_CALLS &&
            it.target < address && tpi_holds(tpi_function_at(code, address, NULL), it.target))
            count_turn(code, address, it.target);
    }
    if (stays) {
        tpi_take_branch(&it, address, context);
    } else {
        tpi_remove_breakpoint(code, address);
        tpi_resume_at(context, address);
    }
    if (has_lock)
        unlock();
    errno = error;
    return true;
}

/* Cases */

static void renew_site(site *self)
{
    tpi_code_segment *const code = tpi_known_code_at(self->address);
    if (self->turns && self->first_turns && self->turns != self->first_turns) {
        visit_landmark(code, self->address);
        self->is_settled = true;
    }
    self->first_turns = self->first_turns ? self->first_turns : self->turns;
    self->turns = 0;
    if (!self->is_loop)
        self->looks =
            (unsigned)tpi_max(self->looks, tpi_max(coverage.options.patience, LATER_LOOKS));
    if (!self->is_settled)
        plant(code, self->address);
}

void tpi_cover_next_case(void)
{
    coverage.has_new_code = false;
    /* The last case may have been left by a jump out of the handler. */
    if (holds_lock)
        unlock();
    if (coverage.cases++ < coverage.next_look || !coverage.is_on || !coverage.site_count)
        return;
    coverage.next_look =
        coverage.options.patience ? 0 : coverage.cases + coverage.cases / LATER_SPACING;
    lock();
    check_modules();
    coverage.counted_loop = 0;
    for (size_t i = 0; i < coverage.site_count; i++)
        renew_site(&coverage.sites[i]);
    unlock();
}

bool tpi_case_reached_new_code(void)
{
    return coverage.has_new_code;
}

const char *tpi_prepare_coverage(void)
{
    const char *const problem = tpi_prepare_code();
    tpi_prepare_signals();
    for (size_t i = 0; !problem && i < TPI_COUNT_OF(callers); i++)
        if (!callers[i].address)
            callers[i].address = (uintptr_t)dlsym(RTLD_DEFAULT, callers[i].name);
    return problem;
}

bool tpi_start_coverage(const tpi_coverage_options *options)
{
    coverage.options = *options;
    const char *const problem = tpi_prepare_coverage();
    if (problem)
        fail(problem);
    else
        check_modules();

    if (coverage.has_failed)
        return false;

    tpi_take_breakpoints(on_breakpoint);

    lock();

    tpi_forget_blocks(&coverage.blocks, 0, 0);
    memset(coverage.remembered, 0, sizeof coverage.remembered);
    coverage.site_count = coverage.next_look = coverage.counted_loop = 0;
    coverage.blocks.isolates_loops = options->patience;
    coverage.is_on = true;
    unlock();

    tpi_visit_threads(enter_frame);
    tpi_cover_function(options->body);
    tpi_code_segment *const code = tpi_known_code_at((uintptr_t)options->body);
    if (code && lock()) {
        mark_as_test(code, (uintptr_t)options->body);
        unlock();
    }
    return coverage.is_on;
}

bool tpi_stop_coverage(void)
{
    if (!coverage.is_on || !lock())
        return false;
    check_modules();
    coverage.is_on = false;
    /* What a jump table never led to is counted now that nothing is patched. */
    for (site *self = coverage.sites; self < coverage.sites + coverage.site_count; self++) {
        tpi_code_segment *const code = tpi_known_code_at(self->address);
        const size_t first = coverage.blocks.count;
        renew_site(self);
        if (coverage.options.log && self->is_table && !self->is_settled)
            tpi_guess_blocks(&coverage.blocks, code, tpi_function_at(code, self->address, NULL));
        accept_blocks(code, first);
    }
    if (coverage.blocks.is_incomplete)
        note_problem("some of it could not be decoded");
    unlock();
    return !coverage.has_failed;
}
