/* Programs made of what the scalar passes reason about: the rules' own patterns, comparisons of a
 * few related values, checks, joins, counted loops and calls. */
#include "../../harness/unit.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "machine.h"
#include "opt/scalar/rule.h"

enum {
    FUNCTIONS = 3,
    PARAMS = 2,
    DEEPEST = 3,
    RECENT = 5,
    CARRIED = 2 /* values that a loop carries */
};

struct generator {
    struct function *fn;
    uint64_t seed;
    block_id block;
    block_id failure;
    id_vec pool; /* the values that dominate the present point */
};

static uint32_t below(uint64_t *seed, uint32_t bound)
{
    return (uint32_t)(test_random(seed) % bound);
}

word random_word(uint64_t *seed)
{
    static const unsigned widths[] = {0, 0, 5, 7, 8, 64, 128, 160, 248, 255, 256};
    const word edge = word_shl(word_of(1), widths[below(seed, COUNT_OF(widths))]);
    const word near = word_sub(word_add(edge, word_of(below(seed, 3))), word_of(1));

    switch (below(seed, 10)) {
    case 0:
        return word_shr(
            (word){{test_random(seed), test_random(seed), test_random(seed), test_random(seed)}},
            below(seed, WORD_BITS));
    case 1:
        return word_negate(near);
    case 2:
    case 3:
    case 4:
        return near;
    default:
        return word_of(below(seed, 9));
    }
}

static value_id any_number(struct generator *generator)
{
    return ir_number(generator->fn->program, random_word(&generator->seed));
}

static value_id any_variable(struct generator *generator)
{
    const uint32_t count = generator->pool.count;
    const uint32_t choices = below(&generator->seed, 4) == 0 ? count : MIN_OF(count, RECENT);

    return generator->pool.at[count - 1 - below(&generator->seed, choices)];
}

static value_id any_constant(struct generator *generator)
{
    return ir_constant(generator->fn->program,
                       below(&generator->seed, 8) == 0 ? CONSTANT_HEAP_SHIFT : CONSTANT_NUMBER, 0,
                       random_word(&generator->seed));
}

static value_id any_value(struct generator *generator)
{
    return below(&generator->seed, 3) == 0 ? any_constant(generator) : any_variable(generator);
}

static value_id emit(struct generator *generator, enum op op, value_id a, value_id b)
{
    return ir_append(generator->fn, generator->block, op, op_table[op].inputs,
                     (value_id[]){a, b, any_value(generator)}, NO_ID);
}

static void keep(struct generator *generator, value_id value)
{
    VEC_PUSH(generator->fn->program->arena, &generator->pool, value);
}

static value_id emit_terms(struct generator *generator, const uint16_t **terms, value_id *bound)
{
    struct program *program = generator->fn->program;
    const unsigned term = *(*terms)++;
    value_id args[MOST_OPERANDS];

    if (term_is_qualifier(term) || term == TERM_TEST)
        return emit_terms(generator, terms, bound);
    if (term == TERM_ONES)
        return ir_number(program, word_not(word_of(0)));
    if (term > TERM_ONES)
        return ir_small(program, term == TERM_WIDTH ? WORD_BITS : term - TERM_ZERO);
    if (term_is_variable(term))
        return bound[term - TERM_X];
    for (unsigned i = 0; i < op_table[term].inputs; i++)
        args[i] = emit_terms(generator, terms, bound);
    return ir_append(generator->fn, generator->block, term, op_table[term].inputs, args, NO_ID);
}

static value_id emit_pattern(struct generator *generator)
{
    const struct rule_set *set =
        below(&generator->seed, 4) == 0 ? &lowering_rules : &simplifying_rules;
    const uint16_t *terms = set->rules[below(&generator->seed, set->count)].pattern;
    value_id bound[RULE_VARIABLES];

    for (unsigned term = TERM_X; term <= TERM_C; term++)
        bound[term - TERM_X] = term < TERM_K   ? any_variable(generator)
                               : term < TERM_A ? any_constant(generator)
                                               : any_number(generator);
    return emit_terms(generator, &terms, bound);
}

static value_id emit_one_of(struct generator *generator, const enum op *ops, uint32_t count)
{
    const enum op op = ops[below(&generator->seed, count)];
    const value_id first = any_value(generator);

    return emit(generator, op, first, any_value(generator));
}

static value_id emit_arithmetic(struct generator *generator)
{
    static const enum op ops[] = {OP_ADD, OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_SUB, OP_SUB, OP_AND,
                                  OP_OR,  OP_MUL, OP_DIV, OP_MOD, OP_SHR, OP_SHL, OP_SAR};

    return emit_one_of(generator, ops, COUNT_OF(ops));
}

static value_id emit_condition(struct generator *generator)
{
    static const enum op ops[] = {OP_LT,  OP_LT,  OP_LT, OP_GT,    OP_GT,
                                  OP_SLT, OP_SGT, OP_EQ, OP_ISZERO};

    switch (below(&generator->seed, 12)) {
    case 0:
        return emit_pattern(generator);
    case 1:
        return any_variable(generator);
    case 2: {
        const value_id first = emit_condition(generator);
        const value_id second = emit_condition(generator);

        return emit(generator, below(&generator->seed, 2) == 0 ? OP_AND : OP_OR, first, second);
    }
    default:
        return emit_one_of(generator, ops, COUNT_OF(ops));
    }
}

static void emit_jump(struct generator *generator, block_id to)
{
    ir_set_terminator(generator->fn, generator->block, IR_GOTO, 0, NULL, NO_ID);
    ir_add_edge(generator->fn, generator->block, to);
}

/* Goes to `other` on one outcome of the condition, and on to a new block on the other. */
static void emit_branch(struct generator *generator, value_id condition, block_id other)
{
    const block_id targets[] = {other, ir_new_block(generator->fn, NO_ID)};
    const uint32_t first = below(&generator->seed, 2);

    ir_set_terminator(generator->fn, generator->block, IR_BRANCH, 1, &condition, NO_ID);
    ir_add_edge(generator->fn, generator->block, targets[first]);
    ir_add_edge(generator->fn, generator->block, targets[1 - first]);
    generator->block = targets[1];
}

static value_id emit_phi(struct generator *generator, block_id block, value_id first,
                         value_id second)
{
    const value_id phi = ir_new_phi(generator->fn, block, NO_ID);

    ir_rewrite(generator->fn, phi, IR_PHI, ir_block(generator->fn, block)->preds.count,
               (value_id[]){first, second});
    keep(generator, phi);
    return phi;
}

static void emit_statements(struct generator *generator, unsigned depth);

static void emit_choice(struct generator *generator, unsigned depth)
{
    const uint32_t outer = generator->pool.count;
    const block_id other = ir_new_block(generator->fn, NO_ID);
    const block_id join = ir_new_block(generator->fn, NO_ID);
    value_id chosen[2];

    emit_branch(generator, emit_condition(generator), other);
    for (int arm = 0; arm < 2; arm++) {
        emit_statements(generator, depth + 1);
        chosen[arm] = any_value(generator);
        emit_jump(generator, join);
        generator->pool.count = outer;
        generator->block = other;
    }
    generator->block = join;
    emit_phi(generator, join, chosen[0], chosen[1]);
}

/* The test comes at any point of the body. */
static void emit_loop(struct generator *generator, unsigned depth)
{
    const block_id header = ir_new_block(generator->fn, NO_ID);
    const block_id after = ir_new_block(generator->fn, NO_ID);
    const value_id initial[CARRIED] = {any_value(generator), any_value(generator)};
    value_id phis[CARRIED];
    value_id next[CARRIED];

    emit_jump(generator, header);
    generator->block = header;
    for (int i = 0; i < CARRIED; i++)
        phis[i] = emit_phi(generator, header, initial[i], NO_ID);
    if (below(&generator->seed, 2) == 0)
        keep(generator, emit_arithmetic(generator));
    emit_branch(generator, emit_condition(generator), after);
    const uint32_t outer = generator->pool.count;
    emit_statements(generator, depth + 1);
    for (int i = 0; i < CARRIED; i++) {
        const uint32_t kind = below(&generator->seed, 5);
        const value_id step = kind < 2 ? ir_small(generator->fn->program, 1) : any_value(generator);

        next[i] =
            kind == 4 ? step : emit(generator, kind % 2 == 0 ? OP_ADD : OP_SUB, phis[i], step);
        keep(generator, next[i]);
    }
    if (below(&generator->seed, 2) == 0)
        emit_branch(generator, emit_condition(generator), after);
    emit_jump(generator, header);
    for (int i = 0; i < CARRIED; i++)
        ir_instr(generator->fn, phis[i])->args[1] = next[i];
    generator->pool.count = outer;
    generator->block = after;
}

/* An index from 0, of which the body sees a multiple or nothing. */
static void emit_counted_loop(struct generator *generator, unsigned depth)
{
    struct function *fn = generator->fn;
    const uint32_t outer = generator->pool.count;
    const block_id header = ir_new_block(fn, NO_ID);
    const block_id body = ir_new_block(fn, NO_ID);
    const block_id after = ir_new_block(fn, NO_ID);
    const value_id limit = emit(generator, OP_AND, any_variable(generator), any_value(generator));

    emit_jump(generator, header);
    generator->block = header;
    const value_id index = emit_phi(generator, header, ir_small(fn->program, 0), NO_ID);
    generator->pool.count = outer;
    end_with_branch(fn, header, emit(generator, OP_LT, index, limit), body, after, NO_ID);
    generator->block = body;
    if (below(&generator->seed, 4) != 0) {
        const value_id scaled = emit(generator, OP_MUL, index, any_number(generator));

        keep(generator, emit(generator, OP_ADD, scaled, any_value(generator)));
    }
    emit_statements(generator, depth + 1);
    const value_id next = emit(generator, OP_ADD, index, ir_small(fn->program, 1));
    emit_jump(generator, header);
    ir_instr(fn, index)->args[1] = next;
    generator->pool.count = outer;
    generator->block = after;
}

static void emit_call(struct generator *generator)
{
    struct function *fn = generator->fn;
    const value_id args[PARAMS] = {any_value(generator), any_value(generator)};
    const value_id call = ir_append(fn, generator->block, IR_CALL, PARAMS, args, NO_ID);

    ir_instr(fn, call)->aux = 1 + below(&generator->seed, FUNCTIONS - 1);
    keep(generator, ir_append(fn, generator->block, IR_RESULT, 1, &call, NO_ID));
}

static void emit_store(struct generator *generator, value_id value)
{
    emit(generator, OP_SSTORE, ir_small(generator->fn->program, 0), value);
}

static void emit_statement(struct generator *generator, unsigned depth)
{
    const uint32_t kind = below(&generator->seed, depth < DEEPEST ? 21 : 15);

    if (kind < 4)
        keep(generator, emit_arithmetic(generator));
    else if (kind < 8)
        emit_store(generator, emit_condition(generator));
    else if (kind < 10)
        emit_store(generator, emit_pattern(generator));
    else if (kind < 11)
        keep(generator, emit_pattern(generator));
    else if (kind < 12)
        emit_store(generator, any_variable(generator));
    else if (kind < 13)
        do
            emit_branch(generator, emit_condition(generator), generator->failure);
        while (below(&generator->seed, 2) == 0);
    else if (kind < 14 && below(&generator->seed, 4) == 0)
        emit(generator, OP_MSTORE, any_variable(generator), ir_small(generator->fn->program, 0));
    else if (kind < 15 && below(&generator->seed, 2 + 6 * generator->fn->id) == 0)
        emit_call(generator);
    else if (kind >= 15)
        (kind < 18 ? emit_choice : kind < 20 ? emit_loop : emit_counted_loop)(generator, depth);
}

static void emit_statements(struct generator *generator, unsigned depth)
{
    for (uint32_t count = 1 + below(&generator->seed, depth == 0 ? 12 : 6); count > 0; count--)
        emit_statement(generator, depth);
}

void generate_program(struct program *program, uint64_t seed)
{
    struct generator generator = {.seed = seed << 32};

    for (function_id id = 0; id < FUNCTIONS; id++) {
        struct function *fn = generator.fn = ir_new_function(program);

        generator.block = fn->entry;
        generator.failure = ir_new_block(fn, NO_ID);
        generator.pool.count = 0;
        ir_set_terminator(fn, generator.failure, OP_INVALID, 0, NULL, NO_ID);
        for (uint32_t i = 0; i < (id == 0 ? INPUT_WORDS : PARAMS); i++) {
            const value_id index = ir_small(program, i);

            keep(&generator, id == 0 ? ir_append(fn, fn->entry, OP_CALLDATALOAD, 1, &index, NO_ID)
                                     : ir_new_param(fn, NO_ID));
        }
        emit_statements(&generator, 0);
        const value_id result = any_variable(&generator);
        fn->result_count = id != 0;
        fn->forbidden_growth = below(&generator.seed, 16) == 0 ? GROW_LOCALLY : 0;
        ir_set_terminator(fn, generator.block, id == 0 ? OP_STOP : IR_LEAVE, id != 0, &result,
                          NO_ID);
        ir_canonicalise(fn);
    }
}
