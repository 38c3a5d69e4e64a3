#include "compile/generate.h"

#include "analysis/calls.h"
#include "analysis/effects.h"
#include "emit/emit.h"
#include "ir/edit.h"
#include "place/colour.h"
#include "place/relocate.h"
#include "schedule/prepare.h"

/* Libraries marked memory-safe borrow the words around an object, the empty one at 0x60 too. */
enum {
    GUARD_MARGIN = 4 * WORD_BYTES
};

/* A call that leads to recursion and holds more words than it did in the input, or NULL. */
static const struct instr *find_excess(const struct program *program, const struct code *code)
{
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];

        VEC_EACH (site, &code->functions[*id].calls) {
            const struct instr *call = ir_instr(fn, site->call);

            if (may_recurse(fn, call) && site->height > call->height)
                return call;
        }
    }
    return NULL;
}

/* Whether the words that a call within a cycle saves at each level, over a full stack, make up for
 * those by which the deepest frame may outgrow the input's. */
static bool saves_enough(const struct function *fn, const struct function_code *emitted,
                         const struct call_site *site)
{
    const uint32_t held = ir_instr(fn, site->call)->height;
    const uint32_t levels = (EVM_STACK_LIMIT - emitted->total_height) / MAX_OF(held, 1U);

    return emitted->total_height <= fn->input_peak + levels * (held - site->height);
}

static bool may_peak_too_high(const struct program *program, const struct code *code)
{
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];

        VEC_EACH (site, &code->functions[*id].calls)
            if (summary_of(ir_callee(fn, ir_instr(fn, site->call)))->component ==
                    summary_of(fn)->component &&
                !saves_enough(fn, &code->functions[*id], site))
                return true;
    }
    return false;
}

/* Returns the address of the first slot. */
static uint32_t place_region(const struct program *program, struct code *code, uint32_t slots)
{
    if (slots > (MAX_REGION_BYTES - 2 * GUARD_MARGIN) / WORD_BYTES - 1)
        trap_raise(program->arena->trap, FAULT_INPUT,
                   "%s: %s: needs %u spill slots, and the limit is %d bytes", program->unit->path,
                   program->unit->contract, slots, MAX_REGION_BYTES);
    if (slots == 0) {
        code->placement = PLACEMENT_NONE;
        return 0;
    }
    if (code->placement == PLACEMENT_RELOCATED) {
        code->region_size = code->relocation_size = slots * WORD_BYTES;
        return 0;
    }
    const uint32_t misalignment = (WORD_BYTES - code->safety.guard % WORD_BYTES) % WORD_BYTES;
    code->placement = PLACEMENT_GUARD;
    code->region_address = code->safety.guard + misalignment + GUARD_MARGIN;
    code->region_size = slots * WORD_BYTES;
    code->heap_shift = code->region_size + 2 * GUARD_MARGIN + (misalignment != 0 ? WORD_BYTES : 0);
    return code->region_address;
}

/* The copies that were meant to avoid relocation are only in the way once it is needed. */
static void remove_copies(struct function *fn)
{
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const struct instr *instr = ir_instr(fn, value);

        if (instr->op == IR_COPY && instr->block != NO_ID && !ir_is_constant(instr->args[0]))
            ir_replace(fn, value, instr->args[0]);
    }
}

enum setback generate_code(struct program *program, struct code *code, unsigned avoidable)
{
    prepare_program(program);
    refresh_program(program);
    struct plan *plans = schedule_program(
        program, code, !program->memory_safe && (avoidable & SETBACK_NEEDLESS) != 0);
    uint32_t slots = colour_slots(program, plans);

    if (slots > 0 && !program->memory_safe) {
        if ((avoidable & SETBACK_RELOCATION) != 0)
            return SETBACK_RELOCATION;
        code->placement = PLACEMENT_RELOCATED;
        VEC_EACH (id, &program->bottom_up)
            remove_copies(program->functions.at[*id]);
        refresh_program(program);
        code->relocation = relocate(program);
        refresh_program(program);
        plans = schedule_program(program, code, false);
        slots = colour_slots(program, plans);
        if (slots == 0 && (avoidable & SETBACK_NEEDLESS) != 0)
            return SETBACK_NEEDLESS;
    }
    const struct instr *excess = find_excess(program, code);
    if (excess != NULL && (avoidable & SETBACK_HELD) != 0)
        return SETBACK_HELD;
    if (excess != NULL)
        trap_raise(program->arena->trap, FAULT_UNLIFTABLE,
                   "%s: %s: recursion would not go as deep, since a call needs more than the %u "
                   "words that the input keeps under it",
                   program->unit->path, program->unit->contract, excess->height);
    if ((avoidable & SETBACK_PEAK) != 0 && may_peak_too_high(program, code))
        return SETBACK_PEAK;
    emit_program(program, plans, place_region(program, code, slots), code);
    return SETBACK_NONE;
}
