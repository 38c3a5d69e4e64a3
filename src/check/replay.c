/* Follows the code from a block's start, through its operations and its terminator, to its
 * successors. */
#include "check/checker.h"
#include "evm/memory_use.h"

static const struct item *current_item(const struct checker *checker)
{
    const item_vec *items = &checker->code->assembly.items;

    if (checker->item >= items->count)
        check_fail(checker, "it runs off the end of the code");
    return &items->at[checker->item];
}

static void jump_to(struct checker *checker, term_id target)
{
    const uint32_t label = term_label(&checker->terms, target);

    if (label == NO_ID || checker->label_item[label] == NO_ID)
        check_fail(checker, "wanted a jump to a label of the code, found one to %s",
                   term_describe(&checker->terms, target));
    checker->item = checker->label_item[label];
}

static bool is_plain_jump(const struct checker *checker, const struct item *item)
{
    return item->op == OP_JUMP && item->jump != JUMP_IN && checker->stack.count > 0 &&
           term_label(&checker->terms, word_at(checker, 0)) != NO_ID;
}

/* Runs up to an item that stands for an instruction, or to the item `goal`. */
static void run_shuffles(struct checker *checker, uint32_t goal)
{
    uint32_t jumps = 0;

    while (checker->item != goal || goal == NO_ID) {
        const struct item *item = current_item(checker);

        if (run_shuffle(checker, item))
            checker->item++;
        else if (!is_plain_jump(checker, item))
            return;
        else if (jumps++ > checker->code->assembly.label_count)
            check_fail(checker, "it loops and does nothing");
        else
            jump_to(checker, pop_term(checker));
    }
}

static bool has_no_operation(enum op op)
{
    return op == IR_MARK || op == IR_RESULT || op == IR_COPY;
}

/* A cheap pure value of constants can be built anywhere, so it need not be built in its place. */
static bool needs_code(struct checker *checker, value_id value)
{
    const enum op op = ir_op(checker->fn, value);

    if (op_is_pure(op) && op_table[op].reads == 0)
        return !term_is_entry(term_of(checker, value));
    return !has_no_operation(op);
}

static bool operands_match(struct checker *checker, const struct instr *instr, uint32_t flip)
{
    if (checker->stack.count < instr->arg_count)
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (word_at(checker, i < 2 ? i ^ flip : i) != wanted_term(checker, instr->args[i]))
            return false;
    return true;
}

static bool starts_pair(const struct checker *checker, const struct item *item, enum op pair)
{
    return item != &VEC_LAST(&checker->code->assembly.items) &&
           op_paired(item[0].op, item[1].op) == pair;
}

static bool item_matches(struct checker *checker, const struct item *item, value_id value)
{
    const struct instr *instr = ir_instr(checker->fn, value);

    if (op_is_pair(instr->op))
        return starts_pair(checker, item, instr->op) && operands_match(checker, instr, 0);
    if (item->op == instr->op && operands_match(checker, instr, 0))
        return item->op < ITEM_LABEL || item->arg == instr->aux;
    return item->op == op_commuted(instr->op) && operands_match(checker, instr, 1);
}

_Noreturn static void fail_match(struct checker *checker, value_id value)
{
    const struct instr *instr = ir_instr(checker->fn, value);
    const char *operands = "";

    for (uint32_t i = 0; i < MIN_OF(instr->arg_count, EVM_REACH); i++)
        operands = arena_printf(checker->arena, "%s%s%s", operands, i > 0 ? ", " : "",
                                term_describe(&checker->terms, term_of(checker, instr->args[i])));
    check_fail(checker, "wanted v%u = %s(%s)", value, op_table[instr->op].name, operands);
}

/* The instruction that an item has to stand for: the next of the order, or else the terminator. */
static value_id take_instruction(struct checker *checker, const struct item *item)
{
    const id_vec *order = &claims_of(checker, checker->block)->order;

    while (checker->next < order->count) {
        const value_id value = order->at[checker->next++];

        if (needs_code(checker, value) || item_matches(checker, item, value))
            return value;
    }
    return ir_block(checker->fn, checker->block)->terminator;
}

/* In a relocated unit, no address of the program's own may be seen to lie in the region. */
static void check_relocated(const struct checker *checker, enum op op)
{
    MEMORY_USE_EACH (use, op) {
        const word *address =
            term_parts(&checker->terms, word_at(checker, use->address), ITEM_PUSH);
        const word *length = term_parts(&checker->terms, word_at(checker, use->length), ITEM_PUSH);
        const bool touches = use->length == 0 || (length != NULL && !word_is(*length, 0));

        if (touches && address != NULL && word_clamp(*address) < checker->code->relocation_size)
            check_fail(checker, "the program's address 0x%x is not relocated",
                       (unsigned)word_clamp(*address));
    }
}

static void run_operation(struct checker *checker, const struct item *item, value_id value)
{
    const struct instr *instr = ir_instr(checker->fn, value);
    const uint32_t inputs = instr->op == ITEM_VERBATIM
                                ? checker->program->source.verbatims.at[instr->aux].inputs
                                : op_table[instr->op].inputs;

    if (!item_matches(checker, item, value) || instr->arg_count != inputs)
        fail_match(checker, value);
    if (checker->code->placement == PLACEMENT_RELOCATED)
        check_relocated(checker, instr->op);
    checker->overrun |= (instr->flags & INSTR_OVERRUNS) != 0;
    if (op_is_pair(instr->op)) {
        checker->peak =
            MAX_OF(checker->peak, stack_height(checker) + 1 - op_table[item->op].inputs);
        checker->item++;
    }
    checker->stack.count -= instr->arg_count;
    if (instr->op == ITEM_VERBATIM)
        receive_results(checker, value);
    else if (op_table[instr->op].outputs > 0)
        push_term(checker, wanted_term(checker, value));
    checker->item++;
}

/* Runs the rest of the way to a successor, and then undoes it. */
static void run_edge(struct checker *checker, uint32_t edge)
{
    const uint32_t terminator_item = checker->item;
    const block_id successor = ir_block(checker->fn, checker->block)->succs.at[edge];
    const uint32_t start = claims_of(checker, successor)->start;

    checker->successor = successor;
    checker->changes.count = 0;
    run_shuffles(checker, start);
    if (checker->item != start)
        check_fail(checker, "wanted the way to item %u", start);
    check_arrival(checker,
                  checker->pred_index.at[checker->blocks[checker->block].first_edge + edge]);
    while (checker->changes.count > 0) {
        const struct slot_change change = VEC_POP(&checker->changes);

        checker->slots[change.slot] = change.old;
    }
    checker->successor = NO_ID;
    checker->item = terminator_item;
}

static void copy_stack(struct checker *checker, id_vec *to, const id_vec *from)
{
    VEC_RESERVE(checker->arena, to, from->count);
    for (to->count = 0; to->count < from->count; to->count++)
        to->at[to->count] = from->at[to->count];
}

static void run_branch(struct checker *checker, value_id terminator)
{
    const uint32_t fall_through = checker->item + 1;
    const value_id condition = ir_instr(checker->fn, terminator)->args[0];

    require_depth(checker, 2);
    const bool inverted = is_negation(checker, word_at(checker, 1), condition);
    if (!inverted)
        expect_word(checker, 1, wanted_term(checker, condition), "condition of v", terminator);
    jump_to(checker, pop_term(checker));
    pop_term(checker);
    copy_stack(checker, &checker->fork, &checker->stack);
    run_edge(checker, inverted);
    copy_stack(checker, &checker->stack, &checker->fork);
    checker->item = fall_through;
    run_edge(checker, !inverted);
}

/* The table, if `term` is `op(index, table)` and its unit is this one; else NULL. */
static const struct label_table *indexed_table(const struct terms *terms, term_id term, enum op op,
                                               term_id index, uint64_t unit)
{
    const word *operands = term_parts(terms, term, op);
    const word *pushed = operands != NULL && operands->limb[0] == index
                             ? term_parts(terms, (term_id)operands->limb[1], ITEM_PUSH_TABLE)
                             : NULL;
    const struct label_table *table =
        pushed != NULL ? &terms->code->assembly.tables.at[pushed->limb[0]] : NULL;

    return table != NULL && table->unit == unit ? table : NULL;
}

/* The table, if `target` is `(table >> shift) & 0xffff`; else NULL. */
static const struct label_table *wide_table(const struct terms *terms, term_id target,
                                            term_id shift)
{
    const word *masked = term_parts(terms, target, OP_AND);

    for (int side = 0; masked != NULL && side < 2; side++) {
        const word *mask = term_parts(terms, (term_id)masked->limb[side], ITEM_PUSH);

        if (mask != NULL && word_equal(*mask, word_mask(TABLE_ENTRY_BITS)))
            return indexed_table(terms, (term_id)masked->limb[1 - side], OP_SHR, shift, 0);
    }
    return NULL;
}

/* The table, if `target` is its byte `index` times its unit; else NULL. */
static const struct label_table *byte_table(const struct terms *terms, term_id target,
                                            term_id index)
{
    const word *scaled = term_parts(terms, target, OP_SHL);

    if (scaled == NULL)
        return indexed_table(terms, target, OP_BYTE, index, 1);
    const word *bits = term_parts(terms, (term_id)scaled->limb[0], ITEM_PUSH);
    if (bits == NULL || word_clamp(*bits) > TABLE_MAX_UNIT)
        return NULL;
    return indexed_table(terms, (term_id)scaled->limb[1], OP_BYTE, index, 1U << word_clamp(*bits));
}

static void run_table(struct checker *checker, value_id terminator)
{
    const uint32_t count = ir_block(checker->fn, checker->block)->succs.count;
    const term_id index = wanted_term(checker, ir_instr(checker->fn, terminator)->args[0]);
    const term_id target = pop_term(checker);
    const struct label_table *table = is_byte_table(count)
                                          ? byte_table(&checker->terms, target, index)
                                          : wide_table(&checker->terms, target, index);

    if (table == NULL || table->labels.count < count)
        fail_match(checker, terminator);
    copy_stack(checker, &checker->fork, &checker->stack);
    for (uint32_t i = 0; i < count; i++) {
        copy_stack(checker, &checker->stack, &checker->fork);
        jump_to(checker, table->labels.at[i] | TERM_ENTRY_BIT);
        run_edge(checker, i);
    }
}

static bool is_return_address(const struct checker *checker, term_id term)
{
    return term < checker->fn->instrs.count && term == checker->emitted->return_address;
}

/* Returns whether the block goes on. */
static bool follow_call(struct checker *checker, value_id call)
{
    const term_id return_address = run_call(checker, call, pop_term(checker));
    const enum op terminator = ir_terminator(checker->fn, checker->block)->op;
    const bool last = checker->next >= checker->required;

    if (return_address == NO_ID || (last && terminator == IR_UNREACHABLE))
        return false;
    if (return_address != term_of(checker, call))
        check_fail(checker, "wanted the label after the jump as the return address, found %s",
                   term_describe(&checker->terms, return_address));
    jump_to(checker, return_address);
    return true;
}

/* Whether the item may be making the negation of a branch's condition: after the condition, or in
 * its place. The JUMPI will tell. */
static bool may_negate(struct checker *checker, const struct item *item, value_id value)
{
    const value_id terminator = ir_block(checker->fn, checker->block)->terminator;
    const struct instr *branch = ir_instr(checker->fn, terminator);

    if (branch->op != IR_BRANCH || !op_is_pure(item->op))
        return false;
    return value == terminator ||
           (value == branch->args[0] && op_is_pure(ir_op(checker->fn, value)) &&
            !item_matches(checker, item, value));
}

/* Runs the item as the instruction, and returns whether the block goes on. */
static bool run_instruction(struct checker *checker, const struct item *item, value_id value)
{
    const enum op op = ir_op(checker->fn, value);
    const bool jumps = item->op == OP_JUMP && checker->stack.count > 0;

    if (op == IR_CALL && jumps && item->jump == JUMP_IN)
        return follow_call(checker, value);
    if (may_negate(checker, item, value)) {
        run_pure(checker, item->op);
        checker->item++;
        return true;
    }
    if (op == IR_BRANCH && item->op == OP_JUMPI) {
        run_branch(checker, value);
    } else if (op == IR_TABLE && jumps) {
        run_table(checker, value);
    } else if (op == IR_LEAVE && jumps && item->jump == JUMP_OUT &&
               is_return_address(checker, word_at(checker, 0))) {
        pop_term(checker);
        run_leave(checker);
    } else {
        run_operation(checker, item, value);
        return !op_has(op, TRAIT_HALTS);
    }
    return false;
}

static block_id last_with_same_start(const struct checker *checker, block_id block)
{
    struct checked_block *blocks = checker->blocks;

    while (blocks[block].same_start != block)
        block = blocks[block].same_start = blocks[blocks[block].same_start].same_start;
    return block;
}

/* A block may have no code at all, but a loop must have some: the machine would not stay in it. */
static void step_if_endless(struct checker *checker, block_id successor)
{
    if (checker->required > 0 || checker->item != claims_of(checker, successor)->start)
        return;
    if (last_with_same_start(checker, successor) != checker->block)
        checker->blocks[checker->block].same_start = successor;
    else if (run_shuffle(checker, current_item(checker)))
        checker->item++;
    else
        check_fail(checker, "an endless loop has no code");
}

void replay_block(struct checker *checker)
{
    const struct block *block = ir_block(checker->fn, checker->block);
    const struct block_code *claims = claims_of(checker, checker->block);
    const enum op terminator = ir_op(checker->fn, block->terminator);

    checker->item = claims->start;
    checker->next = 0;
    checker->overrun = checker->blocks[checker->block].after_overrun;
    checker->required = claims->order.count;
    while (checker->required > 0 && !needs_code(checker, claims->order.at[checker->required - 1]))
        checker->required--;
    if (terminator == IR_GOTO)
        step_if_endless(checker, block->succs.at[0]);
    for (;;) {
        const bool ending = checker->next >= checker->required;
        const uint32_t goal =
            ending && terminator == IR_GOTO ? claims_of(checker, block->succs.at[0])->start : NO_ID;

        if (ending && terminator == IR_UNREACHABLE)
            return;
        run_shuffles(checker, goal);
        if (checker->item == goal) {
            run_edge(checker, 0);
            return;
        }
        const struct item *item = current_item(checker);
        if (!run_instruction(checker, item, take_instruction(checker, item)))
            return;
    }
}
