/* The prover says no. Random programs go through the passes, and one result is then changed at
 * random. Where an interpreter tells that from the original, the step must not be proved, with its
 * hints or with false ones. The variable PROVE_PROGRAMS sets how many programs are tried. */
#include <stdio.h>
#include <string.h>

#include "../harness/unit.h"
#include "../opt/scalar/machine.h"
#include "analysis/frequency.h"
#include "compile/passes.h"
#include "ir/edit.h"
#include "ir/hints.h"
#include "prove/step.h"

enum {
    PROGRAMS = 250,
    RUNS = 16,
    TRIES = 12 /* to find a change that shows */
};

static const char *const passes[] = {
    "simplify", "ranges",         "dead-code", "induction-variables", "simplify-cfg",
    "thread",   "dead-arguments", "inline",    "if-conversion",       "rotate",
    "ranges",   "unroll",         "hoist",     "tail-duplication",    "lower",
};

struct trial {
    struct program program;
    uint64_t state;
    word inputs[RUNS][INPUT_WORDS];
    struct outcome expected[RUNS];
};

static uint32_t below(struct trial *trial, uint32_t bound)
{
    return (uint32_t)(test_random(&trial->state) % bound);
}

/* What it was, so that it can be put back. */
struct change {
    struct function *fn;
    value_id id;
    enum op op;
    uint32_t index;
    value_id operand;
    bool swaps;
};

static value_id other_operand(struct trial *trial, const struct instr *instr, uint32_t index)
{
    const word *number = ir_number_of(&trial->program, instr->args[index]);
    const value_id neighbour = instr->args[(index + 1) % instr->arg_count];

    if (number != NULL)
        return ir_number(&trial->program,
                         word_add(*number, below(trial, 2) ? word_of(1) : word_mask(WORD_BITS)));
    return instr->op != IR_PHI && below(trial, 2) ? neighbour
                                                  : ir_small(&trial->program, below(trial, 2));
}

static struct change mutate(struct trial *trial)
{
    static const enum op binary[] = {OP_ADD, OP_SUB, OP_AND, OP_OR, OP_LT,
                                     OP_SLT, OP_GT,  OP_EQ,  OP_DIV};
    const struct program *program = &trial->program;
    struct function *fn =
        program->functions.at[program->bottom_up.at[below(trial, program->bottom_up.count)]];
    const struct block *block = ir_block(fn, fn->order.at[below(trial, fn->order.count)]);
    const value_id id = block_value(block, below(trial, block_length(block)));
    struct instr *instr = ir_instr(fn, id);
    struct change change = {fn, id, instr->op, NO_ID, NO_ID, false};

    if (instr->op == IR_BRANCH && below(trial, 2)) {
        change.swaps = true;
        ir_swap_successors(fn, instr->block);
    } else if (op_has(instr->op, TRAIT_ARITHMETIC) && instr->arg_count == 2 && below(trial, 2)) {
        instr->op = binary[below(trial, COUNT_OF(binary))];
    } else if (instr->arg_count > 0 && instr->op != IR_RESULT && instr->op != OP_CALLDATALOAD) {
        change.index = below(trial, instr->arg_count);
        change.operand = instr->args[change.index];
        instr->args[change.index] = other_operand(trial, instr, change.index);
    }
    return change;
}

static void undo(const struct change *change)
{
    struct instr *instr = ir_instr(change->fn, change->id);

    instr->op = change->op;
    if (change->swaps)
        ir_swap_successors(change->fn, instr->block);
    if (change->index != NO_ID)
        instr->args[change->index] = change->operand;
}

static bool differs(const struct trial *trial)
{
    for (int run = 0; run < RUNS; run++) {
        const struct outcome outcome = run_program(&trial->program, trial->inputs[run], NULL);

        if (!outcome.exhausted && !trial->expected[run].exhausted &&
            !(outcome.failed && trial->expected[run].failed) &&
            outcome.trace != trial->expected[run].trace)
            return true;
    }
    return false;
}

static bool spoil(struct trial *trial)
{
    for (int i = 0; i < TRIES; i++) {
        const struct change change = mutate(trial);

        if (differs(trial))
            return true;
        undo(&change);
    }
    return false;
}

/* A set of one word makes most conditions look decided, if it is believed. */
static void falsify(struct trial *trial, const struct hints *hints)
{
    VEC_EACH (hint, &hints->all)
        if (below(trial, 2)) {
            hint->low = hint->high = hint->must = hint->may = word_of(below(trial, 2));
            hint->fall = hint->rise = word_of(0);
        }
}

static const struct pass *named(const char *name)
{
    const struct pass *pass;

    for (uint32_t i = 0; strcmp((pass = distinct_pass(i))->name, name) != 0; i++)
        continue;
    return pass;
}

/* Leaves the IDs as the pass does. */
static void run_pass(struct program *program, const struct pass *pass)
{
    if (pass->on_program != NULL) {
        (void)pass->on_program(program);
        return;
    }
    VEC_EACH (id, &program->bottom_up) {
        estimate_frequency(program->functions.at[*id]);
        (void)pass->on_function(program->functions.at[*id]);
    }
}

struct tally {
    unsigned spoilt;
    unsigned sound;
    unsigned proved; /* of the sound ones */
};

static void try_program(struct arena *arena, struct arena *scratch, uint64_t seed,
                        struct tally *tally)
{
    static const struct settings settings = {
        .level = LEVEL_O2, .reach = EVM_REACH, .evm_version = EVM_OSAKA};
    static const struct unit unit = {.contract = "random"};
    /* Only a memory-safe unit has the shifted heap that run_program() gives it. */
    struct trial trial = {
        {arena, scratch, &unit, &settings, .bytes_per_gas = 1, .memory_safe = true},
        .state = ~seed << 32};
    struct program *program = &trial.program;
    const uint32_t last = below(&trial, COUNT_OF(passes));
    struct dump dump = {.arena = arena};

    generate_program(program, seed);
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < INPUT_WORDS; i++)
            trial.inputs[run][i] = random_word(&trial.state);
        trial.expected[run] = run_program(program, trial.inputs[run], NULL);
    }
    run_named_passes(program, "", &dump);
    for (uint32_t i = 0; i < last; i++)
        run_named_passes(program, passes[i], &dump);

    struct prover *prover = prover_new(arena, program, ALL_LANES);
    program->hints = prover_hints(prover);
    run_pass(program, named(passes[last]));
    const bool is_spoilt = seed % 4 != 0 && spoil(&trial);
    if (is_spoilt && seed % 2 == 0)
        falsify(&trial, program->hints);
    const struct finding finding = prove_step(prover, passes[last], program, NULL);
    prover_free(prover);

    if (is_spoilt && finding.verdict == VERDICT_PROVED)
        trap_raise(arena->trap, FAULT_INTERNAL, "program %lu is wrong after %s, and yet proved",
                   (unsigned long)seed, passes[last]);
    if (!is_spoilt && finding.verdict != VERDICT_PROVED)
        printf("program %lu, %s: %s\n", (unsigned long)seed, passes[last], finding.reason);
    tally->spoilt += is_spoilt;
    tally->sound += !is_spoilt;
    tally->proved += finding.verdict == VERDICT_PROVED;
}

static void wrong_steps_are_not_proved(struct arena *arena)
{
    const char *wanted = getenv("PROVE_PROGRAMS");
    const uint64_t count = wanted != NULL ? strtoul(wanted, NULL, 10) : PROGRAMS;
    struct arena *scratch = ARENA_NEW(arena, struct arena, 1);
    struct tally tally = {0};

    scratch->trap = arena->trap;
    for (uint64_t seed = 0; seed < count; seed++) {
        const struct arena_mark mark = arena_mark(arena);

        try_program(arena, scratch, seed, &tally);
        arena_release(arena, mark);
    }
    arena_free(scratch);
    printf("%u wrong steps refused; %u of %u others proved ", tally.spoilt, tally.proved,
           tally.sound);
    CU_ASSERT(tally.spoilt > count / 4);
    CU_ASSERT(tally.proved > tally.sound * 9 / 10);
}

int main(void)
{
    static const struct test tests[] = {{"wrong steps are not proved", wrong_steps_are_not_proved}};

    return run_tests("prover on mutants", tests, COUNT_OF(tests));
}
