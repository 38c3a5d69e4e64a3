/* Tarjan's strongly connected components over the call graph, and a summary of each function. */
#include "analysis/calls.h"

#include "analysis/effects.h"

const struct summary cautious_summary = {
    .recursive = true,
    .reaches_recursion = true,
    .returns = true,
    .may_succeed = true,
    .reads_gas = true,
    .reads = STATE_ALL,
    .writes = STATE_ALL,
    .frequency = 1,
};

struct summary *edit_summary(struct function *fn)
{
    if (fn->analyses.summary == NULL)
        fn->analyses.summary =
            arena_copy(fn->program->arena, &cautious_summary, 1, sizeof cautious_summary);
    return fn->analyses.summary;
}

struct visit {
    id_vec callees;  /* one for each call site */
    uint32_t tried;  /* callees visited so far */
    uint32_t number; /* in order of discovery, from 1 */
    uint32_t low;
    bool done; /* its component is complete */
};

struct search {
    struct program *program;
    struct visit *visits;
    id_vec path;
    id_vec open; /* discovered, and in no component yet */
    uint32_t discovered;
    uint32_t components;
};

/* Starts the summary with what the function does itself. */
static void discover(struct search *search, function_id id)
{
    struct arena *scratch = search->program->scratch;
    struct function *fn = search->program->functions.at[id];
    struct summary *own = edit_summary(fn);
    struct visit *visit = &search->visits[id];

    visit->number = visit->low = ++search->discovered;
    VEC_PUSH(scratch, &search->path, id);
    VEC_PUSH(scratch, &search->open, id);
    own->call_count = 0;
    own->reads = own->writes = 0;
    own->returns = own->may_succeed = own->reads_gas = own->under_recursion = false;
    own->removable = true;
    VEC_EACH (block_at, &fn->order) {
        const struct block *block = ir_block(fn, *block_at);

        for (uint32_t i = 0; i <= block->body.count; i++) {
            const struct instr *instr = ir_instr(fn, ir_listed(block, i));

            if (instr->op == IR_CALL) {
                VEC_PUSH(scratch, &visit->callees, instr->aux);
                continue;
            }
            own->may_succeed |= may_succeed(fn, instr);
            own->reads_gas |= may_read_gas(fn, instr);
            own->reads |= instr_reads(fn, instr);
            own->writes |= instr_writes(fn, instr);
            own->removable &= !op_has(instr->op, TRAIT_KEPT | TRAIT_HALTS);
        }
        own->returns |= ir_op(fn, block->terminator) == IR_LEAVE;
        VEC_EACH (succ, &block->succs)
            own->removable &= ir_block(fn, *succ)->position > block->position;
    }
    own->removable &= own->returns && own->writes == 0;
}

/* The members of a component share one summary, which takes in all their callees'. */
static void close_component(struct search *search, function_id root)
{
    struct program *program = search->program;
    const uint32_t first = program->bottom_up.count;
    struct summary sum = {.removable = true};

    for (function_id id = NO_ID; id != root;) {
        id = VEC_POP(&search->open);
        edit_summary(program->functions.at[id])->component = search->components;
        search->visits[id].done = true;
        VEC_PUSH(program->arena, &program->bottom_up, id);
    }
    for (uint32_t i = first; i < program->bottom_up.count; i++) {
        const id_vec *callees = &search->visits[program->bottom_up.at[i]].callees;

        for (uint32_t k = 0; k <= callees->count; k++) {
            const bool is_call = k < callees->count;
            struct summary *part = edit_summary(
                program->functions.at[is_call ? callees->at[k] : program->bottom_up.at[i]]);
            const bool inside = part->component == search->components;

            part->call_count += is_call;
            sum.recursive |= is_call && inside;
            sum.reaches_recursion |= !inside && part->reaches_recursion;
            sum.reads |= part->reads;
            sum.writes |= part->writes;
            sum.may_succeed |= part->may_succeed;
            sum.reads_gas |= part->reads_gas;
            sum.removable &= part->removable;
        }
    }
    for (uint32_t i = first; i < program->bottom_up.count; i++) {
        struct summary *own = edit_summary(program->functions.at[program->bottom_up.at[i]]);

        own->recursive = sum.recursive;
        own->reaches_recursion = sum.recursive || sum.reaches_recursion;
        own->reads = sum.reads;
        own->writes = sum.writes;
        own->may_succeed = sum.may_succeed;
        own->reads_gas = sum.reads_gas;
        own->removable = sum.removable && !sum.recursive;
    }
    search->components++;
}

static void mark_callees_of_recursion(const struct search *search)
{
    const struct program *program = search->program;

    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        struct summary *own = edit_summary(program->functions.at[program->bottom_up.at[i]]);

        own->under_recursion |= own->recursive;
        VEC_EACH (callee, &search->visits[program->bottom_up.at[i]].callees)
            edit_summary(program->functions.at[*callee])->under_recursion |= own->under_recursion;
    }
}

void analyse_calls(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct search search = {
        .program = program,
        .visits = ARENA_NEW(program->scratch, struct visit, program->functions.count),
    };

    program->bottom_up.count = 0;
    discover(&search, 0);
    while (search.path.count > 0) {
        const function_id id = VEC_LAST(&search.path);
        struct visit *visit = &search.visits[id];

        if (visit->tried == visit->callees.count) {
            search.path.count--;
            if (visit->low == visit->number)
                close_component(&search, id);
            continue;
        }
        const struct visit *callee = &search.visits[visit->callees.at[visit->tried]];
        if (callee->number == 0) {
            discover(&search, visit->callees.at[visit->tried]);
            continue;
        }
        if (!callee->done)
            visit->low = MIN_OF(visit->low, callee->low);
        visit->tried++;
    }
    mark_callees_of_recursion(&search);
    arena_release(program->scratch, mark);
}
