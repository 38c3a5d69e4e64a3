/* Writes the fragments in their order, with the labels and jumps between them, and records the
 * claims that the checker will verify. */
#include "emit/emit.h"

#include "emit/fragment.h"
#include "ir/location.h"

struct writer {
    struct emitter *e;
    uint32_t *labels; /* by fragment: its label in the output, or NO_ID if nothing jumps to it */
    uint32_t *starts; /* by fragment: its first item */
    uint32_t first_return_label;
    id_vec functions; /* by item */
    id_vec blocks;
    struct table call_items; /* by function and call */
};

static uint32_t label_of(struct writer *w, uint32_t fragment)
{
    uint32_t *label = &w->labels[fragment_of(w->e, fragment)];

    if (*label == NO_ID)
        *label = w->e->code->assembly.label_count++;
    return *label;
}

static bool is_anchored(const struct emitter *e, uint32_t location, enum anchor anchor)
{
    return !e->optimising && ir_location(e->program, location).anchor == anchor;
}

static bool needs_jump(const struct emitter *e, uint32_t position)
{
    const struct fragment *fragment = &e->fragments.at[e->order.at[position]];

    if (fragment->ending == ENDS_HERE)
        return false;
    if (fragment->ending == ENDS_GOTO && is_anchored(e, fragment->terminator_location, ANCHOR_JUMP))
        return true;
    return position + 1 == e->order.count ||
           e->order.at[position + 1] != fragment_of(e, fragment->next[fragment->ending - 1]);
}

/* Where a fragment starts; an edge's code goes by its branch. */
static uint32_t start_location(const struct emitter *e, uint32_t index)
{
    const struct fragment *fragment = &e->fragments.at[index];
    const struct function *fn = e->program->functions.at[fragment->function];
    const uint32_t location = ir_block(fn, fragment->block)->location;

    if (index != e->first_fragment[fn->id] + fragment->block || location == NO_ID)
        return fragment->block == fn->entry ? fn->location : fragment->terminator_location;
    return location;
}

static void number_labels(struct writer *w)
{
    const struct emitter *e = w->e;

    for (uint32_t position = 0; position < e->order.count; position++) {
        const uint32_t index = e->order.at[position];
        const struct fragment *fragment = &e->fragments.at[index];

        if (position > 0 && is_anchored(e, start_location(e, index), ANCHOR_LABEL))
            label_of(w, index);
        VEC_EACH (item, &fragment->items)
            if (item->op == ITEM_PUSH_LABEL && (item->arg & RETURN_LABEL_BIT) == 0)
                item->arg = label_of(w, item->arg);
        if (fragment->ending == ENDS_BRANCH)
            label_of(w, fragment->next[0]);
        if (needs_jump(e, position))
            label_of(w, fragment->next[fragment->ending - 1]);
    }
    VEC_EACH (table, &e->code->assembly.tables)
        VEC_EACH (entry, &table->labels)
            *entry = label_of(w, *entry);
    w->first_return_label = e->code->assembly.label_count;
    e->code->assembly.label_count += e->return_labels;
}

static void write_item(struct writer *w, const struct fragment *fragment, struct item item)
{
    struct arena *arena = w->e->arena;
    item_vec *items = &w->e->code->assembly.items;

    if ((item.op == ITEM_LABEL || item.op == ITEM_PUSH_LABEL) && (item.arg & RETURN_LABEL_BIT) != 0)
        item.arg = w->first_return_label + (item.arg & ~RETURN_LABEL_BIT);
    if (item.jump == JUMP_IN) {
        table_add(w->e->program->scratch, &w->call_items, call_key(fragment->function, item.arg),
                  items->count);
        item.arg = 0;
    }
    VEC_PUSH(arena, items, item);
    VEC_PUSH(arena, &w->functions, fragment->function);
    VEC_PUSH(arena, &w->blocks, fragment->block);
}

static void write_jump(struct writer *w, uint32_t position, enum op op, uint32_t to)
{
    const struct emitter *e = w->e;
    const struct fragment *fragment = &e->fragments.at[e->order.at[position]];
    const bool precedes_label =
        !needs_jump(e, position) && w->labels[e->order.at[position + 1]] != NO_ID;
    struct item jump = make_item(e, op, 0, fragment->terminator_location);

    if (e->optimising &&
        enters_frame(e, fragment, op, &e->fragments.at[fragment_of(e, to)], precedes_label))
        jump.jump = JUMP_ENTER;
    write_item(w, fragment,
               make_item(e, ITEM_PUSH_LABEL, label_of(w, to), fragment->terminator_location));
    write_item(w, fragment, jump);
}

/* Optimised code may have been shared, which only its items tell. */
static struct item label_item(const struct writer *w, uint32_t index)
{
    const struct emitter *e = w->e;
    const item_vec *items = &e->fragments.at[index].items;
    struct item label = make_item(e, ITEM_LABEL, w->labels[index], start_location(e, index));

    if (e->optimising && items->count > 0)
        label.range = items->at[0].range;
    return label;
}

/* The EXCHANGE that does what three items from `index` do; its depths are none if there is none. */
static struct exchange_depths exchange_at(const struct emitter *e, const item_vec *items,
                                          uint32_t index)
{
    if (!e->optimising || e->program->settings->evm_version < op_table[OP_EXCHANGE].since ||
        index + 2 >= items->count)
        return (struct exchange_depths){0};
    const uint32_t outer = swap_depth(&items->at[index]);
    const uint32_t inner = swap_depth(&items->at[index + 1]);

    return outer == swap_depth(&items->at[index + 2])
               ? (struct exchange_depths){MIN_OF(outer, inner), MAX_OF(outer, inner)}
               : (struct exchange_depths){0};
}

static void write_items(struct writer *w, const struct fragment *fragment)
{
    for (uint32_t i = 0; i < fragment->items.count; i++) {
        const struct exchange_depths depths = exchange_at(w->e, &fragment->items, i);
        struct item item = fragment->items.at[i];

        if (is_exchange(depths)) {
            item.op = OP_EXCHANGE;
            item.arg = exchange_arg(depths);
            i += 2;
        }
        write_item(w, fragment, item);
    }
}

static void write_fragment(struct writer *w, uint32_t position)
{
    const struct emitter *e = w->e;
    const uint32_t index = e->order.at[position];
    const struct fragment *fragment = &e->fragments.at[index];

    w->starts[index] = e->code->assembly.items.count;
    if (w->labels[index] != NO_ID)
        write_item(w, fragment, label_item(w, index));
    write_items(w, fragment);
    if (fragment->ending == ENDS_BRANCH)
        write_jump(w, position, OP_JUMPI, fragment->next[0]);
    if (needs_jump(e, position))
        write_jump(w, position, OP_JUMP, fragment->next[fragment->ending - 1]);
}

/* The instructions in the order that they run. Those that have no step, being recomputed at each
 * use, come first. */
static id_vec running_order(const struct function_plan *plan, block_id id, uint32_t *places)
{
    const struct function *fn = plan->fn;
    const struct block *block = ir_block(fn, id);
    const step_vec *steps = &plan->blocks[id].steps;
    const id_vec order = {arena_reserve(fn->program->arena, block->body.count, sizeof(value_id)),
                          block->body.count, block->body.count};
    uint32_t first = order.count;

    for (uint32_t i = 0; i < block->body.count; i++)
        places[block->body.at[i]] = i;
    for (uint32_t i = steps->count; i-- > 0;) {
        if (steps->at[i].kind != STEP_RUN || steps->at[i].arg == block->terminator)
            continue;
        const uint32_t place = places[steps->at[i].arg];
        uint32_t end = place + 1;

        while (end < block->body.count && ir_op(fn, block->body.at[end]) == IR_RESULT)
            end++;
        while (end-- > place) {
            places[block->body.at[end]] = NO_ID;
            order.at[--first] = block->body.at[end];
        }
    }
    for (uint32_t i = block->body.count; i-- > 0;)
        if (places[block->body.at[i]] != NO_ID)
            order.at[--first] = block->body.at[i];
    return order;
}

static uint32_t item_of_call(const struct writer *w, uint64_t key)
{
    for (uint32_t twin; (twin = table_get(&w->e->shared_calls, key)) != NO_ID;)
        key = w->e->kept_calls.at[twin];
    return table_get(&w->call_items, key);
}

static void record_claims(const struct writer *w, const struct function_plan *plan)
{
    const struct emitter *e = w->e;
    const struct function *fn = plan->fn;
    struct function_code *code = plan->code;
    uint32_t *places = arena_reserve(e->program->scratch, fn->instrs.count, sizeof *places);
    uint32_t frame_end = 0;

    code->blocks = ARENA_NEW(e->arena, struct block_code, fn->blocks.count);
    VEC_EACH (id, &fn->order) {
        const struct block_plan *block = &plan->blocks[*id];

        code->blocks[*id] = (struct block_code){
            .start = w->starts[fragment_of(e, e->first_fragment[fn->id] + *id)],
            .stack = block->stack,
            .below = block->below,
            .in_slots = block->in_slots,
            .order = running_order(plan, *id, places),
        };
    }
    VEC_EACH (site, &code->calls)
        site->item = item_of_call(w, call_key(fn->id, site->call));
    code->frame_address = code->spills.count > 0 ? NO_ID : 0;
    VEC_EACH (spill, &code->spills) {
        spill->address = e->first_slot + WORD_BYTES * plan->slot_of[spill->value];
        code->frame_address = MIN_OF(code->frame_address, spill->address);
        frame_end = MAX_OF(frame_end, spill->address + WORD_BYTES);
    }
    code->frame_slots = (frame_end - code->frame_address) / WORD_BYTES;
}

static void write_program(struct emitter *e)
{
    struct arena *scratch = e->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct writer w = {
        .e = e,
        .labels = arena_filled(scratch, e->fragments.count, NO_ID),
        .starts = ARENA_NEW(scratch, uint32_t, e->fragments.count),
    };
    size_t most = 0;

    VEC_EACH (index, &e->order)
        most +=
            e->fragments.at[*index].items.count + 1 + 2 * (size_t)e->fragments.at[*index].ending;
    VEC_RESERVE(e->arena, &e->code->assembly.items, most);
    VEC_RESERVE(e->arena, &w.functions, most);
    VEC_RESERVE(e->arena, &w.blocks, most);
    number_labels(&w);
    for (uint32_t position = 0; position < e->order.count; position++)
        write_fragment(&w, position);
    e->code->item_function = w.functions.at;
    e->code->item_block = w.blocks.at;
    VEC_EACH (id, &e->program->bottom_up)
        record_claims(&w, &e->plans[*id]);
    arena_release(scratch, mark);
}

/* Each function is compact, so its blocks are numbered without gaps from its entry. */
void emit_program(struct program *program, struct function_plan *plans, uint32_t first_slot,
                  struct code *code)
{
    struct emitter e = {
        .program = program,
        .plans = plans,
        .code = code,
        .arena = program->arena,
        .optimising = program->settings->level != LEVEL_O0,
        .first_slot = first_slot,
        .first_fragment = ARENA_NEW(program->arena, uint32_t, program->functions.count),
    };
    uint32_t count = 0;

    code->assembly = (struct assembly){.unit = program->unit};
    VEC_EACH (verbatim, &program->source.verbatims)
        VEC_PUSH(e.arena, &code->assembly.verbatims, verbatim->bytes);
    VEC_EACH (id, &program->bottom_up) {
        e.first_fragment[*id] = count;
        count += plans[*id].fn->blocks.count;
    }
    VEC_RESERVE(e.arena, &e.fragments, count + count / 2);
    e.fragments.count = count;
    VEC_EACH (id, &program->bottom_up)
        lower_function(&e, &plans[*id]);
    if (e.optimising)
        share_fragments(&e);
    lay_out(&e);
    scale_tables(&e);
    if (e.optimising)
        hide_shared_reverts(&e);
    write_program(&e);
}
