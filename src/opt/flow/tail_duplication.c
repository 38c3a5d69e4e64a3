/* Tail duplication: a jump to a short block at a join becomes a copy of the block. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"

enum {
    LONGEST_TAIL = 16, /* instructions */
    JOIN_GAS = 4       /* of falling into a join: its label, and a swap to reach its layout */
};

/* Whether a block ends with a jump wherever it is placed, so that its copy needs no other. */
static bool ends_in_jump(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    if (block->succs.count == 1)
        return ir_block(fn, block->succs.at[0])->preds.count > 1;
    VEC_EACH (succ, &block->succs)
        if (*succ == loop_of(fn, id))
            return true;
    return block->succs.count == 0;
}

/* Without the jump that it replaces. The phis of a loop's last test become operands of its
 * header's. */
static float copy_bytes(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);
    float bytes = block_bytes(fn, id) - JUMP_BYTES;

    VEC_EACH (phi, &block->phis)
        bytes -= block->succs.count > 1 ? instr_bytes(fn, *phi) : 0;
    return bytes;
}

/* The most frequent predecessor that ends in IR_GOTO is taken to fall through, unless even that
 * costs more than a copy. */
static void choose_tail_edges(const struct function *fn, block_id id, id_vec *edges)
{
    const struct block *block = ir_block(fn, id);
    const float bytes = copy_bytes(fn, id);
    block_id falls = NO_ID;

    VEC_EACH (pred, &block->preds) {
        block_id jumps = *pred;

        if (ir_terminator(fn, jumps)->op != IR_GOTO)
            continue;
        if (bytes > JOIN_GAS * block_weight(fn, jumps) &&
            (falls == NO_ID || block_frequency(fn, jumps) > block_frequency(fn, falls))) {
            jumps = falls;
            falls = *pred;
        }
        if (jumps != NO_ID && bytes <= JUMP_GAS * block_weight(fn, jumps)) {
            VEC_PUSH(fn->program->scratch, edges, jumps);
            VEC_PUSH(fn->program->scratch, edges, id);
        }
    }
}

static bool duplicate_tails(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    id_vec edges = {0}; /* pairs of blocks */
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (block->preds.count > 1 && loop_of(fn, *id) != *id && !is_cold(fn, *id) &&
            block->body.count <= LONGEST_TAIL && ends_in_jump(fn, *id))
            choose_tail_edges(fn, *id, &edges);
    }
    while (edges.count > 0) {
        const block_id tail = VEC_POP(&edges);

        duplicate_blocks(&duplicator, VEC_POP(&edges), &tail, 1);
    }
    const bool changed = finish_duplicator(&duplicator);
    arena_release(fn->program->scratch, mark);
    return changed;
}

const struct pass tail_duplication_pass = {"tail-duplication", .on_function = duplicate_tails,
                                           .needs = ANALYSIS_FREQUENCY};
