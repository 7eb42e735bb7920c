/* Functions from a number to a number, as people write them: with labels, with data among the
 * code, and with no unwind information. coverage.sh knows how many instructions each has. */
#define FUNCTION(name) .globl name; .type name, %function; .p2align 4; name:

    .text
#ifdef __x86_64__

/* x + 1 */
FUNCTION(holed)
    cmp $12345, %rdi
    je holed_rare
    lea 1(%rdi), %rax
    ret
holed_rare:
    mov $12346, %eax
    ret

/* x + 0x909090c3 twice. The constants would pass for instructions. */
FUNCTION(pooled)
    mov 1f(%rip), %eax
    add %rdi, %rax
    test %rdi, %rdi
    jz 2f
    jnz 2f
1:  .long 0x909090c3
2:  call 3f
    .long 0x909090c3
3:  pop %rcx
    mov (%rcx), %ecx
    add %rcx, %rax
    ret

/* 10, 20 or 30, for 0, 1 or 2. */
FUNCTION(tabled)
    lea 1f(%rip), %rax
    movslq (%rax,%rdi,4), %rcx
    add %rcx, %rax
    jmp *%rax
1:  .long tabled_0 - 1b, tabled_1 - 1b, tabled_2 - 1b
tabled_0:
    mov $10, %eax
    ret
tabled_1:
    mov $20, %eax
    ret
tabled_2:
    mov $30, %eax
    ret

#else

FUNCTION(holed)
    cmp x0, #1234
    b.eq holed_rare
    add x0, x0, #1
    ret
holed_rare:
    mov x0, #1235
    ret

FUNCTION(pooled)
    ldr w1, 1f
    mov x3, x30
    cbz x0, 2f
    cbnz x0, 2f
1:  .long 0x909090c3
2:  bl 3f
    .long 0x909090c3
3:  mov x2, x30
    ldr w2, [x2]
    add x1, x1, x2
    add x0, x0, x1
    ret x3

FUNCTION(tabled)
    adr x1, 1f
    ldrsw x2, [x1, x0, lsl #2]
    add x1, x1, x2
    br x1
1:  .long tabled_0 - 1b, tabled_1 - 1b, tabled_2 - 1b
tabled_0:
    mov x0, #10
    ret
tabled_1:
    mov x0, #20
    ret
tabled_2:
    mov x0, #30
    ret

#endif

    .section .note.GNU-stack, "", %progbits
