/* What the passes over control flow promise beside behaviour, which tests/run/flow covers. */
#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "asm/assembly.h"
#include "compile/passes.h"
#include "ir/pass.h"
#include "ir/verify.h"
#include "lifted.h"
#include "unit.h"

extern const struct pass inline_pass, inline_single_calls_pass, hoist_pass, merge_functions_pass;

/* The entry keeps two words under its call, and the wrapper its return address. */
static const char WRAPPED_RECURSION[] =
    "caller origin done calldataload(0) jump(wrapper) done: sstore sload 0 sstore stop\n"
    "wrapper: back swap1 jump(down) back: 1 add swap1 jump\n"
    "down: dup1 deeper jumpi swap1 jump\n"
    "deeper: up swap1 sload jump(down) up: tload swap1 jump\n";

/* Each of three helpers is called once, by the one before. */
static const char CHAIN[] = "done calldataload(0) jump(a) done: 0 sstore stop\n"
                            "a: a2 swap1 jump(b) a2: sload swap1 jump\n"
                            "b: b2 swap1 jump(c) b2: tload swap1 jump\n"
                            "c: dup1 c2 jumpi balance c2: swap1 jump\n";

/* A helper of about 70 bytes, called twice outside any loop. */
static const char TWO_CALLS[] =
    "one calldataload(32) jump(mix) one: two swap1 jump(mix) two: 0 sstore stop\n"
    "mix: 0x1234567890123456789012345678901234567890123456789012345678901234 xor sload\n"
    "0x4321098765432109876543210987654321098765432109876543210987654321 xor swap1 jump\n";

/* The first two helpers are equal, which shows only once their callees have been merged. */
static const char TWINS[] =
    "r1 caller jump(a) r1: r2 swap1 jump(b) r2: r3 swap1 jump(c) r3: 0 sstore stop\n"
    "a: a2 swap1 jump(x) a2: sload swap1 jump\n"
    "b: b2 swap1 jump(y) b2: sload swap1 jump\n"
    "c: c2 swap1 jump(z) c2: sload swap1 jump\n"
    "x: 1 add swap1 jump\n"
    "y: 1 add swap1 jump\n"
    "z: 2 add swap1 jump\n";

static const char INVARIANT_IN_LOOP[] =
    "calldataload(32) 0\n"
    "head: dup2 dup1 mul dup2 sstore 1 add dup2 dup2 lt head jumpi stop\n";

static void refresh(struct program *program)
{
    ir_verify(program, "test");
    analyse_calls(program);
    estimate_calls(program);
}

/* Returns the program's entry. */
static struct function *prepare(struct lifted *lifted, const char *listing, struct arena *arena)
{
    *lifted = (struct lifted){
        .listing = listing,
        .settings = {.level = LEVEL_O2, .reach = EVM_REACH, .evm_version = EVM_OSAKA},
    };
    lift_listing(lifted, arena);
    CU_ASSERT_EQUAL_FATAL(lifted->fault, FAULT_NONE);
    lifted->program.bytes_per_gas = 1;
    refresh(&lifted->program);
    return lifted->program.functions.at[0];
}

/* The first listed instruction with an operation, or NULL. */
static const struct instr *find_op(const struct function *fn, enum op op)
{
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (ir_op(fn, *each) == op)
                return ir_instr(fn, *each);
    return NULL;
}

static void inlining_adds_held_words(struct arena *arena)
{
    struct lifted lifted;
    struct function *entry = prepare(&lifted, WRAPPED_RECURSION, arena);

    CU_ASSERT_EQUAL(find_op(entry, IR_CALL)->height, 2);
    CU_ASSERT(inline_pass.on_function(entry));
    refresh(&lifted.program);
    CU_ASSERT(summary_of(ir_callee(entry, find_op(entry, IR_CALL)))->recursive);
    CU_ASSERT_EQUAL(find_op(entry, IR_CALL)->height, 3);
    CU_ASSERT_FALSE(inline_pass.on_function(entry));
    arena_free(&lifted.scratch);
}

static void restrained_function_takes_nothing_in(struct arena *arena)
{
    struct lifted lifted;
    struct function *entry = prepare(&lifted, WRAPPED_RECURSION, arena);

    entry->forbidden_growth = GROW_LOCALLY;
    const uint32_t size = entry->instrs.count;
    run_named_passes(&lifted.program, "inline,inline-single-calls", NULL);
    CU_ASSERT_EQUAL(entry->instrs.count, size);
    entry->forbidden_growth = 0;
    run_named_passes(&lifted.program, "inline,inline-single-calls", NULL);
    CU_ASSERT_NOT_EQUAL(entry->instrs.count, size);
    arena_free(&lifted.scratch);
}

static void chain_is_absorbed_with_its_locations(struct arena *arena)
{
    struct lifted lifted;
    const struct function *entry = prepare(&lifted, CHAIN, arena);

    CU_ASSERT_EQUAL(lifted.program.bottom_up.count, 4);
    CU_ASSERT(inline_single_calls_pass.on_program(&lifted.program));
    refresh(&lifted.program);
    CU_ASSERT_EQUAL(lifted.program.bottom_up.count, 1);
    CU_ASSERT_EQUAL(
        lifted.program.unit->assembly->items.at[find_op(entry, OP_BALANCE)->location].op,
        OP_BALANCE);
    arena_free(&lifted.scratch);
}

static void runs_decide_inlining(struct arena *arena)
{
    struct lifted lifted;
    struct function *entry = prepare(&lifted, TWO_CALLS, arena);

    lifted.program.bytes_per_gas = 0.25F;
    CU_ASSERT_FALSE(inline_pass.on_function(entry));
    lifted.program.bytes_per_gas = 4;
    CU_ASSERT(inline_pass.on_function(entry));
    CU_ASSERT_PTR_NULL(find_op(entry, IR_CALL));
    arena_free(&lifted.scratch);
}

static void equal_functions_merge(struct arena *arena)
{
    struct lifted lifted;

    (void)prepare(&lifted, TWINS, arena);
    CU_ASSERT_EQUAL(lifted.program.bottom_up.count, 7);
    CU_ASSERT(merge_functions_pass.on_program(&lifted.program));
    refresh(&lifted.program);
    CU_ASSERT_EQUAL(lifted.program.bottom_up.count, 5);
    arena_free(&lifted.scratch);
}

static void hoisting_needs_room(struct arena *arena)
{
    struct lifted lifted;
    struct function *entry = prepare(&lifted, INVARIANT_IN_LOOP, arena);

    lifted.settings.reach = MIN_REACH;
    (void)hoist_pass.on_function(entry);
    CU_ASSERT_NOT_EQUAL(loop_of(entry, find_op(entry, OP_MUL)->block), NO_ID);
    lifted.settings.reach = EVM_REACH;
    CU_ASSERT(hoist_pass.on_function(entry));
    refresh(&lifted.program);
    CU_ASSERT_EQUAL(loop_of(entry, find_op(entry, OP_MUL)->block), NO_ID);
    arena_free(&lifted.scratch);
}

int main(void)
{
    static const struct test tests[] = {
        {"inlining adds held words", inlining_adds_held_words},
        {"a restrained function takes nothing in", restrained_function_takes_nothing_in},
        {"a chain is absorbed with its origins", chain_is_absorbed_with_its_locations},
        {"runs decide inlining", runs_decide_inlining},
        {"equal functions merge", equal_functions_merge},
        {"hoisting needs room", hoisting_needs_room},
    };

    return run_tests("flow", tests, COUNT_OF(tests));
}
