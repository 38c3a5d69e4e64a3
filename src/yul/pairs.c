/* Makes the pairs of evm/opcode.h. Yul says nothing of which opcodes are adjacent, so this goes by
 * values, and pairs wherever a compiler could have put the two together:
 *
 *   - a GAS whose only use is as the gas of a call, with nothing but cheap arithmetic between;
 *   - an EXTCODESIZE that is only compared with zero. */
#include "ir/edit.h"
#include "yul/builder.h"

enum zero_test {
    NO_TEST,
    IS_ZERO,
    IS_NOT_ZERO,
};

/* What an instruction asks of one of its operands. */
static enum zero_test test_of(const struct function *fn, const struct instr *instr, uint32_t index)
{
    if (instr->op == OP_ISZERO)
        return IS_ZERO;
    if (instr->op == IR_BRANCH)
        return IS_NOT_ZERO;
    if (instr->arg_count != 2)
        return NO_TEST;
    const value_id other = instr->args[1 - index];
    if (instr->op == OP_EQ)
        return ir_is_number(fn, other, 0) ? IS_ZERO : NO_TEST;
    if (instr->op == (index == 0 ? OP_GT : OP_LT))
        return ir_is_number(fn, other, 0) ? IS_NOT_ZERO : NO_TEST;
    return instr->op == (index == 0 ? OP_LT : OP_GT) && ir_is_number(fn, other, 1) ? IS_ZERO
                                                                                   : NO_TEST;
}

struct test {
    value_id user;
    value_id size;
    enum zero_test kind;
};

/* The size is a pair by now, and so says whether there is no code. */
static void invert_test(struct function *fn, struct test test)
{
    if (ir_op(fn, test.user) == IR_BRANCH)
        ir_swap_successors(fn, ir_instr(fn, test.user)->block);
    else if (test.kind == IS_ZERO)
        ir_replace(fn, test.user, test.size);
    else
        ir_rewrite(fn, test.user, OP_ISZERO, 1, &test.size);
}

/* Takes each test off the count of its size's uses. */
static void pair_sizes(struct function *fn, uint32_t *uses)
{
    VEC(struct test) tests = {0};

    VEC_EACH (id, &fn->order)
        for (uint32_t i = 0; i <= ir_block(fn, *id)->body.count; i++) {
            const value_id user = ir_listed(ir_block(fn, *id), i);
            const struct instr *instr = ir_instr(fn, user);

            for (uint32_t k = 0; k < instr->arg_count; k++)
                if (ir_op(fn, instr->args[k]) == OP_EXTCODESIZE &&
                    test_of(fn, instr, k) != NO_TEST) {
                    VEC_PUSH(fn->program->scratch, &tests,
                             (struct test){user, instr->args[k], test_of(fn, instr, k)});
                    uses[instr->args[k]]--;
                }
        }
    VEC_EACH (test, &tests)
        if (uses[test->size] == 0) {
            ir_instr(fn, test->size)->op = IR_EXTCODESIZE_ISZERO;
            invert_test(fn, *test);
        }
}

static bool may_cross_reading(enum op op)
{
    return op == IR_MARK || (op_is_pure(op) && op_table[op].reads == 0);
}

static void pair_call(struct function *fn, value_id call, value_id gas)
{
    struct source_location *locations = fn->program->source.locations.at;
    struct instr *instr = ir_instr(fn, call);
    const uint32_t location = ir_instr(fn, gas)->location;

    locations[location + 1] = locations[instr->location];
    instr->location = location;
    ir_rewrite(fn, call, op_paired(OP_GAS, instr->op), instr->arg_count - 1, instr->args + 1);
    ir_delete(fn, gas);
}

static void pair_calls(struct function *fn, const struct block *block, const uint32_t *uses)
{
    value_id gas = NO_ID;

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (may_cross_reading(instr->op))
            continue;
        if (gas != NO_ID && op_paired(OP_GAS, instr->op) != OP_COUNT && instr->args[0] == gas)
            pair_call(fn, *each, gas);
        gas = instr->op == OP_GAS && uses[*each] == 1 ? *each : NO_ID;
    }
}

void yul_join_pairs(struct function *fn)
{
    uint32_t *uses = count_uses(fn);

    VEC_EACH (id, &fn->order)
        pair_calls(fn, ir_block(fn, *id), uses);
    pair_sizes(fn, uses);
    ir_canonicalise(fn);
}
