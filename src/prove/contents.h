/* contents.h - what a space holds, as a term that lists the changes to it, the newest first.
 *
 * A string is a term that gives a byte, or a slot, for each position. A variable is any string.
 * These change the extent of an older one:
 *
 *   TAG_WRITE    to what a source holds from some position on. The run has paid for it.
 *   TAG_OVERRUN  likewise, by an instruction with INSTR_OVERRUNS.
 *   TAG_HELD     likewise, but the run need not have written it.
 *   TAG_OWED     to anything, where the input may have made a write that the output has not.
 *   TAG_PATCH    by some function of the position and of what it held, which the source names. */
#ifndef EVMSPILL_PROVE_CONTENTS_H
#define EVMSPILL_PROVE_CONTENTS_H

#include "prove/extent.h"

struct place {
    term string;
    term position;
};

struct change {
    enum memory_tag tag;
    term older;
    struct extent extent;
    struct place source;
};

bool is_change(term string);
struct change change_of(term string);

static inline bool sets_contents(term change)
{
    return change->tag >= TAG_WRITE && change->tag <= TAG_HELD;
}

term with_change(struct view view, struct change change);

/* The start of a string that is a function of its operands, and of one that may be any. */
struct place start_of(struct view view, enum memory_tag tag, uint32_t count, const term *args);
struct place any_string(struct view view);

/* The newest string that both are made from, or NULL. */
term common_string(term first, term second);

/* The oldest place that is known to hold the same for that length. */
struct place trace_place(struct view view, struct place place, term length);

/* Up to 32 bytes as a number, or one slot. */
term value_at(struct view view, struct place place, unsigned size);

/* Lists extents outside which two strings are the same, unless they have nothing in common. With
 * `settles`, it leaves out those that the two come to fill with the same by other changes. */
bool find_differences(struct view view, term first, term second, bool settles,
                      extent_vec *differences);

bool hold_the_same(struct view view, struct place first, struct place second, term length);

#endif
