/* Dead code: mark what the effects and the exits need, then delete the rest. */
#include "analysis/effects.h"
#include "ir/pass.h"

struct marking {
    const struct function *fn;
    bool *needed;
    value_id *pending;
    uint32_t pending_count;
};

static void need(struct marking *marking, value_id value)
{
    if (ir_is_constant(value) || marking->needed[value])
        return;
    marking->needed[value] = true;
    marking->pending[marking->pending_count++] = value;
}

static bool sweep(struct function *fn, const bool *needed, id_vec *list)
{
    const uint32_t count = list->count;
    uint32_t kept = 0;

    VEC_EACH (each, list) {
        if (needed[*each])
            list->at[kept++] = *each;
        else
            ir_delete(fn, *each);
    }
    list->count = kept;
    return kept != count;
}

/* Removes what no effect depends on: dead cycles of phis and removable calls too. */
static bool remove_dead_code(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct marking marking = {
        .fn = fn,
        .needed = ARENA_NEW(scratch, bool, fn->instrs.count),
        .pending = arena_reserve(scratch, fn->instrs.count, sizeof(value_id)),
    };
    bool changed = false;

    VEC_EACH (block, &fn->order) {
        VEC_EACH (each, &ir_block(fn, *block)->body)
            if (!is_removable(fn, ir_instr(fn, *each)))
                need(&marking, *each);
        need(&marking, ir_block(fn, *block)->terminator);
    }
    while (marking.pending_count > 0) {
        const struct instr *instr = ir_instr(fn, marking.pending[--marking.pending_count]);

        for (uint32_t i = 0; i < instr->arg_count; i++)
            need(&marking, instr->args[i]);
    }
    VEC_EACH (block, &fn->order) {
        changed |= sweep(fn, marking.needed, &ir_block(fn, *block)->phis);
        changed |= sweep(fn, marking.needed, &ir_block(fn, *block)->body);
    }
    arena_release(scratch, mark);
    return changed;
}

const struct pass dead_code_pass = {"dead-code", .on_function = remove_dead_code};
