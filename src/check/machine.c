/* The stack and the slots, and the items that only move words among them or build constants. */
#include "check/checker.h"

void require_depth(const struct checker *checker, uint32_t words)
{
    if (checker->stack.count < words)
        check_fail(checker, "wanted %u words on the stack, found %u", words, checker->stack.count);
}

void push_term(struct checker *checker, term_id term)
{
    VEC_PUSH(checker->arena, &checker->stack, term);
    checker->peak = MAX_OF(checker->peak, stack_height(checker));
}

term_id pop_term(struct checker *checker)
{
    require_depth(checker, 1);
    return VEC_POP(&checker->stack);
}

void set_slot(struct checker *checker, uint32_t slot, term_id term)
{
    if (checker->slots[slot] == TERM_UNKNOWN)
        VEC_PUSH(checker->arena, &checker->filled, slot);
    if (checker->successor != NO_ID)
        VEC_PUSH(checker->arena, &checker->changes,
                 (struct slot_change){slot, checker->slots[slot]});
    checker->slots[slot] = term;
}

void expect_word(const struct checker *checker, uint32_t depth, term_id wanted, const char *what,
                 uint32_t number)
{
    if (word_at(checker, depth) != wanted)
        check_fail(checker, "%s%u: wanted %s at depth %u, found %s", what, number,
                   term_describe(&checker->terms, wanted), depth + 1,
                   term_describe(&checker->terms, word_at(checker, depth)));
}

void expect_slot(const struct checker *checker, uint32_t slot, term_id wanted, const char *what,
                 uint32_t number)
{
    if (checker->slots[slot] != wanted)
        check_fail(checker, "%s%u: wanted %s in the slot at 0x%x, found %s", what, number,
                   term_describe(&checker->terms, wanted),
                   checker->code->region_address + slot * WORD_BYTES,
                   term_describe(&checker->terms, checker->slots[slot]));
}

static void run_dup(struct checker *checker, uint32_t depth)
{
    require_depth(checker, depth);
    push_term(checker, word_at(checker, depth - 1));
}

static void run_swap(struct checker *checker, uint32_t depth)
{
    require_depth(checker, depth + 1);
    term_id *top = &VEC_LAST(&checker->stack);
    const term_id deep = *(top - depth);
    *(top - depth) = *top;
    *top = deep;
}

static void run_slot_access(struct checker *checker, const struct item *item)
{
    const struct slot_access *access = &checker->code->accesses.at[item->arg];
    const term_id address = pop_term(checker);
    const word *number = term_parts(&checker->terms, address, ITEM_PUSH);

    if (item->op != OP_MLOAD && item->op != OP_MSTORE)
        check_fail(checker, "it is no slot access");
    if (number == NULL || !word_is(*number, access->address))
        check_fail(checker, "wanted the slot address 0x%x, found %s", access->address,
                   term_describe(&checker->terms, address));
    if (access->function != checker->fn->id)
        check_fail(checker, "the access is claimed for f%u", access->function);
    require_no_overrun(checker, "a slot is accessed");
    const uint32_t slot = slot_at(checker, access->address);
    if (item->op == OP_MLOAD)
        push_term(checker, checker->slots[slot]);
    else
        set_slot(checker, slot, pop_term(checker));
}

/* The result is an entry of the term table whatever the operands are. Only where they are constants
 * can it equal the term of a value. */
void run_pure(struct checker *checker, enum op op)
{
    term_id args[TERM_MAX_ARGS];

    if (!op_is_pure(op))
        check_fail(checker, "it is not pure, and stands for no instruction");
    if (op_table[op].reads != 0)
        check_fail(checker, "it has its place among the readings of the gas");
    for (uint32_t i = 0; i < op_table[op].inputs; i++)
        args[i] = pop_term(checker);
    push_term(checker, term_of_operation(&checker->terms, op, args));
}

static void run_exchange(struct checker *checker, struct exchange_depths depths)
{
    run_swap(checker, depths.near);
    run_swap(checker, depths.far);
    run_swap(checker, depths.near);
}

bool run_shuffle(struct checker *checker, const struct item *item)
{
    const enum op op = item->op;

    if (item->role == ROLE_SLOT)
        run_slot_access(checker, item);
    else if (op >= OP_DUP1 && op <= OP_DUP16)
        run_dup(checker, op - OP_DUP1 + 1);
    else if (op >= OP_SWAP1 && op <= OP_SWAP16)
        run_swap(checker, op - OP_SWAP1 + 1);
    else if (op >= ITEM_PUSH && op <= ITEM_PUSH_IMMUTABLE)
        push_term(checker, term_of_push(&checker->terms, item));
    else if (op == OP_POP)
        pop_term(checker);
    else if (op == OP_DUPN)
        run_dup(checker, item->arg);
    else if (op == OP_SWAPN)
        run_swap(checker, item->arg);
    else if (op == OP_EXCHANGE)
        run_exchange(checker, exchange_of(item->arg));
    else if (op == ITEM_LABEL || op == OP_JUMPDEST)
        return true;
    else if (item->role != ROLE_PROGRAM)
        run_pure(checker, op);
    else
        return false;
    return true;
}
