/* Removes the phis that choose between equal values. */
#include "ir/edit.h"
#include "support/lists.h"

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
void remove_trivial_phis(struct function *fn, const id_vec *phis)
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
