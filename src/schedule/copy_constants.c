#include "analysis/frequency.h"
#include "ir/dominators.h"

#include "analysis/constant_cost.h"
#include "analysis/dispatch.h"
#include "analysis/pressure.h"
#include "ir/pass.h"
#include "schedule/plan.h"

/* A copy that falls out of reach once is pushed afresh at all its sites. */
enum {
    MOST_SITES = 96
};

static const float CARRY_PER_INSTRUCTION = 0.06F; /* gas: a word in the way causes some swaps */
static const float CARRY_PER_BRANCH = 0.8F;

struct occurrence {
    value_id user;
    uint32_t index;
    uint32_t next; /* of the same cluster, or NO_ID */
};

struct cluster {
    value_id constant;
    uint32_t first;
    uint32_t last;
    uint32_t size;
    float last_distance;
    float saving;
};

struct constant_sharing {
    struct function *fn;
    struct arena *scratch;
    VEC(struct occurrence) sites;
    VEC(struct cluster) clusters;
    struct table open; /* by constant: its latest cluster */
    float distance;    /* the cost of carrying a word from the entry to here */
};

static void note_site(struct constant_sharing *sh, value_id user, uint32_t index)
{
    const struct function *fn = sh->fn;
    const struct instr *instr = ir_instr(fn, user);
    const value_id constant = instr->args[index];
    const float weight = gas_weight(fn, instr->block);
    const float saving = constant_cost(fn->program, constant, weight) - (3 * weight + 1);

    if (saving < 4)
        return;
    const uint32_t site = sh->sites.count;
    const uint32_t known = table_get(&sh->open, constant);
    VEC_PUSH(sh->scratch, &sh->sites, (struct occurrence){user, index, NO_ID});
    if (known != NO_ID) {
        struct cluster *cluster = &sh->clusters.at[known];
        const block_id leader = ir_instr(fn, sh->sites.at[cluster->first].user)->block;
        const float carry = sh->distance - cluster->last_distance;

        if (dominates(fn, leader, instr->block) && carry < saving && cluster->size < MOST_SITES) {
            sh->sites.at[cluster->last].next = site;
            *cluster = (struct cluster){constant,     cluster->first,
                                        site,         cluster->size + 1,
                                        sh->distance, cluster->saving + saving - carry};
            return;
        }
    }
    table_set(sh->scratch, &sh->open, constant, sh->clusters.count);
    VEC_PUSH(sh->scratch, &sh->clusters,
             (struct cluster){constant, site, site, 1, sh->distance, -(3 * weight + 1)});
}

static void note_block(struct constant_sharing *sh, block_id id)
{
    const struct function *fn = sh->fn;
    const struct block *block = ir_block(fn, id);
    const float weight = gas_weight(fn, id) + 0.3F;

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

/* Uses of a long constant that lie close together share one IR_COPY of it. The scheduler pushes it
 * afresh after all if it falls out of reach. */
static bool copy_constants(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct constant_sharing sh = {.fn = fn, .scratch = fn->program->scratch};
    const uint32_t count = fn->instrs.count;
    uint32_t *before = arena_filled(sh.scratch, count, NO_ID); /* by user: a chain of copies */

    VEC_EACH (id, &fn->order)
        if (!is_cold(fn, *id) && !compares_selector(fn, *id))
            note_block(&sh, *id);
    VEC_EACH (cluster, &sh.clusters) {
        if (cluster->saving <= 0)
            continue;
        const value_id leader = sh.sites.at[cluster->first].user;
        const value_id copy = ir_new_instr(fn, ir_instr(fn, leader)->block, IR_COPY, 1,
                                           &cluster->constant, ir_instr(fn, leader)->location);
        ir_instr(fn, copy)->aux = before[leader];
        before[leader] = copy;
        for (uint32_t site = cluster->first; site != NO_ID; site = sh.sites.at[site].next)
            ir_instr(fn, sh.sites.at[site].user)->args[sh.sites.at[site].index] = copy;
    }
    for (uint32_t i = 0; fn->instrs.count > count && i < fn->order.count; i++) {
        id_vec *body = &ir_block(fn, fn->order.at[i])->body;
        id_vec longer = {0};

        VEC_RESERVE(fn->program->arena, &longer, body->count);
        VEC_EACH (each, body) {
            for (value_id copy = before[*each]; copy != NO_ID; copy = ir_instr(fn, copy)->aux)
                VEC_PUSH(fn->program->arena, &longer, copy);
            VEC_PUSH(fn->program->arena, &longer, *each);
        }
        *body = longer;
    }
    arena_release(fn->program->scratch, mark);
    return fn->instrs.count > count;
}

const struct pass copy_constants_pass = {"copy-constants", .on_function = copy_constants,
                                         .needs = ANALYSIS_FREQUENCY, .growth = GROW_ACROSS_CALLS};
