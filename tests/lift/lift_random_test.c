/* Random programs run twice, as items and as lifted functions, and must store the same words.
 *
 * A program is a few functions of blocks that jump to one another at random, with direct calls and
 * calls through pointers. Half of the programs have no pointers and are damaged instead, which
 * breaks every convention; so are some with pointers that do not name solc as their producer. GAS
 * stands for a source of random bits. LIFT_PROGRAMS sets the number of programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/unit.h"
#include "evm/fold.h"
#include "lift/lift.h"
#include "lifted.h"
#include "support/text.h"

enum {
    FUNCTIONS = 5,
    BLOCKS = 3,
    MAX_STORES = 60,
    MAX_STEPS = 4000,
    MEMORY_WORDS = 16,
    DEFAULT_PROGRAMS = 1000,
};

struct generator {
    struct arena *arena;
    uint64_t seed;
    string_vec words;
    bool pointers;
    uint32_t arguments[FUNCTIONS];
    uint32_t results[FUNCTIONS];
    uint32_t labels;
    uint32_t height; /* above the return address */
};

#define EMIT(g, ...) VEC_PUSH((g)->arena, &(g)->words, arena_printf((g)->arena, __VA_ARGS__))

static uint32_t below(struct generator *g, uint32_t limit)
{
    return (uint32_t)(test_random(&g->seed) % limit);
}

static void push_something(struct generator *g)
{
    if (g->height > 0 && below(g, 2) == 0)
        EMIT(g, "dup%u", 1 + below(g, MIN_OF(g->height, 16U)));
    else
        EMIT(g, "%u", 1 + below(g, 99));
    g->height++;
}

static void set_height(struct generator *g, uint32_t height)
{
    while (g->height < height)
        push_something(g);
    for (; g->height > height; g->height--)
        EMIT(g, "%s", "pop");
}

/* As the fork does, but with an arm for every function, whatever its arity. */
static void compare_pointer(struct generator *g, uint32_t callee, uint32_t label)
{
    EMIT(g, "mload(%u)", callee);
    for (uint32_t i = 1; i < FUNCTIONS; i++)
        EMIT(g, "dup1 f%u eq arm%u_%u jumpi", i, label, i);
    EMIT(g, "%s", "invalid");
    for (uint32_t i = 1; i < FUNCTIONS; i++)
        EMIT(g, "arm%u_%u: pop jump(f%u)", label, i, i);
}

static void add_call(struct generator *g, uint32_t style)
{
    const uint32_t callee = 1 + below(g, FUNCTIONS - 1);
    const uint32_t label = g->labels++;

    EMIT(g, "back%u", label);
    for (uint32_t i = 0; i < g->arguments[callee]; i++)
        EMIT(g, "%s", below(g, 2) == 0 ? "gas" : "7");
    if (!g->pointers || below(g, 3) > 0)
        EMIT(g, "f%u jump", callee);
    else if (style == 0)
        EMIT(g, "jump(and(mload(%u), 0xffffffff))", callee);
    else
        compare_pointer(g, callee, label);
    if (style == 0 && below(g, 4) == 0)
        EMIT(g, "%s", "invalid");
    EMIT(g, "back%u:", label);
    g->height += g->results[callee];
}

static void add_statement(struct generator *g, uint32_t style)
{
    const uint32_t choice = below(g, 6);

    if (choice == 0 && g->height > 1) {
        EMIT(g, "swap%u", 1 + below(g, MIN_OF(g->height - 1, 16U)));
    } else if (choice == 1 && g->height > 1) {
        EMIT(g, "%s", "xor");
        g->height--;
    } else if (choice == 2) {
        add_call(g, style);
    } else {
        push_something(g);
        EMIT(g, "%s", "0 sstore");
        g->height--;
    }
}

static void add_function(struct generator *g, uint32_t id, uint32_t style)
{
    const uint32_t height = below(g, 4);

    EMIT(g, "f%u:", id);
    g->height = g->arguments[id];
    set_height(g, height);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        EMIT(g, "b%u_%u:", id, block);
        for (uint32_t i = below(g, 4); i > 0; i--)
            add_statement(g, style);
        set_height(g, height);
        EMIT(g, "gas b%u_%u jumpi", id, below(g, BLOCKS));
    }
    set_height(g, g->results[id]);
    for (uint32_t i = 1; id > 0 && i <= g->height; i++)
        EMIT(g, "swap%u", i);
    EMIT(g, "%s", id == 0 || below(g, 8) == 0 ? "stop" : "jump");
}

static void damage(struct generator *g)
{
    static const char *const extras[] = {
        "pop",  "dup1",    "dup2",     "dup4",    "swap1",        "swap2",          "swap3",
        "jump", "jumpi",   "f1",       "f2 jump", "b1_1",         "b0_1",           "b2_0 jump",
        "gas",  "9 mload", "9 mstore", "stop",    "gas f3 jumpi", "gas b1_2 jumpi",
    };

    for (uint32_t i = 1 + below(g, 3); i > 0; i--) {
        const char **victim = &g->words.at[below(g, g->words.count)];
        const char *extra = extras[below(g, COUNT_OF(extras))];
        const bool keep = strchr(*victim, ':') != NULL || below(g, 2) == 0;

        *victim = arena_printf(g->arena, "%s %s", keep ? *victim : "", extra);
    }
}

static const char *generate(uint64_t seed, struct arena *arena)
{
    struct generator g = {.arena = arena, .seed = seed << 20, .pointers = seed % 2 == 0};
    const uint32_t style = below(&g, 2);
    byte_vec text = {0};

    for (uint32_t id = 1; id < FUNCTIONS; id++) {
        g.arguments[id] = below(&g, 3);
        g.results[id] = below(&g, 3);
        if (g.pointers)
            EMIT(&g, "mstore(%u, f%u)", id, id);
    }
    for (uint32_t id = 0; id < FUNCTIONS; id++)
        add_function(&g, id, style);
    if (g.pointers && seed % 4 == 0)
        EMIT(&g, "memoryguard(0x80)\n%s", SOLC_TRAILER);
    else if (!g.pointers || seed % 8 == 2)
        damage(&g);
    VEC_EACH (each, &g.words) {
        text_append(arena, &text, blob_of(*each));
        VEC_PUSH(arena, &text, '\n');
    }
    return arena_string(arena, (const char *)text.at, text.count);
}

enum outcome {
    RUNNING, /* also once a limit has cut the run short */
    STOPPED,
    FAILED
};

struct machine {
    struct arena *arena;
    uint64_t seed;
    word memory[MEMORY_WORDS];
    word stores[MAX_STORES];
    uint32_t store_count;
    uint32_t steps;
    enum outcome outcome;
};

static bool goes_on(struct machine *machine)
{
    return machine->outcome == RUNNING && machine->store_count < MAX_STORES &&
           machine->steps++ < MAX_STEPS;
}

static word execute(struct machine *machine, enum op op, const word *args)
{
    word result = word_of(0);

    if (op == OP_GAS)
        result = word_of(test_random(&machine->seed) % 3 == 0);
    else if (op == OP_MLOAD)
        result = machine->memory[args[0].limb[0] % MEMORY_WORDS];
    else if (op == OP_MSTORE)
        machine->memory[args[0].limb[0] % MEMORY_WORDS] = args[1];
    else if (op == OP_SSTORE)
        machine->stores[machine->store_count++] = word_add(args[0], args[1]);
    else if (op_has(op, TRAIT_HALTS))
        machine->outcome = op == OP_STOP ? STOPPED : FAILED;
    else
        (void)fold_op(op, args, &result);
    return result;
}

static uint32_t jump_to(struct machine *machine, const struct assembly *input, word target)
{
    for (uint32_t at = 0; at < input->items.count; at++)
        if (input->items.at[at].op == ITEM_LABEL &&
            word_is(target, lifted_label_value(input, input->items.at[at].arg)))
            return at;
    machine->outcome = FAILED;
    return 0;
}

static void run_items(struct machine *machine, const struct assembly *input)
{
    word *stack = ARENA_NEW(machine->arena, word, MAX_STEPS + 1);
    uint32_t height = 0;

    for (uint32_t at = 0; goes_on(machine); at++) {
        const struct item item = at < input->items.count ? input->items.at[at] : (struct item){0};
        const enum op op = (enum op)item.op;
        const uint32_t inputs = op_table[op].inputs;
        word args[EVM_REACH + 1] = {0};

        if (height < inputs) {
            machine->outcome = FAILED;
            return;
        }
        for (uint32_t i = 0; i < inputs; i++)
            args[i] = stack[height - 1 - i];
        if (op >= OP_DUP1 && op <= OP_DUP16) {
            stack[height++] = args[inputs - 1];
            continue;
        }
        if (op >= OP_SWAP1 && op <= OP_SWAP16) {
            stack[height - 1] = args[inputs - 1];
            stack[height - inputs] = args[0];
            continue;
        }
        height -= inputs;
        if (op == OP_JUMP || (op == OP_JUMPI && !word_is(args[1], 0)))
            at = jump_to(machine, input, args[0]);
        else if (op == ITEM_PUSH)
            stack[height] = input->words.at[item.arg];
        else if (op == ITEM_PUSH_LABEL)
            stack[height] = word_of(lifted_label_value(input, item.arg));
        else
            stack[height] = execute(machine, op, args);
        height += op_table[op].outputs;
    }
}

struct frame {
    const struct function *fn;
    word *values;
    block_id block;
    uint32_t next; /* in the block's body */
};

static word *operands(struct machine *machine, const struct frame *frame, const struct instr *instr)
{
    word *args = ARENA_NEW(machine->arena, word, instr->arg_count);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        args[i] = ir_is_constant(instr->args[i]) ? *ir_number_of(frame->fn->program, instr->args[i])
                                                 : frame->values[instr->args[i]];
    return args;
}

static struct frame enter(struct machine *machine, const struct function *fn, const word *args)
{
    const struct frame frame = {fn, ARENA_NEW(machine->arena, word, fn->instrs.count), fn->entry,
                                0};

    for (uint32_t i = 0; args != NULL && i < fn->params.count; i++)
        frame.values[fn->params.at[i]] = args[i];
    return frame;
}

static void take_edge(struct machine *machine, struct frame *frame, uint32_t index)
{
    const block_id to = ir_block(frame->fn, frame->block)->succs.at[index];
    const struct block *block = ir_block(frame->fn, to);
    const uint32_t pred = id_vec_find(&block->preds, frame->block);
    word *incoming = ARENA_NEW(machine->arena, word, block->phis.count);

    for (uint32_t i = 0; i < block->phis.count; i++)
        incoming[i] = operands(machine, frame, ir_instr(frame->fn, block->phis.at[i]))[pred];
    for (uint32_t i = 0; i < block->phis.count; i++)
        frame->values[block->phis.at[i]] = incoming[i];
    frame->block = to;
    frame->next = 0;
}

static void run_functions(struct machine *machine, const struct program *program)
{
    VEC(struct frame) frames = {0};
    const word *results = NULL;

    VEC_PUSH(machine->arena, &frames, enter(machine, program->functions.at[0], NULL));
    while (goes_on(machine)) {
        struct frame *frame = &VEC_LAST(&frames);
        const value_id value = ir_listed(ir_block(frame->fn, frame->block), frame->next++);
        const struct instr *instr = ir_instr(frame->fn, value);
        const word *args = operands(machine, frame, instr);

        if (instr->op == IR_CALL) {
            VEC_PUSH(machine->arena, &frames, enter(machine, ir_callee(frame->fn, instr), args));
        } else if (instr->op == IR_LEAVE) {
            results = args;
            frames.count--;
        } else if (instr->op == IR_RESULT && results != NULL) {
            frame->values[value] = results[instr->aux];
        } else if (instr->op == IR_GOTO || instr->op == IR_BRANCH) {
            take_edge(machine, frame, instr->op == IR_BRANCH && word_is(args[0], 0));
        } else {
            CU_ASSERT_FATAL(instr->op != IR_UNREACHABLE);
            frame->values[value] = execute(machine, (enum op)instr->op, args);
        }
    }
}

/* A failure undoes every store, and may come early: at the start of the block that fails. */
static bool runs_agree(const struct program *program, uint64_t seed, struct arena *arena)
{
    struct machine before = {.arena = arena, .seed = seed};
    struct machine after = before;

    run_items(&before, program->unit->assembly);
    run_functions(&after, program);
    const bool finished = before.outcome != RUNNING && after.outcome != RUNNING;
    if (finished && before.outcome != after.outcome)
        return false;
    if (finished && before.outcome == STOPPED && before.store_count != after.store_count)
        return false;
    return memcmp(before.stores, after.stores,
                  MIN_OF(before.store_count, after.store_count) * sizeof(word)) == 0;
}

/* Returns whether the program could be lifted. */
static bool try_program(uint64_t seed, struct arena *arena)
{
    struct lifted lifted = {
        .listing = generate(seed, arena),
        .settings.level = seed % 4 < 2 ? LEVEL_O2 : LEVEL_O0,
    };

    lift_listing(&lifted, arena);
    bool right = lifted.fault != FAULT_INTERNAL;
    for (uint64_t run = 0; run < 4 && right && lifted.fault == FAULT_NONE; run++)
        right = runs_agree(&lifted.program, run << 20, arena);
    if (!right)
        (void)printf("\nprogram %llu:\n%s\n%s\n", (unsigned long long)seed, lifted.listing,
                     lifted.text);
    CU_ASSERT_FATAL(right);
    return lifted.fault == FAULT_NONE;
}

static void test_random_programs(struct arena *arena)
{
    const char *wanted = getenv("LIFT_PROGRAMS");
    const uint64_t count = wanted != NULL ? strtoull(wanted, NULL, 10) : DEFAULT_PROGRAMS;
    uint64_t lifted[2] = {0};

    for (uint64_t seed = 0; seed < count; seed++) {
        const struct arena_mark mark = arena_mark(arena);

        lifted[seed % 2] += try_program(seed, arena);
        arena_release(arena, mark);
    }
    (void)printf("lifted %llu with pointers and %llu damaged ... ", (unsigned long long)lifted[0],
                 (unsigned long long)lifted[1]);
    CU_ASSERT(lifted[0] > count / 4);
    CU_ASSERT(lifted[1] > count / 4);
}

int main(void)
{
    static const struct test tests[] = {{"random programs", test_random_programs}};

    return run_tests("lift at random", tests, COUNT_OF(tests));
}
