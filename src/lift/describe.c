/* States what the items say of their source, so that no later stage has to look at them.
 *
 * Variables are found by two habits of solc's code generator. It reads one with a DUP for each of
 * its words, under the identifier's range. It assigns one with SWAP and POP, under the assignment's
 * range. Any other DUP or SWAP merely moves an operand. */
#include "lift/describe.h"

#include "asm/access.h"

enum {
    SELECTOR_BYTES = 4
};

/* Whether only DUPs come before this one under its range. */
static bool reads_variable(const struct assembly *input, uint32_t index)
{
    const struct item *items = input->items.at;

    for (uint32_t i = index; i > 0 && index - i < EVM_REACH; i--) {
        if (!ranges_equal(items[i - 1].range, items[index].range))
            return true;
        if (!op_duplicates(items[i - 1].op) && items[i].op != ITEM_DUPX)
            return false;
    }
    return false;
}

void add_debug_value_at(struct function *fn, value_id value, uint32_t index)
{
    const struct assembly *input = fn->program->unit->assembly;
    const struct item *item = &input->items.at[index];

    if (op_exchanges(item->op) && index + 1 < input->items.count && item[1].op == OP_POP)
        ir_add_debug_value(fn, value, DEBUG_WRITE, index);
    else if (op_duplicates(item->op) && reads_variable(input, index))
        ir_add_debug_value(fn, value, DEBUG_READ, index);
}

/* Matches PUSH selector, perhaps a DUP, EQ or SUB, PUSH label and JUMPI at the item `push`.
 * Returns the item where the function starts, or NO_ID. */
static uint32_t match_comparison(const struct assembly *input, const uint32_t *label_item,
                                 uint32_t push)
{
    const struct item *items = input->items.at;

    if (items[push].op != ITEM_PUSH || push + 4 >= input->items.count ||
        word_byte_length(input->words.at[items[push].arg]) > SELECTOR_BYTES)
        return NO_ID;

    const uint32_t test = push + (items[push + 1].op == OP_DUP2 ? 2 : 1);

    if (test + 3 >= input->items.count || items[test + 1].op != ITEM_PUSH_LABEL ||
        items[test + 2].op != OP_JUMPI)
        return NO_ID;
    if (items[test].op == OP_EQ)
        return label_item[items[test + 1].arg];
    return items[test].op == OP_SUB ? test + 3 : NO_ID;
}

/* The dispatcher's items carry the range of the whole contract, as the unit's first one does. */
static void list_selectors(struct program *program, const uint32_t *label_item)
{
    const struct assembly *input = program->unit->assembly;
    const struct item *items = input->items.at;
    struct table seen = {0};
    bool loaded = false;

    for (uint32_t i = 0; i < input->items.count; i++) {
        loaded = loaded || items[i].op == OP_CALLDATALOAD;

        const uint32_t start = loaded && ranges_equal(items[i].range, items[0].range)
                                   ? match_comparison(input, label_item, i)
                                   : NO_ID;
        const uint32_t value =
            start == NO_ID ? 0 : (uint32_t)word_clamp(input->words.at[items[i].arg]);

        if (start != NO_ID && table_get(&seen, value) == NO_ID) {
            table_add(program->scratch, &seen, value, 0);
            VEC_PUSH(program->arena, &program->source.selectors, (struct selector){value, start});
        }
    }
}

static void list_functions(struct program *program)
{
    const struct assembly *input = program->unit->assembly;
    uint32_t *label_item = ARENA_NEW(program->scratch, uint32_t, input->label_count);

    for (uint32_t i = 0; i < input->items.count; i++)
        if (input->items.at[i].op == ITEM_LABEL)
            label_item[input->items.at[i].arg] = i;
    VEC_EACH (hint, &input->hints)
        VEC_PUSH(program->arena, &program->source.declarations,
                 (struct declaration){hint->name, label_item[hint->label]});
    list_selectors(program, label_item);
}

/* An UNSAFEASM has the range of the block around the assembly; the item after it lies inside. */
static uint32_t unsafe_block_at(const struct program *program, uint32_t marker)
{
    const struct source_range outer = ir_location(program, marker).range;
    const struct source_range inner = ir_location(program, marker + 1).range;

    return marker + (outer.source >= 0 && inner.source == outer.source &&
                     inner.begin >= outer.begin && inner.end <= outer.end);
}

static enum anchor anchor_of(enum op op)
{
    if (op == ITEM_LABEL)
        return ANCHOR_LABEL;
    return op == OP_JUMP ? ANCHOR_JUMP : ANCHOR_NONE;
}

void describe_source(struct program *program)
{
    const item_vec *items = &program->unit->assembly->items;
    struct source_info *source = &program->source;

    VEC_RESERVE(program->arena, &source->locations, items->count);
    VEC_EACH (item, items)
        source->locations.at[source->locations.count++] =
            (struct source_location){item->range, item->modifier_depth, anchor_of(item->op)};
    for (uint32_t i = 0; i < items->count; i++)
        if (items->at[i].op == ITEM_UNSAFEASM)
            VEC_PUSH(program->arena, &source->unsafe_assembly, unsafe_block_at(program, i));
    source->guard = ir_only_guard(program);
    source->has_deploy_address = items->count > 0 && items->at[0].op == ITEM_PUSH_DEPLOY_ADDRESS;
    if (program->settings->report || program->settings->prove)
        list_functions(program);
}
