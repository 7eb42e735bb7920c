/* Classes of length, position, layout and value. Many faults need a certain class of two of them at
 * once, such as a special value last in a length of whole vectors. */
#ifndef TPI_SOURCE_CLASSES_H
#define TPI_SOURCE_CLASSES_H

#include "source/vary.h"

typedef enum tpi_length_class {
    TPI_LENGTH_LEAST, /* empty, if that is allowed */
    TPI_LENGTH_ONE,
    TPI_LENGTH_TAIL,    /* 2 to 15 */
    TPI_LENGTH_VECTORS, /* a small multiple of 16 */
    TPI_LENGTH_WHOLE,   /* 64, 128 or 256: whole blocks on every tier */
    TPI_LENGTH_PAST_WHOLE,
    TPI_LENGTH_SHORT_OF_WHOLE,
    TPI_LENGTH_RAGGED, /* vectors and a tail */
    TPI_LENGTH_ROUND,  /* a large multiple of 256 */
    TPI_LENGTH_CLASSES
} tpi_length_class;

typedef enum tpi_position_class {
    TPI_AT_FIRST,
    TPI_AT_LAST,
    TPI_AT_BLOCK_END, /* of the first 16, 32 or 64 elements */
    TPI_AT_BLOCK_START,
    TPI_AT_ANY,
    TPI_POSITION_CLASSES
} tpi_position_class;

typedef enum tpi_layout_class {
    TPI_LAID_ALIGNED,
    TPI_LAID_AT_START,
    TPI_LAID_AT_END,
    TPI_LAID_MISALIGNED,
    TPI_LAID_ACROSS,
    TPI_LAID_WITH_GAPS,
    TPI_LAID_BACKWARDS,
    TPI_LAID_IN_PLACE,
    TPI_LAID_OVERLAPPING,
    TPI_LAYOUT_CLASSES
} tpi_layout_class;

/* Gives each axis a length of its class. Where the lengths multiply, the longer ones are halved
 * until the case is of a moderate size. */
void tpi_set_length_classes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                            const tpi_length_class classes[TPI_CASE_LENGTHS]);

/* Gives one axis a length of this class, and the others small random ones. */
void tpi_set_length_class(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, unsigned axis,
                          tpi_length_class wanted);

/* A position for an edit. */
int32_t tpi_position_of(tpi_position_class wanted, tpi_dice *dice);

/* A random layout with the class's own trait, if the body allows that. Lengths come first. */
void tpi_set_layout_class(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                          tpi_layout_class wanted);

#endif
