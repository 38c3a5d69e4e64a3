/* A block's claims: assumed when the block is replayed, and proved on each edge into it. */
#include "check/checker.h"

static uint32_t slot_of(const struct checker *checker, value_id value)
{
    if (value >= checker->fn->instrs.count || checker->values[value].slot == NO_ID)
        check_fail(checker, "v%u is claimed to be in its slot, and has none", value);
    return checker->values[value].slot;
}

/* Every edge proves each claim of a slot, so values that claim the same one are equal. */
void enter_checked_block(struct checker *checker)
{
    const struct block_code *claims = claims_of(checker, checker->block);

    if (claims->below > INT32_MAX)
        check_fail(checker, "it claims %u words under its stack", claims->below);
    checker->below = claims->below;
    VEC_EACH (value, &claims->in_slots) {
        const uint32_t slot = slot_of(checker, *value);
        const term_id term = wanted_term(checker, *value);
        const term_id occupant = checker->slots[slot];

        if (occupant == TERM_UNKNOWN)
            set_slot(checker, slot, term);
        else if (!term_is_entry(term) && !term_is_entry(occupant))
            checker->values[term].alias = occupant;
    }
    VEC_EACH (value, &claims->stack)
        push_term(checker, *value == NO_ID ? TERM_UNKNOWN : wanted_term(checker, *value));
}

void leave_checked_block(struct checker *checker)
{
    VEC_EACH (value, &claims_of(checker, checker->block)->in_slots) {
        const term_id term = term_of(checker, *value);

        if (!term_is_entry(term))
            checker->values[term].alias = term;
    }
    VEC_EACH (slot, &checker->filled)
        checker->slots[*slot] = TERM_UNKNOWN;
    checker->filled.count = 0;
    checker->stack.count = 0;
    checker->item = NO_ID;
}

/* What a value will be in the successor, in the terms of this block. The machine is not changed, so
 * the phis are assigned at once. */
static term_id term_on_arrival(struct checker *checker, value_id value, uint32_t pred_index)
{
    const term_id term = term_of(checker, value);

    if (term_is_entry(term))
        return term;
    const struct instr *instr = ir_instr(checker->fn, term);
    if (instr->op != IR_PHI || instr->block != checker->successor)
        return checker->values[term].alias;
    if (pred_index >= instr->arg_count)
        check_fail(checker, "the phi v%u has no operand for this edge", term);
    return wanted_term(checker, instr->args[pred_index]);
}

void check_arrival(struct checker *checker, uint32_t pred_index)
{
    const struct block_code *claims = claims_of(checker, checker->successor);
    const uint32_t count = claims->stack.count;

    require_depth(checker, count);
    for (uint32_t i = 0; i < count; i++) {
        const value_id value = claims->stack.at[i];

        if (value != NO_ID)
            expect_word(checker, count - 1 - i, term_on_arrival(checker, value, pred_index),
                        "claimed word ", i);
    }
    VEC_EACH (value, &claims->in_slots)
        expect_slot(checker, slot_of(checker, *value), term_on_arrival(checker, *value, pred_index),
                    "claim of v", *value);
    if (stack_height(checker) - count > claims->below)
        check_fail(checker, "up to %u words lie under the claimed stack, and it allows %u",
                   stack_height(checker) - count, claims->below);
}
