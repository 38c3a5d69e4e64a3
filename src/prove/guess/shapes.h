/* shapes.h - the search for what the spaces hold at a node. */
#ifndef EVMSPILL_PROVE_GUESS_SHAPES_H
#define EVMSPILL_PROVE_GUESS_SHAPES_H

#include "prove/memory.h"
#include "prove/walk.h"

/* What the step is likely to ask of the word at 0x40. Each bit more makes for more surveys. */
word_kind guess_kinds_needed(const struct simulation *sim);

/* What late paths have taught. It starts as NULL. */
struct shape_notes;

struct shape guess_shape(struct simulation *sim, const struct node *node,
                         struct shape_notes **notes);

/* Learns why a late path does not have the shape. False if the search is to stop. */
bool weaken_shape(struct simulation *sim, const struct node *node, const struct path *late,
                  const struct shape *shape, struct shape_notes *notes);

#endif
