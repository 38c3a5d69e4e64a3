/* Sparse conditional propagation (Wegman and Zadeck) over the whole program at once: a parameter
 * joins the arguments of its calls, and a result the operands of the callee's IR_LEAVEs. An
 * interval that keeps growing is widened, so each value changes a bounded number of times. */
#include "place/safety_origin.h"

#include "evm/fold.h"
#include "evm/memory_use.h"

enum {
    CHANGES_BEFORE_WIDENING = 6,
    MAX_TABLE_INDEX = 0xff, /* a mask this small leaves an index, never a pointer */
    MAX_OPERANDS = 3
};

/* A function's nodes are its instructions, and after them its results. */
struct traced_function {
    struct provenance *nodes;
    uint32_t *first_use; /* by node: an index into origins.uses, or NO_ID */
    bool *reached;       /* by block */
};

struct use {
    function_id function;
    value_id user;
    uint32_t operand;
    uint32_t next;
};

struct place {
    function_id function;
    uint32_t id;
};

struct origins {
    struct program *program;
    bool empty_is_zero;
    struct traced_function *functions;
    VEC(struct use) uses;
    VEC(struct place) changed_nodes;
    VEC(struct place) reached_blocks;
};

static const struct provenance any_pointer = {.pointer = true, .stray = true};
static const struct provenance heap_pointer = {.pointer = true};

static struct provenance between(uint64_t low, uint64_t high)
{
    return (struct provenance){.fixed = true,
                               .firm = true,
                               .stray = true,
                               .exact = low == high && high != UINT64_MAX,
                               .low = low,
                               .high = high,
                               .number = word_of(low)};
}

static struct provenance exactly(word number)
{
    struct provenance result = between(word_clamp(number), word_clamp(number));

    result.exact = true;
    result.number = number;
    result.wild = !word_fits_64(number);
    result.stray = result.wild || result.low < EMPTY_OBJECT_ADDRESS;
    return result;
}

struct provenance provenance_of(const struct origins *origins, const struct function *fn,
                                value_id value)
{
    if (!ir_is_constant(value))
        return origins->functions[fn->id].nodes[value];
    const struct constant *constant = ir_constant_of(fn->program, value);
    if (constant->kind == CONSTANT_NUMBER)
        return exactly(constant->number);
    return constant->kind == CONSTANT_HEAP_SHIFT ? heap_pointer : between(0, UINT64_MAX);
}

bool origins_reach(const struct origins *origins, const struct function *fn, block_id block)
{
    return origins->functions[fn->id].reached[block];
}

static uint64_t multiply_saturating(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static uint64_t power_of_two(uint64_t bits)
{
    return bits < 64 ? UINT64_C(1) << bits : UINT64_MAX;
}

/* The bounds of an operation on fixed operands. A sum or product that is too large to follow keeps
 * its lower bound, which only names a base; its upper bound says that it may be anything. */
static struct provenance bound(enum op op, const struct provenance *a, const struct provenance *b)
{
    switch (op) {
    case OP_ADD:
        if (a->low == UINT64_MAX || b->low == UINT64_MAX)
            break;
        return between(add_saturating(a->low, b->low), add_saturating(a->high, b->high));
    case OP_SUB:
        if (a->high == UINT64_MAX || a->low < b->high)
            break;
        return between(a->low - b->high, a->high - b->low);
    case OP_MUL:
        return between(0, multiply_saturating(a->high, b->high));
    case OP_SHL:
        return between(0, multiply_saturating(power_of_two(a->high), b->high));
    case OP_AND:
        return between(0, MIN_OF(a->high, b->high));
    case OP_OR:
    case OP_XOR:
        return between(0, power_of_two(word_bit_length(word_of(a->high | b->high))) -
                              (uint64_t)((a->high | b->high) >> 63 == 0));
    case OP_DIV:
        return between(0, a->high);
    case OP_SHR:
        return between(0, b->high);
    default:
        break;
    }
    return between(0, UINT64_MAX);
}

static struct provenance less_than(const struct provenance *a, const struct provenance *b)
{
    return !b->pointer && b->high == 0 && (a->fixed || a->pointer) ? between(0, 0) : between(0, 1);
}

/* The bounds of a result that is small even where an operand is a pointer; else not `fixed`. */
static struct provenance bound_index(const struct function *fn, const struct instr *instr,
                                     const struct provenance *args)
{
    switch (instr->op) {
    case OP_LT:
        return less_than(&args[0], &args[1]);
    case OP_GT:
        return less_than(&args[1], &args[0]);
    case OP_SLT:
    case OP_SGT:
    case OP_EQ:
    case OP_ISZERO:
        return between(0, 1);
    case OP_BYTE:
        return between(0, UINT8_MAX);
    case OP_SHR:
        if (ir_number_of(fn->program, instr->args[0]) != NULL && args[0].low >= WORD_BITS - 8)
            return between(0, word_clamp(word_shr(word_mask(WORD_BITS), args[0].low)));
        break;
    case OP_AND:
    case OP_MOD:
        for (uint32_t i = instr->op == OP_MOD ? 1 : 0; i < 2; i++)
            if (ir_number_of(fn->program, instr->args[i]) != NULL &&
                args[i].high <= MAX_TABLE_INDEX)
                return between(0, args[i].high);
        break;
    default:
        break;
    }
    return (struct provenance){0};
}

/* A multiple of 32 is an index scaled, which has been checked against the array's length. */
static bool is_wild(enum op op, const struct provenance *a, const struct provenance *b)
{
    switch (op) {
    case OP_ADD:
    case OP_OR:
        return a->wild || b->wild;
    case OP_MUL:
        return (a->wild || b->wild) && !is_always(a, WORD_BYTES) && !is_always(b, WORD_BYTES);
    case OP_SHL:
        return !is_always(a, 5);
    case OP_AND:
        return a->wild && b->wild;
    case OP_DIV:
    case OP_MOD:
    case OP_SHR:
        return false;
    default:
        return true;
    }
}

static struct provenance evaluate_arithmetic(const struct origins *origins,
                                             const struct function *fn, const struct instr *instr)
{
    struct provenance args[MAX_OPERANDS] = {0};
    word numbers[MAX_OPERANDS] = {0};
    struct provenance all = {.fixed = true, .firm = true, .exact = true};

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        args[i] = provenance_of(origins, fn, instr->args[i]);
        if (!args[i].fixed && !args[i].pointer)
            return args[i];
        numbers[i] = args[i].number;
        all.pointer |= args[i].pointer;
        all.fixed &= args[i].fixed;
        all.firm &= args[i].firm;
        all.exact &= args[i].exact;
    }
    struct provenance result = bound_index(fn, instr, args);
    if (result.fixed && (all.pointer || !all.exact))
        return result;
    word folded;
    if (!all.fixed)
        result = any_pointer;
    else if (all.exact && fold_op(instr->op, numbers, &folded))
        result = exactly(folded);
    else
        result = bound(instr->op, &args[0], &args[1]);
    result.pointer = all.pointer;
    result.firm = all.firm;
    if (all.pointer || !all.exact) {
        result.wild = is_wild(instr->op, &args[0], &args[1]);
        result.stray = result.wild || instr->op != OP_ADD || (args[0].stray && args[1].stray);
        /* A number is no object, so what is added to it may wrap it around. */
        result.stray |= !all.pointer && result.high == UINT64_MAX;
    }
    return result;
}

static struct provenance evaluate(const struct origins *origins, const struct function *fn,
                                  const struct instr *instr)
{
    if (op_has(instr->op, TRAIT_ARITHMETIC))
        return evaluate_arithmetic(origins, fn, instr);
    if (instr->op == OP_SLOAD || instr->op == OP_TLOAD)
        return any_pointer;
    if (instr->op != OP_MLOAD)
        return between(0, UINT64_MAX);
    const struct provenance address = provenance_of(origins, fn, instr->args[0]);
    if (!address.fixed && !address.pointer)
        return address;
    if (is_always(&address, FREE_POINTER_ADDRESS))
        return heap_pointer;
    if (!origins->empty_is_zero || !is_always(&address, EMPTY_OBJECT_ADDRESS))
        return any_pointer;
    struct provenance length = between(0, 0);
    length.firm = false;
    return length;
}

/* Joins the bounds of `added` into a node's; returns whether they grew. */
static bool widen(struct provenance *node, const struct provenance *added)
{
    if (!node->fixed) {
        node->fixed = true;
        node->exact = added->exact;
        node->low = added->low;
        node->high = added->high;
        node->number = added->number;
        return true;
    }
    if (node->exact ? added->exact && word_equal(node->number, added->number)
                    : node->low <= added->low && added->high <= node->high)
        return false;
    const bool give_up = ++node->changes > CHANGES_BEFORE_WIDENING;
    node->exact = false;
    if (added->low < node->low)
        node->low = give_up ? 0 : added->low;
    if (added->high > node->high)
        node->high = give_up ? UINT64_MAX : added->high;
    return true;
}

static void raise_node(struct origins *origins, const struct function *fn, uint32_t id,
                       struct provenance added)
{
    struct provenance *node = &origins->functions[fn->id].nodes[id];
    const bool gains = (added.pointer && !node->pointer) || (added.firm && !node->firm) ||
                       (added.stray && !node->stray) || (added.wild && !node->wild);
    const bool grows = added.fixed && widen(node, &added);

    node->pointer |= added.pointer;
    node->firm |= added.firm;
    node->stray |= added.stray;
    node->wild |= added.wild;
    if (gains || grows)
        VEC_PUSH(origins->program->scratch, &origins->changed_nodes, (struct place){fn->id, id});
}

/* What a join takes from one of its inputs. The compiler's own code mixes 0 and the empty object
 * with pointers to the heap, and tests for them before it goes past their first word. */
static struct provenance joined(const struct origins *origins, const struct function *fn,
                                value_id value)
{
    struct provenance input = provenance_of(origins, fn, value);

    if (input.exact && (input.low == 0 || input.low == EMPTY_OBJECT_ADDRESS))
        input.firm = false;
    return input;
}

static void reach(struct origins *origins, const struct function *fn, block_id block)
{
    if (origins_reach(origins, fn, block))
        return;
    origins->functions[fn->id].reached[block] = true;
    VEC_PUSH(origins->program->scratch, &origins->reached_blocks, (struct place){fn->id, block});
}

static void follow_branch(struct origins *origins, const struct function *fn,
                          const struct instr *branch)
{
    const struct provenance condition = provenance_of(origins, fn, branch->args[0]);
    const id_vec *succs = &ir_block(fn, branch->block)->succs;

    if (condition.pointer || (condition.fixed && condition.high != 0))
        reach(origins, fn, succs->at[0]);
    if (condition.pointer || (condition.fixed && !(condition.exact && condition.low != 0)))
        reach(origins, fn, succs->at[1]);
}

/* Passes on what is known of one operand. */
static void visit(struct origins *origins, const struct function *fn, value_id user,
                  uint32_t operand)
{
    const struct instr *instr = ir_instr(fn, user);

    switch (instr->op) {
    case IR_PHI:
        raise_node(origins, fn, user, joined(origins, fn, instr->args[operand]));
        break;
    case IR_CALL:
        raise_node(origins, ir_callee(fn, instr), ir_callee(fn, instr)->params.at[operand],
                   joined(origins, fn, instr->args[operand]));
        break;
    case IR_LEAVE:
        raise_node(origins, fn, fn->instrs.count + operand,
                   joined(origins, fn, instr->args[operand]));
        break;
    case IR_RESULT: {
        const struct function *callee = ir_callee(fn, ir_instr(fn, instr->args[0]));

        raise_node(origins, fn, user,
                   provenance_of(origins, callee, callee->instrs.count + instr->aux));
        break;
    }
    case IR_BRANCH:
        follow_branch(origins, fn, instr);
        break;
    default:
        if (op_table[instr->op].outputs != 0)
            raise_node(origins, fn, user, evaluate(origins, fn, instr));
    }
}

static void subscribe(struct origins *origins, const struct function *owner, uint32_t node,
                      struct use use)
{
    if (ir_is_constant(node))
        return;
    use.next = origins->functions[owner->id].first_use[node];
    origins->functions[owner->id].first_use[node] = origins->uses.count;
    VEC_PUSH(origins->program->scratch, &origins->uses, use);
}

static void enter_instr(struct origins *origins, const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    const bool joins = instr->op == IR_PHI || instr->op == IR_CALL || instr->op == IR_LEAVE;

    if (instr->op == IR_CALL)
        reach(origins, ir_callee(fn, instr), ir_callee(fn, instr)->entry);
    if (instr->op == IR_RESULT) {
        const struct function *callee = ir_callee(fn, ir_instr(fn, instr->args[0]));

        subscribe(origins, callee, callee->instrs.count + instr->aux,
                  (struct use){fn->id, value, 0, NO_ID});
    }
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        subscribe(origins, fn, instr->args[i], (struct use){fn->id, value, i, NO_ID});
        if (joins)
            visit(origins, fn, value, i);
    }
    if (!joins)
        visit(origins, fn, value, 0);
}

static void enter_block(struct origins *origins, const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    VEC_EACH (phi, &block->phis)
        enter_instr(origins, fn, *phi);
    VEC_EACH (value, &block->body)
        enter_instr(origins, fn, *value);
    enter_instr(origins, fn, block->exit);
    if (ir_exit(fn, id)->op != IR_BRANCH)
        VEC_EACH (succ, &block->succs)
            reach(origins, fn, *succ);
}

static void propagate(struct origins *origins)
{
    struct function *const *functions = origins->program->functions.at;

    while (origins->reached_blocks.count != 0 || origins->changed_nodes.count != 0) {
        if (origins->changed_nodes.count == 0) {
            const struct place block = VEC_POP(&origins->reached_blocks);

            enter_block(origins, functions[block.function], block.id);
            continue;
        }
        const struct place node = VEC_POP(&origins->changed_nodes);
        for (uint32_t i = origins->functions[node.function].first_use[node.id]; i != NO_ID;
             i = origins->uses.at[i].next) {
            const struct use *use = &origins->uses.at[i];

            visit(origins, functions[use->function], use->user, use->operand);
        }
    }
}

struct origins *trace_origins(struct program *program, bool empty_is_zero)
{
    struct arena *scratch = program->scratch;
    struct origins *origins = ARENA_NEW(scratch, struct origins, 1);

    origins->program = program;
    origins->empty_is_zero = empty_is_zero;
    origins->functions = ARENA_NEW(scratch, struct traced_function, program->functions.count);
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];
        const size_t nodes = (size_t)fn->instrs.count + fn->result_count;

        origins->functions[*id] = (struct traced_function){
            .nodes = ARENA_NEW(scratch, struct provenance, nodes),
            .first_use = arena_filled(scratch, nodes, NO_ID),
            .reached = ARENA_NEW(scratch, bool, fn->blocks.count),
        };
    }
    reach(origins, program->functions.at[0], program->functions.at[0]->entry);
    propagate(origins);
    return origins;
}
