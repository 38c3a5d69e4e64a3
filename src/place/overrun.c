/* An overrun may overwrite the region of the guard placement, or have its own data overwritten by
 * a spill. Both are harmless as long as no slot is accessed between it and the halt. */
#include "place/overrun.h"

#include "analysis/calls.h"
#include "code/code.h"

struct search {
    const struct program *program;
    const struct code *code;
    uint32_t *first_block; /* by function: where its blocks start in the two arrays below */
    uint32_t *first_item;  /* by block: its first and its last slot access, or NO_ID */
    uint32_t *last_item;
    bool *uses_slots; /* by function, with its callees' */
};

static void locate_accesses(struct search *search)
{
    const struct program *program = search->program;
    const item_vec *items = &search->code->assembly.items;
    uint32_t blocks = 0;

    search->first_block = ARENA_NEW(program->scratch, uint32_t, program->functions.count);
    search->uses_slots = ARENA_NEW(program->scratch, bool, program->functions.count);
    VEC_EACH (id, &program->bottom_up) {
        search->first_block[*id] = blocks;
        blocks += program->functions.at[*id]->blocks.count;
    }
    search->first_item = arena_filled(program->scratch, blocks, NO_ID);
    search->last_item = arena_filled(program->scratch, blocks, NO_ID);
    for (uint32_t i = 0; i < items->count; i++) {
        if (items->at[i].role != ROLE_SLOT)
            continue;
        const struct slot_access *access = &search->code->accesses.at[items->at[i].arg];
        const uint32_t block = search->first_block[access->function] + access->block;

        search->first_item[block] = MIN_OF(search->first_item[block], i);
        search->last_item[block] = i;
        search->uses_slots[access->function] = true;
    }
}

/* A recursive callee counts as using slots, which saves a fixed point over its component. */
static bool calls_slot_user(const struct search *search, const struct function *fn,
                            const id_vec *values, uint32_t from)
{
    for (uint32_t i = from; i < values->count; i++) {
        const struct instr *instr = ir_instr(fn, values->at[i]);

        if (instr->op == IR_CALL &&
            (search->uses_slots[instr->aux] || summary_of(ir_callee(fn, instr))->recursive))
            return true;
    }
    return false;
}

static enum op last_opcode(enum op op)
{
    return op_is_pair(op) ? (enum op)op_table[op].second : op;
}

/* The item of the instruction at `index` of a block's order. Where the block's own code ends before
 * that, the item at which it ends. */
static uint32_t find_item(const struct search *search, const struct function *fn, block_id block,
                          uint32_t index)
{
    const struct code *code = search->code;
    const struct block_code *emitted = &code->functions[fn->id].blocks[block];
    const enum op op = last_opcode(ir_op(fn, emitted->order.at[index]));
    uint32_t earlier = 0;
    uint32_t item = emitted->start;

    for (uint32_t i = 0; i < index; i++)
        earlier += last_opcode(ir_op(fn, emitted->order.at[i])) == op;
    for (; item < code->assembly.items.count && code->item_function[item] == fn->id &&
           code->item_block[item] == block;
         item++)
        if (code->assembly.items.at[item].op == op &&
            code->assembly.items.at[item].role == ROLE_PROGRAM && earlier-- == 0)
            break;
    return item;
}

static uint32_t first_overrun(const struct function *fn, const id_vec *order)
{
    for (uint32_t i = 0; i < order->count; i++)
        if (ir_instr(fn, order->at[i])->flags & INSTR_OVERRUNS)
            return i;
    return NO_ID;
}

static bool rest_meets_slot(const struct search *search, const struct function *fn, block_id block,
                            uint32_t index)
{
    const struct block_code *emitted = &search->code->functions[fn->id].blocks[block];
    const uint32_t at = search->first_block[fn->id] + block;

    if (search->first_item[at] != NO_ID &&
        (search->first_item[at] < emitted->start ||
         search->last_item[at] >= find_item(search, fn, block, index)))
        return true;
    return calls_slot_user(search, fn, &emitted->order, index) ||
           ir_terminator(fn, block)->op == IR_LEAVE;
}

static bool function_meets_slot(struct search *search, const struct function *fn)
{
    struct arena *scratch = search->program->scratch;
    bool *follows = ARENA_NEW(scratch, bool, fn->blocks.count);
    id_vec pending = {0};

    VEC_EACH (block, &fn->order) {
        const id_vec *order = &search->code->functions[fn->id].blocks[*block].order;
        const uint32_t index = first_overrun(fn, order);

        search->uses_slots[fn->id] |= calls_slot_user(search, fn, order, 0);
        if (index == NO_ID)
            continue;
        if (rest_meets_slot(search, fn, *block, index))
            return true;
        VEC_PUSH(scratch, &pending, *block);
    }
    while (pending.count != 0) {
        const struct block *block = ir_block(fn, VEC_POP(&pending));

        VEC_EACH (succ, &block->succs) {
            if (follows[*succ])
                continue;
            if (search->first_item[search->first_block[fn->id] + *succ] != NO_ID ||
                calls_slot_user(search, fn, &ir_block(fn, *succ)->body, 0) ||
                ir_terminator(fn, *succ)->op == IR_LEAVE)
                return true;
            follows[*succ] = true;
            VEC_PUSH(scratch, &pending, *succ);
        }
    }
    return false;
}

bool overrun_meets_slot(const struct program *program, const struct code *code)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct search search = {.program = program, .code = code};
    bool meets = false;

    locate_accesses(&search);
    for (uint32_t i = 0; i < program->bottom_up.count && !meets; i++)
        meets = function_meets_slot(&search, program->functions.at[program->bottom_up.at[i]]);
    arena_release(program->scratch, mark);
    return meets;
}
