/* The theory for steps that leave the accesses alone. What an operation gives and writes are
 * uninterpreted functions of its operands and of the stores that it touches. */
#include "prove/simulation.h"

enum {
    MOST_OPERANDS = 4 /* of what is no event */
};

_Static_assert(STATE_MEMORY == 1 << STORE_MEMORY && STATE_STORAGE == 1 << STORE_STORAGE &&
                   STATE_TRANSIENT == 1 << STORE_TRANSIENT && STATE_WORLD == 1 << STORE_WORLD &&
                   STATE_RETURNDATA == 1 << STORE_RETURNDATA,
               "a store's number is that of its bit");

static void renew(struct simulation *sim, struct path *path, unsigned stores)
{
    for (unsigned i = 0; i < STORES; i++)
        if ((stores >> i & 1) != 0)
            path->stores[BEFORE][i] = path->stores[AFTER][i] =
                term_variable(sim->terms, word_mask(WORD_BITS));
}

static void start(struct simulation *sim, struct path *path)
{
    renew(sim, path, STATE_ALL);
}

static unsigned with_growth(const struct simulation *sim, unsigned reads, unsigned writes)
{
    return writes | (sim->reads_msize ? reads & STATE_MEMORY : 0);
}

/* An access with INSTR_OVERRUNS counts as another operation, so that the output cannot lose the
 * flag. The input may take it on where the output has it. */
static bool overruns(struct simulation *sim, enum side side, const struct action *action,
                     uint32_t count, const term *operands)
{
    const bool is_flagged = (action->instr->flags & INSTR_OVERRUNS) != 0;

    if (!is_flagged && (side == AFTER || sim->overruns.count == 0))
        return false;
    const term access = term_apply(sim->terms, action->instr->op, WORD_BITS, count, operands);
    if (side == AFTER)
        table_set(sim->arena, &sim->overruns, access->id, 0);
    return is_flagged || table_get(&sim->overruns, access->id) != NO_ID;
}

static bool execute(struct simulation *sim, struct path *path, enum side side,
                    const struct action *action, term *result)
{
    const enum op op = action->instr->op;
    const unsigned writes = with_growth(sim, op_table[op].reads, op_table[op].writes);
    term operands[STORES + MOST_OPERANDS + 1];
    uint32_t count = 0;

    if (action->instr->arg_count > MOST_OPERANDS)
        return give_up(sim, "an operation has no meaning");
    for (unsigned i = 0; i < STORES; i++)
        if (((op_table[op].reads | writes) >> i & 1) != 0)
            operands[count++] = path->stores[side][i];
    for (uint32_t i = 0; i < action->instr->arg_count; i++)
        operands[count++] = action->args[i];
    if (overruns(sim, side, action, count, operands))
        operands[count++] = term_small(sim->terms, INSTR_OVERRUNS);
    if (op_table[op].outputs > 0)
        *result = term_apply(sim->terms, op, result_bits(sim, op), count, operands);
    for (unsigned i = 0; i < STORES; i++)
        if ((writes >> i & 1) != 0)
            path->stores[side][i] =
                term_apply(sim->terms, op + (i + 1) * OP_COUNT, WORD_BITS, count, operands);
    return true;
}

/* A write may fail, in a static call or for want of gas. So the stores count at any halt that could
 * be told from that. Memory counts at every halt, since a write to a slot may have led there. */
static bool match(struct simulation *sim, struct path *path, const struct action actions[SIDES])
{
    const struct instr *instr = actions[BEFORE].instr;
    struct effects effects = {.reads = op_table[instr->op].reads,
                              .writes = op_table[instr->op].writes};

    if (instr->op == IR_CALL)
        effects = callee_effects(sim, BEFORE, instr->aux);
    for (uint32_t i = 0; instr->op != IR_CALL && instr->op != IR_LEAVE && i < instr->arg_count; i++)
        if (!path_equates(sim, path, actions[BEFORE].args[i], actions[AFTER].args[i], EFFORT_FULL))
            return give_up(sim, "an operand may differ");
    for (unsigned i = 0; i < (looks_like_exhaustion(&actions[BEFORE]) ? 1 : STORES); i++) {
        if (!path_equates(sim, path, path->stores[BEFORE][i], path->stores[AFTER][i], EFFORT_FULL))
            return give_up(sim, i == STORE_MEMORY ? "memory may differ" : "the state may differ");
        path->stores[BEFORE][i] = path->stores[AFTER][i];
    }
    renew(sim, path, with_growth(sim, effects.reads, effects.writes));
    return true;
}

/* The run may never halt. */
static void merge(struct simulation *sim, struct node *node)
{
    sim->is_lost |=
        node->path.stores[BEFORE][STORE_MEMORY] != node->path.stores[AFTER][STORE_MEMORY];
}

const struct theory plain_theory = {
    .start = start, .execute = execute, .match = match, .merge = merge};
