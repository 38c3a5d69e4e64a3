/* Replays the input's items beside the first IR. Each operation of the input must be the IR's next
 * instruction, on the same operands, unless it is arithmetic on known numbers. So both do the same
 * in the same order, and each takes finitely many steps for one of the other's. */
#include <limits.h>

#include "prove/replay.h"

enum {
    MAX_OPERANDS = 7,
    STEPS_PER_ITEM = 256, /* far more copies than the lifter makes */
    SPARE_ITEMS = 1 << 12
};

/* The next label whose number `*rest` holds at some byte, or NO_ID. It shifts that byte out. */
static uint32_t next_label(const struct replay *replay, word *rest)
{
    uint32_t label = NO_ID;

    for (; label == NO_ID && word_clamp(*rest) >= replay->first_label;
         *rest = word_shr(*rest, CHAR_BIT))
        label = label_of(replay, &(word){{(uint32_t)rest->limb[0]}});
    return label;
}

/* Whether a result has lost a label of an operand, which the IR does not show to be data. */
static bool loses_label(const struct replay *replay, word operand, word result)
{
    const uint32_t kept = next_label(replay, &result);

    for (uint32_t label; (label = next_label(replay, &operand)) != NO_ID;)
        if (label != kept && !replay->escapes[label])
            return true;
    return false;
}

/* The result of arithmetic on numbers, or NO_ID. Masks that leave a label as it is say nothing of
 * its number. */
static value_id fold(struct replay *replay, enum op op, const stack_word *args, bool pins)
{
    term operands[MAX_OPERANDS] = {0};
    uint32_t label = NO_ID;

    if (!op_has(op, TRAIT_ARITHMETIC))
        return NO_ID;
    for (uint32_t i = 0; i < op_table[op].inputs; i++) {
        const word *number = pins ? pinned_number(replay, args[i]) : plain_number(replay, args[i]);

        if (number == NULL)
            return NO_ID;
        label = MIN_OF(label, label_of(replay, number));
        operands[i] = term_number(&replay->terms, *number);
    }
    const term result = term_operation(&replay->terms, op, operands);
    if (!term_is_number(result))
        return NO_ID;
    if (label != NO_ID && label_of(replay, &result->number) != label)
        replay->claims.finding.premises |= PREMISE_LABELS;
    for (uint32_t i = 0; pins && i < op_table[op].inputs; i++)
        replay->hides_label |= loses_label(replay, operands[i]->number, result->number);
    return ir_number(replay->program, result->number);
}

/* The IR lacks the operation: it has been folded, or an exceptional halt is sure to follow. */
static void pass_over(struct replay *replay, enum op op, const stack_word *args)
{
    const bool is_doomed = peek_instr(replay)->op == OP_INVALID;
    const value_id result = fold(replay, op, args, !is_doomed);

    require(replay, result != NO_ID || (is_doomed && !op_has(op, TRAIT_HALTS)),
            "the IR lacks this operation");
    if (op_table[op].outputs > 0)
        push(replay, result != NO_ID ? result : WORD_UNKNOWN);
}

/* `op` is the item's opcode, or the pair that starts with it. */
static void operate(struct replay *replay, enum op op, uint32_t item, uint32_t name)
{
    const struct instr *instr = peek_instr(replay);
    stack_word args[MAX_OPERANDS] = {0};

    if (!touch(replay, op_table[op].inputs))
        return;
    for (uint32_t i = 0; i < op_table[op].inputs; i++)
        args[i] = pop(replay);
    if (instr->op != op || (instr->location != item && op_has(op, TRAIT_ARITHMETIC))) {
        pass_over(replay, op, args);
        return;
    }
    require(replay,
            instr->arg_count == op_table[op].inputs &&
                (op != ITEM_ASSIGN_IMMUTABLE || instr->aux == name) &&
                (op != OP_MSIZE || replay->program->source.reads_msize),
            "the IR misstates this operation");
    for (uint32_t i = 0; i < instr->arg_count; i++)
        claim(replay, args[i], instr->args[i]);
    const value_id value = take_instr(replay);
    replay->now->frame->known[value] = fold(replay, op, args, false);
    replay->ended = op_has(op, TRAIT_HALTS);
    if (op == OP_ISZERO) {
        replay->negation = value;
        replay->negated = args[0];
    }
    if (op_table[op].outputs > 0)
        push(replay, value);
}

/* The constant that an item pushes, or NO_ID. */
static value_id pushed_by(const struct replay *replay, const struct item *item)
{
    static const uint8_t kinds[OP_COUNT] = {
        [ITEM_PUSH_SUB_OFFSET] = CONSTANT_SUB_OFFSET, [ITEM_PUSH_SUB_SIZE] = CONSTANT_SUB_SIZE,
        [ITEM_PUSH_DATA] = CONSTANT_DATA_OFFSET,      [ITEM_PUSH_LIBRARY] = CONSTANT_LIBRARY,
        [ITEM_PUSH_IMMUTABLE] = CONSTANT_IMMUTABLE,
    };
    struct program *program = replay->program;

    switch (item->op) {
    case ITEM_PUSH:
        return ir_number(program, replay->input->words.at[item->arg]);
    case ITEM_PUSH_LABEL:
        return label_word(replay, item->arg);
    case ITEM_PUSH_SUB_LABEL: {
        const struct sub_label named = replay->input->sub_labels.at[item->arg];

        return ir_small(program, replay->subs[named.sub]->label_values[named.label]);
    }
    case ITEM_PUSH_ERROR_LABEL:
        return ir_small(program, 0);
    case ITEM_PUSH_PROGRAM_SIZE:
        return ir_constant(program, CONSTANT_PROGRAM_SIZE, 0, word_of(0));
    default:
        return kinds[item->op] != CONSTANT_NUMBER
                   ? ir_constant(program, kinds[item->op], item->arg, word_of(0))
                   : NO_ID;
    }
}

static void access_stack(struct replay *replay, bool swaps, uint64_t depth)
{
    require(replay, depth > 0 && depth <= INT32_MAX, "a stack access has no valid depth");
    if (!touch(replay, depth + swaps))
        return;
    stack_word *deep = top(replay, (uint32_t)depth + swaps - 1);
    const stack_word held = *deep;

    if (swaps)
        *deep = pop(replay);
    push(replay, held);
}

/* DUPX, SWAPX and MEMORYGUARD. */
static void run_on_number(struct replay *replay, enum op op)
{
    const word *number = pinned_number(replay, pop(replay));

    require(replay, number != NULL, "this item's operand is not known");
    require(replay,
            op != ITEM_MEMORYGUARD || !replay->program->memory_safe ||
                word_is(*number, replay->program->source.guard),
            "the IR has another memory guard");
    if (op == ITEM_MEMORYGUARD)
        push(replay, ir_constant(replay->program, CONSTANT_HEAP_SHIFT, 0, *number));
    else
        access_stack(replay, op == ITEM_SWAPX, word_clamp(*number));
}

/* The items that need words, but are no operations of the IR. */
static void run_stack_item(struct replay *replay, enum op op, uint32_t index)
{
    if (!touch(replay, op == OP_JUMPI ? 2 : 1))
        return;
    if (op == OP_POP)
        (void)pop(replay);
    else if (op == OP_JUMP)
        replay->now->point = (struct point){index, true};
    else if (op == OP_JUMPI)
        replay_branch(replay, index);
    else
        run_on_number(replay, op);
}

static void run_operation(struct replay *replay, uint32_t index)
{
    const struct item *item = &replay->input->items.at[index];
    const enum op pair =
        index + 1 < replay->input->items.count ? op_paired(item->op, item[1].op) : OP_COUNT;

    require(replay,
            item->op != OP_PC && item->op != ITEM_VERBATIM && item->op != ITEM_PUSH_TABLE &&
                item->op != OP_EXCHANGE,
            "this item has no meaning in the IR");
    if (pair != OP_COUNT)
        replay->now->last = replay->now->point.item++;
    operate(replay, pair != OP_COUNT ? pair : item->op, index, item->arg);
}

static void run_item(struct replay *replay)
{
    const uint32_t index = replay->now->point.item++;
    const struct item *item = &replay->input->items.at[index];
    const enum op op = item->op;
    const value_id constant = pushed_by(replay, item);

    replay->now->last = index;
    replay->now->has_run = true;
    replay->now->jump = NO_ID;
    if (op == ITEM_LABEL)
        VEC_PUSH(replay->claims.arena, &replay->visits,
                 (struct place){replay->now, index, height_of(replay->now)});
    else if (constant != NO_ID)
        push(replay, constant);
    else if (op >= OP_DUP1 && op <= OP_SWAP16)
        access_stack(replay, op >= OP_SWAP1, (op - OP_DUP1) % EVM_REACH + 1U);
    else if (op == OP_DUPN || op == OP_SWAPN)
        access_stack(replay, op == OP_SWAPN, item->arg);
    else if (op == OP_POP || op == OP_JUMP || op == OP_JUMPI || op == ITEM_DUPX ||
             op == ITEM_SWAPX || op == ITEM_MEMORYGUARD)
        run_stack_item(replay, op, index);
    else if (op != OP_JUMPDEST && op != ITEM_UNSAFEASM)
        run_operation(replay, index);
}

static void step(struct replay *replay)
{
    require(replay, --replay->fuel > 0, "the input has a loop that the IR lacks");
    if (transfer_control(replay))
        return;
    if (replay->now->point.item == NOWHERE)
        halt_exceptionally(replay);
    else if (replay->now->point.item == replay->input->items.count)
        operate(replay, unit_has_tail(replay->input->unit) ? OP_INVALID : OP_STOP, NO_ID, 0);
    else
        run_item(replay);
}

static void run_stretch(struct replay *replay, struct stretch *stretch)
{
    replay->now = stretch;
    replay->ended = false;
    replay->negation = NO_ID;
    if (stretch->resumed != NO_ID)
        replay_return(replay);
    if (stretch->point.jumping)
        (void)touch(replay, 1);
    while (!replay->ended)
        step(replay);
    if (stretch->below.count > 0)
        claim(replay, ENTRY_WORD + stretch->below.count - 1, WORD_PRESENT);
}

static void escape(struct replay *replay, uint32_t label)
{
    replay->escapes[label] = true;
    replay->claims.finding.premises |= PREMISE_LABELS;
}

/* A label is data if an operand of the IR holds its number, at any byte. */
static void find_escapes(struct replay *replay, const struct function *fn)
{
    VEC_EACH (instr, &fn->instrs)
        for (uint32_t i = 0; i < instr->arg_count; i++) {
            const word *number = ir_number_of(fn->program, instr->args[i]);
            word rest = number != NULL ? *number : word_of(0);

            for (uint32_t label; (label = next_label(replay, &rest)) != NO_ID;)
                escape(replay, label);
        }
}

static void survey_input(struct replay *replay)
{
    const struct assembly *input = replay->input;
    const struct program *program = replay->program;
    bool is_unmarked = false;

    require(replay, replay->first_label > 0 && input->label_count <= ~replay->first_label,
            "the labels' numbers are not distinct 32-bit words above 0");
    for (uint32_t i = 0; i < input->items.count; i++) {
        const struct item *item = &input->items.at[i];

        if (item->op == ITEM_LABEL)
            replay->label_items[item->arg] = i;
        if (item->op == OP_JUMP)
            replay->last_jump = i;
        replay->has_bare_jumpdest |= item->op == OP_JUMPDEST;
        replay->has_guard |= item->op == ITEM_MEMORYGUARD;
        is_unmarked |= item->op == ITEM_UNSAFEASM;
    }
    require(replay,
            !program->memory_safe ||
                (replay->has_guard && (!is_unmarked || program->settings->assume_memory_safe)),
            "the IR is taken to be memory-safe, which the input does not promise");
    require(replay,
            !program->source.has_no_heights &&
                program->source.has_deploy_address ==
                    (input->items.count > 0 && input->items.at[0].op == ITEM_PUSH_DEPLOY_ADDRESS),
            "the IR misstates what the input is");
    VEC_EACH (label, &input->exported) {
        require(replay, replay->exported[*label] == replay->first_label + *label,
                "the unit's parent has another number for a label");
        escape(replay, *label);
    }
    VEC_EACH (fn, &program->functions)
        find_escapes(replay, *fn);
}

static void replay_all(void *argument)
{
    struct replay *replay = argument;

    survey_input(replay);
    while (replay->work.count > 0)
        run_stretch(replay, VEC_POP(&replay->work));
    require(replay, !replay->has_computed_jump || !replay->hides_label,
            "a computed jump may go to a label that the IR hides in a constant");
    claim_heights(replay);
    justify_cuts(replay);
    settle_claims(&replay->claims);
}

struct finding prove_input(struct program *program, uint32_t first_label, const uint32_t *exported,
                           const struct bytecode *const *subs, struct arena *scratch)
{
    const struct arena_mark mark = arena_mark(scratch);
    const struct assembly *input = program->unit->assembly;
    struct replay replay = {
        .claims = {.arena = scratch, .finding = {.step = "lift", .location = NO_ID}},
        .program = program,
        .input = input,
        .subs = subs,
        .exported = exported,
        .first_label = first_label,
        .terms = {.arena = scratch},
        .label_items = arena_filled(scratch, input->label_count, NOWHERE),
        .escapes = ARENA_NEW(scratch, bool, input->label_count),
        .frames = ARENA_NEW(scratch, struct frame, program->functions.count),
        .fuel = STEPS_PER_ITEM * ((int64_t)input->items.count + SPARE_ITEMS),
    };

    VEC_EACH (fn, &program->functions)
        replay.frames[(*fn)->id] = (struct frame){
            .fn = *fn,
            .at_block = ARENA_NEW(scratch, struct stretch *, (*fn)->blocks.count),
            .definer = ARENA_NEW(scratch, struct stretch *, (*fn)->instrs.count),
            .known = arena_filled(scratch, (*fn)->instrs.count, NO_ID),
            .return_depth = NO_ID,
        };
    const block_id entry = program->functions.at[0]->entry;
    replay.now = new_stretch(&replay, replay.frames, entry, (struct point){0, false}, 0);
    replay.frames[0].at_block[entry] = replay.now;
    VEC_PUSH(scratch, &replay.work, replay.now);
    (void)trap_run(&replay.claims.failure, replay_all, &replay);
    arena_release(scratch, mark);
    return replay.claims.finding;
}
