/* heap_pointers.h - which values are sure to point into the heap.
 *
 * A heap pointer is the start of the heap with any number of steps added, so it is at least 0x80.
 * That is proved and never assumed. Memory-safe code may reach the first four words through any
 * address, and may keep anything at 0x40 for a while. So a word loaded from there is a heap pointer
 * only if, on every path, the last write that may have touched it stored one. */
#ifndef EVMSPILL_ANALYSIS_ALIAS_HEAP_POINTERS_H
#define EVMSPILL_ANALYSIS_ALIAS_HEAP_POINTERS_H

#include "analysis/alias/classes.h"
#include "analysis/range/bounds.h"

/* Returns an array by value, in program.scratch. Draws on the summaries of the function and of its
 * callees. */
const bool *find_heap_pointers(const struct bounds *bounds);

bool is_heap_constant(const struct program *program, value_id constant);

/* The classes that one use of memory may touch, going by the bounds of its operands alone. */
unsigned bounded_classes(const struct bounds *bounds, value_id user, const struct memory_use *use);

/* Follows heap pointers through the calls of the whole program, and
 * sharpens each function's `struct memory_summary` by what its callers pass. */
void summarise_heap_pointers(const struct bounds *of_entry);

/* Whether an instruction other than an IR_CALL may write any of the word at 0x40. */
enum free_pointer_write {
    NEVER_WRITES,
    WRITES_IF_STRAY, /* only if the word was no heap pointer when the function was entered */
    MAY_WRITE
};

/* Does the same, and tells that by function and value. The result is in program.scratch. */
uint8_t **find_free_pointer_writes(struct program *program);

static inline bool is_free_pointer_access(const struct function *fn, value_id value, enum op op)
{
    return ir_op(fn, value) == op && ir_is_number(fn, ir_arg(fn, value, 0), FREE_POINTER_ADDRESS);
}

#endif
