/* The theory for the step that moves all of memory up by K, which is CONSTANT_RELOCATION. The
 * output holds at a + K what the input holds at a, and touches nothing below K.
 *
 * That stays so if the two make the same accesses in the same order, and each address is moved by K
 * or is one that the output cannot pay for. So no contents are followed: the output's accesses wait
 * in a queue for the input's. Nodes are memory_theory's, for the bounds that it keeps there. */
#include "prove/memory.h"
#include "prove/walk.h"

enum {
    WRAP_SHIFT = 128
};

/* The path's queue is the end of a list that only grows, so that others stay as they are. */
static void enqueue(struct simulation *sim, struct path *path, struct action action, term result)
{
    struct memory_run *run = run_of(sim);
    struct spaces *spaces = edit_spaces(sim, path);

    if (spaces->queued == 0)
        spaces->first_queued = run->accesses.count;
    sim->is_lost |= spaces->first_queued + spaces->queued++ != run->accesses.count;
    action.args = arena_copy(sim->arena, action.args, action.instr->arg_count, sizeof(term));
    VEC_PUSH(sim->arena, &run->accesses, (struct early_access){action, result});
}

static void start(struct simulation *sim, struct path *path)
{
    struct spaces *spaces = ARENA_NEW(sim->arena, struct spaces, 1);
    struct memory_run *run = sim->theory_data = ARENA_NEW(sim->arena, struct memory_run, 1);

    plain_theory.start(sim, path);
    sim->is_lost = !sim->step->is_whole;
    run->readings = ARENA_NEW(sim->arena, struct reading, sim->fn[AFTER]->instrs.count);
    for (unsigned space = 0; space < SPACES; space++)
        spaces->strings[space][BEFORE] = spaces->strings[space][AFTER] = path->stores[AFTER][space];
    path->memo = spaces;
    sim->premises |= PREMISE_GAS;
}

/* If `moved` is K + slack + x - (x >> 128), for x = address - slack: that x. Either x is below
 * 2^128, or the result is from 2^128 - 1 up to 2^256 - 2^128 + K + slack. */
static term guarded_part(struct simulation *sim, term address, term moved, value_id operand)
{
    const struct function *fn = sim->fn[AFTER];
    const value_id minuend = ir_op(fn, operand) == OP_SUB ? ir_instr(fn, operand)->args[0] : NO_ID;
    const word slack = minuend != NO_ID && ir_is_constant(minuend)
                           ? ir_constant_of(fn->program, minuend)->number
                           : word_of(0);
    const term part = term_offset(sim->terms, address, word_negate(slack));
    const term sum = term_binary(sim->terms, OP_ADD, address, shift_term(sim, CONSTANT_RELOCATION));
    const term high = term_slice(sim->terms, part, WRAP_SHIFT, WORD_BITS - WRAP_SHIFT);

    return word_fits_64(slack) && moved == term_binary(sim->terms, OP_SUB, sum, high) ? part : NULL;
}

/* What must be small if the output can pay for `moved`; or NULL if that may be a wrong address.
 * The assembler adds an offset to a base. */
static term check_address(struct simulation *sim, const struct path *path, term address, term moved,
                          value_id operand, bool is_base)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    struct terms *terms = sim->terms;
    const term sum = term_binary(terms, OP_ADD, address, shift_term(sim, CONSTANT_RELOCATION));
    const term half = term_number(terms, word_power(WORD_BITS - 1));

    if (moved == sum)
        return !word_is_negative(measure(view, address).most) ||
                       path_shows(sim, path, term_binary(terms, OP_LT, address, half), EFFORT_FULL)
                   ? address
                   : NULL;
    const struct bounds bounds = measure(view, address);
    if (moved == address && word_bit_length(bounds.least) > WRAP_SHIFT &&
        (!is_base || !word_is_negative(bounds.most)))
        return address;
    return guarded_part(sim, address, moved, operand);
}

static bool is_never_empty(const struct action *action, const struct memory_use *use)
{
    const term length = action->args[use->length];

    return use->length == 0 ? use->size != 0 : term_is_number(length) && !term_is(length, 0);
}

/* A read proves nothing, since a later step may drop it, unless the unit reads MSIZE. */
static bool match_address(struct simulation *sim, struct path *path,
                          const struct action actions[SIDES], const struct memory_use *use)
{
    const struct instr *instr = actions[AFTER].instr;

    if (use->length != 0 && term_is(actions[AFTER].args[use->length], 0))
        return true;
    const term part = check_address(sim, path, actions[BEFORE].args[use->address],
                                    actions[AFTER].args[use->address], instr->args[use->address],
                                    instr->op == ITEM_ASSIGN_IMMUTABLE);
    if (part == NULL)
        return give_up(sim, "an address may be moved wrongly");
    if (is_never_empty(&actions[AFTER], use) &&
        (sim->reads_msize || (op_table[instr->op].writes & STATE_MEMORY) != 0))
        note_paid(sim, path, part);
    return true;
}

static bool match_access(struct simulation *sim, struct path *path,
                         const struct action actions[SIDES])
{
    const struct instr *instr = actions[BEFORE].instr;

    if (instr->op != actions[AFTER].instr->op || instr->op == ITEM_VERBATIM)
        return give_up(sim, "another effect comes next");
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        bool is_address = false;

        MEMORY_USE_EACH (use, instr->op)
            is_address |= use->address == i;
        if (!is_address &&
            !path_equates(sim, path, actions[BEFORE].args[i], actions[AFTER].args[i], EFFORT_FULL))
            return give_up(sim, "an operand may differ");
    }
    /* What is sure to be touched vouches for the rest. */
    for (unsigned round = 0; round < 2; round++)
        MEMORY_USE_EACH (use, instr->op)
            if (is_never_empty(&actions[AFTER], use) == (round == 0) &&
                !match_address(sim, path, actions, use))
                return false;
    return true;
}

static bool execute(struct simulation *sim, struct path *path, enum side side,
                    const struct action *action, term *result)
{
    struct spaces *spaces = edit_spaces(sim, path);
    const struct op_info *info = &op_table[action->instr->op];

    if (((info->reads | info->writes) & STATE_MEMORY) == 0)
        return plain_theory.execute(sim, path, side, action, result);
    if (sim->is_lost || memory_uses(action->instr->op)->kind == USE_NONE ||
        (side == BEFORE && spaces->queued == 0))
        return give_up(sim, "memory cannot be followed");
    if (side == BEFORE) {
        const struct early_access *early = &run_of(sim)->accesses.at[spaces->first_queued++];

        spaces->queued--;
        *result = early->result;
        return match_access(sim, path, (struct action[]){*action, early->action});
    }
    *result = info->outputs > 0 ? term_variable(sim->terms, word_mask(WORD_BITS)) : NULL;
    enqueue(sim, path, *action, *result);
    return true;
}

/* Apart from memory, the stores are plain_theory's. */
static bool match(struct simulation *sim, struct path *path, const struct action actions[SIDES])
{
    const struct instr *instr = actions[BEFORE].instr;
    struct action unmoved[SIDES] = {actions[BEFORE], actions[AFTER]};

    if (sim->is_lost || spaces_of(path)->queued > 0)
        return give_up(sim, "memory cannot be followed");
    if (instr->op == IR_CALL || instr->op == IR_LEAVE)
        return plain_theory.match(sim, path, actions);
    unmoved[AFTER].args = actions[BEFORE].args;
    return match_access(sim, path, actions) && plain_theory.match(sim, path, unmoved);
}

/* The slots make memory no larger than K, and each access makes it larger by K than the input's. */
static void note_size(struct simulation *sim, struct path *path, const struct action *before)
{
    struct terms *terms = sim->terms;
    const term shift = shift_term(sim, CONSTANT_RELOCATION);

    (void)path;
    if (before->instr->op != OP_MSIZE)
        return;
    const term size = current_value(sim, BEFORE, before->id); /* so far, that of the output */
    set_value(sim, BEFORE, before->id,
              term_binary(terms, OP_MUL, term_binary(terms, OP_SUB, size, shift),
                          term_binary(terms, OP_GT, size, shift)));
}

const struct theory relocation_theory = {.start = start,
                                         .execute = execute,
                                         .match = match,
                                         .merge = merge_spaces,
                                         .covers = covers_spaces,
                                         .returned = note_size,
                                         .relocates = true};
