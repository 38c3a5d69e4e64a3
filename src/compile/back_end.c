#include "compile/back_end.h"

#include "compile/recursion.h"
#include "emit/emit.h"
#include "evm/assumptions.h"
#include "ir/clone.h"
#include "place/colour.h"
#include "place/overrun.h"
#include "support/text.h"

/* Plans the functions, callees first. Once one has its plan, its IR is constant. */
struct planner {
    struct program *program;
    struct code *code;
    struct function_plan *plans;
    bool slots_are_dear;
    struct dump *dump;
    uint32_t done; /* of program.bottom_up */
};

static struct planner start_planner(struct program *program, struct code *code, bool slots_are_dear,
                                    struct dump *dump)
{
    run_stage(program, STAGE_PREPARE, dump);
    return (struct planner){program, code, start_plans(program, code), slots_are_dear, dump, 0};
}

/* Stops after a function that spills. Returns false if it reaches the end without one. */
static bool plan_until_spill(struct planner *planner)
{
    while (planner->done < planner->program->bottom_up.count) {
        const function_id id = planner->program->bottom_up.at[planner->done++];

        while (!schedule_function(planner->plans, &planner->plans[id], planner->slots_are_dear))
            run_stage_on(planner->plans[id].fn, STAGE_RELIEVE, planner->dump);
        if (planner->code->functions[id].spills.count != 0)
            return true;
    }
    return false;
}

static void plan_rest(struct planner *planner)
{
    while (plan_until_spill(planner))
        continue;
}

/* Whether a quick plan of the program needs no slot. `arenas` lends it its memory. */
static bool fits_in_reach(const struct program *original, const struct program *arenas)
{
    const struct settings settings = {.level = arenas->settings->level,
                                      .reach = arenas->settings->reach,
                                      .evm_version = arenas->settings->evm_version,
                                      .disabled = "search,copy-constants,outline-runs"};
    struct program program = {arenas->arena, arenas->scratch, .settings = &settings};
    struct code code = {0};

    ir_clone(&program, original);
    program.bytes_per_gas = arenas->bytes_per_gas;
    struct planner planner = start_planner(&program, &code, true, NULL);
    return !plan_until_spill(&planner);
}

/* Whether a unit that has no region, and spills, may yet do without one if it is optimised less. */
static bool is_worth_restraining(const struct program *program, const struct program *unoptimised,
                                 const struct retry *retry)
{
    return program->settings->level != LEVEL_O0 && may_restrain(retry) &&
           (has_met(retry, RETRY_PRESSURE) ||
            (!has_met(retry, RETRY_RELOCATE) && fits_in_reach(unoptimised, program)));
}

/* Returns the address of the first slot. */
static uint32_t place_region(const struct program *program, struct code *code, uint32_t slots)
{
    if (slots > (MAX_REGION_BYTES - 2 * GUARD_MARGIN_BYTES) / WORD_BYTES - 1)
        trap_raise(program->arena->trap, FAULT_INPUT,
                   "%s: %s: needs %u spill slots, and the limit is %d bytes", program->unit->path,
                   program->unit->contract, slots, MAX_REGION_BYTES);
    code->region_size = slots * WORD_BYTES;
    if (slots == 0)
        return 0;
    if (!program->memory_safe) {
        code->placement = PLACEMENT_RELOCATED;
        code->relocation_size = code->region_size;
        return 0;
    }
    const uint32_t misalignment = (WORD_BYTES - code->safety.guard % WORD_BYTES) % WORD_BYTES;
    code->placement = PLACEMENT_GUARD;
    code->region_address = code->safety.guard + misalignment + GUARD_MARGIN_BYTES;
    code->heap_shift =
        code->region_size + 2 * GUARD_MARGIN_BYTES + (misalignment != 0 ? WORD_BYTES : 0);
    return code->region_address;
}

enum retry_reason run_back_end(struct program *program, const struct program *unoptimised,
                               const struct retry *retry, struct code *code, struct dump *dump)
{
    const bool optimising = program->settings->level != LEVEL_O0;
    const bool lacks_region = !program->memory_safe && !retry->relocates;
    const bool avoids_slots = optimising && !has_met(retry, RETRY_NEEDLESS);

    if (retry->relocates)
        run_stage(program, STAGE_RELOCATE, dump);
    struct planner planner = start_planner(program, code, lacks_region && avoids_slots, dump);
    if (lacks_region && plan_until_spill(&planner)) {
        if (!is_worth_restraining(program, unoptimised, retry))
            return RETRY_RELOCATE;
        /* With the same effort, or a function would be restrained that need not spill. */
        plan_rest(&planner);
        return RETRY_PRESSURE;
    }
    plan_rest(&planner);
    const uint32_t slots = colour_slots(program, planner.plans);

    if (slots == 0 && retry->relocates && avoids_slots)
        return RETRY_NEEDLESS;

    if (program->source.has_no_heights)
        settle_heights(program, code);
    const struct instr *excess = find_excess(program, code);
    if (excess != NULL && optimising && !has_met(retry, RETRY_HEIGHT))
        return RETRY_HEIGHT;
    if (excess != NULL)
        trap_raise(program->arena->trap, FAULT_UNLIFTABLE,
                   "%s: %s: recursion would not go as deep, since a call needs more than the %u "
                   "words that the input keeps under it",
                   program->unit->path, program->unit->contract, excess->height);
    if (optimising && !program->source.has_no_heights && !has_met(retry, RETRY_PEAK) &&
        may_peak_too_high(program, code, unoptimised))
        return RETRY_PEAK;

    VEC_EACH (id, &program->bottom_up)
        if (planner.plans[*id].bounds.count > 0)
            text_append(dump->arena, &dump->text, blob_of_vec(&planner.plans[*id].bounds));
    emit_program(program, planner.plans, place_region(program, code, slots), code);
    return code->placement == PLACEMENT_GUARD && overrun_meets_slot(program, code) ? RETRY_OVERRUN
                                                                                   : RETRY_NONE;
}
