/* The replay of an expansion must notice every way of spoiling one. */
#include "../harness/unit.h"
#include "expand/expand.h"
#include "read/read.h"

enum {
    REACH = 4
};

static const char listing[] = "a: dup7 swap9 dupx(20) swapx(18) mstore\n"
                              "gas call mcopy mload(0x40) log1\n"
                              "b: msize swap6 a jumpi return\n";

struct trial {
    const struct assembly *input;
    struct expansion expansion;
    struct arena *arena;
};

static struct trial start_trial(const char *text, struct arena *arena)
{
    const struct assembly *input = read_input("input", blob_of(text), arena)->units.at[0]->assembly;

    return (struct trial){input, expand(input, REACH, arena), arena};
}

static void replay(void *argument)
{
    const struct trial *trial = argument;

    replay_expansion(trial->input, &trial->expansion, REACH, trial->arena);
}

static bool is_rejected(struct trial trial)
{
    return !trap_run(trial.arena->trap, replay, &trial) &&
           trial.arena->trap->fault == FAULT_INTERNAL;
}

/* A copy whose items may be changed. */
static struct trial copy_of(struct trial trial)
{
    item_vec *items = &trial.expansion.assembly.items;

    items->at = arena_copy(trial.arena, items->at, items->count, sizeof *items->at);
    return trial;
}

static void rejects_any_lost_item(struct arena *arena)
{
    const struct trial whole = start_trial(listing, arena);

    CU_ASSERT_FALSE(is_rejected(whole));
    for (uint32_t i = 0; i < whole.expansion.assembly.items.count; i++) {
        const struct trial trial = copy_of(whole);

        trial.expansion.assembly.items.at[i] = (struct item){.op = ITEM_UNSAFEASM};
        CU_ASSERT(is_rejected(trial));
    }
}

static void rejects_any_other_number(struct arena *arena)
{
    struct trial whole = start_trial(listing, arena);
    struct assembly *output = &whole.expansion.assembly;

    VEC_PUSH(arena, &output->words, word_of(whole.expansion.region_size + WORD_BYTES));
    for (uint32_t i = 0; i < output->items.count; i++) {
        const struct trial trial = copy_of(whole);

        trial.expansion.assembly.items.at[i].arg = output->words.count - 1;
        CU_ASSERT(output->items.at[i].op != ITEM_PUSH || is_rejected(trial));
    }
}

static void rejects_what_is_not_expanded(struct arena *arena)
{
    static const char *const texts[] = {"dup5", "swap5", "dupx(1)"};

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct trial trial = start_trial(texts[i], arena);

        trial.expansion.assembly = *trial.input;
        CU_ASSERT(is_rejected(trial));
    }
}

static void rejects_other_raw_bytes(struct arena *arena)
{
    static const uint8_t load[] = {OP_MLOAD};
    const struct trial whole = start_trial("dup7 verbatimbytecode_01", arena);
    struct trial trial = whole;

    trial.expansion.assembly.verbatims.at = &(struct blob){load, sizeof load};
    CU_ASSERT(is_rejected(trial));
    CU_ASSERT_FALSE(is_rejected(whole));
    whole.input->verbatims.at[0] = trial.expansion.assembly.verbatims.at[0];
    CU_ASSERT(is_rejected(whole));
}

static void rejects_a_slot_past_the_region(struct arena *arena)
{
    struct trial trial = start_trial("dup5", arena);

    trial.expansion.region_size--;
    CU_ASSERT(is_rejected(trial));
}

static void keeps_ranges_and_jump_types(struct arena *arena)
{
    const struct trial trial =
        start_trial("/* \"a.sol\":1:2 */ dup9\n/* \"a.sol\":3:4 */ mload jump // out\n", arena);
    const item_vec *items = &trial.expansion.assembly.items;
    const uint32_t access_items = 5 * (9 - REACH) + 1;

    for (uint32_t i = 0; i < items->count; i++) {
        CU_ASSERT_EQUAL(items->at[i].range.begin, i < access_items ? 1 : 3);
        CU_ASSERT_EQUAL(items->at[i].jump, i + 1 < items->count ? JUMP_PLAIN : JUMP_OUT);
    }
}

int main(void)
{
    static const struct test tests[] = {
        {"rejects any lost item", rejects_any_lost_item},
        {"rejects any other number", rejects_any_other_number},
        {"rejects what is not expanded", rejects_what_is_not_expanded},
        {"rejects other raw bytes", rejects_other_raw_bytes},
        {"rejects a slot past the region", rejects_a_slot_past_the_region},
        {"keeps ranges and jump types", keeps_ranges_and_jump_types},
    };

    return run_tests("expand", tests, COUNT_OF(tests));
}
