#include "prove/version.h"

#include "ir/verify.h"

enum {
    LARGEST_EXPANSION = 1 << 22 /* instructions */
};

static struct function copy_of(const struct function *fn, struct arena *arena)
{
    struct function copy = {.program = fn->program,
                            .id = fn->id,
                            .location = fn->location,
                            .entry = fn->entry,
                            .params = id_vec_copy(arena, &fn->params),
                            .result_count = fn->result_count,
                            .order = id_vec_copy(arena, &fn->order)};

    copy.instrs.at = arena_copy(arena, fn->instrs.at, fn->instrs.count, sizeof(struct instr));
    copy.instrs.count = copy.instrs.capacity = fn->instrs.count;
    copy.blocks.at = arena_copy(arena, fn->blocks.at, fn->blocks.count, sizeof(struct block));
    copy.blocks.count = copy.blocks.capacity = fn->blocks.count;
    VEC_EACH (instr, &copy.instrs) {
        instr->args = arena_copy(arena, instr->args, instr->arg_count, sizeof(value_id));
        instr->aux = instr->op == IR_PHI ? 0 : instr->aux; /* it has no room to spare */
        instr->debug = NO_ID;
    }
    VEC_EACH (block, &copy.blocks) {
        block->phis = id_vec_copy(arena, &block->phis);
        block->body = id_vec_copy(arena, &block->body);
        block->preds = id_vec_copy(arena, &block->preds);
        block->succs = id_vec_copy(arena, &block->succs);
    }
    return copy;
}

static void note_effects(struct held *held, const struct instr *instr)
{
    const struct op_info *info = &op_table[instr->op];

    if (instr->op == IR_CALL) {
        VEC_PUSH(&held->arena, &held->callees, instr->aux);
        return;
    }
    held->own.reads |= info->reads;
    held->own.writes |= info->writes;
    held->own.returns |= instr->op == IR_LEAVE;
    held->own.harmless &= instr->op == IR_LEAVE || (info->writes == 0 && !is_event(instr->op));
    held->reads_msize |= instr->op == OP_MSIZE ||
                         (instr->op == ITEM_VERBATIM && held->fn.program->source.reads_msize);
}

/* It follows the edges itself. A function has no cycle if each leads to a later position. */
static void find_own_effects(struct held *held)
{
    const struct function *fn = &held->fn;
    bool *seen = ARENA_NEW(&held->arena, bool, fn->blocks.count);
    id_vec pending = {0};

    held->own.harmless = seen[fn->entry] = true;
    VEC_PUSH(&held->arena, &pending, fn->entry);
    while (pending.count > 0) {
        const struct block *block = ir_block(fn, VEC_POP(&pending));

        for (uint32_t i = 0; i <= block->body.count; i++)
            note_effects(held, ir_instr(fn, ir_listed(block, i)));
        VEC_EACH (succ, &block->succs) {
            held->own.harmless &= ir_block(fn, *succ)->position > block->position;
            if (!seen[*succ])
                VEC_PUSH(&held->arena, &pending, *succ);
            seen[*succ] = true;
        }
    }
}

void version_hold(struct version *version, const struct function *fn)
{
    while (version->functions.count <= fn->id)
        VEC_PUSH(&version->arena, &version->functions, (struct held){0});
    struct held *held = &version->functions.at[fn->id];

    arena_free(&held->arena);
    *held = (struct held){.arena = {.trap = version->arena.trap}};
    held->fn = copy_of(fn, &held->arena);
    find_own_effects(held);
    version->is_summarised = false;
}

void version_hold_all(struct version *version, const struct program *program)
{
    const id_vec reachable = ir_reachable_functions(program, &version->arena);

    VEC_EACH (id, &reachable)
        version_hold(version, program->functions.at[*id]);
}

void version_exchange(struct version *first, struct version *second, function_id id)
{
    const struct held a = first->functions.at[id];
    const struct held b = second->functions.at[id];
    const bool alike = id_vec_equal(&a.callees, &b.callees) && a.own.reads == b.own.reads &&
                       a.own.writes == b.own.writes && a.own.harmless == b.own.harmless &&
                       a.own.returns == b.own.returns && a.reads_msize == b.reads_msize;

    first->functions.at[id] = b;
    first->functions.at[id].all = a.all;
    first->functions.at[id].conduct = a.conduct;
    first->is_summarised &= alike;
    second->functions.at[id] = a;
    second->is_summarised = false;
}

void version_free(struct version *version)
{
    VEC_EACH (held, &version->functions)
        arena_free(&held->arena);
    arena_free(&version->arena);
    *version = (struct version){.arena = version->arena};
}

static bool add_callees(const struct version *version, struct held *held)
{
    const struct effects old = held->all;
    bool harmless = held->own.harmless;
    bool is_shallow = true;

    VEC_EACH (id, &held->callees) {
        const struct effects callee =
            version_function(version, *id) != NULL ? version->functions.at[*id].all : ANY_EFFECTS;

        held->all.reads |= callee.reads;
        held->all.writes |= callee.writes;
        harmless &= callee.harmless;
        is_shallow &= callee.is_shallow;
    }
    held->all.harmless = harmless;
    held->all.is_shallow = is_shallow;
    return old.reads != held->all.reads || old.writes != held->all.writes ||
           old.harmless != harmless || old.is_shallow != is_shallow;
}

/* The least fixed point, in which no recursive function is harmless or shallow. */
void version_summarise(struct version *version)
{
    if (version->is_summarised)
        return;
    version->reads_msize = false;
    VEC_EACH (held, &version->functions) {
        held->all = held->own;
        held->all.harmless = false;
        version->reads_msize |= held->reads_msize;
    }
    while (!version->is_summarised) {
        version->is_summarised = true;
        for (uint32_t i = version->functions.count; i-- > 0;)
            version->is_summarised &= !add_callees(version, &version->functions.at[i]);
    }
    VEC_EACH (held, &version->functions) /* its callers need no longer agree on the word */
        if ((held->all.reads & STATE_MEMORY) == 0)
            held->conduct.is_given_pointer = held->conduct.leaves_pointer = false;
}

static void shift_ids(struct arena *arena, id_vec *to, const id_vec *from, uint32_t offset)
{
    *to = id_vec_copy(arena, from);
    VEC_EACH (each, to)
        *each += offset;
}

/* Appends all of the callee's instructions and blocks, with their IDs raised. */
static void append_function(struct function *fn, const struct function *callee, uint32_t height)
{
    struct arena *arena = fn->program->arena;
    const uint32_t values = fn->instrs.count;
    const uint32_t blocks = fn->blocks.count;

    VEC_EACH (original, &callee->instrs) {
        const block_id block = original->block == NO_ID ? NO_ID : original->block + blocks;
        const value_id id = ir_clone_instr(fn, block, original);
        struct instr *instr = ir_instr(fn, id);

        instr->height += height;
        for (uint32_t i = 0; i < instr->arg_count; i++)
            instr->args[i] += ir_is_constant(instr->args[i]) ? 0 : values;
    }
    VEC_EACH (original, &callee->blocks) {
        struct block block = {.terminator = original->terminator + values};

        shift_ids(arena, &block.phis, &original->phis, values);
        shift_ids(arena, &block.body, &original->body, values);
        shift_ids(arena, &block.preds, &original->preds, blocks);
        shift_ids(arena, &block.succs, &original->succs, blocks);
        VEC_PUSH(arena, &fn->blocks, block);
    }
}

/* The parameters become the arguments, and the results phis of a block that each return jumps to.
 */
static void expand_call(struct function *fn, block_id site, uint32_t index,
                        const struct function *callee)
{
    const value_id call = ir_block(fn, site)->body.at[index];
    const block_id rest = ir_split_block(fn, site, index + 1);
    const uint32_t values = fn->instrs.count;
    const uint32_t blocks = fn->blocks.count;

    append_function(fn, callee, ir_instr(fn, call)->height);
    for (uint32_t i = 0; i < callee->params.count; i++)
        ir_replace(fn, callee->params.at[i] + values, ir_arg(fn, call, i));
    ir_set_terminator(fn, site, IR_GOTO, 0, NULL, NO_ID);
    ir_add_edge(fn, site, callee->entry + blocks);
    for (uint32_t i = 0; i < callee->result_count; i++)
        (void)ir_new_phi(fn, rest, NO_ID);
    for (block_id id = blocks; id < blocks + callee->blocks.count; id++) {
        const struct instr leave = *ir_terminator(fn, id);

        if (leave.op != IR_LEAVE || leave.arg_count != callee->result_count)
            continue;
        ir_add_edge(fn, id, rest);
        for (uint32_t i = 0; i < callee->result_count; i++)
            ir_instr(fn, ir_block(fn, rest)->phis.at[i])
                ->args[ir_block(fn, rest)->preds.count - 1] = leave.args[i];
        ir_set_terminator(fn, id, IR_GOTO, 0, NULL, NO_ID);
    }
    VEC_EACH (each, &ir_block(fn, rest)->body)
        if (ir_op(fn, *each) == IR_RESULT && ir_instr(fn, *each)->args[0] == call)
            ir_replace(fn, *each, ir_block(fn, rest)->phis.at[ir_instr(fn, *each)->aux]);
    ir_delete(fn, call);
}

const struct function *expand_calls(const struct version *version, const struct function *fn,
                                    struct arena *arena,
                                    bool (*expands)(void *context, value_id id, function_id callee),
                                    void *context)
{
    struct function *copy = ARENA_NEW(arena, struct function, 1);
    struct program *program = arena_copy(arena, fn->program, 1, sizeof *program);

    *copy = copy_of(fn, arena);
    copy->program = program;
    program->arena = arena;
    for (block_id id = 0; id < copy->blocks.count; id++)
        for (uint32_t i = ir_block(copy, id)->body.count; i-- > 0;) {
            const value_id value = ir_block(copy, id)->body.at[i];
            const struct instr *call = ir_instr(copy, value);
            const struct function *callee =
                call->op == IR_CALL ? version_function(version, call->aux) : NULL;

            if (callee != NULL && callee->program == fn->program &&
                callee->params.count == call->arg_count && copy->instrs.count < LARGEST_EXPANSION &&
                call->block == id && expands(context, value, call->aux))
                expand_call(copy, id, i, callee);
        }
    if (copy->blocks.count == fn->blocks.count)
        return fn;
    ir_canonicalise(copy);
    return copy;
}
