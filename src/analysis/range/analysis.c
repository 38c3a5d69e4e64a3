/* The walk that keeps ranges by scope. It is pessimistic: every range is true as soon as it is
 * written, and a second walk only narrows what the first found for the loops. */
#include "analysis/range/analysis.h"

#include "analysis/loops.h"
#include "ir/dominators.h"

enum {
    REFRESH_DEPTH = 3, /* how far back a range looks for operands that have narrowed */
    UNSEEN_DEPTH = 2,  /* and for one that the walk has not reached */
};

void add_to_union(struct range_union *seen, const struct range *range)
{
    if (seen->any)
        range_join(&seen->range, range);
    else
        *seen = (struct range_union){*range, true};
}

void extend_facts(struct range_analysis *analysis, uint32_t count)
{
    VEC_RESERVE(analysis->scratch, &analysis->values, count);
    while (analysis->values.count < count) {
        struct range_facts *facts = &analysis->values.at[analysis->values.count++];

        facts->stamp = facts->refreshed = 0;
        facts->relations = facts->difference = facts->returning = NO_ID;
        facts->is_nonzero = facts->is_gathering = facts->never_rises = facts->never_falls = false;
    }
}

static void define(struct range_analysis *analysis, value_id value, const struct range *range)
{
    struct range_facts *facts = facts_of(analysis, value);

    facts->range = *range;
    facts->stamp = ++analysis->clock;
}

struct range_analysis start_range_analysis(struct function *fn, struct range_summary *summaries)
{
    struct range_analysis analysis = {
        .fn = fn, .scratch = fn->program->scratch, .summaries = summaries};
    const struct range_summary *own = summaries != NULL ? &summaries[fn->id] : NULL;

    VEC_RESERVE(analysis.scratch, &analysis.values, fn->instrs.count + fn->instrs.count / 4);
    extend_facts(&analysis, fn->instrs.count);
    for (uint32_t i = 0; own != NULL && own->has_params && i < fn->params.count; i++)
        if (own->params[i].any)
            define(&analysis, fn->params.at[i], &own->params[i].range);
    return analysis;
}

struct range stored_range(struct range_analysis *analysis, value_id value)
{
    if (ir_is_constant(value) || facts_of(analysis, value)->stamp == 0)
        return range_by_definition(analysis->fn, value, UNSEEN_DEPTH);
    return analysis->values.at[value].range;
}

static struct range_facts *save(struct range_analysis *analysis, value_id value)
{
    struct range_facts *facts = facts_of(analysis, value);

    if (facts->stamp == 0)
        facts->range = stored_range(analysis, value);
    VEC_RESERVE(analysis->scratch, &analysis->saved, (size_t)analysis->saved.count + 1);
    analysis->saved.at[analysis->saved.count++] =
        (struct saved_facts){value, facts->stamp, facts->is_nonzero, facts->range};
    facts->stamp = ++analysis->clock;
    return facts;
}

struct range_facts *save_facts(struct range_analysis *analysis, value_id value)
{
    analysis->assumed = analysis->clock + 1;
    return save(analysis, value);
}

/* Recomputes the range of a value if that of an operand has narrowed since. Returns its stamp. */
static uint32_t refresh(struct range_analysis *analysis, value_id value, unsigned depth)
{
    const struct function *fn = analysis->fn;
    struct range args[MOST_OPERANDS];
    uint32_t newest = 0;

    if (ir_is_constant(value))
        return 0;
    const uint32_t stamp = facts_of(analysis, value)->stamp;
    const struct instr *instr = ir_instr(fn, value);
    if (depth == 0 || stamp == 0 || analysis->values.at[value].refreshed > analysis->assumed ||
        !op_has(instr->op, TRAIT_ARITHMETIC))
        return stamp;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const uint32_t operand = refresh(analysis, ir_arg(fn, value, i), depth - 1);

        newest = MAX_OF(newest, operand);
    }
    if (newest <= stamp)
        return stamp;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        args[i] = stored_range(analysis, instr->args[i]);
    const struct range range = range_apply(instr->op, args);
    struct range_facts *facts = save(analysis, value);
    range_meet(&facts->range, &range);
    return facts->stamp;
}

struct range known_range(struct range_analysis *analysis, value_id value)
{
    if (ir_is_constant(value))
        return range_of_constant(analysis->fn->program, value);
    refresh(analysis, value, analysis->is_hasty ? 0 : REFRESH_DEPTH);
    analysis->values.at[value].refreshed = ++analysis->clock;
    return stored_range(analysis, value);
}

uint32_t known_successor(struct range_analysis *analysis, value_id condition)
{
    const bool inverted = ir_op(analysis->fn, condition) == OP_ISZERO;

    if (inverted)
        condition = ir_arg(analysis->fn, condition, 0);
    struct range range = known_range(analysis, condition);
    if (!ir_is_constant(condition)) {
        if (facts_of(analysis, condition)->is_nonzero)
            return inverted;
        apply_order(analysis, condition, &range);
    }
    if (!range_has(&range, word_of(0)))
        return inverted;
    return range_is_exact(&range) ? !inverted : NO_ID;
}

void push_scope(struct range_analysis *analysis, block_id block)
{
    VEC_PUSH(analysis->scratch, &analysis->scopes,
             (struct scope){block, analysis->saved.count, analysis->relations.count});
}

void pop_scope(struct range_analysis *analysis)
{
    const struct scope scope = VEC_POP(&analysis->scopes);

    while (analysis->saved.count > scope.saved_count) {
        const struct saved_facts *saved = &VEC_POP(&analysis->saved);
        struct range_facts *facts = &analysis->values.at[saved->value];

        analysis->assumed = analysis->clock;
        facts->range = saved->range;
        facts->stamp = saved->stamp;
        facts->is_nonzero = saved->is_nonzero;
    }
    while (analysis->relations.count > scope.relation_count) {
        const struct relation *relation = &VEC_POP(&analysis->relations);

        analysis->values.at[relation->lesser].relations = relation->next;
    }
}

static void assume_edge(struct range_analysis *analysis, block_id from, block_id to)
{
    const struct function *fn = analysis->fn;
    const struct block *block = ir_block(fn, from);

    if (ir_op(fn, block->terminator) != IR_BRANCH)
        return;
    const value_id condition = ir_arg(fn, block->terminator, 0);
    if (!analysis->is_hasty || ir_op(fn, condition) == OP_LT)
        assume_truth(analysis, condition, block->succs.at[0] == to);
}

void enter_edge(struct range_analysis *analysis, block_id from, block_id to)
{
    push_scope(analysis, from);
    assume_edge(analysis, from, to);
}

/* Most checks lead to a block that halts and uses no value. It has nothing to learn. */
static bool is_constant_halt(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    if (block->succs.count != 0 || block->phis.count != 0 ||
        ir_op(fn, block->terminator) == IR_LEAVE)
        return false;
    for (uint32_t index = 0; index <= block->body.count; index++) {
        const struct instr *instr = ir_instr(fn, ir_listed(block, index));

        for (uint32_t i = 0; i < instr->arg_count; i++)
            if (!ir_is_constant(instr->args[i]))
                return false;
    }
    return true;
}

void enter_block(struct range_analysis *analysis, block_id block)
{
    const struct function *fn = analysis->fn;
    const id_vec *preds = &ir_block(fn, block)->preds;
    block_id sole = NO_ID;
    uint32_t entries = 0;

    while (analysis->scopes.count > 0 && !dominates(fn, VEC_LAST(&analysis->scopes).block, block))
        pop_scope(analysis);
    push_scope(analysis, block);
    VEC_EACH (pred, preds)
        if (!dominates(fn, block, *pred)) {
            sole = *pred;
            entries++;
        }
    /* After an edit the tree may be stale, and the predecessor's values out of scope. */
    if (entries == 1 && sole == immediate_dominator(fn, block) && !is_constant_halt(fn, block))
        assume_edge(analysis, sole, block);
}

static bool comes_before(const struct function *fn, block_id first, block_id second)
{
    return preorder_number(fn, first) < preorder_number(fn, second);
}

static void pass_forwards(struct range_analysis *analysis, value_id phi, value_id operand)
{
    const struct range range = known_range(analysis, operand);
    struct range_facts *facts = facts_of(analysis, phi);

    if (facts->is_gathering)
        range_join(&facts->range, &range);
    else
        facts->range = range;
    facts->is_gathering = true;
    facts->stamp = 0;
}

static void pass_backwards(struct range_analysis *analysis, value_id phi, value_id operand)
{
    const struct range range = known_range(analysis, operand);

    if (facts_of(analysis, phi)->returning == NO_ID) {
        facts_of(analysis, phi)->returning = analysis->returning.count;
        VEC_PUSH(analysis->scratch, &analysis->returning, (struct range_union){0});
    }
    add_to_union(&analysis->returning.at[facts_of(analysis, phi)->returning], &range);
    if (facts_of(analysis, phi)->never_rises && !prove_order(analysis, operand, 0, phi))
        facts_of(analysis, phi)->never_rises = false;
    if (facts_of(analysis, phi)->never_falls && !prove_order(analysis, phi, 0, operand))
        facts_of(analysis, phi)->never_falls = false;
}

static bool is_walked(const struct range_analysis *analysis, block_id block)
{
    return analysis->is_walked == NULL || analysis->is_walked[block];
}

static void pass_edge(struct range_analysis *analysis, block_id from, block_id to)
{
    const struct function *fn = analysis->fn;
    const struct block *block = ir_block(fn, to);
    const bool is_forward = comes_before(fn, from, to);

    if (block->phis.count == 0 || !is_walked(analysis, to) ||
        (!is_forward && (analysis->seen_loops || analysis->is_last_walk)))
        return;
    const uint32_t index = id_vec_find(&block->preds, from);
    enter_edge(analysis, from, to);
    VEC_EACH (phi, &block->phis) {
        if (is_forward)
            pass_forwards(analysis, *phi, ir_arg(fn, *phi, index));
        else
            pass_backwards(analysis, *phi, ir_arg(fn, *phi, index));
    }
    pop_scope(analysis);
}

static void gather_values(struct range_analysis *analysis, struct range_union *seen,
                          const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct range range = known_range(analysis, ir_resolve(analysis->fn, values[i]));

        add_to_union(&seen[i], &range);
    }
}

void leave_block(struct range_analysis *analysis, block_id block)
{
    const struct function *fn = analysis->fn;
    const struct instr *terminator = ir_terminator(fn, block);

    if (terminator->op == IR_LEAVE && analysis->gathers_results) {
        const struct range_summary *own = &analysis->summaries[fn->id];

        gather_values(analysis, own->results, terminator->args, terminator->arg_count);
        gather_values(analysis, own->accepted, fn->params.at, fn->params.count);
    }
    VEC_EACH (succ, &ir_block(fn, block)->succs)
        pass_edge(analysis, block, *succ);
}

/* A phi that only falls stays at or below its one initial value, and likewise one that rises. */
static void order_loop_phi(struct range_analysis *analysis, value_id phi, value_id initial)
{
    if (facts_of(analysis, phi)->never_rises) {
        assume_order(analysis, phi, 0, initial);
        ir_hint(analysis->fn, (struct hint){HINT_NEVER_RISES, .subject = phi});
    }
    if (facts_of(analysis, phi)->never_falls) {
        assume_order(analysis, initial, 0, phi);
        ir_hint(analysis->fn, (struct hint){HINT_NEVER_FALLS, .subject = phi});
    }
}

static void learn_phi(struct range_analysis *analysis, value_id phi)
{
    const struct function *fn = analysis->fn;
    const block_id block = ir_instr(fn, phi)->block;
    const id_vec *preds = &ir_block(fn, block)->preds;
    struct range_facts *facts = facts_of(analysis, phi);
    struct range range = facts->is_gathering ? facts->range : range_full();
    uint32_t entries = 0;
    uint32_t back_edges = 0;
    value_id initial = NO_ID;

    facts->is_gathering = false;
    for (uint32_t i = 0; i < preds->count; i++) {
        back_edges += dominates(fn, block, preds->at[i]);
        if (comes_before(fn, preds->at[i], block)) {
            entries++;
            initial = ir_arg(fn, phi, i);
        }
    }
    if (!analysis->seen_loops)
        facts->never_rises = facts->never_falls = true;
    if (entries + back_edges < preds->count) /* an irreducible cycle */
        range = range_full();
    else if (back_edges > 0)
        range = loop_phi_range(analysis, phi, &range);
    define(analysis, phi, &range);
    ir_hint(fn, range_hint(HINT_PHI, phi, &range));
    if (analysis->seen_loops && back_edges > 0 && back_edges + 1 == preds->count && entries == 1)
        order_loop_phi(analysis, phi, initial);
}

static void learn_call(struct range_analysis *analysis, value_id call)
{
    const struct instr *instr = ir_instr(analysis->fn, call);
    const struct range_summary *callee = &analysis->summaries[instr->aux];

    if (analysis->gathers_arguments)
        gather_values(analysis, callee->params, instr->args, instr->arg_count);
    for (uint32_t i = 0; callee->has_results && i < instr->arg_count; i++)
        if (callee->accepted[i].any)
            assume_range(analysis, ir_arg(analysis->fn, call, i), &callee->accepted[i].range);
}

static struct range result_range(const struct range_analysis *analysis, const struct instr *result)
{
    const struct range_summary *callee =
        &analysis->summaries[ir_instr(analysis->fn, result->args[0])->aux];

    return callee->has_results && callee->results[result->aux].any
               ? callee->results[result->aux].range
               : range_full();
}

static struct range learn_instruction(struct range_analysis *analysis, value_id value)
{
    const struct function *fn = analysis->fn;
    const struct instr *instr = ir_instr(fn, value);
    struct range args[MOST_OPERANDS];

    if (op_has(instr->op, TRAIT_ARITHMETIC)) {
        for (uint32_t i = 0; i < instr->arg_count; i++)
            args[i] = known_range(analysis, ir_arg(fn, value, i));
        struct range range = range_apply(instr->op, args);
        apply_order(analysis, value, &range);
        if (instr->op == OP_SUB && !ir_is_constant(instr->args[1]))
            facts_of(analysis, instr->args[1])->difference = value;
        return range;
    }
    if (analysis->summaries != NULL && instr->op == IR_RESULT &&
        ir_op(fn, instr->args[0]) == IR_CALL)
        return result_range(analysis, instr);
    if (analysis->summaries != NULL && instr->op == IR_CALL)
        learn_call(analysis, value);
    return range_by_definition(fn, value, 0);
}

value_id learn_definition(struct range_analysis *analysis, value_id value)
{
    if (ir_op(analysis->fn, value) == IR_PHI) {
        learn_phi(analysis, value);
    } else {
        const struct range range = learn_instruction(analysis, value);

        define(analysis, value, &range);
        analysis->values.at[value].refreshed = analysis->clock;
        if (analysis->fn->program->hints != NULL && !analysis->is_hasty && !range_is_full(&range))
            ir_hint(analysis->fn, range_hint(HINT_VALUE, value, &range));
    }
    const struct range *range = &analysis->values.at[value].range;
    return range_is_exact(range) ? ir_number(analysis->fn->program, range->low) : NO_ID;
}

void analyse_ranges(struct range_analysis *analysis, range_visitor *visit, void *context)
{
    struct function *fn = analysis->fn;
    const block_id *blocks = blocks_by_dominance(fn);

    find_loops(fn);
    for (uint32_t i = 0; i < fn->order.count; i++) {
        const struct block *block = ir_block(fn, blocks[i]);

        if (!is_walked(analysis, blocks[i]))
            continue;
        enter_block(analysis, blocks[i]);
        VEC_EACH (each, &block->phis)
            learn_definition(analysis, *each);
        for (uint32_t index = 0; index <= block->body.count; index++) {
            if (visit != NULL)
                visit(context, analysis, block, index);
            if (index < block->body.count)
                learn_definition(analysis, block->body.at[index]);
        }
        leave_block(analysis, blocks[i]);
    }
    while (analysis->scopes.count > 0)
        pop_scope(analysis);
    analysis->seen_loops = true;
}

/* Only the blocks that lead to a back edge have a bearing on what it brings. */
void analyse_loop_ranges(struct range_analysis *analysis)
{
    const struct function *fn = analysis->fn;
    bool *leads_to_loop = ARENA_NEW(analysis->scratch, bool, fn->blocks.count);

    for (uint32_t i = fn->order.count; i-- > 0;)
        VEC_EACH (succ, &ir_block(fn, fn->order.at[i])->succs)
            leads_to_loop[fn->order.at[i]] |=
                leads_to_loop[*succ] || ir_block(fn, *succ)->position <= i;
    analysis->is_walked = leads_to_loop;
    if (leads_to_loop[fn->entry])
        analyse_ranges(analysis, NULL, NULL);
    analysis->is_walked = NULL;
    analysis->seen_loops = true;
}
