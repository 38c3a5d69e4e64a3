/* simplify.h - one walk over a function that folds, applies a set of rules and numbers values. */
#ifndef EVMSPILL_OPT_SCALAR_SIMPLIFY_H
#define EVMSPILL_OPT_SCALAR_SIMPLIFY_H

#include "analysis/range/analysis.h"
#include "opt/scalar/rule.h"

struct value_state {
    uint32_t uses;   /* never too few */
    uint32_t region; /* where it is defined; see regions.h */
};

struct rewriter {
    struct function *fn;
    struct arena *scratch;
    const struct rule_set *rules;
    uint8_t first_rule[RULE_ROOTS]; /* lists of the rules by root, each ended by MOST_RULES */
    uint8_t next_rule[MOST_RULES];
    struct range_analysis *analysis; /* or NULL */

    VEC(struct value_state) values;
    struct table numbered; /* the latest pure instruction with each hash */
    id_vec unused;         /* pure instructions about to be deleted */

    block_id block;
    id_vec body; /* the block's new body so far */
    uint32_t region;
    uint32_t fuel; /* rewrites left for the present instruction */
    bool changed;
};

struct match {
    const struct rule *rule;
    value_id bound[RULE_VARIABLES];
};

/* Leaves the function canonical. Allocates from program.scratch, and releases nothing. */
bool rewrite_function(struct function *fn, const struct rule_set *rules,
                      struct range_analysis *analysis);

/* The first rule with this root that applies to the operands of `value`. */
bool find_match(struct rewriter *rewriter, unsigned root, value_id value, struct match *match);

/* The value of a term that is no operation. */
value_id value_of_term(struct program *program, const struct match *match, unsigned term);

/* The constant that an operation gives on constants, or NO_ID. */
value_id fold_constants(struct program *program, enum op op, const value_id *args);

/* An instruction in reach of the present one that has this operation and operands, or NO_ID. */
value_id find_numbered(const struct rewriter *rewriter, enum op op, const value_id *args,
                       uint32_t count);

/* Whether a match's result is cheaper than what it replaces in `value`. */
bool match_pays(struct rewriter *rewriter, unsigned root, value_id value,
                const struct match *match);

#endif
