#include "map/statements.h"

#include "map/nearby.h"

enum {
    MAX_MENTIONS = 32,   /* that are searched for an assignment */
    MAX_DISTANCE = 256,  /* in items, from a load to its consumer */
    FOLLOWED_WORDS = 64, /* on top of the stack */
};

/* Where the source assigns a value to a variable. */
static uint32_t assignment_of(const struct function *fn, value_id value)
{
    uint32_t mentions[MAX_MENTIONS] = {ir_instr(fn, value)->debug};
    uint32_t count = mentions[0] != NO_ID;

    for (uint32_t i = 0; i < count; i++) {
        const struct debug_value *debug = &fn->program->debug_values.at[mentions[i]];

        if (debug->kind == DEBUG_WRITE && is_shown_location(fn->program, debug->location))
            return debug->location;
        if (debug->kind == DEBUG_UNION && count + 2 <= MAX_MENTIONS) {
            mentions[count++] = debug->left;
            mentions[count++] = debug->right;
        }
    }
    return NO_ID;
}

/* A phi or a parameter has the location of a whole block or function. */
static uint32_t definition_of(const struct function *fn, value_id value)
{
    while (ir_op(fn, value) == IR_COPY)
        value = ir_instr(fn, value)->args[0];
    const enum op op = ir_op(fn, value);
    if (ir_is_constant(value) || op == IR_PHI || op == IR_PARAM || op == IR_RETURN_ADDRESS)
        return NO_ID;
    const uint32_t own = ir_instr(fn, value)->location;
    return is_shown_location(fn->program, own) ? own : assignment_of(fn, value);
}

static uint64_t use_key(block_id block, value_id value, struct source_range range)
{
    return hash_bytes(hash_mix(block, value), &range, sizeof range);
}

static bool is_helpers(const struct function *fn, value_id value)
{
    return !ir_is_constant(value) && ir_op(fn, value) != IR_PHI && ir_op(fn, value) != IR_PARAM &&
           !is_shown_location(fn->program, ir_instr(fn, value)->location);
}

/* A helper's result serves the first code that uses it. */
static void pass_to_operands(struct statements *statements, value_id value)
{
    const struct function *fn = statements->fn;
    const struct instr *instr = ir_instr(fn, value);
    const uint32_t own = definition_of(fn, value);

    if (own != NO_ID)
        statements->of_value[value] = own;
    for (uint32_t i = 0; statements->of_value[value] != NO_ID && i < instr->arg_count; i++)
        if (is_helpers(fn, instr->args[i]))
            statements->of_value[instr->args[i]] = statements->of_value[value];
}

/* What a helper only checks serves the same code as the result that it checks. */
static void take_from_operands(struct statements *statements, value_id value, struct arena *arena)
{
    const struct function *fn = statements->fn;
    const struct instr *instr = ir_instr(fn, value);
    const struct source_range range = ir_location(fn->program, instr->location).range;

    for (uint32_t i = 0; is_helpers(fn, value) && i < instr->arg_count; i++) {
        const value_id operand = instr->args[i];

        if (statements->of_value[value] == NO_ID && is_helpers(fn, operand) &&
            ir_location(fn->program, ir_instr(fn, operand)->location).range.source ==
                range.source &&
            ir_instr(fn, operand)->block == instr->block)
            statements->of_value[value] = statements->of_value[operand];
        if (!ir_is_constant(operand))
            table_add(arena, &statements->uses, use_key(instr->block, operand, range), value);
    }
}

struct statements find_statements(const struct function *fn, struct arena *arena)
{
    struct statements statements = {fn, .of_value = arena_filled(arena, fn->instrs.count, NO_ID)};

    for (uint32_t i = fn->order.count; i-- > 0;) {
        const struct block *block = ir_block(fn, fn->order.at[i]);

        for (uint32_t k = block->body.count + 1; k-- > 0;)
            pass_to_operands(&statements, ir_listed(block, k));
    }
    VEC_EACH (id, &fn->order)
        for (uint32_t k = 0; k <= ir_block(fn, *id)->body.count; k++)
            take_from_operands(&statements, ir_listed(ir_block(fn, *id), k), arena);
    return statements;
}

struct source_range range_of_store(const struct statements *statements,
                                   const struct slot_access *access)
{
    const struct function *fn = statements->fn;
    value_id value = access->value;

    if (ir_op(fn, value) == IR_PHI) {
        const struct instr *phi = ir_instr(fn, value);
        const uint32_t edge = id_vec_find(&ir_block(fn, phi->block)->preds, access->block);

        value = edge != NO_ID ? phi->args[edge] : value;
    }
    return access->kind == ACCESS_SAVE ? NO_RANGE
                                       : ir_location(fn->program, definition_of(fn, value)).range;
}

/* `copies` has a bit for each depth that holds the word. */
static uint64_t shuffle(uint64_t copies, bool swaps, uint32_t depth)
{
    const uint32_t deep = depth - 1 + swaps;
    const uint64_t held = deep < FOLLOWED_WORDS ? copies >> deep & 1 : 0;

    if (!swaps)
        return copies << 1 | held;
    if (held == (copies & 1))
        return copies;
    return copies ^ 1 ^ (deep < FOLLOWED_WORDS ? (uint64_t)1 << deep : 0);
}

/* The words that an item takes. A call takes those that its callee is entered with. */
static uint32_t words_taken(const struct code *code, const struct function *fn, uint32_t item)
{
    const struct item *taker = &code->assembly.items.at[item];

    if (taker->op == OP_JUMP && taker->jump == JUMP_IN)
        VEC_EACH (site, &code->functions[fn->id].calls)
            if (site->item == item)
                return 1 + code->functions[ir_instr(fn, site->call)->aux].entry_stack.count;
    return op_table[taker->op].inputs;
}

/* Follows a loaded word as far as the next label or jump. NULL if nothing consumes it there. */
static const struct item *consumer_of(const struct code *code, const struct function *fn,
                                      uint32_t load)
{
    const item_vec *items = &code->assembly.items;
    uint64_t copies = 1;

    for (uint32_t i = load + 1; copies != 0 && i < MIN_OF(items->count, load + MAX_DISTANCE); i++) {
        const struct item *item = &items->at[i];
        const uint32_t taken = MIN_OF(words_taken(code, fn, i), FOLLOWED_WORDS - 1U);

        if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
            copies = shuffle(copies, item->op >= OP_SWAP1, (item->op - OP_DUP1) % EVM_REACH + 1U);
        else if (item->op == OP_DUPN || item->op == OP_SWAPN)
            copies = shuffle(copies, item->op == OP_SWAPN, item->arg);
        else if (copies >> taken << taken != copies && item->op != OP_POP &&
                 item->role != ROLE_SLOT)
            return item->jump == JUMP_OUT ? NULL : item;
        else if (item->op == ITEM_LABEL || item->op == OP_JUMP)
            break;
        else
            copies = copies >> taken << op_table[item->op].outputs;
    }
    return NULL;
}

struct source_range range_of_load(const struct statements *statements, const struct code *code,
                                  uint32_t item)
{
    const struct program *program = statements->fn->program;
    const struct slot_access *access = &code->accesses.at[code->assembly.items.at[item].arg];
    const struct item *consumer =
        access->kind == ACCESS_SAVE ? NULL : consumer_of(code, statements->fn, item);
    uint32_t location = NO_ID;
    uint32_t cursor = 0;

    if (consumer == NULL)
        return NO_RANGE;
    if (is_shown_range(program, consumer->range))
        return consumer->range;
    const uint64_t key = use_key(access->block, access->value, consumer->range);
    for (value_id user; (user = table_probe(&statements->uses, key, &cursor)) != NO_ID;) {
        if (location != NO_ID && location != statements->of_value[user])
            return NO_RANGE;
        location = statements->of_value[user];
    }
    return ir_location(program, location).range;
}
