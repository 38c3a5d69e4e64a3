/* The term of each value of a function, and what the function's claims say of it.
 *
 * A copy can share its operand's term because, in SSA form, the operand cannot be computed again
 * between the copy and a use of it. */
#include "check/checker.h"

static struct checked_value *facts_of(const struct checker *checker, value_id value)
{
    if (value >= checker->fn->instrs.count)
        check_fail(checker, "value 0x%x does not exist", value);
    return &checker->values[value];
}

/* NO_ID for a value whose term has not been worked out. */
static term_id known_term(struct checker *checker, value_id value)
{
    if (ir_is_constant(value) && (value & ~CONSTANT_BIT) < checker->program->constants.count)
        return term_of_constant(&checker->terms, value);
    return facts_of(checker, value)->term;
}

/* Sets the term of a value, or else returns an operand whose term must be worked out first. */
static value_id settle(struct checker *checker, value_id value)
{
    const struct instr *instr = ir_instr(checker->fn, value);
    term_id *term = &checker->values[value].term;
    term_id args[TERM_MAX_ARGS] = {0};

    *term = value;
    if (instr->op != IR_COPY && !op_is_pure(instr->op))
        return NO_ID;
    for (uint32_t i = 0; i < op_table[instr->op].inputs; i++) {
        args[i] = known_term(checker, instr->args[i]);
        if (args[i] == NO_ID)
            return instr->args[i];
        if (instr->op != IR_COPY && !term_is_entry(args[i]))
            return NO_ID;
    }
    *term = instr->op == IR_COPY ? args[0] : term_of_operation(&checker->terms, instr->op, args);
    return NO_ID;
}

term_id term_of(struct checker *checker, value_id value)
{
    const term_id known = known_term(checker, value);

    if (known != NO_ID)
        return known;
    VEC_PUSH(checker->arena, &checker->pending, value);
    while (checker->pending.count > 0) {
        const value_id first = settle(checker, VEC_LAST(&checker->pending));

        if (first == NO_ID)
            checker->pending.count--;
        else
            VEC_PUSH(checker->arena, &checker->pending, first);
    }
    return checker->values[value].term;
}

term_id wanted_term(struct checker *checker, value_id value)
{
    const term_id term = term_of(checker, value);

    return term_is_entry(term) ? term : checker->values[term].alias;
}

/* Whether `term` is `op` on these operands. */
static bool applies(struct checker *checker, term_id term, enum op op, const value_id *operands)
{
    term_id args[TERM_MAX_ARGS] = {0};

    for (uint32_t i = 0; i < op_table[op].inputs; i++)
        args[i] = wanted_term(checker, operands[i]);
    return term == term_of_operation(&checker->terms, op, args);
}

/* Two words are equal exactly where their difference, and their XOR, is zero. */
bool is_negation(struct checker *checker, term_id term, value_id value)
{
    const enum op op = ir_op(checker->fn, value);

    if (applies(checker, term, OP_ISZERO, &value))
        return true;
    return (op == OP_EQ || op == OP_XOR || op == OP_SUB) &&
           applies(checker, term, op == OP_EQ ? OP_XOR : OP_EQ, ir_instr(checker->fn, value)->args);
}

static void gather_results(struct checker *checker, const id_vec *body)
{
    VEC_EACH (value, body) {
        const struct instr *instr = ir_instr(checker->fn, *value);

        if (instr->op != IR_RESULT)
            continue;
        struct checked_value *call = facts_of(checker, instr->args[0]);
        checker->values[*value].next_result = call->next_result;
        call->next_result = *value;
    }
}

static void gather_site(struct checker *checker, uint32_t index)
{
    const item_vec *items = &checker->code->assembly.items;
    const struct call_site *site = &checker->emitted->calls.at[index];
    struct checked_value *facts = facts_of(checker, site->call);
    const uint64_t after = (uint64_t)site->item + 1;

    if (ir_op(checker->fn, site->call) != IR_CALL || facts->site != NO_ID)
        check_fail(checker, "v%u is no call, or has two sites", site->call);
    facts->site = index;
    if (after < items->count && items->at[after].op == ITEM_LABEL)
        facts->term = items->at[after].arg | TERM_ENTRY_BIT;
}

void gather_values(struct checker *checker)
{
    const struct function *fn = checker->fn;
    const struct function_code *emitted = checker->emitted;

    for (value_id value = 0; value < fn->instrs.count; value++)
        checker->values[value] = (struct checked_value){NO_ID, value, NO_ID, NO_ID, NO_ID, NO_ID};
    VEC_EACH (block, &fn->order)
        gather_results(checker, &ir_block(fn, *block)->body);
    VEC_EACH (spill, &emitted->spills)
        facts_of(checker, spill->value)->slot = slot_at(checker, spill->address);
    for (uint32_t i = 0; i < emitted->calls.count; i++)
        gather_site(checker, i);
}
