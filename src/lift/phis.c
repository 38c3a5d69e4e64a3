/* Phis, by iterated dominance frontiers (Cytron et al., 1991) with the stack's slots as variables.
 * The work follows the slots that blocks write, never the height of the stack. */
#include "analysis/dominators.h"
#include "lift/build.h"

/* Lists of IDs, by index, that share one pool. */
struct link {
    uint32_t id;
    uint32_t next;
};

struct lists {
    struct arena *arena;
    uint32_t *first;
    VEC(struct link) links;
};

static struct lists new_lists(struct arena *arena, uint32_t count)
{
    return (struct lists){.arena = arena, .first = arena_filled(arena, count, NO_ID)};
}

/* False if `id` was the last to be added to that list. */
static bool add_once(struct lists *lists, uint32_t index, uint32_t id)
{
    if (lists->first[index] != NO_ID && lists->links.at[lists->first[index]].id == id)
        return false;
    VEC_PUSH(lists->arena, &lists->links, (struct link){id, lists->first[index]});
    lists->first[index] = lists->links.count - 1;
    return true;
}

/* Cooper, Harvey and Kennedy's walk. A sealed join reads no slot, and is left out. */
static struct lists find_frontiers(const struct builder *builder)
{
    const struct function *fn = builder->fn;
    struct lists frontiers = new_lists(builder->scratch, fn->blocks.count);

    for (block_id join = 0; join < fn->blocks.count; join++) {
        const struct block *block = ir_block(fn, join);

        if (block->preds.count < 2 || segment_in(builder, builder->plans.at[join].first)->sealed)
            continue;
        VEC_EACH (pred, &block->preds)
            for (block_id at = *pred; at != block->idom && add_once(&frontiers, at, join);)
                at = ir_block(fn, at)->idom;
    }
    return frontiers;
}

static void add_writes(const struct builder *builder, struct lists *writers, block_id block,
                       const struct node *node)
{
    VEC_EACH (write, &segment_in(builder, node)->writes)
        add_once(writers, slot_of(builder, node->in.height + write->position), block);
    if (node->kind != NODE_CALL || !node->callee->returns)
        return;
    const uint32_t base = slot_of(builder, node->out.height) - node->callee->reach;
    for (uint32_t i = 0; i < words_left_by(node->callee); i++)
        add_once(writers, base + i, block);
}

void place_phis(struct builder *builder)
{
    struct function *fn = builder->fn;

    find_dominators(fn);
    const struct lists frontiers = find_frontiers(builder);
    if (frontiers.links.count == 0)
        return;
    struct lists writers = new_lists(builder->scratch, builder->slot_count);
    uint32_t *placed = arena_filled(builder->scratch, fn->blocks.count, NO_ID);
    for (block_id block = 0; block < fn->blocks.count; block++)
        for (const struct node *node = builder->plans.at[block].first;
             frontiers.first[block] != NO_ID && node != NULL && node->kind != NODE_INVALID;
             node = next_in_block(node))
            add_writes(builder, &writers, block, node);
    for (uint32_t slot = 0; slot < builder->slot_count; slot++) {
        while (writers.first[slot] != NO_ID) {
            const struct link writer = writers.links.at[writers.first[slot]];

            writers.first[slot] = writer.next;
            for (uint32_t i = frontiers.first[writer.id]; i != NO_ID;
                 i = frontiers.links.at[i].next) {
                const block_id join = frontiers.links.at[i].id;
                struct plan *plan = &builder->plans.at[join];

                if (placed[join] == slot || slot >= slot_of(builder, plan->first->in.height))
                    continue;
                placed[join] = slot;
                ir_new_phi(fn, join, ir_block(fn, join)->origin);
                VEC_PUSH(builder->scratch, &plan->phi_slots, slot);
                add_once(&writers, slot, join);
            }
        }
    }
}

static bool is_phi(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == IR_PHI;
}

/* The one value other than itself that a phi takes, or NO_ID. */
static value_id only_operand(const struct function *fn, value_id phi)
{
    value_id only = NO_ID;

    for (uint32_t i = 0; i < ir_instr(fn, phi)->arg_count; i++) {
        const value_id arg = ir_arg(fn, phi, i);

        if (arg != phi && only != NO_ID && arg != only)
            return NO_ID;
        if (arg != phi)
            only = arg;
    }
    return only;
}

/* When a phi goes, its users are looked at again, and become users of what replaces it. */
static void remove_trivial_phis(struct function *fn, const id_vec *phis)
{
    struct arena *scratch = fn->program->scratch;
    struct lists users = new_lists(scratch, fn->instrs.count);
    id_vec work = id_vec_copy(scratch, phis);

    VEC_EACH (phi, phis)
        for (uint32_t i = 0; i < ir_instr(fn, *phi)->arg_count; i++)
            if (is_phi(fn, ir_arg(fn, *phi, i)))
                add_once(&users, ir_arg(fn, *phi, i), *phi);
    for (uint32_t done = 0; done < work.count; done++) {
        const value_id phi = work.at[done];
        const value_id only = ir_instr(fn, phi)->block != NO_ID ? only_operand(fn, phi) : NO_ID;

        if (only == NO_ID)
            continue;
        ir_replace(fn, phi, only);
        for (uint32_t i = users.first[phi]; i != NO_ID; i = users.links.at[i].next) {
            const value_id user = users.links.at[i].id;

            if (ir_instr(fn, user)->block == NO_ID)
                continue;
            VEC_PUSH(scratch, &work, user);
            if (is_phi(fn, only))
                add_once(&users, only, user);
        }
    }
}

static void use_operands(const struct function *fn, value_id user, bool *used, id_vec *work)
{
    for (uint32_t i = 0; i < ir_instr(fn, user)->arg_count; i++) {
        const value_id arg = ir_arg(fn, user, i);

        if (is_phi(fn, arg) && !used[arg]) {
            used[arg] = true;
            VEC_PUSH(fn->program->scratch, work, arg);
        }
    }
}

static void remove_dead_phis(struct function *fn, const id_vec *phis)
{
    bool *used = ARENA_NEW(fn->program->scratch, bool, fn->instrs.count);
    id_vec work = {0};

    for (value_id value = 0; value < fn->instrs.count; value++)
        if (!is_phi(fn, value))
            use_operands(fn, value, used, &work);
    while (work.count > 0)
        use_operands(fn, VEC_POP(&work), used, &work);
    VEC_EACH (phi, phis)
        if (!used[*phi])
            ir_delete(fn, *phi);
}

void prune_phis(struct function *fn)
{
    id_vec phis = {0};

    VEC_EACH (block, &fn->order)
        VEC_EACH (phi, &ir_block(fn, *block)->phis)
            VEC_PUSH(fn->program->scratch, &phis, *phi);
    if (phis.count == 0)
        return;
    remove_trivial_phis(fn, &phis);
    remove_dead_phis(fn, &phis);
    ir_tidy(fn);
}
