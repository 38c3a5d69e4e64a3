/* resolve.h - the checks that need to know what each name stands for. */
#ifndef EVMSPILL_YUL_RESOLVE_H
#define EVMSPILL_YUL_RESOLVE_H

#include "yul/vocabulary.h"

/* Completes a tree from the parser, in which the `id` of each YUL_VARIABLE and YUL_CALL, and the
 * `name` of each function, is still an ID of `vocabulary`, whose arena serves as scratch. */
void yul_resolve(struct yul_tree *tree, const struct yul_vocabulary *vocabulary,
                 struct arena *arena);

/* Raises the error for a call at `offset` with the wrong number of arguments. */
_Noreturn void yul_refuse_arguments(const struct yul_source *source, uint32_t offset,
                                    uint32_t wanted, uint32_t found, struct arena *arena);

#endif
