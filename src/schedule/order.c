/* A block's body as a forest: an instruction whose result has one use, in the same block, sinks to
 * that use unless an effect stands between. Each tree is then listed with its deepest operand
 * first, which is the order in which the operands land where they are needed. Of two that commute,
 * the taller tree goes first, so that no word waits under it. */
#include "analysis/effects.h"
#include "schedule/scheduler.h"

struct forest {
    struct scheduler *s;
    block_id block;
    uint32_t *root_place; /* by value: the place in the body of its tree's root */
    uint32_t *heights;    /* by value that has sunk: of its tree */
    bool *sunk;           /* by value */
};

/* The instruction that makes a value: a result's is its call. */
static value_id maker_of(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == IR_RESULT ? ir_instr(fn, value)->args[0] : value;
}

/* The only user of all that the instruction at `place` makes, if it is in the same block. */
static value_id only_user(const struct forest *forest, uint32_t place)
{
    const struct scheduler *s = forest->s;
    const id_vec *body = &ir_block(s->fn, forest->block)->body;
    value_id user = NO_ID;

    do {
        const value_id value = body->at[place];

        VEC_EACH (use, &s->uses[value]) {
            if (use->block != forest->block || use->edge != NO_ID ||
                (user != NO_ID && user != use->user))
                return NO_ID;
            user = use->user;
        }
    } while (++place < body->count && ir_op(s->fn, body->at[place]) == IR_RESULT);
    return user;
}

/* Backwards, knowing for each kind of state the place of the next reader and the next writer. */
static void find_roots(const struct forest *forest)
{
    const struct function *fn = forest->s->fn;
    const struct block *block = ir_block(fn, forest->block);
    uint32_t next_read[STATE_KINDS];
    uint32_t next_write[STATE_KINDS];

    for (int kind = 0; kind < STATE_KINDS; kind++)
        next_read[kind] = next_write[kind] = NO_ID;
    forest->root_place[block->terminator] = block->body.count;
    for (uint32_t place = block->body.count; place-- > 0;) {
        const value_id value = block->body.at[place];
        const struct instr *instr = ir_instr(fn, value);
        const struct ordering effects = ordering_effects(fn, instr);
        uint32_t limit = NO_ID;

        if (instr->op == IR_RESULT)
            continue;
        for (int kind = 0; kind < STATE_KINDS; kind++) {
            const bool reads = (effects.reads >> kind & 1) != 0;
            const bool writes = (effects.writes >> kind & 1) != 0;

            limit = reads || writes ? MIN_OF(limit, next_write[kind]) : limit;
            limit = writes ? MIN_OF(limit, next_read[kind]) : limit;
            next_read[kind] = reads ? place : next_read[kind];
            next_write[kind] = writes ? place : next_write[kind];
        }
        const value_id user = only_user(forest, place);
        forest->sunk[value] = user != NO_ID && !effects.pinned && !is_split(fn, value) &&
                              forest->root_place[user] <= limit;
        forest->root_place[value] = forest->sunk[value] ? forest->root_place[user] : place;
    }
}

static uint32_t height_of(const struct forest *forest, value_id operand)
{
    const struct function *fn = forest->s->fn;
    const value_id maker = maker_of(fn, operand);

    return ir_is_constant(maker) ? 0 : forest->heights[maker];
}

static void measure_trees(const struct forest *forest)
{
    const struct function *fn = forest->s->fn;

    VEC_EACH (each, &ir_block(fn, forest->block)->body) {
        const struct instr *instr = ir_instr(fn, *each);

        forest->heights[*each] = forest->sunk[*each];
        for (uint32_t i = 0; forest->sunk[*each] && i < instr->arg_count; i++)
            forest->heights[*each] =
                MAX_OF(forest->heights[*each], 1 + height_of(forest, instr->args[i]));
    }
}

/* The operand that lands at `height` among an instruction's. */
static value_id operand_at(const struct forest *forest, const struct instr *instr, uint32_t height)
{
    const struct scheduler *s = forest->s;

    if (op_commuted(instr->op) != OP_COUNT && height + 2 >= instr->arg_count &&
        height_of(forest, instr->args[0]) > height_of(forest, instr->args[1]))
        return instr->args[height + 2 - instr->arg_count];
    if (instr->op != IR_CALL)
        return instr->args[instr->op == IR_LEAVE ? height : instr->arg_count - 1 - height];
    const id_vec *entry = &s->plans[instr->aux].code->entry_stack;
    return instr->args[entry->at[height + entry->count - instr->arg_count]];
}

static void list_tree(const struct forest *forest, value_id root, id_vec *path, id_vec *order)
{
    const struct scheduler *s = forest->s;

    VEC_PUSH(s->scratch, path, root);
    VEC_PUSH(s->scratch, path, 0);
    while (path->count > 0) {
        const value_id value = path->at[path->count - 2];
        const struct instr *instr = ir_instr(s->fn, value);

        if (VEC_LAST(path) == instr->arg_count) {
            path->count -= 2;
            VEC_PUSH(s->scratch, order, value);
            continue;
        }
        const value_id operand = maker_of(s->fn, operand_at(forest, instr, VEC_LAST(path)++));
        if (!ir_is_constant(operand) && forest->sunk[operand]) {
            forest->sunk[operand] = false;
            VEC_PUSH(s->scratch, path, operand);
            VEC_PUSH(s->scratch, path, 0);
        }
    }
}

struct ordering ordering_effects(const struct function *fn, const struct instr *instr)
{
    struct ordering effects = {instr_reads(fn, instr), instr_writes(fn, instr), false};

    effects.pinned =
        instr->op == ITEM_PUSH_DEPLOY_ADDRESS || instr->op == ITEM_VERBATIM ||
        (instr->op == IR_CALL && (summary_of(ir_callee(fn, instr))->reaches_recursion ||
                                  !summary_of(ir_callee(fn, instr))->returns));
    if (effects.pinned) {
        effects.reads = effects.writes = STATE_ALL;
    } else if (op_has(instr->op, TRAIT_KEPT) && !is_removable(fn, instr)) {
        /* It may halt, and a memory access ahead of its checks could run out of gas.
         * A read of the world ahead of them could make a bundler refuse the transaction. */
        effects.reads = STATE_ALL;
        effects.writes |= STATE_MEMORY | STATE_WORLD | STATE_ORDER;
    }
    return effects;
}

/* An order need not list results. A block with a pinned instruction keeps its own. */
void find_tree_orders(struct scheduler *s)
{
    const struct function *fn = s->fn;
    struct forest forest = {
        .s = s,
        .root_place = ARENA_NEW(s->scratch, uint32_t, fn->instrs.count),
        .heights = ARENA_NEW(s->scratch, uint32_t, fn->instrs.count),
        .sunk = ARENA_NEW(s->scratch, bool, fn->instrs.count),
    };
    id_vec path = {0};

    s->tree_orders = ARENA_NEW(s->scratch, id_vec, fn->blocks.count);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        id_vec *order = &s->tree_orders[*id];
        bool pinned = false;

        VEC_EACH (each, &block->body)
            pinned |= ordering_effects(fn, ir_instr(fn, *each)).pinned;
        if (pinned || block->body.count < 2) {
            *order = block->body;
            continue;
        }
        forest.block = *id;
        find_roots(&forest);
        measure_trees(&forest);
        VEC_RESERVE(s->scratch, order, block->body.count + 1);
        for (uint32_t place = 0; place < block->body.count; place++) {
            const value_id value = block->body.at[place];

            if (ir_op(fn, value) != IR_RESULT && forest.root_place[value] == place)
                list_tree(&forest, value, &path, order);
        }
        list_tree(&forest, block->terminator, &path, order);
        order->count--;
    }
}
