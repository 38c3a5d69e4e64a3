#include "compile/retry.h"

#include "analysis/frequency.h"
#include "analysis/pressure.h"

/* The range of bytes_per_gas. More would save next to no gas, and bloat the paths that fail. */
static const float SIZE_FIRST = 1.0F / 64;
static const float GAS_FIRST = 8;
static const float SHRINK_STEP = 4;

enum {
    MOST_RESTRAINED_ATTEMPTS = 3,
    HOPELESS_SHARE = 3, /* no weight saves one part in this many of the code at 200 runs */
    DOUBTFUL_SHARE = 16
};

/* Creation code runs once for each time that it is paid for. */
struct retry first_attempt(const struct compiled *unit, struct arena *arena)
{
    const struct settings *settings = &unit->settings;
    const bool is_runtime = unit->input->is_runtime;
    const float runs = is_runtime ? (float)settings->runs : 1;
    const float by_runs =
        MAX_OF(runs / (float)code_byte_gas(settings->evm_version, is_runtime), SIZE_FIRST);

    return (struct retry){
        .arena = arena,
        .reoptimises = true,
        .bytes_per_gas = settings->level == LEVEL_OS ? SIZE_FIRST : MIN_OF(by_runs, GAS_FIRST)};
}

struct retry *copy_retry(const struct retry *retry, const struct program *program,
                         struct arena *arena)
{
    struct retry *copy = ARENA_NEW(arena, struct retry, 1);

    *copy = (struct retry){arena,
                           retry->met,
                           true,
                           retry->relocates,
                           retry->bytes_per_gas,
                           .pressure_attempts = retry->pressure_attempts};
    if (retry->spilled_at != NULL)
        copy->spilled_at =
            arena_copy(arena, retry->spilled_at, program->source.locations.count + 1, 1);
    return copy;
}

size_t bytes_over_limit(const struct compiled *unit)
{
    const size_t limit = code_size_limit(unit->settings.evm_version, unit->input->is_runtime);

    return MAX_OF(unit->bytecode.bytes.count, limit) - limit;
}

/* Code that no weight will fit, such as a test contract, is better left fast. Where that is in
 * doubt, the least weight goes first to find out. */
static void list_weights(struct retry *retry, const struct compiled *unit, size_t excess)
{
    const size_t own = unit->bytecode.item_pc[unit->output.items.count];
    const bool in_doubt = excess > own / DOUBTFUL_SHARE;
    const float most = MIN_OF(retry->bytes_per_gas, SHRINK_STEP);

    if (excess == 0 || unit->settings.level == LEVEL_O0 || most <= SIZE_FIRST ||
        (excess > own / HOPELESS_SHARE && most <= 1))
        return;
    if (!in_doubt)
        VEC_PUSH(retry->arena, &retry->weights, SIZE_FIRST);
    for (float weight = SIZE_FIRST * SHRINK_STEP; 2 * weight <= most;) {
        VEC_PUSH(retry->arena, &retry->weights, weight);
        weight *= SHRINK_STEP;
    }
    if (in_doubt)
        VEC_PUSH(retry->arena, &retry->weights, SIZE_FIRST);
}

bool try_another_weight(struct retry *retry, const struct compiled *unit)
{
    const size_t excess = bytes_over_limit(unit);

    if (!has_met(retry, RETRY_SIZE)) {
        retry->first_excess = excess;
        list_weights(retry, unit, excess);
    } else if (retry->bytes_per_gas > SIZE_FIRST ? excess == 0 : excess > 0) {
        retry->weights.count = 0;
    } else if (excess >= retry->first_excess) {
        /* Where a small step saves nothing, only the largest is worth its time. */
        retry->weights.count = MIN_OF(retry->weights.count, 1U);
    }
    if (retry->weights.count == 0)
        return false;
    retry->bytes_per_gas = VEC_POP(&retry->weights);
    return true;
}

bool may_restrain(const struct retry *retry)
{
    return retry->pressure_attempts <= MOST_RESTRAINED_ATTEMPTS;
}

/* Functions come and go, so they are known by the locations in them. If no restraint has helped,
 * the last attempt has none. */
static void note_spills(struct retry *retry, const struct program *program, const struct code *code)
{
    const uint32_t count = program->source.locations.count;
    const uint8_t bit = 1U << retry->pressure_attempts++;

    if (retry->spilled_at == NULL)
        retry->spilled_at = ARENA_NEW(retry->arena, uint8_t, count + 1);
    VEC_EACH (id, &program->bottom_up)
        VEC_EACH (spill, &code->functions[*id].spills) {
            const struct function *fn = program->functions.at[*id];

            retry->spilled_at[MIN_OF(spill->blocked_location, count)] |= bit;
            retry->spilled_at[MIN_OF(ir_instr(fn, spill->value)->location, count)] |= bit;
            if (*id != 0)
                retry->spilled_at[MIN_OF(ir_terminator(fn, fn->entry)->location, count)] |= bit;
        }
    if (!may_restrain(retry))
        retry->spilled_at = NULL;
}

void prepare_retry(struct retry *retry, enum retry_reason reason, const struct program *program,
                   const struct code *code)
{
    retry->met |= 1U << reason;
    retry->relocates = reason == RETRY_RELOCATE;
    retry->reoptimises = reason != RETRY_RELOCATE && reason != RETRY_NEEDLESS;
    if (reason == RETRY_PRESSURE)
        note_spills(retry, program, code);
}

/* A function that spilled once is not inlined. One that did twice is spared the passes that keep
 * many more values live, and after that all that extend a live range. */
static unsigned forbidden_growth(const struct retry *retry, const struct function *fn)
{
    const bool too_high = (has_met(retry, RETRY_HEIGHT) && summary_of(fn)->reaches_recursion) ||
                          (has_met(retry, RETRY_PEAK) && summary_of(fn)->under_recursion);
    unsigned attempts = 0;

    for (uint32_t i = 0; retry->spilled_at != NULL && i < fn->instrs.count; i++)
        if (ir_instr(fn, i)->location < fn->program->source.locations.count)
            attempts |= retry->spilled_at[ir_instr(fn, i)->location];
    const int count = __builtin_popcount(attempts);

    return (count > 0 ? GROW_IN_CALLER : 0) | (count > 1 ? GROW_MANY : 0) |
           (count > 2 || too_high ? GROW_LOCALLY : 0);
}

void restrain_program(const struct retry *retry, struct program *program)
{
    program->bytes_per_gas = retry->bytes_per_gas;
    program->tables_allowed = !has_met(retry, RETRY_TABLES);
    if (has_met(retry, RETRY_OVERRUN))
        program->memory_safe = false;
    if (retry->spilled_at == NULL && !has_met(retry, RETRY_HEIGHT) && !has_met(retry, RETRY_PEAK))
        return;
    analyse_calls(program);
    estimate_calls(program);
    VEC_EACH (id, &program->bottom_up)
        program->functions.at[*id]->forbidden_growth =
            (uint8_t)forbidden_growth(retry, program->functions.at[*id]);
}
