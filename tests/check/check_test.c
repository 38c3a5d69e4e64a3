/* The checker accepts a schedule that is written by hand, and rejects each corruption of it.
 *
 *   f0  b0:  x = SLOAD 1; y = SLOAD 2; SSTORE 3, x; r = f1(x); goto b1        y is spilled
 *       b1:  p = phi(r, q); q = phi(y, p); c = LT p, q; branch c, b1, b2
 *       b2:  d = CALLDATALOAD 4; table d, b3, b4
 *       b3:  REVERT q, guard           b4:  goto b4
 *   f1(a):   f2(); leave a             a is spilled
 *   f2():    s = TLOAD 0; leave        s is spilled
 *
 * A corruption edits the listing below, or the claims that are made from it. */
#include <stdlib.h>
#include <string.h>

#include "../harness/unit.h"
#include "analysis/calls.h"
#include "check/check.h"

/* `N:` is label N and `@N` pushes it; `bN` starts a block and `fN` a function; a number is pushed;
 * `store` and `load` access the slot whose address is before them; `~` marks a recomputation. */
static const char listing[] =
    "f0 b0 0x2 SLOAD 0x100 store 0x1 SLOAD DUP1 0x3 SSTORE @0 SWAP1 @5 call 0: 0x100 load "
    "b1 1: DUP1 DUP3 LT SWAP1 SWAP2 SWAP1 @1 JUMPI SWAP1 "
    "b2 table 0x2 0x2 ~ADD ~CALLDATALOAD ~SHR 0xffff ~AND JUMP "
    "3: b3 0x1e0 SWAP1 REVERT "
    "b4 4: @4 JUMP "
    "f1 5: b0 0x120 store @6 @7 call 6: 0x120 load SWAP1 leave "
    "f2 7: b0 0x0 TLOAD 0x140 store leave";

enum {
    FUNCTIONS = 3
};

struct fixture {
    struct arena *arena;
    struct arena scratch;
    struct unit unit;
    struct settings settings;
    struct program program;
    struct code code;
    struct function_code functions[FUNCTIONS];
    value_id x, y, store, calls[2], r, p, q, c, s;
};

static value_id append(struct function *fn, block_id block, enum op op, value_id a, value_id b)
{
    return ir_append(fn, block, op, op_table[op].inputs, (value_id[]){a, b}, NO_ID);
}

static void build_entry(struct fixture *f, struct function *fn)
{
    struct program *program = &f->program;
    static const block_id edges[][2] = {{0, 1}, {1, 1}, {1, 2}, {2, 3}, {2, 4}, {4, 4}};

    for (int i = 0; i < 4; i++)
        ir_new_block(fn, NO_ID);
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        ir_add_edge(fn, edges[i][0], edges[i][1]);
    f->x = append(fn, 0, OP_SLOAD, ir_small(program, 1), 0);
    f->y = append(fn, 0, OP_SLOAD, ir_small(program, 2), 0);
    f->store = append(fn, 0, OP_SSTORE, ir_small(program, 3), f->x);
    f->calls[0] = ir_append(fn, 0, IR_CALL, 1, &f->x, NO_ID);
    ir_instr(fn, f->calls[0])->aux = 1;
    f->r = append(fn, 0, IR_RESULT, f->calls[0], 0);
    ir_set_terminator(fn, 0, IR_GOTO, 0, NULL, NO_ID);
    f->p = ir_new_phi(fn, 1, NO_ID);
    f->q = ir_new_phi(fn, 1, NO_ID);
    ir_rewrite(fn, f->p, IR_PHI, 2, (value_id[]){f->r, f->q});
    ir_rewrite(fn, f->q, IR_PHI, 2, (value_id[]){f->y, f->p});
    f->c = append(fn, 1, OP_LT, f->p, f->q);
    ir_set_terminator(fn, 1, IR_BRANCH, 1, &f->c, NO_ID);
    const value_id d = append(fn, 2, OP_CALLDATALOAD, ir_small(program, 4), 0);
    ir_set_terminator(fn, 2, IR_TABLE, 1, &d, NO_ID);
    const value_id guard = ir_constant(program, CONSTANT_HEAP_SHIFT, 0, word_of(0x80));
    ir_set_terminator(fn, 3, OP_REVERT, 2, (value_id[]){f->q, guard}, NO_ID);
    ir_set_terminator(fn, 4, IR_GOTO, 0, NULL, NO_ID);
}

static void build_program(struct fixture *f)
{
    struct function *entry = ir_new_function(&f->program);
    struct function *middle = ir_new_function(&f->program);
    struct function *leaf = ir_new_function(&f->program);
    const value_id a = ir_new_param(middle, NO_ID);

    build_entry(f, entry);
    f->calls[1] = ir_append(middle, 0, IR_CALL, 0, NULL, NO_ID);
    ir_instr(middle, f->calls[1])->aux = 2;
    middle->result_count = 1;
    ir_set_terminator(middle, 0, IR_LEAVE, 1, &a, NO_ID);
    f->s = append(leaf, 0, OP_TLOAD, ir_small(&f->program, 0), 0);
    ir_set_terminator(leaf, 0, IR_LEAVE, 0, NULL, NO_ID);
    VEC_EACH (fn, &f->program.functions)
        ir_canonicalise(*fn);
    analyse_calls(&f->program);
}

static void claim_function(struct fixture *f, struct function *fn)
{
    struct function_code *code = &f->functions[fn->id];

    code->blocks = ARENA_NEW(f->arena, struct block_code, fn->blocks.count);
    for (block_id block = 0; block < fn->blocks.count; block++)
        code->blocks[block].order = id_vec_copy(f->arena, &ir_block(fn, block)->body);
    code->return_address = NO_ID;
    code->height = code->total_height = fn->id == 2 ? 3 : 4;
    if (fn->id == 0)
        return;
    code->return_address = ir_new_instr(fn, 0, IR_RETURN_ADDRESS, 0, NULL, NO_ID);
    VEC_PUSH(f->arena, &code->entry_stack, ENTRY_RETURN_ADDRESS);
    VEC_PUSH(f->arena, &code->blocks[0].stack, code->return_address);
    for (uint32_t i = 0; i < fn->params.count; i++) {
        VEC_PUSH(f->arena, &code->entry_stack, i);
        VEC_PUSH(f->arena, &code->blocks[0].stack, fn->params.at[i]);
    }
}

static void claim(struct fixture *f)
{
    struct function_code *entry = &f->functions[0];

    VEC_EACH (fn, &f->program.functions)
        claim_function(f, *fn);
    entry->height = entry->total_height = 5;
    entry->blocks[0].order.at[0] = f->y;
    entry->blocks[0].order.at[1] = f->x;
    for (block_id block = 1; block <= 2; block++) {
        VEC_PUSH(f->arena, &entry->blocks[block].stack, block == 1 ? f->p : NO_ID);
        VEC_PUSH(f->arena, &entry->blocks[block].stack, f->q);
    }
    VEC_PUSH(f->arena, &entry->blocks[3].stack, f->q);
    entry->blocks[3].below = 1;
    entry->blocks[4].below = 2;
    VEC_PUSH(f->arena, &entry->spills, (struct spill){.value = f->y, .address = 0x100});
    f->code.functions = f->functions;
    VEC_EACH (id, &f->program.bottom_up)
        f->functions[*id].component = summary_of(f->program.functions.at[*id])->component;
    f->code.placement = PLACEMENT_GUARD;
    f->code.safety.guard = 0x80;
    f->code.region_address = 0x100;
    f->code.region_size = 0x60;
    f->code.heap_shift = 0x160;
}

static enum op opcode_named(const char *name)
{
    enum op op = 0;

    while (op < OP_COUNT && (op_table[op].name == NULL || strcmp(op_table[op].name, name) != 0))
        op++;
    CU_ASSERT_FATAL(op < OP_COUNT);
    return op;
}

static struct item read_item(struct fixture *f, function_id function, const char *token)
{
    struct code *code = &f->code;
    const uint32_t number = (uint32_t)strtoul(token + (token[0] == '@'), NULL, 0);

    if (strncmp(token, "0x", 2) == 0) {
        VEC_PUSH(f->arena, &code->assembly.words, word_of(number));
        return (struct item){.op = ITEM_PUSH, .arg = code->assembly.words.count - 1};
    }
    if (token[0] == '@' || token[1] == ':')
        return (struct item){.op = token[0] == '@' ? ITEM_PUSH_LABEL : ITEM_LABEL, .arg = number};
    if (strcmp(token, "store") == 0 || strcmp(token, "load") == 0) {
        VEC_PUSH(f->arena, &code->accesses,
                 (struct slot_access){.function = function,
                                      .address = VEC_LAST(&code->assembly.words).limb[0]});
        return (struct item){.op = token[0] == 's' ? OP_MSTORE : OP_MLOAD,
                             .role = ROLE_SLOT,
                             .arg = code->accesses.count - 1};
    }
    if (strcmp(token, "call") == 0) {
        VEC_PUSH(f->arena, &f->functions[function].calls,
                 (struct call_site){f->calls[function], code->assembly.items.count, function});
        return (struct item){.op = OP_JUMP, .jump = JUMP_IN};
    }
    if (strcmp(token, "leave") == 0)
        return (struct item){.op = OP_JUMP, .jump = JUMP_OUT};
    if (strcmp(token, "table") == 0)
        return (struct item){.op = ITEM_PUSH_TABLE};
    return (struct item){.op = opcode_named(token + (token[0] == '~')),
                         .role = token[0] == '~' ? ROLE_RECOMPUTE : ROLE_PROGRAM};
}

static void read_listing(struct fixture *f, char *text)
{
    struct assembly *assembly = &f->code.assembly;
    function_id function = 0;
    char *rest = NULL;

    assembly->label_count = 10;
    VEC_PUSH(f->arena, &assembly->tables, (struct label_table){0});
    VEC_PUSH(f->arena, &assembly->tables.at[0].labels, 3);
    VEC_PUSH(f->arena, &assembly->tables.at[0].labels, 4);
    for (char *token; (token = strtok_r(text, " ", &rest)) != NULL; text = NULL) {
        if (token[0] == 'f')
            function = token[1] - '0';
        else if (token[0] == 'b')
            f->functions[function].blocks[token[1] - '0'].start = assembly->items.count;
        else
            VEC_PUSH(f->arena, &assembly->items, read_item(f, function, token));
    }
}

/* The fixture, with the first `from` in its listing turned into `to`. */
static struct fixture *edited(struct arena *arena, const char *from, const char *to)
{
    struct fixture *f = ARENA_NEW(arena, struct fixture, 1);
    const char *at = strstr(listing, from);

    CU_ASSERT_FATAL(at != NULL);
    f->arena = arena;
    f->scratch.trap = arena->trap;
    f->settings = (struct settings){.reach = MIN_REACH, .evm_version = EVM_CANCUN};
    f->program = (struct program){
        .arena = arena, .scratch = &f->scratch, .unit = &f->unit, .settings = &f->settings};
    f->unit.contract = "Test";
    f->code.assembly.unit = &f->unit;
    f->program.source.guard = 0x80;
    build_program(f);
    claim(f);
    read_listing(
        f, arena_printf(arena, "%.*s%s%s", (int)(at - listing), listing, to, at + strlen(from)));
    return f;
}

static struct fixture *sound(struct arena *arena)
{
    return edited(arena, "", "");
}

static void run_checker(void *argument)
{
    const struct fixture *f = argument;

    check_code(&f->program, &f->code);
}

/* `complaint` is a part of the message, or NULL if the checker should accept. */
static void expect(struct fixture *f, const char *complaint)
{
    struct trap *trap = f->arena->trap;
    const bool accepted = trap_run(trap, run_checker, f);
    const bool right = complaint == NULL ? accepted
                                         : !accepted && trap->fault == FAULT_INTERNAL &&
                                               strstr(trap->message, complaint) != NULL;

    arena_free(&f->scratch);
    CU_assertImplementation(right, __LINE__,
                            arena_printf(f->arena, "wanted: %s; found: %s",
                                         complaint != NULL ? complaint : "no complaint",
                                         accepted ? "no complaint" : trap->message),
                            __FILE__, "", CU_FALSE);
}

static void accepts_sound_code(struct arena *arena)
{
    expect(sound(arena), NULL);
    expect(edited(arena, "DUP1 DUP3 LT", "DUP2 DUP2 GT"), NULL);
    expect(edited(arena, "0x2 0x2 ~ADD ~CALLDATALOAD", "0x4 CALLDATALOAD"), NULL);
    expect(edited(arena, "0x1e0", "0xf 0x5 ~SHL JUMPDEST"), NULL);
    expect(edited(arena, "SWAP1 REVERT", "@8 JUMP INVALID 8: SWAP1 REVERT"), NULL);
    expect(edited(arena, "0x140 store", "POP"), NULL);
}

static void rejects_wrong_operands(struct arena *arena)
{
    expect(edited(arena, "DUP1 DUP3 LT", "DUP2 DUP2 LT"),
           "block b1: item 24 (JUMPI): condition of v");
    expect(edited(arena, "DUP1 DUP3 LT", "DUP1 DUP3 GT"), "wanted v12 at depth 2");
    expect(edited(arena, "0x3 SSTORE", "0x4 SSTORE"), "= SSTORE(0x3, v5)");
    expect(edited(arena, "DUP1 0x3 SSTORE", ""), "= SSTORE(0x3, v5)");
    expect(edited(arena, "0x1e0", "0x80"), "= REVERT(v11, 0x1e0)");
    expect(edited(arena, "0x1e0", "0x0 SLOAD POP 0x1e0"), "= REVERT");
    expect(edited(arena, "0x1e0", "0x0 ~SLOAD POP 0x1e0"), "not pure");
    expect(edited(arena, "DUP1 DUP3 LT", "DUP3"), "wanted 3 words on the stack, found 2");
}

static void rejects_wrong_edges(struct arena *arena)
{
    expect(edited(arena, "SWAP1 SWAP2 SWAP1 @1", "@1"), "edge b1 to b1");
    expect(edited(arena, "JUMPI SWAP1", "JUMPI"), "edge b1 to b2");
    expect(edited(arena, "@1 JUMPI", "@3 JUMPI"), "wanted the way to item 16");
    expect(edited(arena, "SWAP1 @1 JUMPI", "@1 JUMPI"), "condition");
    expect(edited(arena, "@1 JUMPI", "@9 JUMPI"), "wanted a jump to a label");
    expect(edited(arena, "4: @4 JUMP", "4: 0x0 @4 JUMP"), "under the claimed stack");
    expect(edited(arena, "4: @4 JUMP", "4:"), "block b4");
    expect(edited(arena, "0x1e0", "8: @8 JUMP 0x1e0"), "loops and does nothing");
    expect(edited(arena, "0x140 store leave", "0x140 store"), "off the end");
}

/* The loop's test is `op` in the IR, and `test` in the code. */
static struct fixture *branching(struct arena *arena, enum op op, const char *test,
                                 const char *jump)
{
    struct fixture *f = edited(arena, "LT SWAP1 SWAP2 SWAP1 @1 JUMPI",
                               arena_printf(arena, "%s SWAP1 SWAP2 SWAP1 %s", test, jump));

    ir_instr(f->program.functions.at[0], f->c)->op = op;
    return f;
}

static void proves_inverted_branches(struct arena *arena)
{
    static const char straight[] = "@1 JUMPI";
    static const char crossed[] = "@8 JUMPI @1 JUMP 8:";

    expect(branching(arena, OP_LT, "LT ISZERO", crossed), NULL);
    expect(branching(arena, OP_EQ, "XOR", crossed), NULL);
    expect(branching(arena, OP_XOR, "EQ", crossed), NULL);
    expect(branching(arena, OP_SUB, "EQ", crossed), NULL);
    expect(branching(arena, OP_LT, "LT", crossed), "edge b1 to b1");
    expect(branching(arena, OP_LT, "LT ISZERO", straight), "edge b1 to b2");
    expect(branching(arena, OP_EQ, "XOR", straight), "edge b1 to b2");
    expect(branching(arena, OP_LT, "GT", crossed), "condition");
    expect(branching(arena, OP_LT, "LT NOT", crossed), "condition");
    expect(branching(arena, OP_ADD, "EQ", crossed), "condition");
    expect(branching(arena, OP_EQ, "POP DUP1 XOR", crossed), "condition");
}

static void rejects_wrong_tables(struct arena *arena)
{
    struct fixture *f = sound(arena);

    f->code.assembly.tables.at[0].labels.at[0] = 4;
    expect(f, "edge b2 to b3");
    f = sound(arena);
    f->code.assembly.tables.at[0].unit = 1;
    expect(f, "= table");
    expect(edited(arena, "0xffff", "0xff"), "= table");
    expect(edited(arena, "0x2 0x2", "0x2 0x3"), "= table");
}

/* The table gets too many entries for 16 bits each, and is read by `pick`. */
static struct fixture *with_byte_table(struct arena *arena, const char *pick, uint32_t unit)
{
    struct fixture *f = edited(arena, "~SHR 0xffff ~AND", pick);
    struct function *fn = f->program.functions.at[0];
    struct label_table *table = &f->code.assembly.tables.at[0];
    struct block_code *blocks = ARENA_NEW(arena, struct block_code, TABLE_MAX_ENTRIES);

    memcpy(blocks, f->functions[0].blocks, fn->blocks.count * sizeof *blocks);
    f->functions[0].blocks = blocks;
    table->unit = unit;
    while (!is_byte_table(table->labels.count)) {
        const block_id block = ir_new_block(fn, NO_ID);

        ir_set_terminator(fn, block, IR_UNREACHABLE, 0, NULL, NO_ID);
        ir_add_edge(fn, 2, block);
        blocks[block] = blocks[4];
        VEC_PUSH(arena, &table->labels, 4);
    }
    ir_canonicalise(fn);
    return f;
}

static void holds_tables_of_bytes_to_their_unit(struct arena *arena)
{
    expect(with_byte_table(arena, "~BYTE", 1), NULL);
    expect(with_byte_table(arena, "~BYTE 0x2 ~SHL", 4), NULL);
    expect(with_byte_table(arena, "~BYTE", 2), "= table");
    expect(with_byte_table(arena, "~BYTE 0x2 ~SHL", 2), "= table");
    expect(with_byte_table(arena, "SWAP1 ~BYTE", 1), "= table");
    expect(with_byte_table(arena, "~SHR 0xffff ~AND", 1), "= table");
}

static void rejects_clobbered_slots(struct arena *arena)
{
    expect(edited(arena, "0x140 store", "0x120 store"), "function f1");
    expect(edited(arena, "0x140 store", "0x100 store"), "found a word that a call overwrote");
    expect(edited(arena, "0x3 SSTORE", "0x3 SSTORE DUP1 0x100 store"), "wanted v6 at depth 1");
    expect(edited(arena, "0x100 load", "0x120 load"), "found an unknown word");
    expect(edited(arena, "0x140 store", "0x160 store"), "the placement frees");
    expect(edited(arena, "0x140 store", "0x130 store"), "0x130 is no slot");

    struct fixture *f = sound(arena);
    VEC_LAST(&f->code.accesses).function = 1;
    expect(f, "claimed for f1");
    f = edited(arena, "0x140 store", "0x100 store");
    VEC_LAST(&f->code.accesses).address = 0x140;
    expect(f, "wanted the slot address 0x140, found 0x100");
}

static struct fixture *claiming_slot(struct arena *arena, const char *from, const char *to)
{
    struct fixture *f = edited(arena, from, to);

    VEC_PUSH(arena, &f->functions[0].blocks[1].in_slots, f->y);
    return f;
}

static void proves_claimed_slots(struct arena *arena)
{
    expect(claiming_slot(arena, "", ""), NULL);
    expect(claiming_slot(arena, "@1 JUMPI", "DUP1 0x100 store @1 JUMPI"),
           "wanted v6 in the slot at 0x100, found v12");
}

/* f1 calls itself in place of f2. */
static struct fixture *recursive(struct arena *arena, const char *code)
{
    struct fixture *f = edited(arena, "@6 @7 call 6: 0x120 load", code);
    struct function *fn = f->program.functions.at[1];

    ir_rewrite(fn, f->calls[1], IR_CALL, 1, fn->params.at);
    ir_instr(fn, f->calls[1])->aux = 1;
    ir_instr(fn, f->calls[1])->height = 2;
    analyse_calls(&f->program);
    f->functions[1].calls.at[0].height = 2;
    f->functions[1].height = f->functions[1].total_height = 5;
    return f;
}

static void recursion_must_save_slots(struct arena *arena)
{
    expect(recursive(arena, "0x120 load @6 DUP2 @5 call 6: POP"), NULL);
    expect(recursive(arena, "@6 0x120 load @5 call 6: POP 0x120 load"), "a call overwrote");
}

static void recursion_holds_no_more_than_the_input(struct arena *arena)
{
    struct fixture *f = recursive(arena, "0x120 load @6 DUP2 @5 call 6: POP");

    ir_instr(f->program.functions.at[1], f->calls[1])->height = 1;
    edit_summary(f->program.functions.at[1])->reaches_recursion = false;
    expect(f, "holds 2 words, the input only 1");
}

static void rejects_wrong_calls(struct arena *arena)
{
    expect(edited(arena, "@0 SWAP1 @5", "@0 @5"), "argument 0");
    expect(edited(arena, "@0 SWAP1 @5", "@0 SWAP1 @7"), "the entry of f1");
    expect(edited(arena, "@0 SWAP1 @5", "@1 SWAP1 @5"), "the label after the jump");
    expect(edited(arena, "5: b0", "5: POP b0"), "the entry of f1");
    expect(edited(arena, "SWAP1 leave", "0x0 SWAP2 leave"), "wanted 1 words at the return");
    expect(edited(arena, "0x120 load SWAP1", "0x0 SWAP1"), "result 0");
    expect(edited(arena, "SWAP1 leave", "leave"), "= leave");
    expect(edited(arena, "f0 b0", "f0 STOP b0"), "does not start at item 0");
}

static void rejects_wrong_orders(struct arena *arena)
{
    struct fixture *f = sound(arena);
    id_vec *order = &f->functions[0].blocks[0].order;

    order->at[0] = f->x;
    expect(f, "repeats");
    order->at[0] = f->c;
    expect(f, "lacks v6");
    order->at[0] = f->store;
    order->at[2] = f->y;
    expect(f, "v7 (SSTORE) runs before v5 (SLOAD)");
    order->at[0] = f->x;
    order->at[1] = f->store;
    expect(f, "v7 (SSTORE) runs before v6 (SLOAD)");
    order->count--;
    expect(f, "its order has 4");
}

/* Leaves the functions' own summaries stale, which must not matter to the checker. */
static void make_leaf_halt(struct fixture *f)
{
    ir_set_terminator(f->program.functions.at[2], 0, OP_INVALID, 0, NULL, NO_ID);
    VEC_LAST(&f->code.assembly.items) = (struct item){.op = OP_INVALID};
}

/* A callee that writes nothing may still revert, which a store under STATICCALL must not forestall.
 */
static void keeps_writes_beside_calls_that_halt(struct arena *arena)
{
    for (int halts = 0; halts < 2; halts++) {
        struct fixture *f = edited(
            arena, "DUP1 0x3 SSTORE @0 SWAP1 @5 call 0:", "@0 DUP2 @5 call 0: SWAP1 0x3 SSTORE");
        value_id *order = f->functions[0].blocks[0].order.at;

        order[2] = f->calls[0];
        order[3] = f->r;
        order[4] = f->store;
        f->functions[0].calls.at[0].height = 1;
        if (halts)
            make_leaf_halt(f);
        expect(f, halts ? "v8 (invoke) runs before v7 (SSTORE)" : NULL);
    }
}

/* The load of x has become `op` on zeros, and the code has `code` in its place. */
static struct fixture *computing_x(struct arena *arena, enum op op, const char *code)
{
    struct fixture *f = edited(arena, "0x1 SLOAD", code);
    const value_id zero = ir_small(&f->program, 0);

    ir_rewrite(f->program.functions.at[0], f->x, op, op_table[op].inputs,
               (value_id[]){zero, zero, zero, zero, zero, zero});
    return f;
}

static void keeps_pairs_together(struct arena *arena)
{
    expect(computing_x(arena, IR_EXTCODESIZE_ISZERO, "0x0 EXTCODESIZE ISZERO"), NULL);
    expect(computing_x(arena, IR_EXTCODESIZE_ISZERO, "0x0 EXTCODESIZE JUMPDEST ISZERO"),
           "= EXTCODESIZE-ISZERO(0x0)");
    expect(computing_x(arena, IR_EXTCODESIZE_ISZERO, "0x1 EXTCODESIZE ISZERO"),
           "= EXTCODESIZE-ISZERO(0x0)");
    for (int parted = 0; parted < 2; parted++) {
        struct fixture *f = edited(arena, "0x2 SLOAD",
                                   parted ? "0x0 DUP1 DUP1 DUP1 DUP1 GAS JUMPDEST STATICCALL"
                                          : "0x0 DUP1 DUP1 DUP1 DUP1 GAS STATICCALL");
        struct function *fn = f->program.functions.at[0];
        const value_id zero = ir_small(&f->program, 0);

        ir_rewrite(fn, f->y, IR_GAS_STATICCALL, 5, (value_id[]){zero, zero, zero, zero, zero});
        ir_block(fn, 0)->body.at[0] = f->y;
        ir_block(fn, 0)->body.at[1] = f->x;
        expect(f, parted ? "= GAS-STATICCALL" : "claims a height of 5, and holds 6");
        f->functions[0].height = f->functions[0].total_height = 6;
        expect(f, parted ? "= GAS-STATICCALL" : NULL);
    }
}

/* The code runs y before x, against the order of the body. */
static void nothing_dear_crosses_a_reading(struct arena *arena)
{
    static const enum op dear[] = {OP_SLOAD,     OP_TLOAD,   OP_EXP, OP_MLOAD,
                                   OP_KECCAK256, OP_BALANCE, OP_GAS};

    expect(computing_x(arena, OP_GAS, "GAS"), "v5 (GAS)");
    for (size_t i = 0; i < COUNT_OF(dear); i++) {
        struct fixture *f = computing_x(arena, dear[i], "");

        ir_rewrite(f->program.functions.at[0], f->y, OP_GAS, 0, NULL);
        expect(f, "v6 (GAS) runs before v5");
    }
    expect(edited(arena, "0x1e0", "0x1 0x1e0 ~EXP"), "among the readings of the gas");
}

static void rejects_slots_after_overruns(struct arena *arena)
{
    struct fixture *f = sound(arena);
    struct function *const *fns = f->program.functions.at;

    ir_instr(fns[0], f->c)->flags = INSTR_OVERRUNS;
    expect(f, NULL);
    ir_instr(fns[2], f->s)->flags = INSTR_OVERRUNS;
    expect(f, "a slot is accessed after an access that may run past the guard");
    ir_instr(fns[2], f->s)->flags = 0;
    ir_instr(fns[0], f->store)->flags = INSTR_OVERRUNS;
    expect(f, "a function with slots is called after");
    f = edited(arena, "0x140 store", "POP");
    ir_instr(f->program.functions.at[2], f->s)->flags = INSTR_OVERRUNS;
    expect(f, "it returns after");
    f = edited(arena, "0x1e0", "DUP1 0x100 store 0x1e0");
    ir_instr(f->program.functions.at[0], f->c)->flags = INSTR_OVERRUNS;
    expect(f, "block b3");
}

static void rejects_illegal_items(struct arena *arena)
{
    struct fixture *f = sound(arena);

    f->settings.evm_version = EVM_SHANGHAI;
    expect(f, "(TLOAD): shanghai lacks this opcode");
    expect(edited(arena, "REVERT", "REVERT DUP4 SWAP4"), NULL);
    expect(edited(arena, "REVERT", "REVERT DUP5"), "past the reach of 4");
    expect(edited(arena, "REVERT", "REVERT SWAP5"), "past the reach of 4");
    expect(edited(arena, "REVERT", "REVERT DUPX"), "no place in emitted code");
    expect(edited(arena, "REVERT", "REVERT 1:"), "defines label 1 too");
    f = sound(arena);
    f->program.source.has_deploy_address = true;
    expect(f, "PUSHDEPLOYADDRESS");
}

static void rejects_wrong_placements(struct arena *arena)
{
    struct fixture *f = sound(arena);

    VEC_PUSH(arena, &f->program.source.unsafe_assembly, 0);
    expect(f, "needs memory-safe code");
    f->settings.assume_memory_safe = true;
    expect(f, NULL);
    f->code.heap_shift -= WORD_BYTES;
    expect(f, "not 32 bytes at 0x140");
    f->code.placement = PLACEMENT_RELOCATED;
    expect(f, "does not suit the placement");

    f = edited(arena, "0x1e0", "0x80");
    f->code.placement = PLACEMENT_RELOCATED;
    f->code.heap_shift = 0;
    f->code.relocation_size = 0x160;
    expect(f, NULL);
    f->code.relocation_size = 0x140;
    expect(f, "the placement frees 0x0 to 0x140");
    f->code.placement = PLACEMENT_NONE;
    f->code.relocation_size = f->code.region_size = 0;
    expect(f, "is no slot");
}

static void rejects_understated_heights(struct arena *arena)
{
    struct fixture *f = sound(arena);

    f->functions[0].blocks[3].below = EVM_STACK_LIMIT;
    f->functions[0].height = f->functions[0].total_height = 2 * EVM_STACK_LIMIT;
    expect(f, "more than the stack has");
    f->functions[0].blocks[3].below = 0;
    expect(f, "up to 1 words lie under the claimed stack");
    f->functions[0].height = 4;
    f->functions[0].blocks[3].below = 1;
    expect(f, "claims a height of 4, and holds 5");
    f->functions[1].height = f->functions[1].total_height = 3;
    expect(f, "total height of 3, and needs 4");
    f->functions[1].calls.at[0].height = 0;
    expect(f, "claims a height of 0, and holds 1");
    f->functions[2].blocks[0].below = 1;
    expect(f, "up to 1 below them");
}

int main(void)
{
    static const struct test tests[] = {
        {"accepts sound code", accepts_sound_code},
        {"rejects wrong operands", rejects_wrong_operands},
        {"rejects wrong edges", rejects_wrong_edges},
        {"proves inverted branches", proves_inverted_branches},
        {"rejects wrong tables", rejects_wrong_tables},
        {"holds tables of bytes to their unit", holds_tables_of_bytes_to_their_unit},
        {"rejects clobbered slots", rejects_clobbered_slots},
        {"proves claimed slots", proves_claimed_slots},
        {"recursion must save slots", recursion_must_save_slots},
        {"recursion holds no more than the input", recursion_holds_no_more_than_the_input},
        {"rejects wrong calls", rejects_wrong_calls},
        {"rejects wrong orders", rejects_wrong_orders},
        {"keeps writes beside calls that halt", keeps_writes_beside_calls_that_halt},
        {"keeps pairs together", keeps_pairs_together},
        {"nothing dear crosses a reading", nothing_dear_crosses_a_reading},
        {"rejects slots after overruns", rejects_slots_after_overruns},
        {"rejects illegal items", rejects_illegal_items},
        {"rejects wrong placements", rejects_wrong_placements},
        {"rejects understated heights", rejects_understated_heights},
    };

    return run_tests("check", tests, COUNT_OF(tests));
}
