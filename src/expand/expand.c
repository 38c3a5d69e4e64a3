/* Each item is copied or replaced on its own, and no word stays parked from one to the next. So
 * control flow and recursion need not be known.
 *
 * Only the IR can show that a unit is memory-safe, so every address is moved up by K, the size of
 * the region: a becomes a + K - (a >> 128), which cannot wrap. Where a shorter sequence would put
 * two more words on the stack, the longer one is used that puts one. */
#include "expand/expand.h"

#include "asm/access.h"
#include "evm/memory_use.h"
#include "expand/survey.h"

enum {
    HIGH_BITS_SHIFT = 128
};

struct expander {
    struct arena *arena;
    uint32_t reach;
    struct expansion result;
    struct item location; /* the input's item, whose source range the added ones take */
    uint32_t slot_count;  /* of the region */
    uint32_t first_slot;  /* in `words`: the address of each slot, then K, then HIGH_BITS_SHIFT */
};

static void put(struct expander *expander, struct item item)
{
    VEC_PUSH(expander->arena, &expander->result.assembly.items, item);
}

static void add(struct expander *expander, enum op op, uint32_t arg)
{
    put(expander, (struct item){.op = op,
                                .modifier_depth = expander->location.modifier_depth,
                                .arg = arg,
                                .range = expander->location.range});
    expander->result.gas += op_table[op].gas;
}

static uint32_t add_word(struct expander *expander, word number)
{
    VEC_PUSH(expander->arena, &expander->result.assembly.words, number);
    return expander->result.assembly.words.count - 1;
}

/* The item that was put last, if it is an `op`: then its result is on top of the stack. */
static struct item *last_if(const struct expander *expander, enum op op)
{
    const item_vec *items = &expander->result.assembly.items;

    return items->count > 0 && VEC_LAST(items).op == op ? &VEC_LAST(items) : NULL;
}

static void push_region_size(struct expander *expander)
{
    add(expander, ITEM_PUSH, expander->first_slot + expander->slot_count);
}

static void access_slot(struct expander *expander, enum op op, uint32_t slot)
{
    add(expander, ITEM_PUSH, expander->first_slot + slot);
    add(expander, op, 0);
    VEC_LAST(&expander->result.assembly.items).role = ROLE_SLOT;
}

/* A SWAP keeps its word on top while those under it are parked, and either kind keeps its result on
 * top while they come back. */
static void access_stack(struct expander *expander, bool duplicates, uint32_t depth)
{
    const uint32_t near = MIN_OF(depth, expander->reach);

    for (uint32_t slot = 0; slot < depth - near; slot++) {
        if (!duplicates)
            add(expander, OP_SWAP1, 0);
        access_slot(expander, OP_MSTORE, slot);
    }
    if (near > EVM_REACH)
        add(expander, duplicates ? OP_DUPN : OP_SWAPN, near);
    else
        add(expander, (duplicates ? OP_DUP1 : OP_SWAP1) + near - 1, 0);
    for (uint32_t slot = depth - near; slot-- > 0;) {
        access_slot(expander, OP_MLOAD, slot);
        add(expander, OP_SWAP1, 0);
    }
}

static void expand_access(struct expander *expander, uint32_t depth)
{
    const enum op op = expander->location.op;

    if (op_takes_depth(op)) {
        if (last_if(expander, ITEM_PUSH) != NULL)
            expander->result.assembly.items.count--;
        else
            add(expander, OP_POP, 0);
    }
    access_stack(expander, op_duplicates(op), depth);
    expander->result.gas -= op_table[OP_DUP1].gas; /* the access itself is the program's */
}

static void relocate_top(struct expander *expander)
{
    struct item *push = last_if(expander, ITEM_PUSH);

    if (push != NULL) {
        const word address = expander->result.assembly.words.at[push->arg];

        push->arg =
            add_word(expander, word_sub(word_add(address, word_of(expander->result.region_size)),
                                        word_shr(address, HIGH_BITS_SHIFT)));
        expander->result.folded++;
        return;
    }
    access_slot(expander, OP_MSTORE, 0);
    access_slot(expander, OP_MLOAD, 0);
    add(expander, ITEM_PUSH, expander->first_slot + expander->slot_count + 1);
    add(expander, OP_SHR, 0);
    access_slot(expander, OP_MLOAD, 0);
    add(expander, OP_SUB, 0);
    push_region_size(expander);
    add(expander, OP_ADD, 0);
    expander->result.general++;
}

/* A call's last address is one word out of the least reach, and any region has room for that. */
static void relocate_operand(struct expander *expander, uint32_t index)
{
    if (index > 0)
        access_stack(expander, false, index);
    relocate_top(expander);
    if (index > 0)
        access_stack(expander, false, index);
}

static bool takes_gas(enum op op)
{
    return op == OP_CALL || op == OP_CALLCODE || op == OP_DELEGATECALL || op == OP_STATICCALL;
}

/* Bundlers want GAS directly before its call, so the addresses are then moved ahead of it. */
static void relocate_operands(struct expander *expander)
{
    const enum op op = expander->location.op;
    const bool follows_gas = takes_gas(op) && last_if(expander, OP_GAS) != NULL;
    const struct item gas =
        follows_gas ? VEC_POP(&expander->result.assembly.items) : (struct item){0};

    MEMORY_USE_EACH (use, op)
        relocate_operand(expander, use->address - follows_gas);
    if (follows_gas)
        put(expander, gas);
}

/* Once the region's last word is touched, MSIZE is at least K. */
static void relocate_msize(struct expander *expander)
{
    access_slot(expander, OP_MLOAD, expander->slot_count - 1);
    add(expander, OP_POP, 0);
    put(expander, expander->location);
    push_region_size(expander);
    add(expander, OP_SWAP1, 0);
    add(expander, OP_SUB, 0);
}

static void expand_operation(struct expander *expander)
{
    const enum op op = expander->location.op;

    if (op == ITEM_MEMORYGUARD || op == ITEM_UNSAFEASM)
        return;
    if (expander->slot_count > 0 && op == OP_MSIZE) {
        relocate_msize(expander);
        return;
    }
    if (expander->slot_count > 0)
        relocate_operands(expander);
    put(expander, expander->location);
}

static void start_output(struct expander *expander)
{
    struct assembly *output = &expander->result.assembly;

    output->items = (item_vec){0};
    output->positions = NULL;
    output->label_tags = NULL;
    output->words.capacity = output->words.count; /* so that growing copies the input's */
    expander->first_slot = output->words.count;
    for (uint64_t slot = 0; slot <= expander->slot_count; slot++)
        (void)add_word(expander, word_of(slot * WORD_BYTES));
    (void)add_word(expander, word_of(HIGH_BITS_SHIFT));
}

struct expansion expand(const struct assembly *input, uint32_t reach, struct arena *arena)
{
    const struct survey survey = survey_assembly(input, reach, arena);
    struct expander expander = {
        .arena = arena,
        .reach = reach,
        .result = {.assembly = *input, .region_size = survey.most_parked * WORD_BYTES},
        .slot_count = survey.most_parked,
    };

    if (survey.is_legal)
        return expander.result;
    start_output(&expander);
    for (uint32_t i = 0; i < input->items.count; i++) {
        expander.location = input->items.at[i];
        if (survey.depths[i] > 0)
            expand_access(&expander, survey.depths[i]);
        else
            expand_operation(&expander);
    }
    replay_expansion(input, &expander.result, reach, arena);
    return expander.result;
}
