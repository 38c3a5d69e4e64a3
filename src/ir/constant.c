/* The program's pool of interned constants. */
#include "ir/ir.h"

value_id ir_constant(struct program *program, enum constant_kind kind, uint32_t index, word number)
{
    uint64_t hash = (uint64_t)kind << 32 | index;
    uint32_t cursor = 0;

    for (int i = 0; i < WORD_LIMBS; i++)
        hash = hash_mix(hash_mix(0, hash), number.limb[i]);
    for (uint32_t id; (id = table_probe(&program->constant_index, hash, &cursor)) != NO_ID;) {
        const struct constant *known = &program->constants.at[id];

        if (known->kind == kind && known->index == index && word_equal(known->number, number))
            return id | CONSTANT_BIT;
    }
    const uint32_t id = program->constants.count;
    VEC_PUSH(program->arena, &program->constants, (struct constant){kind, index, number});
    table_add(program->arena, &program->constant_index, hash, id);
    return id | CONSTANT_BIT;
}

value_id ir_number(struct program *program, word number)
{
    return ir_constant(program, CONSTANT_NUMBER, 0, number);
}

value_id ir_small(struct program *program, uint64_t number)
{
    return ir_number(program, word_of(number));
}

uint32_t ir_only_guard(const struct program *program)
{
    uint32_t count = 0;
    uint64_t guard = 0;

    VEC_EACH (constant, &program->constants)
        if (constant->kind == CONSTANT_HEAP_SHIFT) {
            count++;
            guard = word_clamp(constant->number);
        }
    return count == 1 && guard <= UINT32_MAX ? (uint32_t)guard : 0;
}
