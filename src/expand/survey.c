/* One pass over the items follows constants and labels from each label to the next. That gives
 * the operands of DUPX and SWAPX, and shows code that relies on where its own bytes lie.
 *
 * A label's value is free to change, so a jump is right after expansion as long as its target is a
 * label. That holds of any jump that succeeds, unless the unit has a PC or a JUMPDEST without a
 * label, or computes one label from another. */
#include "expand/survey.h"

#include "asm/access.h"
#include "evm/fold.h"
#include "evm/memory_use.h"
#include "expand/expand.h"

enum {
    MAX_PARKED_WORDS = 1 << 20, /* over all accesses of a unit; each takes five items */
    MAX_ARITHMETIC_INPUTS = 3
};

enum knowledge {
    KNOWN_NOTHING,
    KNOWN_NUMBER,
    KNOWN_LABEL,
    KNOWN_ADDRESS, /* a PC, or a distance from a label */
};

struct known {
    enum knowledge kind;
    word number;
};

struct surveyor {
    const struct assembly *input;
    struct arena *arena;
    uint32_t item;
    VEC(struct known) stack; /* nothing is known of the words below */
    uint32_t computed_jump;  /* an item, or NO_ID */
    bool has_bare_address;   /* a PC, or a JUMPDEST without a label */
};

static _Noreturn void refuse(const struct surveyor *surveyor, uint32_t item, const char *reason)
{
    assembly_fail(surveyor->input, item, surveyor->arena->trap, FAULT_INPUT,
                  "%s, so this unit's deep accesses cannot be expanded", reason);
}

static struct known peek(const struct surveyor *surveyor, uint32_t index)
{
    const uint32_t count = surveyor->stack.count;

    return index < count ? surveyor->stack.at[count - 1 - index] : (struct known){0};
}

static void drop(struct surveyor *surveyor, uint32_t count)
{
    surveyor->stack.count -= MIN_OF(count, surveyor->stack.count);
}

static uint32_t take_depth(struct surveyor *surveyor, enum op op)
{
    const struct known depth = peek(surveyor, 0);

    if (depth.kind != KNOWN_NUMBER || word_is(depth.number, 0) ||
        word_clamp(depth.number) >= EVM_STACK_LIMIT)
        assembly_fail(surveyor->input, surveyor->item, surveyor->arena->trap, FAULT_INPUT,
                      "%s needs a constant depth from 1 to %d, pushed in the same block",
                      op_table[op].name, EVM_STACK_LIMIT - 1);
    drop(surveyor, 1);
    return (uint32_t)word_clamp(depth.number);
}

static void follow_access(struct surveyor *surveyor, enum op op, uint32_t depth)
{
    const struct known top = peek(surveyor, 0);

    if (op_duplicates(op)) {
        VEC_PUSH(surveyor->arena, &surveyor->stack, peek(surveyor, depth - 1));
        return;
    }
    if (surveyor->stack.count > 0)
        VEC_LAST(&surveyor->stack) = peek(surveyor, depth);
    if (depth < surveyor->stack.count)
        surveyor->stack.at[surveyor->stack.count - 1 - depth] = top;
}

static struct known compute(const struct surveyor *surveyor, enum op op)
{
    word numbers[MAX_ARITHMETIC_INPUTS];
    struct known result = {.kind = KNOWN_NUMBER};

    for (uint32_t i = 0; i < op_table[op].inputs; i++) {
        const struct known operand = peek(surveyor, i);

        if ((op == OP_ADD || op == OP_SUB) && operand.kind >= KNOWN_LABEL)
            return (struct known){.kind = KNOWN_ADDRESS};
        if (operand.kind != KNOWN_NUMBER)
            result.kind = KNOWN_NOTHING;
        numbers[i] = operand.number;
    }
    (void)fold_op(op, numbers, &result.number);
    return result;
}

static struct known result_of(const struct surveyor *surveyor, const struct item *item)
{
    switch (item->op) {
    case ITEM_PUSH:
        return (struct known){KNOWN_NUMBER, surveyor->input->words.at[item->arg]};
    case ITEM_PUSH_LABEL:
    case ITEM_PUSH_ERROR_LABEL:
        return (struct known){.kind = KNOWN_LABEL};
    case OP_PC:
        return (struct known){.kind = KNOWN_ADDRESS};
    case ITEM_MEMORYGUARD:
        return peek(surveyor, 0);
    default:
        return op_has(item->op, TRAIT_ARITHMETIC) ? compute(surveyor, item->op) : (struct known){0};
    }
}

/* Address 0 never moves. */
static void check_jump(struct surveyor *surveyor)
{
    const struct known target = peek(surveyor, 0);

    if (target.kind == KNOWN_ADDRESS || (target.kind == KNOWN_NUMBER && !word_is(target.number, 0)))
        refuse(surveyor, surveyor->item, "this jump goes to an address, not to a label");
    if (target.kind == KNOWN_NOTHING && surveyor->computed_jump == NO_ID)
        surveyor->computed_jump = surveyor->item;
}

/* Whether raw bytes are whole instructions that do the same at any address, and beside a region. */
static bool is_movable(struct blob code)
{
    size_t at = 0;

    while (at < code.size) {
        const enum op op = code.bytes[at++];

        if (op_table[op].name == NULL || memory_uses(op)->kind != USE_NONE ||
            (op >= OP_JUMP && op <= OP_JUMPDEST)) /* PC, MSIZE and GAS lie between them */
            return false;
        at += op_immediate_size(op);
    }
    return at == code.size;
}

static void check_addresses(struct surveyor *surveyor, const struct item *item)
{
    if (item->op == OP_JUMP || item->op == OP_JUMPI)
        check_jump(surveyor);
    if ((item->op == OP_CODECOPY || item->op == OP_EXTCODECOPY) &&
        peek(surveyor, op_table[item->op].inputs - 2U).kind >= KNOWN_LABEL)
        refuse(surveyor, surveyor->item, "this reads the unit's own instructions");
    if (item->op == ITEM_VERBATIM && !is_movable(surveyor->input->verbatims.at[item->arg]))
        refuse(surveyor, surveyor->item, "these raw bytes may use memory, gas or code addresses");
    surveyor->has_bare_address |= item->op == OP_PC || item->op == OP_JUMPDEST;
}

static void follow_operation(struct surveyor *surveyor, const struct item *item)
{
    const struct known result = result_of(surveyor, item);

    check_addresses(surveyor, item);
    drop(surveyor, op_table[item->op].inputs);
    if (op_table[item->op].outputs > 0)
        VEC_PUSH(surveyor->arena, &surveyor->stack, result);
    if (item->op == ITEM_LABEL || item->op == ITEM_VERBATIM)
        surveyor->stack.count = 0;
}

static uint32_t first_deep_access(const struct assembly *input, uint32_t reach)
{
    for (uint32_t i = 0; i < input->items.count; i++)
        if (op_takes_depth(input->items.at[i].op) || stated_depth(&input->items.at[i]) > reach)
            return i;
    return NO_ID;
}

struct survey survey_assembly(const struct assembly *input, uint32_t reach, struct arena *arena)
{
    struct surveyor surveyor = {.input = input, .arena = arena, .computed_jump = NO_ID};
    const uint32_t first = first_deep_access(input, reach);
    struct survey survey = {.is_legal = first == NO_ID};
    uint32_t total_parked = 0;

    if (survey.is_legal)
        return survey;
    if (is_marked_compiled(input))
        refuse(&surveyor, first, "this is out of reach, but compiled code must keep its size");
    survey.depths = ARENA_NEW(arena, uint32_t, input->items.count);
    for (; surveyor.item < input->items.count; surveyor.item++) {
        const struct item *item = &input->items.at[surveyor.item];
        const uint32_t depth =
            op_takes_depth(item->op) ? take_depth(&surveyor, item->op) : stated_depth(item);
        const uint32_t parked = MAX_OF(depth, reach) - reach;

        if (depth > 0)
            follow_access(&surveyor, item->op, depth);
        else
            follow_operation(&surveyor, item);
        survey.depths[surveyor.item] = depth;
        survey.most_parked = MAX_OF(survey.most_parked, parked);
        total_parked += parked;
        if (total_parked > MAX_PARKED_WORDS)
            refuse(&surveyor, surveyor.item, "the code would grow by megabytes");
    }
    if (surveyor.has_bare_address && surveyor.computed_jump != NO_ID)
        refuse(&surveyor, surveyor.computed_jump,
               "this computed jump may rely on a PC or on a JUMPDEST with no label");
    return survey;
}
