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

/* In a memory-safe unit: whether it lies in the heap, or below every spill slot. */
bool is_clear_of_slots(struct view view, struct extent extent);

/* What is known of a word, as a set of these. */
typedef uint32_t word_kind;

enum {
    KIND_OFFSET = (1 << 24) - 1, /* unless these bits are 0, it is the heap's shift plus them */
    KIND_POINTER = 1 << 24,
    KIND_SMALL = 1 << 25, /* it is below 2^SMALL_BITS */
    KIND_OF_NO_WORD = (1 << 26) - 1,
    SMALL_BITS = 60
};

/* As far as the bits of `asked` go. */
word_kind kind_of(struct view view, term value, word_kind asked);

/* What is known of a word that is of either kind. */
word_kind either_kind(word_kind first, word_kind second);

/* A term that stands for any word of the kind. */
term word_of_kind(struct simulation *sim, struct path *path, word_kind kind);

/* The word at 0x40 of a memory, and the same memory with another. */
term free_pointer_in(struct view view, term memory);
term with_free_pointer(struct view view, term memory, term pointer);

struct extent free_pointer_extent(struct view view);

#endif
