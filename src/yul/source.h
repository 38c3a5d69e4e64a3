/* source.h - a text of Yul, its limits, and errors that point into it.
 *
 * Reading has three steps, with a header each:
 *
 *   recognise.h   is this text Yul?
 *   outline.h     its objects and data, found without parsing any code; identity.h finds repeats
 *   tree.h        one object's code as a checked tree, on any thread
 *
 * Together they accept the language that solc does, with the EVM dialect and without EOF. */
#ifndef EVMSPILL_YUL_SOURCE_H
#define EVMSPILL_YUL_SOURCE_H

#include "evm/opcode.h"
#include "evm/word.h"
#include "support/text.h"
#include "unit/location.h"

enum {
    YUL_MAX_BYTES = 1 << 30,
    YUL_MAX_NODES = 1 << 22,        /* in the code of one object */
    YUL_MAX_SOURCE_INDEX = 1 << 20, /* in @use-src */

    /* Of objects in one another and, apart from that, of blocks and calls. solc allows less. */
    YUL_MAX_NESTING = 1200,
};

/* Outlines and trees point into `path` and `text`, which must outlive them. */
struct yul_source {
    const char *path; /* for messages */
    struct blob text; /* all offsets count from its start */
    struct text_position
        skipped;   /* if it is cut from a longer text: the lines and columns before */
    int32_t index; /* the source of ranges that point into the Yul itself */
};

static inline uint32_t yul_offset(const struct yul_source *source, const uint8_t *at)
{
    return (uint32_t)(at - source->text.bytes);
}

struct text_position yul_position(const struct yul_source *source, uint32_t offset);

/* Raises FAULT_INPUT on the arena's trap: "path:line:column: message", the line, and a caret. */
_Noreturn void yul_fail(const struct yul_source *source, uint32_t offset, struct arena *arena,
                        const char *format, ...) __attribute__((format(printf, 4, 5)));

#endif
