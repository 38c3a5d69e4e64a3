/* opcode.h - one table of facts for EVM opcodes, assembly items and IR operations.
 *
 * What a pass must respect, beyond the order of reads and writes:
 *
 *   - A reading of the gas is a fence. OP_GAS reads and writes memory, storage and the world, so
 *     no load is forwarded, moved or merged over it, no store is dropped for one beyond it, and two
 *     readings never merge. Calls pass the gas on, so they are readings too, but only for moving.
 *   - Readings write STATE_GAS, which is read by what costs much and would else be free to cross
 *     one: EXP, SLOAD, TLOAD and every IR_CALL. So op_is_pure() does not let an instruction move,
 *     or merge with an equal one: ask is_movable(). Nor may a loop move across a reading.
 *   - Bundlers (ERC-7562) ban the opcodes that read STATE_WORLD. None may run on a path where the
 *     input does not run it, not even on one that then reverts.
 *   - Bundlers also want GAS directly before its call, and ISZERO directly after EXTCODESIZE. Each
 *     such pair of the input is one IR operation, which emits both opcodes. A call that is paired
 *     has no gas operand, so its others are one place lower: find them by memory_uses(). */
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
    EVM_EXCHANGE_SUM = 30, /* the most that the two depths of an EXCHANGE add up to */
};

static inline uint32_t greatest_reach(enum evm_version version)
{
    return version >= EVM_AMSTERDAM ? EVM_EXTENDED_REACH : EVM_REACH;
}

/* In bytes: EIP-170 for runtime code and EIP-3860 for creation code, which EIP-7954 raises. */
static inline uint32_t code_size_limit(enum evm_version version, bool is_runtime)
{
    return (version >= EVM_AMSTERDAM ? 0x10000U : 0x6000U) * (is_runtime ? 1 : 2);
}

/* The gas of one byte: runtime code is state (EIP-8037), and creation code is call data. */
static inline uint32_t code_byte_gas(enum evm_version version, bool is_runtime)
{
    if (!is_runtime)
        return 16;
    return version >= EVM_AMSTERDAM ? 1530 : 200;
}

/* A jump table is one word of packed labels. Up to 16 take 16 bits each, and are picked by a shift.
 * More take a byte each, and are picked by BYTE. */
enum {
    TABLE_ENTRY_BITS = 16,
    TABLE_MAX_WIDE_ENTRIES = 16,
    TABLE_MAX_ENTRIES = 32,
    TABLE_MAX_UNIT = 16 /* the bytes of code that a step of a byte's value stands for */
};

static inline bool is_byte_table(uint32_t entries)
{
    return entries > TABLE_MAX_WIDE_ENTRIES;
}

/* What the operand that picks an entry grows by from each to the next. */
static inline uint32_t table_stride(uint32_t entries)
{
    return is_byte_table(entries) ? 1 : TABLE_ENTRY_BITS;
}

/* What an operation reads or writes, beside the stack. */
enum state {
    STATE_MEMORY = 1 << 0,
    STATE_STORAGE = 1 << 1,
    STATE_TRANSIENT = 1 << 2,
    STATE_WORLD = 1 << 3, /* balances, code, and the fields of the block */
    STATE_RETURNDATA = 1 << 4,
    STATE_ORDER = 1 << 5, /* written by what must stay in order: logs, calls, GAS */
    STATE_GAS = 1 << 6,   /* written by what reads the gas left, and read by what must not cross */
    STATE_KINDS = 7,
    STATE_ALL = (1 << STATE_KINDS) - 1,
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
    ITEM_VERBATIM, /* in the IR too */

    /* IR operations; ir/ir.h gives their operands. */
    IR_PARAM,
    IR_PHI,
    IR_CALL,
    IR_RESULT,
    IR_MARK,
    IR_COPY,
    IR_RETURN_ADDRESS,
    IR_GAS_CALL, /* the first of the pairs */
    IR_GAS_CALLCODE,
    IR_GAS_DELEGATECALL,
    IR_GAS_STATICCALL,
    IR_EXTCODESIZE_ISZERO, /* the last */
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
    uint8_t first;  /* of a pair: its two opcodes */
    uint8_t second;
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

static inline bool op_is_terminator(enum op op)
{
    return op >= IR_GOTO || op_has(op, TRAIT_HALTS);
}

static inline bool op_is_pair(enum op op)
{
    return op >= IR_GAS_CALL && op <= IR_EXTCODESIZE_ISZERO;
}

/* Whether it is one of the opcodes of EIP-8024, whose depths are an immediate byte. */
static inline bool op_has_depths(enum op op)
{
    return op >= OP_DUPN && op <= OP_EXCHANGE;
}

/* EXCHANGE has the effect of SWAPnear, SWAPfar, SWAPnear. */
struct exchange_depths {
    uint32_t near;
    uint32_t far;
};

static inline bool is_exchange(struct exchange_depths depths)
{
    return depths.near > 0 && depths.near < depths.far && depths.far < EVM_EXCHANGE_SUM &&
           depths.near + depths.far <= EVM_EXCHANGE_SUM;
}

/* The bytes that follow an opcode as its operand. */
static inline unsigned op_immediate_size(uint8_t opcode)
{
    if (opcode >= OP_PUSH1 && opcode <= OP_PUSH32)
        return opcode - OP_PUSH0;
    return op_has_depths(opcode);
}

/* The pair that is made of these two opcodes, or OP_COUNT. */
enum op op_paired(enum op first, enum op second);

/* The operation that gives the same with the top two operands exchanged, or OP_COUNT. */
static inline enum op op_commuted(enum op op)
{
    switch (op) {
    case OP_ADD:
    case OP_MUL:
    case OP_ADDMOD:
    case OP_MULMOD:
    case OP_EQ:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return op;
    case OP_LT:
        return OP_GT;
    case OP_GT:
        return OP_LT;
    case OP_SLT:
        return OP_SGT;
    case OP_SGT:
        return OP_SLT;
    default:
        return OP_COUNT;
    }
}

#endif
