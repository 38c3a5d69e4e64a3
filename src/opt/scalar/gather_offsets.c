/* Gathers the numbers that a sum adds on its way into one at its end: `(x + 1) * 32 + (y + 4)`
 * becomes `x * 32 + y + 36`. Both are the same polynomial modulo 2^256.
 *
 * A sum is a tree of additions, subtractions and products with a number, in one block, whose inner
 * values have no other use. A leaf that is `x + number` gives way to x if that is its only use, or
 * if x is a leaf too, so that one word is kept for both. The tree is copied without the numbers, so
 * no value changes its meaning. */
#include "analysis/constant_cost.h"
#include "analysis/cost.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    ADD_GAS = 3,
    KEPT_WORD_GAS = 5 /* the shuffling and spilling that one more live word causes */
};

struct summand {
    value_id root;    /* of the sum that it is an inner value or the root of, or NO_ID */
    value_id leaf_of; /* the root of a sum that has it as a leaf, or NO_ID */
    value_id bare;    /* its copy without the numbers */
    word offset;      /* what it is more than that copy */
    float saving;     /* of dropping the additions in it */
};

struct gatherer {
    struct function *fn;
    const uint32_t *uses;
    struct summand *summands;
};

/* Of `x + number`; else NULL. */
static const word *added_number(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == OP_ADD && !ir_is_constant(ir_arg(fn, value, 0))
               ? ir_number_of(fn->program, ir_arg(fn, value, 1))
               : NULL;
}

/* What an operation multiplies an operand by; zero if it is not linear in that operand. */
static word factor_of(const struct function *fn, value_id value, uint32_t index)
{
    const enum op op = ir_op(fn, value);

    if (op == OP_ADD || op == OP_SUB)
        return op == OP_SUB && index == 1 ? word_mask(WORD_BITS) : word_of(1);
    if (op != OP_MUL && (op != OP_SHL || index == 0))
        return word_of(0);
    const word *other = ir_number_of(fn->program, ir_arg(fn, value, 1 - index));

    if (other == NULL || (op == OP_SHL && word_clamp(*other) >= WORD_BITS))
        return word_of(0);
    return op == OP_MUL ? *other : word_shl(word_of(1), (unsigned)word_clamp(*other));
}

/* The operand, if it is a value in which the operation is linear; else NO_ID. */
static value_id linear_operand(const struct function *fn, value_id value, uint32_t index)
{
    return word_is(factor_of(fn, value, index), 0) || ir_is_constant(ir_arg(fn, value, index))
               ? NO_ID
               : ir_arg(fn, value, index);
}

static bool is_linear(const struct function *fn, value_id value)
{
    return linear_operand(fn, value, 0) != NO_ID || linear_operand(fn, value, 1) != NO_ID;
}

static void find_sums(const struct gatherer *g, block_id id)
{
    const struct function *fn = g->fn;
    const id_vec *body = &ir_block(fn, id)->body;

    for (uint32_t place = body->count; place-- > 0;) {
        const value_id value = body->at[place];

        if (!is_linear(fn, value))
            continue;
        const value_id root = g->summands[value].root != NO_ID ? g->summands[value].root : value;

        g->summands[value].root = root;
        for (uint32_t i = 0; i < 2; i++) {
            const value_id operand = linear_operand(fn, value, i);

            if (operand == NO_ID)
                continue;
            if (g->uses[operand] == 1 && ir_instr(fn, operand)->block == id &&
                is_linear(fn, operand))
                g->summands[operand].root = root;
            else if (g->uses[operand] == 1 && added_number(fn, operand) != NULL)
                g->summands[ir_arg(fn, operand, 0)].leaf_of = root;
            else if (value != root || added_number(fn, value) == NULL)
                g->summands[operand].leaf_of = root;
        }
    }
}

static float addition_cost(const struct function *fn, block_id block, word number)
{
    const float weight = block_weight(fn, block);

    return word_is(number, 0)
               ? 0
               : ADD_GAS * weight + 1 + constant_recipe(fn->program, number, weight).cost;
}

/* An operand as its user's sum sees it. */
static struct summand summand_in(const struct gatherer *g, value_id user, uint32_t index)
{
    const struct function *fn = g->fn;
    const value_id root = g->summands[user].root;
    const value_id operand = ir_arg(fn, user, index);
    const struct summand whole = {.bare = operand};

    if (linear_operand(fn, user, index) == NO_ID)
        return whole;
    if (g->summands[operand].root == root)
        return g->summands[operand];
    const word *number = added_number(fn, operand);
    if (number == NULL ||
        (g->uses[operand] > 1 && g->summands[ir_arg(fn, operand, 0)].leaf_of != root))
        return whole;
    return (struct summand){.bare = ir_arg(fn, operand, 0),
                            .offset = *number,
                            .saving =
                                g->uses[operand] == 1
                                    ? addition_cost(fn, ir_instr(fn, operand)->block, *number)
                                    : KEPT_WORD_GAS * block_weight(fn, ir_instr(fn, root)->block)};
}

static void weigh_summand(const struct gatherer *g, value_id value)
{
    const struct function *fn = g->fn;
    struct summand *own = &g->summands[value];
    const word *number = added_number(fn, value);

    own->offset = number != NULL ? *number : word_of(0);
    own->saving = addition_cost(fn, ir_instr(fn, value)->block, own->offset);
    for (uint32_t i = 0; i < 2; i++) {
        const struct summand part = summand_in(g, value, i);

        own->offset = word_add(own->offset, word_mul(part.offset, factor_of(fn, value, i), NULL));
        own->saving += part.saving;
    }
}

/* A number folds into an address that counts from the heap's start. */
static bool absorbs_number(const struct function *fn, value_id root)
{
    const value_id last = ir_arg(fn, root, 1);

    return ir_op(fn, root) == OP_ADD && ir_is_constant(last) &&
           ir_constant_of(fn->program, last)->kind == CONSTANT_HEAP_SHIFT;
}

static bool pays(const struct gatherer *g, value_id root)
{
    const block_id block = ir_instr(g->fn, root)->block;
    const struct summand *sum = &g->summands[root];
    const float cost = absorbs_number(g->fn, root) ? 0 : addition_cost(g->fn, block, sum->offset);

    return sum->saving > cost + ADD_GAS * block_weight(g->fn, block);
}

/* Lists the copy of a value in `body`, if it needs one. */
static void copy_summand(const struct gatherer *g, value_id value, id_vec *body)
{
    struct function *fn = g->fn;
    const struct instr instr = *ir_instr(fn, value);
    const value_id args[] = {summand_in(g, value, 0).bare, summand_in(g, value, 1).bare};
    struct summand *own = &g->summands[value];

    if (added_number(fn, value) != NULL) {
        own->bare = args[0];
    } else if (args[0] == instr.args[0] && args[1] == instr.args[1]) {
        own->bare = value;
    } else {
        own->bare = ir_new_instr(fn, instr.block, instr.op, 2, args, instr.location);
        VEC_PUSH(fn->program->arena, body, own->bare);
    }
}

static void gather_in_block(const struct gatherer *g, block_id id, id_vec *roots)
{
    struct function *fn = g->fn;
    struct block *block = ir_block(fn, id);
    id_vec body = {0};
    const uint32_t known = roots->count;

    find_sums(g, id);
    VEC_EACH (each, &block->body)
        if (g->summands[*each].root != NO_ID) {
            weigh_summand(g, *each);
            if (g->summands[*each].root == *each && pays(g, *each))
                VEC_PUSH(fn->program->scratch, roots, *each);
        }
    if (roots->count == known)
        return;
    VEC_EACH (each, &block->body) {
        const struct summand *own = &g->summands[*each];

        if (own->root != NO_ID && pays(g, own->root))
            copy_summand(g, *each, &body);
        VEC_PUSH(fn->program->arena, &body, *each);
    }
    block->body = body;
}

static bool gather_offsets(struct function *fn)
{
    const struct gatherer g = {
        fn, count_uses(fn),
        arena_reserve(fn->program->scratch, fn->instrs.count, sizeof *g.summands)};
    const bool *is_clear = find_blocks_clear_of_recursion(fn);
    id_vec roots = {0};

    for (value_id value = 0; value < fn->instrs.count; value++)
        g.summands[value].root = g.summands[value].leaf_of = NO_ID;
    VEC_EACH (id, &fn->order)
        if (is_clear[*id])
            gather_in_block(&g, *id, &roots);
    VEC_EACH (root, &roots)
        ir_rewrite(
            fn, *root, OP_ADD, 2,
            (value_id[]){g.summands[*root].bare, ir_number(fn->program, g.summands[*root].offset)});
    return roots.count > 0;
}

const struct pass gather_offsets_pass = {"gather-offsets", .on_function = gather_offsets,
                                         .needs = ANALYSIS_FREQUENCY, .growth = GROW_LOCALLY};
