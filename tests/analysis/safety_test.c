/* The verdict on memory safety, and what relocation costs, on lifted listings. */
#include <string.h>

#include "../harness/unit.h"
#include "analysis/calls.h"
#include "analysis/safety.h"
#include "evm/memory_use.h"
#include "ir/pass.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "place/overrun.h"
#include "read/read.h"

extern const struct pass relocate_pass;

#define GUARD "mstore(0x40, memoryguard(0x80)) "

static const struct settings defaults = {
    .level = LEVEL_O2, .runs = DEFAULT_RUNS, .reach = EVM_REACH, .evm_version = EVM_OSAKA};

static struct program *lifted(struct arena *arena, const struct settings *settings,
                              struct arena *scratch, const char *text)
{
    const struct input *input =
        read_input("test.asm", (struct blob){(const uint8_t *)text, strlen(text)}, arena);
    struct program *program = ARENA_NEW(arena, struct program, 1);

    *program = (struct program){.arena = arena,
                                .scratch = scratch,
                                .unit = input->contracts.at[0].unit,
                                .settings = settings};
    lift(program, NULL);
    analyse_calls(program);
    return program;
}

static struct safety judge_with(struct arena *arena, const struct settings *settings,
                                const char *text)
{
    struct arena scratch = {.trap = arena->trap};
    struct program *program = lifted(arena, settings, &scratch, text);
    const struct safety safety = judge_memory_safety(program);

    CU_ASSERT_EQUAL(program->memory_safe, safety.reason <= SAFE_BY_ASSUMPTION);
    arena_free(&scratch);
    return safety;
}

#define ASSERT_VERDICT(wanted, text)                                                               \
    CU_ASSERT_EQUAL(judge_with(arena, &defaults, (text)).reason, (wanted))

static void table_agrees_with_opcodes(struct arena *arena)
{
    (void)arena;
    for (unsigned op = 0; op < OP_COUNT; op++) {
        unsigned reads = 0;
        unsigned writes = 0;

        MEMORY_USE_EACH (use, (enum op)op) {
            *(use->kind == USE_READ ? &reads : &writes) = STATE_MEMORY;
            CU_ASSERT(use->address < op_table[op].inputs && use->length < op_table[op].inputs);
        }
        if (op == OP_MSIZE || op == OP_GAS || op == IR_CALL || op == ITEM_VERBATIM)
            continue;
        CU_ASSERT_EQUAL(reads, op_table[op].reads & STATE_MEMORY);
        CU_ASSERT_EQUAL(writes, op_table[op].writes & STATE_MEMORY);
    }
}

static void marks_decide_first(struct arena *arena)
{
    const struct safety unsafe =
        judge_with(arena, &defaults, GUARD "stop unsafeasm dead: unsafeasm stop");

    CU_ASSERT_EQUAL(unsafe.reason, UNSAFE_ASSEMBLY);
    CU_ASSERT_EQUAL(unsafe.culprits.count, 2);
    CU_ASSERT_EQUAL(judge_with(arena, &defaults, "mstore(0x40, memoryguard(0xc0)) stop").guard,
                    0xc0);
    ASSERT_VERDICT(UNSAFE_NO_GUARD, "mstore(0x40, 0x80) stop");
    ASSERT_VERDICT(UNSAFE_NO_GUARD, GUARD "mstore(0x40, memoryguard(0xa0)) stop");
    ASSERT_VERDICT(UNSAFE_MSIZE, GUARD "sstore(0, msize) stop");
}

static void assumption_needs_a_guard(struct arena *arena)
{
    struct settings assuming = defaults;

    assuming.assume_memory_safe = true;
    CU_ASSERT_EQUAL(judge_with(arena, &assuming, GUARD "unsafeasm stop").reason,
                    SAFE_BY_ASSUMPTION);
    CU_ASSERT_EQUAL(judge_with(arena, &assuming, GUARD "stop").reason, SAFE_BY_PROMISE);
    CU_ASSERT_EQUAL(judge_with(arena, &assuming, "stop").reason, UNSAFE_NO_GUARD);
}

static void constant_free_pointer(struct arena *arena)
{
    ASSERT_VERDICT(UNSAFE_FREE_POINTER, GUARD "mstore(0x40, 0x80) stop");
    ASSERT_VERDICT(UNSAFE_FREE_POINTER,
                   GUARD "mstore(add(0x20, 0x20), add(0x80, shl(5, calldataload(0)))) stop");
    ASSERT_VERDICT(UNSAFE_FREE_POINTER,
                   GUARD "a 0x100 jump(set) a: b mload(0x40) jump(set) b: stop "
                         "set: 0x40 mstore jump");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "mstore(0x40, add(mload(0x40), 0x80)) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "mload(0x40) mstore(0x40, shl(200, 1)) "
                                          "mstore(0x40, caller) 0x40 mstore stop");
}

static void fixed_addresses(struct arena *arena)
{
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "sstore(0, mload(0x61)) stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "mstore(0x100000000, 1) log0(mload(0x40), 1) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "mstore(shl(64, 1), 1) log0(mload(0x40), 1) stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "log0(0, calldatasize) stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "log0(0x20, sload(0)) stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "sstore(0, mload(calldataload(0))) stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "0 a: dup1 mload 32 add pop 32 add "
                                               "dup1 sload a jumpi stop");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "a 0xa0 jump(get) a: b mload(0x40) jump(get) "
                                               "b: sstore stop get: mload swap1 jump");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "sstore(0, mload(0x60)) log0(0x1000, 0) stop");
    ASSERT_VERDICT(
        SAFE_BY_PROMISE,
        GUARD "returndatacopy(returndatasize, returndatasize, caller) log0(mload(0x40), 1) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "sstore(0, mload(and(sload(0), 0x3f))) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "sstore(0, mload(shr(252, sload(0)))) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "sstore(0, mload(shl(5, lt(caller, origin)))) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, "mstore(0x40, memoryguard(0xc0)) mstore(0xa0, 1) "
                                    "log0(mload(0x40), mload(0xa0)) stop");
}

static void empty_object(struct arena *arena)
{
#define READ_FIRST "jumpi(a, lt(0, mload(0x60))) stop a: sstore(0, mload(add(0x60, 0x20))) stop"
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "log0(add(0x60, 0x20), mload(0x60)) stop");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD READ_FIRST);
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "mstore(0x60, caller) " READ_FIRST);
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "0x60 jumpi(a, caller) pop mload(0x40) "
                                          "a: dup1 mload swap1 0x20 add log0 stop");
}

static void halting_paths(struct arena *arena)
{
#define COPY_RESULT "returndatacopy(0, 0, returndatasize) "
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD COPY_RESULT "revert(0, returndatasize)");
    ASSERT_VERDICT(SAFE_BY_PROMISE, GUARD "mstore(0x84, 1) mstore(0x64, 2) revert(0, 0xa4)");
    ASSERT_VERDICT(SAFE_BY_PROMISE,
                   GUARD "calldatacopy(0, 0, calldatasize) "
                         "delegatecall(gas, sload(0), 0, calldatasize, 0, 0) " COPY_RESULT
                         "a jumpi revert(0, returndatasize) a: return(0, returndatasize)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "mstore(0xa0, 1) revert(0, 0xc0)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "mstore(0x80, 1) return(mload(0x40), 0x20)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD COPY_RESULT
                   "pop(staticcall(gas, 4, 0, 0x40, 0, 0)) revert(0, returndatasize)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS,
                   GUARD "jumpi(a, caller) mstore(0x80, 1) a: return(0x80, 0x20)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS,
                   GUARD "pop(staticcall(gas, 4, 0, 0, 0x80, 0x20)) return(0x80, 0x20)");
    ASSERT_VERDICT(UNSAFE_FIXED_ADDRESS, GUARD "a jump(f) a: b jump(f) b: stop "
                                               "f: mstore(0x80, 1) jump");
}

static bool relocates_as(struct arena *arena, const char *text, struct relocation_counts wanted)
{
    struct arena scratch = {.trap = arena->trap};
    struct program *program = lifted(arena, &defaults, &scratch, text);
    CU_ASSERT(relocate_pass.on_program(program));
    const struct relocation_counts counts = program->relocation;

    ir_verify(program, "relocate");
    arena_free(&scratch);
    return counts.folded == wanted.folded && counts.small == wanted.small &&
           counts.general == wanted.general;
}

#define ASSERT_COSTS(folded, small, general, text)                                                 \
    CU_ASSERT(relocates_as(arena, (text), (struct relocation_counts){folded, small, general}))

static void relocation_costs(struct arena *arena)
{
    ASSERT_COSTS(2, 0, 0, "mcopy(0x20, 0, 0x20) revert(0, 0)");
    ASSERT_COSTS(0, 1, 0, "mstore(and(sload(0), 0xffff), 1) stop");
    ASSERT_COSTS(0, 0, 1, "mstore(sload(0), 1) stop");
    ASSERT_COSTS(1, 0, 1, "sload(0) 1 dup2 mstore 2 swap1 mstore stop");
    /* A read proves nothing, since it may be dropped. */
    ASSERT_COSTS(0, 0, 2, "sload(0) dup1 mload pop 2 swap1 0x20 add mstore stop");
    /* A write proves what lies above it small, but not what lies below. */
    ASSERT_COSTS(1, 0, 1, "sload(0) 1 dup2 mstore 2 swap1 0x20 add mstore stop");
    ASSERT_COSTS(0, 0, 2,
                 "sload(0) 1 dup2 0x20 add mstore jumpi(a, caller) stop a: 2 swap1 mstore stop");
    ASSERT_COSTS(0, 1, 1, "sload(0) 1 dup2 0x20 add mstore 2 swap1 mstore stop");
    ASSERT_COSTS(0, 0, 2, "sload(0) caller dup2 log0 2 swap1 0x20 add mstore stop");
    ASSERT_COSTS(0, 1, 0, "0x80 a: 1 dup2 mstore 0x20 add dup1 sload a jumpi stop");
    ASSERT_COSTS(0, 0, 1, "0x80 a: 1 dup2 mstore 0x20 swap1 sub dup1 sload a jumpi stop");
}

int main(void)
{
    static const struct test tests[] = {
        {"the table of ranges agrees with the table of opcodes", table_agrees_with_opcodes},
        {"the input's marks decide first", marks_decide_first},
        {"the assumption needs a guard", assumption_needs_a_guard},
        {"a constant free pointer", constant_free_pointer},
        {"fixed addresses", fixed_addresses},
        {"the empty object", empty_object},
        {"halting paths", halting_paths},
        {"what relocation costs", relocation_costs},
    };

    return run_tests("safety", tests, COUNT_OF(tests));
}
