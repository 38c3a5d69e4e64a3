/* The calling convention of code/code.h, from the side of the caller and of the callee. */
#include "check/checker.h"

/* Whether control goes from one item to another with nothing but JUMPDESTs between. */
static bool falls_to(const struct checker *checker, uint32_t from, uint32_t to)
{
    const item_vec *items = &checker->code->assembly.items;

    while (from < MIN_OF(to, items->count) &&
           (items->at[from].op == ITEM_LABEL || items->at[from].op == OP_JUMPDEST))
        from++;
    return from == to;
}

static value_id pick(const struct checker *checker, const value_id *values, uint32_t count,
                     uint32_t index)
{
    if (index >= count)
        check_fail(checker, "the convention names value %u of %u", index, count);
    return values[index];
}

static term_id own_return_address(struct checker *checker)
{
    const value_id value = checker->emitted->return_address;

    if (value == NO_ID)
        return TERM_UNKNOWN;
    if (value >= checker->fn->instrs.count || ir_op(checker->fn, value) != IR_RETURN_ADDRESS)
        check_fail(checker, "v%u is no return address", value);
    return value;
}

void enter_function(struct checker *checker)
{
    const struct function *fn = checker->fn;
    const struct function_code *emitted = checker->emitted;
    const uint32_t start = claims_of(checker, fn->entry)->start;

    if (fn->id == 0 && (!falls_to(checker, 0, start) || emitted->entry_stack.count != 0))
        check_fail(checker, "the program does not start at item 0 on an empty stack");
    checker->below = 0;
    VEC_EACH (index, &emitted->entry_stack)
        push_term(checker, *index == ENTRY_RETURN_ADDRESS
                               ? own_return_address(checker)
                               : pick(checker, fn->params.at, fn->params.count, *index));
    checker->item = start;
    checker->successor = fn->entry;
    check_arrival(checker, NO_ID);
    checker->successor = NO_ID;
    checker->stack.count = 0;
}

/* Takes the callee's entry_stack off, and returns the return address in it, or NO_ID. */
static term_id pass_arguments(struct checker *checker, const struct instr *call)
{
    const struct function_code *callee = &checker->code->functions[call->aux];
    const uint32_t count = callee->entry_stack.count;
    term_id return_address = NO_ID;

    require_depth(checker, count);
    for (uint32_t depth = 0; depth < count; depth++) {
        const uint32_t index = callee->entry_stack.at[count - 1 - depth];

        if (index != ENTRY_RETURN_ADDRESS)
            expect_word(checker, depth,
                        wanted_term(checker, pick(checker, call->args, call->arg_count, index)),
                        "argument ", index);
        else if (return_address == NO_ID)
            return_address = word_at(checker, depth);
        else
            check_fail(checker, "f%u takes two return addresses", call->aux);
    }
    checker->stack.count -= count;
    return return_address;
}

void receive_results(struct checker *checker, value_id call)
{
    const uint32_t count = ir_result_count(checker->fn, ir_instr(checker->fn, call));
    const uint32_t first = checker->stack.count;

    for (uint32_t i = 0; i < count; i++)
        push_term(checker, TERM_UNKNOWN);
    for (value_id value = checker->values[call].next_result; value != NO_ID;
         value = checker->values[value].next_result)
        if (ir_instr(checker->fn, value)->aux < count)
            checker->stack.at[first + ir_instr(checker->fn, value)->aux] = value;
}

static void check_site(const struct checker *checker, value_id call)
{
    if (checker->values[call].site == NO_ID)
        check_fail(checker, "the call v%u is missing from the function's calls", call);
    const struct call_site *site = &checker->emitted->calls.at[checker->values[call].site];
    if (site->item != checker->item)
        check_fail(checker, "the call v%u is claimed to be item %u", call, site->item);
    if (site->height < stack_height(checker))
        check_fail(checker, "the call v%u claims a height of %u, and holds %u words", call,
                   site->height, stack_height(checker));
    const struct instr *instr = ir_instr(checker->fn, call);
    if (checker->summaries[instr->aux].recurses && stack_height(checker) > instr->height)
        check_fail(checker, "the call v%u leads to recursion and holds %u words, the input only %u",
                   call, stack_height(checker), instr->height);
    if (checker->summaries[instr->aux].uses_slots)
        require_no_overrun(checker, "a function with slots is called");
}

term_id run_call(struct checker *checker, value_id call, term_id target)
{
    const struct instr *instr = ir_instr(checker->fn, call);
    const struct function *callee = ir_callee(checker->fn, instr);
    const struct block_code *blocks = checker->code->functions[callee->id].blocks;
    const uint32_t label = term_label(&checker->terms, target);

    if (blocks == NULL || label == NO_ID ||
        !falls_to(checker, checker->label_item[label], blocks[callee->entry].start))
        check_fail(checker, "wanted a jump to the entry of f%u for v%u, found one to %s",
                   callee->id, call, term_describe(&checker->terms, target));
    if (instr->arg_count != callee->params.count)
        check_fail(checker, "f%u takes %u arguments, not %u", callee->id, callee->params.count,
                   instr->arg_count);
    const term_id return_address = pass_arguments(checker, instr);
    check_site(checker, call);
    if (return_address != NO_ID) {
        clobber_slots(checker, callee->id);
        receive_results(checker, call);
    }
    return return_address;
}

void run_leave(struct checker *checker)
{
    const struct instr *leave = ir_terminator(checker->fn, checker->block);
    const uint32_t count = checker->fn->result_count;

    require_no_overrun(checker, "it returns");
    if (leave->arg_count != count)
        check_fail(checker, "it returns %u results, not %u", leave->arg_count, count);
    if (checker->below != 0 || checker->stack.count != count)
        check_fail(checker, "wanted %u words at the return, found %u and up to %u below them",
                   count, checker->stack.count, checker->below);
    for (uint32_t i = 0; i < count; i++)
        expect_word(checker, count - 1 - i, wanted_term(checker, leave->args[i]), "result ", i);
}
