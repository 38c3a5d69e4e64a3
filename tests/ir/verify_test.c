/* The IR's verifier refuses each kind of damage to a function that it accepts. */
#include <stdio.h>
#include <string.h>

#include "../harness/unit.h"
#include "../lift/lifted.h"
#include "ir/verify.h"

/* The blocks, in order, are the test, the call, and the join with its phi. */
#define LISTING "gas gas join jumpi r swap1 f jump r: join: 0 sstore stop f: not swap1 jump"

static struct block *nth_block(const struct function *fn, uint32_t position)
{
    return ir_block(fn, fn->order.at[position]);
}

static struct instr *store_of(const struct function *fn)
{
    return ir_instr(fn, nth_block(fn, 2)->body.at[0]);
}

static void use_undominated(struct function *fn)
{
    store_of(fn)->args[1] = nth_block(fn, 1)->body.at[1];
}

static void use_call(struct function *fn)
{
    store_of(fn)->args[1] = nth_block(fn, 1)->body.at[0];
}

static void lose_operand(struct function *fn)
{
    store_of(fn)->args[1] = NO_ID;
}

static void delete_used(struct function *fn)
{
    ir_delete(fn, nth_block(fn, 0)->body.at[0]);
    ir_canonicalise(fn);
}

static void leave_untidy(struct function *fn)
{
    ir_delete(fn, nth_block(fn, 2)->body.at[0]);
}

static void shorten_phi(struct function *fn)
{
    ir_instr(fn, nth_block(fn, 2)->phis.at[0])->arg_count--;
}

static void double_edge(struct function *fn)
{
    ir_add_edge(fn, fn->order.at[1], fn->order.at[2]);
}

static void change_exit(struct function *fn)
{
    ir_terminator(fn, fn->entry)->op = IR_GOTO;
}

static void overrun_results(struct function *fn)
{
    ir_instr(fn, nth_block(fn, 1)->body.at[1])->aux = 1;
}

static void keep_shuffle(struct function *fn)
{
    store_of(fn)->op = OP_SWAP1;
}

struct damage {
    void (*apply)(struct function *fn);
    const char *message;
    struct program *program;
};

static void damage_and_verify(void *argument)
{
    const struct damage *damage = argument;

    damage->apply(damage->program->functions.at[0]);
    ir_verify(damage->program, "damage");
}

static void test_damage(struct arena *arena)
{
    struct damage cases[] = {
        {.apply = use_undominated, .message = "does not dominate"},
        {.apply = use_call, .message = "cannot use"},
        {.apply = lose_operand, .message = "is missing"},
        {.apply = delete_used, .message = "deleted, replaced or unlisted"},
        {.apply = leave_untidy, .message = "deleted, replaced or moved"},
        {.apply = shorten_phi, .message = "needs 2 operands and has 1"},
        {.apply = double_edge, .message = "two edges"},
        {.apply = change_exit, .message = "has 2 successors"},
        {.apply = overrun_results, .message = "past the last"},
        {.apply = keep_shuffle, .message = "cannot be in the body"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct lifted lifted = {.listing = LISTING, .settings.level = LEVEL_O2};

        lift_listing(&lifted, arena);
        CU_ASSERT_EQUAL_FATAL(lifted.fault, FAULT_NONE);
        cases[i].program = &lifted.program;
        CU_ASSERT(!trap_run(arena->trap, damage_and_verify, &cases[i]));
        CU_ASSERT_EQUAL(arena->trap->fault, FAULT_INTERNAL);
        if (strstr(arena->trap->message, cases[i].message) == NULL) {
            (void)printf("\n%s\nlacks: %s\n", arena->trap->message, cases[i].message);
            CU_FAIL("the wrong message");
        }
        arena_free(&lifted.scratch);
    }
}

int main(void)
{
    static const struct test tests[] = {{"damage", test_damage}};

    return run_tests("verify", tests, COUNT_OF(tests));
}
