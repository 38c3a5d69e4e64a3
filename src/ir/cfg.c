/* Making functions and blocks, and editing the edges between them. */
#include <string.h>

#include "ir/ir.h"

struct function *ir_new_function(struct program *program)
{
    struct function *fn = ARENA_NEW(program->arena, struct function, 1);

    *fn = (struct function){
        .program = program,
        .id = program->functions.count,
        .location = NO_ID,
    };
    VEC_PUSH(program->arena, &program->functions, fn);
    fn->entry = ir_new_block(fn, NO_ID);
    return fn;
}

block_id ir_new_block(struct function *fn, uint32_t location)
{
    const block_id id = fn->blocks.count;

    VEC_PUSH(fn->program->arena, &fn->blocks,
             (struct block){
                 .terminator = ir_new_instr(fn, id, IR_UNREACHABLE, 0, NULL, NO_ID),
                 .location = location,
                 .position = NO_ID,
             });
    fn->analyses.valid = 0;
    return id;
}

/* A phi's `aux` is the room in its operand array, where that is more than it has. */
static void add_pred(struct function *fn, block_id to, block_id from)
{
    struct arena *arena = fn->program->arena;
    struct block *block = ir_block(fn, to);

    VEC_PUSH(arena, &block->preds, from);
    VEC_EACH (each, &block->phis) {
        struct instr *phi = ir_instr(fn, *each);

        if (phi->op != IR_PHI || phi->block == NO_ID)
            continue;
        id_vec args = {phi->args, phi->arg_count, MAX_OF(phi->aux, phi->arg_count)};
        VEC_PUSH(arena, &args, NO_ID);
        phi->args = args.at;
        phi->arg_count = args.count;
        phi->aux = args.capacity;
    }
    fn->analyses.valid = 0;
}

static void remove_pred(struct function *fn, block_id to, block_id from)
{
    struct block *block = ir_block(fn, to);
    const uint32_t index = id_vec_find(&block->preds, from);

    id_vec_remove(&block->preds, index);
    VEC_EACH (each, &block->phis) {
        struct instr *phi = ir_instr(fn, *each);

        if (phi->op != IR_PHI || phi->block == NO_ID)
            continue;
        id_vec_remove(&(id_vec){phi->args, phi->arg_count, 0}, index);
        phi->arg_count--;
    }
    fn->analyses.valid = 0;
}

static void rename_pred(struct function *fn, block_id to, block_id old, block_id replacement)
{
    id_vec *preds = &ir_block(fn, to)->preds;

    preds->at[id_vec_find(preds, old)] = replacement;
}

void ir_add_edge(struct function *fn, block_id from, block_id to)
{
    VEC_PUSH(fn->program->arena, &ir_block(fn, from)->succs, to);
    add_pred(fn, to, from);
}

void ir_remove_edge(struct function *fn, block_id from, uint32_t succ_index)
{
    id_vec *succs = &ir_block(fn, from)->succs;

    remove_pred(fn, succs->at[succ_index], from);
    id_vec_remove(succs, succ_index);
}

void ir_redirect_edge(struct function *fn, block_id from, uint32_t succ_index, block_id to)
{
    block_id *succ = &ir_block(fn, from)->succs.at[succ_index];

    remove_pred(fn, *succ, from);
    *succ = to;
    add_pred(fn, to, from);
}

void ir_swap_successors(struct function *fn, block_id block)
{
    block_id *succs = ir_block(fn, block)->succs.at;
    const block_id taken = succs[0];

    succs[0] = succs[1];
    succs[1] = taken;
    fn->analyses.valid = 0;
}

block_id ir_split_edge(struct function *fn, block_id from, uint32_t succ_index)
{
    struct arena *arena = fn->program->arena;
    const block_id middle = ir_new_block(fn, NO_ID);
    block_id *succ = &ir_block(fn, from)->succs.at[succ_index];

    rename_pred(fn, *succ, from, middle);
    ir_set_terminator(fn, middle, IR_GOTO, 0, NULL, ir_terminator(fn, from)->location);
    VEC_PUSH(arena, &ir_block(fn, middle)->preds, from);
    VEC_PUSH(arena, &ir_block(fn, middle)->succs, *succ);
    *succ = middle;
    return middle;
}

void ir_keep_edge(struct function *fn, block_id from, uint32_t succ_index)
{
    for (uint32_t i = ir_block(fn, from)->succs.count; i-- > 0;)
        if (i != succ_index)
            ir_remove_edge(fn, from, i);
    ir_rewrite(fn, ir_block(fn, from)->terminator, IR_GOTO, 0, NULL);
}

block_id ir_split_block(struct function *fn, block_id block, uint32_t index)
{
    const block_id rest = ir_new_block(fn, NO_ID);
    struct block *head = ir_block(fn, block);
    struct block *tail = ir_block(fn, rest);
    const value_id fresh_exit = tail->terminator;

    if (index < head->body.count) {
        /* The two halves share the array, and neither has room to grow into the other. */
        const uint32_t count = head->body.count - index;

        tail->body = (id_vec){head->body.at + index, count, count};
        head->body.count = head->body.capacity = index;
    }
    VEC_EACH (each, &tail->body)
        if (ir_instr(fn, *each)->block != NO_ID)
            ir_instr(fn, *each)->block = rest;
    tail->terminator = head->terminator;
    head->terminator = fresh_exit;
    ir_terminator(fn, rest)->block = rest;
    ir_terminator(fn, block)->block = block;
    tail->succs = head->succs;
    head->succs = (id_vec){0};
    VEC_EACH (succ, &tail->succs)
        rename_pred(fn, *succ, block, rest);
    return rest;
}
