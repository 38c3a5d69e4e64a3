/* assembly.h - a unit's code as items: what the readers make and, with legal items only, what the
 * back end emits. Once read, it never changes. */
#ifndef EVMSPILL_ASM_ASSEMBLY_H
#define EVMSPILL_ASM_ASSEMBLY_H

#include "evm/opcode.h"
#include "evm/word.h"
#include "unit/location.h"
#include "unit/unit.h"

enum jump_type {
    JUMP_PLAIN,
    JUMP_IN,
    JUMP_OUT,
    JUMP_ENTER /* emitted only: no call, but a source map shows it as one, for stack traces */
};

/* Why the back end emitted an item that stands for no IR instruction. */
enum item_role {
    ROLE_PROGRAM,
    ROLE_SLOT,      /* an MLOAD or MSTORE of a spill slot; `arg` indexes code.accesses */
    ROLE_RECOMPUTE, /* a pure operation on constants that builds a constant or rebuilds a value */
    ROLE_TABLE,     /* the operations that pick an entry of the table `arg` */
};

/* `op` is an opcode other than PUSH0 to PUSH32, or one of these, with its `arg`:
 *
 *   ITEM_LABEL, ITEM_PUSH_LABEL     a label, below label_count. ITEM_LABEL includes its JUMPDEST
 *   ITEM_PUSH                       an index into `words`
 *   ITEM_PUSH_SUB_LABEL             an index into `sub_labels`
 *   ITEM_PUSH_TABLE                 an index into `tables`
 *   ITEM_PUSH_SUB_OFFSET, _SIZE     an index into the unit's `subs`
 *   ITEM_PUSH_DATA                  an index into the unit's `blobs`
 *   ITEM_VERBATIM                   an index into `verbatims`
 *   ITEM_PUSH_LIBRARY               an index into the unit's `names`: file:Name
 *   ITEM_PUSH_IMMUTABLE, ITEM_ASSIGN_IMMUTABLE     an index into the unit's `names`
 *   OP_DUPN, OP_SWAPN               the depth, 17 to 235
 *   OP_EXCHANGE                     both depths; only in compiled code
 *
 * A bare OP_JUMPDEST is a no-op. */
struct item {
    uint16_t op;      /* enum op */
    uint8_t jump : 4; /* enum jump_type */
    uint8_t role : 4; /* enum item_role */
    uint8_t modifier_depth;
    uint32_t arg;
    struct source_range range;
};

static inline uint32_t exchange_arg(struct exchange_depths depths)
{
    return depths.near << 8 | depths.far;
}

static inline struct exchange_depths exchange_of(uint32_t arg)
{
    return (struct exchange_depths){arg >> 8, arg & UINT8_MAX};
}

/* How deep a SWAP or SWAPN reaches, and 0 for any other item. */
static inline uint32_t swap_depth(const struct item *item)
{
    if (item->op >= OP_SWAP1 && item->op <= OP_SWAP16)
        return item->op - OP_SWAP1 + 1U;
    return item->op == OP_SWAPN ? item->arg : 0;
}

struct sub_label {
    uint32_t sub;
    uint32_t label; /* in that sub-assembly */
};

/* Labels in one word. With no unit, each takes 16 bits and the first is the lowest. With one, each
 * takes a byte and the first is the highest: that is its address divided by the unit, a power of
 * two to which the assembler aligns the label with JUMPDESTs. */
struct label_table {
    id_vec labels;
    uint32_t unit;
};

/* What the producer says of a function. It supplies names and never decides correctness. */
struct function_hint {
    uint32_t label;
    const char *name;
};

typedef VEC(struct item) item_vec;

/* A reader guarantees that every `arg` is in range, and that each label is defined exactly once. */
struct assembly {
    const struct unit *unit;

    item_vec items;
    const struct text_position *positions; /* by item; NULL unless read from text */

    uint32_t label_count;
    const uint64_t *label_tags; /* by label: its number in the input; NULL in emitted code */
    id_vec exported;            /* the labels that a parent pushes, ascending */

    VEC(word) words;
    VEC(struct sub_label) sub_labels;
    VEC(struct label_table) tables;
    blob_vec verbatims;

    VEC(struct function_hint) hints;
};

/* Whether a unit is evmspill's own output, which a listing marks as `compiled`. */
bool is_marked_compiled(const struct assembly *assembly);

/* Raises `fault` with a message that names the file, the contract, the item and its source range
 * (or its line and column), followed by the formatted text. */
_Noreturn void assembly_fail(const struct assembly *assembly, uint32_t item, struct trap *trap,
                             enum fault fault, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

#endif
