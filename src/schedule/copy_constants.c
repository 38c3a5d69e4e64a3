/* Uses of a long constant that lie close together share one IR_COPY of it. The scheduler pushes it
 * afresh after all if it falls out of reach. */
#include "analysis/constant_cost.h"
#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/pass.h"
#include "support/lists.h"

/* A copy that falls out of reach once is pushed afresh at all its sites. */
enum {
    MOST_SITES = 96
};

static const float CARRY_PER_INSTRUCTION = 0.06F; /* gas: a word in the way causes some swaps */
static const float CARRY_PER_BRANCH = 0.8F;

struct cluster {
    value_id leader;          /* the first user, which dominates the others */
    VEC(value_id *) operands; /* the places that hold the constant */
    float last_distance;
    float saving;
};

struct constant_sharing {
    struct function *fn;
    struct arena *scratch;
    VEC(struct cluster) clusters;
    struct table open; /* by constant: its latest cluster */
    float distance;    /* the cost of carrying a word from the entry to here */
};

static void note_site(struct constant_sharing *sh, value_id user, uint32_t index)
{
    const struct function *fn = sh->fn;
    const struct instr *instr = ir_instr(fn, user);
    const value_id constant = instr->args[index];
    const float weight = block_weight(fn, instr->block);
    const float saving = constant_cost(fn->program, constant, weight) - shuffle_cost(weight);

    if (saving < 4)
        return;
    const uint32_t known = table_get(&sh->open, constant);
    struct cluster *cluster = known == NO_ID ? NULL : &sh->clusters.at[known];

    if (cluster != NULL && dominates(fn, ir_instr(fn, cluster->leader)->block, instr->block) &&
        sh->distance - cluster->last_distance < saving && cluster->operands.count < MOST_SITES) {
        cluster->saving = cluster->saving + saving - (sh->distance - cluster->last_distance);
    } else {
        table_set(sh->scratch, &sh->open, constant, sh->clusters.count);
        VEC_PUSH(sh->scratch, &sh->clusters,
                 (struct cluster){user, .saving = -shuffle_cost(weight)});
        cluster = &VEC_LAST(&sh->clusters);
    }
    cluster->last_distance = sh->distance;
    VEC_PUSH(sh->scratch, &cluster->operands, &instr->args[index]);
}

static void note_block(struct constant_sharing *sh, block_id id)
{
    const struct function *fn = sh->fn;
    const struct block *block = ir_block(fn, id);
    const float weight = block_weight(fn, id) + 0.3F;

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        sh->distance += CARRY_PER_INSTRUCTION * weight;
        for (uint32_t i = 0; i < instr->arg_count; i++)
            if (ir_is_constant(instr->args[i]))
                note_site(sh, *each, i);
    }
    if (block->succs.count > 1 && !is_cold(fn, block->succs.at[0]))
        sh->distance += CARRY_PER_BRANCH * weight * 3;
}

static bool copy_constants(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct constant_sharing sh = {.fn = fn, .scratch = fn->program->scratch};
    const uint32_t count = fn->instrs.count;
    struct lists copies = new_lists(sh.scratch, count); /* by leader */
    const bool *is_clear = find_blocks_clear_of_recursion(fn);

    VEC_EACH (id, &fn->order)
        if (is_clear[*id] && !is_cold(fn, *id) && !compares_selector(fn, *id))
            note_block(&sh, *id);
    VEC_EACH (cluster, &sh.clusters) {
        if (cluster->saving <= 0)
            continue;
        const struct instr leader = *ir_instr(fn, cluster->leader);
        const value_id copy =
            ir_new_instr(fn, leader.block, IR_COPY, 1, cluster->operands.at[0], leader.location);

        add_once(&copies, cluster->leader, copy);
        VEC_EACH (operand, &cluster->operands)
            **operand = copy;
    }
    for (uint32_t i = 0; fn->instrs.count > count && i < fn->order.count; i++) {
        id_vec *body = &ir_block(fn, fn->order.at[i])->body;
        id_vec longer = {0};

        VEC_RESERVE(fn->program->arena, &longer, body->count);
        VEC_EACH (each, body) {
            for (uint32_t k = copies.first[*each]; k != NO_ID; k = copies.links.at[k].next)
                VEC_PUSH(fn->program->arena, &longer, copies.links.at[k].id);
            VEC_PUSH(fn->program->arena, &longer, *each);
        }
        *body = longer;
    }
    arena_release(fn->program->scratch, mark);
    return fn->instrs.count > count;
}

const struct pass copy_constants_pass = {"copy-constants", .on_function = copy_constants,
                                         .needs = ANALYSIS_FREQUENCY};
