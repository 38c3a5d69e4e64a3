/* Sparse conditional propagation (Wegman and Zadeck) over the whole program at once: a parameter
 * joins the arguments of its calls, and a result the operands of the callee's IR_LEAVEs. An
 * interval that keeps growing is widened, so each value changes a bounded number of times. */
#include "analysis/provenance.h"

#include "analysis/range/range.h"
#include "evm/memory_use.h"

enum {
    CHANGES_BEFORE_WIDENING = 6,
    MAX_TABLE_INDEX = 0xff, /* a mask this small leaves an index, never a pointer */
};

/* A function's nodes are its instructions, and after them its results. */
struct traced_function {
    struct provenance *nodes;
    uint32_t *first_use; /* by node: an index into analysis.uses, or NO_ID */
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

struct provenance_analysis {
    struct program *program;
    bool empty_is_zero;
    struct traced_function *functions;
    VEC(struct use) uses;
    VEC(struct place) changed_nodes;
    VEC(struct place) reached_blocks;
};

static const struct provenance any_pointer = {.pointer = true};

static struct provenance between(uint64_t low, uint64_t high)
{
    return (struct provenance){.fixed = true,
                               .firm = true,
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
    return result;
}

struct provenance provenance_of(const struct provenance_analysis *analysis,
                                const struct function *fn, value_id value)
{
    if (!ir_is_constant(value))
        return analysis->functions[fn->id].nodes[value];
    const struct constant *constant = ir_constant_of(fn->program, value);
    if (constant->kind == CONSTANT_NUMBER)
        return exactly(constant->number);
    return constant->kind == CONSTANT_HEAP_SHIFT ? any_pointer : between(0, UINT64_MAX);
}

bool is_block_reached(const struct provenance_analysis *analysis, const struct function *fn,
                      block_id block)
{
    return analysis->functions[fn->id].reached[block];
}

static struct range fixed_range(const struct provenance *value)
{
    if (value->exact)
        return range_exactly(value->number);
    return value->high == UINT64_MAX ? range_full()
                                     : range_between(word_of(value->low), word_of(value->high));
}

static struct provenance within(struct range range)
{
    if (range_is_exact(&range))
        return exactly(range.low);
    const uint64_t high = word_clamp(range_most(&range));
    return between(high == UINT64_MAX ? 0 : word_clamp(range_least(&range)), high);
}

/* The bounds of an operation on fixed operands. A sum that is too large to follow keeps its lower
 * bound, which only names a base; its upper bound says that it may be anything. */
static struct provenance bound(enum op op, const struct provenance *args)
{
    struct range ranges[MOST_OPERANDS];

    for (uint32_t i = 0; i < op_table[op].inputs; i++)
        ranges[i] = fixed_range(&args[i]);
    struct provenance result = within(range_apply(op, ranges));
    if (op == OP_ADD && !result.exact && result.high == UINT64_MAX && args[0].low != UINT64_MAX &&
        args[1].low != UINT64_MAX)
        result.low = add_saturating(args[0].low, args[1].low);
    return result;
}

/* The bounds of a result that is small even where an operand is a pointer; else not `fixed`. */
static struct provenance bound_index(const struct function *fn, value_id value,
                                     const struct provenance *args)
{
    const enum op op = ir_op(fn, value);
    const struct provenance *greater = &args[op == OP_LT];

    if ((op == OP_LT || op == OP_GT) && !greater->pointer && greater->high == 0)
        return between(0, 0);
    const struct provenance result = within(range_by_definition(fn, value, 1));
    return result.high <= MAX_TABLE_INDEX ? result : (struct provenance){0};
}

static struct provenance evaluate_arithmetic(const struct provenance_analysis *analysis,
                                             const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    struct provenance args[MOST_OPERANDS] = {0};
    struct provenance all = {.fixed = true, .firm = true, .exact = true};

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        args[i] = provenance_of(analysis, fn, instr->args[i]);
        if (!args[i].fixed && !args[i].pointer)
            return args[i];
        all.pointer |= args[i].pointer;
        all.fixed &= args[i].fixed;
        all.firm &= args[i].firm;
        all.exact &= args[i].exact;
    }
    if (all.pointer || !all.exact) {
        const struct provenance index = bound_index(fn, value, args);

        if (index.fixed)
            return index;
    }
    struct provenance result = all.fixed ? bound(instr->op, args) : any_pointer;
    result.pointer = all.pointer;
    result.firm = all.firm;
    return result;
}

static struct provenance evaluate(const struct provenance_analysis *analysis,
                                  const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);

    if (op_has(instr->op, TRAIT_ARITHMETIC))
        return evaluate_arithmetic(analysis, fn, value);
    if (instr->op == OP_SLOAD || instr->op == OP_TLOAD)
        return any_pointer;
    if (instr->op != OP_MLOAD)
        return between(0, UINT64_MAX);
    const struct provenance address = provenance_of(analysis, fn, instr->args[0]);
    if (!address.fixed && !address.pointer)
        return address;
    if (!analysis->empty_is_zero || !is_always(&address, EMPTY_OBJECT_ADDRESS))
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

static void raise_node(struct provenance_analysis *analysis, const struct function *fn, uint32_t id,
                       struct provenance added)
{
    struct provenance *node = &analysis->functions[fn->id].nodes[id];
    const bool gains = (added.pointer && !node->pointer) || (added.firm && !node->firm);
    const bool grows = added.fixed && widen(node, &added);

    node->pointer |= added.pointer;
    node->firm |= added.firm;
    if (gains || grows)
        VEC_PUSH(analysis->program->scratch, &analysis->changed_nodes, (struct place){fn->id, id});
}

/* What a join takes from one of its inputs. The compiler's own code mixes 0 and the empty object
 * with pointers to the heap, and tests for them before it goes past their first word. */
static struct provenance joined(const struct provenance_analysis *analysis,
                                const struct function *fn, value_id value)
{
    struct provenance input = provenance_of(analysis, fn, value);

    if (input.exact && (input.low == 0 || input.low == EMPTY_OBJECT_ADDRESS))
        input.firm = false;
    return input;
}

static void reach(struct provenance_analysis *analysis, const struct function *fn, block_id block)
{
    if (is_block_reached(analysis, fn, block))
        return;
    analysis->functions[fn->id].reached[block] = true;
    VEC_PUSH(analysis->program->scratch, &analysis->reached_blocks, (struct place){fn->id, block});
}

static void follow_branch(struct provenance_analysis *analysis, const struct function *fn,
                          const struct instr *branch)
{
    const struct provenance condition = provenance_of(analysis, fn, branch->args[0]);
    const id_vec *succs = &ir_block(fn, branch->block)->succs;

    if (condition.pointer || (condition.fixed && condition.high != 0))
        reach(analysis, fn, succs->at[0]);
    if (condition.pointer || (condition.fixed && !(condition.exact && condition.low != 0)))
        reach(analysis, fn, succs->at[1]);
}

/* Passes on what is known of one operand. */
static void visit(struct provenance_analysis *analysis, const struct function *fn, value_id user,
                  uint32_t operand)
{
    const struct instr *instr = ir_instr(fn, user);

    switch (instr->op) {
    case IR_PHI:
        raise_node(analysis, fn, user, joined(analysis, fn, instr->args[operand]));
        break;
    case IR_CALL:
        raise_node(analysis, ir_callee(fn, instr), ir_callee(fn, instr)->params.at[operand],
                   joined(analysis, fn, instr->args[operand]));
        break;
    case IR_LEAVE:
        raise_node(analysis, fn, fn->instrs.count + operand,
                   joined(analysis, fn, instr->args[operand]));
        break;
    case IR_RESULT: {
        if (ir_op(fn, instr->args[0]) == ITEM_VERBATIM) {
            raise_node(analysis, fn, user, any_pointer);
            break;
        }
        const struct function *callee = ir_callee(fn, ir_instr(fn, instr->args[0]));

        raise_node(analysis, fn, user,
                   provenance_of(analysis, callee, callee->instrs.count + instr->aux));
        break;
    }
    case IR_BRANCH:
        follow_branch(analysis, fn, instr);
        break;
    default:
        if (op_table[instr->op].outputs != 0)
            raise_node(analysis, fn, user, evaluate(analysis, fn, user));
    }
}

static void subscribe(struct provenance_analysis *analysis, const struct function *owner,
                      uint32_t node, struct use use)
{
    if (ir_is_constant(node))
        return;
    use.next = analysis->functions[owner->id].first_use[node];
    analysis->functions[owner->id].first_use[node] = analysis->uses.count;
    VEC_PUSH(analysis->program->scratch, &analysis->uses, use);
}

static void enter_instr(struct provenance_analysis *analysis, const struct function *fn,
                        value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    const bool joins = instr->op == IR_PHI || instr->op == IR_CALL || instr->op == IR_LEAVE;

    if (instr->op == IR_CALL)
        reach(analysis, ir_callee(fn, instr), ir_callee(fn, instr)->entry);
    if (instr->op == IR_RESULT && ir_op(fn, instr->args[0]) == IR_CALL) {
        const struct function *callee = ir_callee(fn, ir_instr(fn, instr->args[0]));

        subscribe(analysis, callee, callee->instrs.count + instr->aux,
                  (struct use){fn->id, value, 0, NO_ID});
    }
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        subscribe(analysis, fn, instr->args[i], (struct use){fn->id, value, i, NO_ID});
        if (joins)
            visit(analysis, fn, value, i);
    }
    if (!joins)
        visit(analysis, fn, value, 0);
}

static void enter_block(struct provenance_analysis *analysis, const struct function *fn,
                        block_id id)
{
    const struct block *block = ir_block(fn, id);

    VEC_EACH (phi, &block->phis)
        enter_instr(analysis, fn, *phi);
    VEC_EACH (value, &block->body)
        enter_instr(analysis, fn, *value);
    enter_instr(analysis, fn, block->terminator);
    if (ir_terminator(fn, id)->op != IR_BRANCH)
        VEC_EACH (succ, &block->succs)
            reach(analysis, fn, *succ);
}

static void propagate(struct provenance_analysis *analysis)
{
    struct function *const *functions = analysis->program->functions.at;

    while (analysis->reached_blocks.count != 0 || analysis->changed_nodes.count != 0) {
        if (analysis->changed_nodes.count == 0) {
            const struct place block = VEC_POP(&analysis->reached_blocks);

            enter_block(analysis, functions[block.function], block.id);
            continue;
        }
        const struct place node = VEC_POP(&analysis->changed_nodes);
        for (uint32_t i = analysis->functions[node.function].first_use[node.id]; i != NO_ID;
             i = analysis->uses.at[i].next) {
            const struct use *use = &analysis->uses.at[i];

            visit(analysis, functions[use->function], use->user, use->operand);
        }
    }
}

struct provenance_analysis *analyse_provenance(struct program *program, bool empty_is_zero)
{
    struct arena *scratch = program->scratch;
    struct provenance_analysis *analysis = ARENA_NEW(scratch, struct provenance_analysis, 1);

    analysis->program = program;
    analysis->empty_is_zero = empty_is_zero;
    analysis->functions = ARENA_NEW(scratch, struct traced_function, program->functions.count);
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];
        const size_t nodes = (size_t)fn->instrs.count + fn->result_count;

        analysis->functions[*id] = (struct traced_function){
            .nodes = ARENA_NEW(scratch, struct provenance, nodes),
            .first_use = arena_filled(scratch, nodes, NO_ID),
            .reached = ARENA_NEW(scratch, bool, fn->blocks.count),
        };
    }
    reach(analysis, program->functions.at[0], program->functions.at[0]->entry);
    propagate(analysis);
    return analysis;
}
