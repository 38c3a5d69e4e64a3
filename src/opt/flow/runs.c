/* The blocks are laid out along their checks, as one list of steps. Every step starts an empty run.
 * Each round makes the runs of a repeat one step longer, and parts those that now differ. A run
 * that is left alone drops out, so the time is that of the repeated code, times LONGEST_RUN at
 * most.
 */
#include "opt/flow/runs.h"

#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/location.h"
#include "opt/flow/shape.h"

/* In a shape, with the operation of an operand that is always pushed. A lesser one is an input. */
enum {
    PUSHED = SHAPE_LOCAL / 2
};

struct listing {
    struct arena *scratch;
    step_list steps;
    struct shapes failures;
    float heaviest;
};

struct finder {
    struct arena *scratch;
    const step_list *steps;
    struct shapes shapes;
    repeat_list repeats;
};

struct lister {
    struct function *fn;
    const uint32_t *uses;
    uint32_t *ids;      /* by value */
    uint32_t *failures; /* by block: its shape if it is a failure that takes no value, or NO_ID */
    bool *is_listed;    /* by block */
};

static uint32_t *number_failures(struct listing *listing, const struct function *fn)
{
    uint32_t *failures = arena_filled(listing->scratch, fn->blocks.count, NO_ID);
    uint32_t *names = arena_reserve(listing->scratch, fn->instrs.count, sizeof *names);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (!is_cold(fn, *id) || block->succs.count != 0 || block->phis.count != 0)
            continue;
        const bool is_closed = extend_by_block(&listing->failures, fn, *id, names);
        const uint32_t shape = intern_shape(&listing->failures);
        failures[*id] = is_closed ? shape : NO_ID;
    }
    return failures;
}

/* The successor with which a run may go on after a block, or NO_ID. */
static uint32_t way_on(const struct lister *lister, block_id id)
{
    const struct function *fn = lister->fn;
    const struct block *block = ir_block(fn, id);

    for (uint32_t way = 0; ir_op(fn, block->terminator) == IR_BRANCH && way < 2; way++)
        if (lister->failures[block->succs.at[1 - way]] != NO_ID &&
            lister->failures[block->succs.at[way]] == NO_ID)
            return way;
    return NO_ID;
}

/* What writes past the guard must halt before any return. */
static bool may_leave_function(const struct function *fn, const struct instr *instr)
{
    if (instr->op == IR_CALL)
        return summary_of(ir_callee(fn, instr))->returns;
    return (instr->flags & INSTR_OVERRUNS) == 0 && instr->op != ITEM_VERBATIM &&
           instr->op != ITEM_PUSH_DEPLOY_ADDRESS && !op_is_terminator(instr->op);
}

/* Returns the block that follows it in the list, or NO_ID. */
static block_id list_block(struct listing *listing, const struct lister *lister, block_id id)
{
    struct function *fn = lister->fn;
    const struct block *block = ir_block(fn, id);
    const uint32_t way = way_on(lister, id);
    const bool is_barred = block_weight(fn, id) > listing->heaviest || is_read_by_tools(fn, id) ||
                           ir_op(fn, block->terminator) == IR_TABLE ||
                           (lister->failures[id] != NO_ID && id != fn->entry);

    lister->is_listed[id] = true;
    for (uint32_t i = 0; i <= block->body.count; i++) {
        const value_id value = ir_listed(block, i);

        if (is_always_pushed(fn, value))
            continue;
        lister->ids[value] = listing->steps.count;
        VEC_PUSH(listing->scratch, &listing->steps,
                 (struct run_step){fn, value, way, NO_ID, lister->uses[value], lister->ids,
                                   is_barred || !may_leave_function(fn, ir_instr(fn, value))});
    }
    if (way == NO_ID || is_barred)
        return NO_ID;
    const struct block *next = ir_block(fn, block->succs.at[way]);
    if (next->preds.count > 1 || next->phis.count > 0)
        return NO_ID;
    VEC_LAST(&listing->steps).failure = lister->failures[block->succs.at[1 - way]];
    VEC_LAST(&listing->steps).is_barred = false;
    return block->succs.at[way];
}

static void list_function(struct listing *listing, struct function *fn)
{
    estimate_frequency(fn);
    const struct lister lister = {
        fn, count_uses(fn), arena_filled(listing->scratch, fn->instrs.count, NO_ID),
        number_failures(listing, fn), ARENA_NEW(listing->scratch, bool, fn->blocks.count)};

    VEC_EACH (first, &fn->order)
        for (block_id id = *first; id != NO_ID && !lister.is_listed[id];)
            id = list_block(listing, &lister, id);
}

step_list list_program(struct program *program, float heaviest)
{
    struct listing listing = {program->scratch, .failures.arena = program->scratch,
                              .heaviest = heaviest};

    /* A call is one more word, and recursion has none to spare. */
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        if (may_extend_live_ranges(fn, GROW_ANYWHERE | GROW_MANY) &&
            !summary_of(fn)->under_recursion)
            list_function(&listing, fn);
    }
    return listing.steps;
}

/* What stands for an operand in the shape of a run, or NO_ID for one input too many. */
static uint32_t name_operand(const struct run_step *step, struct run *run, value_id operand)
{
    if (ir_is_constant(operand))
        return operand;
    if (is_always_pushed(step->fn, operand))
        return PUSHED | ir_op(step->fn, operand);
    if (place_in_run(step, run, operand) != NO_ID)
        return SHAPE_LOCAL | place_in_run(step, run, operand);
    const uint32_t known = id_vec_find(&(id_vec){run->inputs, run->input_count, 0}, operand);
    if (known != NO_ID || run->input_count == MOST_INPUTS)
        return known;
    run->inputs[run->input_count] = operand;
    return run->input_count++;
}

/* A stack trace blames the line of the check that failed, so those of different lines differ. */
static void describe_check(struct shapes *shapes, const struct run_step *step)
{
    const struct program *program = step->fn->program;
    const uint32_t location = ir_instr(step->fn, step->value)->location;

    extend_shape(shapes, step->failure);
    extend_shape(shapes, step->way_on);
    if (is_users_location(program, location)) {
        extend_shape(shapes, (uint32_t)ir_location(program, location).range.source);
        extend_shape(shapes, (uint32_t)ir_location(program, location).range.begin);
    }
}

/* Adds a step to a run. Returns the shape of that step, or NO_ID if the run cannot hold it. */
static uint32_t lengthen(struct finder *finder, struct run *run, uint32_t length)
{
    const struct run_step *step = &finder->steps->at[run->first + length];
    const struct instr *instr = ir_instr(step->fn, step->value);

    if (step->is_barred || (instr->op == IR_RESULT && length == 0))
        return NO_ID;
    finder->shapes.current.count = 0;
    extend_by_operation(&finder->shapes, instr);
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const uint32_t name = name_operand(step, run, instr->args[i]);

        if (name == NO_ID)
            return NO_ID;
        extend_shape(&finder->shapes, name);
    }
    if (step->failure != NO_ID)
        describe_check(&finder->shapes, step);
    return intern_shape(&finder->shapes);
}

/* Lists the repeats that are one step longer. */
static void refine(struct finder *finder, struct repeat shorter)
{
    VEC(struct repeat) parts = {0};
    struct table part_of = {0};

    VEC_EACH (each, &shorter.runs) {
        struct run run = *each;
        const uint32_t shape = lengthen(finder, &run, shorter.length);

        if (shape == NO_ID)
            continue;
        const uint32_t part = MIN_OF(table_get(&part_of, shape), parts.count);
        if (part == parts.count) {
            table_add(finder->scratch, &part_of, shape, parts.count);
            const struct run_step *step = &finder->steps->at[run.first + shorter.length];
            VEC_PUSH(finder->scratch, &parts,
                     (struct repeat){shorter.length + 1,
                                     .bytes = shorter.bytes + instr_bytes(step->fn, step->value)});
        }
        VEC_PUSH(finder->scratch, &parts.at[part].runs, run);
    }
    VEC_EACH (part, &parts)
        if (part->runs.count > 1)
            VEC_PUSH(finder->scratch, &finder->repeats, *part);
}

repeat_list find_repeats(const step_list *steps, struct arena *scratch)
{
    struct finder finder = {scratch, steps, .shapes.arena = scratch};
    struct repeat empty = {0};

    for (uint32_t i = 0; i < steps->count; i++)
        if (!steps->at[i].is_barred)
            VEC_PUSH(scratch, &empty.runs, (struct run){.first = i});
    refine(&finder, empty);
    for (uint32_t i = 0; i < finder.repeats.count; i++)
        if (finder.repeats.at[i].length < LONGEST_RUN)
            refine(&finder, finder.repeats.at[i]);
    return finder.repeats;
}
