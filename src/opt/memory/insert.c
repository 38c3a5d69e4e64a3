#include "opt/memory/insert.h"

value_id insert_before(struct function *fn, value_id before, enum op op, uint32_t arg_count,
                       const value_id *args)
{
    const block_id block = ir_instr(fn, before)->block;
    const value_id value =
        ir_new_instr(fn, block, op, arg_count, args, ir_instr(fn, before)->origin);
    id_vec *body = &ir_block(fn, block)->body;
    const uint32_t index = id_vec_find(body, before);

    id_vec_insert(fn->program->arena, body, index == NO_ID ? body->count : index, value);
    return value;
}

value_id insert_offset(struct function *fn, value_id before, value_id base, int64_t offset)
{
    const word number =
        offset < 0 ? word_negate(word_of((uint64_t)-offset)) : word_of((uint64_t)offset);

    if (offset == 0)
        return base;
    if (ir_is_constant(base)) {
        const struct constant constant = *ir_constant_of(fn->program, base);

        if (constant.kind == CONSTANT_NUMBER || constant.kind == CONSTANT_HEAP_SHIFT)
            return ir_constant(fn->program, constant.kind, 0, word_add(constant.number, number));
    }
    return insert_before(fn, before, OP_ADD, 2, (value_id[]){base, ir_number(fn->program, number)});
}
