#include "evm/fold.h"
#include "machine.h"

enum {
    MOST_TRIPS = 150, /* and calls; passes may change the number of blocks that a trip runs */
    HEAP_SHIFT = 0x1a0,
    MEMORY_LIMIT = 1 << 24
};

struct machine {
    const struct program *program;
    const word *input;
    const struct range *const *claims;
    unsigned trips;
    struct outcome outcome;
};

struct frame {
    const struct function *fn;
    word *values;
    const word *results; /* of the latest call */
};

static word get(const struct frame *frame, value_id value)
{
    if (!ir_is_constant(value))
        return frame->values[value];
    const struct constant *constant = ir_constant_of(frame->fn->program, value);
    return word_add(constant->number, word_of(constant->kind == CONSTANT_NUMBER ? 0 : HEAP_SHIFT));
}

static void set(struct machine *machine, struct frame *frame, value_id value, word result)
{
    frame->values[value] = result;
    if (machine->claims != NULL && !range_has(&machine->claims[frame->fn->id][value], result))
        machine->outcome.out_of_range = true;
}

static word *operands(const struct frame *frame, const struct instr *instr)
{
    word *args = ARENA_NEW(frame->fn->program->scratch, word, instr->arg_count + 1);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        args[i] = get(frame, instr->args[i]);
    return args;
}

static const word *call(struct machine *machine, const struct function *fn, const word *args);

/* Returns whether the program goes on. */
static bool step(struct machine *machine, struct frame *frame, value_id value)
{
    const struct instr *instr = ir_instr(frame->fn, value);
    const word *args = operands(frame, instr);
    word result = word_of(0);

    if (instr->op == IR_CALL) {
        frame->results = call(machine, ir_callee(frame->fn, instr), args);
        return frame->results != NULL;
    }
    if (instr->op == IR_RESULT && frame->results != NULL)
        result = frame->results[instr->aux];
    else if (instr->op == OP_CALLDATALOAD)
        result = machine->input[args[0].limb[0]];
    else if (instr->op == OP_SSTORE)
        machine->outcome.trace = hash_bytes(machine->outcome.trace, args, 2 * sizeof *args);
    else if (instr->op == OP_MSTORE)
        machine->outcome.exhausted |= word_clamp(args[0]) > MEMORY_LIMIT;
    else
        fold_op(instr->op, args, &result);
    if (!machine->outcome.exhausted)
        set(machine, frame, value, result);
    return !machine->outcome.exhausted;
}

static void take_edge(struct machine *machine, struct frame *frame, block_id from, block_id to)
{
    const struct block *block = ir_block(frame->fn, to);
    const uint32_t index = id_vec_find(&block->preds, from);
    word *incoming = ARENA_NEW(machine->program->scratch, word, block->phis.count);

    for (uint32_t i = 0; i < block->phis.count; i++)
        incoming[i] = get(frame, ir_instr(frame->fn, block->phis.at[i])->args[index]);
    for (uint32_t i = 0; i < block->phis.count; i++)
        set(machine, frame, block->phis.at[i], incoming[i]);
}

/* Returns the results, or NULL if the program halts. */
static const word *call(struct machine *machine, const struct function *fn, const word *args)
{
    struct frame frame = {fn, ARENA_NEW(machine->program->scratch, word, fn->instrs.count), NULL};

    for (uint32_t i = 0; i < fn->params.count; i++)
        set(machine, &frame, fn->params.at[i], args[i]);
    machine->trips++;
    for (block_id at = fn->entry; machine->trips < MOST_TRIPS;) {
        const struct block *block = ir_block(fn, at);
        const struct instr *terminator = ir_terminator(fn, at);

        VEC_EACH (each, &block->body)
            if (!step(machine, &frame, *each))
                return NULL;
        const word *last = operands(&frame, terminator);
        if (terminator->op == IR_LEAVE)
            return last;
        if (block->succs.count == 0) {
            machine->outcome.trace = hash_mix(machine->outcome.trace, terminator->op);
            machine->outcome.failed = terminator->op == OP_INVALID;
            return NULL;
        }
        const block_id next = block->succs.at[terminator->op == IR_BRANCH && word_is(last[0], 0)];
        take_edge(machine, &frame, at, next);
        machine->trips += ir_block(fn, next)->position <= block->position;
        at = next;
    }
    machine->outcome.exhausted = true;
    return NULL;
}

struct outcome run_program(const struct program *program, const word *input,
                           const struct range *const *claims)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct machine machine = {.program = program, .input = input, .claims = claims};

    call(&machine, program->functions.at[0], input);
    arena_release(program->scratch, mark);
    return machine.outcome;
}
