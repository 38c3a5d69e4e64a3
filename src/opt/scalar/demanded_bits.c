/* A walk backwards finds how many low bits of each value can reach an effect. A phi takes them all,
 * so that the prover finds the same words at each join. */
#include "analysis/range/range.h"
#include "ir/pass.h"

/* A constant number of bits, or `otherwise`. */
static unsigned shift_of(const struct function *fn, value_id value, unsigned otherwise)
{
    const word *number = ir_number_of(fn->program, value);

    return number != NULL ? (unsigned)MIN_OF(word_clamp(*number), WORD_BITS) : otherwise;
}

/* The low bits of an operand on which the low `width` bits of the result depend. */
static unsigned operand_width(const struct function *fn, const struct instr *instr, uint32_t index,
                              unsigned width)
{
    switch (instr->op) {
    case OP_AND: {
        const word *mask = ir_number_of(fn->program, instr->args[1 - index]);

        return mask != NULL ? MIN_OF(width, word_bit_length(*mask)) : width;
    }
    case OP_ADD:
    case OP_MUL:
    case OP_SUB:
    case OP_OR:
    case OP_XOR:
    case OP_NOT:
        return width;
    case OP_SHL:
        return index == 0 ? WORD_BITS : width - MIN_OF(width, shift_of(fn, instr->args[0], 0));
    case OP_SHR:
    case OP_SAR:
        return index == 0 ? WORD_BITS : width + shift_of(fn, instr->args[0], WORD_BITS);
    case OP_SIGNEXTEND:
        return index == 0 ? WORD_BITS
                          : MIN_OF(width, 8 * shift_of(fn, instr->args[0], WORD_BYTES) + 8);
    case OP_MSTORE8:
        return index == 1 ? 8 : WORD_BITS;
    case OP_BALANCE:
    case OP_EXTCODESIZE:
    case OP_EXTCODECOPY:
    case OP_EXTCODEHASH:
    case OP_SELFDESTRUCT:
    case IR_GAS_CALL:
    case IR_GAS_CALLCODE:
    case IR_GAS_DELEGATECALL:
    case IR_GAS_STATICCALL:
    case IR_EXTCODESIZE_ISZERO:
        return index == 0 ? ADDRESS_BITS : WORD_BITS;
    case OP_CALL:
    case OP_CALLCODE:
    case OP_DELEGATECALL:
    case OP_STATICCALL:
        return index == 1 ? ADDRESS_BITS : WORD_BITS;
    default:
        return WORD_BITS;
    }
}

static void demand(uint32_t *widths, value_id value, unsigned width)
{
    if (!ir_is_constant(value))
        widths[value] = MAX_OF(widths[value], MIN_OF(width, WORD_BITS));
}

static uint32_t *find_widths(const struct function *fn)
{
    uint32_t *widths = ARENA_NEW(fn->program->scratch, uint32_t, fn->instrs.count);

    VEC_EACH (id, &fn->order)
        VEC_EACH (phi, &ir_block(fn, *id)->phis)
            for (uint32_t i = 0; i < ir_instr(fn, *phi)->arg_count; i++)
                demand(widths, ir_instr(fn, *phi)->args[i], WORD_BITS);
    for (uint32_t at = fn->order.count; at-- > 0;) {
        const struct block *block = ir_block(fn, fn->order.at[at]);

        for (uint32_t i = block->body.count + 1; i-- > 0;) {
            const value_id value = ir_listed(block, i);
            const struct instr *instr = ir_instr(fn, value);

            for (uint32_t k = 0; k < instr->arg_count; k++)
                demand(widths, instr->args[k], operand_width(fn, instr, k, widths[value]));
        }
    }
    return widths;
}

/* The operand that has the same low `width` bits as the result, or NO_ID. */
static value_id same_low_bits(const struct function *fn, const struct instr *instr, unsigned width)
{
    if (instr->op == OP_SIGNEXTEND)
        return width <= 8 * shift_of(fn, instr->args[0], 0) + 8 ? instr->args[1] : NO_ID;
    const word *mask = instr->op == OP_AND ? ir_number_of(fn->program, instr->args[1]) : NULL;
    return mask != NULL && width <= word_trailing_zeros(word_not(*mask)) ? instr->args[0] : NO_ID;
}

/* Removes the cleaning of high bits that nothing looks at. That hides ranges. */
static bool drop_unseen_masks(struct function *fn)
{
    const uint32_t *widths = find_widths(fn);
    bool changed = false;

    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            const value_id same = same_low_bits(fn, ir_instr(fn, *each), widths[*each]);

            if (same == NO_ID)
                continue;
            ir_instr(fn, *each)->debug = NO_ID; /* what the source named is no longer computed */
            ir_replace(fn, *each, same);
            changed = true;
        }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass demanded_bits_pass = {"demanded-bits", .on_function = drop_unseen_masks};
