/* opcode.h - one table of facts for EVM opcodes, assembly items and IR operations. */
#ifndef EVMSPILL_EVM_OPCODE_H
#define EVMSPILL_EVM_OPCODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum evm_version {
    EVM_LONDON,
    EVM_PARIS,
    EVM_SHANGHAI,
    EVM_CANCUN,
    EVM_PRAGUE,
    EVM_OSAKA,
    EVM_AMSTERDAM,
    EVM_VERSION_COUNT,
};

enum {
    EVM_REACH = 16,           /* of DUP16 and SWAP16 */
    EVM_EXTENDED_REACH = 235, /* of EIP-8024's DUPN and SWAPN */
    EVM_STACK_LIMIT = 1024,
    EVM_CODE_LIMIT = 24576,
    EVM_INITCODE_LIMIT = 49152,
};

/* What an operation reads or writes, beside the stack. */
enum state {
    STATE_MEMORY = 1 << 0,
    STATE_STORAGE = 1 << 1,
    STATE_TRANSIENT = 1 << 2,
    STATE_WORLD = 1 << 3, /* balances, code, and the fields of the block */
    STATE_RETURNDATA = 1 << 4,
    STATE_ORDER = 1 << 5, /* written by what must stay in order: logs, calls, GAS */
    STATE_ALL = (1 << 6) - 1,
    STATE_LASTING = STATE_STORAGE | STATE_TRANSIENT | STATE_WORLD | STATE_ORDER,
};

enum trait {
    TRAIT_ARITHMETIC = 1 << 0, /* a function of its operands, known to fold_op() */
    TRAIT_INVARIANT = 1 << 1,  /* a function of its operands throughout one call frame */
    TRAIT_HALTS = 1 << 2,
    TRAIT_KEPT = 1 << 3, /* stays even if nothing uses its result or what it writes */
};

enum op {
#define OP(name, byte, ...) OP_##name = (byte),
#include "evm/opcodes.def"
#undef OP

    /* Assembly items; asm/assembly.h gives their arguments. */
    ITEM_LABEL = 0x100,
    ITEM_PUSH,
    ITEM_PUSH_LABEL,
    ITEM_PUSH_SUB_LABEL,
    ITEM_PUSH_ERROR_LABEL,
    ITEM_PUSH_TABLE,
    ITEM_PUSH_SUB_OFFSET,
    ITEM_PUSH_SUB_SIZE,
    ITEM_PUSH_DATA,
    ITEM_PUSH_PROGRAM_SIZE,
    ITEM_PUSH_LIBRARY,
    ITEM_PUSH_IMMUTABLE,
    ITEM_PUSH_DEPLOY_ADDRESS, /* in the IR too */
    ITEM_ASSIGN_IMMUTABLE,    /* in the IR too */
    ITEM_DUPX,
    ITEM_SWAPX,
    ITEM_MEMORYGUARD,
    ITEM_UNSAFEASM,
    ITEM_VERBATIM,

    /* IR operations; ir/ir.h gives their operands. */
    IR_PARAM,
    IR_PHI,
    IR_CALL,
    IR_RESULT,
    IR_MARK,
    IR_COPY,
    IR_RETURN_ADDRESS,
    IR_GOTO,
    IR_BRANCH,
    IR_TABLE,
    IR_LEAVE,
    IR_UNREACHABLE,
    OP_COUNT,
};

struct op_info {
    const char *name; /* as in solc's JSON; NULL for a byte that is no opcode */
    uint8_t inputs;
    uint8_t outputs;
    uint16_t gas;   /* the least that it costs */
    uint8_t since;  /* enum evm_version */
    uint8_t traits; /* enum trait */
    uint8_t reads;  /* enum state */
    uint8_t writes; /* enum state */
};

extern const struct op_info op_table[OP_COUNT];
extern const char *const evm_version_names[EVM_VERSION_COUNT];

static inline bool op_has(enum op op, unsigned traits)
{
    return (op_table[op].traits & traits) != 0;
}

/* Whether equal operands always give an equal result, with no other effect. */
static inline bool op_is_pure(enum op op)
{
    return op_has(op, TRAIT_ARITHMETIC | TRAIT_INVARIANT);
}

/* The operation that gives the same with the top two operands exchanged, or OP_COUNT. */
enum op op_commuted(enum op op);

#endif
