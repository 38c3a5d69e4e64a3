/* Folding of numbers, and of the symbolic constants that are a base plus a number. */
#include "evm/fold.h"
#include "opt/scalar/simplify.h"

static value_id fold_symbolic(struct program *program, enum op op, struct constant a,
                              struct constant b)
{
    const bool same_base = a.kind == b.kind;
    word result;

    if (a.kind > CONSTANT_RELOCATION || b.kind > CONSTANT_RELOCATION)
        return NO_ID;
    fold_op(op, (word[]){a.number, b.number}, &result);
    if ((op == OP_ADD || op == OP_SUB) && b.kind == CONSTANT_NUMBER)
        return ir_constant(program, a.kind, 0, result);
    if (op == OP_ADD && a.kind == CONSTANT_NUMBER)
        return ir_constant(program, b.kind, 0, result);
    if (same_base && (op == OP_SUB || op == OP_EQ))
        return ir_number(program, result);
    if (same_base && op >= OP_LT && op <= OP_SGT && word_fits_64(a.number) &&
        word_fits_64(b.number))
        return ir_number(program, result);
    /* Rounding down to a whole word leaves the base, a multiple of 32, as it is. */
    if (op == OP_AND && b.kind == CONSTANT_NUMBER &&
        word_less(word_not(b.number), word_of(WORD_BYTES)))
        return ir_constant(program, a.kind, 0, result);
    return NO_ID;
}

value_id fold_constants(struct program *program, enum op op, const value_id *args)
{
    const unsigned count = op_table[op].inputs;
    word words[MOST_OPERANDS];
    struct range ranges[MOST_OPERANDS];
    unsigned numbers = 0;

    for (unsigned i = 0; i < count; i++) {
        if (!ir_is_constant(args[i]))
            return NO_ID;
        words[i] = ir_constant_of(program, args[i])->number;
        numbers += ir_number_of(program, args[i]) != NULL;
    }
    if (numbers == count) {
        fold_op(op, words, &words[0]);
        return ir_number(program, words[0]);
    }
    if (count == 2) {
        const value_id folded = fold_symbolic(program, op, *ir_constant_of(program, args[0]),
                                              *ir_constant_of(program, args[1]));

        if (folded != NO_ID)
            return folded;
    }
    for (unsigned i = 0; i < count; i++)
        ranges[i] = range_of_constant(program, args[i]);
    const struct range result = range_apply(op, ranges);
    return range_is_exact(&result) ? ir_number(program, result.low) : NO_ID;
}
