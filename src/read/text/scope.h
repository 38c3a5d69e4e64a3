/* scope.h - the names that one unit of a listing defines: labels, sub-assemblies and data.
 *
 * A name may be used before it is defined, so scope_finish() checks and completes each use. */
#ifndef EVMSPILL_READ_TEXT_SCOPE_H
#define EVMSPILL_READ_TEXT_SCOPE_H

#include "read/builder.h"
#include "read/text/lexer.h"

/* A name where it stands. Its tag is N for tag_N, and otherwise unique in the file. */
struct symbol {
    struct blob text;
    struct text_position position;
    uint64_t tag;
};

enum definition_kind {
    DEFINES_LABEL,
    DEFINES_SUB,
    DEFINES_DATA
};

struct definition {
    enum definition_kind kind;
    uint32_t line;
    const struct scope *sub;
    size_t size; /* of data */
    word key;    /* of data */
};

struct use {
    uint32_t item;
    struct symbol name;
    const struct symbol *label; /* of ITEM_PUSH_SUB_LABEL, in the sub that `name` is */
};

struct scope {
    const struct lexer *lexer;
    struct scope *parent;
    struct builder *builder;
    struct text_position start;
    uint32_t number; /* among its parent's subs */
    uint32_t sub_count;
    bool is_compiled; /* it is marked to be assembled as it stands */
    bool embeds;      /* a sub-assembly or data has been defined */
    VEC(struct definition) definitions;
    struct table definition_by_tag;
    VEC(struct use) uses;
};

struct symbol symbol_of(struct blob text, struct text_position position, struct names *names,
                        struct arena *arena);

struct scope *scope_begin(const struct lexer *lexer, const char *contract);
struct scope *scope_begin_sub(struct scope *parent, struct symbol name);

/* Returns the label. */
uint32_t scope_define_label(struct scope *scope, struct symbol name);
void scope_define_data(struct scope *scope, struct symbol name, struct blob data);

/* Records that the next item to be added refers to `name`. */
void scope_use(struct scope *scope, struct symbol name, const struct symbol *label);

/* That item must refer to nothing. */
void scope_drop_last_item(struct scope *scope);

/* Returns the unit, which it also gives to the parent if there is one. */
struct unit *scope_finish(struct scope *scope);

#endif
