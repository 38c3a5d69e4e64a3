/* The heights of a planned function's stack, measured by running its steps. */
#include "schedule/scheduler.h"

struct gauge {
    const struct function_plan *plans;
    struct function_plan *plan;
    uint32_t height;
};

/* The words that a step needs for a moment, over those that are there before it. */
static uint32_t passing_words(const struct function *fn, struct step step)
{
    if (step.kind != STEP_RUN)
        return step.kind == STEP_PUSH || step.kind == STEP_MOVE
                   ? 2
                   : step.kind != STEP_POP && step.kind != STEP_SWAP;
    const enum op op = ir_op(fn, step.arg);
    if (op_is_pair(op))
        return op_table[op].first == OP_GAS;
    return op == ITEM_ASSIGN_IMMUTABLE ? 2
                                       : op == IR_CALL || op == IR_BRANCH || op == IR_TABLE ||
                                             ir_instr(fn, step.arg)->arg_count == 0;
}

static void run_steps(struct gauge *gauge, const step_vec *steps)
{
    const struct function *fn = gauge->plan->fn;
    struct function_code *code = gauge->plan->code;

    VEC_EACH (step, steps) {
        code->height = MAX_OF(code->height, gauge->height + passing_words(fn, *step));
        if (step->kind == STEP_RUN && ir_op(fn, step->arg) == IR_CALL) {
            const struct function *callee = ir_callee(fn, ir_instr(fn, step->arg));
            const struct function_code *called = gauge->plans[callee->id].code;
            const uint32_t under = gauge->height - called->entry_stack.count;

            VEC_PUSH(fn->program->arena, &code->calls, (struct call_site){step->arg, NO_ID, under});
            if (summary_of(callee)->component != summary_of(fn)->component)
                code->total_height = MAX_OF(code->total_height, under + called->total_height);
        }
        gauge->height += (uint32_t)step_effect(gauge->plans, fn, *step);
        code->height = MAX_OF(code->height, gauge->height);
    }
}

/* Also sets each block's `below`, which was only an estimate, from the edges into it. */
void measure_heights(const struct function_plan *plans, struct function_plan *plan)
{
    const struct function *fn = plan->fn;
    struct function_code *code = plan->code;

    code->calls.count = code->total_height = 0;
    code->height = code->entry_stack.count;
    VEC_EACH (id, &fn->order)
        plan->blocks[*id].below = 0;
    VEC_EACH (id, &fn->order) {
        const struct block_plan *block = &plan->blocks[*id];
        struct gauge gauge = {plans, plan, block->below + block->stack.count};

        run_steps(&gauge, &block->steps);
        for (uint32_t i = 0; i < ir_block(fn, *id)->succs.count; i++) {
            const struct edge_plan *edge = edge_out(plan, *id, i);
            struct block_plan *to = &plan->blocks[edge->to];
            struct gauge along = gauge;

            run_steps(&along, &edge->steps);
            code->height = MAX_OF(code->height, along.height + 1); /* a label to jump to */
            to->below = MAX_OF(to->below, along.height - to->stack.count);
        }
    }
    code->height += may_share_tails(fn);
    code->total_height = MAX_OF(code->total_height, code->height);
}
