/* The passes that use ranges. Across calls, results are gathered from the callees up, and then
 * arguments from the callers down as each is edited. A cycle of calls carries no arguments. */
#include "analysis/calls.h"
#include "ir/pass.h"
#include "opt/scalar/simplify.h"

static bool rewrite_with_ranges(struct function *fn, struct range_summary *summaries)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct range_analysis analysis = start_range_analysis(fn, summaries);

    analyse_loop_ranges(&analysis);
    analysis.gathers_arguments = summaries != NULL;
    const bool changed = rewrite_function(fn, &simplifying_rules, &analysis);
    arena_release(fn->program->scratch, mark);
    return changed;
}

/* Does what `simplify` does, knowing the ranges, bits and order of values from their
 * definitions and from the branches above them. This is what removes checks and masks. */
static bool propagate_ranges(struct function *fn)
{
    return rewrite_with_ranges(fn, NULL);
}

const struct pass local_ranges_pass = {"ranges", .on_function = propagate_ranges};

static void summarise(struct function *fn, struct range_summary *summaries)
{
    struct arena *scratch = fn->program->scratch;

    summaries[fn->id] = (struct range_summary){
        .params = ARENA_NEW(scratch, struct range_union, fn->params.count),
        .results = ARENA_NEW(scratch, struct range_union, fn->result_count),
        .accepted = ARENA_NEW(scratch, struct range_union, fn->params.count),
    };
    if (!summary_of(fn)->returns || fn->params.count + fn->result_count == 0)
        return;
    const struct arena_mark mark = arena_mark(scratch);
    struct range_analysis analysis = start_range_analysis(fn, summaries);
    analysis.gathers_results = analysis.is_last_walk = true;
    analyse_ranges(&analysis, NULL, NULL);
    arena_release(scratch, mark);
    summaries[fn->id].has_results = true;
}

static void hint_ranges(const struct function *fn, enum hint_kind kind,
                        const struct range_union *seen, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (seen[i].any)
            ir_hint(fn, range_hint(kind, i, &seen[i].range));
}

static void hint_summary(const struct function *fn, const struct range_summary *summary)
{
    hint_ranges(fn, HINT_ARGUMENT, summary->params, summary->has_params ? fn->params.count : 0);
    hint_ranges(fn, HINT_ACCEPTED, summary->accepted, fn->params.count);
    hint_ranges(fn, HINT_RESULT, summary->results, fn->result_count);
}

/* The same for every reachable function, with the ranges of arguments and results carried across
 * calls, at about the same cost. */
static bool propagate_ranges_across_calls(struct program *program)
{
    struct range_summary *summaries =
        ARENA_NEW(program->scratch, struct range_summary, program->functions.count);
    bool changed = false;

    VEC_EACH (id, &program->bottom_up)
        summarise(program->functions.at[*id], summaries);
    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        struct function *fn = program->functions.at[program->bottom_up.at[i]];

        summaries[fn->id].has_params = !summary_of(fn)->recursive;
        hint_summary(fn, &summaries[fn->id]);
        changed |= rewrite_with_ranges(fn, summaries);
    }
    return changed;
}

const struct pass ranges_pass = {"ranges", .on_program = propagate_ranges_across_calls};
