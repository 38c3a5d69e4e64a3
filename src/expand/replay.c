/* Runs the input and its expansion side by side on symbolic words. It shares no logic with the
 * expander, and takes no hint from it.
 *
 * Each side runs on its own through pushes, stack operations, arithmetic, GAS and the slots, up to
 * its next event: any other item. There the two must have the same item and the same stack, but for
 * the event's addresses, which must be relocated. After a label nothing is known of the stack or
 * the slots, so the argument holds however control arrives. */
#include <string.h>

#include "evm/fold.h"
#include "evm/memory_use.h"
#include "expand/expand.h"
#include "support/table.h"

enum {
    MAX_TERM_INPUTS = 3,
    USUAL_TERMS = 64, /* of a block */
    HALF_WORD_BITS = 128
};

/* Beside the opcodes of arithmetic. The first argument tells those of one kind apart. */
enum {
    TERM_NUMBER = OP_COUNT,
    TERM_ENTRY,  /* a word that was on the stack at the start of the block */
    TERM_RESULT, /* of an event */
    TERM_GAS,
    TERM_LITTER, /* what a slot held at the start of the block */
};

/* It has no padding, so it is hashed and compared as bytes. */
struct term {
    uint32_t op;
    uint32_t args[MAX_TERM_INPUTS];
    word number;
};

/* Positions on the stack count up from its top at the start of the block. */
struct machine {
    struct table stack; /* from a position to a term, where that is not its entry word */
    struct table slots; /* from an address to a term */
    int32_t height;
    int32_t peak;        /* since the last event */
    int32_t touched;     /* the lowest position used since the last event */
    uint32_t readings;   /* of GAS */
    uint32_t memory_end; /* MSIZE is at least this */
};

struct side {
    const struct assembly *code;
    uint32_t next; /* an item */
    struct machine machine;
};

struct replay {
    struct arena *arena;
    uint32_t reach;
    uint32_t region_size;
    struct side input;
    struct side output;
    VEC(struct term) terms;
    struct table term_ids;
};

static void require(const struct replay *replay, bool condition, const char *problem)
{
    if (!condition)
        trap_raise(replay->arena->trap, FAULT_INTERNAL,
                   "%s: %s: the expansion is wrong at its item %u: %s",
                   replay->input.code->unit->path, replay->input.code->unit->contract,
                   replay->output.next, problem);
}

static uint32_t intern(struct replay *replay, struct term term)
{
    const uint64_t hash = hash_bytes(0, &term, sizeof term);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&replay->term_ids, hash, &cursor)) != NO_ID;)
        if (memcmp(&replay->terms.at[id], &term, sizeof term) == 0)
            return id;
    table_add(replay->arena, &replay->term_ids, hash, replay->terms.count);
    VEC_PUSH(replay->arena, &replay->terms, term);
    return replay->terms.count - 1;
}

static uint32_t number(struct replay *replay, word value)
{
    return intern(replay, (struct term){.op = TERM_NUMBER, .number = value});
}

static uint32_t atom(struct replay *replay, uint32_t kind, uint32_t serial)
{
    return intern(replay, (struct term){.op = kind, .args = {serial}});
}

/* The value of a term, or UINT64_MAX unless it is a number below that. */
static uint64_t small_value(const struct replay *replay, uint32_t id)
{
    const struct term *term = &replay->terms.at[id];

    return term->op == TERM_NUMBER ? word_clamp(term->number) : UINT64_MAX;
}

static uint32_t apply(struct replay *replay, struct term term)
{
    word numbers[MAX_TERM_INPUTS];
    word result;

    for (uint32_t i = 0; i < op_table[term.op].inputs; i++) {
        if (replay->terms.at[term.args[i]].op != TERM_NUMBER)
            return intern(replay, term);
        numbers[i] = replay->terms.at[term.args[i]].number;
    }
    (void)fold_op(term.op, numbers, &result);
    return number(replay, result);
}

static uint32_t binary(struct replay *replay, enum op op, uint32_t top, uint32_t second)
{
    return apply(replay, (struct term){.op = op, .args = {top, second}});
}

static uint32_t word_at(struct replay *replay, struct machine *machine, int32_t position)
{
    const uint32_t term = table_get(&machine->stack, (uint32_t)position);

    machine->touched = MIN_OF(machine->touched, position);
    return term != NO_ID ? term : atom(replay, TERM_ENTRY, (uint32_t)position);
}

static void set_word(struct replay *replay, struct machine *machine, int32_t position,
                     uint32_t term)
{
    table_set(replay->arena, &machine->stack, (uint32_t)position, term);
}

static void push(struct replay *replay, struct machine *machine, uint32_t term)
{
    set_word(replay, machine, machine->height++, term);
    machine->peak = MAX_OF(machine->peak, machine->height);
}

static uint32_t pop(struct replay *replay, struct machine *machine)
{
    return word_at(replay, machine, --machine->height);
}

static void run_access(struct replay *replay, struct side *side, bool swaps, uint64_t depth)
{
    struct machine *machine = &side->machine;

    require(replay,
            depth > 0 && depth <= (side == &replay->output ? replay->reach : EVM_STACK_LIMIT),
            "an access is out of reach");
    const int32_t position = machine->height - (int32_t)depth - swaps;
    const uint32_t deep = word_at(replay, machine, position);

    if (swaps)
        set_word(replay, machine, position, pop(replay, machine));
    push(replay, machine, deep);
}

static void run_slot_access(struct replay *replay, struct machine *machine, enum op op)
{
    const uint64_t address = small_value(replay, pop(replay, machine));

    require(replay,
            (op == OP_MLOAD || op == OP_MSTORE) &&
                address / WORD_BYTES < replay->region_size / WORD_BYTES &&
                address % WORD_BYTES == 0,
            "this is no access of a slot of the region");
    const uint32_t held = table_get(&machine->slots, address);

    machine->memory_end = MAX_OF(machine->memory_end, (uint32_t)address + WORD_BYTES);
    if (op == OP_MSTORE)
        table_set(replay->arena, &machine->slots, address, pop(replay, machine));
    else
        push(replay, machine, held != NO_ID ? held : atom(replay, TERM_LITTER, (uint32_t)address));
}

static void run_arithmetic(struct replay *replay, struct machine *machine, enum op op)
{
    struct term term = {.op = op};

    for (uint32_t i = 0; i < op_table[op].inputs; i++)
        term.args[i] = pop(replay, machine);
    push(replay, machine, apply(replay, term));
}

static bool is_marker(enum op op)
{
    return op == ITEM_MEMORYGUARD || op == ITEM_UNSAFEASM;
}

/* Runs an item, unless it is an event. */
static bool run_quietly(struct replay *replay, struct side *side, const struct item *item)
{
    struct machine *machine = &side->machine;
    const enum op op = item->op;
    const bool takes_depth = op == ITEM_DUPX || op == ITEM_SWAPX;

    require(replay,
            side == &replay->input ||
                !(takes_depth || ((op == OP_DUPN || op == OP_SWAPN) && item->arg <= EVM_REACH)),
            "an item has no opcode");
    if (item->role == ROLE_SLOT)
        run_slot_access(replay, machine, op);
    else if (op == ITEM_PUSH)
        push(replay, machine, number(replay, side->code->words.at[item->arg]));
    else if (op == OP_POP)
        (void)pop(replay, machine);
    else if (op >= OP_DUP1 && op <= OP_SWAP16)
        run_access(replay, side, op >= OP_SWAP1, (op - OP_DUP1) % EVM_REACH + 1U);
    else if (op == OP_DUPN || op == OP_SWAPN)
        run_access(replay, side, op == OP_SWAPN, item->arg);
    else if (takes_depth)
        run_access(replay, side, op == ITEM_SWAPX, small_value(replay, pop(replay, machine)));
    else if (op == OP_GAS)
        push(replay, machine, atom(replay, TERM_GAS, machine->readings++));
    else if (op_has(op, TRAIT_ARITHMETIC))
        run_arithmetic(replay, machine, op);
    else
        return is_marker(op);
    return true;
}

/* Stops at the next event, and returns it. The end of the code is a STOP. */
static struct item run_to_event(struct replay *replay, struct side *side)
{
    for (; side->next < side->code->items.count; side->next++)
        if (!run_quietly(replay, side, &side->code->items.at[side->next]))
            return side->code->items.at[side->next];
    return (struct item){.op = OP_STOP};
}

/* The instruction before the next item, or OP_COUNT. */
static enum op previous_op(const struct side *side)
{
    uint32_t index = side->next;

    while (index > 0 && is_marker(side->code->items.at[index - 1].op))
        index--;
    return index > 0 ? side->code->items.at[index - 1].op : OP_COUNT;
}

/* Gives the input the addresses that the output must have. */
static void relocate_input(struct replay *replay, enum op op)
{
    struct machine *machine = &replay->input.machine;

    MEMORY_USE_EACH (use, op) {
        const int32_t position = machine->height - 1 - use->address;
        const uint32_t address = word_at(replay, machine, position);
        const uint32_t high =
            binary(replay, OP_SHR, number(replay, word_of(HALF_WORD_BITS)), address);

        set_word(replay, machine, position,
                 binary(replay, OP_ADD, number(replay, word_of(replay->region_size)),
                        binary(replay, OP_SUB, address, high)));
    }
}

/* An event's operands count as used, so that one side underflows only if the other does. */
static void compare_machines(struct replay *replay, enum op op)
{
    struct machine *input = &replay->input.machine;
    struct machine *output = &replay->output.machine;
    const int32_t operands = input->height - op_table[op].inputs;
    const int32_t lowest = MIN_OF(input->touched, operands);

    require(replay, output->height == input->height && MIN_OF(output->touched, operands) == lowest,
            "the stack has another height, or is used to another depth");
    require(replay, output->peak <= input->peak + 1, "the stack grows by more than a word");
    require(replay, output->readings == input->readings, "a reading of GAS has moved");
    for (int32_t position = lowest; position < input->height; position++)
        require(replay, word_at(replay, input, position) == word_at(replay, output, position),
                "the stack holds another word");
}

static void pass_event(struct replay *replay, struct side *side, enum op op, uint32_t result)
{
    struct machine *machine = &side->machine;

    machine->height -= op_table[op].inputs;
    machine->peak = machine->touched = machine->height;
    if (op_table[op].outputs > 0)
        push(replay, machine, result);
    side->next++;
}

static bool is_call(enum op op)
{
    return (op_table[op].writes & STATE_RETURNDATA) != 0 && op != OP_CREATE && op != OP_CREATE2;
}

static bool uses_memory(struct blob code)
{
    for (size_t at = 0; at < code.size; at += 1 + op_immediate_size(code.bytes[at]))
        if (memory_uses(code.bytes[at])->kind != USE_NONE || code.bytes[at] == OP_MSIZE)
            return true;
    return false;
}

/* Returns the event's operation. */
static enum op replay_event(struct replay *replay)
{
    const struct item wanted = run_to_event(replay, &replay->input);
    const struct item found = run_to_event(replay, &replay->output);
    const uint32_t result = atom(replay, TERM_RESULT, replay->input.next);
    const enum op op = wanted.op;
    const bool relocated = replay->region_size > 0;

    require(replay, found.op == op && found.arg == wanted.arg && found.jump == wanted.jump,
            "the input has another item here");
    require(replay,
            !is_call(op) || previous_op(&replay->input) != OP_GAS ||
                previous_op(&replay->output) == OP_GAS,
            "GAS is parted from its call");
    require(replay, op != OP_MSIZE || replay->output.machine.memory_end == replay->region_size,
            "MSIZE may be less than the region's size");
    require(replay,
            !relocated || op != ITEM_VERBATIM ||
                !uses_memory(replay->input.code->verbatims.at[wanted.arg]),
            "the addresses of raw bytes are not relocated");
    if (relocated)
        relocate_input(replay, op);
    compare_machines(replay, op);
    pass_event(replay, &replay->output, op, result);
    pass_event(replay, &replay->input, op,
               relocated && op == OP_MSIZE
                   ? binary(replay, OP_SUB, result, number(replay, word_of(replay->region_size)))
                   : result);
    return op;
}

static bool has_ended(const struct side *side)
{
    return side->next > side->code->items.count;
}

/* Whether the `arg` of an event means the same on both sides. */
static bool has_same_lists(const struct assembly *input, const struct assembly *output)
{
    return input->unit == output->unit && input->sub_labels.at == output->sub_labels.at &&
           input->tables.at == output->tables.at && input->verbatims.at == output->verbatims.at;
}

void replay_expansion(const struct assembly *input, const struct expansion *expansion,
                      uint32_t reach, struct arena *arena)
{
    const struct arena_mark mark = arena_mark(arena);
    uint32_t next_input = 0;
    uint32_t next_output = 0;

    while (next_input <= input->items.count) {
        struct replay replay = {
            .arena = arena,
            .reach = reach,
            .region_size = expansion->region_size,
            .input = {.code = input, .next = next_input},
            .output = {.code = &expansion->assembly, .next = next_output},
        };
        enum op op = OP_COUNT;

        VEC_RESERVE(arena, &replay.terms, USUAL_TERMS);
        require(&replay, has_same_lists(input, &expansion->assembly),
                "the items name other things");
        while (op != ITEM_LABEL && op != OP_JUMPDEST && op != ITEM_VERBATIM &&
               !has_ended(&replay.input)) {
            op = replay_event(&replay);
            require(&replay, has_ended(&replay.input) == has_ended(&replay.output),
                    "one side ends before the other");
        }
        next_input = replay.input.next;
        next_output = replay.output.next;
        arena_release(arena, mark);
    }
}
