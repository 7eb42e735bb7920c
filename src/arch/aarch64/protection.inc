/* arch/assembly.inc, with branch protection. One object without the note below would turn BTI off
 * for the whole library. The instructions are hints, which a CPU without them ignores. */
#define HAS_LANDING_PADS
#include "arch/assembly.inc"

.macro begin_function name, visibility=hidden
    start_function \name, \visibility
    hint 34 /* bti c */
.endm

/* These two go round the time that x30 spends in memory, with the same stack pointer. */
.macro sign_return_address
    hint 25 /* paciasp */
    .cfi_negate_ra_state
.endm

.macro authenticate_return_address
    hint 29 /* autiasp */
    .cfi_negate_ra_state
.endm

    .pushsection .note.gnu.property, "a"
    .p2align 3
    .long 4, 16, 5 /* the sizes of the name and of the contents, and NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .long 0xc0000000, 4 /* GNU_PROPERTY_AARCH64_FEATURE_1_AND, and its size */
    .long 3, 0          /* BTI and PAC, and padding */
    .popsection
