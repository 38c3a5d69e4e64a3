/* How control moves in the input and in the first IR: edges, calls, returns and computed jumps.
 *
 * The only hints are the IR's locations, which are items. They say when to look for a call, an edge
 * or a dispatch; what is then done is right whenever it is done. */
#include "prove/replay.h"

struct stretch *new_stretch(struct replay *replay, struct frame *frame, block_id block,
                            struct point start, uint32_t room)
{
    struct stretch *stretch = ARENA_NEW(replay->claims.arena, struct stretch, 1);

    *stretch = (struct stretch){.id = replay->stretch_count++,
                                .frame = frame,
                                .block = block,
                                .start = start,
                                .point = start,
                                .last = NO_ID,
                                .jump = NO_ID,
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
        const uint32_t room = height_of(replay->now) - way.popped;

        *there = new_stretch(replay, frame, block, point,
                             way.call != NO_ID ? frame_words(frame->fn) : room);
        if (ir_block(frame->fn, block)->preds.count == 1 && way.call == NO_ID)
            (*there)->last = replay->now->last;
        else if (point.jumping)
            (*there)->last = point.item;
        VEC_PUSH(replay->claims.arena, &replay->work, *there);
    }
    require(replay, (*there)->start.item == point.item && (*there)->start.jumping == point.jumping,
            "the IR goes to a block that stands for other code");
    VEC_PUSH(replay->claims.arena, &(*there)->ways, way);
    replay->ended = true;
}

/* Every cycle of the IR has a join, which must not do without the input's items. */
static void follow_edge(struct replay *replay, uint32_t successor, struct point point,
                        uint32_t popped, stack_word zero)
{
    const struct function *fn = function(replay);
    const struct block *from = ir_block(fn, replay->now->block);
    const block_id block = from->succs.at[successor];
    const uint32_t pred = id_vec_find(&ir_block(fn, block)->preds, replay->now->block);

    require(replay,
            pred != NO_ID && block != fn->entry && (replay->now->has_run || from->preds.count <= 1),
            "the IR has a loop that the input lacks");
    arrive(replay, replay->now->frame, block, point,
           (struct way_in){replay->now, popped, pred, NO_ID, zero});
}

/* The IR fails where the input goes on at `item`, without the top `popped` words. */
static void cut_short(struct replay *replay, uint32_t item, uint32_t popped)
{
    VEC_PUSH(replay->claims.arena, &replay->cuts,
             (struct place){replay->now, item, height_of(replay->now) - popped});
}

static void call(struct replay *replay)
{
    struct stretch *now = replay->now;
    const value_id value = take_instr(replay);
    const struct instr *instr = ir_instr(function(replay), value);
    struct frame *callee = &replay->frames[instr->aux];
    struct stretch *after = new_stretch(replay, now->frame, now->block, now->point, height_of(now));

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

/* By function, its calls of those that may recurse: what is left when leaves are pruned. */
static uint32_t *count_recursive_calls(const struct replay *replay)
{
    const uint32_t count = replay->program->functions.count;
    uint32_t *calls = ARENA_NEW(replay->claims.arena, uint32_t, count);
    id_vec leaves = {0};

    for (function_id id = 0; id < count; id++)
        VEC_EACH (way, calls_of(&replay->frames[id]))
            calls[way->from->frame->fn->id]++;
    for (function_id id = 0; id < count; id++)
        if (calls[id] == 0)
            VEC_PUSH(replay->claims.arena, &leaves, id);
    while (leaves.count > 0) {
        const struct frame *leaf = &replay->frames[VEC_POP(&leaves)];

        VEC_EACH (way, calls_of(leaf))
            if (--calls[way->from->frame->fn->id] == 0)
                VEC_PUSH(replay->claims.arena, &leaves, way->from->frame->fn->id);
    }
    return calls;
}

void claim_heights(struct replay *replay)
{
    const uint32_t *recursive_calls = count_recursive_calls(replay);

    for (function_id id = 0; id < replay->program->functions.count; id++)
        VEC_EACH (way, calls_of(&replay->frames[id])) {
            const uint64_t height = ir_instr(way->from->frame->fn, way->call)->height;

            if (recursive_calls[id] > 0 && height > 0)
                claim_own(&replay->claims, way->from,
                          frame_words(replay->frames[id].fn) + height - 1);
        }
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
void replay_return(struct replay *replay)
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
        push(replay, *left == WORD_RETURN ? label_word(replay, label) : results[*left]);
    replay->now->point = (struct point){replay->label_items[label], false};
    if (is_dead_end(replay) && !runs_off_end(replay)) {
        cut_short(replay, replay->now->point.item, 0);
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
        learn_convention(replay, target, height_of(replay->now));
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

/* The target is a value of the IR, so every label that is data needs an arm. */
static void dispatch(struct replay *replay, stack_word target, uint32_t item)
{
    const block_id first = replay->now->block;
    struct table tested = {0};

    require(replay, !replay->has_bare_jumpdest, "a computed jump may go to an unlabelled JUMPDEST");
    replay->claims.finding.premises |= PREMISE_LABELS;
    replay->has_computed_jump = true;
    if (!is_next(replay, OP_EQ, item))
        claim(replay, target, WORD_DATA);
    while (is_next(replay, OP_EQ, item))
        table_set(replay->claims.arena, &tested, take_arm(replay, target), 0);
    halt_exceptionally(replay);
    replay->now->block = first;
    for (uint32_t label = 0; label < replay->input->label_count; label++)
        require(replay, !replay->escapes[label] || table_get(&tested, label) != NO_ID,
                "the IR lacks a target of a computed jump");
}

static bool pushes_error_before(const struct replay *replay, uint32_t item)
{
    return item > 0 && replay->input->items.at[item - 1].op == ITEM_PUSH_ERROR_LABEL;
}

/* Computed jumps may share a function that makes the jump, and bears the location of one of them.
 */
static bool calls_dispatcher(struct replay *replay)
{
    struct point *point = &replay->now->point;

    if (!replay->now->has_run || !is_next(replay, IR_CALL, point->item))
        return false;
    const struct function *callee = ir_callee(function(replay), peek_instr(replay));
    const struct instr *first = ir_instr(callee, ir_listed(ir_block(callee, callee->entry), 0));
    if (callee->location != NO_ID || first->location >= replay->input->items.count ||
        pushes_error_before(replay, point->item) || pushes_error_before(replay, first->location))
        return false;
    point->item = first->location;
    replay->has_computed_jump = true;
    return true;
}

static void jump(struct replay *replay)
{
    const uint32_t item = replay->now->point.item;
    const stack_word target = pop(replay);

    replay->now->has_run = true;
    replay->now->jump = item;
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
    if (is_arm && !taken.jumping && drops_arm(replay))
        cut_short(replay, taken.item, 1);
    else
        follow_edge(replay, 0, taken, !taken.jumping,
                    condition == replay->negation ? replay->negated : WORD_UNKNOWN);
    follow_edge(replay, 1, replay->now->point, 1, condition);
}

/* Where the IR has no branch, the condition must be known. */
void replay_branch(struct replay *replay, uint32_t item)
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

static bool may_start_here(const struct replay *replay, uint32_t location)
{
    return location == NO_ID || location == replay->now->point.item;
}

/* A call must follow an item, so no recursion of the IR does without the input's. */
bool transfer_control(struct replay *replay)
{
    const struct function *fn = function(replay);
    const struct stretch *now = replay->now;
    const struct instr *instr = peek_instr(replay);

    if (now->point.jumping ? calls_dispatcher(replay)
                           : now->last != NO_ID && is_next(replay, IR_CALL, now->last) &&
                                 may_start_here(replay, ir_callee(fn, instr)->location))
        call(replay);
    else if (now->point.jumping)
        jump(replay);
    else if (instr->op == IR_GOTO && (instr->location == now->last || instr->location == NO_ID) &&
             may_start_here(replay, ir_block(fn, ir_block(fn, now->block)->succs.at[0])->location))
        follow_edge(replay, 0, now->point, 0, WORD_UNKNOWN);
    else
        return false;
    return true;
}
