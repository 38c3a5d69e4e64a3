/* Outlining. Halting blocks are grouped by shape: their operations, with a hole for each operand
 * that comes from outside and each constant that is data rather than an address. A group becomes
 * one function, whose parameters are the holes that its members fill differently. Reverts with a
 * message or a custom error are most of them. */
#include "analysis/cost.h"
#include "analysis/effects.h"
#include "ir/location.h"
#include "ir/pass.h"
#include "opt/flow/shape.h"

enum {
    LONGEST_BLOCK = 64,
    MOST_PARAMS = 8,
    HOLE = 1 << 30, /* in a shape, with the hole's number; a lesser operand is a instruction's */
    PASSING_GAS = 6,
    PASSING_BYTES = 1
};

struct member {
    struct function *fn;
    block_id block;
    id_vec instrs; /* what moves to the function, the terminator last */
    id_vec holes;  /* the values that fill them */
    float saving;  /* bytes */
};

typedef VEC(struct member) member_vec;

struct outliner {
    struct program *program;
    struct shapes shapes;
    VEC(member_vec) groups; /* by shape */
};

/* Cleaning up a value that the block is given stays behind, so that it does not split a group. */
static bool stays_behind(const struct member *member, const struct instr *instr)
{
    if (!is_movable(member->fn, instr) || instr->op == OP_ADD)
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (id_vec_find(&member->instrs, instr->args[i]) != NO_ID)
            return false;
    return true;
}

static uint32_t shape_operand(const struct outliner *outliner, struct member *member,
                              const struct instr *instr, uint32_t index)
{
    const value_id operand = instr->args[index];
    const bool is_data = instr->op == IR_CALL || (instr->op == OP_MSTORE && index == 1);

    if (ir_is_constant(operand) && !is_data)
        return operand;
    if (!ir_is_constant(operand)) {
        const uint32_t inner = id_vec_find(&member->instrs, operand);
        const uint32_t hole = id_vec_find(&member->holes, operand);

        if (inner != NO_ID || hole != NO_ID)
            return inner != NO_ID ? inner : HOLE | hole;
    }
    VEC_PUSH(outliner->program->scratch, &member->holes, operand);
    return HOLE | (member->holes.count - 1);
}

/* A shape lists, for each instruction, its operation, its `aux` and its operands. */
static bool read_shape(struct outliner *outliner, struct member *member)
{
    const struct block *block = ir_block(member->fn, member->block);

    outliner->shapes.current.count = 0;
    for (uint32_t i = 0; i <= block->body.count; i++) {
        const struct instr *instr = ir_instr(member->fn, ir_listed(block, i));

        if (may_recurse(member->fn, instr) || instr->op == ITEM_PUSH_DEPLOY_ADDRESS ||
            instr->arg_count > LONGEST_BLOCK)
            return false;
        if (stays_behind(member, instr))
            continue;
        extend_shape(&outliner->shapes, instr->op);
        extend_shape(&outliner->shapes, instr->aux);
        for (uint32_t k = 0; k < instr->arg_count; k++)
            extend_shape(&outliner->shapes, shape_operand(outliner, member, instr, k));
        VEC_PUSH(outliner->program->scratch, &member->instrs, ir_listed(block, i));
    }
    return true;
}

static void add_member(struct outliner *outliner, struct function *fn, block_id id)
{
    struct arena *scratch = outliner->program->scratch;
    struct member member = {.fn = fn, .block = id};

    if (!read_shape(outliner, &member))
        return;
    const uint32_t shape = intern_shape(&outliner->shapes);
    if (shape == outliner->groups.count)
        VEC_PUSH(scratch, &outliner->groups, (member_vec){0});
    VEC_PUSH(scratch, &outliner->groups.at[shape], member);
}

/* For each hole, the constant that all members put there, or NO_ID. */
static value_id *common_fillers(const member_vec *group, struct arena *scratch)
{
    const id_vec *first = &group->at[0].holes;
    value_id *common = arena_filled(scratch, first->count, NO_ID);

    for (uint32_t i = 0; i < first->count; i++) {
        common[i] = ir_is_constant(first->at[i]) ? first->at[i] : NO_ID;
        VEC_EACH (member, group)
            if (member->holes.at[i] != common[i])
                common[i] = NO_ID;
    }
    return common;
}

/* Sets a member's saving, and returns the bytes of the function if it were made from this one. */
static float weigh_member(struct member *member, const value_id *common)
{
    const struct function *fn = member->fn;
    float gas = JUMP_GAS;
    float bytes = 0;
    uint32_t params = 0;

    VEC_EACH (inner, &member->instrs)
        bytes += instr_bytes(fn, *inner);
    for (uint32_t i = 0; i < member->holes.count; i++)
        if (common[i] == NO_ID) {
            bytes -= operand_bytes(fn->program, member->holes.at[i]);
            gas += PASSING_GAS;
            params++;
        }
    member->saving = bytes - (JUMP_BYTES - 1) -
                     (is_cold(fn, member->block) ? 0 : gas * block_weight(fn, member->block));
    if (params > MIN_OF(MOST_PARAMS, fn->program->settings->reach - 2))
        member->saving = 0;
    return bytes + 1 + (float)(params * PASSING_BYTES);
}

static struct function *make_function(const struct member *model, const uint32_t *shape,
                                      const value_id *common)
{
    struct function *fn = ir_new_function(model->fn->program);
    value_id *holes = arena_reserve(fn->program->scratch, model->holes.count, sizeof *holes);
    id_vec instrs = id_vec_copy(fn->program->arena, &model->instrs);

    fn->location = ir_block(fn, fn->entry)->location =
        ir_instr(model->fn, model->instrs.at[0])->location;
    for (uint32_t i = model->holes.count; i-- > 0;)
        holes[i] = common[i] != NO_ID ? common[i] : ir_new_param(fn, fn->location);
    for (uint32_t k = 0; k < instrs.count; k++) {
        instrs.at[k] = ir_clone_instr(fn, fn->entry, ir_instr(model->fn, instrs.at[k]));
        const struct instr *instr = ir_instr(fn, instrs.at[k]);

        shape += 2;
        for (uint32_t i = 0; i < instr->arg_count; i++, shape++)
            if (!ir_is_constant(*shape))
                instr->args[i] = *shape < HOLE ? instrs.at[*shape] : holes[*shape - HOLE];
    }
    ir_delete(fn, ir_block(fn, fn->entry)->terminator);
    ir_block(fn, fn->entry)->terminator = VEC_POP(&instrs);
    ir_block(fn, fn->entry)->body = instrs;
    ir_canonicalise(fn);
    return fn;
}

static void call_instead(const struct member *member, const value_id *common,
                         struct function *callee)
{
    struct function *fn = member->fn;
    const uint32_t location = ir_terminator(fn, member->block)->location;
    const value_id call =
        ir_append(fn, member->block, IR_CALL, callee->params.count, NULL, location);
    value_id *argument = ir_instr(fn, call)->args;

    ir_instr(fn, call)->aux = callee->id;
    for (uint32_t i = member->holes.count; i-- > 0;)
        if (common[i] == NO_ID)
            *argument++ = member->holes.at[i];
    for (uint32_t i = 0; i < member->instrs.count; i++) {
        struct instr *kept = ir_instr(callee, ir_listed(ir_block(callee, callee->entry), i));
        const struct instr *own = ir_instr(fn, member->instrs.at[i]);

        kept->flags |= own->flags;
        kept->location = merged_location(fn->program, kept->location, own->location);
        if (i + 1 < member->instrs.count)
            ir_delete(fn, member->instrs.at[i]);
    }
    ir_set_terminator(fn, member->block, IR_UNREACHABLE, 0, NULL, location);
    ir_terminator(fn, member->block)->aux = ir_terminator(fn, member->block)->flags = 0;
}

static bool outline_group(const member_vec *group, const id_vec *shape, struct arena *scratch)
{
    const value_id *common = common_fillers(group, scratch);
    float saving = 0;
    float bytes = 0;

    VEC_EACH (member, group) {
        bytes = weigh_member(member, common);
        saving += MAX_OF(member->saving, 0);
    }
    if (saving <= bytes)
        return false;
    struct function *callee = make_function(&group->at[0], shape->at, common);
    VEC_EACH (member, group)
        if (member->saving > 0)
            call_instead(member, common, callee);
    return true;
}

static void find_members(struct outliner *outliner, struct function *fn)
{
    estimate_frequency(fn);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (block->succs.count == 0 && ir_op(fn, block->terminator) != IR_LEAVE &&
            block->body.count > 0 && block->body.count <= LONGEST_BLOCK)
            add_member(outliner, fn, *id);
    }
}

static bool outline_halts(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct outliner outliner = {program, .shapes.arena = program->scratch};
    bool changed = false;

    VEC_EACH (id, &program->bottom_up)
        find_members(&outliner, program->functions.at[*id]);
    for (uint32_t i = 0; i < outliner.groups.count; i++)
        if (outliner.groups.at[i].count > 1)
            changed |= outline_group(&outliner.groups.at[i], &outliner.shapes.known.at[i],
                                     program->scratch);
    arena_release(program->scratch, mark);
    VEC_EACH (id, &program->bottom_up)
        ir_canonicalise(program->functions.at[*id]);
    return changed;
}

const struct pass outline_pass = {"outline", .on_program = outline_halts};
