/* clone.h - a copy of a program that passes can change. */
#ifndef EVMSPILL_IR_CLONE_H
#define EVMSPILL_IR_CLONE_H

#include "ir/ir.h"

/* Fills `to`, which has only its arenas and settings, from a program of compact functions that must
 * outlive it. Functions, blocks and instructions keep their IDs. Programs with the same text form
 * give equal copies, and so the same bytes. */
void ir_clone(struct program *to, const struct program *from);

#endif
