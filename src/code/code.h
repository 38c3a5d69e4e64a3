/* code.h - what the back end makes of a program: legal assembly, and the claims about it that the
 * checker verifies and the spill map reports.
 *
 * The program's entry starts at item 0 on an empty stack. From a block's `start`, the code runs the
 * block's `order` and then its terminator, among any number of these:
 *   - DUP, SWAP, POP, pushes, labels, bare JUMPDESTs and jumps to a pushed label;
 *   - items with a role other than ROLE_PROGRAM.
 * It then runs on in the same way to the `start` of the successor. Code may be shared by blocks of
 * any functions, so an item belongs to no one block.
 *
 * An operation may appear as op_commuted(). IR_MARK and IR_RESULT have no operation, and nor has
 * IR_COPY, whose result is the same word as its operand. A pair is two consecutive items. IR_TABLE
 * is a JUMP to `(table >> args[0]) & 0xffff`, or to byte args[0] of the table times its unit. A
 * CONSTANT_HEAP_SHIFT or CONSTANT_RELOCATION appears as its final number.
 *
 * IR_BRANCH is a JUMPI that is taken toward succs[0], or, on a word that is zero exactly where the
 * condition is not, toward succs[1]. The condition itself then need not be computed.
 *
 * A value that is recomputed at each use (a pure operation or IR_COPY whose operands are constants)
 * may have no code at its place in the order. Emitting changes nothing in the IR.
 *
 * A call is a JUMP of type JUMP_IN to the callee's entry block, with the callee's `entry_stack` on
 * top; the callee sees nothing under those words. Its return label is the item after that JUMP.
 * IR_LEAVE is a JUMP of type JUMP_OUT to the return address, on a stack that then holds just the
 * results, the first deepest. However many there are, arguments and results cross on the stack, and
 * the receiver moves those beyond its reach to its own slots. IR_UNREACHABLE is no code. */
#ifndef EVMSPILL_CODE_CODE_H
#define EVMSPILL_CODE_CODE_H

#include "asm/assembly.h"
#include "ir/ir.h"

enum placement {
    PLACEMENT_NONE,
    PLACEMENT_GUARD,
    PLACEMENT_RELOCATED
};

/* In an entry_stack: the label to come back to. A function that never returns has none. */
#define ENTRY_RETURN_ADDRESS (NO_ID - 1)

struct block_code {
    uint32_t start; /* an item index */

    /* The top of the stack at `start`, from the bottom up, with phis already assigned: values,
     * constants, an IR_CALL for its return label, or NO_ID for a word that nothing reads. */
    id_vec stack;

    /* At most this many more words of the function lie under `stack`, and nothing reads them. It is
     * 0 wherever IR_LEAVE can be reached. */
    uint32_t below;

    id_vec in_slots; /* the spilled values that their slots hold at `start` */
    id_vec order;    /* the block's body in the order that it runs */
};

enum spill_cause {
    SPILL_REACH,  /* `blocked` was out of reach; this value weighed least from there to the top */
    SPILL_PHI,    /* it flows to or from a spilled phi, and costs least in the same slot */
    SPILL_HEIGHT, /* the stack could pass 1,024 words */
};

struct spill {
    value_id value;
    uint32_t address; /* of its slot */
    enum spill_cause cause;
    value_id blocked;          /* for SPILL_REACH, with the next three */
    uint32_t blocked_location; /* that of the operation that needed it */
    uint32_t depth;            /* at which it lay, the top being 1 */
    uint32_t candidates;       /* values that could have been chosen */
    float weight;              /* the estimated gas of spilling it, over the length of its life */
};

struct call_site {
    value_id call;
    uint32_t item;   /* its JUMP */
    uint32_t height; /* the caller's words under the callee's entry_stack, saved slots included */
};

struct function_code {
    struct block_code *blocks; /* by block ID; NULL for a function that nothing reaches */
    value_id return_address;   /* its IR_RETURN_ADDRESS, listed nowhere; or NO_ID */
    id_vec entry_stack;        /* from the bottom up: parameter indices and ENTRY_RETURN_ADDRESS */

    uint32_t component; /* of the call graph; its functions are adjacent in program.bottom_up */

    VEC(struct spill) spills;
    uint32_t frame_address; /* its slots are frame_slots consecutive words from here */
    uint32_t frame_slots;
    VEC(struct call_site) calls;
    uint32_t height;       /* the most words of its own, its entry_stack included */
    uint32_t total_height; /* with its callees', counting no call within its own component */
};

enum access_kind {
    ACCESS_VALUE, /* `value` goes to its own slot, or comes from it; a phi is stored on its edges */
    ACCESS_SAVE,  /* `value` is loaded before a recursive call, or stored back after it */
};

/* One MLOAD or MSTORE with ROLE_SLOT. The item before it pushes `address`. It is never shared. */
struct slot_access {
    enum access_kind kind;
    function_id function;
    block_id block;
    value_id value; /* a value of `function`, or a constant */
    uint32_t address;
};

struct code {
    struct assembly assembly;
    function_id *item_function;      /* by item: the function that it was first emitted for */
    block_id *item_block;            /* by item: likewise; an edge's code counts to its source */
    struct function_code *functions; /* by function ID */
    VEC(struct slot_access) accesses;

    enum placement placement;
    struct safety safety;
    uint32_t region_address; /* all slots lie in these bytes */
    uint32_t region_size;
    uint32_t heap_shift;      /* the base of CONSTANT_HEAP_SHIFT */
    uint32_t relocation_size; /* the base of CONSTANT_RELOCATION */
};

#endif
