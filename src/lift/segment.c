/* Cuts the input into segments, links them, and finds what holds of each whatever leads to it. */
#include "lift/segment.h"

static const ref top_of_stack = REF_ENTRY;

value_id label_constant(struct segments *segments, uint32_t label)
{
    struct program *program = segments->program;
    const value_id constant = ir_small(program, lifted_label_value(program->unit->assembly, label));

    table_set(program->arena, &segments->carriers, constant, label);
    return constant;
}

static struct segment blank(uint32_t item, enum ending ending, enum op exit)
{
    return (struct segment){
        .first = item,
        .end = item,
        .label = NO_ID,
        .following = NO_ID,
        .ending = ending,
        .exit = {.op = exit, .item = NO_ID},
        .next = NO_ID,
        .taken = NO_ID,
    };
}

/* It has no items of its own, and stands for the jump at `item`. */
static struct segment jump_to_top(uint32_t item)
{
    struct segment jump = blank(item + 1, END_JUMP, OP_JUMP);

    jump.exit = (struct operation){OP_JUMP, item, &top_of_stack};
    jump.input_count = 1;
    jump.growth = -1;
    return jump;
}

/* A JUMPI to a computed value branches to two segments without items: one jumps to the value, and
 * the other pops it. */
static void add_computed_branch(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    struct segment *branch = &VEC_LAST(&segments->all);
    const struct segment jump = jump_to_top(branch->exit.item);
    struct segment pop = blank(branch->end, END_FALL, OP_JUMP);

    branch->taken = segments->all.count;
    branch->next = segments->all.count + 1;
    pop.input_count = 1;
    pop.growth = -1;
    pop.next = segments->all.count + 2;
    VEC_PUSH(scratch, &segments->all, jump);
    VEC_PUSH(scratch, &segments->all, pop);
}

/* Returns the item after the segment. */
static uint32_t add_segment(struct segments *segments, struct evaluator *evaluator, uint32_t first)
{
    const item_vec *items = &segments->program->unit->assembly->items;
    struct segment segment = blank(first, END_FALL, OP_JUMP);

    if (items->at[first].op == ITEM_LABEL) {
        segment.label = items->at[first].arg;
        segments->of_label[segment.label] = segments->all.count;
    }
    evaluate_segment(evaluator, &segment);
    segment.next = segments->all.count + 1;
    if (segment.ending == END_JUMP && segment.end < items->count &&
        items->at[segment.end].op == ITEM_LABEL)
        segment.following = items->at[segment.end].arg;
    segments->has_pointer_jump |= segment.jumps_to_pointer;
    segments->max_input_count = MAX_OF(segments->max_input_count, segment.input_count);
    VEC_PUSH(segments->program->scratch, &segments->all, segment);
    if (segment.ending == END_BRANCH && segment.taken == NO_ID)
        add_computed_branch(segments);
    return segment.end;
}

static void resolve_labels(struct segments *segments)
{
    VEC_EACH (segment, &segments->all) {
        if (segment->ending == END_BRANCH && ref_kind(segment->taken) == REF_LABEL)
            segment->taken = segments->of_label[ref_index(segment->taken)];
        VEC_EACH (write, &segment->writes)
            if (ref_kind(write->value) == REF_LABEL)
                segments->all.at[segments->of_label[ref_index(write->value)]].carried = true;
        VEC_EACH (each, &segment->consumed)
            if (ref_kind(*each) == REF_LABEL)
                segments->all.at[segments->of_label[ref_index(*each)]].pointed = true;
    }
}

static bool pushes_return_label(const struct segment *segment)
{
    VEC_EACH (write, &segment->writes)
        if (segment->following != NO_ID && write->value == (REF_LABEL | segment->following))
            return true;
    return false;
}

/* Whether a jump may be a call whose return label was pushed earlier, which sealing would hide. */
static bool finds_return_label(const struct segments *segments, const struct segment *segment)
{
    return segment->following != NO_ID && !pushes_return_label(segment) &&
           segments->all.at[segments->of_label[segment->following]].carried;
}

/* The successors of a segment that may be sealed; SEGMENT_EMPTY, which never is, for the others. */
static uint32_t fixed_successors(const struct segments *segments, const struct segment *segment,
                                 uint32_t succs[2])
{
    succs[0] = SEGMENT_EMPTY;
    if (segment->input_count > 0 || segment->ending == END_FAULT)
        return 1;
    if (segment->ending == END_HALT)
        return 0;
    if (segment->ending == END_JUMP) {
        if (jumps_to_label(segment) && !finds_return_label(segments, segment))
            succs[0] = segments->of_label[ref_index(segment->exit.args[0])];
        return 1;
    }
    succs[0] = segment->next;
    succs[1] = segment->taken;
    return segment->ending == END_BRANCH ? 2 : 1;
}

/* Backwards from the halts. Edge number 2 * s + i is successor i of segment s. */
static void find_sealed(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const uint32_t count = segments->all.count;
    uint32_t *open = arena_filled(scratch, count, 0);
    uint32_t *first_edge = arena_filled(scratch, count, NO_ID);
    uint32_t *next_edge = arena_filled(scratch, 2 * (size_t)count, NO_ID);
    id_vec work = {0};

    for (uint32_t id = SEGMENT_INVALID; id < count; id++) {
        uint32_t succs[2];

        open[id] = fixed_successors(segments, &segments->all.at[id], succs);
        for (uint32_t i = 0; i < open[id]; i++) {
            next_edge[2 * id + i] = first_edge[succs[i]];
            first_edge[succs[i]] = 2 * id + i;
        }
        if (open[id] == 0)
            VEC_PUSH(scratch, &work, id);
    }
    while (work.count > 0) {
        const uint32_t id = VEC_POP(&work);

        segments->all.at[id].sealed = segments->all.at[id].is_halting_tail = true;
        for (uint32_t edge = first_edge[id]; edge != NO_ID; edge = next_edge[edge])
            if (--open[edge / 2] == 0)
                VEC_PUSH(scratch, &work, edge / 2);
    }
    arena_release(scratch, mark);
}

void cut_segments(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    const struct assembly *input = segments->program->unit->assembly;
    struct evaluator *evaluator = new_evaluator(segments);
    size_t estimate = SEGMENT_START + 2 + (size_t)input->label_count;

    VEC_EACH (item, &input->items) {
        estimate += item->op == OP_JUMPI;
        segments->has_memory_guard |= item->op == ITEM_MEMORYGUARD;
        segments->has_bare_jumpdest |= item->op == OP_JUMPDEST;
    }
    VEC_RESERVE(scratch, &segments->all, estimate);
    segments->of_label = arena_filled(scratch, input->label_count, SEGMENT_INVALID);
    segments->max_input_count = 1;
    VEC_PUSH(scratch, &segments->all, blank(NO_ID, END_FALL, OP_JUMP));
    VEC_PUSH(scratch, &segments->all, blank(NO_ID, END_HALT, OP_INVALID));
    for (uint32_t item = 0; item < input->items.count;)
        item = add_segment(segments, evaluator, item);
    VEC_PUSH(scratch, &segments->all,
             blank(NO_ID, END_HALT, unit_has_tail(input->unit) ? OP_INVALID : OP_STOP));
    resolve_labels(segments);
    if (!segments->has_memory_guard || segments->has_pointer_jump)
        thread_try_outcomes(segments);
    find_pointer_calls(segments);
    find_sealed(segments);
}

static bool is_computed_jump(const struct segment *segment)
{
    return segment->ending == END_JUMP && !jumps_to_label(segment) &&
           (ref_kind(segment->exit.args[0]) == REF_RESULT || pushes_return_label(segment));
}

/* About how many labels are data or lie on the stack, other than to be returned to. */
static uint64_t count_targets(const struct segments *segments)
{
    uint64_t count = segments->program->unit->assembly->exported.count;

    for (uint32_t id = SEGMENT_START; id < segments->all.count; id++) {
        const struct segment *segment = &segments->all.at[id];
        const bool follows_call = jumps_to_label(segment - 1) || is_computed_jump(segment - 1);

        count += segment->pointed || (segment->carried && !follows_call);
    }
    return count;
}

/* The target stays on top of the stack. */
static void pass_target(struct arena *scratch, struct segment *call, uint32_t dispatcher)
{
    call->writes.capacity = call->writes.count; /* so that growing copies the original's */
    VEC_PUSH(scratch, &call->writes, (struct write){call->growth++, call->exit.args[0]});
    call->ending = END_FALL;
    call->next = dispatcher;
}

bool share_dispatch(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    const uint32_t count = segments->all.count;
    uint64_t calls = 0;
    uint32_t item = NO_ID;

    VEC_EACH (segment, &segments->all)
        if (is_computed_jump(segment)) {
            calls++;
            item = segment->exit.item;
        }
    if (calls * count_targets(segments) <= segments->program->unit->assembly->items.count)
        return false;
    segments->all.capacity = count;
    VEC_PUSH(scratch, &segments->all, jump_to_top(item));
    VEC_LAST(&segments->all).is_dispatcher = true;
    VEC_EACH (segment, &segments->all)
        if (is_computed_jump(segment))
            pass_target(scratch, segment, count);
    return true;
}
