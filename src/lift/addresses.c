/* Lifting gives a label a number that is not its address. That is harmless while the number is only
 * packed, stored, compared and jumped to. Here operands are traced back, through phis and calls, to
 * find the two ways in which the address itself could matter: code is read at a label, or a jump's
 * target comes from arithmetic. A label stored and loaded again is not followed, so where there is
 * a computed jump, no label may enter such arithmetic either. */
#include <limits.h>

#include "lift/build.h"

struct site {
    const struct function *caller;
    value_id call;
};

struct function_index {
    VEC(struct site) callers;
    id_vec leaves;
    uint32_t *param_index; /* by value */
    uint8_t *seen;         /* by value: enum search */
};

enum search {
    SEARCH_LABEL = 1 << 0,      /* for a label, through any arithmetic */
    SEARCH_ARITHMETIC = 1 << 1, /* for arithmetic that does not keep a label whole */
};

struct tracer {
    const struct segments *segments;
    struct program *program;
    struct function_index *index; /* by function */
    VEC(struct item_operand) work;
};

static void index_function(struct tracer *tracer, const struct function *fn)
{
    struct arena *scratch = tracer->program->scratch;
    struct function_index *index = &tracer->index[fn->id];

    index->seen = ARENA_NEW(scratch, uint8_t, fn->instrs.count);
    index->param_index = ARENA_NEW(scratch, uint32_t, fn->instrs.count);
    for (uint32_t i = 0; i < fn->params.count; i++)
        index->param_index[fn->params.at[i]] = i;
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const struct instr *instr = ir_instr(fn, value);

        if (instr->op == IR_CALL)
            VEC_PUSH(scratch, &tracer->index[instr->aux].callers, (struct site){fn, value});
        else if (instr->op == IR_LEAVE)
            VEC_PUSH(scratch, &index->leaves, value);
    }
}

static bool is_comparison(enum op op)
{
    return op >= OP_LT && op <= OP_ISZERO;
}

/* The most bits that a mask or a shift by a constant leaves. */
static uint64_t bits_left(const struct function *fn, const struct instr *instr)
{
    for (uint32_t i = 0; i < 2; i++) {
        const word *number = ir_number_of(fn->program, instr->args[i]);

        if (number != NULL && instr->op == OP_AND)
            return word_bit_length(*number);
        if (number != NULL && instr->op == OP_SHR && i == 0)
            return WORD_BITS - MIN_OF(word_clamp(*number), WORD_BITS);
    }
    return WORD_BITS;
}

/* Whether an operation may yield something that is neither a truth value nor made of whole labels.
 * Fewer than 32 bits would do for an address, but not for a label.
 *
 * Solidity's code cannot know how its labels are laid out, though its assembly may count on their
 * being short. Anything else there is taken as it comes, since the wrong targets of a call make
 * every number seem to mix with pointers. */
static bool mangles_labels(const struct tracer *tracer, const struct function *fn,
                           const struct instr *instr)
{
    const bool is_solidity = tracer->segments->is_solidity;

    if (!op_has(instr->op, TRAIT_ARITHMETIC) || is_comparison(instr->op))
        return false;
    if (!op_packs_labels(instr->op))
        return !is_solidity;
    const uint64_t bits = bits_left(fn, instr);
    return bits < LABEL_BITS && (bits > CHAR_BIT || !is_solidity);
}

/* The operands that may carry a label into an instruction's result: from `*first` up to the one
 * returned. The width of a shift and a divisor cannot. */
static uint32_t carrying_operands(const struct instr *instr, uint32_t *first)
{
    *first = instr->op == OP_SHL || instr->op == OP_SHR;
    if (instr->op == OP_DIV)
        return 1;
    if (instr->op == IR_PHI || (op_has(instr->op, TRAIT_ARITHMETIC) && !is_comparison(instr->op)))
        return instr->arg_count;
    return 0;
}

static void queue(struct tracer *tracer, const struct function *fn, value_id user, uint32_t operand)
{
    VEC_PUSH(tracer->program->scratch, &tracer->work,
             (struct item_operand){fn->id, ir_arg(fn, user, operand), NO_ID});
}

static void queue_sources(struct tracer *tracer, const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);
    const struct function_index *index = &tracer->index[fn->id];
    uint32_t first = 0;

    if (instr->op == IR_PARAM) {
        VEC_EACH (site, &index->callers)
            queue(tracer, site->caller, site->call, index->param_index[value]);
    } else if (instr->op == IR_RESULT) {
        const struct function *callee = ir_callee(fn, ir_instr(fn, instr->args[0]));

        VEC_EACH (leave, &tracer->index[callee->id].leaves)
            queue(tracer, callee, *leave, instr->aux);
    }
    for (const uint32_t end = carrying_operands(instr, &first); first < end; first++)
        queue(tracer, fn, value, first);
}

/* A search that finds something is the last, so what any has seen need not be seen again. */
static void search(struct tracer *tracer, struct item_operand start, enum search goal,
                   const char *reason)
{
    const struct program *program = tracer->program;

    VEC_PUSH(program->scratch, &tracer->work, start);
    while (tracer->work.count > 0) {
        const struct item_operand use = VEC_POP(&tracer->work);
        const struct function *fn = program->functions.at[use.function];
        const value_id value = ir_resolve(fn, use.value);
        uint8_t *seen = tracer->index[fn->id].seen;
        bool found = false;

        if (ir_is_constant(value)) {
            found = goal == SEARCH_LABEL && table_get(&tracer->segments->carriers, value) != NO_ID;
        } else if ((seen[value] & goal) == 0) {
            seen[value] |= goal;
            found = goal == SEARCH_ARITHMETIC && mangles_labels(tracer, fn, ir_instr(fn, value));
            queue_sources(tracer, fn, value);
        }
        if (found)
            assembly_fail(program->unit->assembly, start.item, program->arena->trap,
                          FAULT_UNLIFTABLE, "%s", reason);
    }
}

static void check_instr(struct tracer *tracer, const struct function *fn, value_id value,
                        bool has_computed_jump)
{
    const struct instr *instr = ir_instr(fn, value);

    if (instr->op == OP_CODECOPY || instr->op == OP_EXTCODECOPY)
        search(tracer,
               (struct item_operand){fn->id, instr->args[instr->arg_count - 2], instr->location},
               SEARCH_LABEL, "code is read at a label's address, which lifting would change");
    else if (has_computed_jump && mangles_labels(tracer, fn, instr))
        search(tracer, (struct item_operand){fn->id, value, instr->location}, SEARCH_LABEL,
               "a computed jump may depend on this arithmetic on a label's address");
}

void check_addresses(const struct lifter *lifter)
{
    struct program *program = lifter->program;
    const bool has_computed_jump = lifter->computed_jumps.count > 0;
    struct tracer tracer = {.segments = lifter->segments, .program = program};

    if (lifter->segments->carriers.count == 0 && !has_computed_jump)
        return;
    if (has_computed_jump && lifter->segments->has_bare_jumpdest)
        assembly_fail(program->unit->assembly, lifter->computed_jumps.at[0].item,
                      program->arena->trap, FAULT_UNLIFTABLE,
                      "this computed jump may go to a JUMPDEST with no label");
    tracer.index = ARENA_NEW(program->scratch, struct function_index, program->functions.count);
    VEC_EACH (fn, &program->functions)
        index_function(&tracer, *fn);
    VEC_EACH (jump, &lifter->computed_jumps)
        search(&tracer, *jump, SEARCH_ARITHMETIC,
               "the target of this jump comes from arithmetic on addresses");
    VEC_EACH (fn, &program->functions)
        for (value_id value = 0; value < (*fn)->instrs.count; value++)
            check_instr(&tracer, *fn, value, has_computed_jump);
}
