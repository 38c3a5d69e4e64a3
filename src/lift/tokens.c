/* Stacks of tokens. Until a routine's return address is known, any word that it was entered with
 * may be that address; from then on the others count as PLAIN. */
#include "lift/explorer.h"

#define UNSET NO_ID

/* With more cells than this, a routine takes its first caller's word for its return address. */
enum {
    MAX_UNDECIDED_CELLS = 64
};

static ref significant(const struct routine *routine, ref token)
{
    const bool other_entry = ref_kind(token) == REF_ENTRY && routine->return_depth != NO_ID &&
                             ref_index(token) != routine->return_depth;

    return other_entry ? PLAIN : token;
}

static ref initial_token(const struct routine *routine, int32_t position)
{
    return position >= 0 ? PLAIN : significant(routine, REF_ENTRY | (uint32_t)(-position - 1));
}

ref next_token(const struct routine *routine, const struct cell **cursor, int32_t position)
{
    while (*cursor != NULL && (*cursor)->position > position)
        *cursor = (*cursor)->below;
    if (*cursor == NULL || (*cursor)->position < position)
        return initial_token(routine, position);
    return significant(routine, (*cursor)->token);
}

uint32_t find_label(struct stack stack, uint32_t label)
{
    for (const struct cell *cell = stack.top; cell != NULL && cell->labels > 0; cell = cell->below)
        if (label == NO_ID ? ref_kind(cell->token) == REF_LABEL
                           : cell->token == (REF_LABEL | label))
            return (uint32_t)(stack.height - 1 - cell->position);
    return NO_ID;
}

static const struct cell *add_cell(struct explorer *explorer, const struct routine *routine,
                                   const struct cell *below, struct write write)
{
    const ref token = significant(routine, write.value);

    if (token == initial_token(routine, write.position))
        return below;
    struct cell *cell = arena_reserve(explorer->arena, 1, sizeof *cell);
    *cell = (struct cell){write.position, token, 1, ref_kind(token) == REF_LABEL, below};
    if (below != NULL) {
        cell->length += below->length;
        cell->labels += below->labels;
    }
    return cell;
}

struct stack store_tokens(struct explorer *explorer, const struct routine *routine,
                          struct stack stack, int32_t height)
{
    const int32_t lowest = explorer->buffer.count > 0 ? explorer->buffer.at[0].position : height;
    const struct cell *top = stack.top;

    explorer->kept.count = 0;
    for (; top != NULL && top->position >= lowest; top = top->below)
        if (top->position < height)
            VEC_PUSH(explorer->arena, &explorer->kept, (struct write){top->position, top->token});
    VEC_EACH (write, &explorer->buffer) {
        while (explorer->kept.count > 0 && VEC_LAST(&explorer->kept).position <= write->position) {
            const struct write old = VEC_POP(&explorer->kept);

            if (old.position < write->position)
                top = add_cell(explorer, routine, top, old);
        }
        top = add_cell(explorer, routine, top, *write);
    }
    while (explorer->kept.count > 0)
        top = add_cell(explorer, routine, top, VEC_POP(&explorer->kept));
    return (struct stack){height, top};
}

static void fill_window(struct explorer *explorer, struct stack stack, uint32_t input_count,
                        bool open)
{
    for (const struct cell *cell = stack.top;
         cell != NULL && cell->position >= stack.height - (int32_t)input_count; cell = cell->below)
        explorer->window[stack.height - 1 - cell->position] = open ? cell->token : UNSET;
}

static ref token_of(const struct explorer *explorer, const struct node *node, ref value)
{
    if (ref_kind(value) != REF_ENTRY)
        return ref_kind(value) == REF_LABEL ? value : PLAIN;
    const uint32_t depth = ref_index(value);
    if (explorer->window[depth] != UNSET)
        return significant(node->routine, explorer->window[depth]);
    return initial_token(node->routine, node->in.height - 1 - (int32_t)depth);
}

/* If that is not its return address, the return becomes a computed jump, which is still right. */
static void limit_cells(struct explorer *explorer, const struct node *node)
{
    struct routine *routine = node->routine;
    uint32_t cells = node->in.top != NULL ? node->in.top->length : 0;

    if (routine->return_depth != NO_ID || routine->likely_depth == NO_ID)
        return;
    VEC_EACH (write, &explorer->buffer)
        cells += write->value != initial_token(routine, write->position);
    if (cells > MAX_UNDECIDED_CELLS)
        note_steering(explorer, routine, REF_ENTRY | routine->likely_depth);
}

ref run_segment(struct explorer *explorer, struct node *node)
{
    const struct segment *segment = segment_at(explorer, node->segment);
    struct routine *routine = node->routine;
    ref target = PLAIN;

    fill_window(explorer, node->in, segment->input_count, true);
    VEC_EACH (each, &segment->consumed)
        lose_token(explorer, routine, token_of(explorer, node, *each), LOSS_CONSUMED);
    explorer->buffer.count = 0;
    VEC_EACH (write, &segment->writes)
        VEC_PUSH(explorer->arena, &explorer->buffer,
                 (struct write){node->in.height + write->position,
                                token_of(explorer, node, write->value)});
    if (segment->ending == END_JUMP)
        target = token_of(explorer, node, segment->exit.args[0]);
    fill_window(explorer, node->in, segment->input_count, false);
    limit_cells(explorer, node);
    node->out = store_tokens(explorer, routine, node->in, node->in.height + segment->growth);
    return significant(routine, target);
}

bool token_steers(const struct explorer *explorer, const struct routine *routine, ref token)
{
    if (ref_kind(token) == REF_LABEL)
        return explorer->lore[segment_of(explorer, token)].steers;
    return ref_kind(token) == REF_ENTRY && ref_index(token) == routine->return_depth;
}

/* Where a token has been blurred, the next round keeps it apart instead. */
void note_steering(struct explorer *explorer, struct routine *routine, ref token)
{
    const uint32_t index = ref_index(token);

    if (token_steers(explorer, routine, token))
        return;
    if (ref_kind(token) == REF_LABEL) {
        const uint32_t segment = segment_of(explorer, token);

        explorer->lore[segment].steers = true;
        explorer->again |= (explorer->sightings[segment].lost & LOSS_BLURRED) != 0;
        return;
    }
    routine->return_depth = explorer->lore[routine->segment].return_depth = index;
    explorer->again |= index < routine->lost.count && routine->lost.at[index] != 0;
}

void lose_token(struct explorer *explorer, struct routine *routine, ref token, enum loss loss)
{
    if (ref_kind(token) == REF_LABEL) {
        const uint32_t segment = segment_of(explorer, token);

        if (explorer->sightings[segment].lost == 0) {
            VEC_PUSH(explorer->arena, &explorer->escaped, segment);
            explorer->dispatches_behind = true;
        }
        explorer->sightings[segment].lost |= loss;
    } else if (token_steers(explorer, routine, token)) {
        demote(explorer, routine);
    } else if (ref_kind(token) == REF_ENTRY && routine->return_depth == NO_ID) {
        while (routine->lost.count <= ref_index(token))
            VEC_PUSH(explorer->arena, &routine->lost, 0);
        routine->lost.at[ref_index(token)] |= loss;
    }
}

static int32_t position_of(const struct cell *cell)
{
    return cell != NULL ? cell->position : INT32_MIN;
}

bool join_stacks(struct explorer *explorer, struct routine *routine, struct stack a, struct stack b)
{
    explorer->buffer.count = 0;
    while (a.top != b.top) {
        const int32_t position = MAX_OF(position_of(a.top), position_of(b.top));
        const ref left = next_token(routine, &a.top, position);
        const ref right = next_token(routine, &b.top, position);

        if (left != right) {
            if (token_steers(explorer, routine, left) || token_steers(explorer, routine, right))
                return false;
            VEC_PUSH(explorer->arena, &explorer->buffer, (struct write){position, left});
            VEC_PUSH(explorer->arena, &explorer->buffer, (struct write){position, right});
        }
        (void)next_token(routine, &a.top, position - 1);
        (void)next_token(routine, &b.top, position - 1);
    }
    VEC_EACH (each, &explorer->buffer)
        lose_token(explorer, routine, each->value, LOSS_BLURRED);
    return true;
}
