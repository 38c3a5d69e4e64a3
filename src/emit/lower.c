/* Turns the steps of a function into fragments of items. An item takes the source range of the
 * operation that it serves; at -O0, marks claim the shuffles near them, or get a JUMPDEST. */
#include "analysis/constant_cost.h"
#include "analysis/dispatch.h"
#include "emit/fragment.h"

struct lowering {
    struct emitter *e;
    struct function_plan *plan;
    const struct function *fn;
    uint32_t *pushed_for; /* by call, its return label; by IR_TABLE, its table */
    struct fragment fragment;
    uint32_t location;
    id_vec marks;       /* locations that no item carries yet */
    uint32_t free_item; /* the first item since the last operation that no mark has claimed */
};

struct item make_item(const struct emitter *e, enum op op, uint32_t arg, uint32_t location)
{
    const struct source_location source = ir_location(e->program, location);

    return (struct item){.op = (uint16_t)op,
                         .modifier_depth = source.modifier_depth,
                         .arg = arg,
                         .range = source.range};
}

static struct item *put(struct lowering *l, enum op op, uint32_t arg)
{
    VEC_PUSH(l->e->arena, &l->fragment.items, make_item(l->e, op, arg, l->location));
    return &VEC_LAST(&l->fragment.items);
}

struct item word_item(struct emitter *e, word number, uint32_t location)
{
    struct assembly *assembly = &e->code->assembly;
    const uint64_t hash = hash_bytes(0, &number, sizeof number);
    uint32_t cursor = 0;
    uint32_t index = table_probe(&e->word_index, hash, &cursor);

    while (index != NO_ID && !word_equal(assembly->words.at[index], number))
        index = table_probe(&e->word_index, hash, &cursor);
    if (index == NO_ID) {
        index = assembly->words.count;
        VEC_PUSH(e->arena, &assembly->words, number);
        table_add(e->arena, &e->word_index, hash, index);
    }
    return make_item(e, ITEM_PUSH, index, location);
}

static void put_word(struct lowering *l, word number)
{
    VEC_PUSH(l->e->arena, &l->fragment.items, word_item(l->e, number, l->location));
}

static void put_shift(struct lowering *l, enum op op, uint8_t bits)
{
    if (bits == 0)
        return;
    put_word(l, word_of(bits));
    put(l, op, 0)->role = ROLE_RECOMPUTE;
}

static void put_number(struct lowering *l, word number)
{
    const struct recipe recipe = constant_recipe(l->e->program, number, l->fragment.weight);

    put_word(l, recipe.seed);
    if (recipe.invert_seed)
        put(l, OP_NOT, 0)->role = ROLE_RECOMPUTE;
    put_shift(l, OP_SHR, recipe.shift_right);
    put_shift(l, OP_SHL, recipe.shift_left);
    if (recipe.invert_result)
        put(l, OP_NOT, 0)->role = ROLE_RECOMPUTE;
}

static void put_constant(struct lowering *l, value_id value)
{
    static const enum op pushes[] = {
        [CONSTANT_SUB_OFFSET] = ITEM_PUSH_SUB_OFFSET,     [CONSTANT_DATA_OFFSET] = ITEM_PUSH_DATA,
        [CONSTANT_PROGRAM_SIZE] = ITEM_PUSH_PROGRAM_SIZE, [CONSTANT_LIBRARY] = ITEM_PUSH_LIBRARY,
        [CONSTANT_IMMUTABLE] = ITEM_PUSH_IMMUTABLE,       [CONSTANT_SUB_SIZE] = ITEM_PUSH_SUB_SIZE,
    };
    const struct constant *constant = ir_constant_of(l->e->program, value);

    if (constant->kind == CONSTANT_NUMBER)
        put_number(l, constant->number);
    else if (constant->kind == CONSTANT_HEAP_SHIFT)
        put_number(l, word_add(constant->number, word_of(l->e->code->heap_shift)));
    else if (constant->kind == CONSTANT_RELOCATION)
        put_number(l, word_add(constant->number, word_of(l->e->code->relocation_size)));
    else
        put(l, pushes[constant->kind], constant->index);
}

static uint32_t return_label(struct lowering *l, value_id call)
{
    if (l->pushed_for[call] == NO_ID)
        l->pushed_for[call] = RETURN_LABEL_BIT | l->e->return_labels++;
    return l->pushed_for[call];
}

static uint32_t table_of(struct lowering *l, value_id jump)
{
    if (l->pushed_for[jump] != NO_ID)
        return l->pushed_for[jump];
    struct assembly *assembly = &l->e->code->assembly;
    id_vec labels = id_vec_copy(l->e->arena, &ir_block(l->fn, ir_instr(l->fn, jump)->block)->succs);

    VEC_EACH (label, &labels)
        *label += l->e->first_fragment[l->fn->id];
    VEC_PUSH(l->e->arena, &assembly->tables,
             (struct label_table){labels, is_byte_table(labels.count)});
    return l->pushed_for[jump] = assembly->tables.count - 1;
}

static void put_push(struct lowering *l, value_id value)
{
    if (value == NO_ID) {
        put_word(l, word_of(0));
    } else if (ir_is_constant(value)) {
        put_constant(l, value);
    } else if (ir_op(l->fn, value) == IR_CALL) {
        put(l, ITEM_PUSH_LABEL, return_label(l, value));
    } else if (ir_op(l->fn, value) == IR_TABLE) {
        put(l, ITEM_PUSH_TABLE, table_of(l, value));
    } else {
        const struct instr *instr = ir_instr(l->fn, value);

        for (uint32_t i = instr->arg_count; i-- > 0;)
            put_constant(l, instr->args[i]);
        if (instr->op != IR_COPY)
            put(l, instr->op, 0)->role = ROLE_RECOMPUTE;
    }
}

static void put_access(struct lowering *l, enum op op, value_id value, bool saving)
{
    struct code *code = l->e->code;
    const uint32_t address = l->e->first_slot + WORD_BYTES * l->plan->slot_of[value];

    put_word(l, word_of(address));
    put(l, op, code->accesses.count)->role = ROLE_SLOT;
    VEC_PUSH(l->e->arena, &code->accesses,
             (struct slot_access){saving ? ACCESS_SAVE : ACCESS_VALUE, l->fn->id, l->fragment.block,
                                  value, address});
}

/* The JUMP's `arg` names the call until it is written. */
static void put_call(struct lowering *l, value_id call)
{
    const struct function *callee = ir_callee(l->fn, ir_instr(l->fn, call));

    put(l, ITEM_PUSH_LABEL, l->e->first_fragment[callee->id] + callee->entry);
    put(l, OP_JUMP, call)->jump = JUMP_IN;
    if (!summary_of(callee)->returns)
        return;
    l->location += !l->e->optimising && l->location != NO_ID;
    put(l, ITEM_LABEL, return_label(l, call));
}

static void put_table_jump(struct lowering *l, uint32_t table)
{
    if (l->e->code->assembly.tables.at[table].unit > 0) {
        put(l, OP_BYTE, table)->role = ROLE_TABLE;
    } else {
        put(l, OP_SHR, table)->role = ROLE_TABLE;
        put_word(l, word_mask(TABLE_ENTRY_BITS));
        put(l, OP_AND, table)->role = ROLE_TABLE;
    }
    put(l, OP_JUMP, 0);
    l->fragment.table = table;
}

static void place_marks(struct lowering *l)
{
    item_vec *items = &l->fragment.items;

    VEC_EACH (location, &l->marks) {
        if (l->free_item == items->count)
            put(l, OP_JUMPDEST, 0);
        const struct item carrier = make_item(l->e, OP_JUMPDEST, 0, *location);
        items->at[l->free_item].range = carrier.range;
        items->at[l->free_item++].modifier_depth = carrier.modifier_depth;
    }
    l->marks.count = 0;
}

static void put_pair(struct lowering *l, const struct op_info *pair)
{
    put(l, pair->first, 0);
    l->location += l->location != NO_ID;
    put(l, pair->second, 0);
}

static void put_operation(struct lowering *l, struct step step)
{
    const struct instr *instr = ir_instr(l->fn, step.arg);

    if (instr->op == IR_MARK) {
        VEC_PUSH(l->e->program->scratch, &l->marks, instr->location);
        return;
    }
    place_marks(l);
    if (instr->op == IR_CALL)
        put_call(l, step.arg);
    else if (instr->op == IR_TABLE)
        put_table_jump(l, table_of(l, step.arg));
    else if (instr->op == IR_LEAVE)
        put(l, OP_JUMP, 0)->jump = JUMP_OUT;
    else if (op_is_pair(instr->op))
        put_pair(l, &op_table[instr->op]);
    else if (instr->op < IR_PARAM)
        put(l, step.commuted ? op_commuted(instr->op) : instr->op,
            instr->op >= ITEM_LABEL ? instr->aux : 0);
    l->free_item = l->fragment.items.count;
}

static void put_shuffle(struct lowering *l, enum op first, enum op extended, uint32_t depth)
{
    if (depth > EVM_REACH)
        put(l, extended, depth);
    else
        put(l, first + depth - 1, 0);
}

static void put_step(struct lowering *l, struct step step)
{
    item_vec *items = &l->fragment.items;

    switch ((enum step_kind)step.kind) {
    case STEP_DUP:
        put_shuffle(l, OP_DUP1, OP_DUPN, step.arg);
        break;
    case STEP_SWAP:
        put_shuffle(l, OP_SWAP1, OP_SWAPN, step.arg);
        break;
    case STEP_POP:
        if (items->count > l->free_item && VEC_LAST(items).op >= OP_DUP1 &&
            VEC_LAST(items).op <= OP_DUP16)
            items->count--;
        else
            put(l, OP_POP, 0);
        break;
    case STEP_PUSH:
        put_push(l, step.arg);
        break;
    case STEP_LOAD:
    case STEP_STORE:
        put_access(l, step.kind == STEP_LOAD ? OP_MLOAD : OP_MSTORE, step.arg, step.saving);
        break;
    case STEP_MOVE:
        if (l->plan->slot_of[step.source] != l->plan->slot_of[step.arg]) {
            put_access(l, OP_MLOAD, step.source, false);
            put_access(l, OP_MSTORE, step.arg, false);
        }
        break;
    case STEP_RUN:
        put_operation(l, step);
        break;
    case STEP_FORGET:
        ir_fail(l->fn, "emit", "the plan of a dirty round was kept");
    }
}

static void put_steps(struct lowering *l, const step_vec *steps)
{
    uint32_t served = 0; /* the next operation, for which the steps before it work */

    for (uint32_t i = 0; i < steps->count; i++) {
        served = MAX_OF(served, i);
        while (served < steps->count && (steps->at[served].kind != STEP_RUN ||
                                         ir_op(l->fn, steps->at[served].arg) == IR_MARK))
            served++;
        const uint32_t location = served < steps->count
                                      ? ir_instr(l->fn, steps->at[served].arg)->location
                                      : l->fragment.terminator_location;
        l->location = location != NO_ID ? location : l->location;
        put_step(l, steps->at[i]);
    }
    place_marks(l);
}

static void begin_fragment(struct lowering *l, block_id block, float weight)
{
    l->fragment = (struct fragment){
        .weight = weight,
        .next_weight = {weight},
        .function = l->fn->id,
        .block = block,
        .terminator_location = ir_terminator(l->fn, block)->location,
        .table = NO_ID,
        .follower = NO_ID,
    };
    l->free_item = 0;
}

/* At -O0 a taken branch lands on code that nothing else reaches, so that its hits can be counted.
 */
static uint32_t lower_edge(struct lowering *l, const struct edge_plan *edge, bool taken)
{
    const uint32_t to = l->e->first_fragment[l->fn->id] + edge->to;

    begin_fragment(l, edge->from, edge->weight);
    put_steps(l, &edge->steps);
    if (l->fragment.items.count == 0 &&
        (l->e->optimising || !taken || ir_block(l->fn, edge->to)->preds.count == 1))
        return to;
    l->fragment.ending = ENDS_GOTO;
    l->fragment.next[0] = to;
    l->fragment.same_as = l->e->fragments.count;
    VEC_PUSH(l->e->arena, &l->e->fragments, l->fragment);
    return l->fragment.same_as;
}

static void lower_block(struct lowering *l, block_id id)
{
    const struct block_plan *block = &l->plan->blocks[id];
    const enum op terminator = ir_terminator(l->fn, id)->op;
    const uint32_t index = l->e->first_fragment[l->fn->id] + id;

    begin_fragment(l, id, block_weight(l->fn, id));
    VEC_RESERVE(l->e->arena, &l->fragment.items, block->steps.count + 1);
    l->location = ir_block(l->fn, id)->location;
    put_steps(l, &block->steps);
    if (terminator == IR_GOTO) {
        put_steps(l, &edge_out(l->plan, id, 0)->steps);
        l->fragment.ending = ENDS_GOTO;
        l->fragment.next[0] = l->e->first_fragment[l->fn->id] + edge_out(l->plan, id, 0)->to;
    }
    if (compares_selector(l->fn, id))
        straighten_test(&l->fragment);
    struct fragment whole = l->fragment;
    for (uint32_t i = 0; terminator == IR_BRANCH && i < 2; i++) {
        whole.ending = ENDS_BRANCH;
        whole.next[i] = lower_edge(l, edge_out(l->plan, id, i), i == 0);
        whole.next_weight[i] = edge_out(l->plan, id, i)->weight;
    }
    whole.same_as = index;
    l->e->fragments.at[index] = whole;
}

void lower_function(struct emitter *e, struct function_plan *plan)
{
    struct arena *scratch = e->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct lowering l = {e, plan, plan->fn,
                         .pushed_for = arena_filled(scratch, plan->fn->instrs.count, NO_ID)};

    VEC_EACH (id, &plan->fn->order)
        lower_block(&l, *id);
    arena_release(scratch, mark);
}
