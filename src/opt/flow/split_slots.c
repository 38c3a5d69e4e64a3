/* A block that reads a slot whose address is a phi gets a copy for each edge that brings an address
 * which the function reads elsewhere too. `loads` and `stores` then know the slot in the copy, and
 * the range of the other addresses in what is left.
 *
 * So it is with a byte of a `bytes`, which lies in the slot of the length or else in the data. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"

enum {
    LONGEST_BLOCK = 32 /* instructions */
};

/* The keys are the addresses of the loads so far. */
static bool is_known_slot(const struct table *loaded, value_id address)
{
    return table_get(loaded, address) != NO_ID;
}

static void choose_edges(const struct function *fn, const struct table *loaded, value_id load,
                         id_vec *edges)
{
    const struct instr *phi = ir_instr(fn, ir_instr(fn, load)->args[0]);
    const struct block *block = ir_block(fn, phi->block);
    uint32_t chosen = 0;

    for (uint32_t i = 0; i < phi->arg_count && chosen + 1 < phi->arg_count; i++)
        if (is_known_slot(loaded, phi->args[i]) &&
            block_bytes(fn, phi->block) <=
                instr_gas(fn, load) * edge_weight(fn, block->preds.at[i], phi->block)) {
            VEC_PUSH(fn->program->scratch, edges, block->preds.at[i]);
            VEC_PUSH(fn->program->scratch, edges, phi->block);
            chosen++;
        }
}

static bool split_slots(struct function *fn)
{
    struct table loaded = {0};
    id_vec edges = {0}; /* pairs of blocks */

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        const uint32_t count = edges.count;

        VEC_EACH (each, &block->body) {
            if (ir_op(fn, *each) != OP_SLOAD)
                continue;
            const value_id address = ir_arg(fn, *each, 0);
            if (ir_op(fn, address) == IR_PHI && ir_instr(fn, address)->block == *id &&
                edges.count == count && loop_of(fn, *id) != *id &&
                block->body.count <= LONGEST_BLOCK)
                choose_edges(fn, &loaded, *each, &edges);
            table_set(fn->program->scratch, &loaded, address, *each);
        }
    }
    if (edges.count == 0)
        return false;
    struct duplicator duplicator = start_duplicator(fn);
    while (edges.count > 0) {
        const block_id block = VEC_POP(&edges);

        duplicate_blocks(&duplicator, VEC_POP(&edges), &block, 1);
    }
    return finish_duplicator(&duplicator);
}

const struct pass split_slots_pass = {"split-slots", .on_function = split_slots,
                                      .needs = ANALYSIS_FREQUENCY};
