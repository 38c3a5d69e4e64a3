/* A variable's definitions, with a candidate phi at each join of their iterated frontier, cut the
 * pre-order of the dominator tree into spans that one of them reaches. A read is a binary search
 * among those spans. A candidate becomes a phi only if an instruction needs it.
 *
 * A point is twice a block's number in that pre-order for its start, and one more for its end. */
#include "ir/ssa.h"

#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/frontier.h"

struct definition {
    uint32_t variable;
    block_id block;
    value_id value;    /* of a phi: NO_ID until it is made */
    uint32_t previous; /* of the same variable, or NO_ID */
    bool is_phi;
    bool is_needed;
};

struct read {
    uint32_t variable;
    block_id block;
    bool at_end;
    value_id placeholder;
    uint32_t source; /* the definition that reaches it, or NO_ID */
};

/* From `start` up to the next span, the variable has this definition, or none for NO_ID. */
struct span {
    uint32_t start;
    uint32_t definition;
};

typedef VEC(struct span) span_vec;

struct variable {
    uint32_t latest;    /* definition, or NO_ID */
    uint32_t last_read; /* or NO_ID */
    value_id model;     /* for its phis, or NO_ID */
    uint32_t first_span;
};

struct ssa {
    struct function *fn;
    struct arena *scratch;
    uint32_t variable_count;
    struct variable *variables; /* and one more, where the last one's spans end */
    VEC(struct definition) definitions;
    VEC(struct read) reads;
    id_vec bounds; /* by block */
    span_vec spans;
    id_vec work;
};

struct ssa *ssa_begin(struct function *fn, uint32_t variable_count)
{
    struct arena *scratch = fn->program->scratch;
    struct ssa *ssa = ARENA_NEW(scratch, struct ssa, 1);

    *ssa = (struct ssa){.fn = fn, .scratch = scratch, .variable_count = variable_count};
    ssa->variables = arena_reserve(scratch, (size_t)variable_count + 1, sizeof(struct variable));
    for (uint32_t i = 0; i < variable_count; i++)
        ssa->variables[i] = (struct variable){NO_ID, NO_ID, NO_ID, 0};
    return ssa;
}

static struct definition *defined_in(const struct ssa *ssa, block_id block, uint32_t variable)
{
    const uint32_t latest = ssa->variables[variable].latest;

    return latest != NO_ID && ssa->definitions.at[latest].block == block
               ? &ssa->definitions.at[latest]
               : NULL;
}

void ssa_define(struct ssa *ssa, block_id block, uint32_t variable, value_id value)
{
    uint32_t *latest = &ssa->variables[variable].latest;

    if (defined_in(ssa, block, variable) == NULL) {
        VEC_PUSH(ssa->scratch, &ssa->definitions,
                 (struct definition){.variable = variable, .block = block, .previous = *latest});
        *latest = ssa->definitions.count - 1;
    }
    ssa->definitions.at[*latest].value = value;
}

static value_id placeholder_for(struct ssa *ssa, block_id block, uint32_t variable, bool at_end)
{
    uint32_t *last = &ssa->variables[variable].last_read;

    if (*last == NO_ID || ssa->reads.at[*last].block != block ||
        ssa->reads.at[*last].at_end != at_end) {
        const value_id placeholder = ir_new_instr(ssa->fn, block, IR_COPY, 0, NULL, NO_ID);

        *last = ir_instr(ssa->fn, placeholder)->aux = ssa->reads.count;
        VEC_PUSH(ssa->scratch, &ssa->reads,
                 (struct read){variable, block, at_end, placeholder, NO_ID});
    }
    return ssa->reads.at[*last].placeholder;
}

value_id ssa_read(struct ssa *ssa, block_id block, uint32_t variable)
{
    const struct definition *own = defined_in(ssa, block, variable);

    return own != NULL ? own->value : placeholder_for(ssa, block, variable, false);
}

value_id ssa_read_last(struct ssa *ssa, block_id block, uint32_t variable)
{
    return placeholder_for(ssa, block, variable, true);
}

static void extend_bounds(struct ssa *ssa)
{
    while (ssa->bounds.count < ssa->fn->blocks.count)
        VEC_PUSH(ssa->scratch, &ssa->bounds, ssa->variable_count);
}

void ssa_bound(struct ssa *ssa, block_id block, uint32_t count)
{
    extend_bounds(ssa);
    ssa->bounds.at[block] = count;
}

void ssa_describe(struct ssa *ssa, uint32_t variable, value_id value)
{
    ssa->variables[variable].model = value;
}

static bool is_reachable(const struct ssa *ssa, block_id block)
{
    return ir_block(ssa->fn, block)->position != NO_ID;
}

/* Nothing is live where no read lies ahead, as in a revert that thousands of checks share. */
static const uint32_t *tighten_bounds(struct ssa *ssa)
{
    uint32_t *bounds = ARENA_NEW(ssa->scratch, uint32_t, ssa->fn->blocks.count);
    bool *seen = ARENA_NEW(ssa->scratch, bool, ssa->fn->blocks.count);

    extend_bounds(ssa);
    VEC_EACH (read, &ssa->reads)
        VEC_PUSH(ssa->scratch, &ssa->work, read->block);
    while (ssa->work.count > 0) {
        const block_id block = VEC_POP(&ssa->work);

        if (seen[block])
            continue;
        seen[block] = true;
        bounds[block] = ssa->bounds.at[block];
        VEC_EACH (pred, &ir_block(ssa->fn, block)->preds)
            VEC_PUSH(ssa->scratch, &ssa->work, *pred);
    }
    return bounds;
}

static uint32_t point_of(const struct ssa *ssa, block_id block, bool at_end)
{
    return 2 * preorder_number(ssa->fn, block) + at_end;
}

static int by_start(const void *left, const void *right)
{
    return ORDER_OF(((const struct span *)left)->start, ((const struct span *)right)->start);
}

/* Ends the open definitions, innermost first, whose subtrees lie before `point`. */
static void close_spans(struct ssa *ssa, id_vec *open, uint32_t point)
{
    while (open->count > 0) {
        const block_id block = ssa->definitions.at[VEC_LAST(open)].block;
        const uint32_t end = 2 * preorder_end(ssa->fn, block);

        if (end > point)
            return;
        open->count--;
        VEC_PUSH(ssa->scratch, &ssa->spans,
                 (struct span){end, open->count > 0 ? VEC_LAST(open) : NO_ID});
    }
}

/* `starts` is room to work in. A lone definition lies on every path, and needs no phi. */
static void find_spans(struct ssa *ssa, struct frontiers *frontiers, uint32_t variable,
                       span_vec *starts)
{
    id_vec *blocks = &ssa->work;

    starts->count = 0;
    for (uint32_t i = ssa->variables[variable].latest; i != NO_ID;
         i = ssa->definitions.at[i].previous) {
        const block_id block = ssa->definitions.at[i].block;

        if (is_reachable(ssa, block)) {
            VEC_PUSH(ssa->scratch, blocks, block);
            VEC_PUSH(ssa->scratch, starts, (struct span){point_of(ssa, block, true), i});
        }
    }
    if (blocks->count > 1)
        iterate_frontier(frontiers, variable, blocks);
    for (uint32_t i = starts->count; i < blocks->count; i++) {
        VEC_PUSH(ssa->scratch, starts,
                 (struct span){point_of(ssa, blocks->at[i], false), ssa->definitions.count});
        VEC_PUSH(ssa->scratch, &ssa->definitions,
                 (struct definition){variable, blocks->at[i], NO_ID, NO_ID, .is_phi = true});
    }
    VEC_SORT(starts, by_start);

    id_vec *open = &ssa->work;
    open->count = 0;
    VEC_EACH (span, starts) {
        close_spans(ssa, open, span->start);
        VEC_PUSH(ssa->scratch, open, span->definition);
        VEC_PUSH(ssa->scratch, &ssa->spans, *span);
    }
    close_spans(ssa, open, NO_ID);
}

static uint32_t definition_at(const struct ssa *ssa, uint32_t variable, block_id block, bool at_end)
{
    const uint32_t point = point_of(ssa, block, at_end);
    const uint32_t first = ssa->variables[variable].first_span;
    uint32_t low = first;

    for (uint32_t high = ssa->variables[variable + 1].first_span; low < high;) {
        const uint32_t middle = low + (high - low) / 2;

        if (ssa->spans.at[middle].start <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low > first ? ssa->spans.at[low - 1].definition : NO_ID;
}

static void find_sources(struct ssa *ssa)
{
    struct frontiers frontiers = find_frontiers(ssa->fn, tighten_bounds(ssa));
    span_vec starts = {0};

    for (uint32_t variable = 0; variable < ssa->variable_count; variable++) {
        if (ssa->variables[variable].last_read != NO_ID)
            find_spans(ssa, &frontiers, variable, &starts);
        ssa->variables[variable + 1].first_span = ssa->spans.count;
    }
    VEC_EACH (read, &ssa->reads)
        if (is_reachable(ssa, read->block))
            read->source = definition_at(ssa, read->variable, read->block, read->at_end);
}

static void need_definition(struct ssa *ssa, uint32_t variable, uint32_t index)
{
    if (index == NO_ID)
        ir_fail(ssa->fn, "ssa", "variable %u is read where no definition reaches", variable);
    if (!ssa->definitions.at[index].is_needed)
        VEC_PUSH(ssa->scratch, &ssa->work, index);
    ssa->definitions.at[index].is_needed = true;
}

static void need_value(struct ssa *ssa, value_id value)
{
    if (ir_op(ssa->fn, value) != IR_COPY || ir_instr(ssa->fn, value)->arg_count > 0)
        return;
    const struct read *read = &ssa->reads.at[ir_instr(ssa->fn, value)->aux];
    need_definition(ssa, read->variable, read->source);
}

static void find_needs(struct ssa *ssa)
{
    const struct function *fn = ssa->fn;

    VEC_EACH (id, &fn->order)
        for (uint32_t i = 0; i < block_length(ir_block(fn, *id)); i++) {
            const struct instr *instr = ir_instr(fn, block_value(ir_block(fn, *id), i));

            for (uint32_t k = 0; k < instr->arg_count; k++)
                need_value(ssa, instr->args[k]);
        }
    while (ssa->work.count > 0) {
        const struct definition *needed = &ssa->definitions.at[VEC_POP(&ssa->work)];

        if (!needed->is_phi)
            need_value(ssa, needed->value);
        else
            VEC_EACH (pred, &ir_block(fn, needed->block)->preds)
                need_definition(ssa, needed->variable,
                                definition_at(ssa, needed->variable, *pred, true));
    }
}

static id_vec make_phis(struct ssa *ssa)
{
    struct function *fn = ssa->fn;
    id_vec phis = {0};

    VEC_EACH (each, &ssa->definitions) {
        if (!each->is_phi || !each->is_needed)
            continue;
        const value_id model = ssa->variables[each->variable].model;
        each->value = ir_new_phi(fn, each->block, ir_block(fn, each->block)->location);
        VEC_PUSH(ssa->scratch, &phis, each->value);
        if (model != NO_ID) {
            ir_instr(fn, each->value)->location = ir_instr(fn, model)->location;
            ir_instr(fn, each->value)->debug = ir_instr(fn, model)->debug;
        }
    }
    VEC_EACH (each, &ssa->definitions) {
        const id_vec *preds = &ir_block(fn, each->block)->preds;

        for (uint32_t i = 0; each->is_phi && each->is_needed && i < preds->count; i++)
            ir_instr(fn, each->value)->args[i] =
                ssa->definitions.at[definition_at(ssa, each->variable, preds->at[i], true)].value;
    }
    return phis;
}

void ssa_finish(struct ssa *ssa)
{
    ir_canonicalise(ssa->fn);
    if (ssa->reads.count == 0)
        return;
    find_sources(ssa);
    find_needs(ssa);
    const id_vec phis = make_phis(ssa);
    VEC_EACH (read, &ssa->reads) {
        if (read->source != NO_ID && ssa->definitions.at[read->source].value != NO_ID)
            ir_replace(ssa->fn, read->placeholder, ssa->definitions.at[read->source].value);
        else
            ir_delete(ssa->fn, read->placeholder);
    }
    remove_trivial_phis(ssa->fn, &phis);
    ir_canonicalise(ssa->fn);
}
