/* The walk that keeps ranges by scope. It is pessimistic: every range is true as soon as it is
 * written, and a second walk only narrows what the first found for the loops. */
#include "analysis/range/knowledge.h"

#include "analysis/loops.h"
#include "ir/dominators.h"

enum {
    REFRESH_DEPTH = 3, /* how far back a range looks for operands that have narrowed */
    UNSEEN_DEPTH = 2,  /* and for one that the walk has not reached */
};

void gather(struct gathered *gathered, const struct range *range)
{
    if (gathered->any)
        range_join(&gathered->range, range);
    else
        *gathered = (struct gathered){*range, true};
}

struct value_facts *facts_of(struct knowledge *knowledge, value_id value)
{
    while (knowledge->values.count <= value)
        VEC_PUSH(knowledge->scratch, &knowledge->values,
                 (struct value_facts){.relations = NO_ID, .difference = NO_ID, .returning = NO_ID});
    return &knowledge->values.at[value];
}

static void define(struct knowledge *knowledge, value_id value, const struct range *range)
{
    struct value_facts *facts = facts_of(knowledge, value);

    facts->range = *range;
    facts->stamp = ++knowledge->clock;
}

struct knowledge start_knowledge(struct function *fn, struct range_summary *summaries)
{
    struct knowledge knowledge = {
        .fn = fn, .scratch = fn->program->scratch, .summaries = summaries};
    const struct range_summary *own = summaries != NULL ? &summaries[fn->id] : NULL;

    VEC_RESERVE(knowledge.scratch, &knowledge.values, fn->instrs.count + fn->instrs.count / 4);
    for (uint32_t i = 0; own != NULL && own->has_params && i < fn->params.count; i++)
        if (own->params[i].any)
            define(&knowledge, fn->params.at[i], &own->params[i].range);
    return knowledge;
}

struct range stored_range(struct knowledge *knowledge, value_id value)
{
    if (ir_is_constant(value) || facts_of(knowledge, value)->stamp == 0)
        return range_by_definition(knowledge->fn, value, UNSEEN_DEPTH);
    return knowledge->values.at[value].range;
}

struct value_facts *save_facts(struct knowledge *knowledge, value_id value)
{
    const struct range range = stored_range(knowledge, value);
    struct value_facts *facts = facts_of(knowledge, value);

    VEC_PUSH(knowledge->scratch, &knowledge->saved,
             (struct saved_facts){value, facts->stamp, facts->is_nonzero, range});
    define(knowledge, value, &range);
    return facts;
}

/* Recomputes the range of a value if that of an operand has narrowed since. Returns its stamp. */
static uint32_t refresh(struct knowledge *knowledge, value_id value, unsigned depth)
{
    const struct function *fn = knowledge->fn;
    struct range args[MOST_OPERANDS];
    uint32_t newest = 0;

    if (ir_is_constant(value))
        return 0;
    const uint32_t stamp = facts_of(knowledge, value)->stamp;
    const struct instr *instr = ir_instr(fn, value);
    if (depth == 0 || stamp == 0 || !op_has(instr->op, TRAIT_ARITHMETIC))
        return stamp;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const uint32_t operand = refresh(knowledge, ir_arg(fn, value, i), depth - 1);

        newest = MAX_OF(newest, operand);
    }
    if (newest <= stamp)
        return stamp;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        args[i] = stored_range(knowledge, instr->args[i]);
    const struct range range = range_apply(instr->op, args);
    struct value_facts *facts = save_facts(knowledge, value);
    range_meet(&facts->range, &range);
    return facts->stamp;
}

struct range known_range(struct knowledge *knowledge, value_id value)
{
    refresh(knowledge, value, REFRESH_DEPTH);
    return stored_range(knowledge, value);
}

uint32_t known_successor(struct knowledge *knowledge, value_id condition)
{
    const bool inverted = ir_op(knowledge->fn, condition) == OP_ISZERO;

    if (inverted)
        condition = ir_arg(knowledge->fn, condition, 0);
    struct range range = known_range(knowledge, condition);
    if (!ir_is_constant(condition)) {
        if (facts_of(knowledge, condition)->is_nonzero)
            return inverted;
        apply_order(knowledge, condition, &range);
    }
    if (!range_has(&range, word_of(0)))
        return inverted;
    return range_is_exact(&range) ? !inverted : NO_ID;
}

void enter_supposition(struct knowledge *knowledge, block_id block)
{
    VEC_PUSH(knowledge->scratch, &knowledge->scopes,
             (struct scope){block, knowledge->saved.count, knowledge->relations.count});
}

void leave_supposition(struct knowledge *knowledge)
{
    const struct scope scope = VEC_POP(&knowledge->scopes);

    while (knowledge->saved.count > scope.saved_count) {
        const struct saved_facts *saved = &VEC_POP(&knowledge->saved);
        struct value_facts *facts = &knowledge->values.at[saved->value];

        facts->range = saved->range;
        facts->stamp = saved->stamp;
        facts->is_nonzero = saved->is_nonzero;
    }
    while (knowledge->relations.count > scope.relation_count) {
        const struct relation *relation = &VEC_POP(&knowledge->relations);

        knowledge->values.at[relation->lesser].relations = relation->next;
    }
}

static void assume_edge(struct knowledge *knowledge, block_id from, block_id to)
{
    const struct function *fn = knowledge->fn;
    const struct block *block = ir_block(fn, from);

    if (ir_op(fn, block->terminator) == IR_BRANCH)
        assume_truth(knowledge, ir_arg(fn, block->terminator, 0), block->succs.at[0] == to);
}

void enter_edge(struct knowledge *knowledge, block_id from, block_id to)
{
    enter_supposition(knowledge, from);
    assume_edge(knowledge, from, to);
}

void enter_block(struct knowledge *knowledge, block_id block)
{
    const struct function *fn = knowledge->fn;
    const id_vec *preds = &ir_block(fn, block)->preds;
    block_id sole = NO_ID;
    uint32_t entries = 0;

    while (knowledge->scopes.count > 0 && !dominates(fn, VEC_LAST(&knowledge->scopes).block, block))
        leave_supposition(knowledge);
    enter_supposition(knowledge, block);
    VEC_EACH (pred, preds)
        if (!dominates(fn, block, *pred)) {
            sole = *pred;
            entries++;
        }
    /* After an edit the tree may be stale, and the predecessor's values out of scope. */
    if (entries == 1 && sole == immediate_dominator(fn, block))
        assume_edge(knowledge, sole, block);
}

static bool comes_before(const struct function *fn, block_id first, block_id second)
{
    return preorder_number(fn, first) < preorder_number(fn, second);
}

static void pass_forwards(struct knowledge *knowledge, value_id phi, value_id operand)
{
    const struct range range = known_range(knowledge, operand);
    struct value_facts *facts = facts_of(knowledge, phi);
    struct gathered gathered = {facts->range, facts->is_gathering};

    gather(&gathered, &range);
    facts->range = gathered.range;
    facts->is_gathering = true;
    facts->stamp = 0;
}

static void pass_backwards(struct knowledge *knowledge, value_id phi, value_id operand)
{
    const struct range range = known_range(knowledge, operand);

    if (facts_of(knowledge, phi)->returning == NO_ID) {
        facts_of(knowledge, phi)->returning = knowledge->returning.count;
        VEC_PUSH(knowledge->scratch, &knowledge->returning, (struct gathered){0});
    }
    gather(&knowledge->returning.at[facts_of(knowledge, phi)->returning], &range);
    if (facts_of(knowledge, phi)->never_rises && !prove_order(knowledge, operand, 0, phi))
        facts_of(knowledge, phi)->never_rises = false;
    if (facts_of(knowledge, phi)->never_falls && !prove_order(knowledge, phi, 0, operand))
        facts_of(knowledge, phi)->never_falls = false;
}

static void pass_edge(struct knowledge *knowledge, block_id from, block_id to)
{
    const struct function *fn = knowledge->fn;
    const struct block *block = ir_block(fn, to);
    const bool is_forward = comes_before(fn, from, to);

    if (block->phis.count == 0 || (!is_forward && knowledge->seen_loops))
        return;
    const uint32_t index = id_vec_find(&block->preds, from);
    enter_edge(knowledge, from, to);
    VEC_EACH (phi, &block->phis) {
        if (is_forward)
            pass_forwards(knowledge, *phi, ir_arg(fn, *phi, index));
        else
            pass_backwards(knowledge, *phi, ir_arg(fn, *phi, index));
    }
    leave_supposition(knowledge);
}

static void gather_values(struct knowledge *knowledge, struct gathered *gathered,
                          const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct range range = known_range(knowledge, ir_resolve(knowledge->fn, values[i]));

        gather(&gathered[i], &range);
    }
}

void leave_block(struct knowledge *knowledge, block_id block)
{
    const struct function *fn = knowledge->fn;
    const struct instr *terminator = ir_terminator(fn, block);

    if (terminator->op == IR_LEAVE && knowledge->gathers_results) {
        const struct range_summary *own = &knowledge->summaries[fn->id];

        gather_values(knowledge, own->results, terminator->args, terminator->arg_count);
        gather_values(knowledge, own->accepted, fn->params.at, fn->params.count);
    }
    VEC_EACH (succ, &ir_block(fn, block)->succs)
        pass_edge(knowledge, block, *succ);
}

/* A phi that only falls stays at or below its one initial value, and likewise one that rises. */
static void order_loop_phi(struct knowledge *knowledge, value_id phi, value_id initial)
{
    if (facts_of(knowledge, phi)->never_rises)
        assume_order(knowledge, phi, 0, initial);
    if (facts_of(knowledge, phi)->never_falls)
        assume_order(knowledge, initial, 0, phi);
}

static void learn_phi(struct knowledge *knowledge, value_id phi)
{
    const struct function *fn = knowledge->fn;
    const block_id block = ir_instr(fn, phi)->block;
    const id_vec *preds = &ir_block(fn, block)->preds;
    struct value_facts *facts = facts_of(knowledge, phi);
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
    if (!knowledge->seen_loops)
        facts->never_rises = facts->never_falls = true;
    if (entries + back_edges < preds->count) /* an irreducible cycle */
        range = range_full();
    else if (back_edges > 0)
        range = loop_phi_range(knowledge, phi, &range);
    define(knowledge, phi, &range);
    if (knowledge->seen_loops && back_edges > 0 && back_edges + 1 == preds->count && entries == 1)
        order_loop_phi(knowledge, phi, initial);
}

static void learn_call(struct knowledge *knowledge, value_id call)
{
    const struct instr *instr = ir_instr(knowledge->fn, call);
    const struct range_summary *callee = &knowledge->summaries[instr->aux];

    if (knowledge->gathers_arguments)
        gather_values(knowledge, callee->params, instr->args, instr->arg_count);
    for (uint32_t i = 0; callee->has_results && i < instr->arg_count; i++)
        if (callee->accepted[i].any)
            assume_range(knowledge, ir_arg(knowledge->fn, call, i), &callee->accepted[i].range);
}

static struct range result_range(const struct knowledge *knowledge, const struct instr *result)
{
    const struct range_summary *callee =
        &knowledge->summaries[ir_instr(knowledge->fn, result->args[0])->aux];

    return callee->has_results && callee->results[result->aux].any
               ? callee->results[result->aux].range
               : range_full();
}

static struct range learn_instruction(struct knowledge *knowledge, value_id value)
{
    const struct function *fn = knowledge->fn;
    const struct instr *instr = ir_instr(fn, value);
    struct range args[MOST_OPERANDS];

    if (op_has(instr->op, TRAIT_ARITHMETIC)) {
        for (uint32_t i = 0; i < instr->arg_count; i++)
            args[i] = known_range(knowledge, ir_arg(fn, value, i));
        struct range range = range_apply(instr->op, args);
        apply_order(knowledge, value, &range);
        if (instr->op == OP_SUB && !ir_is_constant(instr->args[1]))
            facts_of(knowledge, instr->args[1])->difference = value;
        return range;
    }
    if (knowledge->summaries != NULL && instr->op == IR_RESULT &&
        ir_op(fn, instr->args[0]) == IR_CALL)
        return result_range(knowledge, instr);
    if (knowledge->summaries != NULL && instr->op == IR_CALL)
        learn_call(knowledge, value);
    return range_by_definition(fn, value, 0);
}

value_id learn_definition(struct knowledge *knowledge, value_id value)
{
    if (ir_op(knowledge->fn, value) == IR_PHI) {
        learn_phi(knowledge, value);
    } else {
        const struct range range = learn_instruction(knowledge, value);

        define(knowledge, value, &range);
    }
    const struct range *range = &knowledge->values.at[value].range;
    return range_is_exact(range) ? ir_number(knowledge->fn->program, range->low) : NO_ID;
}

void survey_function(struct knowledge *knowledge)
{
    struct function *fn = knowledge->fn;
    const block_id *blocks = blocks_by_dominance(fn);

    find_loops(fn);
    for (uint32_t i = 0; i < fn->order.count; i++) {
        const struct block *block = ir_block(fn, blocks[i]);

        enter_block(knowledge, blocks[i]);
        VEC_EACH (each, &block->phis)
            learn_definition(knowledge, *each);
        VEC_EACH (each, &block->body)
            learn_definition(knowledge, *each);
        leave_block(knowledge, blocks[i]);
    }
    while (knowledge->scopes.count > 0)
        leave_supposition(knowledge);
    knowledge->seen_loops = true;
}

void survey_loops(struct knowledge *knowledge)
{
    const struct function *fn = knowledge->fn;

    VEC_EACH (id, &fn->order)
        VEC_EACH (succ, &ir_block(fn, *id)->succs)
            if (ir_block(fn, *succ)->position <= ir_block(fn, *id)->position) {
                survey_function(knowledge);
                return;
            }
    knowledge->seen_loops = true;
}
