#include "opt/memory/insert.h"

value_id insert_before(struct inserter *inserter, value_id before, enum op op, uint32_t arg_count,
                       const value_id *args)
{
    struct function *fn = inserter->fn;
    const struct instr *next = ir_instr(fn, before);
    const value_id value = ir_new_instr(fn, next->block, op, arg_count, args, next->location);

    VEC_PUSH(fn->program->scratch, &inserter->values, value);
    VEC_PUSH(fn->program->scratch, &inserter->befores, before);
    return value;
}

value_id insert_offset(struct inserter *inserter, value_id before, value_id base, int64_t offset)
{
    struct program *program = inserter->fn->program;
    const word number =
        offset < 0 ? word_negate(word_of((uint64_t)-offset)) : word_of((uint64_t)offset);

    if (offset == 0)
        return base;
    if (ir_is_constant(base)) {
        const struct constant constant = *ir_constant_of(program, base);

        if (constant.kind == CONSTANT_NUMBER || constant.kind == CONSTANT_HEAP_SHIFT)
            return ir_constant(program, constant.kind, 0, word_add(constant.number, number));
    }
    return insert_before(inserter, before, OP_ADD, 2,
                         (value_id[]){base, ir_number(program, number)});
}

/* `ahead` gives, for each instruction, the new one that goes directly before it. */
static void relist(struct function *fn, struct block *block, const value_id *ahead)
{
    struct arena *scratch = fn->program->scratch;
    id_vec reversed = {0};

    for (uint32_t index = block->body.count + 1; index-- > 0;)
        for (value_id value = ir_listed(block, index); value != NO_ID; value = ahead[value])
            VEC_PUSH(scratch, &reversed, value);
    for (block->body.count = 0; reversed.count > 1;)
        VEC_PUSH(fn->program->arena, &block->body, VEC_POP(&reversed));
}

void finish_inserter(const struct inserter *inserter)
{
    struct function *fn = inserter->fn;
    value_id *ahead = arena_filled(fn->program->scratch, fn->instrs.count, NO_ID);

    for (uint32_t i = 0; i < inserter->values.count; i++) {
        ahead[inserter->values.at[i]] = ahead[inserter->befores.at[i]];
        ahead[inserter->befores.at[i]] = inserter->values.at[i];
    }
    VEC_EACH (id, &fn->order)
        relist(fn, ir_block(fn, *id), ahead);
    ir_canonicalise(fn);
}
