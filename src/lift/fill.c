/* Gives each block its instructions. The stack's slots are the variables of the SSA builder. */
#include "ir/ssa.h"
#include "lift/build.h"
#include "lift/describe.h"

struct filler {
    struct lifter *lifter;
    struct function *fn;
    block_id block;
    const struct node *node;
    struct ssa *ssa;
    id_vec results; /* by operation of the segment */
    id_vec buffer;
};

static value_id as_value(const struct filler *filler, ref value)
{
    if (ref_kind(value) == REF_LABEL)
        return label_constant(filler->lifter->segments, ref_index(value));
    return value;
}

static void set_slot(const struct filler *filler, uint32_t slot, ref value)
{
    ssa_define(filler->ssa, filler->block, slot, as_value(filler, value));
}

static value_id get_slot(const struct filler *filler, uint32_t slot)
{
    return ssa_read(filler->ssa, filler->block, slot);
}

/* What a word of the segment is in this node, until its writes are stored. */
static ref resolve(const struct filler *filler, ref value)
{
    if (ref_kind(value) == REF_RESULT)
        return filler->results.at[value];
    if (ref_kind(value) == REF_ENTRY)
        return get_slot(filler,
                        slot_of(filler->lifter, filler->node->in.height) - 1 - ref_index(value));
    return value;
}

static void resolve_args(const struct filler *filler, const struct operation *operation,
                         uint32_t count, value_id *args)
{
    for (uint32_t i = 0; i < count; i++)
        args[i] = as_value(filler, resolve(filler, operation->args[i]));
}

static void add_operation(struct filler *filler, const struct operation *operation)
{
    struct program *program = filler->lifter->program;
    const uint32_t count = op_table[operation->op].inputs;
    value_id args[MAX_OPERANDS];

    resolve_args(filler, operation, count, args);
    const value_id value =
        ir_append(filler->fn, filler->block, operation->op, count, args, operation->item);
    if (operation->op == ITEM_ASSIGN_IMMUTABLE)
        ir_instr(filler->fn, value)->aux = program->unit->assembly->items.at[operation->item].arg;
    program->source.reads_msize |= operation->op == OP_MSIZE;
    VEC_PUSH(filler->lifter->scratch, &filler->results, value);
}

static void add_operations(struct filler *filler, const struct segment *segment)
{
    const struct program *program = filler->lifter->program;
    id_vec marks = {0};
    uint32_t marked = 0;

    if (program->settings->level == LEVEL_O0)
        marks = choose_marks(filler->lifter, segment, filler->node->kind != NODE_GOTO);
    filler->results.count = 0;
    for (uint32_t i = 0; i <= segment->operations.count; i++) {
        const uint32_t item =
            i < segment->operations.count ? segment->operations.at[i].item : NO_ID;

        for (; marked < marks.count && marks.at[marked] < item; marked++)
            ir_append(filler->fn, filler->block, IR_MARK, 0, NULL, marks.at[marked]);
        if (i < segment->operations.count)
            add_operation(filler, &segment->operations.at[i]);
    }
    VEC_EACH (naming, &segment->debug_values) {
        const ref value = resolve(filler, naming->value);

        if (ref_kind(value) == REF_RESULT)
            add_debug_value_at(filler->fn, value, naming->item);
    }
}

static void store_writes(struct filler *filler, const struct segment *segment)
{
    filler->buffer.count = 0;
    VEC_EACH (write, &segment->writes)
        VEC_PUSH(filler->lifter->scratch, &filler->buffer, resolve(filler, write->value));
    for (uint32_t i = 0; i < segment->writes.count; i++)
        set_slot(filler,
                 slot_of(filler->lifter, filler->node->in.height + segment->writes.at[i].position),
                 filler->buffer.at[i]);
}

static void add_results(struct filler *filler, value_id call, uint32_t base, uint32_t location)
{
    const struct routine *callee = filler->node->callee;
    uint32_t leftovers = callee->leftovers.count;
    uint32_t index = 0;

    for (uint32_t depth = words_left_by(callee); depth-- > 0;) {
        ref value = REF_LABEL | filler->node->return_label;

        if (!is_leftover(callee, depth, &leftovers)) {
            value = ir_append(filler->fn, filler->block, IR_RESULT, 1, &call, location);
            ir_instr(filler->fn, value)->aux = index++;
        }
        set_slot(filler, base++, value);
    }
}

/* A callee that never returns need not touch its return address, or all of its arguments. */
static uint32_t words_held(const struct filler *filler, uint32_t base)
{
    const struct node *node = filler->node;
    const struct cell *cell =
        node->callee->returns || node->callee->is_frame ? NULL : node->out.top;

    for (; cell != NULL; cell = cell->below)
        if (ref_kind(cell->token) == REF_LABEL && slot_of(filler->lifter, cell->position) < base)
            return slot_of(filler->lifter, cell->position);
    return base;
}

static void add_call(struct filler *filler, uint32_t location)
{
    struct routine *callee = filler->node->callee;
    const uint32_t base = slot_of(filler->lifter, filler->node->out.height) - callee->input_count;

    filler->buffer.count = 0;
    for (uint32_t depth = callee->input_count; depth-- > 0;)
        if (depth != callee->return_depth)
            VEC_PUSH(filler->lifter->scratch, &filler->buffer,
                     get_slot(filler, base + callee->input_count - 1 - depth));
    const function_id id = function_of(filler->lifter, callee)->id;
    const value_id call = ir_append(filler->fn, filler->block, IR_CALL, filler->buffer.count,
                                    filler->buffer.at, location);
    ir_instr(filler->fn, call)->aux = id;
    ir_instr(filler->fn, call)->height = words_held(filler, base);
    if (callee->returns)
        add_results(filler, call, base, location);
}

static void add_leave(struct filler *filler, uint32_t location)
{
    const struct routine *routine = filler->lifter->routine;
    const uint32_t count = words_left_by(routine);
    uint32_t leftovers = routine->leftovers.count;

    filler->buffer.count = 0;
    for (uint32_t slot = 0; slot < count; slot++)
        if (!is_leftover(routine, count - 1 - slot, &leftovers))
            VEC_PUSH(filler->lifter->scratch, &filler->buffer, get_slot(filler, slot));
    ir_set_terminator(filler->fn, filler->block, IR_LEAVE, filler->buffer.count, filler->buffer.at,
                      location);
}

static void add_dispatch(struct filler *filler, value_id target, uint32_t location)
{
    struct lifter *lifter = filler->lifter;
    struct function *fn = filler->fn;
    block_id block = filler->block;

    VEC_PUSH(lifter->program->arena, &lifter->computed_jumps,
             (struct item_operand){fn->id, target, location});
    VEC_EACH (arm, &filler->node->arms) {
        const uint32_t label = lifter->segments->all.at[(*arm)->target].label;
        const value_id args[] = {target, label_constant(lifter->segments, label)};
        const value_id equal = ir_append(fn, block, OP_EQ, 2, args, location);

        ir_set_terminator(fn, block, IR_BRANCH, 1, &equal, location);
        block = ir_block(fn, block)->succs.at[1];
    }
    ir_set_terminator(fn, block, OP_INVALID, 0, NULL, location);
}

/* The item that a node's exit stands for: where it has none, its last or its source's. */
static uint32_t terminator_location(const struct filler *filler)
{
    const struct node *node = filler->node->source != NULL ? filler->node->source : filler->node;
    const struct segment *segment = segment_in(filler->lifter, node);

    if (segment->exit.item != NO_ID)
        return segment->exit.item;
    return segment->first < segment->end ? segment->end - 1 : NO_ID;
}

/* The exit of a node that is not the last of its block is overwritten by the next one's. */
static void add_node(struct filler *filler)
{
    const struct node *node = filler->node;
    const struct segment *segment = segment_in(filler->lifter, node);
    const uint32_t location = terminator_location(filler);
    value_id args[MAX_OPERANDS] = {0};
    enum op exit = node->succs[0] != NULL ? IR_GOTO : IR_UNREACHABLE;

    if (node->kind == NODE_INVALID) {
        ir_set_terminator(filler->fn, filler->block, OP_INVALID, 0, NULL, location);
        return;
    }
    add_operations(filler, segment);
    if (node->kind == NODE_HALT || node->kind == NODE_BRANCH) {
        exit = node->kind == NODE_HALT ? segment->exit.op : IR_BRANCH;
        resolve_args(filler, &segment->exit, op_table[exit].inputs, args);
    } else if (node->kind == NODE_DISPATCH) {
        resolve_args(filler, &segment->exit, 1, args);
    }
    store_writes(filler, segment);
    if (node->kind == NODE_CALL)
        add_call(filler, location);
    if (node->kind == NODE_LEAVE)
        add_leave(filler, location);
    else if (node->kind == NODE_DISPATCH)
        add_dispatch(filler, args[0], location);
    else
        ir_set_terminator(filler->fn, filler->block, exit, op_table[exit].inputs, args, location);
}

/* A sealed block reads no slot that it has not written. */
static void fill_block(struct filler *filler, block_id block)
{
    const struct lifter *lifter = filler->lifter;
    const struct node *head = lifter->heads.at[block];

    if (head != NULL)
        ssa_bound(filler->ssa, block,
                  segment_in(lifter, head)->sealed ? 0 : slot_of(lifter, head->in.height));
    filler->block = block;
    for (filler->node = head; filler->node != NULL; filler->node = next_in_block(filler->node))
        add_node(filler);
}

/* Exploring has shown that nothing but a return reads the return address, so its slot holds 0. */
void fill_blocks(struct lifter *lifter)
{
    struct function *fn = lifter->fn;
    const struct routine *routine = lifter->routine;
    struct filler filler = {
        .lifter = lifter,
        .fn = fn,
        .results = {.at = ARENA_NEW(lifter->scratch, value_id, 1), .capacity = 1},
        .buffer = {.at = ARENA_NEW(lifter->scratch, value_id, 1), .capacity = 1},
        .block = fn->entry,
        .ssa = ssa_begin(fn, lifter->slot_count),
    };

    for (uint32_t slot = 0; slot < routine->input_count; slot++)
        set_slot(&filler, slot,
                 routine->input_count - 1 - slot != routine->return_depth
                     ? ir_new_param(fn, fn->location)
                     : ir_small(fn->program, 0));
    if (routine->returns)
        fn->result_count = words_left_by(routine) - routine->leftovers.count;
    VEC_EACH (block, &fn->order)
        fill_block(&filler, *block);
    ssa_finish(filler.ssa);
}
