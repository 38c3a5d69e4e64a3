/* Replays the input's items beside the first IR. Each operation of the input must be the IR's next
 * instruction, on the same operands, unless it is arithmetic on known numbers. So both do the same
 * in the same order, and each takes finitely many steps for one of the other's.
 *
 * The only hints are the IR's locations, which are items. They say when to look for a call, an edge
 * or a dispatch; what is then done is right whenever it is done. */
#include <limits.h>

#include "prove/stretch.h"
#include "prove/term.h"

enum {
    MAX_OPERANDS = 7,
    STEPS_PER_ITEM = 256, /* far more copies than the lifter makes */
    SPARE_ITEMS = 1 << 12
};

struct replay {
    struct claims claims;
    struct program *program;
    const struct assembly *input;
    const struct bytecode *const *subs;
    const uint32_t *exported;
    uint32_t first_label;
    struct terms terms;

    uint32_t *label_items;
    bool *escapes; /* by label: its number is data */
    struct frame *frames;
    VEC(struct stretch *) work;
    uint32_t stretch_count;
    int64_t fuel;
    uint32_t last_jump; /* an item, or 0 */
    bool has_bare_jumpdest;
    bool calls_pointer;
    const struct stretch *cut; /* one that the IR ends where the input goes on */

    struct stretch *now;
    bool ended;
    value_id negation; /* the latest ISZERO of this stretch, and the word that it tests */
    stack_word negated;
};

static void require(struct replay *replay, bool holds, const char *reason)
{
    require_of(&replay->claims, replay->now, holds, reason);
}

static void claim(struct replay *replay, stack_word held, stack_word wanted)
{
    claim_word(&replay->claims, replay->now, held, wanted);
}

static const struct function *function(const struct replay *replay)
{
    return replay->now->frame->fn;
}

/* The IR's next instruction. Marks do nothing. */
static value_id upcoming(const struct replay *replay)
{
    const struct block *block = ir_block(function(replay), replay->now->block);

    while (replay->now->next < block->body.count &&
           ir_op(function(replay), block->body.at[replay->now->next]) == IR_MARK)
        replay->now->next++;
    return ir_listed(block, replay->now->next);
}

static const struct instr *peek_instr(const struct replay *replay)
{
    return ir_instr(function(replay), upcoming(replay));
}

static bool is_next(const struct replay *replay, enum op op, uint32_t item)
{
    return peek_instr(replay)->op == op && peek_instr(replay)->location == item;
}

static value_id take_instr(struct replay *replay)
{
    const value_id value = upcoming(replay);

    replay->now->frame->definer[value] = replay->now;
    replay->now->next++;
    return value;
}

/* Whatever the input does before an exceptional halt is undone. */
static void halt_exceptionally(struct replay *replay)
{
    require(replay, peek_instr(replay)->op == OP_INVALID, "the input fails where the IR does not");
    replay->ended = true;
}

/* Touches the top `count` words. False, with the stretch ended, if the stack underflows. */
static bool touch(struct replay *replay, uint64_t count)
{
    struct stretch *now = replay->now;

    if (count > (uint64_t)((int64_t)now->room + now->height)) {
        require(replay, function(replay)->id == 0, "the input reaches under the function's frame");
        claim_callers(&replay->claims, now, now->room + (uint32_t)now->height);
        halt_exceptionally(replay);
        return false;
    }
    while ((int64_t)now->below.count + now->height < (int64_t)count)
        VEC_PUSH(replay->claims.arena, &now->below, ENTRY_WORD + now->below.count);
    return true;
}

static stack_word *top(const struct replay *replay, uint32_t depth)
{
    const int32_t position = replay->now->height - 1 - (int32_t)depth;

    return position >= 0 ? &replay->now->above.at[position] : &replay->now->below.at[-position - 1];
}

static stack_word pop(struct replay *replay)
{
    const stack_word held = *top(replay, 0);

    replay->now->height--;
    return held;
}

static void push(struct replay *replay, stack_word held)
{
    if (++replay->now->height > (int32_t)replay->now->above.count)
        VEC_PUSH(replay->claims.arena, &replay->now->above, held);
    *top(replay, 0) = held;
}

/* The number that a word is known to be within this stretch, or NULL. */
static const word *plain_number(const struct replay *replay, stack_word held)
{
    if (held < WORD_CALLERS && replay->now->frame->known[held] != NO_ID)
        held = replay->now->frame->known[held];
    return ir_number_of(replay->program, held);
}

/* The same, but it guesses at an entry word, and claims that. */
static const word *pinned_number(struct replay *replay, stack_word held)
{
    if (!is_entry_word(held))
        return plain_number(replay, held);
    const stack_word guess = guess_word(replay->now, held, ir_small(replay->program, 0));
    if (ir_is_constant(guess))
        claim(replay, held, guess);
    return ir_number_of(replay->program, guess);
}

static uint32_t label_of(const struct replay *replay, const word *number)
{
    const uint64_t label = number != NULL ? word_clamp(*number) - replay->first_label : NO_ID;

    return label < replay->input->label_count ? (uint32_t)label : NO_ID;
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
    return ir_number(replay->program, result->number);
}

static struct stretch *new_stretch(struct replay *replay, struct frame *frame, block_id block,
                                   struct point start, uint32_t room)
{
    struct stretch *stretch = ARENA_NEW(replay->claims.arena, struct stretch, 1);

    *stretch = (struct stretch){.id = replay->stretch_count++,
                                .frame = frame,
                                .block = block,
                                .start = start,
                                .point = start,
                                .last = NO_ID,
                                .room = room,
                                .resumed = NO_ID};
    return stretch;
}

/* Goes on at a block, where the input must be at the same point on every way in. */
static void arrive(struct replay *replay, struct frame *frame, block_id block, struct point point,
                   struct way_in way)
{
    struct stretch **there = &frame->at_block[block];

    if (*there == NULL) {
        const uint32_t room = replay->now->room + (uint32_t)replay->now->height - way.popped;

        *there = new_stretch(replay, frame, block, point,
                             way.call != NO_ID ? frame_words(frame->fn) : room);
        if (ir_block(frame->fn, block)->preds.count == 1 && way.call == NO_ID)
            (*there)->last = replay->now->last;
        VEC_PUSH(replay->claims.arena, &replay->work, *there);
    }
    require(replay, (*there)->start.item == point.item && (*there)->start.jumping == point.jumping,
            "the IR goes to a block that stands for other code");
    VEC_PUSH(replay->claims.arena, &(*there)->ways, way);
    replay->ended = true;
}

/* No cycle of the IR may do without the input's items. */
static void follow_edge(struct replay *replay, uint32_t successor, struct point point,
                        uint32_t popped, stack_word zero)
{
    const struct function *fn = function(replay);
    const struct block *from = ir_block(fn, replay->now->block);
    const block_id block = from->succs.at[successor];
    const uint32_t pred = id_vec_find(&ir_block(fn, block)->preds, replay->now->block);

    require(replay,
            pred != NO_ID && block != fn->entry &&
                (replay->now->has_run || ir_block(fn, block)->position > from->position),
            "the IR has a loop that the input lacks");
    arrive(replay, replay->now->frame, block, point,
           (struct way_in){replay->now, popped, pred, NO_ID, zero});
}

/* The IR fails where the input goes on, since the lifter holds that no well-typed call gets here.
 */
static void cut_short(struct replay *replay)
{
    replay->claims.finding.premises |= PREMISE_POINTER_TARGETS;
    replay->cut = replay->now;
}

static void call(struct replay *replay)
{
    struct stretch *now = replay->now;
    const value_id value = take_instr(replay);
    const struct instr *instr = ir_instr(function(replay), value);
    struct frame *callee = &replay->frames[instr->aux];
    struct stretch *after =
        new_stretch(replay, now->frame, now->block, now->point, now->room + (uint32_t)now->height);

    require(replay, instr->aux != 0 && instr->arg_count == callee->fn->params.count,
            "the IR has a malformed call");
    arrive(replay, callee, callee->fn->entry, now->point,
           (struct way_in){now, 0, NO_ID, value, WORD_UNKNOWN});
    after->next = now->next;
    after->last = now->last;
    after->resumed = value;
    after->has_run = true;
    VEC_PUSH(replay->claims.arena, &after->ways,
             (struct way_in){now, 0, NO_ID, NO_ID, WORD_UNKNOWN});
    if (callee->return_depth != NO_ID)
        VEC_PUSH(replay->claims.arena, &replay->work, after);
    else
        VEC_PUSH(replay->claims.arena, &callee->waiting, after);
}

/* Whether the IR goes straight on to an INVALID that stands for no item. */
static bool is_dead_end(const struct replay *replay)
{
    const struct function *fn = function(replay);
    const struct instr *instr = peek_instr(replay);

    if (instr->op == IR_GOTO)
        instr =
            ir_instr(fn, ir_listed(ir_block(fn, ir_block(fn, replay->now->block)->succs.at[0]), 0));
    return instr->op == OP_INVALID && instr->location == NO_ID;
}

static bool runs_off_end(const struct replay *replay)
{
    return replay->now->point.item > replay->last_jump && unit_has_tail(replay->input->unit);
}

/* A call that returns does to the stack what its callee's convention says. */
static void resume(struct replay *replay)
{
    const value_id value = replay->now->resumed;
    const struct frame *callee = &replay->frames[ir_instr(function(replay), value)->aux];
    stack_word *results =
        arena_filled(replay->claims.arena, callee->fn->result_count, WORD_UNKNOWN);

    require(replay, frame_words(callee->fn) <= replay->now->room, "a call lacks arguments");
    (void)touch(replay, frame_words(callee->fn));
    const uint32_t label =
        label_of(replay, pinned_number(replay, *top(replay, callee->return_depth)));
    require(replay, label != NO_ID, "a call's return address is no label");
    while (peek_instr(replay)->op == IR_RESULT && peek_instr(replay)->args[0] == value &&
           peek_instr(replay)->aux < callee->fn->result_count) {
        const uint32_t index = peek_instr(replay)->aux;

        results[index] = take_instr(replay);
    }
    replay->now->height -= (int32_t)frame_words(callee->fn);
    VEC_EACH (left, &callee->left)
        push(replay, *left == WORD_RETURN ? ir_small(replay->program, replay->first_label + label)
                                          : results[*left]);
    replay->now->point = (struct point){replay->label_items[label], false};
    if (is_dead_end(replay) && !runs_off_end(replay)) {
        cut_short(replay);
        replay->ended = true;
    }
}

static void learn_convention(struct replay *replay, stack_word target, uint32_t words)
{
    struct frame *frame = replay->now->frame;
    const stack_word address = guess_word(replay->now, target, WORD_UNKNOWN);
    uint32_t results = 0;

    require(replay, is_entry_word(address) && address - ENTRY_WORD < frame_words(frame->fn),
            "the IR returns where the input does not");
    frame->return_depth = address - ENTRY_WORD;
    while (words-- > 0) {
        const stack_word left = word_at_depth(replay->now, words);

        VEC_PUSH(replay->claims.arena, &frame->left,
                 guess_word(replay->now, left, WORD_UNKNOWN) == address ? WORD_RETURN : results++);
    }
    require(replay, results == frame->fn->result_count, "the input has other results than the IR");
    VEC_EACH (waiting, &frame->waiting)
        VEC_PUSH(replay->claims.arena, &replay->work, *waiting);
}

static void leave(struct replay *replay, stack_word target)
{
    const struct frame *frame = replay->now->frame;
    const struct instr *instr = peek_instr(replay);

    if (frame->return_depth == NO_ID)
        learn_convention(replay, target, replay->now->room + (uint32_t)replay->now->height);
    require(replay, instr->arg_count == frame->fn->result_count, "the IR has a malformed return");
    claim(replay, target, WORD_RETURN);
    for (uint32_t i = 0; i < frame->left.count; i++)
        claim(replay, word_at_depth(replay->now, frame->left.count - 1 - i),
              frame->left.at[i] == WORD_RETURN ? WORD_RETURN : instr->args[frame->left.at[i]]);
    claim_callers(&replay->claims, replay->now, frame->left.count);
    replay->ended = true;
}

/* Follows one `if (target == label) goto label` of the IR, and returns that label. */
static uint32_t take_arm(struct replay *replay, stack_word target)
{
    const struct function *fn = function(replay);
    const value_id test = take_instr(replay);
    const value_id *compared = ir_instr(fn, test)->args;
    const uint32_t label = label_of(replay, ir_number_of(replay->program, compared[1]));

    require(replay,
            label != NO_ID && peek_instr(replay)->op == IR_BRANCH &&
                peek_instr(replay)->args[0] == test,
            "the IR does not test a computed jump's target");
    claim(replay, target, compared[0]);
    follow_edge(replay, 0, (struct point){replay->label_items[label], false}, 0, WORD_UNKNOWN);

    /* The stretch goes on in the next test's block, but its claims concern its first. */
    replay->now->block = ir_block(fn, replay->now->block)->succs.at[1];
    replay->now->next = 0;
    require(replay,
            ir_block(fn, replay->now->block)->preds.count == 1 &&
                ir_block(fn, replay->now->block)->phis.count == 0 && --replay->fuel > 0,
            "the tests of a computed jump's target are not in a row");
    return label;
}

/* The target is a value of the IR, so every label that is data needs an arm, unless the target has
 * been unpacked as a pointer is. */
static void dispatch(struct replay *replay, stack_word target, uint32_t item)
{
    const block_id first = replay->now->block;
    const bool is_pointer =
        target < WORD_CALLERS && op_has(ir_op(function(replay), target), TRAIT_ARITHMETIC);
    struct table tested = {0};

    require(replay, !replay->has_bare_jumpdest, "a computed jump may go to an unlabelled JUMPDEST");
    replay->claims.finding.premises |= PREMISE_LABELS;
    replay->calls_pointer |= is_pointer;
    if (!is_next(replay, OP_EQ, item))
        claim(replay, target, WORD_DATA);
    while (is_next(replay, OP_EQ, item))
        table_set(replay->claims.arena, &tested, take_arm(replay, target), 0);
    halt_exceptionally(replay);
    replay->now->block = first;
    for (uint32_t label = 0; label < replay->input->label_count; label++) {
        if (!replay->escapes[label] || table_get(&tested, label) != NO_ID)
            continue;
        require(replay, is_pointer, "the IR lacks a target of a computed jump");
        cut_short(replay);
    }
}

static bool pushes_error_before(const struct replay *replay, uint32_t item)
{
    return item > 0 && replay->input->items.at[item - 1].op == ITEM_PUSH_ERROR_LABEL;
}

static void jump(struct replay *replay)
{
    const uint32_t item = replay->now->point.item;
    const stack_word target = pop(replay);

    if (pushes_error_before(replay, item)) {
        halt_exceptionally(replay);
    } else if (is_next(replay, OP_EQ, item) || is_next(replay, OP_INVALID, item)) {
        dispatch(replay, target, item);
    } else {
        const uint32_t label = label_of(replay, pinned_number(replay, target));

        require(replay, label != NO_ID || peek_instr(replay)->op == IR_LEAVE,
                "the IR does not say where this jump goes");
        if (label != NO_ID)
            replay->now->point = (struct point){replay->label_items[label], false};
        else
            leave(replay, target);
    }
}

/* Whether a branch compares a word with a label, as the fork calls through a pointer. */
static bool tests_pointer(const struct replay *replay, value_id condition)
{
    const struct function *fn = function(replay);

    for (uint32_t i = 0; i < 2 && ir_op(fn, condition) == OP_EQ; i++)
        if (label_of(replay, ir_number_of(fn->program, ir_instr(fn, condition)->args[i])) != NO_ID)
            return true;
    return false;
}

/* Whether the IR has a bare INVALID for the jump of such an arm. */
static bool drops_arm(const struct replay *replay)
{
    const struct function *fn = function(replay);
    const struct block *arm = ir_block(fn, ir_block(fn, replay->now->block)->succs.at[0]);
    const struct instr *first = ir_instr(fn, ir_listed(arm, 0));

    return first->op == OP_INVALID && first->location < replay->input->items.count &&
           replay->input->items.at[first->location].op == OP_JUMP;
}

/* The stack has the target on top, and no longer the condition. */
static void branch(struct replay *replay, stack_word condition, uint32_t item)
{
    const uint32_t label = label_of(replay, plain_number(replay, *top(replay, 0)));
    const bool is_arm = tests_pointer(replay, peek_instr(replay)->args[0]);
    struct point taken = {item, true};

    if (pushes_error_before(replay, item))
        taken = (struct point){NOWHERE, false};
    else if (label != NO_ID)
        taken = (struct point){replay->label_items[label], false};
    claim(replay, condition, peek_instr(replay)->args[0]);
    replay->calls_pointer |= is_arm;
    if (is_arm && drops_arm(replay))
        cut_short(replay);
    else
        follow_edge(replay, 0, taken, !taken.jumping,
                    condition == replay->negation ? replay->negated : WORD_UNKNOWN);
    follow_edge(replay, 1, replay->now->point, 1, condition);
}

/* Where the IR has no branch, the condition must be known. */
static void jump_if(struct replay *replay, uint32_t item)
{
    const stack_word target = pop(replay);
    const stack_word condition = pop(replay);
    const bool is_negated = condition == replay->negation;

    push(replay, target);
    if (is_next(replay, IR_BRANCH, item)) {
        branch(replay, condition, item);
        return;
    }
    const word *number = pinned_number(replay, is_negated ? replay->negated : condition);
    require(replay, number != NULL, "the IR lacks this branch");
    if (word_is(*number, 0) == is_negated)
        replay->now->point = (struct point){item, true};
    else
        (void)pop(replay);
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
        return ir_small(program, replay->first_label + item->arg);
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
        jump_if(replay, index);
    else
        run_on_number(replay, op);
}

static void run_operation(struct replay *replay, uint32_t index)
{
    const struct item *item = &replay->input->items.at[index];
    const enum op pair =
        index + 1 < replay->input->items.count ? op_paired(item->op, item[1].op) : OP_COUNT;

    require(replay, item->op != OP_PC && item->op != ITEM_VERBATIM && item->op != ITEM_PUSH_TABLE,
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
    if (constant != NO_ID)
        push(replay, constant);
    else if (op >= OP_DUP1 && op <= OP_SWAP16)
        access_stack(replay, op >= OP_SWAP1, (op - OP_DUP1) % EVM_REACH + 1U);
    else if (op == OP_DUPN || op == OP_SWAPN)
        access_stack(replay, op == OP_SWAPN, item->arg);
    else if (op == OP_POP || op == OP_JUMP || op == OP_JUMPI || op == ITEM_DUPX ||
             op == ITEM_SWAPX || op == ITEM_MEMORYGUARD)
        run_stack_item(replay, op, index);
    else if (op != ITEM_LABEL && op != OP_JUMPDEST && op != ITEM_UNSAFEASM)
        run_operation(replay, index);
}

static bool may_start_here(const struct replay *replay, uint32_t location)
{
    return location == NO_ID || location == replay->now->point.item;
}

/* A call must follow an item, so no recursion of the IR does without the input's. */
static void step(struct replay *replay)
{
    const struct function *fn = function(replay);
    const struct stretch *now = replay->now;
    const struct instr *instr = peek_instr(replay);

    require(replay, --replay->fuel > 0, "the input has a loop that the IR lacks");
    if (now->point.jumping)
        jump(replay);
    else if (now->last != NO_ID && is_next(replay, IR_CALL, now->last) &&
             may_start_here(replay, ir_callee(fn, instr)->location))
        call(replay);
    else if (instr->op == IR_GOTO && (instr->location == now->last || instr->location == NO_ID) &&
             may_start_here(replay, ir_block(fn, ir_block(fn, now->block)->succs.at[0])->location))
        follow_edge(replay, 0, now->point, 0, WORD_UNKNOWN);
    else if (now->point.item == NOWHERE)
        halt_exceptionally(replay);
    else if (now->point.item == replay->input->items.count)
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
        resume(replay);
    if (stretch->point.jumping)
        (void)touch(replay, 1);
    while (!replay->ended)
        step(replay);
    if (stretch->below.count > 0)
        claim(replay, ENTRY_WORD + stretch->below.count - 1, WORD_PRESENT);
}

static void escape(struct replay *replay, uint32_t label)
{
    if (label == NO_ID)
        return;
    replay->escapes[label] = true;
    replay->claims.finding.premises |= PREMISE_LABELS;
}

/* A label is data if an operand of the IR holds its number, at any byte. */
static void find_escapes(struct replay *replay, const struct function *fn)
{
    VEC_EACH (instr, &fn->instrs)
        for (uint32_t i = 0; i < instr->arg_count; i++) {
            const word *number = ir_number_of(fn->program, instr->args[i]);

            for (word rest = number != NULL ? *number : word_of(0);
                 word_clamp(rest) >= replay->first_label; rest = word_shr(rest, CHAR_BIT))
                escape(replay, label_of(replay, &(word){{(uint32_t)rest.limb[0]}}));
        }
}

static void survey_input(struct replay *replay)
{
    const struct assembly *input = replay->input;
    const struct program *program = replay->program;
    bool is_promised = false;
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
        is_promised |= item->op == ITEM_MEMORYGUARD;
        is_unmarked |= item->op == ITEM_UNSAFEASM;
    }
    require(replay,
            !program->memory_safe ||
                (is_promised && (!is_unmarked || program->settings->assume_memory_safe)),
            "the IR is taken to be memory-safe, which the input does not promise");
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
    if (replay->cut != NULL)
        require_of(&replay->claims, replay->cut, replay->calls_pointer,
                   "the IR fails where the input goes on");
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

/* The items stay, but not their addresses. */
struct finding prove_unlifted(const struct assembly *input)
{
    struct finding finding = {
        .premises = PREMISE_LABELS, .step = "expand", .function = NO_ID, .location = NO_ID};

    for (uint32_t i = input->items.count; i-- > 0;) {
        const enum op op = input->items.at[i].op;

        if (op == OP_PC || op == OP_JUMPDEST || op == ITEM_VERBATIM) {
            finding.verdict = VERDICT_UNPROVED;
            finding.reason = "what this item does may depend on where the assembler puts it";
            finding.location = i;
        }
    }
    return finding;
}
