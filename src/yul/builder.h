/* builder.h - what the parts of yul_build() share. */
#ifndef EVMSPILL_YUL_BUILDER_H
#define EVMSPILL_YUL_BUILDER_H

#include "ir/ssa.h"
#include "yul/build.h"
#include "yul/tree.h"

/* A function is called, or else expanded for one of the reasons in expansion.c. */
enum yul_treatment {
    YUL_UNDECIDED,
    YUL_CALLED,
    YUL_TRIVIAL,
    YUL_ENCODER,
    YUL_CHECK,
};

struct yul_callee {
    enum yul_treatment treatment;
    struct function *fn; /* once a call needs it */
};

/* The variables of the function in hand, or of one that is expanded within it. */
struct yul_frame {
    const struct yul_function *function;
    value_id *values;            /* by variable that is not in `ssa` */
    const uint32_t *assigned;    /* by variable: its number in `ssa`, or NO_ID; NULL if none has */
    const struct yul_node *site; /* the outermost call that is being expanded, or NULL */
    enum yul_treatment treatment;
};

/* Where `break`, `continue` and `leave` go. Each is NO_ID until a jump needs it. */
struct yul_targets {
    block_id loop_end;
    block_id loop_post;
    block_id function_end;
};

struct yul_builder {
    struct program *program;
    struct arena *scratch;
    const struct yul_tree *tree;
    struct arena tree_arena;
    const struct bytecode *const *subs;
    bool is_optimising;
    bool has_holes; /* one of its own subs loads an immutable */

    struct yul_callee *callees; /* by function of the tree */
    id_vec functions;           /* by function of the program: that of the tree */
    value_id *numbers;          /* by word of the tree: its constant, or NO_ID */

    /* Of the function in hand. */
    struct function *fn;
    struct ssa *ssa;
    struct yul_frame frame;
    struct yul_targets targets;
    block_id block;  /* NO_ID where no code can run */
    id_vec operands; /* a stack of the values of expressions */
    bool may_pair;   /* it has a GAS or an EXTCODESIZE */
};

static inline struct source_range yul_range(const struct yul_builder *builder,
                                            const struct yul_node *node)
{
    return (builder->frame.site != NULL ? builder->frame.site : node)->range;
}

/* statement.c */
void yul_build_statement(struct yul_builder *builder, const struct yul_node *node);
void yul_build_body(struct yul_builder *builder);

/* expression.c. yul_evaluate() pushes an expression's values on `operands`. If it halts, which only
 * a statement can, the block ends. */
void yul_evaluate(struct yul_builder *builder, const struct yul_node *node);
value_id yul_value(struct yul_builder *builder, const struct yul_node *node);
value_id yul_read_variable(struct yul_builder *builder, uint32_t variable);

/* expansion.c */
enum yul_treatment yul_treatment_of(struct yul_builder *builder, const struct yul_node *call,
                                    const value_id *args);

/* describe.c. Each location is new, so they are numbered in the order of the code. */
uint32_t yul_locate(struct yul_builder *builder, struct source_range range, enum anchor anchor);
void yul_note_variable(struct yul_builder *builder, value_id value, enum debug_kind kind,
                       uint32_t variable, struct source_range range);
void yul_mark(struct yul_builder *builder, const struct yul_node *node);
void yul_drop_needless_marks(struct function *fn);
void yul_note_switch(struct yul_builder *builder, const struct yul_node *node, value_id value);
void yul_declare_function(struct yul_builder *builder);

/* Whether solc wrote a function with no part of the source in mind. */
bool yul_is_helper(const struct yul_builder *builder, const struct yul_function *function);

/* pairs.c: for a canonical function, in which each GAS and EXTCODESIZE has two locations. */
void yul_join_pairs(struct function *fn);

/* returns.c: ends each block at a call that never returns. */
void yul_cut_after_endless_calls(struct program *program);

#endif
