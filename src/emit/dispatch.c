/* Writes the tests of the selector as tools expect them (see analysis/dispatch.h). Only the order
 * of items and of fragments changes, so the checker holds the result against the IR as ever. */
#include "analysis/dispatch.h"

#include <string.h>

#include "emit/fragment.h"
#include "ir/edit.h"

static bool is_dup(enum op op)
{
    return op >= OP_DUP1 && op <= OP_DUP16;
}

static void move_to(item_vec *items, uint32_t from, uint32_t to)
{
    const struct item moved = items->at[from];

    memmove(&items->at[from], &items->at[from + 1], (to - from) * sizeof moved);
    items->at[to] = moved;
}

/* The push of the word that lies second from the top before item `end`, if the items since have
 * left that word alone and reached under it only by DUP; or NO_ID. */
static uint32_t push_of_second(const item_vec *items, uint32_t end)
{
    uint32_t above = 1;

    while (end-- > 0) {
        const enum op op = items->at[end].op;

        if (above == 0)
            return op == ITEM_PUSH ? end : NO_ID;
        if (is_dup(op) && op - OP_DUP1 + 1U != above)
            above--;
        else if (op == ITEM_PUSH || (op <= UINT8_MAX && op_is_pure(op)))
            above += op_table[op].inputs - 1U;
        else
            return NO_ID;
    }
    return NO_ID;
}

/* Makes the constant the last operand to be pushed. Returns whether it is. */
static bool push_constant_last(item_vec *items, uint32_t comparison)
{
    if (items->at[comparison - 1].op == ITEM_PUSH)
        return true;
    const uint32_t push = push_of_second(items, comparison);
    if (push == NO_ID)
        return false;
    for (uint32_t i = push + 1, above = 0; i < comparison; i++) {
        struct item *item = &items->at[i];

        if (is_dup(item->op) && item->op - OP_DUP1 + 1U > above)
            item->op--;
        above += is_dup(item->op) || item->op == ITEM_PUSH ? 1 : 1U - op_table[item->op].inputs;
    }
    move_to(items, push, comparison - 1);
    items->at[comparison].op = op_commuted(items->at[comparison].op);
    return true;
}

/* Whether the shuffles from `first` on bring the top word back to the top. */
static bool keeps_top(const item_vec *items, uint32_t first)
{
    uint32_t place = 0;

    for (uint32_t i = first; i < items->count; i++) {
        const uint32_t depth = swap_depth(&items->at[i]);

        if (depth == 0 && place == 0)
            return false;
        if (depth == 0)
            place--;
        else if (place == 0 || place == depth)
            place = depth - place;
    }
    return place == 0;
}

void straighten_test(struct fragment *fragment)
{
    item_vec *items = &fragment->items;
    uint32_t end = items->count;

    while (end > 0 && (swap_depth(&items->at[end - 1]) > 0 || items->at[end - 1].op == OP_POP))
        end--;
    if (end < 2 || !keeps_top(items, end))
        return;
    const enum op op = items->at[end - 1].op;
    if ((op != OP_EQ && op != OP_LT && op != OP_GT) || !push_constant_last(items, end - 1))
        return;
    /* The other operand goes through the last shuffles in the place of the result. */
    move_to(items, end - 2, items->count - 1);
    move_to(items, end - 2, items->count - 1);
}

/* From the entry to the first test, so that no function's code comes before the run. */
static void pin_approach(struct emitter *e, block_id first_test)
{
    const struct function *fn = e->program->functions.at[0];

    for (block_id to = first_test, from; to != fn->entry; to = from) {
        from = NO_ID;
        VEC_EACH (pred, &ir_block(fn, to)->preds)
            from = MIN_OF(from, *pred);
        struct fragment *fragment = &e->fragments.at[e->first_fragment[0] + from];
        if (fragment->ending != ENDS_HERE)
            fragment->pinned[succ_index(fn, from, to)] = true;
    }
}

bool is_selector_test(const struct emitter *e, const struct fragment *fragment)
{
    return fragment->ending == ENDS_BRANCH &&
           matches_selector(e->program->functions.at[fragment->function], fragment->block);
}

/* The entry function is compact, so a block's ID is its place in reverse post-order. */
uint32_t pin_dispatch(struct emitter *e)
{
    const struct function *fn = e->program->functions.at[0];
    block_id first = 0;

    while (first < fn->blocks.count && !matches_selector(fn, first))
        first++;
    if (first == fn->blocks.count)
        return NO_ID;
    pin_approach(e, first);
    for (struct fragment *at = &e->fragments.at[e->first_fragment[0] + first];
         (is_selector_test(e, at) || at->ending == ENDS_GOTO) && !at->pinned[at->ending - 1];
         at = &e->fragments.at[fragment_of(e, at->next[at->ending - 1])])
        at->pinned[at->ending - 1] = true;
    return e->first_fragment[0] + first;
}

bool has_byte_tables(const struct emitter *e)
{
    VEC_EACH (table, &e->code->assembly.tables)
        if (table->unit > 0)
            return true;
    return false;
}

static bool has_byte_table(const struct emitter *e, const struct fragment *fragment)
{
    return fragment->table != NO_ID && e->code->assembly.tables.at[fragment->table].unit > 0;
}

/* Whether the entries of all tables of bytes lie within reach of a unit. */
static bool is_in_reach(const struct emitter *e, const bool *is_entry, uint32_t unit)
{
    uint32_t address = 0;

    for (uint32_t i = 0; i < e->order.count; i++) {
        const struct fragment *fragment = &e->fragments.at[e->order.at[i]];

        address += is_entry[e->order.at[i]] ? unit - 1 : 0;
        if (is_entry[e->order.at[i]] && address >= unit * SHORT_LABELS)
            return false;
        address += fragment_size(e, fragment, i + 1 < e->order.count ? e->order.at[i + 1] : NO_ID);
        address += unit > 1 && has_byte_table(e, fragment) ? SCALING_BYTES : 0;
    }
    return true;
}

static void scale_table(struct emitter *e, struct fragment *fragment, uint32_t bits)
{
    const struct item jump = VEC_POP(&fragment->items);
    struct item shift = VEC_LAST(&fragment->items);

    shift.op = OP_SHL;
    VEC_PUSH(e->arena, &fragment->items,
             word_item(e, word_of(bits), fragment->terminator_location));
    VEC_PUSH(e->arena, &fragment->items, shift);
    VEC_PUSH(e->arena, &fragment->items, jump);
    e->code->assembly.tables.at[fragment->table].unit = 1U << bits;
}

/* If the largest unit does not do, the assembler says so. */
void scale_tables(struct emitter *e)
{
    if (!has_byte_tables(e))
        return;
    bool *is_entry = ARENA_NEW(e->arena, bool, e->fragments.count);
    uint32_t bits = 0;

    VEC_EACH (table, &e->code->assembly.tables)
        VEC_EACH (entry, &table->labels)
            is_entry[fragment_of(e, *entry)] |= table->unit > 0;
    while (1U << bits < TABLE_MAX_UNIT && !is_in_reach(e, is_entry, 1U << bits))
        bits++;
    VEC_EACH (fragment, &e->fragments)
        if (bits > 0 && has_byte_table(e, fragment))
            scale_table(e, fragment, bits);
}
