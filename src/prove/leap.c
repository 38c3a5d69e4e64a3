/* Takes the input over many trips of a loop at once, where each trip only copies the next word.
 *
 * One trip is run on a variable for its number, which is an induction: it starts with each phi
 * moved on by that many strides, stays in the loop, copies its word, and leaves each phi a stride
 * further. If no trip reads what an earlier one wrote, all of them together are one copy.
 * Trips that copy nothing are not paid for afterwards, so they must be too few to exhaust a run. */
#include "evm/assumptions.h"
#include "prove/guess/guide.h"

enum {
    COUNT_BITS = 240, /* so that neither the bytes nor an offset into the call data can wrap */
    IDLE_BITS = TRIP_BITS / 2
};

struct trip {
    struct simulation *sim;
    const struct leap *leap;
    const struct block *head;
    term *firsts; /* by phi */
    term offset;  /* of its word */
    term copied;  /* that word, once it is known */
    bool has_stored;
    uint16_t flags;
};

static void set_phis(const struct trip *trip, term trips)
{
    for (uint32_t i = 0; i < trip->head->phis.count; i++)
        set_value(
            trip->sim, BEFORE, trip->head->phis.at[i],
            term_binary(trip->sim->terms, OP_ADD, trip->firsts[i],
                        pure_term(trip->sim, OP_MUL, (term[]){trips, trip->leap->strides[i]})));
}

static term address_from(const struct trip *trip, term start)
{
    return term_binary(trip->sim->terms, OP_ADD, start, trip->offset);
}

static bool run_instr(struct trip *trip, value_id id)
{
    struct simulation *sim = trip->sim;
    const struct instr *instr = ir_instr(sim->fn[BEFORE], id);
    const bool copies = trip->leap->op != OP_COUNT;
    term args[3] = {0};

    if (instr->arg_count > COUNT_OF(args) || instr->arg_count != op_table[instr->op].inputs)
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if ((args[i] = current_value(sim, BEFORE, instr->args[i])) == NULL)
            return false;
    trip->flags |= instr->flags;
    if (op_is_pure(instr->op)) {
        set_value(sim, BEFORE, id, pure_term(sim, instr->op, args));
    } else if (copies && instr->op == OP_MLOAD && trip->copied == NULL &&
               args[0] == address_from(trip, trip->leap->source)) {
        trip->copied = term_variable(sim->terms, word_mask(WORD_BITS));
        set_value(sim, BEFORE, id, trip->copied);
    } else if (copies && instr->op == OP_MSTORE && !trip->has_stored && args[1] == trip->copied &&
               args[0] == address_from(trip, trip->leap->target)) {
        trip->has_stored = true;
    } else {
        return false;
    }
    return true;
}

static bool run_block(struct trip *trip, const struct block *block)
{
    VEC_EACH (each, &block->body)
        if (!run_instr(trip, *each))
            return false;
    return true;
}

static bool phis_move_on(const struct trip *trip, block_id latch)
{
    struct simulation *sim = trip->sim;
    const uint32_t edge = id_vec_find(&trip->head->preds, latch);

    for (uint32_t i = 0; i < trip->head->phis.count; i++) {
        const value_id id = trip->head->phis.at[i];
        const struct instr *phi = ir_instr(sim->fn[BEFORE], id);

        if (edge >= phi->arg_count ||
            current_value(sim, BEFORE, phi->args[edge]) !=
                term_binary(sim->terms, OP_ADD, current_value(sim, BEFORE, id),
                            trip->leap->strides[i]))
            return false;
    }
    return true;
}

static void forget_block(struct simulation *sim, const struct block *block)
{
    VEC_EACH (each, &block->body)
        set_value(sim, BEFORE, *each, NULL);
}

static bool run_trip(struct trip *trip, const struct path *path, const struct block *latch)
{
    struct simulation *sim = trip->sim;
    struct terms *terms = sim->terms;
    const term number = term_variable(terms, word_mask(COUNT_BITS));
    const struct fact *facts =
        fact_add(terms, path->facts, term_binary(terms, OP_LT, number, trip->leap->trips));

    trip->offset = term_scale(terms, number, word_of(WORD_BYTES));
    if (trip->leap->op == OP_CALLDATACOPY)
        trip->copied =
            pure_term(sim, OP_CALLDATALOAD, (term[]){address_from(trip, trip->leap->source)});
    set_phis(trip, number);
    forget_block(sim, trip->head);
    forget_block(sim, latch);
    if (!run_block(trip, trip->head))
        return false;
    const term stays =
        current_value(sim, BEFORE, ir_instr(sim->fn[BEFORE], trip->head->terminator)->args[0]);
    return stays != NULL && solver_shows(sim->solver, terms, facts, stays, EFFORT_FULL) &&
           run_block(trip, latch) && trip->has_stored == (trip->leap->op != OP_COUNT) &&
           phis_move_on(trip, trip->head->succs.at[0]);
}

static bool is_below(struct simulation *sim, const struct path *path, term value, unsigned bits)
{
    return path_shows(
        sim, path, term_binary(sim->terms, OP_LT, value, term_number(sim->terms, word_power(bits))),
        EFFORT_FULL);
}

static bool copy_at_once(struct simulation *sim, struct path *path, const struct leap *leap,
                         uint16_t flags)
{
    const term bytes = term_scale(sim->terms, leap->trips, word_of(WORD_BYTES));
    const term ahead = term_binary(sim->terms, OP_SUB, leap->target, leap->source);
    const struct instr instr = {.op = leap->op, .flags = flags, .arg_count = 3};
    const struct action copy = {sim->fn[BEFORE], NO_ID, &instr,
                                (term[]){leap->target, leap->source, bytes}};
    term none = NULL;

    return is_below(sim, path, leap->trips, COUNT_BITS) &&
           (leap->op == OP_CALLDATACOPY
                ? is_below(sim, path, leap->source, WORD_BITS - 1)
                : leap->op == OP_MCOPY &&
                      path_shows(sim, path, term_at_most(sim->terms, bytes, ahead), EFFORT_FULL)) &&
           sim->theory->execute(sim, path, BEFORE, &copy, &none);
}

bool leap_over_trips(struct simulation *sim, struct path *path, const struct leap *leap)
{
    const struct function *fn = sim->fn[BEFORE];
    const block_id head = path->at[BEFORE].block;
    struct trip trip = {.sim = sim, .leap = leap, .head = ir_block(fn, head)};
    bool is_fit = path->at[BEFORE].index == 0 && ir_terminator(fn, head)->op == IR_BRANCH;
    const struct block *latch = is_fit ? ir_block(fn, trip.head->succs.at[0]) : NULL;

    is_fit = is_fit && latch->phis.count == 0 && ir_op(fn, latch->terminator) == IR_GOTO &&
             latch->succs.at[0] == head;
    trip.firsts = ARENA_NEW(sim->arena, term, trip.head->phis.count);
    for (uint32_t i = 0; i < trip.head->phis.count; i++) {
        trip.firsts[i] = current_value(sim, BEFORE, trip.head->phis.at[i]);
        is_fit = is_fit && trip.firsts[i] != NULL;
    }
    if (!is_fit || !run_trip(&trip, path, latch) ||
        !(leap->op == OP_COUNT ? is_below(sim, path, leap->trips, IDLE_BITS)
                               : copy_at_once(sim, path, leap, trip.flags)))
        return give_up(sim, "a loop may not be the copy that replaces it");
    forget_block(sim, latch);
    set_phis(&trip, leap->trips);
    path->waits[BEFORE] = false;
    return true;
}
