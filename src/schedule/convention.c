/* The return address lies deepest. When optimising, the argument that dies first lies on top, so
 * that each is on top when it is consumed. */
#include "schedule/convention.h"

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"

#include <stdlib.h>

struct argument {
    uint32_t index;
    uint32_t death;
};

static int by_death(const void *left, const void *right)
{
    const struct argument *a = left;
    const struct argument *b = right;

    if (a->death != b->death)
        return ORDER_OF(b->death, a->death);
    return ORDER_OF(a->index, b->index);
}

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
    struct argument *arguments = ARENA_NEW(program->scratch, struct argument, fn->params.count);
    const uint32_t *deaths = find_deaths(fn);

    for (uint32_t i = 0; i < fn->params.count; i++)
        arguments[i] = (struct argument){i, deaths[fn->params.at[i]]};
    if (program->settings->level != LEVEL_O0)
        qsort(arguments, fn->params.count, sizeof *arguments, by_death);
    code->component = summary_of(fn)->component;
    code->return_address = NO_ID;
    if (summary_of(fn)->returns) {
        code->return_address =
            ir_new_instr(fn, fn->entry, IR_RETURN_ADDRESS, 0, NULL, fn->location);
        VEC_PUSH(program->arena, &code->entry_stack, ENTRY_RETURN_ADDRESS);
    }
    for (uint32_t i = 0; i < fn->params.count; i++)
        VEC_PUSH(program->arena, &code->entry_stack, arguments[i].index);
    arena_release(program->scratch, mark);
}
