/* build.h - from an object of Yul to functions in SSA form. */
#ifndef EVMSPILL_YUL_BUILD_H
#define EVMSPILL_YUL_BUILD_H

#include "ir/ir.h"
#include "unit/bytecode.h"
#include "yul/outline.h"

/* A unit's object, and where the unit lists what the code may name. */
struct yul_code {
    const struct yul_object *object;
    struct table places; /* by yul_member_key(): the index among the unit's subs, or its blobs */
    struct names names;  /* with the indices of the unit's */
    uint32_t own_subs;   /* the first of the subs are the object's own; the rest lie within those */
};

static inline uint64_t yul_member_key(const struct yul_member *member)
{
    return (uintptr_t)member;
}

/* Fills a program that has only its arenas, unit and settings. Every function comes out canonical.
 * `subs` are the unit's, assembled, which tell the immutables to set. Raises FAULT_INPUT. */
void yul_build(struct program *program, const struct bytecode *const *subs);

#endif
