/* demanded_bits.h - removes the cleaning of high bits that nothing looks at. */
#ifndef EVMSPILL_OPT_SCALAR_DEMANDED_BITS_H
#define EVMSPILL_OPT_SCALAR_DEMANDED_BITS_H

#include "ir/ir.h"

/* This hides ranges, so it comes after their last use. */
bool drop_unseen_masks(struct function *fn);

#endif
