/* pointer.h - words that point into the heap, and so at none of the first four words of memory.
 *
 * A pointer is the start of the heap, or an older pointer, plus less than 2^STRIDE_BITS. A term
 * becomes an older pointer only where the output passes a node, a call or a return. The premise on
 * gas lets it pass fewer than 2^PASSAGE_BITS of those, so that no pointer wraps round. */
#ifndef EVMSPILL_PROVE_POINTER_H
#define EVMSPILL_PROVE_POINTER_H

#include "prove/contents.h"

enum {
    STRIDE_BITS = 140,
    PASSAGE_BITS = TRIP_BITS + 40, /* each trip may pass every instruction of the unit */
    POINTER_BITS = STRIDE_BITS + PASSAGE_BITS + 1
};

bool is_pointer(struct view view, term value);
void assume_pointer(struct simulation *sim, struct path *path, term value);

/* Whether the word at 0x40 of a memory is a pointer. */
bool has_free_pointer(struct view view, term memory);

/* The same memory with some pointer in that word. */
term with_free_pointer(struct simulation *sim, struct path *path, term memory, term pointer);

struct extent free_pointer_extent(struct view view);

#endif
