/* What an operation means, beside its arithmetic and what evm/opcodes.def says that it touches. */
#include "evm/assumptions.h"
#include "prove/walk.h"

enum {
    ADDRESS_BITS = 160,
    CODE_BITS = 32 /* the assembler writes no wider offset or size */
};

bool is_event(enum op op)
{
    return op != IR_MARK &&
           (op_has(op, TRAIT_HALTS | TRAIT_KEPT) || (op_table[op].writes & STATE_ORDER) != 0 ||
            op == ITEM_ASSIGN_IMMUTABLE || op == ITEM_VERBATIM || op == IR_LEAVE ||
            op == IR_UNREACHABLE);
}

/* The opcode that gives a pair its result. */
static enum op last_opcode(enum op op)
{
    return op_is_pair(op) ? op_table[op].second : op;
}

unsigned result_bits(struct simulation *sim, enum op op)
{
    switch (last_opcode(op)) {
    case OP_ADDRESS:
    case OP_ORIGIN:
    case OP_CALLER:
    case OP_COINBASE:
    case OP_CREATE:
    case OP_CREATE2:
    case ITEM_PUSH_DEPLOY_ADDRESS:
        return ADDRESS_BITS;
    case OP_CALLDATASIZE:
    case OP_CODESIZE:
    case OP_EXTCODESIZE:
    case OP_RETURNDATASIZE:
    case OP_MSIZE:
    case OP_GAS:
        sim->premises |= PREMISE_GAS;
        return GAS_BITS;
    case OP_CALL:
    case OP_CALLCODE:
    case OP_DELEGATECALL:
    case OP_STATICCALL:
    case OP_ISZERO:
        return 1;
    default:
        return WORD_BITS;
    }
}

/* Every kind but a number is an unknown that the assembler or the deployment fixes, once for all
 * the steps. */
static term term_of_constant(struct simulation *sim, const struct constant *known)
{
    struct terms *terms = sim->terms;
    const bool may_shift = sim->fn[BEFORE]->program->memory_safe && !sim->step->relocates;

    if (known->kind == CONSTANT_NUMBER || (known->kind == CONSTANT_HEAP_SHIFT && !may_shift))
        return term_number(terms, known->number);
    const bool is_shift = known->kind == CONSTANT_HEAP_SHIFT || known->kind == CONSTANT_RELOCATION;
    const unsigned bits = is_shift ? word_bit_length(word_of(MAX_REGION_BYTES / WORD_BYTES - 1))
                          : known->kind == CONSTANT_LIBRARY   ? ADDRESS_BITS
                          : known->kind == CONSTANT_IMMUTABLE ? WORD_BITS
                                                              : CODE_BITS;
    const term name = term_small(terms, (uint64_t)known->index * CONSTANT_KINDS + known->kind);
    const term unknown = term_apply(terms, ITEM_PUSH, bits, 1, &name);

    return is_shift
               ? term_offset(terms, term_scale(terms, unknown, word_of(WORD_BYTES)), known->number)
               : unknown;
}

term constant_term(struct simulation *sim, const struct program *program, value_id constant)
{
    return term_of_constant(sim, ir_constant_of(program, constant));
}

term shift_term(struct simulation *sim, enum constant_kind kind)
{
    return term_of_constant(sim, &(struct constant){.kind = kind});
}

bool looks_like_exhaustion(const struct action *halt)
{
    return halt->instr->op == OP_INVALID ||
           (halt->instr->op == OP_REVERT && term_is(halt->args[1], 0));
}

term pure_term(struct simulation *sim, enum op op, const term *args)
{
    if (op == OP_CALLDATALOAD && args[0] == pure_term(sim, OP_CALLDATASIZE, NULL))
        return term_small(sim->terms, 0);
    return op_has(op, TRAIT_ARITHMETIC)
               ? term_operation(sim->terms, op, args)
               : term_apply(sim->terms, op, result_bits(sim, op), op_table[op].inputs, args);
}

term seen_bits(struct simulation *sim, enum op op, uint32_t index, term operand)
{
    switch (op) {
    case OP_MSTORE8:
        return index == 1 ? term_slice(sim->terms, operand, 0, 8) : operand;
    case OP_CALL:
    case OP_CALLCODE:
    case OP_DELEGATECALL:
    case OP_STATICCALL:
        return index == 1 ? term_slice(sim->terms, operand, 0, ADDRESS_BITS) : operand;
    case OP_BALANCE:
    case OP_EXTCODESIZE:
    case OP_EXTCODECOPY:
    case OP_EXTCODEHASH:
    case OP_SELFDESTRUCT:
    case IR_GAS_CALL:
    case IR_GAS_CALLCODE:
    case IR_GAS_DELEGATECALL:
    case IR_GAS_STATICCALL:
    case IR_EXTCODESIZE_ISZERO:
        return index == 0 ? term_slice(sim->terms, operand, 0, ADDRESS_BITS) : operand;
    default:
        return operand;
    }
}
