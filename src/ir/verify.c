#include "ir/verify.h"

#include "ir/dominators.h"

struct verifier {
    const struct function *fn;
    const char *stage;
    uint32_t *rank; /* by value: its place in its block, from 1; 0 unless it is listed */
};

#define REQUIRE(verifier, condition, ...)                                                          \
    ((condition) ? (void)0 : ir_fail((verifier)->fn, (verifier)->stage, __VA_ARGS__))

static bool is_listed(const struct function *fn, block_id block)
{
    return block < fn->blocks.count && ir_block(fn, block)->position < fn->order.count &&
           fn->order.at[ir_block(fn, block)->position] == block;
}

bool ir_may_be_in_body(enum op op)
{
    if (op < ITEM_LABEL)
        return op_table[op].name != NULL && !op_is_terminator(op) && op != OP_POP &&
               op != OP_JUMP && op != OP_JUMPI && op != OP_JUMPDEST && op != OP_PC &&
               !op_has_depths(op) && (op < OP_PUSH0 || op > OP_SWAP16);
    return op == ITEM_PUSH_DEPLOY_ADDRESS || op == ITEM_ASSIGN_IMMUTABLE || op == ITEM_VERBATIM ||
           (op >= IR_CALL && op != IR_RETURN_ADDRESS && !op_is_terminator(op));
}

static void check_successor_count(const struct verifier *verifier, block_id id)
{
    const struct function *fn = verifier->fn;
    const id_vec *succs = &ir_block(fn, id)->succs;
    const enum op op = (enum op)ir_terminator(fn, id)->op;

    if (op != IR_TABLE) {
        REQUIRE(verifier, succs->count == (op == IR_GOTO) + 2U * (op == IR_BRANCH),
                "b%u ends with %s and has %u successors", id, op_table[op].name, succs->count);
        return;
    }
    REQUIRE(verifier, succs->count > 0 && succs->count <= TABLE_MAX_ENTRIES,
            "the table of b%u has %u entries", id, succs->count);
    VEC_EACH (succ, succs)
        REQUIRE(verifier, ir_block(fn, *succ)->preds.count == 1,
                "b%u is an entry of a table, and has another predecessor", *succ);
}

/* Each predecessor has the edge, none is repeated, and there are as many of them as successors. */
static void check_edges(const struct verifier *verifier)
{
    const struct function *fn = verifier->fn;
    block_id *last_seen_by = arena_filled(fn->program->scratch, fn->blocks.count, NO_ID);
    size_t preds = 0;
    size_t succs = 0;

    REQUIRE(verifier, fn->order.count > 0 && fn->order.at[0] == fn->entry,
            "the entry is not the first block");
    REQUIRE(verifier, ir_block(fn, fn->entry)->preds.count == 0, "the entry has a predecessor");
    for (uint32_t i = 0; i < fn->order.count; i++) {
        const block_id id = fn->order.at[i];
        const struct block *block = ir_block(fn, id);
        bool reached = i == 0;

        REQUIRE(verifier, block->position == i, "b%u has a stale position", id);
        VEC_EACH (succ, &block->succs)
            REQUIRE(verifier, is_listed(fn, *succ), "b%u leads to the unlisted b%u", id, *succ);
        VEC_EACH (pred, &block->preds) {
            REQUIRE(verifier,
                    is_listed(fn, *pred) && id_vec_find(&ir_block(fn, *pred)->succs, id) != NO_ID,
                    "b%u is a predecessor of b%u without an edge to it", *pred, id);
            REQUIRE(verifier, last_seen_by[*pred] != id, "two edges join b%u to b%u", *pred, id);
            last_seen_by[*pred] = id;
            reached |= ir_block(fn, *pred)->position < i;
        }
        REQUIRE(verifier, reached, "b%u comes before all of its predecessors", id);
        preds += block->preds.count;
        succs += block->succs.count;
    }
    REQUIRE(verifier, preds == succs, "an edge is missing from its target's predecessors");
}

static enum op list_value(const struct verifier *verifier, block_id block, value_id value,
                          uint32_t rank)
{
    const struct function *fn = verifier->fn;

    REQUIRE(verifier, value < fn->instrs.count, "b%u lists v%u, which does not exist", block,
            value);
    const struct instr *instr = ir_instr(fn, value);
    REQUIRE(verifier, instr->block == block && instr->forward == NO_ID,
            "b%u lists v%u, which is deleted, replaced or moved", block, value);
    REQUIRE(verifier, verifier->rank[value] == 0, "v%u is listed twice", value);
    REQUIRE(verifier, instr->op < OP_COUNT, "v%u has no operation", value);
    verifier->rank[value] = rank;
    return (enum op)instr->op;
}

static void list_block(const struct verifier *verifier, block_id id)
{
    const struct block *block = ir_block(verifier->fn, id);
    uint32_t rank = 1;

    VEC_EACH (each, &block->phis)
        REQUIRE(verifier, list_value(verifier, id, *each, rank) == IR_PHI,
                "v%u is among the phis of b%u", *each, id);
    VEC_EACH (each, &block->body)
        REQUIRE(verifier, ir_may_be_in_body(list_value(verifier, id, *each, ++rank)),
                "v%u cannot be in the body of b%u", *each, id);
    REQUIRE(verifier, op_is_terminator(list_value(verifier, id, block->terminator, ++rank)),
            "v%u cannot end b%u", block->terminator, id);
    check_successor_count(verifier, id);
}

static uint32_t operands_wanted(const struct verifier *verifier, value_id value)
{
    const struct function *fn = verifier->fn;
    const struct instr *instr = ir_instr(fn, value);

    switch (instr->op) {
    case IR_PHI:
        return ir_block(fn, instr->block)->preds.count;
    case IR_LEAVE:
        REQUIRE(verifier, fn->id != 0, "v%u leaves the program's entry", value);
        return fn->result_count;
    case IR_CALL:
        REQUIRE(verifier, instr->aux != 0 && instr->aux < fn->program->functions.count,
                "v%u calls f%u, which cannot be called", value, instr->aux);
        return ir_callee(fn, instr)->params.count;
    case ITEM_VERBATIM:
        REQUIRE(verifier, instr->aux < fn->program->source.verbatims.count, "v%u has no bytes",
                value);
        return fn->program->source.verbatims.at[instr->aux].inputs;
    default:
        return op_table[instr->op].inputs;
    }
}

static void check_operand(const struct verifier *verifier, value_id user, uint32_t index)
{
    const struct function *fn = verifier->fn;
    const struct instr *instr = ir_instr(fn, user);
    const value_id arg = instr->args[index];

    if (ir_is_constant(arg) && instr->op != IR_RESULT) {
        REQUIRE(verifier, (arg & ~CONSTANT_BIT) < fn->program->constants.count,
                "operand %u of v%u is missing", index, user);
        return;
    }
    REQUIRE(verifier, arg < fn->instrs.count && verifier->rank[arg] != 0,
            "v%u uses v%u, which is deleted, replaced or unlisted", user, arg);
    const struct instr *source = ir_instr(fn, arg);
    REQUIRE(verifier,
            instr->op == IR_RESULT ? ir_has_results(source->op) : op_table[source->op].outputs,
            "v%u cannot use v%u, a %s", user, arg, op_table[source->op].name);
    const bool is_phi = instr->op == IR_PHI;
    const block_id block = is_phi ? ir_block(fn, instr->block)->preds.at[index] : instr->block;
    REQUIRE(verifier,
            source->block == block ? is_phi || verifier->rank[arg] < verifier->rank[user]
                                   : dominates(fn, source->block, block),
            "v%u does not dominate its use by v%u", arg, user);
}

static void check_instr(const struct verifier *verifier, value_id value)
{
    const struct function *fn = verifier->fn;
    const struct instr *instr = ir_instr(fn, value);
    const uint32_t wanted = operands_wanted(verifier, value);

    REQUIRE(verifier, instr->arg_count == wanted, "v%u, a %s, needs %u operands and has %u", value,
            op_table[instr->op].name, wanted, instr->arg_count);
    for (uint32_t i = 0; i < wanted; i++)
        check_operand(verifier, value, i);
    if (instr->op == ITEM_PUSH_DEPLOY_ADDRESS)
        REQUIRE(verifier, fn->id == 0 && ir_block(fn, fn->entry)->body.at[0] == value,
                "v%u, the deploy address, is not the first instruction", value);
}

static void check_results(const struct verifier *verifier, const struct block *block)
{
    const struct function *fn = verifier->fn;
    value_id call = NO_ID;
    bool *taken = NULL;

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (instr->op != IR_RESULT) {
            call = ir_has_results(instr->op) ? *each : NO_ID;
            taken = NULL;
            continue;
        }
        REQUIRE(verifier, instr->args[0] == call, "v%u does not follow its call", *each);
        const uint32_t count = ir_result_count(fn, ir_instr(fn, call));
        if (taken == NULL)
            taken = ARENA_NEW(fn->program->scratch, bool, count);
        REQUIRE(verifier, instr->aux < count && !taken[instr->aux],
                "v%u is result %u, which is repeated or past the last", *each, instr->aux);
        taken[instr->aux] = true;
    }
}

/* Dominators are found afresh for a copy of the function, so that verifying changes nothing. */
void ir_verify_function(struct function *fn, const char *stage)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct function copy = *fn;
    const struct verifier verifier = {&copy, stage, ARENA_NEW(scratch, uint32_t, fn->instrs.count)};

    copy.analyses = (struct analyses){0};
    VEC_RESERVE(scratch, &copy.analyses.dominators, fn->blocks.count);
    check_edges(&verifier);
    VEC_EACH (param, &fn->params)
        REQUIRE(&verifier, list_value(&verifier, fn->entry, *param, 1) == IR_PARAM,
                "v%u is among the parameters", *param);
    VEC_EACH (block, &fn->order)
        list_block(&verifier, *block);
    find_dominators(&copy);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(&copy, *id);

        REQUIRE(&verifier,
                (fn->analyses.valid & ANALYSIS_DOMINATORS) == 0 ||
                    immediate_dominator(&copy, *id) == immediate_dominator(fn, *id),
                "the dominator of b%u is stale", *id);
        VEC_EACH (each, &block->phis)
            check_instr(&verifier, *each);
        VEC_EACH (each, &block->body)
            check_instr(&verifier, *each);
        check_instr(&verifier, block->terminator);
        check_results(&verifier, block);
    }
    arena_release(scratch, mark);
}

id_vec ir_reachable_functions(const struct program *program, struct arena *arena)
{
    bool *reached = ARENA_NEW(arena, bool, program->functions.count);
    id_vec list = {0};

    reached[0] = true;
    VEC_PUSH(arena, &list, 0);
    while (list.count > 0) {
        const struct function *fn = program->functions.at[VEC_POP(&list)];

        VEC_EACH (block, &fn->order)
            VEC_EACH (each, &ir_block(fn, *block)->body) {
                const struct instr *call = ir_instr(fn, *each);

                if (call->op != IR_CALL || call->aux >= program->functions.count ||
                    reached[call->aux])
                    continue;
                reached[call->aux] = true;
                VEC_PUSH(arena, &list, call->aux);
            }
    }
    for (function_id id = 0; id < program->functions.count; id++)
        if (reached[id])
            VEC_PUSH(arena, &list, id);
    return list;
}

void ir_verify(struct program *program, const char *stage)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const id_vec functions = ir_reachable_functions(program, program->scratch);

    VEC_EACH (id, &functions)
        ir_verify_function(program->functions.at[*id], stage);
    arena_release(program->scratch, mark);
}
