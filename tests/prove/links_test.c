/* The two end links accept what the lifter and the assembler make, and no mutant of it. */
#include <string.h>

#include "assemble/assemble.h"
#include "compile/prove.h"
#include "lift/lift.h"
#include "prove/links.h"
#include "read/read.h"
#include "support/text.h"
#include "write/verdicts.h"

#include "../harness/unit.h"
#include "../lift/lifted.h"

/* Each item of these matters to what they do, but for the labels. */
static const char *const listings[] = {
    /* A loop that exchanges two words on each turn. */
    "calldataload(0) calldataload(32) calldataload(64)\n"
    "head: dup1 iszero done jumpi swap2 swap1 swap2 1 swap1 sub head jump\n"
    "done: sstore 0 sstore stop",

    /* Recursion, with a word held across the call. */
    "back calldataload(0) sum jump back: 0 sstore stop\n"
    "sum: dup1 more jumpi swap1 jump\n"
    "more: again 1 dup3 sub sum jump again: add swap1 jump",

    /* Two results, a folded constant, a deep access, a pair, and a callee that never returns. */
    "back calldataload(0) calldataload(32) both jump\n"
    "back: 2 dupx sstore sstore(add(2, 3), iszero(extcodesize(caller))) never swap1 fail jump\n"
    "never: stop\n"
    "both: dup2 dup2 sub swap2 div swap1 swap2 jump\n"
    "fail: 0 mstore revert(0, 32)",

    /* A computed jump. */
    "sstore(0, one) sstore(1, two) sload(calldataload(0)) jump\n"
    "one: sstore(2, 3) stop\n"
    "two: sstore(4, 5) stop",
};

struct subject {
    struct lifted lifted;
    struct arena *arena;
    uint32_t first_label;
};

static void lift_subject(struct subject *subject, const char *listing, enum level level,
                         struct arena *arena)
{
    *subject = (struct subject){{listing, .settings = {.level = level}}, .arena = arena};
    lift_listing(&subject->lifted, arena);
    CU_ASSERT_EQUAL_FATAL(subject->lifted.fault, FAULT_NONE);
    subject->first_label = lifted_label_value(subject->lifted.program.unit->assembly, 0);
    VEC_EACH (fn, &subject->lifted.program.functions)
        ir_compact(*fn);
    arena_free(&subject->lifted.scratch);
}

static struct finding finding_of(struct subject *subject)
{
    struct arena scratch = {.trap = subject->arena->trap};
    const struct finding finding =
        prove_input(&subject->lifted.program, subject->first_label, NULL, NULL, &scratch);

    arena_free(&scratch);
    arena_free(subject->lifted.program.scratch);
    return finding;
}

static bool is_proved(struct subject *subject)
{
    return finding_of(subject).verdict == VERDICT_PROVED;
}

static void for_each_subject(struct arena *arena, void (*mutate)(struct subject *subject))
{
    for (size_t i = 0; i < 2 * COUNT_OF(listings); i++) {
        struct subject subject;

        lift_subject(&subject, listings[i / 2], i % 2 == 0 ? LEVEL_O0 : LEVEL_O2, arena);
        CU_ASSERT(is_proved(&subject));
        mutate(&subject);
        CU_ASSERT(is_proved(&subject));
    }
}

static void try_operand(struct subject *subject, value_id *operand, value_id other)
{
    const value_id original = *operand;

    *operand = other;
    CU_ASSERT(other == original || !is_proved(subject));
    *operand = original;
}

static void change_operands(struct subject *subject)
{
    const value_id stranger = ir_small(&subject->lifted.program, UINT16_MAX);

    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (instr, &(*fn)->instrs)
            for (uint32_t i = 0; i < instr->arg_count; i++) {
                try_operand(subject, &instr->args[i], stranger);
                for (value_id other = 0; other < (*fn)->instrs.count; other++)
                    try_operand(subject, &instr->args[i], other);
            }
}

static void change_operations(struct subject *subject)
{
    static const enum op swaps[][2] = {
        {OP_SUB, OP_ADD},           {OP_ADD, OP_MUL},       {OP_DIV, OP_SDIV},
        {OP_ISZERO, OP_NOT},        {OP_EQ, OP_XOR},        {OP_SLOAD, OP_TLOAD},
        {OP_SSTORE, OP_TSTORE},     {OP_STOP, OP_INVALID},  {OP_INVALID, OP_STOP},
        {OP_REVERT, OP_RETURN},     {OP_SSTORE, IR_MARK},   {IR_CALL, IR_MARK},
        {IR_LEAVE, IR_UNREACHABLE}, {IR_LEAVE, OP_INVALID}, {IR_BRANCH, IR_GOTO},
        {IR_GOTO, OP_INVALID},
    };

    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (instr, &(*fn)->instrs)
            for (size_t i = 0; i < COUNT_OF(swaps); i++) {
                if (instr->op != swaps[i][0])
                    continue;
                instr->op = swaps[i][1];
                CU_ASSERT_FALSE(is_proved(subject));
                instr->op = swaps[i][0];
            }
}

static void change_edges(struct subject *subject)
{
    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (block, &(*fn)->blocks)
            VEC_EACH (successor, &block->succs)
                for (block_id other = 0; other < (*fn)->blocks.count; other++)
                    try_operand(subject, successor, other);
}

static void invert_branches(struct subject *subject)
{
    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (id, &(*fn)->order) {
            if (ir_terminator(*fn, *id)->op != IR_BRANCH)
                continue;
            ir_swap_successors(*fn, *id);
            CU_ASSERT_FALSE(is_proved(subject));
            ir_swap_successors(*fn, *id);
        }
}

/* No choice of one location makes an inverted branch pass. */
static void falsify_hints(struct subject *subject)
{
    const uint32_t count = subject->lifted.program.unit->assembly->items.count;

    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (instr, &(*fn)->instrs) {
            const uint32_t location = instr->location;

            for (instr->location = NO_ID; instr->location != count; instr->location++)
                invert_branches(subject);
            instr->location = location;
        }
}

static void change_items(struct subject *subject)
{
    VEC_EACH (item, &subject->lifted.program.unit->assembly->items) {
        const struct item original = *item;

        if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
            item->op++;
        else if (item->op == OP_JUMP || item->op == ITEM_PUSH || item->op == OP_SSTORE)
            item->op = OP_POP;
        else
            continue;
        CU_ASSERT_FALSE(is_proved(subject));
        *item = original;
    }
}

static void other_operands(struct arena *arena)
{
    for_each_subject(arena, change_operands);
}

static void other_operations(struct arena *arena)
{
    for_each_subject(arena, change_operations);
}

static void other_edges(struct arena *arena)
{
    for_each_subject(arena, change_edges);
    for_each_subject(arena, invert_branches);
}

static void false_hints(struct arena *arena)
{
    for_each_subject(arena, falsify_hints);
}

static void other_items(struct arena *arena)
{
    for_each_subject(arena, change_items);
}

static void premises(struct arena *arena)
{
    struct subject subject;

    lift_subject(&subject, listings[1], LEVEL_O2, arena);
    CU_ASSERT_EQUAL(finding_of(&subject).premises, 0);
    subject.lifted.program.memory_safe = true;
    CU_ASSERT_FALSE(is_proved(&subject));

    lift_subject(&subject, listings[3], LEVEL_O2, arena);
    CU_ASSERT_EQUAL(finding_of(&subject).premises, PREMISE_LABELS);
    subject.first_label++;
    CU_ASSERT_FALSE(is_proved(&subject));
}

#define FORK(text) "pop(memoryguard(0x80))\n" text "\n" SOLC_TRAILER
#define CALL_POINTER(wrong)                                                                        \
    "sload(0) dup1 " wrong " eq arm0 jumpi dup1 one eq arm1 jumpi invalid\n"                       \
    "arm0: pop " wrong " jump arm1: pop one jump back: "
#define TARGETS "\nnone: jump one: 1 add swap1 jump two: dup1 swap2 jump"

/* In each, the call takes one word and gives one. So `one` suits it, and the other target does not.
 */
static const char *const pointer_calls[] = {
    FORK("back 7 " CALL_POINTER("none") "2 sstore stop" TARGETS),
    FORK("done run jump done: stop run: back 7 " CALL_POINTER("two") "2 sstore jump" TARGETS),
    FORK("head: back 7 " CALL_POINTER("two") "head jumpi stop" TARGETS),

    /* That shows only after a second call, whatever the number of its results. */
    FORK("done run jump done: stop run: back 7 " CALL_POINTER(
        "two") "2 sstore\n"
               "again sload(1) dup1 none eq arm2 jumpi invalid arm2: pop none jump\n"
               "again: jump" TARGETS),
};

static void drop_calls(struct subject *subject)
{
    VEC_EACH (fn, &subject->lifted.program.functions)
        VEC_EACH (instr, &(*fn)->instrs) {
            if (instr->op != IR_CALL)
                continue;
            instr->op = OP_INVALID;
            CU_ASSERT_FALSE(is_proved(subject));
            instr->op = IR_CALL;
        }
}

static void dropped_targets(struct arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(pointer_calls); i++) {
        struct subject subject;

        lift_subject(&subject, pointer_calls[i], LEVEL_O2, arena);
        CU_ASSERT(is_proved(&subject));
        CU_ASSERT_EQUAL(finding_of(&subject).premises, PREMISE_LABELS | PREMISE_POINTER_TARGETS);
        drop_calls(&subject);
    }
}

/* The lifter folds the sum, and to the prover its operand is the label `two`. */
static void hidden_target(struct arena *arena)
{
    static const char format[] =
        "sstore(0, one) sstore(1, add(%u, 0x100)) sload(calldataload(0)) jump one: stop two: stop";
    struct subject subject;

    lift_subject(&subject, arena_printf(arena, format, 1), LEVEL_O2, arena);
    CU_ASSERT(is_proved(&subject));
    lift_subject(&subject, arena_printf(arena, format, subject.first_label + 1), LEVEL_O2, arena);
    CU_ASSERT_FALSE(is_proved(&subject));
}

static void overstated_heights(struct arena *arena)
{
    struct subject subject;

    lift_subject(&subject, listings[1], LEVEL_O2, arena);
    VEC_EACH (fn, &subject.lifted.program.functions)
        VEC_EACH (instr, &(*fn)->instrs) {
            instr->height++;
            CU_ASSERT_EQUAL(is_proved(&subject), instr->op != IR_CALL);
            instr->height--;
        }
    subject.lifted.program.source.has_no_heights = true;
    CU_ASSERT_FALSE(is_proved(&subject));
}

static enum verdict unlifted_verdict(const char *listing, struct arena *arena)
{
    return prove_unlifted(read_input("t.asm", blob_of(listing), arena)->units.at[0]->assembly)
        .verdict;
}

static void addresses_in_unlifted_code(struct arena *arena)
{
    CU_ASSERT_EQUAL(unlifted_verdict("pop(pc) jumpdest verbatimbytecode_605601 a: a jump", arena),
                    VERDICT_PROVED);
    CU_ASSERT_EQUAL(unlifted_verdict("sstore(0, pc)", arena), VERDICT_UNPROVED);
    CU_ASSERT_EQUAL(unlifted_verdict("3 jump jumpdest", arena), VERDICT_UNPROVED);
    CU_ASSERT_EQUAL(unlifted_verdict("verbatimbytecode_600356", arena), VERDICT_UNPROVED);
}

#define DATA "data_abababababababababababababababababababababababababababababababab"

static const char creation[] =
    "  dataSize(sub_0) dataOffset(sub_0) 0 codecopy\n"
    "  caller callvalue assignImmutable(\"x\") origin 0x20 assignImmutable(\"y\")\n"
    "  linkerSymbol(\"A\") bytecodeSize " DATA
    "\n over jump 0x5b5b over: labelTable{8}(over) 0 0 return\n" DATA " c0de\n"
    "sub_0: assembly {\n"
    "  immutable(\"x\") immutable(\"y\") immutable(\"x\") linkerSymbol(\"B\") stop\n"
    "}\n";

static const struct settings osaka = {.evm_version = EVM_OSAKA};

struct assembled {
    const struct assembly *items;
    struct bytecode sub;
    struct bytecode code;
    struct arena *arena;
};

static enum verdict verdict_of(const struct assembled *unit)
{
    const struct bytecode *sub = &unit->sub;

    return prove_output(unit->items, &unit->code, &sub, EVM_OSAKA, unit->arena).verdict;
}

static void assemble_creation(struct assembled *unit, struct arena *arena)
{
    const struct unit *input = read_input("t.asm", blob_of(creation), arena)->contracts.at[0].unit;
    const struct bytecode *sub = &unit->sub;

    *unit = (struct assembled){input->assembly, .arena = arena};
    CU_ASSERT(assemble(input->subs.at[0]->assembly, NULL, &osaka, arena, &unit->sub));
    CU_ASSERT(assemble(input->assembly, &sub, &osaka, arena, &unit->code));
    CU_ASSERT_EQUAL(verdict_of(unit), VERDICT_PROVED);
}

/* The INVALID after the code is out of reach, and so free. */
static void other_bytes(struct arena *arena)
{
    struct assembled unit;

    assemble_creation(&unit, arena);
    const uint32_t end = unit.code.item_pc[unit.items->items.count];
    for (uint32_t pc = 0; pc < unit.code.bytes.count; pc++)
        for (unsigned change = 1; pc != end && change <= UINT8_MAX; change++) {
            unit.code.bytes.at[pc] ^= (uint8_t)change;
            CU_ASSERT_EQUAL(verdict_of(&unit), VERDICT_REFUTED);
            unit.code.bytes.at[pc] ^= (uint8_t)change;
        }
    while (unit.code.bytes.count-- > 0)
        CU_ASSERT_EQUAL(verdict_of(&unit), VERDICT_REFUTED);
}

static void other_holes(struct arena *arena)
{
    struct assembled unit;

    assemble_creation(&unit, arena);
    hole_vec *lists[] = {&unit.code.libraries, &unit.sub.libraries, &unit.sub.immutables};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        VEC_EACH (hole, lists[i]) {
            const struct hole original = *hole;

            hole->offset++;
            CU_ASSERT_EQUAL(verdict_of(&unit), VERDICT_REFUTED);
            *hole = (struct hole){original.offset, "other"};
            CU_ASSERT_EQUAL(verdict_of(&unit), VERDICT_REFUTED);
            *hole = original;
        }
        lists[i]->count--;
        CU_ASSERT_EQUAL(verdict_of(&unit), VERDICT_REFUTED);
        lists[i]->count++;
    }
}

/* The verbatim byte is a PUSH1, which swallows the JUMPDEST after it. */
static void hidden_label(struct arena *arena)
{
    const struct assembly *items =
        read_input("t.asm", blob_of("next jump verbatimbytecode_60 next: stop"), arena)
            ->contracts.at[0]
            .unit->assembly;
    struct bytecode code;

    CU_ASSERT(assemble(items, NULL, &osaka, arena, &code));
    CU_ASSERT_EQUAL(prove_output(items, &code, NULL, EVM_OSAKA, arena).verdict, VERDICT_UNPROVED);
}

static void state(void *compilation)
{
    (void)state_verdicts(compilation);
}

static void refutation(struct arena *arena)
{
    struct compilation compilation = {
        .arena = arena,
        .input = read_input("t.asm", blob_of("sstore(1, caller)"), arena),
        .options = default_options(),
    };

    compilation.options.settings.prove = true;
    compilation.chosen = choose_contracts(compilation.input, NULL, arena);
    compile_contracts(&compilation);
    CU_ASSERT_EQUAL(state_verdicts(&compilation).proved.count, 1);
    compilation.units[0].bytecode.bytes.at[0] = OP_ORIGIN;
    compilation.units[0].proof = replay_unit(&compilation.units[0], ALL_LANES, arena);
    CU_ASSERT_FALSE(trap_run(arena->trap, state, &compilation));
    CU_ASSERT_EQUAL(arena->trap->fault, FAULT_INTERNAL);
    CU_ASSERT_PTR_NOT_NULL(strstr(arena->trap->message, "is refuted\n  assemble"));

    const char *saved = arena_printf(arena, "%s", strrchr(arena->trap->message, ' ') + 1);
    CU_ASSERT_PTR_NOT_NULL(read_input_file(saved, 1, arena)->units.at[0]->program);
    CU_ASSERT_EQUAL(remove(saved), 0);
    compilation_free(&compilation);
}

static void advice_is_tried(struct arena *arena)
{
    struct compilation compilation = {
        .arena = arena,
        .input = read_input("t.asm", blob_of("sstore(1, caller)"), arena),
        .options = default_options(),
    };
    struct proof parts[LANES] = {0};

    compilation.options.settings.prove = true;
    compilation.chosen = choose_contracts(compilation.input, NULL, arena);
    compile_contracts(&compilation);
    const struct proof *proof = &compilation.units[0].proof;

    parts[LANE_RANGES].verdict = parts[LANE_REST].verdict = VERDICT_UNPROVED;
    VEC_PUSH(arena, &parts[LANE_RANGES].gaps, (struct gap){"ranges", .rank = 9});
    VEC_PUSH(arena, &parts[LANE_REST].gaps, (struct gap){"thread", .rank = 4});
    conclude_proof(&compilation.units[0], parts, arena);
    CU_ASSERT_EQUAL(proof->verdict, VERDICT_UNPROVED);
    CU_ASSERT_STRING_EQUAL(proof->disable, "thread,ranges");

    VEC_PUSH(arena, &parts[LANE_MAIN].gaps, (struct gap){"schedule", .rank = 20});
    conclude_proof(&compilation.units[0], parts, arena);
    CU_ASSERT_STRING_EQUAL(proof->disable, "lift");
    compilation_free(&compilation);
}

int main(void)
{
    static const struct test tests[] = {
        {"an IR with another operand", other_operands},
        {"an IR with another operation", other_operations},
        {"an IR with another edge", other_edges},
        {"false hints", false_hints},
        {"an input with another item", other_items},
        {"the premises are named", premises},
        {"a well-typed target that is dropped", dropped_targets},
        {"a target that a constant hides", hidden_target},
        {"a height that the input lacks", overstated_heights},
        {"addresses in code that is not lifted", addresses_in_unlifted_code},
        {"any other byte", other_bytes},
        {"any other hole", other_holes},
        {"a label in a push's data", hidden_label},
        {"a refutation is a fault, and is saved", refutation},
        {"advice is tried", advice_is_tried},
    };

    return run_tests("links", tests, COUNT_OF(tests));
}
