/* The return address lies deepest. The arguments keep their order, which suits the callers, unless
 * a spill would relocate the unit: then the one that dies first lies on top, to keep the stack low.
 */
#include "analysis/loops.h"
#include "schedule/scheduler.h"
#include "support/ranking.h"

static void note_operands(const struct function *fn, value_id user, uint32_t *deaths,
                          uint32_t *clock)
{
    const struct instr *instr = ir_instr(fn, user);
    const bool first_is_deepest = instr->op == IR_CALL || instr->op == IR_LEAVE;

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const value_id arg = instr->args[first_is_deepest ? instr->arg_count - 1 - i : i];

        if (!ir_is_constant(arg))
            deaths[arg] = ++*clock;
    }
}

/* A value that a loop reads outlives the loop, unless a phi takes it on the way in. */
static uint32_t *find_deaths(const struct function *fn)
{
    uint32_t *deaths = ARENA_NEW(fn->program->scratch, uint32_t, fn->instrs.count);
    uint32_t clock = 0;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        uint32_t now = clock + (loop_of(fn, *id) != NO_ID ? fn->instrs.count : 0);
        const uint32_t start = now;

        if (is_cold(fn, *id) && !is_cold(fn, fn->entry))
            continue;
        VEC_EACH (each, &block->phis)
            note_operands(fn, *each, deaths, &clock);
        VEC_EACH (each, &block->body)
            note_operands(fn, *each, deaths, &now);
        note_operands(fn, block->terminator, deaths, &now);
        clock += now - start;
    }
    return deaths;
}

void choose_convention(struct function *fn, struct function_code *code)
{
    struct program *program = fn->program;
    const struct arena_mark mark = arena_mark(program->scratch);
    const bool reorders = !program->memory_safe && program->settings->level != LEVEL_O0;
    const uint32_t *deaths = reorders ? find_deaths(fn) : NULL;
    ranked_vec order = {0};

    for (uint32_t i = 0; i < fn->params.count; i++)
        VEC_PUSH(program->scratch, &order,
                 (struct ranked){reorders ? deaths[fn->params.at[i]] : 0, i, 0});
    sort_ranked(&order);
    code->component = summary_of(fn)->component;
    code->return_address = NO_ID;
    if (summary_of(fn)->returns) {
        code->return_address =
            ir_new_instr(fn, fn->entry, IR_RETURN_ADDRESS, 0, NULL, fn->location);
        VEC_PUSH(program->arena, &code->entry_stack, ENTRY_RETURN_ADDRESS);
    }
    VEC_EACH (param, &order)
        VEC_PUSH(program->arena, &code->entry_stack, param->id);
    arena_release(program->scratch, mark);
}
