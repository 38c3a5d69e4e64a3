#include "compile/course.h"

#include "analysis/calls.h"
#include "analysis/frequency.h"

static const float SIZE_FIRST = 1.0F / 64; /* bytes_per_gas at -Os, and the least otherwise */
static const float SHRINK_STEP = 4;

enum {
    MOST_CROWDED_ATTEMPTS = 2,
    HOPELESS_SHARE = 3, /* no weight saves one part in this many of the code at 200 runs */
    DOUBTFUL_SHARE = 16
};

struct course first_course(const struct compiled *unit, struct arena *arena)
{
    const float by_runs = MAX_OF((float)unit->settings.runs / DEPLOY_GAS_PER_BYTE, SIZE_FIRST);

    return (struct course){.unit = unit,
                           .arena = arena,
                           .bytes_per_gas =
                               unit->settings.level == LEVEL_OS ? SIZE_FIRST : by_runs};
}

size_t bytes_over_limit(const struct compiled *unit)
{
    const size_t limit = unit->input->is_runtime ? EVM_CODE_LIMIT : EVM_INITCODE_LIMIT;

    return MAX_OF(unit->bytecode.bytes.count, limit) - limit;
}

/* Code that no weight will fit, such as a test contract, is better left fast. Where that is in
 * doubt, the least weight goes first to find out. */
static void list_weights(struct course *course, size_t excess)
{
    const struct compiled *unit = course->unit;
    const size_t own = unit->bytecode.item_pc[unit->output.items.count];
    const bool in_doubt = excess > own / DOUBTFUL_SHARE;
    const float most = MIN_OF(course->bytes_per_gas, SHRINK_STEP);

    if (excess == 0 || unit->settings.level == LEVEL_O0 || most <= SIZE_FIRST ||
        (excess > own / HOPELESS_SHARE && most <= 1))
        return;
    if (!in_doubt)
        VEC_PUSH(course->arena, &course->weights, SIZE_FIRST);
    for (float weight = SIZE_FIRST * SHRINK_STEP; 2 * weight <= most;) {
        VEC_PUSH(course->arena, &course->weights, weight);
        weight *= SHRINK_STEP;
    }
    if (in_doubt)
        VEC_PUSH(course->arena, &course->weights, SIZE_FIRST);
}

bool try_another_weight(struct course *course)
{
    const size_t excess = bytes_over_limit(course->unit);

    if (!course->shrinking)
        list_weights(course, excess);
    else if (course->bytes_per_gas > SIZE_FIRST ? excess == 0 : excess > 0)
        course->weights.count = 0;
    if (course->weights.count == 0)
        return false;
    course->bytes_per_gas = VEC_POP(&course->weights);
    course->shrinking = true;
    return true;
}

static uint32_t depth_of(const struct item *item)
{
    if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
        return (item->op - OP_DUP1) % EVM_REACH + 1U;
    if (item->op == OP_DUPN || item->op == OP_SWAPN)
        return item->arg;
    return item->op == ITEM_DUPX || item->op == ITEM_SWAPX ? NO_ID : 0;
}

bool has_deep_access(const struct compiled *unit)
{
    if (unit->input->assembly == NULL)
        return true;
    VEC_EACH (item, &unit->input->assembly->items)
        if (depth_of(item) > unit->settings.reach)
            return true;
    return false;
}

/* If the input has no deep access, then it is the optimiser that caused the spills. */
unsigned avoidable_setbacks(const struct course *course)
{
    if (course->unit->settings.level == LEVEL_O0)
        return SETBACK_NONE;
    const bool may_thin =
        course->crowded_attempts <= MOST_CROWDED_ATTEMPTS && !has_deep_access(course->unit);
    return (~course->setbacks & (SETBACK_HELD | SETBACK_NEEDLESS | SETBACK_PEAK)) |
           (may_thin ? SETBACK_RELOCATION : 0);
}

static void note_crowding(struct course *course, const struct program *program,
                          const struct code *code)
{
    const uint32_t count = program->source.locations.count;
    const uint8_t bit = 1U << course->crowded_attempts;

    if (course->crowded == NULL)
        course->crowded = ARENA_NEW(course->arena, uint8_t, count + 1);
    VEC_EACH (id, &program->bottom_up)
        VEC_EACH (spill, &code->functions[*id].spills) {
            const struct function *fn = program->functions.at[*id];

            course->crowded[MIN_OF(spill->blocked_location, count)] |= bit;
            course->crowded[MIN_OF(ir_instr(fn, spill->value)->location, count)] |= bit;
            if (*id != 0)
                course->crowded[MIN_OF(ir_terminator(fn, fn->entry)->location, count)] |= bit;
        }
    if (++course->crowded_attempts > MOST_CROWDED_ATTEMPTS)
        course->crowded = NULL;
}

void note_setback(struct course *course, enum setback setback, const struct program *program,
                  const struct code *code)
{
    course->setbacks |= setback;
    if (setback == SETBACK_RELOCATION)
        note_crowding(course, program, code);
}

/* The lifter gives the input's height only at calls, so this falls short of the true peak. Paths
 * that fail are left out. Callees come first, except in a cycle, where only the call counts. */
static uint32_t input_peak(struct function *fn)
{
    uint32_t peak = 0;

    if (!summary_of(fn)->under_recursion)
        return 0;
    estimate_frequency(fn);
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            const struct instr *call = ir_instr(fn, *each);

            if (call->op != IR_CALL || is_cold(fn, *id))
                continue;
            const struct function *callee = ir_callee(fn, call);
            const uint32_t passed =
                call->arg_count + summary_of(callee)->returns + 1; /* with the target */
            const uint32_t inside =
                summary_of(callee)->component != summary_of(fn)->component ? callee->input_peak : 0;
            peak = MAX_OF(peak, call->height + MAX_OF(passed, inside));
        }
    return peak;
}

/* A function that spilled once is spared the passes that crowd it; one that did twice is frozen. */
void restrain_function(const struct course *course, struct function *fn)
{
    unsigned attempts = 0;

    for (uint32_t i = 0; course->crowded != NULL && i < fn->instrs.count; i++)
        if (ir_instr(fn, i)->location != NO_ID)
            attempts |= course->crowded[ir_instr(fn, i)->location];
    fn->crowded = attempts != 0;
    fn->frozen = __builtin_popcount(attempts) > 1 ||
                 ((course->setbacks & SETBACK_HELD) != 0 && summary_of(fn)->reaches_recursion) ||
                 ((course->setbacks & SETBACK_PEAK) != 0 && summary_of(fn)->under_recursion);
    fn->input_peak = input_peak(fn);
}
