/* identity.h - finds the copies of an object, so that it is compiled once.
 *
 * solc embeds a contract in each that creates it, indented to its depth there. So code is compared
 * line by line, without the indentation. */
#ifndef EVMSPILL_YUL_IDENTITY_H
#define EVMSPILL_YUL_IDENTITY_H

#include "yul/outline.h"

/* Whether both give the same tree but for the offsets, and have the same files and equal members.
 * They may be from different texts. An object without @use-src has ranges that point at itself, so
 * it equals no other. The time is constant if the hashes differ, and else linear. */
bool yul_objects_equal(const struct yul_object *a, const struct yul_object *b);

/* What the outline stores in `hash`. The members must have theirs. */
uint64_t yul_object_hash(const struct yul_object *object);

#endif
