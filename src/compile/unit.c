/* A unit is compiled in attempts. One that finds a reason to change course, such as code over the
 * size limit, notes it and starts again from the input. */
#include "compile/unit.h"

#include <string.h>

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "check/check.h"
#include "compile/generate.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "map/report.h"
#include "opt/optimise.h"

static const float SIZE_FIRST = 1.0F / 64; /* bytes_per_gas at -Os, and the least otherwise */
static const float SHRINK_STEP = 4;

enum {
    MOST_CROWDED_ATTEMPTS = 2,
    HOPELESS_SHARE = 3, /* no weight saves one part in this many of the code at 200 runs */
    DOUBTFUL_SHARE = 16
};

struct attempt {
    struct unit *unit;
    struct arena *results;
    struct arena arena;
    struct arena scratch;
    bool done;

    float bytes_per_gas;
    bool no_tables;
    unsigned setbacks; /* enum setback: those that earlier attempts met */
    bool overruns;     /* the guard placement turned out to be unsafe */
    uint8_t *crowded; /* by input item: the attempts in which it had a part in a spill, as bits */
    uint32_t crowded_attempts;

    struct unit kept;   /* the best result so far */
    VEC(float) weights; /* still to be tried on code that is too large, the last first */
};

static const char *const back_end_switches[] = {"search", "weights", "colouring",     "share-tails",
                                                "astar",  "rebuild", "copy-constants"};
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

static float first_bytes_per_gas(const struct settings *settings)
{
    const float by_runs = MAX_OF((float)settings->runs / DEPLOY_GAS_PER_BYTE, SIZE_FIRST);

    return settings->level == LEVEL_OS ? SIZE_FIRST : by_runs;
}

#define KEEP(arena, vec)                                                                           \
    ((vec)->at = arena_copy((arena), (vec)->at, (vec)->count, sizeof *(vec)->at),                  \
     (vec)->capacity = (vec)->count)

static void keep_results(struct attempt *attempt, const struct program *program,
                         const struct code *code)
{
    struct unit *unit = attempt->unit;
    struct arena *arena = attempt->results;
    struct bytecode *bytecode = &unit->bytecode;

    unit->output = code->assembly;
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
    unit->label_values = ARENA_NEW(arena, uint32_t, unit->input->label_count);
    VEC_EACH (label, &unit->input->exported)
        unit->label_values[*label] = lifted_label_value(unit->input, *label);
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

static size_t bytes_over_limit(const struct unit *unit)
{
    const size_t limit = unit->input->is_runtime ? EVM_CODE_LIMIT : EVM_INITCODE_LIMIT;

    return MAX_OF(unit->bytecode.bytes.count, limit) - limit;
}

/* Code that no weight will fit, such as a test contract, is better left fast. Where that is in
 * doubt, the least weight goes first to find out. */
static void list_weights(struct attempt *attempt, size_t excess)
{
    const struct unit *unit = attempt->unit;
    const size_t own = unit->bytecode.item_pc[unit->output.items.count];
    const bool in_doubt = excess > own / DOUBTFUL_SHARE;
    const float most = MIN_OF(attempt->bytes_per_gas, SHRINK_STEP);

    if (excess == 0 || unit->settings.level == LEVEL_O0 || most <= SIZE_FIRST ||
        (excess > own / HOPELESS_SHARE && most <= 1))
        return;
    if (!in_doubt)
        VEC_PUSH(attempt->results, &attempt->weights, SIZE_FIRST);
    for (float weight = SIZE_FIRST * SHRINK_STEP; 2 * weight <= most;) {
        VEC_PUSH(attempt->results, &attempt->weights, weight);
        weight *= SHRINK_STEP;
    }
    if (in_doubt)
        VEC_PUSH(attempt->results, &attempt->weights, SIZE_FIRST);
}

/* Keeps the first result, and any later one that fits. */
static void conclude(struct attempt *attempt, const struct program *program,
                     const struct code *code)
{
    struct unit *unit = attempt->unit;
    const size_t excess = bytes_over_limit(unit);

    if (excess == 0 || !unit->shrunk) {
        check_code(program, code);
        keep_results(attempt, program, code);
    }
    if (!unit->shrunk)
        list_weights(attempt, excess);
    else if (attempt->bytes_per_gas > SIZE_FIRST ? excess == 0 : excess > 0)
        attempt->weights.count = 0;
    attempt->done = attempt->weights.count == 0;
    if (attempt->done) {
        *unit = attempt->kept;
        return;
    }
    attempt->bytes_per_gas = VEC_POP(&attempt->weights);
    unit->shrunk = true;
}

static uint32_t depth_of(const struct item *item)
{
    if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
        return (item->op - OP_DUP1) % EVM_REACH + 1U;
    if (item->op == OP_DUPN || item->op == OP_SWAPN)
        return item->arg;
    return item->op == ITEM_DUPX || item->op == ITEM_SWAPX ? NO_ID : 0;
}

/* The first item of the input that is out of reach, or NO_ID. */
static uint32_t first_deep_item(const struct unit *unit)
{
    for (uint32_t i = 0; i < unit->input->items.count; i++)
        if (depth_of(&unit->input->items.at[i]) > unit->settings.reach)
            return i;
    return NO_ID;
}

/* If the input has no deep access, then it is the optimiser that caused the spills. */
static unsigned avoidable_setbacks(const struct attempt *attempt)
{
    if (attempt->unit->settings.level == LEVEL_O0)
        return SETBACK_NONE;
    const bool may_thin = attempt->crowded_attempts <= MOST_CROWDED_ATTEMPTS &&
                          first_deep_item(attempt->unit) == NO_ID;
    return (~attempt->setbacks & (SETBACK_HELD | SETBACK_NEEDLESS)) |
           (may_thin ? SETBACK_RELOCATION : 0);
}

static void note_crowding(struct attempt *attempt, const struct program *program,
                          const struct code *code)
{
    const uint32_t count = program->input->items.count;
    const uint8_t bit = 1U << attempt->crowded_attempts;

    if (attempt->crowded == NULL)
        attempt->crowded = ARENA_NEW(attempt->results, uint8_t, count + 1);
    VEC_EACH (id, &program->bottom_up)
        VEC_EACH (spill, &code->functions[*id].spills) {
            const struct function *fn = program->functions.at[*id];

            attempt->crowded[MIN_OF(spill->blocked_origin, count)] |= bit;
            attempt->crowded[MIN_OF(ir_instr(fn, spill->value)->origin, count)] |= bit;
            if (*id != 0)
                attempt->crowded[MIN_OF(ir_exit(fn, fn->entry)->origin, count)] |= bit;
        }
    if (++attempt->crowded_attempts > MOST_CROWDED_ATTEMPTS)
        attempt->crowded = NULL;
}

/* A function that spilled once is spared the passes that crowd it; one that did twice is frozen. */
static void restrain(const struct attempt *attempt, struct function *fn)
{
    unsigned attempts = 0;

    for (uint32_t i = 0; attempt->crowded != NULL && i < fn->instrs.count; i++)
        if (ir_instr(fn, i)->origin != NO_ID)
            attempts |= attempt->crowded[ir_instr(fn, i)->origin];
    fn->crowded = attempts != 0;
    fn->frozen = __builtin_popcount(attempts) > 1 ||
                 ((attempt->setbacks & SETBACK_HELD) != 0 && fn->reaches_recursion);
}

static void build_program(struct attempt *attempt, struct program *program, struct code *code)
{
    struct unit *unit = attempt->unit;

    lift(program, unit->subs);
    if (unit->settings.verify)
        ir_verify(program, "lift");
    inspect(program, "lift", &unit->dump);
    analyse_calls(program);
    code->safety = judge_memory_safety(program);
    if (attempt->overruns) {
        code->safety.reason = UNSAFE_OVERRUN;
        program->memory_safe = false;
    }
    VEC_EACH (id, &program->bottom_up)
        restrain(attempt, program->functions.at[*id]);
    if (unit->settings.level != LEVEL_O0) {
        optimise(program, &unit->dump);
        analyse_calls(program);
        estimate_calls(program);
    }
}

static void run_attempt(void *argument)
{
    struct attempt *attempt = argument;
    struct unit *unit = attempt->unit;
    struct code code = {0};
    struct program program = {
        .arena = &attempt->arena,
        .scratch = &attempt->scratch,
        .input = unit->input,
        .settings = &unit->settings,
        .bytes_per_gas = attempt->bytes_per_gas,
        .tables_allowed = !attempt->no_tables,
    };

    unit->dump = (byte_vec){0};
    build_program(attempt, &program, &code);
    const enum setback setback = generate_code(&program, &code, avoidable_setbacks(attempt));
    attempt->setbacks |= setback;
    if (setback == SETBACK_RELOCATION)
        note_crowding(attempt, &program, &code);
    if (setback != SETBACK_NONE)
        return;
    if (code.placement == PLACEMENT_GUARD && code.safety.reason != SAFE_BY_ASSUMPTION &&
        overrun_meets_slot(&program, &code)) {
        attempt->overruns = true;
        return;
    }
    inspect(&program, "final", &unit->dump);
    unit->output = code.assembly;
    unit->bytecode = (struct bytecode){0};
    if (!assemble(&code.assembly, unit->subs, unit->settings.evm_version, &attempt->arena,
                  &unit->bytecode)) {
        attempt->no_tables = true;
        return;
    }
    conclude(attempt, &program, &code);
}

/* Code that cannot be lifted is still right as it stands, if all that it touches is in reach. */
static void assemble_unlifted(struct unit *unit, struct arena *arena)
{
    struct trap *trap = arena->trap;

    if (first_deep_item(unit) != NO_ID)
        trap_raise(trap, FAULT_INPUT,
                   "%s; and it cannot be assembled as it stands, since it reaches deeper than %u",
                   trap->message, unit->settings.reach);
    unit->unlifted = arena_string(arena, trap->message, strlen(trap->message));
    unit->output = *unit->input;
    unit->dump = (byte_vec){0};
    if (!assemble(unit->input, unit->subs, unit->settings.evm_version, arena, &unit->bytecode))
        trap_raise(trap, FAULT_INPUT, "%s: %s: a label of a table does not fit %d bits",
                   unit->input->path, unit->input->contract, TABLE_ENTRY_BITS);
    unit->label_values = unit->bytecode.label_pc;
    if (unit->settings.report)
        unit->report = report_unit(unit, NULL, NULL, arena);
}

void compile_unit(struct unit *unit, struct arena *arena)
{
    struct attempt attempt = {
        .unit = unit,
        .results = arena,
        .arena = {.trap = arena->trap},
        .scratch = {.trap = arena->trap},
        .bytes_per_gas = first_bytes_per_gas(&unit->settings),
    };
    bool failed = false;

    while (!attempt.done && !failed) {
        failed = !trap_run(arena->trap, run_attempt, &attempt);
        arena_free(&attempt.arena);
        arena_free(&attempt.scratch);
    }
    if (failed && arena->trap->fault != FAULT_UNLIFTABLE)
        trap_rethrow(arena->trap);
    if (failed)
        assemble_unlifted(unit, arena);
}
