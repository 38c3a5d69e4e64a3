/* Keeps one of each set of equal functions, and of equal failing blocks of a function. */
#include "analysis/frequency.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/shape.h"

struct merger {
    struct shapes shapes;
    id_vec owners; /* by shape: the first function or block to have it */
};

static void add_list(struct merger *merger, const uint32_t *ids, uint32_t count)
{
    extend_shape(&merger->shapes, count);
    for (uint32_t i = 0; i < count; i++)
        extend_shape(&merger->shapes, ids[i]);
}

/* The first to have had the shape that `id` has just been given. */
static uint32_t first_with_shape(struct merger *merger, uint32_t id)
{
    const uint32_t shape = intern_shape(&merger->shapes);

    if (shape == merger->owners.count)
        VEC_PUSH(merger->shapes.arena, &merger->owners, id);
    return merger->owners.at[shape];
}

/* Compact functions are equal if their arrays are. */
static function_id merge_function(struct merger *merger, const struct function *fn)
{
    const uint32_t header[] = {fn->instrs.count, fn->result_count,
                               may_extend_live_ranges(fn, GROW_LOCALLY)};

    add_list(merger, header, COUNT_OF(header));
    VEC_EACH (instr, &fn->instrs) {
        extend_by_operation(&merger->shapes, instr);
        add_list(merger, instr->args, instr->arg_count);
    }
    VEC_EACH (block, &fn->blocks) {
        add_list(merger, block->preds.at, block->preds.count);
        add_list(merger, block->succs.at, block->succs.count);
    }
    struct function *twin = fn->program->functions.at[first_with_shape(merger, fn->id)];
    if (twin == fn)
        return NO_ID;
    for (value_id i = 0; i < fn->instrs.count; i++)
        take_over(fn->program, ir_instr(twin, i), ir_instr(fn, i));
    meet_memory_summaries(&edit_summary(twin)->memory, summary_of(fn)->memory);
    return twin->id;
}

/* Callees go first, so that their callers can turn out equal too. */
static bool merge_functions(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    function_id *twins = arena_filled(program->scratch, program->functions.count, NO_ID);
    struct merger merger = {.shapes.arena = program->scratch};
    bool changed = false;

    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        ir_compact(fn);
        VEC_EACH (instr, &fn->instrs)
            if (instr->op == IR_CALL && twins[instr->aux] != NO_ID)
                instr->aux = twins[instr->aux];
        if (*id != 0 && !summary_of(fn)->recursive)
            twins[*id] = merge_function(&merger, fn);
        changed |= twins[*id] != NO_ID;
    }
    arena_release(program->scratch, mark);
    return changed;
}

const struct pass merge_functions_pass = {"merge-functions", .on_program = merge_functions};

/* Leaves a block with nothing but a jump to its twin; `simplify-cfg` then moves its edges. */
static void defer_to(struct function *fn, block_id id, block_id twin)
{
    const struct block *block = ir_block(fn, id);

    take_over_block(fn, twin, fn, id);
    VEC_EACH (each, &block->body)
        ir_delete(fn, *each);
    end_with_goto(fn, id, twin, ir_terminator(fn, id)->location);
}

static bool is_mergeable(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    return is_cold(fn, id) && block->succs.count == 0 && block->phis.count == 0 &&
           block->preds.count > 0 && ir_terminator(fn, block->preds.at[0])->op != IR_TABLE;
}

static bool merge_blocks(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    uint32_t *names = arena_reserve(scratch, fn->instrs.count, sizeof *names);
    struct merger merger = {.shapes.arena = scratch};
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        if (!is_mergeable(fn, *id))
            continue;
        (void)extend_by_block(&merger.shapes, fn, *id, names);
        const block_id twin = first_with_shape(&merger, *id);
        if (twin != *id)
            defer_to(fn, *id, twin);
        changed |= twin != *id;
    }
    arena_release(scratch, mark);
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass merge_blocks_pass = {"merge-blocks", .on_function = merge_blocks,
                                       .needs = ANALYSIS_FREQUENCY};
