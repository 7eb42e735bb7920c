/* Counts the instructions that this process executes, from inside, at a bounded cost.
 *
 * A step takes microseconds, and a body may run millions of instructions. So stepping stops in libc
 * and in a loop that shows nothing new, and all code is "closed", which is to say not executable:
 * the fault on entering a closed page starts the stepping again.
 *
 * One thread can open a page just before another returns to it, which then goes unseen. So in a
 * process with threads, stepping goes on through libc for as long as it can be afforded. */
#include "side/trace/follow.h"

#include "arch/step.h"
#include "side/trace/threads.h"

#include <string.h>
#include <sys/single_threaded.h>
#include <unistd.h>

enum {
    MOST_OPEN_PAGES = 1024,
    LONGEST_INSTRUCTION = 15,
    /* A thread must outlast its waits for the others. */
    THREAD_PATIENCE_FACTOR = 4,
    RUNTIME_STEPS = 1500,
    /* Steps into a new page, once the budget is spent. */
    GLIMPSE = 24,
};

extern const char __start_tpi_isolated[] __attribute__((visibility("hidden")));
extern const char __stop_tpi_isolated[] __attribute__((visibility("hidden")));

static struct {
    tpi_follow_options options;
    volatile bool active;
    bool is_alone;
    bool has_stepped;
    bool lock;
    long process;
    unsigned run;
    uintptr_t page_size;
    uintptr_t open_pages[MOST_OPEN_PAGES];
    size_t open_count;
    struct sigaction old_segv;
    struct sigaction old_trap;
} follower;

static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    volatile bool paused;
    bool is_caller;
    bool in_runtime;
    unsigned run;
    unsigned excused_run;
    int idle_steps;
    int steps;
    int runtime_steps;
} thread;

TPI_ISOLATED const tpi_code_region *tpi_region_at(const tpi_code_regions *regions,
                                                  uintptr_t address)
{
    for (size_t i = 0; i < regions->count; i++)
        if (address >= regions->items[i].begin && address < regions->items[i].end)
            return &regions->items[i];
    return NULL;
}

TPI_ISOLATED static uintptr_t page_of(uintptr_t address)
{
    return address & ~(follower.page_size - 1);
}

TPI_ISOLATED static bool is_isolated(uintptr_t address)
{
    return page_of(address) >= page_of((uintptr_t)__start_tpi_isolated) &&
           page_of(address) < (uintptr_t)__stop_tpi_isolated;
}

TPI_ISOLATED static bool is_watched(const tpi_code_region *region)
{
    return region && region->owner != TPI_OWNER_LIBC && region->owner != TPI_OWNER_RUNTIME;
}

TPI_ISOLATED static bool protect(uintptr_t begin, uintptr_t end, int protection)
{
    return tpi_system_call(SYS_mprotect, begin, end - begin, (uintptr_t)protection) == 0;
}

TPI_ISOLATED static void protect_all(bool closed)
{
    const tpi_code_regions *const regions = follower.options.regions;
    const uintptr_t gap = page_of((uintptr_t)__start_tpi_isolated);
    const uintptr_t gap_end = page_of((uintptr_t)__stop_tpi_isolated + follower.page_size - 1);
    for (size_t i = 0; i < regions->count; i++) {
        const tpi_code_region *const region = &regions->items[i];
        if (!is_watched(region))
            continue;
        const int protection = region->protection & ~(closed ? PROT_EXEC : 0);
        const bool has_gap = gap >= region->begin && gap < region->end;
        protect(region->begin, has_gap ? gap : region->end, protection);
        if (has_gap)
            protect(gap_end, region->end, protection);
    }
    follower.open_count = 0;
}

/* Closes every page that a fault has opened, except that of `kept`. If other threads did so too,
 * what the caller is seen to run would depend on their timing. */
TPI_ISOLATED static void close_pages(uintptr_t kept)
{
    if (!thread.is_caller || thread.steps > follower.options.budget)
        return;
    size_t count = 0;
    for (size_t i = 0; i < follower.open_count; i++) {
        const uintptr_t page = follower.open_pages[i];
        if (page == page_of(kept))
            follower.open_pages[count++] = page;
        else
            protect(page, page + follower.page_size,
                    tpi_region_at(follower.options.regions, page)->protection & ~PROT_EXEC);
    }
    follower.open_count = count;
}

TPI_ISOLATED static bool open_page(uintptr_t address)
{
    const tpi_code_region *const region = tpi_region_at(follower.options.regions, address);
    if (!is_watched(region) || is_isolated(address))
        return false;
    const uintptr_t page = page_of(address);
    if (follower.open_count < MOST_OPEN_PAGES)
        follower.open_pages[follower.open_count++] = page;
    return protect(page, page + follower.page_size, region->protection | TPI_STEPPING_PROTECTION);
}

TPI_ISOLATED static bool is_open(uintptr_t address)
{
    for (size_t i = 0; i < follower.open_count; i++)
        if (follower.open_pages[i] == page_of(address))
            return true;
    return false;
}

/* Null once the table is full. */
TPI_ISOLATED static tpi_visit *find_visit(uintptr_t address)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    tpi_visits *const visits = follower.options.visits;
    /* Neighbours in the code stay neighbours in the table, which touches fewer of its pages. */
    const size_t first = (page_of(address) * golden_ratio >> (64 - TPI_VISIT_BITS)) + address / 2;
    for (size_t index = first;; index++) {
        tpi_visit *const visit = &visits->table[index % (1U << TPI_VISIT_BITS)];
        if (visit->address == address)
            return visit;
        if (visit->address != 0)
            continue;
        if (visits->count == TPI_MOST_VISITS)
            return NULL;
        visit->address = address;
        visits->used[visits->count++] = visit;
        return visit;
    }
}

/* Returns how often the address had been counted in this run. */
TPI_ISOLATED static uint32_t count_visit(uintptr_t address, uint32_t hits)
{
    tpi_visit *const visit = find_visit(address);
    if (!visit)
        return 1;
    visit->hits += hits;
    visit->by_caller |= thread.is_caller;
    return visit->hits - hits;
}

/* Returns whether the thread has patience left. */
TPI_ISOLATED static bool spend_step(uintptr_t address, bool is_new)
{
    const int patience = follower.options.patience;
    if (++thread.steps == follower.options.budget)
        thread.idle_steps = patience - 1;
    else if (is_new && thread.steps < follower.options.budget)
        thread.idle_steps = 0;
    else if (is_new && thread.idle_steps >= patience)
        thread.idle_steps = patience - GLIMPSE;
    if (++thread.idle_steps == patience)
        close_pages(address);
    return thread.idle_steps < patience;
}

/* Counts the instruction that is about to run. Returns whether to stop again after it. */
TPI_ISOLATED static bool arrive(uintptr_t address)
{
    const tpi_code_region *const region = tpi_region_at(follower.options.regions, address);
    const bool was_in_runtime = thread.in_runtime;
    thread.in_runtime = is_isolated(address) || (region && !is_watched(region));
    if (!thread.in_runtime) {
        const bool is_new = count_visit(address, 1) == 0;
        if (region || TPI_STEPS_IN_HARDWARE)
            return spend_step(address, is_new);
    } else if (region->owner == TPI_OWNER_LIBC && !was_in_runtime && thread.is_caller) {
        count_visit(address, 1);
    }
    close_pages(0);
    const bool has_budget = thread.steps < follower.options.budget;
    return !follower.is_alone && has_budget && ++thread.runtime_steps < RUNTIME_STEPS;
}

/* On AArch64, where no thread is followed, the atomic operation would call libgcc. */
TPI_ISOLATED static void lock(void)
{
    while (!follower.is_alone && __atomic_test_and_set(&follower.lock, __ATOMIC_ACQUIRE))
        tpi_system_call(SYS_sched_yield, 0, 0, 0);
}

TPI_ISOLATED static void unlock(void)
{
    __atomic_clear(&follower.lock, __ATOMIC_RELEASE);
}

TPI_ISOLATED static void join_run(void)
{
    if (thread.run == follower.run)
        return;
    thread.run = follower.run;
    thread.steps = 0;
    thread.runtime_steps = 0;
    thread.idle_steps = 0;
}

/* A process that the body starts inherits the closed pages and the stepping, but is not followed,
 * and may find the lock taken for good. */
TPI_ISOLATED static bool is_offspring(void)
{
    return !follower.is_alone && tpi_system_call(SYS_getpid, 0, 0, 0) != follower.process;
}

TPI_ISOLATED static void follow(ucontext_t *context)
{
    join_run();
    while (follower.active && !thread.paused && arrive(tpi_program_counter(context))) {
        if (!is_open(tpi_program_counter(context)))
            open_page(tpi_program_counter(context));
        if (tpi_step(context, is_open))
            break;
    }
}

TPI_ISOLATED static void stop(void)
{
    if (follower.active)
        protect_all(false);
    follower.active = false;
}

/* Both handlers outlive the run, because another thread's signal may be on its way. They give way
 * at the first signal that is not theirs. */
TPI_HANDLER static void on_fault(int number, siginfo_t *info, void *context)
{
    tpi_end_step(context, 0);
    const uintptr_t address = (uintptr_t)info->si_addr;
    const bool is_fetch = address - tpi_program_counter(context) < LONGEST_INSTRUCTION;
    if (is_offspring())
        unlock();
    lock();
    const bool is_ours = follower.active && is_fetch && open_page(address);
    /* The page may have opened since, as a run ended. If not, the fault comes again. */
    const bool may_be_late = is_fetch && thread.excused_run != follower.run;
    if (is_ours)
        follow(context);
    else if (may_be_late)
        thread.excused_run = follower.run;
    else
        stop();
    unlock();
    if (!is_ours && !may_be_late)
        sigaction(number, &follower.old_segv, NULL);
}

TPI_HANDLER static void on_trap(int number, siginfo_t *info, void *context)
{
    const bool is_ours = tpi_end_step(context, info->si_code);
    if (is_ours && (thread.paused || is_offspring()))
        return;
    lock();
    follower.has_stepped |= is_ours;
    if (is_ours)
        follow(context);
    else
        stop();
    unlock();
    if (!is_ours) {
        sigaction(number, &follower.old_trap, NULL);
        raise(number);
    }
}

TPI_HANDLER static void on_nudge(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)info;
    tpi_unblock_faults(context);
    if (thread.steps < follower.options.budget)
        thread.idle_steps = 0;
    while (follower.active && !tpi_step(context, is_open))
        continue;
}

TPI_ISOLATED __attribute__((aligned(TPI_LARGEST_PAGE))) void tpi_follow_pause(void)
{
    thread.paused = true;
}

TPI_ISOLATED void tpi_follow_resume(const void *caller)
{
    if (!follower.active)
        return;
    lock();
    const bool is_new = !caller || count_visit((uintptr_t)caller, 0) == 0;
    unlock();
    if (is_new && thread.steps < follower.options.budget)
        thread.idle_steps = 0;
    if (is_new && !follower.is_alone)
        tpi_nudge_threads();
    thread.paused = false;
    if (thread.idle_steps >= follower.options.patience)
        return;
    lock();
    close_pages(0);
    unlock();
    if (!follower.is_alone)
        tpi_step_from_here();
}

/* These two hold the lock, so they must not touch a closed page. */
TPI_ISOLATED __attribute__((noinline)) static void start(void)
{
    lock();
    follower.active = true;
    protect_all(true);
    unlock();
}

TPI_ISOLATED __attribute__((noinline)) static bool finish(void)
{
    lock();
    const bool lasted = follower.active;
    stop();
    unlock();
    return lasted;
}

static void handle(int number, tpi_signal_handler *handler, int flags, struct sigaction *old)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    /* sigfillset would leave out the nudge. */
    memset(&action.sa_mask, UINT8_MAX, sizeof action.sa_mask);
    struct sigaction previous;
    if (sigaction(number, &action, &previous) == 0 && previous.sa_sigaction != handler)
        *old = previous;
}

bool tpi_follow_begin(const tpi_follow_options *options)
{
    follower.is_alone = __libc_single_threaded;
    if (!follower.is_alone && !TPI_STEPS_IN_HARDWARE)
        return false;
    follower.options = *options;
    follower.process = getpid();
    follower.page_size = (uintptr_t)getpagesize();
    follower.run++;
    join_run();
    thread.is_caller = true;
    thread.paused = true;
    handle(SIGTRAP, on_trap, SA_RESTART, &follower.old_trap);
    handle(SIGSEGV, on_fault, SA_ONSTACK, &follower.old_segv);
    if (!follower.is_alone) {
        follower.options.patience *= THREAD_PATIENCE_FACTOR;
        tpi_begin_nudges(on_nudge);
        tpi_nudge_threads();
    }
    start();
    return true;
}

bool tpi_follow_end(void)
{
    tpi_follow_pause();
    const bool lasted = finish();
    if (!follower.is_alone)
        tpi_end_nudges();
    return lasted && follower.has_stepped;
}
