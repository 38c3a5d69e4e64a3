/* assembly.h - one unit of assembly: what the readers make and, with legal items only, what the
 * back end emits. A unit is one creation code or one runtime code. Once read, it never changes. */
#ifndef EVMSPILL_ASM_ASSEMBLY_H
#define EVMSPILL_ASM_ASSEMBLY_H

#include "evm/opcode.h"
#include "evm/word.h"
#include "support/vec.h"

/* Byte offsets into a source; all three are -1 where the input gives none. */
struct source_range {
    int32_t source;
    int32_t begin;
    int32_t end;
};

#define NO_RANGE ((struct source_range){-1, -1, -1})

enum jump_type {
    JUMP_PLAIN,
    JUMP_IN,
    JUMP_OUT
};

/* Why the back end emitted an item that stands for no IR instruction. */
enum item_role {
    ROLE_PROGRAM,
    ROLE_SLOT,      /* an MLOAD or MSTORE of a spill slot; `arg` indexes code.accesses */
    ROLE_RECOMPUTE, /* a pure operation on constants that builds a constant or rebuilds a value */
    ROLE_TABLE,     /* the SHR and AND that pick an entry of an ITEM_PUSH_TABLE */
};

/* `op` is an opcode other than PUSH0 to PUSH32, or one of these, with its `arg`:
 *
 *   ITEM_LABEL, ITEM_PUSH_LABEL     a label, below label_count. ITEM_LABEL includes its JUMPDEST
 *   ITEM_PUSH                       an index into `words`
 *   ITEM_PUSH_SUB_LABEL             an index into `sub_labels`
 *   ITEM_PUSH_TABLE                 an index into `tables`
 *   ITEM_PUSH_SUB_OFFSET, _SIZE     an index into `subs`
 *   ITEM_PUSH_DATA                  an index into `blobs`
 *   ITEM_VERBATIM                   an index into `verbatims`
 *   ITEM_PUSH_LIBRARY               an index into `names`: file:Name
 *   ITEM_PUSH_IMMUTABLE, ITEM_ASSIGN_IMMUTABLE     an index into `names`
 *   OP_DUPN, OP_SWAPN               the depth, 17 to 235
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

struct blob {
    const uint8_t *bytes;
    size_t size;
};

struct sub_label {
    uint32_t sub;
    uint32_t label; /* in that sub-assembly */
};

enum {
    TABLE_ENTRY_BITS = 16,
    TABLE_MAX_ENTRIES = WORD_BITS / TABLE_ENTRY_BITS
};

/* What the producer says of a function. It supplies names and never decides correctness. */
struct function_hint {
    uint32_t label;
    const char *name;
    int64_t ast_id; /* or -1 */
};

/* Where an item stands in a text input, counted from 1. */
struct text_position {
    uint32_t line;
    uint32_t column;
};

typedef VEC(struct item) item_vec;
typedef VEC(struct blob) blob_vec;
typedef VEC(const char *) string_vec;

/* A reader guarantees that every `arg` is in range, and that each label is defined exactly once. */
struct assembly {
    const char *path;     /* of the input file, for messages */
    const char *contract; /* file:Name, for messages and the map */
    bool is_runtime;

    item_vec items;
    const struct text_position *positions; /* by item; NULL unless read from text */

    uint32_t label_count;
    const uint64_t *label_tags; /* by label: its number in the input; NULL in emitted code */
    id_vec exported;            /* the labels that a parent pushes, ascending */

    VEC(word) words;
    string_vec names; /* without repeats */
    VEC(struct sub_label) sub_labels;
    VEC(id_vec) tables; /* labels, packed in one word with the first in the lowest 16 bits */
    VEC(struct assembly *) subs; /* may be shared with other parents; never a cycle */
    blob_vec blobs;
    blob_vec verbatims;
    struct blob auxdata;

    VEC(struct function_hint) hints;
    string_vec sources; /* names by source index; may be short or empty, with NULL for gaps */
};

/* Raises `fault` with a message that names the file, the contract, the item and its source range
 * (or its line and column), followed by the formatted text. */
_Noreturn void assembly_fail(const struct assembly *assembly, uint32_t item, struct trap *trap,
                             enum fault fault, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

#endif
