/* Matches patterns by backtracking over the orders of commutative operands. A guard is evaluated on
 * ranges, so one guard serves both numbers and values of which something is known. The depth of
 * each recursion here is the length of a rule. */
#include <string.h>

#include "opt/scalar/simplify.h"

enum {
    DEFINITION_DEPTH = 3 /* how far back a guard looks when there is no analysis */
};

/* The values that the rest of a pattern must match, in order. */
struct pending {
    value_id value;
    const struct pending *next;
};

struct attempt {
    struct rewriter *rewriter;
    struct match *match;
    unsigned root;
    value_id value;
};

static word word_of_term(unsigned term)
{
    if (term == TERM_ONES)
        return word_not(word_of(0));
    return word_of(term == TERM_WIDTH ? WORD_BITS : term - TERM_ZERO);
}

value_id value_of_term(struct program *program, const struct match *match, unsigned term)
{
    return term_is_variable(term) ? match->bound[term - TERM_X]
                                  : ir_number(program, word_of_term(term));
}

static struct range evaluate(const struct attempt *attempt, const uint16_t **terms)
{
    const struct rewriter *rewriter = attempt->rewriter;
    const unsigned term = *(*terms)++;
    struct range args[MOST_OPERANDS];

    if (term_is_variable(term)) {
        const value_id value = attempt->match->bound[term - TERM_X];

        return rewriter->analysis != NULL
                   ? known_range(rewriter->analysis, value)
                   : range_by_definition(rewriter->fn, value, DEFINITION_DEPTH);
    }
    if (term >= TERM_ONES)
        return range_exactly(word_of_term(term));
    for (unsigned i = 0; i < op_table[term].inputs; i++)
        args[i] = evaluate(attempt, terms);
    return range_apply((enum op)term, args);
}

static bool applies(const struct attempt *attempt)
{
    for (const uint16_t *guard = attempt->match->rule->guard; *guard != TERM_END;) {
        const struct range truth = evaluate(attempt, &guard);

        if (range_has(&truth, word_of(0)))
            return false;
    }
    return !attempt->rewriter->rules->weighed ||
           match_pays(attempt->rewriter, attempt->root, attempt->value, attempt->match);
}

static bool may_bind(const struct program *program, unsigned variable, value_id value)
{
    if (variable < TERM_V)
        return true;
    if (!ir_is_constant(value) || variable == TERM_V)
        return !ir_is_constant(value) && variable == TERM_V;
    return ir_constant_of(program, value)->kind <=
           (variable < TERM_A ? CONSTANT_RELOCATION : CONSTANT_NUMBER);
}

static bool match_terms(const struct attempt *attempt, const uint16_t *terms,
                        const struct pending *pending);

static bool match_operands(const struct attempt *attempt, const uint16_t *terms, value_id value,
                           const struct pending *rest)
{
    const struct function *fn = attempt->rewriter->fn;
    const struct instr *instr = ir_instr(fn, value);
    struct pending args[MOST_OPERANDS];

    for (uint32_t i = instr->arg_count; i-- > 0; rest = &args[i])
        args[i] = (struct pending){ir_arg(fn, value, i), rest};
    if (match_terms(attempt, terms, rest))
        return true;
    if (instr->arg_count < 2 || op_commuted((enum op)instr->op) != instr->op)
        return false;
    args[0].value = instr->args[1];
    args[1].value = instr->args[0];
    return match_terms(attempt, terms, args);
}

static bool match_variable(const struct attempt *attempt, const uint16_t *terms,
                           const struct pending *pending)
{
    value_id *bound = &attempt->match->bound[*terms - TERM_X];

    if (*bound != NO_ID)
        return *bound == pending->value && match_terms(attempt, terms + 1, pending->next);
    if (!may_bind(attempt->rewriter->fn->program, *terms, pending->value))
        return false;
    *bound = pending->value;
    if (match_terms(attempt, terms + 1, pending->next))
        return true;
    *bound = NO_ID;
    return false;
}

static bool match_terms(const struct attempt *attempt, const uint16_t *terms,
                        const struct pending *pending)
{
    const struct rewriter *rewriter = attempt->rewriter;

    if (pending == NULL)
        return applies(attempt);
    if (term_is_variable(*terms))
        return match_variable(attempt, terms, pending);
    if (*terms >= TERM_ONES) {
        const word *number = ir_number_of(rewriter->fn->program, pending->value);

        return number != NULL && word_equal(*number, word_of_term(*terms)) &&
               match_terms(attempt, terms + 1, pending->next);
    }
    const uint16_t *operation = terms + term_is_qualifier(*terms);
    if (ir_op(rewriter->fn, pending->value) != *operation)
        return false;
    const struct value_state *state = &rewriter->values.at[pending->value];
    return state->region == rewriter->region && (*terms != TERM_ONCE || state->uses == 1) &&
           (*terms != TERM_HERE ||
            ir_instr(rewriter->fn, pending->value)->block == rewriter->block) &&
           match_operands(attempt, operation + 1, pending->value, pending->next);
}

/* A quick test, of the first operand that a pattern is particular about. `ops` has ir_op() of each.
 */
static bool may_match(const uint16_t *terms, const enum op *ops, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        unsigned term = terms[i + (term_is_qualifier(terms[i]))];

        if (term >= TERM_X && term <= TERM_V)
            continue;
        term = term > TERM_V ? ITEM_PUSH : term;
        return term == ops[i] || (i < 2 && term == ops[1 - i]);
    }
    return true;
}

bool find_match(struct rewriter *rewriter, unsigned root, value_id value, struct match *match)
{
    const struct attempt attempt = {rewriter, match, root, value};
    const struct function *fn = rewriter->fn;
    const uint32_t count = ir_instr(fn, value)->arg_count;
    enum op ops[MOST_OPERANDS] = {OP_COUNT, OP_COUNT, OP_COUNT};

    for (uint32_t i = 0; i < count; i++)
        ops[i] = ir_op(fn, ir_arg(fn, value, i));
    memset(match->bound, 0xff, sizeof match->bound);
    for (uint8_t i = rewriter->first_rule[root]; i != MOST_RULES; i = rewriter->next_rule[i]) {
        match->rule = &rewriter->rules->rules[i];
        if (may_match(match->rule->pattern + 1, ops, count) &&
            match_operands(&attempt, match->rule->pattern + 1, value, NULL))
            return true;
    }
    return false;
}
