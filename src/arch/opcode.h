/* Tells the instructions that belong to a tier from those that any code has. */
#ifndef TPI_ARCH_OPCODE_H
#define TPI_ARCH_OPCODE_H

#include <stdbool.h>
#include <stdint.h>

/* True for vector and floating-point instructions, and for the scalar extensions such as POPCNT,
 * BMI and CRC32. Reads no byte past the instruction. */
bool tpi_is_tier_instruction(const uint8_t *code);

/* True for the start of a PLT, which has unwind information like a function. */
bool tpi_is_stub(const uint8_t *code);

#endif
