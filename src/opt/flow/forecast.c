/* One pass of conditional constant propagation that changes nothing, and only counts. */
#include "opt/flow/forecast.h"

#include "analysis/cost.h"
#include "analysis/frequency.h"
#include "evm/fold.h"
#include "ir/edit.h"

enum {
    ALL_OPEN = 3,
    MOST_OPERANDS = 3,       /* of an arithmetic operation */
    SHARED_FAILURE_BYTES = 8 /* what is left of a failing block once it is outlined */
};

struct forecast start_forecast(const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;

    return (struct forecast){
        .fn = fn,
        .known = ARENA_NEW(scratch, bool, fn->instrs.count),
        .numbers = arena_reserve(scratch, fn->instrs.count, sizeof(word)),
        .open = ARENA_NEW(scratch, uint8_t, fn->blocks.count),
    };
}

const word *forecast_number(const struct forecast *forecast, value_id value)
{
    if (ir_is_constant(value))
        return ir_number_of(forecast->fn->program, value);
    return forecast->known[value] ? &forecast->numbers[value] : NULL;
}

void forecast_assume(struct forecast *forecast, value_id value, const word *number)
{
    forecast->known[value] = number != NULL;
    if (number != NULL)
        forecast->numbers[value] = *number;
}

bool forecast_takes(const struct forecast *forecast, block_id from, block_id to)
{
    return (forecast->open[from] >> (ir_block(forecast->fn, from)->succs.at[0] != to) & 1) != 0;
}

static bool is_reached(const struct forecast *forecast, block_id id)
{
    const struct block *block = ir_block(forecast->fn, id);

    VEC_EACH (pred, &block->preds)
        if (ir_block(forecast->fn, *pred)->position < block->position &&
            forecast_takes(forecast, *pred, id))
            return true;
    return false;
}

static const word *join_phi(const struct forecast *forecast, block_id id, value_id phi)
{
    const struct block *block = ir_block(forecast->fn, id);
    const word *joined = NULL;

    for (uint32_t i = 0; i < block->preds.count; i++) {
        if (ir_block(forecast->fn, block->preds.at[i])->position >= block->position)
            return NULL;
        if (!forecast_takes(forecast, block->preds.at[i], id))
            continue;
        const word *number = forecast_number(forecast, ir_instr(forecast->fn, phi)->args[i]);
        if (number == NULL || (joined != NULL && !word_equal(*joined, *number)))
            return NULL;
        joined = number;
    }
    return joined;
}

static bool folds(struct forecast *forecast, value_id value)
{
    const struct instr *instr = ir_instr(forecast->fn, value);
    word operands[MOST_OPERANDS];

    forecast->known[value] = false;
    if (!op_has(instr->op, TRAIT_ARITHMETIC))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const word *number = forecast_number(forecast, instr->args[i]);

        if (number == NULL)
            return false;
        operands[i] = *number;
    }
    return forecast->known[value] = fold_op(instr->op, operands, &forecast->numbers[value]);
}

static void forecast_block(struct forecast *forecast, block_id id)
{
    const struct function *fn = forecast->fn;
    const struct block *block = ir_block(fn, id);
    const struct instr *terminator = ir_terminator(fn, id);
    const word *condition = NULL;
    const float all_bytes = block_bytes(fn, id);
    float bytes = all_bytes;
    float gas = 0;

    VEC_EACH (each, &block->body)
        if (folds(forecast, *each)) {
            bytes -= instr_bytes(fn, *each);
            gas += instr_gas(fn, *each);
        }
    if (terminator->op == IR_BRANCH)
        condition = forecast_number(forecast, terminator->args[0]);
    forecast->open[id] = ALL_OPEN;
    if (condition != NULL) {
        forecast->open[id] = word_is(*condition, 0) ? 2 : 1;
        bytes -= instr_bytes(fn, block->terminator);
        gas += BRANCH_GAS;
    }
    if (is_cold(fn, id) && block->succs.count == 0 && id != fn->entry)
        bytes = all_bytes > 4 * SHARED_FAILURE_BYTES ? SHARED_FAILURE_BYTES : 0;
    forecast->all_bytes += all_bytes;
    forecast->kept_bytes += bytes;
    forecast->saved_gas += gas * block_frequency(fn, id);
}

void forecast_blocks(struct forecast *forecast, const block_id *blocks, uint32_t count)
{
    forecast_block(forecast, blocks[0]);
    for (uint32_t i = 1; i < count; i++) {
        if (!is_reached(forecast, blocks[i])) {
            forecast->open[blocks[i]] = 0;
            forecast->all_bytes += block_bytes(forecast->fn, blocks[i]);
            continue;
        }
        VEC_EACH (phi, &ir_block(forecast->fn, blocks[i])->phis)
            forecast_assume(forecast, *phi, join_phi(forecast, blocks[i], *phi));
        forecast_block(forecast, blocks[i]);
    }
}

struct forecast forecast_function(const struct function *fn, const value_id *arguments)
{
    struct forecast forecast = start_forecast(fn);

    for (uint32_t i = 0; i < fn->params.count; i++)
        if (arguments[i] != NO_ID)
            forecast_assume(&forecast, fn->params.at[i], ir_number_of(fn->program, arguments[i]));
    forecast_blocks(&forecast, fn->order.at, fn->order.count);
    return forecast;
}
