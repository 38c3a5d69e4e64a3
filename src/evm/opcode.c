#include "evm/opcode.h"

#define PAIR(first, second, inputs, gas, reads, writes)                                            \
    {                                                                                              \
#first "-" #second, inputs, 1, gas, EVM_LONDON, 0, reads, writes, OP_##first, OP_##second  \
    }

const struct op_info op_table[OP_COUNT] = {
#define OP(name, byte, inputs, outputs, gas, since, traits, reads, writes)                         \
    [byte] = {#name, inputs, outputs, gas, EVM_##since, traits, reads, writes, 0, 0},
#include "evm/opcodes.def"
#undef OP
    [ITEM_LABEL] = {.name = "tag", .gas = 1},
    [ITEM_PUSH] = {.name = "PUSH", .outputs = 1, .gas = 3},
    [ITEM_PUSH_LABEL] = {.name = "PUSH [tag]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_SUB_LABEL] = {.name = "PUSH [tag]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_ERROR_LABEL] = {.name = "PUSH [ErrorTag]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_TABLE] = {.name = "PUSH [table]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_SUB_OFFSET] = {.name = "PUSH [$]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_SUB_SIZE] = {.name = "PUSH #[$]", .outputs = 1, .gas = 3},
    [ITEM_PUSH_DATA] = {.name = "PUSH data", .outputs = 1, .gas = 3},
    [ITEM_PUSH_PROGRAM_SIZE] = {.name = "PUSHSIZE", .outputs = 1, .gas = 3},
    [ITEM_PUSH_LIBRARY] = {.name = "PUSHLIB", .outputs = 1, .gas = 3},
    [ITEM_PUSH_IMMUTABLE] = {.name = "PUSHIMMUTABLE", .outputs = 1, .gas = 3},
    [ITEM_PUSH_DEPLOY_ADDRESS] = {.name = "PUSHDEPLOYADDRESS",
                                  .outputs = 1,
                                  .gas = 3,
                                  .traits = TRAIT_KEPT},
    [ITEM_ASSIGN_IMMUTABLE] = {.name = "ASSIGNIMMUTABLE",
                               .inputs = 2,
                               .gas = 4,
                               .writes = STATE_MEMORY},
    [ITEM_DUPX] = {.name = "DUPX", .inputs = 1, .outputs = 1},
    [ITEM_SWAPX] = {.name = "SWAPX", .inputs = 1},
    [ITEM_MEMORYGUARD] = {.name = "MEMORYGUARD", .inputs = 1, .outputs = 1},
    [ITEM_UNSAFEASM] = {.name = "UNSAFEASM"},
    [ITEM_VERBATIM] = {.name = "VERBATIM",
                       .traits = TRAIT_KEPT,
                       .reads = STATE_ALL,
                       .writes = STATE_ALL},
    [IR_PARAM] = {.name = "param", .outputs = 1},
    [IR_PHI] = {.name = "phi", .outputs = 1},
    [IR_CALL] = {.name = "invoke",
                 .gas = 24,
                 .traits = TRAIT_KEPT,
                 .reads = STATE_ALL,
                 .writes = STATE_ALL},
    [IR_RESULT] = {.name = "result", .inputs = 1, .outputs = 1},
    [IR_MARK] = {.name = "mark", .traits = TRAIT_KEPT},
    [IR_COPY] = {.name = "copy", .inputs = 1, .outputs = 1},
    [IR_RETURN_ADDRESS] = {.name = "return-address", .outputs = 1},
    [IR_GAS_CALL] = PAIR(GAS, CALL, 6, 102, STATE_ALL, STATE_ALL),
    [IR_GAS_CALLCODE] = PAIR(GAS, CALLCODE, 6, 102, STATE_ALL, STATE_ALL),
    [IR_GAS_DELEGATECALL] = PAIR(GAS, DELEGATECALL, 5, 102, STATE_ALL, STATE_ALL),
    [IR_GAS_STATICCALL] =
        PAIR(GAS, STATICCALL, 5, 102, STATE_ALL, STATE_ALL & ~(STATE_STORAGE | STATE_TRANSIENT)),
    [IR_EXTCODESIZE_ISZERO] = PAIR(EXTCODESIZE, ISZERO, 1, 103, STATE_WORLD, 0),
    [IR_GOTO] = {.name = "goto"},
    [IR_BRANCH] = {.name = "branch", .inputs = 1, .gas = 13},
    [IR_TABLE] = {.name = "table", .inputs = 1, .gas = 21},
    [IR_LEAVE] = {.name = "leave", .gas = 8},
    [IR_UNREACHABLE] = {.name = "unreachable"},
};

const char *const evm_version_names[EVM_VERSION_COUNT] = {
    "london", "paris", "shanghai", "cancun", "prague", "osaka", "amsterdam",
};

enum op op_paired(enum op first, enum op second)
{
    for (enum op op = IR_GAS_CALL; op_is_pair(op); op++)
        if (op_table[op].first == first && op_table[op].second == second)
            return op;
    return OP_COUNT;
}
