#include "evm/memory_use.h"

#include "evm/word.h"

enum {
    MAX_USES = 2
};

static const struct memory_use uses[OP_COUNT][MAX_USES + 1] = {
    [OP_KECCAK256] = {{USE_READ, 0, 1, 0}},
    [OP_CALLDATACOPY] = {{USE_WRITE, 0, 2, 0}},
    [OP_CODECOPY] = {{USE_WRITE, 0, 2, 0}},
    [OP_EXTCODECOPY] = {{USE_WRITE, 1, 3, 0}},
    [OP_RETURNDATACOPY] = {{USE_WRITE, 0, 2, 0}},
    [OP_MLOAD] = {{USE_READ, 0, 0, WORD_BYTES}},
    [OP_MSTORE] = {{USE_WRITE, 0, 0, WORD_BYTES}},
    [OP_MSTORE8] = {{USE_WRITE, 0, 0, 1}},
    [OP_MCOPY] = {{USE_READ, 1, 2, 0}, {USE_WRITE, 0, 2, 0}},
    [OP_LOG0] = {{USE_READ, 0, 1, 0}},
    [OP_LOG1] = {{USE_READ, 0, 1, 0}},
    [OP_LOG2] = {{USE_READ, 0, 1, 0}},
    [OP_LOG3] = {{USE_READ, 0, 1, 0}},
    [OP_LOG4] = {{USE_READ, 0, 1, 0}},
    [OP_CREATE] = {{USE_READ, 1, 2, 0}},
    [OP_CREATE2] = {{USE_READ, 1, 2, 0}},
    [OP_CALL] = {{USE_READ, 3, 4, 0}, {USE_PARTIAL_WRITE, 5, 6, 0}},
    [OP_CALLCODE] = {{USE_READ, 3, 4, 0}, {USE_PARTIAL_WRITE, 5, 6, 0}},
    [OP_DELEGATECALL] = {{USE_READ, 2, 3, 0}, {USE_PARTIAL_WRITE, 4, 5, 0}},
    [OP_STATICCALL] = {{USE_READ, 2, 3, 0}, {USE_PARTIAL_WRITE, 4, 5, 0}},
    [IR_GAS_CALL] = {{USE_READ, 2, 3, 0}, {USE_PARTIAL_WRITE, 4, 5, 0}},
    [IR_GAS_CALLCODE] = {{USE_READ, 2, 3, 0}, {USE_PARTIAL_WRITE, 4, 5, 0}},
    [IR_GAS_DELEGATECALL] = {{USE_READ, 1, 2, 0}, {USE_PARTIAL_WRITE, 3, 4, 0}},
    [IR_GAS_STATICCALL] = {{USE_READ, 1, 2, 0}, {USE_PARTIAL_WRITE, 3, 4, 0}},
    [OP_RETURN] = {{USE_READ, 0, 1, 0}},
    [OP_REVERT] = {{USE_READ, 0, 1, 0}},
    [ITEM_ASSIGN_IMMUTABLE] = {{USE_PARTIAL_WRITE, 0, 0, 0}},
};

const struct memory_use *memory_uses(enum op op)
{
    return uses[op];
}
