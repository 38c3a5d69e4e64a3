/* A function returns if a path leads from its entry to an IR_LEAVE through calls that return. Each
 * path is followed until it meets a call that is not yet known to, and waits there for the callee.
 * The calls that are still waited at in the end never return. */
#include "ir/edit.h"
#include "yul/builder.h"

struct place {
    function_id function;
    block_id block;
    uint32_t index; /* in the body */
};

typedef VEC(struct place) place_vec;

struct progress {
    bool *reached; /* by block */
    bool returns;
    bool is_cut;
    place_vec waiting; /* at calls of it */
};

struct search {
    struct program *program;
    struct progress *functions;
    place_vec work;
};

static void follow(struct search *search, struct place place)
{
    struct arena *scratch = search->program->scratch;
    const struct function *fn = search->program->functions.at[place.function];
    const struct block *block = ir_block(fn, place.block);
    struct progress *own = &search->functions[fn->id];

    for (; place.index < block->body.count; place.index++) {
        const struct instr *instr = ir_instr(fn, block->body.at[place.index]);

        if (instr->op == IR_CALL && !search->functions[instr->aux].returns) {
            VEC_PUSH(scratch, &search->functions[instr->aux].waiting, place);
            return;
        }
    }
    own->returns |= ir_op(fn, block->terminator) == IR_LEAVE;
    while (own->returns && own->waiting.count > 0)
        VEC_PUSH(scratch, &search->work, VEC_POP(&own->waiting));
    VEC_EACH (succ, &block->succs) {
        if (!own->reached[*succ])
            VEC_PUSH(scratch, &search->work, (struct place){fn->id, *succ, 0});
        own->reached[*succ] = true;
    }
}

/* The rest of the block becomes one that nothing reaches. */
static void cut(const struct search *search, struct place place)
{
    struct function *fn = search->program->functions.at[place.function];
    const uint32_t location =
        ir_instr(fn, ir_block(fn, place.block)->body.at[place.index])->location;

    (void)ir_split_block(fn, place.block, place.index + 1);
    ir_terminator(fn, place.block)->location = location;
    search->functions[fn->id].is_cut = true;
}

static void mend_after_cuts(struct function *fn)
{
    id_vec phis = {0};

    ir_canonicalise(fn);
    VEC_EACH (id, &fn->order)
        VEC_EACH (phi, &ir_block(fn, *id)->phis)
            VEC_PUSH(fn->program->scratch, &phis, *phi);
    if (phis.count == 0)
        return;
    remove_trivial_phis(fn, &phis);
    ir_canonicalise(fn);
}

void yul_cut_after_endless_calls(struct program *program)
{
    const uint32_t count = program->functions.count;
    struct search search = {program, ARENA_NEW(program->scratch, struct progress, count), {0}};

    VEC_EACH (fn, &program->functions) {
        search.functions[(*fn)->id].reached =
            ARENA_NEW(program->scratch, bool, (*fn)->blocks.count);
        VEC_PUSH(program->scratch, &search.work, (struct place){(*fn)->id, (*fn)->entry, 0});
    }
    while (search.work.count > 0)
        follow(&search, VEC_POP(&search.work));
    for (function_id id = 0; id < count; id++)
        VEC_EACH (place, &search.functions[id].waiting)
            cut(&search, *place);
    for (function_id id = 0; id < count; id++)
        if (search.functions[id].is_cut)
            mend_after_cuts(program->functions.at[id]);
}
