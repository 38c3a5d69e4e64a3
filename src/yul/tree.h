/* tree.h - the code of one object, checked and with every name resolved.
 *
 * A tree is valid Yul: each call has the right number of arguments, each expression gives as many
 * values as its place takes, and each jump out of a loop or function is inside one. Blocks and
 * calls nest at most YUL_MAX_NESTING deep, so a walk may recurse.
 *
 * Left to the code generator: that each immutable which is loaded is also set, and that an object's
 * calls of memoryguard agree. */
#ifndef EVMSPILL_YUL_TREE_H
#define EVMSPILL_YUL_TREE_H

#include "unit/verbatim.h"
#include "yul/outline.h"

/* Each kind with the meaning of its `id`, and then its children. */
enum yul_kind {
    /* Expressions. Their children are the arguments as written, without those that must be
     * literals. They are evaluated from the last to the first, which is the top of the stack. One
     * that gives no value stands as a statement. */
    YUL_LITERAL,        /* words */
    YUL_VARIABLE,       /* the variables of the enclosing function */
    YUL_CALL,           /* functions; the arguments */
    YUL_OPCODE,         /* an enum op, which is OP_CODECOPY for datacopy; the arguments */
    YUL_DATA_SIZE,      /* paths */
    YUL_DATA_OFFSET,    /* paths */
    YUL_LINKER_SYMBOL,  /* strings */
    YUL_LOAD_IMMUTABLE, /* strings */
    YUL_SET_IMMUTABLE,  /* strings; the address of the code in memory, and the value */
    YUL_MEMORY_GUARD,   /* words */
    YUL_UNSAFE_ASM,     /* the fork's mark of assembly that is not memory-safe */
    YUL_VERBATIM,       /* verbatims; the inputs */

    /* Statements. "Targets" are one or more distinct nodes of kind YUL_VARIABLE. */
    YUL_BLOCK,    /* the statements */
    YUL_DECLARE,  /* targets, which become 0 each time that it runs */
    YUL_LET,      /* new targets, then the value */
    YUL_ASSIGN,   /* targets, then the value */
    YUL_IF,       /* the condition and a block */
    YUL_SWITCH,   /* the value, any YUL_CASEs and at most one YUL_DEFAULT: two nodes or more */
    YUL_CASE,     /* a YUL_LITERAL that no other case of the switch has, and a block */
    YUL_DEFAULT,  /* a block */
    YUL_FOR,      /* see enum yul_loop_part */
    YUL_BREAK,    /* only in the body of its loop, as is YUL_CONTINUE */
    YUL_CONTINUE, /* goes to YUL_LOOP_POST */
    YUL_LEAVE,    /* never in YUL_MAIN */
    YUL_FUNCTION, /* functions; parameters, results and body. It does nothing where it stands */
};

/* All but the condition are blocks. What the first declares lasts throughout the loop. */
enum yul_loop_part {
    YUL_LOOP_INIT,
    YUL_LOOP_CONDITION,
    YUL_LOOP_POST,
    YUL_LOOP_BODY,
};

struct yul_node {
    uint32_t kind : 8;   /* enum yul_kind */
    uint32_t count : 24; /* of children */
    uint32_t id;
    uint32_t offset; /* of its first token, for yul_fail() */

    /* With @use-src, that of the @src in force at its first token, or NO_RANGE before any. Without,
     * the node's own text, with the `index` of its yul_source. */
    struct source_range range;
    struct yul_node *children;
};

struct yul_variable {
    uint32_t name;             /* in `names`; variables of disjoint scopes may share one */
    struct source_range range; /* where it is declared */
};

/* A function sees no variables but its own. Its results start as 0. */
struct yul_function {
    uint32_t name;  /* in `names`, and not always unique; NO_ID for YUL_MAIN */
    int32_t ast_id; /* or -1 */
    uint32_t offset;
    struct source_range range;
    uint32_t parameter_count;
    uint32_t result_count;
    uint32_t variable_count;
    const struct yul_variable *variables; /* the parameters, the results, then the rest */
    struct yul_node *body;                /* a block */
};

enum {
    YUL_MAIN /* the function that is the object's code itself, and stops at its end */
};

struct yul_tree {
    const struct yul_object *object;
    VEC(struct yul_function) functions; /* YUL_MAIN, then the others as written, nested or not */
    blob_vec names;
    VEC(word) words;       /* without repeats */
    blob_vec strings;      /* without repeats; a NUL follows each, and they hold none */
    id_vec set_immutables; /* in `strings`, for each YUL_SET_IMMUTABLE, reachable or not */
    VEC(const struct yul_member *) paths; /* NULL for the object itself */
    verbatim_vec verbatims;               /* none is empty */

    enum evm_version version; /* that it was read for, or a later one that it was found to need */

    /* Whether there is such a node, reachable or not. */
    bool has_memory_guard;
    bool has_unsafe_asm;
};

/* Reads the code of `object` alone, not that of its members. Bad input raises FAULT_INPUT. */
const struct yul_tree *yul_parse(const struct yul_object *object, enum evm_version version,
                                 struct arena *arena);

/* The number of values that an expression gives. */
uint32_t yul_value_count(const struct yul_tree *tree, const struct yul_node *node);

/* The first version of the EVM that has all the opcodes that the code of `object` calls. */
enum evm_version yul_least_version(const struct yul_object *object, struct arena *arena);

#endif
