/* Visits the blocks in pre-order of the dominator tree, so an instruction's operands are settled
 * before it, and a numbered value that no longer dominates never will again. Uses are counted all
 * along, and a pure instruction goes with its last use. The recursion is bounded by `fuel`. */
#include "opt/scalar/simplify.h"

#include <string.h>

#include "analysis/effects.h"
#include "ir/dominators.h"
#include "ir/pass.h"
#include "opt/scalar/regions.h"

enum {
    FUEL = 24,
    SHORT_CONSTANT_BYTES = 2 /* as good as a DUP, and it frees a slot */
};

static value_id hold(struct rewriter *rewriter, value_id value)
{
    if (!ir_is_constant(value))
        rewriter->values.at[value].uses++;
    return value;
}

static void drop_use(struct rewriter *rewriter, value_id value)
{
    value = ir_resolve(rewriter->fn, value);
    if (!ir_is_constant(value) && --rewriter->values.at[value].uses == 0 &&
        op_is_pure(ir_op(rewriter->fn, value)))
        VEC_PUSH(rewriter->scratch, &rewriter->unused, value);
}

static void release(struct rewriter *rewriter, const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        drop_use(rewriter, values[i]);
    while (rewriter->unused.count > 0) {
        const value_id value = VEC_POP(&rewriter->unused);
        const struct instr *instr = ir_instr(rewriter->fn, value);

        ir_delete(rewriter->fn, value);
        for (uint32_t i = 0; i < instr->arg_count; i++)
            drop_use(rewriter, instr->args[i]);
    }
}

/* Takes over one held use of `replacement`. */
static void replace(struct rewriter *rewriter, value_id value, value_id replacement)
{
    const struct instr *instr = ir_instr(rewriter->fn, value);

    if (!ir_is_constant(replacement))
        rewriter->values.at[replacement].uses += rewriter->values.at[value].uses;
    ir_replace(rewriter->fn, value, replacement);
    release(rewriter, instr->args, instr->arg_count);
    release(rewriter, &replacement, 1);
    rewriter->changed = true;
}

/* Takes over one held use of `operand`. */
static void set_operand(struct rewriter *rewriter, value_id value, uint32_t index, value_id operand)
{
    const value_id old = ir_arg(rewriter->fn, value, index);

    ir_instr(rewriter->fn, value)->args[index] = operand;
    release(rewriter, &old, 1);
    rewriter->changed = true;
}

static bool commutes(enum op op)
{
    return op_commuted(op) == op;
}

static uint64_t hash_operation(enum op op, const value_id *args, uint32_t count)
{
    const bool swap = commutes(op) && args[1] < args[0];
    uint64_t hash = hash_mix(0, op);

    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, args[swap && i < 2 ? 1 - i : i]);
    return hash;
}

value_id find_numbered(const struct rewriter *rewriter, enum op op, const value_id *args,
                       uint32_t count)
{
    const struct function *fn = rewriter->fn;
    const value_id found = table_get(&rewriter->numbered, hash_operation(op, args, count));

    if (found == NO_ID)
        return NO_ID;
    const struct instr *instr = ir_instr(fn, found);
    if (instr->block == NO_ID || instr->op != op || instr->arg_count != count ||
        rewriter->values.at[found].region != rewriter->region ||
        (op == IR_PHI ? instr->block != rewriter->block
                      : !dominates(fn, instr->block, rewriter->block)))
        return NO_ID;
    const bool swap = commutes(op) && instr->args[0] != args[0];
    for (uint32_t i = 0; i < count; i++)
        if (instr->args[i] != args[swap && i < 2 ? 1 - i : i])
            return NO_ID;
    return found;
}

/* Replaces an instruction by an earlier one that equals it, or else remembers it. */
static bool number(struct rewriter *rewriter, value_id value)
{
    const struct instr *instr = ir_instr(rewriter->fn, value);
    const value_id same = find_numbered(rewriter, instr->op, instr->args, instr->arg_count);

    if (same != NO_ID)
        replace(rewriter, value, hold(rewriter, same));
    else
        table_set(rewriter->scratch, &rewriter->numbered,
                  hash_operation(instr->op, instr->args, instr->arg_count), value);
    return same != NO_ID;
}

static void settle(struct rewriter *rewriter, value_id value);

/* Makes the value of an expression of a match's result, and holds one use of it. */
static value_id build(struct rewriter *rewriter, const struct match *match, const uint16_t **terms,
                      uint32_t location)
{
    struct function *fn = rewriter->fn;
    const enum op op = *(*terms)++;
    value_id args[MOST_OPERANDS];

    if (op >= (enum op)TERM_X)
        return hold(rewriter, value_of_term(fn->program, match, op));
    for (unsigned i = 0; i < op_table[op].inputs; i++)
        args[i] = build(rewriter, match, terms, location);
    value_id value = fold_constants(fn->program, op, args);
    if (value != NO_ID)
        return value;
    value = ir_new_instr(fn, rewriter->block, op, op_table[op].inputs, args, location);
    VEC_PUSH(rewriter->scratch, &rewriter->values, (struct value_state){.uses = 1});
    settle(rewriter, value);
    return ir_resolve(fn, value);
}

/* An instruction whose result is an operation changes in place, and so keeps its debug values. */
static void apply_match(struct rewriter *rewriter, value_id value, const struct match *match)
{
    struct function *fn = rewriter->fn;
    const uint32_t location = ir_instr(fn, value)->location;
    const uint32_t old_count = ir_instr(fn, value)->arg_count;
    const uint16_t *terms = match->rule->result;
    value_id old[MOST_OPERANDS];
    value_id args[MOST_OPERANDS];

    if (*terms >= TERM_X) {
        replace(rewriter, value, build(rewriter, match, &terms, location));
        return;
    }
    const enum op op = *terms++;
    for (unsigned i = 0; i < op_table[op].inputs; i++)
        args[i] = build(rewriter, match, &terms, location);
    memcpy(old, ir_instr(fn, value)->args, old_count * sizeof *old);
    ir_rewrite(fn, value, op, op_table[op].inputs, args);
    release(rewriter, old, old_count);
    rewriter->changed = true;
}

/* Applies one rule to the operand of a branch or of ISZERO. */
static bool rewrite_test(struct rewriter *rewriter, value_id value)
{
    struct match match;

    if (rewriter->fuel == 0 || !find_match(rewriter, TERM_TEST, value, &match))
        return false;
    const uint16_t *terms = match.rule->result;
    const uint32_t location = ir_instr(rewriter->fn, ir_arg(rewriter->fn, value, 0))->location;
    rewriter->fuel--;
    set_operand(rewriter, value, 0, build(rewriter, &match, &terms, location));
    return true;
}

/* Numbers go after other constants, and constants after other values. */
static void order_operands(const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    const value_id first = instr->args[0];

    if (commutes(instr->op) && ir_is_constant(first) &&
        ir_number_of(fn->program, instr->args[1]) == NULL &&
        (!ir_is_constant(instr->args[1]) || ir_number_of(fn->program, first) != NULL)) {
        instr->args[0] = instr->args[1];
        instr->args[1] = first;
    }
}

/* Takes one step; returns whether the instruction is still there and may take another. */
static bool rewrite_arithmetic(struct rewriter *rewriter, value_id value)
{
    struct function *fn = rewriter->fn;
    const enum op op = ir_op(fn, value);
    struct match match;

    order_operands(fn, value);
    value_id constant = fold_constants(fn->program, op, ir_instr(fn, value)->args);
    if (constant == NO_ID && rewriter->analysis != NULL)
        constant = learn_definition(rewriter->analysis, value);
    if (constant != NO_ID) {
        replace(rewriter, value, constant);
        return false;
    }
    if (rewriter->fuel == 0 || !find_match(rewriter, op, value, &match))
        return op == OP_ISZERO && rewrite_test(rewriter, value);
    rewriter->fuel--;
    apply_match(rewriter, value, &match);
    return ir_instr(fn, value)->block != NO_ID;
}

/* A checked operation on a short type cleans its result before the check shows that to be needless.
 */
static value_id uncleaned(struct rewriter *rewriter, value_id value)
{
    const enum op op = ir_op(rewriter->fn, value);
    struct match match;

    if ((op != OP_AND && op != OP_SIGNEXTEND) ||
        ir_instr(rewriter->fn, value)->block == rewriter->block ||
        rewriter->values.at[value].region != rewriter->region ||
        !find_match(rewriter, op, value, &match) || !term_is_variable(match.rule->result[0]))
        return value;
    return value_of_term(rewriter->fn->program, &match, match.rule->result[0]);
}

/* Puts for an operand what is known to equal it here. A phi keeps a value that it may share a slot
 * with, rather than take a constant. */
static void settle_operand(struct rewriter *rewriter, value_id value, uint32_t index)
{
    struct function *fn = rewriter->fn;
    const value_id operand = ir_arg(fn, value, index);
    const enum op op = ir_op(fn, operand);

    if (rewriter->analysis == NULL || ir_is_constant(operand) || op == IR_CALL)
        return;
    const struct range range = known_range(rewriter->analysis, operand);
    const bool takes_constant = range_is_exact(&range) &&
                                word_byte_length(range.low) <= SHORT_CONSTANT_BYTES &&
                                (ir_op(fn, value) != IR_PHI || (op >= OP_LT && op <= OP_ISZERO));
    const value_id same =
        takes_constant ? ir_number(fn->program, range.low) : uncleaned(rewriter, operand);
    if (same != operand)
        set_operand(rewriter, value, index, hold(rewriter, same));
}

static void settle_operands(struct rewriter *rewriter, value_id value)
{
    for (uint32_t i = 0; i < ir_instr(rewriter->fn, value)->arg_count; i++)
        settle_operand(rewriter, value, i);
}

/* Gives an instruction its final form, and lists it unless something replaces it. */
static void settle(struct rewriter *rewriter, value_id value)
{
    struct function *fn = rewriter->fn;

    rewriter->values.at[value].region = rewriter->region;
    settle_operands(rewriter, value);
    if (op_has(ir_op(fn, value), TRAIT_ARITHMETIC)) {
        while (rewrite_arithmetic(rewriter, value))
            continue;
    } else if (rewriter->analysis != NULL) {
        learn_definition(rewriter->analysis, value);
    }
    if (ir_instr(fn, value)->block == NO_ID ||
        (is_movable(fn, ir_instr(fn, value)) && number(rewriter, value)))
        return;
    VEC_PUSH(rewriter->scratch, &rewriter->body, value);
}

/* The one value that a phi takes on the edges that can run, or NO_ID. */
static value_id sole_operand(const struct rewriter *rewriter, value_id phi, const bool *dead)
{
    const id_vec *preds = &ir_block(rewriter->fn, rewriter->block)->preds;
    value_id sole = NO_ID;
    bool differ = false;

    for (uint32_t i = 0; i < preds->count; i++) {
        const value_id operand = ir_arg(rewriter->fn, phi, i);

        if (operand == phi || dead[preds->at[i]])
            continue;
        differ |= sole != NO_ID && sole != operand;
        sole = operand;
    }
    /* In an irreducible cycle that is cut off, a later value may itself be made from the phi. */
    const bool comes_later = !ir_is_constant(sole) &&
                             preorder_number(rewriter->fn, ir_instr(rewriter->fn, sole)->block) >=
                                 preorder_number(rewriter->fn, rewriter->block);
    return differ || comes_later ? NO_ID : sole;
}

static void settle_phis(struct rewriter *rewriter, const bool *dead)
{
    VEC_EACH (phi, &ir_block(rewriter->fn, rewriter->block)->phis) {
        value_id sole = sole_operand(rewriter, *phi, dead);

        rewriter->values.at[*phi].region = rewriter->region;
        if (sole == NO_ID && rewriter->analysis != NULL)
            sole = learn_definition(rewriter->analysis, *phi);
        if (sole != NO_ID)
            replace(rewriter, *phi, hold(rewriter, sole));
        else
            number(rewriter, *phi);
    }
}

static bool heads_loop(const struct function *fn, block_id id)
{
    VEC_EACH (pred, &ir_block(fn, id)->preds)
        if (dominates(fn, id, *pred))
            return true;
    return false;
}

/* The rules turn "leave unless i < 8" into "leave if 7 < i", which the passes on loops do not read.
 */
static void turn_loop_test(struct rewriter *rewriter, value_id terminator)
{
    static const uint16_t BELOW_NEXT[] = {OP_LT, TERM_X, OP_ADD, TERM_Y, TERM_ZERO + 1};
    struct function *fn = rewriter->fn;
    const value_id test = ir_arg(fn, terminator, 0);
    const uint16_t *terms = BELOW_NEXT;

    if (ir_op(fn, test) != OP_LT || ir_instr(fn, test)->block != rewriter->block ||
        rewriter->values.at[test].region != rewriter->region || rewriter->values.at[test].uses != 1)
        return;
    const struct match match = {.bound = {ir_arg(fn, test, 1), ir_arg(fn, test, 0)}};
    const word *last = ir_number_of(fn->program, match.bound[1]);
    if (last == NULL || word_bit_length(*last) >= TRIP_BITS || !heads_loop(fn, rewriter->block))
        return;
    set_operand(rewriter, terminator, 0,
                build(rewriter, &match, &terms, ir_instr(fn, test)->location));
    ir_swap_successors(fn, rewriter->block);
}

static void settle_branch(struct rewriter *rewriter, value_id terminator)
{
    struct function *fn = rewriter->fn;

    for (;;) {
        const value_id condition = ir_arg(fn, terminator, 0);

        if (ir_op(fn, condition) == OP_ISZERO && !rewriter->rules->weighed &&
            (rewriter->values.at[condition].uses == 1 ||
             rewriter->values.at[condition].region == rewriter->region)) {
            set_operand(rewriter, terminator, 0, hold(rewriter, ir_arg(fn, condition, 0)));
            ir_swap_successors(fn, rewriter->block);
        } else if (!rewrite_test(rewriter, terminator)) {
            break;
        }
    }
    if (!rewriter->rules->weighed)
        turn_loop_test(rewriter, terminator);
}

/* The only successor that an exit can take, or NO_ID. */
static uint32_t sole_successor(const struct rewriter *rewriter, value_id terminator)
{
    const struct function *fn = rewriter->fn;
    const value_id operand = ir_arg(fn, terminator, 0);
    const word *number = ir_number_of(fn->program, operand);

    if (ir_op(fn, terminator) == IR_TABLE) {
        const uint32_t count = ir_block(fn, rewriter->block)->succs.count;
        const uint64_t index = number != NULL ? word_clamp(*number) / table_stride(count) : count;

        return index < count ? (uint32_t)index : NO_ID;
    }
    if (rewriter->analysis != NULL)
        return known_successor(rewriter->analysis, operand);
    if (!ir_is_constant(operand))
        return NO_ID;
    const struct range range = range_of_constant(fn->program, operand);
    return !range_has(&range, word_of(0)) ? 0 : range_is_exact(&range) ? 1 : NO_ID;
}

static void settle_terminator(struct rewriter *rewriter)
{
    struct function *fn = rewriter->fn;
    const value_id terminator = ir_block(fn, rewriter->block)->terminator;

    rewriter->fuel = FUEL;
    settle_operands(rewriter, terminator);
    if (ir_op(fn, terminator) == IR_BRANCH)
        settle_branch(rewriter, terminator);
    else if (ir_op(fn, terminator) != IR_TABLE)
        return;
    const uint32_t kept = sole_successor(rewriter, terminator);
    if (kept == NO_ID)
        return;
    release(rewriter, ir_instr(fn, terminator)->args, 1);
    ir_keep_edge(fn, rewriter->block, kept);
    rewriter->changed = true;
}

static void settle_edges(struct rewriter *rewriter)
{
    const struct function *fn = rewriter->fn;

    VEC_EACH (succ, &ir_block(fn, rewriter->block)->succs) {
        const struct block *block = ir_block(fn, *succ);

        if (block->phis.count == 0)
            continue;
        const uint32_t index = id_vec_find(&block->preds, rewriter->block);
        enter_edge(rewriter->analysis, rewriter->block, *succ);
        VEC_EACH (phi, &block->phis)
            if (ir_instr(fn, *phi)->block != NO_ID)
                settle_operand(rewriter, *phi, index);
        pop_scope(rewriter->analysis);
    }
}

static void rewrite_block(struct rewriter *rewriter, const bool *dead)
{
    struct function *fn = rewriter->fn;
    id_vec *body = &ir_block(fn, rewriter->block)->body;

    if (rewriter->analysis != NULL)
        enter_block(rewriter->analysis, rewriter->block);
    settle_phis(rewriter, dead);
    rewriter->body.count = 0;
    VEC_EACH (each, body) {
        if (ir_instr(fn, *each)->block == NO_ID)
            continue;
        rewriter->fuel = FUEL;
        settle(rewriter, *each);
        rewriter->region = region_after(fn, *each, rewriter->region);
    }
    settle_terminator(rewriter);
    body->count = 0;
    VEC_EACH (each, &rewriter->body)
        if (ir_instr(fn, *each)->block != NO_ID)
            VEC_PUSH(fn->program->arena, body, *each);
    if (rewriter->analysis != NULL) {
        settle_edges(rewriter);
        leave_block(rewriter->analysis, rewriter->block);
    }
}

/* Whether the edges removed so far have cut a block off. */
static bool is_dead(const struct function *fn, block_id id, const bool *dead)
{
    if (id == fn->entry || dead[immediate_dominator(fn, id)])
        return id != fn->entry;
    VEC_EACH (pred, &ir_block(fn, id)->preds)
        if (!dead[*pred] && !dominates(fn, id, *pred))
            return false;
    return true;
}

static void hold_operands(struct rewriter *rewriter, const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct instr *instr = ir_instr(rewriter->fn, values[i]);

        for (uint32_t k = 0; k < instr->arg_count; k++)
            hold(rewriter, instr->args[k]);
    }
}

static void start_rewriter(struct rewriter *rewriter)
{
    const struct function *fn = rewriter->fn;

    memset(rewriter->first_rule, MOST_RULES, sizeof rewriter->first_rule);
    for (uint32_t i = rewriter->rules->count; i-- > 0;) {
        uint8_t *first = &rewriter->first_rule[rewriter->rules->rules[i].pattern[0]];

        rewriter->next_rule[i] = *first;
        *first = (uint8_t)i;
    }
    rewriter->numbered = table_with_room(rewriter->scratch, fn->instrs.count / 2);
    rewriter->values.at = ARENA_NEW(rewriter->scratch, struct value_state, fn->instrs.count);
    rewriter->values.count = rewriter->values.capacity = fn->instrs.count;
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        hold_operands(rewriter, block->phis.at, block->phis.count);
        hold_operands(rewriter, block->body.at, block->body.count);
        hold_operands(rewriter, &block->terminator, 1);
    }
}

bool rewrite_function(struct function *fn, const struct rule_set *rules,
                      struct range_analysis *analysis)
{
    struct rewriter rewriter = {
        .fn = fn, .scratch = fn->program->scratch, .rules = rules, .analysis = analysis};
    const block_id *blocks = blocks_by_dominance(fn);
    const uint32_t *regions = find_regions(fn);
    bool *dead = ARENA_NEW(rewriter.scratch, bool, fn->blocks.count);

    start_rewriter(&rewriter);
    for (uint32_t i = 0; i < fn->order.count; i++) {
        rewriter.block = blocks[i];
        rewriter.region = regions[blocks[i]];
        dead[blocks[i]] = is_dead(fn, blocks[i], dead);
        if (!dead[blocks[i]])
            rewrite_block(&rewriter, dead);
    }
    if (rewriter.changed)
        ir_canonicalise(fn);
    return rewriter.changed;
}

/* Folds constants, applies the algebraic rules, numbers values, and removes constant branches and
 * trivial phis, in one walk. It leaves the forms that other passes may rely on: LT and SLT but no
 * GT or SGT; a constant as args[1] of a commutative operation; ADD(x, -c) for SUB(x, c), with
 * constant offsets summed; shifts for powers of two; no ISZERO as a branch's condition; and a
 * number second in a loop's test. */
static bool simplify_function(struct function *fn)
{
    return rewrite_function(fn, &simplifying_rules, NULL);
}

const struct pass simplify_pass = {"simplify", .on_function = simplify_function};
