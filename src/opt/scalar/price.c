/* Weighs the result of a lowering rule against the instructions that would go. A price is in bytes,
 * with gas converted at the rate of the present block. */
#include "analysis/constant_cost.h"
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "opt/scalar/simplify.h"

enum {
    STEP_GAS = 3, /* of a DUP */
    EXP_BYTE_GAS = 50,
    TREE_DEPTH = 6,
    MOST_REUSED = 16
};

struct pricing {
    struct rewriter *rewriter;
    const struct match *match;
    float worth;                  /* of one gas */
    value_id reused[MOST_REUSED]; /* instructions that the result keeps alive */
    uint32_t reused_count;
};

/* An expression's price, and its value if that exists already. */
struct quote {
    float price;
    value_id value;
};

static float price_of(const struct pricing *pricing, unsigned bytes, unsigned gas)
{
    return (float)bytes + pricing->worth * (float)gas;
}

static float operand_price(const struct pricing *pricing, value_id value)
{
    return ir_is_constant(value)
               ? constant_cost(pricing->rewriter->fn->program, value, pricing->worth)
               : price_of(pricing, 1, STEP_GAS);
}

static float operation_price(const struct pricing *pricing, enum op op)
{
    return price_of(pricing, 1, op_table[op].gas + (op == OP_EXP ? EXP_BYTE_GAS : 0));
}

static struct quote quote_value(struct pricing *pricing, value_id value)
{
    if (!ir_is_constant(value) && pricing->reused_count < MOST_REUSED)
        pricing->reused[pricing->reused_count++] = value;
    return (struct quote){operand_price(pricing, value), value};
}

static struct quote quote_terms(struct pricing *pricing, const uint16_t **terms)
{
    struct program *program = pricing->rewriter->fn->program;
    const unsigned term = *(*terms)++;
    value_id args[MOST_OPERANDS];
    bool exist = true;

    if (term >= TERM_X)
        return quote_value(pricing, value_of_term(program, pricing->match, term));
    const enum op op = (enum op)term;
    struct quote quote = {operation_price(pricing, op), NO_ID};
    for (unsigned i = 0; i < op_table[op].inputs; i++) {
        const struct quote operand = quote_terms(pricing, terms);

        quote.price += operand.price;
        args[i] = operand.value;
        exist &= operand.value != NO_ID;
    }
    value_id value = exist ? fold_constants(program, op, args) : NO_ID;
    if (exist && value == NO_ID)
        value = find_numbered(pricing->rewriter, op, args, op_table[op].inputs);
    return value != NO_ID ? quote_value(pricing, value) : quote;
}

static bool would_go(const struct pricing *pricing, value_id value)
{
    const struct rewriter *rewriter = pricing->rewriter;

    for (uint32_t i = 0; i < pricing->reused_count; i++)
        if (pricing->reused[i] == value)
            return false;
    /* What another block computes may run far less often. */
    return op_has(ir_op(rewriter->fn, value), TRAIT_ARITHMETIC) &&
           rewriter->values.at[value].uses == 1 &&
           loop_of(rewriter->fn, ir_instr(rewriter->fn, value)->block) ==
               loop_of(rewriter->fn, rewriter->block);
}

static float operands_price(const struct pricing *pricing, value_id value, unsigned depth)
{
    const struct function *fn = pricing->rewriter->fn;
    float price = 0;

    for (uint32_t i = 0; i < ir_instr(fn, value)->arg_count; i++) {
        const value_id operand = ir_arg(fn, value, i);

        if (depth > 0 && would_go(pricing, operand))
            price += operation_price(pricing, ir_op(fn, operand)) +
                     operands_price(pricing, operand, depth - 1);
        else
            price += operand_price(pricing, operand);
    }
    return price;
}

bool match_pays(struct rewriter *rewriter, unsigned root, value_id value, const struct match *match)
{
    const struct function *fn = rewriter->fn;
    struct pricing pricing = {
        .rewriter = rewriter,
        .match = match,
        .worth = block_weight(fn, rewriter->block),
    };
    const uint16_t *terms = match->rule->result;
    const float after = quote_terms(&pricing, &terms).price;
    const float own = root == TERM_TEST ? 0 : operation_price(&pricing, (enum op)root);

    return after + price_of(&pricing, 1, 1) / 64 <
           own + operands_price(&pricing, value, TREE_DEPTH);
}
