/* The figures are averages over scheduled code: an operand that is no constant needs a DUP or a
 * SWAP about two times in three. */
#include "analysis/cost.h"

#include "analysis/calls.h"
#include "analysis/constant_cost.h"
#include "ir/edit.h"

static const float SHUFFLE_BYTES = 0.7F;
static const float SHUFFLE_GAS = 2.5F;
static const float CALLED_SHARE = 0.7F;
static const float INLINED_GAINS = 2; /* more folds in a caller than any estimate sees */
static const float MOST_COPIED_BYTES_PER_GAS = 1.5F;
static const float ROOT_TOLERANCE = 1.01F;

float operand_bytes(const struct program *program, value_id value)
{
    return ir_is_constant(value) ? constant_cost(program, value, 0) : SHUFFLE_BYTES;
}

float instr_bytes(const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    float bytes = 0;

    if (instr->op == IR_RESULT || instr->op == IR_UNREACHABLE)
        return 0;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        bytes += operand_bytes(fn->program, instr->args[i]);
    switch (instr->op) {
    case IR_PHI:
        return bytes;
    case IR_CALL:
        return bytes + LABEL_PUSH_BYTES + 1 +
               (float)(summary_of(ir_callee(fn, instr))->returns ? JUMP_BYTES : 0);
    case IR_GOTO:
        return (float)JUMP_BYTES / 2;
    case IR_BRANCH:
        return bytes + JUMP_BYTES - SHUFFLE_BYTES;
    case ITEM_VERBATIM:
        return bytes + (float)fn->program->source.verbatims.at[instr->aux].bytes.size;
    case IR_TABLE:
        return bytes + WORD_BYTES;
    default:
        return bytes + 1;
    }
}

float instr_gas(const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    float gas = 0;

    if (instr->op == IR_RESULT || instr->op == IR_PHI)
        return 0;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        gas += ir_is_constant(instr->args[i]) ? PUSH_GAS : SHUFFLE_GAS;
    switch (instr->op) {
    case IR_CALL:
        return gas + 2 * JUMP_GAS + SHUFFLE_GAS * (float)(ir_callee(fn, instr)->result_count + 1);
    case IR_GOTO:
        return (float)JUMP_GAS / 2;
    case IR_BRANCH:
        return BRANCH_GAS;
    default:
        return gas + (float)op_table[instr->op].gas;
    }
}

float block_bytes(const struct function *fn, block_id block)
{
    float bytes = instr_bytes(fn, ir_block(fn, block)->terminator);

    VEC_EACH (each, &ir_block(fn, block)->phis)
        bytes += instr_bytes(fn, *each);
    VEC_EACH (each, &ir_block(fn, block)->body)
        bytes += instr_bytes(fn, *each);
    return bytes;
}

float gas_worth(const struct function *fn, float frequency)
{
    return fn->program->bytes_per_gas * summary_of(fn)->frequency * frequency;
}

static float square_root(float square)
{
    float root = square;

    while (root * root > square * ROOT_TOLERANCE)
        root = (root + square / root) / 2;
    return root;
}

static float damped(float runs)
{
    return runs > 1 ? square_root(runs) : runs;
}

float damped_weight(const struct program *program, float weight)
{
    return program->bytes_per_gas * damped(weight / program->bytes_per_gas);
}

static float copy_weight(const struct program *program)
{
    return MIN_OF(program->bytes_per_gas, MOST_COPIED_BYTES_PER_GAS);
}

float copy_worth(const struct function *fn, float frequency)
{
    return copy_weight(fn->program) * CALLED_SHARE * damped(summary_of(fn)->frequency * frequency);
}

float inline_worth(const struct function *fn, float frequency)
{
    return copy_weight(fn->program) * INLINED_GAINS *
           damped(damped(summary_of(fn)->frequency * frequency));
}

float block_weight(const struct function *fn, block_id block)
{
    return gas_worth(fn, block_frequency(fn, block));
}

float edge_weight(const struct function *fn, block_id from, block_id to)
{
    return block_weight(fn, from) * edge_probability(fn, from, succ_index(fn, from, to));
}
