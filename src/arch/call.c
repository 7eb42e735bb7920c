/* The state that the trampolines share with C, and the reading of what they noted in it. */
#include "arch/call.h"

#include "arch/timed_call.h"

#include <stddef.h>

#define CHECK_OFFSET(type, member, offset) \
    _Static_assert(offsetof(type, member) == (offset), #offset)
CHECK_OFFSET(tpi_junk, vector_keep, TPI_JUNK_VECTOR_KEEP);
CHECK_OFFSET(tpi_junk, vector_fill, TPI_JUNK_VECTOR_FILL);
CHECK_OFFSET(tpi_junk, scratch, TPI_JUNK_SCRATCH);
CHECK_OFFSET(tpi_junk, integer, TPI_JUNK_INTEGER);
CHECK_OFFSET(tpi_junk, stack_words, TPI_JUNK_STACK_WORDS);
CHECK_OFFSET(tpi_junk, stack, TPI_JUNK_STACK);
CHECK_OFFSET(tpi_call_state, depth, TPI_CALLS_DEPTH);
CHECK_OFFSET(tpi_call_state, active, TPI_CALLS_ACTIVE);
CHECK_OFFSET(tpi_call_state, features, TPI_CALLS_FEATURES);
CHECK_OFFSET(tpi_call_state, target, TPI_CALLS_TARGET);
CHECK_OFFSET(tpi_call_state, stack_before, TPI_CALLS_STACK_BEFORE);
CHECK_OFFSET(tpi_call_state, stack_after, TPI_CALLS_STACK_AFTER);
CHECK_OFFSET(tpi_call_state, modes_before, TPI_CALLS_MODES_BEFORE);
CHECK_OFFSET(tpi_call_state, modes_after, TPI_CALLS_MODES_AFTER);
CHECK_OFFSET(tpi_call_state, direction_set, TPI_CALLS_DIRECTION_SET);
CHECK_OFFSET(tpi_call_state, x87_in_use, TPI_CALLS_X87_IN_USE);
CHECK_OFFSET(tpi_call_state, dirty_upper, TPI_CALLS_DIRTY_UPPER);
CHECK_OFFSET(tpi_call_state, stack_offset, TPI_CALLS_STACK_OFFSET);
CHECK_OFFSET(tpi_call_state, upper_junk, TPI_CALLS_UPPER_JUNK);
CHECK_OFFSET(tpi_call_state, always_inspects, TPI_CALLS_ALWAYS_INSPECTS);
CHECK_OFFSET(tpi_call_state, fixed_rounding, TPI_CALLS_FIXED_ROUNDING);
CHECK_OFFSET(tpi_call_state, on_damage, TPI_CALLS_ON_DAMAGE);
CHECK_OFFSET(tpi_call_state, on_probe, TPI_CALLS_ON_PROBE);
CHECK_OFFSET(tpi_call_state, saved, TPI_CALLS_SAVED);
CHECK_OFFSET(tpi_call_state, pending, TPI_CALLS_PENDING);
CHECK_OFFSET(tpi_pending_call, function, TPI_PENDING_FUNCTION);
CHECK_OFFSET(tpi_pending_call, junk, TPI_PENDING_JUNK);
_Static_assert(sizeof(tpi_pending_call) == 1 << TPI_PENDING_SHIFT, "TPI_PENDING_SHIFT");
CHECK_OFFSET(tpi_arguments, vector, TPI_ARGUMENTS_VECTOR);
CHECK_OFFSET(tpi_arguments, integer, TPI_ARGUMENTS_INTEGER);
CHECK_OFFSET(tpi_arguments, stack, TPI_ARGUMENTS_STACK);
CHECK_OFFSET(tpi_timed_call_state, ticks, TPI_TIMED_TICKS);
CHECK_OFFSET(tpi_timed_call_state, depth, TPI_TIMED_DEPTH);
CHECK_OFFSET(tpi_timed_call_state, return_address, TPI_TIMED_RETURN);
CHECK_OFFSET(tpi_timed_call_state, saved_register, TPI_TIMED_SAVED);
CHECK_OFFSET(tpi_timed_call_state, pending, TPI_TIMED_PENDING);

tpi_call_state tpi_calls;
tpi_timed_call_state tpi_timed_calls;

void tpi_prepare_calls(void (*on_damage)(void), void (*on_probe)(tpi_arguments *arguments))
{
    tpi_calls.features = tpi_call_features();
    tpi_calls.on_damage = on_damage;
    tpi_calls.on_probe = on_probe;
}

/* The canaries lie in the trampoline's frame, which a sanitizer knows nothing of. */
__attribute__((no_sanitize("address"))) static bool stack_is_damaged(void)
{
    const uint64_t *const canaries = tpi_calls.stack_before + tpi_calls.active->junk->stack_words;
    for (size_t i = 0; i < TPI_STACK_CANARIES; i++)
        if (canaries[i] != TPI_SENTINEL)
            return true;
    return tpi_calls.stack_after != tpi_calls.stack_before;
}

static const char *first_changed_register(void)
{
    const char *const *const names = tpi_calls.active->junk->convention->saved_names;
    for (size_t i = 0; names[i]; i++)
        if (tpi_calls.saved[i] != TPI_SENTINEL + i)
            return names[i];
    return NULL;
}

static tpi_modes without_flags(tpi_modes modes)
{
    return (tpi_modes){modes.vector & TPI_FP_CONTROL_BITS, modes.x87};
}

tpi_damage tpi_inspect_call(void)
{
    return (tpi_damage){
        .stack = stack_is_damaged(),
        .saved_register = first_changed_register(),
        .modes_before = without_flags(tpi_calls.modes_before),
        .modes_after = without_flags(tpi_calls.modes_after),
        .direction_set = tpi_calls.direction_set,
        .x87_in_use = tpi_calls.x87_in_use,
        .dirty_upper = tpi_calls.dirty_upper,
    };
}
