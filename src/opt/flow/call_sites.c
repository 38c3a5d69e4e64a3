#include "opt/flow/call_sites.h"

static void find_in_block(struct function *fn, const struct block *block, site_vec *sites)
{
    struct arena *scratch = fn->program->scratch;

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (instr->op == IR_CALL)
            VEC_PUSH(scratch, &sites[instr->aux], (struct site){.caller = fn, .call = *each});
        else if (instr->op == IR_RESULT && ir_op(fn, instr->args[0]) == IR_CALL)
            VEC_PUSH(scratch, &VEC_LAST(&sites[ir_instr(fn, instr->args[0])->aux]).results, *each);
    }
}

site_vec *find_call_sites(const struct program *program)
{
    site_vec *sites = ARENA_NEW(program->scratch, site_vec, program->functions.count);

    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        VEC_EACH (block, &fn->order)
            find_in_block(fn, ir_block(fn, *block), sites);
    }
    return sites;
}
