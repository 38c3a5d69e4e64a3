/* The size of the return data changes only at a call or a creation. Between two of those, the
 * optimiser wants one value for it, so that what a check shows of one reading holds for the next.
 * The stack code wants a reading at each use, which costs less than a DUP and takes no room. */
#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "ir/pass.h"

/* Of the predecessors' readings: the one that all have, or NO_ID. One that is yet to be walked has
 * none. */
static value_id common_reading(const struct block *block, const value_id *at_exit)
{
    value_id common = block->preds.count > 0 ? at_exit[block->preds.at[0]] : NO_ID;

    VEC_EACH (pred, &block->preds)
        if (at_exit[*pred] != common)
            common = NO_ID;
    return common;
}

/* Such blocks keep readings of their own, so that they stay equal and can be merged. */
static bool passes_data_on(const struct function *fn, const struct block *block)
{
    VEC_EACH (each, &block->body)
        if (ir_op(fn, *each) == OP_RETURNDATACOPY)
            return op_has(ir_op(fn, block->terminator), TRAIT_HALTS);
    return false;
}

/* Gives each instruction the first reading that still holds just before it, or NO_ID. NULL if the
 * function makes no reading. */
static value_id *find_readings(const struct function *fn)
{
    if ((summary_of(fn)->reads & STATE_RETURNDATA) == 0)
        return NULL;
    value_id *readings = arena_filled(fn->program->scratch, fn->instrs.count, NO_ID);
    value_id *at_exit = arena_filled(fn->program->scratch, fn->blocks.count, NO_ID);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        value_id reading = passes_data_on(fn, block) ? NO_ID : common_reading(block, at_exit);

        VEC_EACH (each, &block->body) {
            const struct instr *instr = ir_instr(fn, *each);

            readings[*each] = reading;
            if ((instr_writes(fn, instr) & STATE_RETURNDATA) != 0 || may_recurse(fn, instr))
                reading = NO_ID;
            else if (instr->op == OP_RETURNDATASIZE && reading == NO_ID)
                reading = *each;
        }
        readings[block->terminator] = at_exit[*id] = reading;
    }
    return readings;
}

static bool merge_readings(struct function *fn)
{
    const value_id *readings = find_readings(fn);
    bool changed = false;

    for (value_id value = 0; readings != NULL && value < fn->instrs.count; value++)
        if (readings[value] != NO_ID && ir_op(fn, value) == OP_RETURNDATASIZE) {
            ir_replace(fn, value, readings[value]);
            changed = true;
        }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass share_return_size_pass = {"share-return-size", .on_function = merge_readings,
                                            .growth = GROW_LOCALLY};

/* Returns how many readings it puts before the instruction at `index`. */
static uint32_t reread_for(struct function *fn, block_id id, uint32_t index, value_id reading)
{
    const value_id user = ir_listed(ir_block(fn, id), index);
    uint32_t added = 0;

    for (uint32_t i = 0; i < ir_instr(fn, user)->arg_count; i++)
        if (ir_instr(fn, user)->args[i] == reading) {
            const struct instr original = *ir_instr(fn, reading);
            const value_id again = ir_clone_instr(fn, id, &original);

            ir_instr(fn, user)->args[i] = again;
            id_vec_insert(fn->program->arena, &ir_block(fn, id)->body, index + added++, again);
        }
    return added;
}

/* Leaves the first readings to `dead-code`. */
static bool repeat_readings(struct function *fn)
{
    const value_id *readings = find_readings(fn);
    const uint32_t count = fn->instrs.count;

    if (readings == NULL)
        return false;
    VEC_EACH (id, &fn->order)
        for (uint32_t i = 0; i <= ir_block(fn, *id)->body.count; i++)
            i += reread_for(fn, *id, i, readings[ir_listed(ir_block(fn, *id), i)]);
    return fn->instrs.count > count;
}

const struct pass reread_return_size_pass = {"reread-return-size", .on_function = repeat_readings};
