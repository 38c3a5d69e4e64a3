/* For each variable, walk back from its uses to find the blocks where it is live, then carry its
 * assignments forward through just those. A loop's head gets a phi only once its back edge is seen
 * to bring something else. */
#include "opt/flow/repair.h"

#include "ir/edit.h"

enum {
    HOPEFUL_ROUNDS = 4 /* after these, every head gets a phi */
};

struct use {
    value_id user;
    uint32_t operand;
    block_id block; /* where the variable is read: for a phi, at the end of this predecessor */
    uint32_t next;  /* of the same variable, or NO_ID */
};

/* What a block knows of the variable in hand. */
struct visit {
    value_id assigned_for; /* the variable that `assigned` belongs to */
    value_id assigned;
    value_id live_for; /* the variable that the rest belongs to */
    value_id incoming; /* until phis are made, first_phi + b stands for a phi in block b */
    bool is_head;      /* a back edge calls for a phi */
};

struct repair {
    struct function *fn;
    value_id variable;
    value_id first_phi;
    VEC(struct use) uses;
    uint32_t *first_use;  /* by original */
    uint32_t *first_copy; /* by original: an index into the copies, or NO_ID */
    uint32_t *next_copy;
    struct visit *visits;
    id_vec live; /* positions */
};

static void gather_uses(struct repair *repair, block_id id)
{
    const struct function *fn = repair->fn;
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i < block_length(block); i++) {
        const value_id user = block_value(block, i);
        const struct instr *instr = ir_instr(fn, user);

        for (uint32_t k = 0; k < instr->arg_count; k++) {
            const value_id value = instr->args[k];
            const block_id where = instr->op == IR_PHI ? block->preds.at[k] : id;

            if (ir_is_constant(value) || repair->first_copy[value] == NO_ID ||
                ir_instr(fn, value)->block == where)
                continue;
            VEC_PUSH(fn->program->scratch, &repair->uses,
                     (struct use){user, k, where, repair->first_use[value]});
            repair->first_use[value] = repair->uses.count - 1;
        }
    }
}

static void note_assignment(const struct repair *repair, value_id value)
{
    const block_id block = ir_instr(repair->fn, value)->block;

    if (block == NO_ID)
        return;
    repair->visits[block].assigned_for = repair->variable;
    repair->visits[block].assigned = value;
}

static void need_at_end(struct repair *repair, block_id block)
{
    struct visit *visit = &repair->visits[block];

    if (visit->assigned_for == repair->variable || visit->live_for == repair->variable)
        return;
    if (block == repair->fn->entry)
        ir_fail(repair->fn, "repair", "no copy of v%u reaches a use", repair->variable);
    visit->live_for = repair->variable;
    visit->is_head = false;
    VEC_PUSH(repair->fn->program->scratch, &repair->live, ir_block(repair->fn, block)->position);
}

static value_id value_at_end(const struct repair *repair, block_id block)
{
    const struct visit *visit = &repair->visits[block];

    return visit->assigned_for == repair->variable ? visit->assigned : visit->incoming;
}

/* Leaves `live` holding blocks, in reverse post-order. */
static void find_live_blocks(struct repair *repair)
{
    const struct function *fn = repair->fn;

    repair->live.count = 0;
    for (uint32_t i = repair->first_use[repair->variable]; i < repair->uses.count;
         i = repair->uses.at[i].next)
        need_at_end(repair, repair->uses.at[i].block);
    for (uint32_t i = 0; i < repair->live.count; i++)
        VEC_EACH (pred, &ir_block(fn, fn->order.at[repair->live.at[i]])->preds)
            need_at_end(repair, *pred);
    id_vec_sort(&repair->live);
    VEC_EACH (each, &repair->live)
        *each = fn->order.at[*each];
}

static void carry_forward(const struct repair *repair, block_id id)
{
    const struct block *block = ir_block(repair->fn, id);
    const value_id phi = repair->first_phi + id;
    value_id incoming = repair->visits[id].is_head ? phi : NO_ID;

    VEC_EACH (pred, &block->preds) {
        if (ir_block(repair->fn, *pred)->position >= block->position)
            continue;
        const value_id value = value_at_end(repair, *pred);
        incoming = incoming == NO_ID || incoming == value ? value : phi;
    }
    repair->visits[id].incoming = incoming;
}

static bool finds_head(const struct repair *repair, block_id id, bool hopeful)
{
    const struct block *block = ir_block(repair->fn, id);
    struct visit *visit = &repair->visits[id];

    if (visit->is_head)
        return false;
    VEC_EACH (pred, &block->preds)
        visit->is_head |= ir_block(repair->fn, *pred)->position >= block->position &&
                          (!hopeful || value_at_end(repair, *pred) != visit->incoming);
    return visit->is_head;
}

static void make_phis(struct repair *repair)
{
    struct function *fn = repair->fn;
    const struct instr original = *ir_instr(fn, repair->variable);

    VEC_EACH (id, &repair->live) {
        value_id *incoming = &repair->visits[*id].incoming;

        if (*incoming == repair->first_phi + *id) {
            *incoming = ir_new_phi(fn, *id, original.origin);
            ir_instr(fn, *incoming)->mentions = original.mentions;
        } else if (*incoming >= repair->first_phi) {
            *incoming = repair->visits[*incoming - repair->first_phi].incoming;
        }
    }
    VEC_EACH (id, &repair->live) {
        const struct instr *phi = ir_instr(fn, repair->visits[*id].incoming);

        if (repair->visits[*id].incoming >= repair->first_phi && phi->block == *id)
            for (uint32_t i = 0; i < phi->arg_count; i++)
                phi->args[i] = value_at_end(repair, ir_block(fn, *id)->preds.at[i]);
    }
}

static void repair_variable(struct repair *repair, const id_vec *copies)
{
    const value_id variable = repair->variable;
    bool settled = false;

    note_assignment(repair, variable);
    for (uint32_t i = repair->first_copy[variable]; i != NO_ID; i = repair->next_copy[i])
        note_assignment(repair, copies->at[i]);
    find_live_blocks(repair);
    repair->first_phi = repair->fn->instrs.count;
    for (uint32_t round = 0; !settled; round++) {
        settled = true;
        VEC_EACH (id, &repair->live)
            carry_forward(repair, *id);
        VEC_EACH (id, &repair->live)
            settled &= !finds_head(repair, *id, round < HOPEFUL_ROUNDS);
    }
    make_phis(repair);
    for (uint32_t i = repair->first_use[variable]; i != NO_ID; i = repair->uses.at[i].next) {
        const struct use *use = &repair->uses.at[i];

        ir_instr(repair->fn, use->user)->args[use->operand] = value_at_end(repair, use->block);
    }
}

void repair_uses(struct function *fn, const id_vec *originals, const id_vec *copies)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const uint32_t count = fn->instrs.count;
    struct repair repair = {
        .fn = fn,
        .first_use = arena_filled(scratch, count, NO_ID),
        .first_copy = arena_filled(scratch, count, NO_ID),
        .next_copy = arena_reserve(scratch, copies->count, sizeof(uint32_t)),
        .visits = arena_reserve(scratch, fn->blocks.count, sizeof(struct visit)),
    };

    for (uint32_t i = 0; i < copies->count; i++) {
        repair.next_copy[i] = repair.first_copy[originals->at[i]];
        repair.first_copy[originals->at[i]] = i;
    }
    VEC_EACH (id, &fn->order) {
        repair.visits[*id] = (struct visit){.assigned_for = NO_ID, .live_for = NO_ID};
        gather_uses(&repair, *id);
    }
    for (repair.variable = 0; repair.variable < count; repair.variable++)
        if (repair.first_use[repair.variable] != NO_ID)
            repair_variable(&repair, copies);
    arena_release(scratch, mark);
}
