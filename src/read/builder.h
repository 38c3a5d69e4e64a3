/* builder.h - how a reader makes one unit. It interns what items refer to, in any order of use and
 * definition, and refuses what breaks the guarantees of asm/assembly.h with a located error. */
#ifndef EVMSPILL_READ_BUILDER_H
#define EVMSPILL_READ_BUILDER_H

#include "read/input.h"

/* A sub-assembly as the input has it: in place, or as the name of another contract. */
struct draft_sub {
    uint32_t number;
    struct unit *unit;
    const char *name; /* file:Name or file:Name.runtime */
};

struct draft_sub_label {
    uint32_t sub;
    uint64_t tag;
};

typedef VEC(struct draft_sub) draft_sub_vec;
typedef VEC(struct draft_sub_label) draft_sub_label_vec;

/* A finished unit before input_link(). */
struct draft {
    struct unit unit; /* first, so that either leads to the other */
    struct assembly assembly;
    draft_sub_vec subs;
    draft_sub_label_vec sub_labels;

    /* The linker's. */
    struct draft *twin; /* the one that stands for all that equal it */
    struct table label_by_tag;
    bool *is_exported; /* by label */
    uint64_t expanded_size;
    uint32_t height;
    bool visiting;
    bool named;
};

/* A reader sets `unit.auxdata` and `unit.sources` itself, from input->arena, and may patch
 * the `arg` of `assembly.items` until it finishes. The rest is private. */
struct builder {
    struct unit unit;
    struct assembly assembly;
    struct input *input;
    struct arena *scratch;
    uint32_t depth;
    VEC(struct text_position) positions;
    VEC(uint64_t) tags;
    draft_sub_vec subs;
    draft_sub_label_vec sub_labels;
    blob_vec blobs;
    VEC(word) blob_keys;
    struct names names;
    struct table label_by_tag, word_by_value, sub_label_by_tag, blob_by_key;
};

/* The builder and its tables live in `scratch`, which may be released once the outermost unit is
 * finished; results go to input->arena. Both arenas must share a trap. */
struct builder *builder_begin(struct input *input, const char *contract, struct arena *scratch);
struct builder *builder_begin_sub(const struct builder *parent, uint32_t number);

/* Give a position with every item of a unit, or with none. The `arg` of ITEM_PUSH_SUB_OFFSET and
 * _SIZE is the sub's number as the input has it; other arguments come from the functions below. */
void builder_add(struct builder *builder, struct item item, const struct text_position *position);

uint32_t builder_label(struct builder *builder, uint64_t tag);
uint32_t builder_word(struct builder *builder, word value);
uint32_t builder_name(struct builder *builder, const char *text, size_t length);
uint32_t builder_sub_label(struct builder *builder, uint32_t sub_number, uint64_t tag);
uint32_t builder_blob(struct builder *builder, word key);
uint32_t builder_verbatim(struct builder *builder, struct blob bytes);

/* Bytes and names must live in input->arena. Defining a key or number twice is refused. */
void builder_define_blob(struct builder *builder, word key, struct blob bytes);
bool builder_has_blob(const struct builder *builder, word key);
void builder_define_sub(struct builder *builder, struct draft_sub sub);

/* The sub of a sub, if there is just one assembly below the subs defined so far; else NULL. */
struct unit *builder_only_nested(const struct builder *builder);

/* Checks that each label is defined once, and each sub and blob that an item names. The result is
 * for builder_define_sub() or a contract, and is complete only after input_link(). */
struct unit *builder_finish(struct builder *builder);

/* Raises FAULT_INPUT with a message that names the file and the unit. */
_Noreturn void builder_fail(const struct builder *builder, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
