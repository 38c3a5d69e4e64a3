/* The optimiser's pipeline, and the driver that runs it.
 *
 * A run of rows that work on functions is a sweep: each function goes through all of them before
 * its callers do, so a callee is as small as it will get when it is considered for inlining. The
 * call graph and its frequencies are fresh at the start of each sweep and of each whole-program
 * row. */
#include "opt/optimise.h"

#include <string.h>

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "opt/flow/flow.h"
#include "opt/memory/memory.h"
#include "opt/scalar/scalar.h"

enum pass_id {
    SIMPLIFY,
    DEAD_CODE,
    RANGES,
    LOWER,
    LOADS,
    STORES,
    GATHER,
    SPREAD,
    HEAP_START,
    HALTS,
    CLEAN,
    INLINE,
    ABSORB,
    SPECIALISE,
    SIGNATURES,
    MERGE_FUNCTIONS,
    MERGE_BLOCKS,
    THREAD,
    UNROLL,
    COUNTERS,
    ROTATE,
    HOIST,
    SINK,
    TAILS,
    CONVERT,
    SWITCHES,
    OUTLINE,
    COPY_LOOPS,
    PASS_COUNT
};

_Static_assert(PASS_COUNT <= 32, "the driver keeps a bit for each pass");

struct pass {
    const char *name;
    bool (*on_function)(struct function *fn); /* one of these two is set */
    bool (*on_program)(struct program *program);
    bool repeats; /* it may find more in a function that has not changed since its last run */
    bool crowds;  /* it keeps more values live at once */
};

static const struct pass passes[PASS_COUNT] = {
    [SIMPLIFY] = {"simplify", .on_function = simplify_function},
    [DEAD_CODE] = {"dead-code", .on_function = remove_dead_code},
    [RANGES] = {"ranges", .on_program = propagate_ranges_across_calls},
    [LOWER] = {"lower", .on_function = lower_for_cost},
    [LOADS] = {"loads", .on_function = forward_loads, .crowds = true},
    [STORES] = {"stores", .on_function = remove_dead_stores},
    [GATHER] = {"gather", .on_function = merge_store_runs},
    [SPREAD] = {"spread", .on_function = spread_addresses},
    [HEAP_START] = {"heap-start", .on_function = sink_heap_start},
    [HALTS] = {"halts", .on_function = rebase_halts},
    [CLEAN] = {"clean", .on_function = clean_blocks},
    [INLINE] = {"inline", .on_function = inline_calls, .crowds = true, .repeats = true},
    [ABSORB] = {"absorb", .on_program = absorb_functions},
    [SPECIALISE] = {"specialise", .on_program = specialise_functions},
    [SIGNATURES] = {"signatures", .on_program = trim_signatures},
    [MERGE_FUNCTIONS] = {"merge-functions", .on_program = merge_functions},
    [MERGE_BLOCKS] = {"merge-blocks", .on_function = merge_blocks},
    [THREAD] = {"thread", .on_function = thread_jumps, .repeats = true},
    [UNROLL] = {"unroll", .on_function = unroll_loops, .repeats = true},
    [COUNTERS] = {"counters", .on_function = reduce_counters},
    [ROTATE] = {"rotate", .on_function = rotate_loops},
    [HOIST] = {"hoist", .on_function = hoist_invariants, .crowds = true},
    [SINK] = {"sink", .on_function = sink_values},
    [TAILS] = {"tails", .on_function = duplicate_tails},
    [CONVERT] = {"convert", .on_function = convert_branches},
    [SWITCHES] = {"switches", .on_function = rebuild_switches},
    [COPY_LOOPS] = {"copy-loops", .on_function = replace_copy_loops},
    [OUTLINE] = {"outline", .on_program = outline_halts},
};

// clang-format off
static const enum pass_id pipeline[] = {
    /* Equal functions are merged before inlining can make them differ. */
    SIMPLIFY, DEAD_CODE, CLEAN,
    MERGE_FUNCTIONS, SIGNATURES,

    /* Inline, and fold what that exposes. */
    INLINE, CLEAN, SIMPLIFY, THREAD, CLEAN, LOADS, SIMPLIFY, STORES, DEAD_CODE, HALTS,
    DEAD_CODE, MERGE_BLOCKS, CLEAN,
    MERGE_FUNCTIONS, SPECIALISE, SIGNATURES, ABSORB, RANGES,

    /* Again, now that the checks which ranges remove no longer count against a callee. */
    DEAD_CODE, CLEAN, INLINE, CLEAN, SIMPLIFY, THREAD, CLEAN, UNROLL, SIMPLIFY, CLEAN, UNROLL,
    SIMPLIFY, CLEAN, LOADS, SIMPLIFY, STORES, DEAD_CODE, HALTS, DEAD_CODE, MERGE_BLOCKS,
    CLEAN, COPY_LOOPS, SIGNATURES, ABSORB, RANGES,

    /* What follows hides conditions from the analysis of ranges. */
    DEAD_CODE, CLEAN, THREAD, CLEAN, CONVERT, CLEAN, COUNTERS, ROTATE, SIMPLIFY, CLEAN, LOADS,
    HOIST, SIMPLIFY, DEAD_CODE, MERGE_BLOCKS, CLEAN, GATHER, TAILS, SIMPLIFY, CLEAN,
    SWITCHES, DEAD_CODE, SINK, CLEAN,
    OUTLINE,

    /* Simplifying would undo the final forms. */
    MERGE_BLOCKS, CLEAN, DEAD_CODE, CLEAN, LOWER, CLEAN, HEAP_START, SPREAD, DEAD_CODE,
};
// clang-format on

struct driver {
    struct program *program;
    byte_vec *dump;
    uint32_t enabled; /* a bit for each pass */
    id_vec settled;   /* by function: a bit for each pass that has seen it as it is now */
    bool stale;       /* something changed since the call graph was analysed */
};

static bool is_dumped(const struct driver *driver, enum pass_id id)
{
    const char *wanted = driver->program->settings->dump;

    return wanted != NULL && strcmp(wanted, passes[id].name) == 0;
}

static void refresh(struct driver *driver)
{
    struct program *program = driver->program;

    while (driver->settled.count < program->functions.count)
        VEC_PUSH(program->arena, &driver->settled, 0);
    if (!driver->stale)
        return;
    analyse_calls(program);
    estimate_calls(program);
    driver->stale = false;
}

static void run_on_program(struct driver *driver, enum pass_id id)
{
    struct program *program = driver->program;

    if ((driver->enabled >> id & 1) == 0)
        return;
    refresh(driver);
    if (passes[id].on_program(program)) {
        driver->stale = true;
        VEC_EACH (each, &driver->settled)
            *each = 0;
    }
    if (program->settings->verify)
        ir_verify(program, passes[id].name);
    if (is_dumped(driver, id))
        ir_dump(program, program->arena, driver->dump);
}

static bool run_on_function(struct driver *driver, enum pass_id id, struct function *fn)
{
    uint32_t *settled = &driver->settled.at[fn->id];

    if ((driver->enabled >> id & 1) == 0 || (fn->crowded && passes[id].crowds))
        return false;
    const bool changed = (*settled >> id & 1) == 0 && passes[id].on_function(fn);
    *settled = (changed ? 0 : *settled) | (uint32_t)!passes[id].repeats << id;
    if (changed && fn->program->settings->verify)
        ir_verify_function(fn, passes[id].name);
    if (is_dumped(driver, id))
        ir_dump_function(fn, fn->program->arena, driver->dump);
    return changed;
}

/* A function that changed is compacted, since its callers measure and copy it by its arrays. */
static void sweep(struct driver *driver, const enum pass_id *rows, size_t count)
{
    struct program *program = driver->program;

    refresh(driver);
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];
        bool changed = driver->settled.at[*id] == 0;

        if (*id != 0 && summary_of(fn)->call_count == 0)
            continue;
        for (size_t i = 0; i < count; i++)
            changed |= run_on_function(driver, rows[i], fn);
        if (changed)
            ir_compact(fn);
        driver->stale |= changed;
    }
}

void optimise(struct program *program, byte_vec *dump)
{
    struct driver driver = {.program = program, .dump = dump, .stale = true};

    for (uint32_t id = 0; id < PASS_COUNT; id++)
        driver.enabled |= (uint32_t)settings_enable(program->settings, passes[id].name) << id;
    for (size_t row = 0; row < COUNT_OF(pipeline);) {
        size_t end = row;

        while (end < COUNT_OF(pipeline) && passes[pipeline[end]].on_function != NULL)
            end++;
        if (end > row)
            sweep(&driver, &pipeline[row], end - row);
        else
            run_on_program(&driver, pipeline[end++]);
        row = end;
    }
    refresh(&driver);
}

const char *optimiser_pass_name(uint32_t index)
{
    return index < PASS_COUNT ? passes[index].name : NULL;
}
