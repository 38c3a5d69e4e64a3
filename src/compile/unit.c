/* A unit is compiled in attempts. One that finds a reason to change course, such as code over the
 * size limit, notes it and starts again from the input. */
#include "compile/unit.h"

#include <string.h>

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "assemble/assemble.h"
#include "check/check.h"
#include "compile/course.h"
#include "ir/clone.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "map/report.h"
#include "opt/optimise.h"
#include "place/relocate.h"
#include "place/safety.h"

struct attempt {
    struct compiled *unit;
    const struct bytecode **subs;
    struct arena *results;
    struct arena lasting; /* holds `built` */
    struct arena arena;
    struct arena scratch;
    struct program built; /* as the front end left it; each attempt starts from a clone */
    struct safety safety;
    byte_vec first_dump;
    bool done;

    struct compiled kept; /* the first result, or the latest that fits the size limit */
    struct course course;
};

static const char *const back_end_switches[] = {
    "search", "weights", "colouring", "share-tails", "astar", "rebuild", "copy-constants", "lift"};
static const char *const own_dumps[] = {"lift", "final"};

static const char *name_among(const char *const *names, uint32_t count, uint32_t index)
{
    return index < count ? names[index] : optimiser_pass_name(index - count);
}

const char *compile_switch_name(uint32_t index)
{
    return name_among(back_end_switches, COUNT_OF(back_end_switches), index);
}

const char *compile_dump_name(uint32_t index)
{
    return name_among(own_dumps, COUNT_OF(own_dumps), index);
}

static void inspect(struct program *program, const char *stage, byte_vec *dump)
{
    if (program->settings->dump != NULL && strcmp(program->settings->dump, stage) == 0)
        ir_dump(program, program->arena, dump);
}

#define KEEP(arena, vec)                                                                           \
    ((vec)->at = arena_copy((arena), (vec)->at, (vec)->count, sizeof *(vec)->at),                  \
     (vec)->capacity = (vec)->count)

static void keep_results(struct attempt *attempt, const struct program *program,
                         const struct code *code)
{
    struct compiled *unit = attempt->unit;
    struct arena *arena = attempt->results;
    struct bytecode *bytecode = &unit->bytecode;

    unit->shrunk = attempt->course.shrinking;
    KEEP(arena, &unit->output.items);
    KEEP(arena, &unit->output.words);
    KEEP(arena, &unit->output.tables);
    VEC_EACH (table, &unit->output.tables)
        KEEP(arena, table);
    KEEP(arena, &unit->dump);
    KEEP(arena, &bytecode->bytes);
    KEEP(arena, &bytecode->libraries);
    KEEP(arena, &bytecode->immutables);
    bytecode->item_pc =
        arena_copy(arena, bytecode->item_pc, unit->output.items.count + 1, sizeof(uint32_t));
    bytecode->label_pc =
        arena_copy(arena, bytecode->label_pc, unit->output.label_count, sizeof(uint32_t));
    if (unit->input->assembly != NULL)
        bytecode->label_values = lifted_label_values(unit->input->assembly, arena);
    unit->placement = code->placement;
    unit->safety = code->safety.reason;
    unit->slot_count = code->region_size / WORD_BYTES;
    unit->spilled_values = 0;
    VEC_EACH (id, &program->bottom_up)
        unit->spilled_values += code->functions[*id].spills.count;
    if (unit->settings.report)
        unit->report = report_unit(unit, program, code, arena);
    attempt->kept = *unit;
}

static void run_front_end(void *argument)
{
    struct attempt *attempt = argument;
    const struct compiled *unit = attempt->unit;
    struct program *program = &attempt->built;

    *program = (struct program){.arena = &attempt->lasting,
                                .scratch = &attempt->scratch,
                                .unit = unit->input,
                                .settings = &unit->settings};
    if (unit->input->program != NULL)
        ir_clone(program, unit->input->program);
    else if (settings_enable(&unit->settings, "lift"))
        lift(program, attempt->subs);
    else
        trap_raise(program->arena->trap, FAULT_UNLIFTABLE, "--disable=lift was given");
    VEC_EACH (fn, &program->functions)
        if ((*fn)->order.count > 0)
            ir_compact(*fn);
    if (unit->settings.verify)
        ir_verify(program, "lift");
    inspect(program, "lift", &attempt->first_dump);
    analyse_calls(program);
    attempt->safety = judge_memory_safety(program);
}

static void build_program(struct attempt *attempt, struct program *program, struct code *code)
{
    struct compiled *unit = attempt->unit;

    ir_clone(program, &attempt->built);
    analyse_calls(program);
    code->safety = attempt->safety;
    if (attempt->course.overruns) {
        code->safety.reason = UNSAFE_OVERRUN;
        program->memory_safe = false;
    }
    VEC_EACH (id, &program->bottom_up)
        restrain_function(&attempt->course, program->functions.at[*id]);
    if (unit->settings.level != LEVEL_O0) {
        optimise(program, &unit->dump);
        analyse_calls(program);
        estimate_calls(program);
    }
}

static void run_attempt(void *argument)
{
    struct attempt *attempt = argument;
    struct compiled *unit = attempt->unit;
    struct code code = {0};
    struct program program = {
        .arena = &attempt->arena,
        .scratch = &attempt->scratch,
        .unit = unit->input,
        .settings = &unit->settings,
        .bytes_per_gas = attempt->course.bytes_per_gas,
        .tables_allowed = !attempt->course.no_tables,
    };

    unit->dump = attempt->first_dump;
    build_program(attempt, &program, &code);
    const enum setback setback =
        generate_code(&program, &code, avoidable_setbacks(&attempt->course));
    note_setback(&attempt->course, setback, &program, &code);
    if (setback != SETBACK_NONE)
        return;
    if (code.placement == PLACEMENT_GUARD && overrun_meets_slot(&program, &code)) {
        attempt->course.overruns = true;
        return;
    }
    inspect(&program, "final", &unit->dump);
    unit->output = code.assembly;
    unit->bytecode = (struct bytecode){0};
    if (!assemble(&code.assembly, attempt->subs, unit->settings.evm_version, &attempt->arena,
                  &unit->bytecode)) {
        attempt->course.no_tables = true;
        return;
    }
    if (!attempt->course.shrinking || bytes_over_limit(unit) == 0) {
        check_code(&program, &code);
        keep_results(attempt, &program, &code);
    }
    attempt->done = !try_another_weight(&attempt->course);
    if (attempt->done)
        *unit = attempt->kept;
}

/* Code that cannot be lifted stays as it stands, with its deep accesses expanded in place. */
static void assemble_unlifted(struct compiled *unit, const struct bytecode *const *subs,
                              struct arena *arena)
{
    struct trap *trap = arena->trap;

    unit->unlifted = arena_string(arena, trap->message, strlen(trap->message));
    unit->expansion = expand(unit->input->assembly, unit->settings.reach, arena);
    unit->output = unit->expansion.assembly;
    unit->placement = unit->expansion.region_size > 0 ? PLACEMENT_RELOCATED : PLACEMENT_NONE;
    unit->dump = (byte_vec){0};
    if (!assemble(&unit->output, subs, unit->settings.evm_version, arena, &unit->bytecode))
        trap_raise(trap, FAULT_INPUT, "%s: %s: a label of a table does not fit %d bits",
                   unit->input->path, unit->input->contract, TABLE_ENTRY_BITS);
    unit->bytecode.label_values = unit->bytecode.label_pc;
    if (unit->settings.report)
        unit->report = report_unit(unit, NULL, NULL, arena);
}

void compile_unit(struct compiled *unit, struct arena *arena)
{
    struct attempt attempt = {
        .unit = unit,
        .subs = ARENA_NEW(arena, const struct bytecode *, unit->input->subs.count),
        .results = arena,
        .lasting = {.trap = arena->trap},
        .arena = {.trap = arena->trap},
        .scratch = {.trap = arena->trap},
        .course = first_course(unit, arena),
    };

    for (uint32_t i = 0; i < unit->input->subs.count; i++)
        attempt.subs[i] = &unit->subs[i]->bytecode;
    bool failed = !trap_run(arena->trap, run_front_end, &attempt);
    while (!attempt.done && !failed) {
        failed = !trap_run(arena->trap, run_attempt, &attempt);
        arena_free(&attempt.arena);
    }
    arena_free(&attempt.scratch);
    arena_free(&attempt.lasting);
    if (failed && (arena->trap->fault != FAULT_UNLIFTABLE || unit->input->assembly == NULL))
        trap_rethrow(arena->trap);
    if (failed)
        assemble_unlifted(unit, attempt.subs, arena);
}
