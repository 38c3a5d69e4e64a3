/* copies.h - words that are better made once, early, than where they are used. */
#ifndef EVMSPILL_SCHEDULE_COPIES_H
#define EVMSPILL_SCHEDULE_COPIES_H

#include "ir/ir.h"

/* Uses of a long constant that lie close together share one IR_COPY of it. The scheduler pushes it
 * afresh after all if it falls out of reach. */
void copy_constants(struct function *fn);

#endif
