/* What the lifter makes of listings: whole dumps, faults, locations, marks and mentions. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "../harness/unit.h"
#include "io/file.h"
#include "lift/lift.h"
#include "lifted.h"

static struct lifted *lift_at(enum level level, const char *listing, struct arena *arena)
{
    struct lifted *lifted = ARENA_NEW(arena, struct lifted, 1);

    *lifted = (struct lifted){.listing = listing, .settings = {.level = level, .report = true}};
    lift_listing(lifted, arena);
    return lifted;
}

static void expect_text(const char *name, const char *found, const char *wanted)
{
    if (strcmp(found, wanted) != 0)
        (void)printf("\n%s\ngives:\n%s\ninstead of:\n%s\n", name, found, wanted);
    CU_ASSERT_STRING_EQUAL(found, wanted);
}

static const char *contents(const char *path, struct arena *arena)
{
    return blob_chars(read_file(path, 1 << 20, arena));
}

/* The execution tests run the same listings. */
static void test_dumps(struct arena *arena)
{
    const char *top = getenv("srcdir");
    glob_t found = {0};

    CU_ASSERT_PTR_NOT_NULL_FATAL(top);
    CU_ASSERT_FATAL(
        glob(arena_printf(arena, "%s/tests/lift/listings/*.asm", top), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        const int stem = (int)(strlen(path) - strlen(".asm"));

        expect_text(path, lift_at(LEVEL_O2, contents(path, arena), arena)->text,
                    contents(arena_printf(arena, "%.*s.ir", stem, path), arena));
    }
    globfree(&found);
}

static void test_faults(struct arena *arena)
{
    static const struct {
        const char *listing;
        enum fault fault;
        const char *message;
    } cases[] = {
        {"1 2 swap3", FAULT_INPUT, "1:5: stack underflow: SWAP3 needs stack depth 4, found 2"},
        {"1 dupx(18)", FAULT_INPUT, "1:3: stack underflow: DUPX needs stack depth 19, found 2"},
        {"r 1 f jump r: stop\nf: add add swap1 jump", FAULT_INPUT,
         "2:8: stack underflow: ADD needs stack depth 2, found 1"},
        {"1 gas dupx", FAULT_INPUT, "1:7: DUPX needs a constant depth, pushed in the same block"},
        {"1 0 swapx", FAULT_INPUT, "1:5: SWAPX needs a depth from 1 to 65536, found 0x0"},
        {"1 not(0) dupx", FAULT_INPUT,
         "1:10: DUPX needs a depth from 1 to 65536, found "
         "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"},
        {"gas memoryguard", FAULT_INPUT,
         "1:5: MEMORYGUARD needs a constant, pushed in the same block"},
        {"5 jump a: stop", FAULT_INPUT, "1:3: jump to nowhere: a label is needed, found 0x5"},
        {"r 0 jump // in\nr: stop", FAULT_UNLIFTABLE,
         "1:5: the jump's target is an address, not a label"},
        {"r jump(and(shr(240, mload(0)), 0xffffffff)) r: stop\n" SOLC_TRAILER, FAULT_UNLIFTABLE,
         "the target of this jump comes from arithmetic on addresses"},
        {"gas a jumpi 5 jump a: stop", FAULT_UNLIFTABLE,
         "1:15: the jump's target is an address, not a label"},
        {"3 jump jumpdest", FAULT_UNLIFTABLE, "1:3: the jump's target is an address, not a label"},
        {"gas jump jumpdest", FAULT_UNLIFTABLE,
         "1:5: this computed jump may go to a JUMPDEST with no label"},
        {"pc pop", FAULT_UNLIFTABLE, "1:1: PC yields an address, which lifting would change"},
        {"a gas add jump a: stop", FAULT_UNLIFTABLE,
         "1:11: the target of this jump comes from arithmetic on addresses"},
        {"a 0 mstore 0 mload 0xffff and jump a: stop", FAULT_UNLIFTABLE,
         "1:31: the target of this jump comes from arithmetic on addresses"},
        {"a 1 add 0 mstore 0 mload jump a: stop", FAULT_UNLIFTABLE,
         "1:5: a computed jump may depend on this arithmetic on a label's address"},
        {"r a f jump r: stop\nf: 32 swap1 1 add 0 codecopy jump a: stop", FAULT_UNLIFTABLE,
         "2:21: code is read at a label's address, which lifting would change"},
        {"a: gas gas a jumpi b: pop gas b jumpi", FAULT_UNLIFTABLE,
         "this is reached with too many different stacks"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct lifted *lifted = lift_at(LEVEL_O2, cases[i].listing, arena);

        CU_ASSERT_EQUAL(lifted->fault, cases[i].fault);
        if (strstr(lifted->text, cases[i].message) == NULL)
            expect_text(cases[i].listing, lifted->text, cases[i].message);
    }
}

static void test_unreachable_faults(struct arena *arena)
{
    const char *listing = "stop pc 5 jump unused: add gas dupx";

    expect_text(listing, lift_at(LEVEL_O2, listing, arena)->text,
                "function f0() -> 0\nb0:\n    stop\n");
}

static void test_o0_keeps_blocks_and_operations(struct arena *arena)
{
    const char *listing = "pop(add(1, 2)) next: r jump(and(f, 0xffffffff)) r: stop f: jump";

    expect_text(listing, lift_at(LEVEL_O0, listing, arena)->text,
                "function f0() -> 0\n"
                "b0:\n    v0 = add 0x1, 0x2\n    goto b1\n"
                "b1:\n    invoke f1() height 0\n    goto b2\n"
                "b2:\n    stop\n"
                "\nfunction f1() -> 0\n"
                "b0:\n    leave\n");
}

/* The statements are `uint x;`, `x = x + 1;`, `x;` and `break;`. */
static void test_marks(struct arena *arena)
{
    const char *listing = "/* \"a\":0:6 */ 0\n"
                          "/* \"a\":16:17 */ 1\n"
                          "/* \"a\":12:13 */ dup2\n"
                          "/* \"a\":12:17 */ add\n"
                          "/* \"a\":8:17 */ swap1 pop\n"
                          "/* \"a\":20:21 */ dup1\n"
                          "/* \"a\":20:22 */ pop\n"
                          "/* \"a\":24:29 */ out jump\n"
                          "/* \"a\":0:40 */ out: pop stop\n";

    expect_text(listing, lift_at(LEVEL_O0, listing, arena)->text,
                "function f0() -> 0\n"
                "b0:\n    mark @0\n    mark @1\n    mark @2\n    v0 = add 0x0, 0x1\n"
                "    mark @6\n    mark @8\n    goto b1\n"
                "b1:\n    stop\n");
}

/* A function that only reverts is still called, though its return label was pushed long before. */
static void test_locations(struct arena *arena)
{
    const struct lifted *lifted = lift_at(LEVEL_O0, "r next: f jump r: stop f: 0 0 revert", arena);
    const struct program *program = &lifted->program;

    CU_ASSERT_FATAL(program->functions.count == 2);
    const struct function *start = program->functions.at[0];
    const struct function *callee = program->functions.at[1];
    const struct block *calling = ir_block(start, start->order.at[1]);
    CU_ASSERT_EQUAL(calling->location, 1);
    CU_ASSERT_EQUAL(ir_instr(start, calling->body.at[0])->location, 3);
    CU_ASSERT_EQUAL(callee->location, 6);
    CU_ASSERT_STRING_EQUAL(program->source.declarations.at[2].name, "f");
    CU_ASSERT_EQUAL(program->source.declarations.at[2].location, 6);
    CU_ASSERT_EQUAL(ir_block(callee, callee->entry)->location, 6);
    CU_ASSERT_EQUAL(ir_terminator(callee, callee->entry)->location, 9);
}

/* The SWAP that assigns the value names it, and so does the DUP that reads it. */
static void test_mentions(struct arena *arena)
{
    const struct program *program =
        &lift_at(LEVEL_O2, "0 gas swap1 pop 7 /* \"a\":1:2 */ dup2 swap1 sstore", arena)->program;
    const struct function *fn = program->functions.at[0];
    const struct instr *gas = ir_instr(fn, ir_block(fn, fn->entry)->body.at[0]);

    CU_ASSERT_FATAL(gas->debug != NO_ID);
    const struct debug_value both = program->debug_values.at[gas->debug];
    CU_ASSERT_EQUAL_FATAL(both.kind, DEBUG_UNION);
    CU_ASSERT_EQUAL(program->debug_values.at[both.left].location, 2);
    CU_ASSERT_EQUAL(program->debug_values.at[both.right].location, 5);
}

static void test_msize(struct arena *arena)
{
    CU_ASSERT(lift_at(LEVEL_O2, "pop(msize)", arena)->program.source.reads_msize);
    CU_ASSERT(!lift_at(LEVEL_O2, "stop msize", arena)->program.source.reads_msize);
}

/* Copying each function for each caller would take 2^40 blocks. */
static void test_deep_calls(struct arena *arena)
{
    enum {
        DEPTH = 40
    };
    const char *listing = "r f0 jump r: stop\n";

    for (int i = 0; i < DEPTH; i++)
        listing = arena_printf(arena, "%sf%d: a%d f%d jump a%d: b%d f%d jump b%d: jump\n", listing,
                               i, i, i + 1, i, i, i + 1, i);
    listing = arena_printf(arena, "%sf%d: jump", listing, DEPTH);
    CU_ASSERT_EQUAL(lift_at(LEVEL_O2, listing, arena)->program.functions.count, DEPTH + 2);
}

/* Every target leaves one word, or else every other one leaves two. */
static const struct lifted *lift_many_targets(bool uniform, struct arena *arena)
{
    enum {
        COUNT = 300
    };
    const char *calls = "stop\n";

    for (int i = 0; i < COUNT; i++)
        calls = arena_printf(arena, "sstore(%d, f%d) r%d jump(sload(gas)) r%d:\n%sf%d: %s jump\n",
                             i, i, i, i, calls, i, uniform || i % 2 == 0 ? "1 swap1" : "1 2 swap2");
    return lift_at(LEVEL_O2, calls, arena);
}

static void test_many_targets(struct arena *arena)
{
    const struct lifted *uniform = lift_many_targets(true, arena);
    const struct lifted *mixed = lift_many_targets(false, arena);

    CU_ASSERT_EQUAL(uniform->program.functions.count, 2);
    CU_ASSERT_PTR_NOT_NULL(strstr(uniform->text, "function f1(v0) -> 1"));
    CU_ASSERT_EQUAL(mixed->fault, FAULT_UNLIFTABLE);
    CU_ASSERT_PTR_NOT_NULL(strstr(mixed->text, "too many computed jumps with too many targets"));
}

int main(void)
{
    static const struct test tests[] = {
        {"dumps", test_dumps},
        {"faults", test_faults},
        {"faults in unreachable code", test_unreachable_faults},
        {"-O0 keeps blocks and operations", test_o0_keeps_blocks_and_operations},
        {"marks", test_marks},
        {"origins", test_locations},
        {"mentions", test_mentions},
        {"MSIZE", test_msize},
        {"deep calls", test_deep_calls},
        {"many targets", test_many_targets},
    };

    return run_tests("lift", tests, COUNT_OF(tests));
}
