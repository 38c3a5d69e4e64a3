/* The free pointer is a constant until the first allocation whose size is not. This pass follows it
 * that far through calls, and puts constants in the place of its loads and of the addresses that
 * callees return.
 *
 * From the callees up, a function is traced on the supposition that it is entered with a constant
 * of the heap in the word at 0x40. Each address is then that constant or another, plus an offset.
 * A caller draws on the trace only where it knows the word itself, so the supposition holds. From
 * the callers down, a function is rewritten if all its calls find the same constant there. */
#include "analysis/alias/heap_pointers.h"
#include "analysis/calls.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    MOST_ROUNDS = 6,
    PLACED_RESULTS = 4,
    OFFSET_BITS = 24
};

enum origin {
    UNREACHED,
    FROM_ENTRY, /* the word at 0x40 as the function was entered */
    FROM_SHIFT, /* CONSTANT_HEAP_SHIFT, or 0 in a unit whose heap never moves */
    UNKNOWN
};

/* A heap pointer. */
struct position {
    enum origin origin;
    uint32_t offset;
};

struct trace {
    struct function *fn;
    struct trace *all;         /* by function */
    const uint8_t *writes;     /* by value: enum free_pointer_write */
    struct position *values;   /* by value; for a call, the word just before it */
    struct position *at_exit;  /* by block: the word */
    struct position on_entry;  /* over all calls */
    struct position on_return; /* the word */
    struct position results[PLACED_RESULTS];
    bool is_done;
};

static const struct position unknown = {UNKNOWN, 0};

/* Returns whether that changed anything. */
static bool merge(struct position *known, struct position more)
{
    if (more.origin == UNREACHED || known->origin == UNKNOWN ||
        (known->origin == more.origin && known->offset == more.offset))
        return false;
    *known = known->origin == UNREACHED ? more : unknown;
    return true;
}

static struct position moved(struct position from, uint64_t distance)
{
    if (from.origin == UNREACHED)
        return from;
    if (from.origin == UNKNOWN || (distance | (distance + from.offset)) >> OFFSET_BITS != 0)
        return unknown;
    return (struct position){from.origin, from.offset + (uint32_t)distance};
}

/* A position in a callee, in the terms of one who calls it with the word at `entry`. */
static struct position seen_from(struct position entry, struct position inner)
{
    if (entry.origin == UNKNOWN)
        return unknown;
    return inner.origin == FROM_ENTRY ? moved(entry, inner.offset) : inner;
}

static struct position position_of(const struct trace *trace, value_id value)
{
    const struct program *program = trace->fn->program;

    if (!ir_is_constant(value))
        return trace->values[value];
    return is_heap_constant(program, value)
               ? moved((struct position){FROM_SHIFT, 0},
                       word_clamp(ir_constant_of(program, value)->number))
               : unknown;
}

/* Or NULL, if it has none yet. */
static const struct trace *callee_trace(const struct trace *trace, value_id call)
{
    const struct instr *instr = ir_instr(trace->fn, call);

    return instr->op == IR_CALL && trace->all[instr->aux].is_done ? &trace->all[instr->aux] : NULL;
}

static struct position evaluate(const struct trace *trace, value_id value, struct position word)
{
    const struct function *fn = trace->fn;
    const struct instr *instr = ir_instr(fn, value);

    if (instr->op == IR_CALL || is_free_pointer_access(fn, value, OP_MLOAD))
        return word;
    if (instr->op == OP_ADD && ir_number_of(fn->program, instr->args[1]) != NULL)
        return moved(position_of(trace, instr->args[0]),
                     word_clamp(*ir_number_of(fn->program, instr->args[1])));
    if (instr->op != IR_RESULT || instr->aux >= PLACED_RESULTS ||
        callee_trace(trace, instr->args[0]) == NULL)
        return unknown;
    return seen_from(trace->values[instr->args[0]],
                     callee_trace(trace, instr->args[0])->results[instr->aux]);
}

static struct position word_after(const struct trace *trace, value_id value, struct position word)
{
    const struct function *fn = trace->fn;

    if (ir_op(fn, value) == IR_CALL)
        return callee_trace(trace, value) != NULL
                   ? seen_from(word, callee_trace(trace, value)->on_return)
                   : unknown;
    if (is_free_pointer_access(fn, value, OP_MSTORE))
        return position_of(trace, ir_arg(fn, value, 1));
    return trace->writes[value] >= (fn->id == 0 ? WRITES_IF_STRAY : MAY_WRITE) ? unknown : word;
}

/* Returns whether a loop's header, which has been passed, must be looked at again. */
static bool trace_block(struct trace *trace, block_id id, bool widens)
{
    const struct function *fn = trace->fn;
    const struct block *block = ir_block(fn, id);
    struct position word = {UNREACHED, 0};
    bool goes_back = false;

    if (id == fn->entry)
        word = fn->id == 0 ? unknown : (struct position){FROM_ENTRY, 0};
    VEC_EACH (pred, &block->preds)
        (void)merge(&word, widens && ir_block(fn, *pred)->position >= block->position
                               ? unknown
                               : trace->at_exit[*pred]);
    VEC_EACH (phi, &block->phis)
        trace->values[*phi] = unknown;
    VEC_EACH (value, &block->body) {
        trace->values[*value] = evaluate(trace, *value, word);
        word = word_after(trace, *value, word);
    }
    VEC_EACH (succ, &block->succs)
        goes_back |= ir_block(fn, *succ)->position <= block->position;
    return merge(&trace->at_exit[id], word) && goes_back;
}

static void trace_function(struct trace *trace)
{
    const struct function *fn = trace->fn;
    bool is_open = true;

    trace->values = ARENA_NEW(fn->program->scratch, struct position, fn->instrs.count);
    trace->at_exit = ARENA_NEW(fn->program->scratch, struct position, fn->blocks.count);
    VEC_EACH (param, &fn->params)
        trace->values[*param] = unknown;
    for (unsigned round = 1; is_open && round <= MOST_ROUNDS; round++) {
        is_open = false;
        VEC_EACH (id, &fn->order)
            is_open |= trace_block(trace, *id, round == MOST_ROUNDS);
    }
    VEC_EACH (id, &fn->order) {
        const struct instr *leave = ir_terminator(fn, *id);

        if (leave->op != IR_LEAVE)
            continue;
        (void)merge(&trace->on_return, trace->at_exit[*id]);
        for (uint32_t i = 0; i < MIN_OF(leave->arg_count, PLACED_RESULTS); i++)
            (void)merge(&trace->results[i], position_of(trace, leave->args[i]));
    }
    trace->is_done = !summary_of(fn)->recursive;
}

static value_id constant_at(struct program *program, uint32_t offset)
{
    return ir_constant(program, program->memory_safe ? CONSTANT_HEAP_SHIFT : CONSTANT_NUMBER, 0,
                       word_of(offset));
}

/* Also tells each callee what it is entered with. */
static bool rewrite(const struct trace *trace)
{
    struct function *fn = trace->fn;
    const struct position entry = fn->id == 0      ? (struct position){FROM_SHIFT, 0}
                                  : trace->is_done ? trace->on_entry
                                                   : unknown;
    bool changed = false;

    VEC_EACH (id, &fn->order)
        VEC_EACH (value, &ir_block(fn, *id)->body) {
            const struct instr *instr = ir_instr(fn, *value);
            const struct position position = seen_from(entry, trace->values[*value]);

            if (instr->op == IR_CALL) {
                (void)merge(&trace->all[instr->aux].on_entry, position);
            } else if (position.origin == FROM_SHIFT && instr->op != OP_ADD) {
                ir_replace(fn, *value, constant_at(fn->program, position.offset));
                changed = true;
            }
        }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

static id_vec propagate_free_pointer(struct program *program)
{
    id_vec changed = {0};

    if (program->source.reads_msize)
        return changed;
    uint8_t **writes = find_free_pointer_writes(program);
    struct trace *all = ARENA_NEW(program->scratch, struct trace, program->functions.count);

    VEC_EACH (id, &program->bottom_up) {
        all[*id] = (struct trace){program->functions.at[*id], all, .writes = writes[*id]};
        trace_function(&all[*id]);
    }
    for (uint32_t i = program->bottom_up.count; i-- > 0;)
        if (rewrite(&all[program->bottom_up.at[i]]))
            VEC_PUSH(program->scratch, &changed, program->bottom_up.at[i]);
    return changed;
}

const struct pass free_pointer_pass = {"free-pointer", .on_functions = propagate_free_pointer};
