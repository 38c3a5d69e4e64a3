/* Runs one segment on a stack of symbolic words, in time that does not depend on how deep it
 * reaches. DUP, SWAP and POP vanish here, and so does the arithmetic that packs labels. */

#include "asm/access.h"
#include "evm/fold.h"
#include "lift/segment.h"

/* A word under the top on entry. It holds itself unless this segment has set it. */
struct lower_word {
    uint32_t setter; /* the first item of the segment, plus 1 */
    ref value;
};

struct evaluator {
    struct segments *segments;
    struct program *program;
    struct arena *scratch;
    struct segment *segment;
    uint32_t item;
    int32_t height;
    bool ended;

    id_vec upper;                 /* by position */
    VEC(struct lower_word) lower; /* by depth */
    id_vec lower_set;             /* the depths that the segment has set */
    id_vec known;                 /* by operation: its constant result, which -O0 does not fold */

    struct segment lists; /* buffers for the segment's lists, which get copies of the exact size */
};

struct evaluator *new_evaluator(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    struct evaluator *evaluator = ARENA_NEW(scratch, struct evaluator, 1);

    evaluator->segments = segments;
    evaluator->program = segments->program;
    evaluator->scratch = scratch;
    return evaluator;
}

static ref word_at(const struct evaluator *state, int32_t position)
{
    if (position >= 0)
        return state->upper.at[position];
    const uint32_t depth = (uint32_t)(-position - 1);
    if (depth < state->lower.count && state->lower.at[depth].setter == state->segment->first + 1)
        return state->lower.at[depth].value;
    return REF_ENTRY | depth;
}

static void set_word(struct evaluator *state, int32_t position, ref value)
{
    if (position >= 0) {
        if ((uint32_t)position == state->upper.count)
            VEC_PUSH(state->scratch, &state->upper, value);
        state->upper.at[position] = value;
        return;
    }
    const uint32_t depth = (uint32_t)(-position - 1);
    const uint32_t setter = state->segment->first + 1;
    while (state->lower.count <= depth)
        VEC_PUSH(state->scratch, &state->lower, (struct lower_word){0, 0});
    if (state->lower.at[depth].setter != setter)
        VEC_PUSH(state->scratch, &state->lower_set, depth);
    state->lower.at[depth] = (struct lower_word){setter, value};
}

/* The top is at depth 1. */
static ref peek(struct evaluator *state, uint32_t depth)
{
    const int32_t position = state->height - (int32_t)depth;

    if (position < 0)
        state->segment->input_count = MAX_OF(state->segment->input_count, (uint32_t)-position);
    return word_at(state, position);
}

static ref pop(struct evaluator *state)
{
    const ref value = peek(state, 1);

    state->height--;
    return value;
}

static void push(struct evaluator *state, ref value)
{
    set_word(state, state->height++, value);
}

static void end_with(struct evaluator *state, enum ending ending, enum op op, const ref *args,
                     uint32_t count)
{
    state->segment->ending = ending;
    state->segment->exit =
        (struct operation){op, state->item, arena_copy(state->scratch, args, count, sizeof *args)};
    state->ended = true;
}

/* The fault is raised only if the segment can be reached. */
static void refuse(struct evaluator *state, enum fault fault, const char *reason)
{
    end_with(state, END_FAULT, OP_INVALID, NULL, 0);
    state->segment->fault = fault;
    state->segment->reason = reason;
}

/* The label whose number a word holds, or NO_ID. */
static uint32_t label_in(const struct evaluator *state, ref value)
{
    if (ref_kind(value) == REF_CONSTANT)
        return table_get(&state->segments->carriers, value);
    return ref_kind(value) == REF_LABEL ? ref_index(value) : NO_ID;
}

/* The word, where it is a number that holds no label; otherwise NULL. */
static const word *plain_number(const struct evaluator *state, ref value)
{
    if (ref_kind(value) == REF_RESULT)
        value = state->known.at[value];
    if (ref_kind(value) != REF_CONSTANT || label_in(state, value) != NO_ID)
        return NULL;
    return ir_number_of(state->program, value);
}

static void consume(struct evaluator *state, ref value)
{
    const uint32_t label = label_in(state, value);

    if (label != NO_ID)
        VEC_PUSH(state->scratch, &state->lists.consumed, REF_LABEL | label);
    else if (ref_kind(value) == REF_ENTRY)
        VEC_PUSH(state->scratch, &state->lists.consumed, value);
}

static void name(struct evaluator *state, ref value)
{
    if (state->program->settings->report)
        VEC_PUSH(state->scratch, &state->lists.debug_values,
                 (struct named_word){value, state->item});
}

static void duplicate(struct evaluator *state, uint32_t depth)
{
    const ref value = peek(state, depth);

    name(state, value);
    push(state, value);
}

/* SWAP then POP is how a variable is assigned. */
static void exchange(struct evaluator *state, uint32_t depth)
{
    const item_vec *items = &state->program->unit->assembly->items;
    const ref top = peek(state, 1);

    set_word(state, state->height - 1, peek(state, depth + 1));
    set_word(state, state->height - 1 - (int32_t)depth, top);
    if (state->item + 1 < items->count && items->at[state->item + 1].op == OP_POP)
        name(state, top);
}

static void access_deep(struct evaluator *state, enum op op)
{
    const word *depth = plain_number(state, pop(state));
    const char *what = op_table[op].name;

    if (depth == NULL)
        refuse(state, FAULT_INPUT,
               arena_printf(state->scratch, "%s needs a constant depth, pushed in the same block",
                            what));
    else if (word_is(*depth, 0) || word_clamp(*depth) > MAX_ACCESS_DEPTH)
        refuse(state, FAULT_INPUT,
               arena_printf(state->scratch, "%s needs a depth from 1 to %d, found 0x%s", what,
                            MAX_ACCESS_DEPTH, word_to_hex(*depth, (char[WORD_HEX_SIZE]){0})));
    else if (op == ITEM_DUPX)
        duplicate(state, (uint32_t)word_clamp(*depth));
    else
        exchange(state, (uint32_t)word_clamp(*depth));
}

static void guard_memory(struct evaluator *state)
{
    const word *guard = plain_number(state, pop(state));

    if (guard == NULL)
        refuse(state, FAULT_INPUT, "MEMORYGUARD needs a constant, pushed in the same block");
    else
        push(state, ir_constant(state->program, CONSTANT_HEAP_SHIFT, 0, *guard));
}

/* The result of arithmetic on plain numbers, or NO_ID. */
static value_id fold_numbers(const struct evaluator *state, enum op op, const ref *args)
{
    word numbers[MAX_OPERANDS];
    word result;

    for (uint32_t i = 0; i < op_table[op].inputs; i++) {
        const word *number = plain_number(state, args[i]);

        if (number == NULL)
            return NO_ID;
        numbers[i] = *number;
    }
    return fold_op(op, numbers, &result) ? ir_number(state->program, result) : NO_ID;
}

/* Follows one label through an operation with a plain number, if the label comes out whole: alone,
 * or as four bytes of a larger constant. Otherwise returns NO_ID. */
static ref fold_packing(struct evaluator *state, enum op op, const ref *args)
{
    const uint32_t side = label_in(state, args[0]) != NO_ID ? 0 : 1;
    const uint32_t label = label_in(state, args[side]);
    const word *other = label == NO_ID ? NULL : plain_number(state, args[1 - side]);
    word numbers[2];
    word result;

    if (other == NULL)
        return NO_ID;
    const uint32_t number = lifted_label_value(state->program->unit->assembly, label);
    numbers[1 - side] = *other;
    numbers[side] = ref_kind(args[side]) == REF_LABEL ? word_of(number)
                                                      : *ir_number_of(state->program, args[side]);
    (void)fold_op(op, numbers, &result);
    if (word_is(result, number))
        return REF_LABEL | label;
    for (unsigned shift = 0; shift + LABEL_BITS <= WORD_BITS; shift += 8) {
        if ((uint32_t)word_shr(result, shift).limb[0] != number)
            continue;
        const value_id packed = ir_number(state->program, result);
        table_set(state->program->arena, &state->segments->carriers, packed, label);
        return packed;
    }
    return NO_ID;
}

static void operate(struct evaluator *state, enum op op)
{
    const uint32_t count = op_table[op].inputs;
    ref args[MAX_OPERANDS] = {0};

    for (uint32_t i = 0; i < count; i++)
        args[i] = pop(state);
    const value_id known = op_has(op, TRAIT_ARITHMETIC) ? fold_numbers(state, op, args) : NO_ID;
    ref folded = state->program->settings->level == LEVEL_O0 ? NO_ID : known;
    if (known == NO_ID && op_packs_labels(op))
        folded = fold_packing(state, op, args);
    if (folded != NO_ID) {
        push(state, folded);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        consume(state, args[i]);
    if (op_has(op, TRAIT_HALTS)) {
        end_with(state, END_HALT, op, args, count);
        return;
    }
    if (op_table[op].outputs > 0)
        push(state, REF_RESULT | state->lists.operations.count);
    VEC_PUSH(state->scratch, &state->known, known);
    VEC_PUSH(
        state->scratch, &state->lists.operations,
        (struct operation){op, state->item, arena_copy(state->scratch, args, count, sizeof *args)});
}

/* Ends the segment with a fault if a jump's target is a constant. solc's optimiser makes a jump to
 * a number of a pointer that assembly has set, so that is an error only where every run gets, and
 * not in a call. */
static bool refuse_address(struct evaluator *state, ref target)
{
    const word *number = plain_number(state, target);
    const bool is_call = state->program->unit->assembly->items.at[state->item].jump == JUMP_IN;

    if (number != NULL && !state->segments->has_bare_jumpdest && state->segment->first == 0 &&
        !is_call)
        refuse(state, FAULT_INPUT,
               arena_printf(state->scratch, "jump to nowhere: a label is needed, found 0x%s",
                            word_to_hex(*number, (char[WORD_HEX_SIZE]){0})));
    else if (number != NULL || ref_kind(target) == REF_CONSTANT)
        refuse(state, FAULT_UNLIFTABLE, "the jump's target is an address, not a label");
    return state->ended;
}

/* Whether the item before a jump pushes the label that is no JUMPDEST. */
static bool jumps_to_error(const struct evaluator *state)
{
    return state->item > state->segment->first &&
           state->program->unit->assembly->items.at[state->item - 1].op == ITEM_PUSH_ERROR_LABEL;
}

static void jump(struct evaluator *state)
{
    const ref target = pop(state);

    if (jumps_to_error(state))
        end_with(state, END_HALT, OP_INVALID, NULL, 0);
    else if (!refuse_address(state, target))
        end_with(state, END_JUMP, OP_JUMP, &target, 1);
    if (state->segment->ending == END_JUMP && ref_kind(target) == REF_RESULT)
        state->segment->jumps_to_pointer = op_packs_labels(state->lists.operations.at[target].op);
}

static void branch(struct evaluator *state)
{
    const ref target = pop(state);
    const ref condition = pop(state);

    if (jumps_to_error(state))
        state->segment->taken = SEGMENT_INVALID;
    else if (refuse_address(state, target))
        return;
    else if (ref_kind(target) == REF_LABEL)
        state->segment->taken = target;
    else
        push(state, target);
    consume(state, condition);
    end_with(state, END_BRANCH, OP_JUMPI, &condition, 1);
}

/* What an item that takes nothing and pushes a constant pushes; NO_ID for any other item. */
static ref pushed_by(const struct evaluator *state, const struct item *item)
{
    struct program *program = state->program;
    const struct bytecode *const *subs = state->segments->subs;
    const word zero = word_of(0);

    switch (item->op) {
    case ITEM_PUSH:
        return ir_number(program, program->unit->assembly->words.at[item->arg]);
    case ITEM_PUSH_LABEL:
        return REF_LABEL | item->arg;
    case ITEM_PUSH_SUB_LABEL: {
        const struct sub_label named = program->unit->assembly->sub_labels.at[item->arg];

        return ir_small(program, subs[named.sub]->label_values[named.label]);
    }
    case ITEM_PUSH_ERROR_LABEL:
        return ir_number(program, zero);
    case ITEM_PUSH_SUB_SIZE:
        return ir_constant(program, CONSTANT_SUB_SIZE, item->arg, zero);
    case ITEM_PUSH_SUB_OFFSET:
        return ir_constant(program, CONSTANT_SUB_OFFSET, item->arg, zero);
    case ITEM_PUSH_DATA:
        return ir_constant(program, CONSTANT_DATA_OFFSET, item->arg, zero);
    case ITEM_PUSH_PROGRAM_SIZE:
        return ir_constant(program, CONSTANT_PROGRAM_SIZE, 0, zero);
    case ITEM_PUSH_LIBRARY:
        return ir_constant(program, CONSTANT_LIBRARY, item->arg, zero);
    case ITEM_PUSH_IMMUTABLE:
        return ir_constant(program, CONSTANT_IMMUTABLE, item->arg, zero);
    default:
        return NO_ID;
    }
}

static void run_other(struct evaluator *state, const struct item *item)
{
    const enum op op = (enum op)item->op;
    const ref constant = pushed_by(state, item);

    if (constant != NO_ID)
        push(state, constant);
    else if (op_duplicates(op))
        duplicate(state, stated_depth(item));
    else if (op_exchanges(op))
        exchange(state, stated_depth(item));
    else if (op == ITEM_PUSH_DEPLOY_ADDRESS && state->item > 0)
        refuse(state, FAULT_UNLIFTABLE, "PUSHDEPLOYADDRESS is not the first item");
    else
        operate(state, op);
}

static void run_item(struct evaluator *state, const struct item *item)
{
    switch (item->op) {
    case ITEM_LABEL:
    case ITEM_UNSAFEASM:
    case OP_JUMPDEST:
        break;
    case OP_POP:
        (void)pop(state);
        break;
    case ITEM_DUPX:
    case ITEM_SWAPX:
        access_deep(state, (enum op)item->op);
        break;
    case ITEM_MEMORYGUARD:
        guard_memory(state);
        break;
    case OP_JUMP:
        jump(state);
        break;
    case OP_JUMPI:
        branch(state);
        break;
    case OP_PC:
        refuse(state, FAULT_UNLIFTABLE, "PC yields an address, which lifting would change");
        break;
    case ITEM_VERBATIM:
        refuse(state, FAULT_UNLIFTABLE, "VERBATIM does not state its stack effect");
        break;
    case ITEM_PUSH_TABLE:
        refuse(state, FAULT_UNLIFTABLE, "a jump table holds the addresses of labels");
        break;
    default:
        run_other(state, item);
    }
}

static void record_write(struct evaluator *state, int32_t position)
{
    const ref value = word_at(state, position);

    if (position >= state->height ||
        (position < 0 && value == (REF_ENTRY | (uint32_t)(-position - 1))))
        return;
    if (ref_kind(value) == REF_CONSTANT)
        consume(state, value);
    VEC_PUSH(state->scratch, &state->lists.writes, (struct write){position, value});
}

static void record_writes(struct evaluator *state)
{
    id_vec_sort(&state->lower_set);
    for (uint32_t i = state->lower_set.count; i-- > 0;)
        record_write(state, -(int32_t)state->lower_set.at[i] - 1);
    for (int32_t position = 0; position < state->height; position++)
        record_write(state, position);
}

#define HAND_OVER(state, list)                                                                     \
    do {                                                                                           \
        (state)->segment->list.count = (state)->lists.list.count;                                  \
        (state)->segment->list.at =                                                                \
            arena_copy((state)->scratch, (state)->lists.list.at, (state)->lists.list.count,        \
                       sizeof *(state)->lists.list.at);                                            \
        (state)->lists.list.count = 0;                                                             \
    } while (0)

void evaluate_segment(struct evaluator *evaluator, struct segment *segment)
{
    const item_vec *items = &evaluator->program->unit->assembly->items;

    evaluator->segment = segment;
    evaluator->item = segment->first;
    evaluator->height = 0;
    evaluator->ended = false;
    evaluator->lower_set.count = evaluator->known.count = 0;
    do
        run_item(evaluator, &items->at[evaluator->item]);
    while (++evaluator->item < items->count && !evaluator->ended &&
           items->at[evaluator->item].op != ITEM_LABEL);
    segment->end = evaluator->item;
    segment->growth = evaluator->height;
    if (segment->ending != END_HALT)
        record_writes(evaluator);
    HAND_OVER(evaluator, operations);
    HAND_OVER(evaluator, writes);
    HAND_OVER(evaluator, consumed);
    HAND_OVER(evaluator, debug_values);
}

/* The depth of a DUPX or SWAPX is not known until the items before it have run, so they run again,
 * one at a time. */
uint32_t find_underflow(struct segments *segments, const struct segment *segment, uint32_t height,
                        uint32_t *needed, uint32_t *found)
{
    struct evaluator *state = new_evaluator(segments);
    struct segment copy = {.first = segment->first};

    state->segment = &copy;
    for (state->item = copy.first;; state->item++) {
        const int32_t before = state->height;

        run_item(state, &segments->program->unit->assembly->items.at[state->item]);
        if (copy.input_count > height) {
            *needed = (uint32_t)(before + (int32_t)copy.input_count);
            *found = (uint32_t)(before + (int32_t)height);
            return state->item;
        }
    }
}
