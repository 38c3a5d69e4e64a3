/* The shuffler, the forms of constants, and what the back end chooses to spill and where to. */
#include <string.h>

#include "../harness/unit.h"
#include "analysis/constant_cost.h"
#include "compile/unit.h"
#include "read/read.h"
#include "schedule/scheduler.h"
#include "support/text.h"

enum {
    SHUFFLES = 20000,
    VALUES = 7
};

#define GUARD "mstore(0x40, memoryguard(0x80)) "

static void shuffles_reach_their_targets(struct arena *arena)
{
    struct function_plan plan = {.homes = ARENA_NEW(arena, uint8_t, VALUES)};
    struct scheduler s = {.plan = &plan,
                          .scratch = arena,
                          .reach = EVM_REACH,
                          .highest_word = ARENA_NEW(arena, uint32_t, VALUES)};
    uint64_t seed = 3;

    plan.homes[VALUES - 1] = HOME_SLOT;
    for (int i = 0; i < SHUFFLES; i++) {
        const struct arena_mark mark = arena_mark(arena);
        struct walk walk = {0};
        id_vec target = {0};
        struct obstacle obstacle;

        for (uint64_t words = 1 + test_random(&seed) % 8; words > 0; words--)
            VEC_PUSH(arena, &walk.stack, (value_id)(test_random(&seed) % (VALUES + 1)) - 1);
        for (uint64_t words = test_random(&seed) % 8; words > 0; words--) {
            const uint64_t pick = test_random(&seed) % (walk.stack.count + 2);
            const value_id other = pick % 2 == 0 ? NO_ID : VALUES - 1;

            VEC_PUSH(arena, &target, pick < walk.stack.count ? walk.stack.at[pick] : other);
        }
        CU_ASSERT_FATAL(shuffle(&s, &walk, &target, &obstacle));
        CU_ASSERT_EQUAL_FATAL(walk.stack.count, target.count);
        for (uint32_t k = 0; k < target.count; k++)
            CU_ASSERT(target.at[k] == NO_ID || target.at[k] == walk.stack.at[k]);
        arena_release(arena, mark);
    }
}

static word cook(struct recipe recipe)
{
    word number = recipe.invert_seed ? word_not(recipe.seed) : recipe.seed;

    number = word_shl(word_shr(number, recipe.shift_right), recipe.shift_left);
    return recipe.invert_result ? word_not(number) : number;
}

static void recipes_give_their_constants(struct arena *arena)
{
    const struct settings settings = {.level = LEVEL_O2};
    const struct program program = {.arena = arena, .settings = &settings, .bytes_per_gas = 1};
    uint64_t seed = 5;

    for (unsigned bits = 0; bits <= WORD_BITS; bits++)
        for (unsigned shift = 0; shift < WORD_BITS; shift += 1 + test_random(&seed) % 16) {
            const word run = word_shl(word_mask(bits), shift);
            const word forms[] = {
                run, word_not(run),
                word_xor(run, word_shl(word_of(test_random(&seed) % 4096), shift))};

            for (size_t i = 0; i < COUNT_OF(forms); i++)
                CU_ASSERT(word_equal(cook(constant_recipe(&program, forms[i], 0.1F)), forms[i]));
        }
    CU_ASSERT_EQUAL(constant_recipe(&program, word_mask(160), 1).shift_right, 96);
    CU_ASSERT_EQUAL(constant_recipe(&program, word_mask(160), 8).shift_right, 0);
}

/* `format` takes a number from `first`, in steps of one. */
static const char *repeat(struct arena *arena, const char *format, int first, int count)
{
    const char *text = "";

    for (int i = 0; i < count; i++)
        text =
            arena_printf(arena, "%s %s", text, arena_printf(arena, format, first + i, first + i));
    return text;
}

static const struct compiled *compiled(struct arena *arena, enum level level, const char *disabled,
                                       const char *listing)
{
    struct compiled *unit = ARENA_NEW(arena, struct compiled, 1);

    unit->input = read_input("t.asm", blob_of(listing), arena)->contracts.at[0].unit;
    unit->settings = (struct settings){.level = level,
                                       .runs = DEFAULT_RUNS,
                                       .reach = EVM_REACH,
                                       .evm_version = EVM_OSAKA,
                                       .verify = true,
                                       .disabled = disabled};
    compile_unit(unit, arena);
    return unit;
}

/* The slot accesses among the items up to the first `end`. */
static uint32_t accesses_before(const struct compiled *unit, enum op end)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < unit->output.items.count && unit->output.items.at[i].op != end; i++)
        count += unit->output.items.at[i].role == ROLE_SLOT;
    return count;
}

static void a_deep_value_costs_nothing_until_it_is_touched(struct arena *arena)
{
    const char *listing = arena_printf(arena, GUARD "%s %s stop", repeat(arena, "sload(%d)", 0, 60),
                                       repeat(arena, "%d sstore", 0, 60));

    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, listing)->placement, PLACEMENT_NONE);
}

static void dead_words_go_before_anything_is_spilled(struct arena *arena)
{
    const char *listing = arena_printf(arena, GUARD "sload(0) %s dupx(41) 0 sstore stop",
                                       repeat(arena, "sload(%d)", 1, 40));

    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, listing)->placement, PLACEMENT_NONE);
}

static void call_data_is_loaded_again(struct arena *arena)
{
    const char *listing =
        arena_printf(arena, GUARD "calldataload(4) %s dupx(21) 99 sstore %s stop",
                     repeat(arena, "sload(%d)", 0, 20), repeat(arena, "%d sstore", 0, 21));

    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, listing)->placement, PLACEMENT_NONE);
}

/* The deepest of 17 values is read nine times, and the others once. */
static void the_lightest_value_is_spilled(struct arena *arena)
{
    const char *listing =
        arena_printf(arena, GUARD "%s %s %s stop", repeat(arena, "sload(%d)", 0, 17),
                     repeat(arena, "dupx(17) %d sstore", 50, 8), repeat(arena, "%d sstore", 0, 17));

    CU_ASSERT_EQUAL(accesses_before(compiled(arena, LEVEL_O0, NULL, listing), OP_STOP), 2);
    CU_ASSERT_EQUAL(accesses_before(compiled(arena, LEVEL_O0, "weights", listing), OP_STOP), 10);
}

/* The deepest value is wanted under 16 others, of which the lightest is spilled. Later it is wanted
 * under 22 that are all heavier, and is spilled itself. */
static void a_needless_spill_is_taken_back(struct arena *arena)
{
    const char *busy = "dup1 dup1 dup1 dup1 dup1 dup1 dup1 dup1 log2 log2";
    const char *heavy = arena_printf(arena, "sload(%%d) %s %s", busy, busy);
    const char *listing = arena_printf(
        arena,
        GUARD "sload(100) sload(101) %s log0(dupx(18), dupx(17)) %s dupx(23) 99 sstore %s stop",
        repeat(arena, heavy, 0, 15), repeat(arena, heavy, 20, 6),
        repeat(arena, "%d sstore", 40, 23));

    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O2, "outline-runs,search", listing)->spilled_values, 2);
    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O2, "outline-runs", listing)->spilled_values, 1);
}

/* Spills exactly one value, which is live during `middle`. */
static const char *one_spill(struct arena *arena, const char *middle)
{
    return arena_printf(arena, "%s dupx(17) 99 sstore %s %s", repeat(arena, "sload(%d)", 0, 17),
                        middle, repeat(arena, "%d sstore", 0, 17));
}

static void values_and_frames_share_slots(struct arena *arena)
{
    const char *alone = one_spill(arena, "");
    const char *in_turn = arena_printf(arena, GUARD "%s %s back jump(f) back: stop f: %s jump",
                                       alone, alone, one_spill(arena, ""));
    const char *nested = arena_printf(arena, GUARD "%s stop f: %s jump",
                                      one_spill(arena, "back jump(f) back:"), alone);

    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, in_turn)->spilled_values, 3);
    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, in_turn)->slot_count, 1);
    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, "colouring", in_turn)->slot_count, 3);
    CU_ASSERT_EQUAL(compiled(arena, LEVEL_O0, NULL, nested)->slot_count, 2);
}

static void compile_text(void *arena)
{
    (void)compiled(arena, LEVEL_O2, NULL,
                   "function f0() -> 0 b0: invoke f1() height 0 stop "
                   "function f1() -> 0 b0: v0 = sload 0 branch v0, b1, b2 b1: leave "
                   "b2: invoke f1() height 0 log0 0, 0 leave");
}

/* No lifted program is known to hold more than its input, so this one's height is understated. */
static void an_excess_under_recursion_is_never_emitted(struct arena *arena)
{
    CU_ASSERT_FALSE(trap_run(arena->trap, compile_text, arena));
    CU_ASSERT_EQUAL(arena->trap->fault, FAULT_UNLIFTABLE);
    CU_ASSERT_PTR_NOT_NULL(strstr(arena->trap->message, "recursion would not go as deep"));
}

int main(void)
{
    static const struct test tests[] = {
        {"shuffles reach their targets", shuffles_reach_their_targets},
        {"recipes give their constants", recipes_give_their_constants},
        {"a deep value costs nothing until it is touched",
         a_deep_value_costs_nothing_until_it_is_touched},
        {"dead words go before anything is spilled", dead_words_go_before_anything_is_spilled},
        {"call data is loaded again", call_data_is_loaded_again},
        {"the lightest value is spilled", the_lightest_value_is_spilled},
        {"a needless spill is taken back", a_needless_spill_is_taken_back},
        {"values and frames share slots", values_and_frames_share_slots},
        {"an excess under recursion is never emitted", an_excess_under_recursion_is_never_emitted},
    };

    return run_tests("schedule", tests, COUNT_OF(tests));
}
