/* A long constant that is used several times close together is pushed once, as an IR_COPY, and then
 * duplicated. The scheduler pushes such a value afresh if it falls out of reach, so this never
 * causes a spill. */
#include "analysis/dominators.h"
#include "analysis/frequency.h"
#include "opt/flow/cost.h"
#include "opt/flow/edit.h"
#include "opt/flow/flow.h"
#include "schedule/constant.h"

enum {
    SHORTEST_SHARED = 5, /* bytes, with the PUSH */
    WIDEST_GAP = 60,     /* instructions between two uses */
    MOST_USES = 256,
    DUP_GAS = 3,
    SLOT_GAS = 4 /* to put a word out of the way, and to drop it */
};

static const float STEP_GAS = 0.1F; /* of one more word on the stack, for each instruction */

struct use {
    value_id user;
    uint32_t operand;
};

/* Uses of one constant that could share a copy, which would stand before `first`. */
struct cluster {
    value_id constant;
    value_id first;
    uint32_t last_place;
    VEC(struct use) uses;
    float saving;
};

struct sharer {
    struct function *fn;
    struct table open; /* the latest cluster of each constant */
    VEC(struct cluster) clusters;
    uint32_t *places; /* by value: its number among the instructions of blocks that do not fail */
    uint32_t barrier; /* the place of the latest call into recursion */
    id_vec *copies;   /* by value: the copies to list before it */
};

static bool can_join(const struct sharer *sharer, const struct cluster *cluster, value_id user)
{
    const struct function *fn = sharer->fn;
    const block_id home = ir_instr(fn, cluster->first)->block;
    const block_id block = ir_instr(fn, user)->block;

    if (sharer->places[user] - cluster->last_place > WIDEST_GAP ||
        cluster->uses.count >= MOST_USES ||
        (fn->reaches_recursion && (block != home || sharer->barrier >= cluster->last_place)))
        return false;
    return dominates(fn, home, block);
}

static void add_use(struct sharer *sharer, value_id user, uint32_t operand)
{
    const struct function *fn = sharer->fn;
    struct arena *scratch = fn->program->scratch;
    const value_id constant = ir_instr(fn, user)->args[operand];
    const float worth = gas_worth(fn, ir_block(fn, ir_instr(fn, user)->block)->frequency);
    uint32_t index = table_get(&sharer->open, constant);

    if (index == NO_ID || !can_join(sharer, &sharer->clusters.at[index], user)) {
        index = sharer->clusters.count;
        table_set(scratch, &sharer->open, constant, index);
        VEC_PUSH(
            scratch, &sharer->clusters,
            (struct cluster){.constant = constant, .first = user, .saving = -1 - SLOT_GAS * worth});
    } else {
        struct cluster *cluster = &sharer->clusters.at[index];
        const float held = STEP_GAS * (float)(sharer->places[user] - cluster->last_place);

        cluster->saving +=
            constant_cost(fn->program, constant, worth) - 1 - (DUP_GAS + held) * worth;
    }
    sharer->clusters.at[index].last_place = sharer->places[user];
    VEC_PUSH(scratch, &sharer->clusters.at[index].uses, (struct use){user, operand});
}

static void gather_uses(struct sharer *sharer)
{
    const struct function *fn = sharer->fn;
    uint32_t place = 0;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        for (uint32_t i = 0; !block->cold && i <= block->body.count; i++) {
            const value_id user = ir_listed(block, i);
            const struct instr *instr = ir_instr(fn, user);

            sharer->places[user] = ++place;
            for (uint32_t k = 0; k < instr->arg_count; k++)
                if (operand_bytes(fn->program, instr->args[k]) >= SHORTEST_SHARED)
                    add_use(sharer, user, k);
            if (may_recurse(fn, instr))
                sharer->barrier = place;
        }
    }
}

static void share(const struct sharer *sharer, const struct cluster *cluster)
{
    struct function *fn = sharer->fn;
    const struct instr *first = ir_instr(fn, cluster->first);
    const value_id copy =
        ir_new_instr(fn, first->block, IR_COPY, 1, &cluster->constant, first->origin);

    VEC_PUSH(fn->program->scratch, &sharer->copies[cluster->first], copy);
    VEC_EACH (use, &cluster->uses)
        ir_instr(fn, use->user)->args[use->operand] = copy;
}

static void list_copies(const struct sharer *sharer, struct block *block)
{
    struct arena *arena = sharer->fn->program->arena;
    id_vec body = {0};

    for (uint32_t i = 0; i <= block->body.count; i++) {
        VEC_EACH (copy, &sharer->copies[ir_listed(block, i)])
            VEC_PUSH(arena, &body, *copy);
        if (i < block->body.count)
            VEC_PUSH(arena, &body, block->body.at[i]);
    }
    block->body = body;
}

bool share_constants(struct function *fn)
{
    if (fn->frozen)
        return false;
    estimate_frequency(fn);
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct sharer sharer = {
        .fn = fn,
        .places = arena_reserve(scratch, fn->instrs.count, sizeof(uint32_t)),
        .copies = ARENA_NEW(scratch, id_vec, fn->instrs.count),
    };
    bool changed = false;

    gather_uses(&sharer);
    VEC_EACH (cluster, &sharer.clusters)
        if (cluster->saving > 0) {
            share(&sharer, cluster);
            changed = true;
        }
    for (uint32_t i = 0; changed && i < fn->order.count; i++)
        list_copies(&sharer, ir_block(fn, fn->order.at[i]));
    arena_release(scratch, mark);
    return changed;
}
