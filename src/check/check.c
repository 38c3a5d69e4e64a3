/* The checker's driver: gathers the facts of each function, replays it, and checks its heights. */
#include "check/check.h"

#include "check/checker.h"

enum {
    SHOWN_WORDS = 20
};

static const char *describe_stack(const struct checker *checker)
{
    const char *text = checker->stack.count == 0 ? "; the stack is empty" : "; stack, top first:";

    for (uint32_t depth = 0; depth < MIN_OF(checker->stack.count, SHOWN_WORDS); depth++)
        text = arena_printf(checker->arena, "%s%s %s", text, depth > 0 ? "," : "",
                            term_describe(&checker->terms, word_at(checker, depth)));
    return text;
}

static const char *name_of(enum op op)
{
    return op < OP_COUNT && op_table[op].name != NULL ? op_table[op].name : "no opcode";
}

void check_fail(const struct checker *checker, const char *format, ...)
{
    const item_vec *items = &checker->code->assembly.items;
    struct arena *arena = checker->arena;
    const char *place = "";
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    if (checker->successor != NO_ID)
        place = arena_printf(arena, "edge b%u to b%u: ", checker->block, checker->successor);
    else if (checker->block != NO_ID)
        place = arena_printf(arena, "block b%u: ", checker->block);
    if (checker->item < items->count)
        place = arena_printf(arena, "%sitem %u (%s): ", place, checker->item,
                             name_of(items->at[checker->item].op));
    ir_fail(checker->fn, "check", "%s%s%s", place, text,
            checker->block != NO_ID && checker->item != NO_ID ? describe_stack(checker) : "");
}

static void gather_edges(struct checker *checker)
{
    const struct function *fn = checker->fn;

    checker->pred_index.count = 0;
    VEC_EACH (block, &fn->order) {
        checker->blocks[*block] = (struct checked_block){checker->pred_index.count, *block, false};
        VEC_EACH (succ, &ir_block(fn, *block)->succs) {
            const uint32_t position = ir_block(fn, *succ)->position;

            if (position >= fn->order.count || fn->order.at[position] != *succ)
                check_fail(checker, "b%u is missing from the function's order", *succ);
            VEC_PUSH(checker->arena, &checker->pred_index, NO_ID);
        }
    }
    VEC_EACH (block, &fn->order) {
        const id_vec *preds = &ir_block(fn, *block)->preds;

        for (uint32_t i = 0; i < preds->count; i++) {
            const struct block *pred = ir_block(fn, preds->at[i]);
            const uint32_t edge = id_vec_find(&pred->succs, *block);

            if (edge == NO_ID || pred->position == NO_ID)
                check_fail(checker, "b%u has no edge from b%u", *block, preds->at[i]);
            checker->pred_index.at[checker->blocks[preds->at[i]].first_edge + edge] = i;
        }
    }
}

/* The replay has compared each call's own height. */
static void check_heights(const struct checker *checker)
{
    const struct function *fn = checker->fn;
    const struct function_code *emitted = checker->emitted;
    uint64_t total = checker->peak;

    if (emitted->height < checker->peak)
        check_fail(checker, "it claims a height of %u, and holds %u words", emitted->height,
                   checker->peak);
    VEC_EACH (site, &emitted->calls) {
        const struct function_code *callee =
            &checker->code->functions[ir_instr(fn, site->call)->aux];

        if (callee->component != emitted->component)
            total = MAX_OF(total, (uint64_t)site->height + callee->total_height);
    }
    if (emitted->total_height < total)
        check_fail(checker, "it claims a total height of %u, and needs %llu with its callees",
                   emitted->total_height, (unsigned long long)total);
    if (total > EVM_STACK_LIMIT)
        check_fail(checker, "it needs %llu words, more than the stack has",
                   (unsigned long long)total);
}

static void check_function(struct checker *checker, function_id id)
{
    checker->fn = checker->program->functions.at[id];
    checker->emitted = &checker->code->functions[id];
    checker->peak = 0;
    if (checker->emitted->blocks == NULL)
        check_fail(checker, "it has no code");
    gather_values(checker);
    gather_edges(checker);
    find_overruns(checker);
    VEC_EACH (block, &checker->fn->order) {
        checker->block = *block;
        check_order(checker);
        if (*block == checker->fn->entry)
            enter_function(checker);
        enter_checked_block(checker);
        replay_block(checker);
        leave_checked_block(checker);
    }
    checker->block = NO_ID;
    check_heights(checker);
}

static void allocate_tables(struct checker *checker)
{
    const struct program *program = checker->program;
    uint32_t most_values = 0;
    uint32_t most_blocks = 0;

    VEC_EACH (id, &program->bottom_up) {
        most_values = MAX_OF(most_values, program->functions.at[*id]->instrs.count);
        most_blocks = MAX_OF(most_blocks, program->functions.at[*id]->blocks.count);
    }
    checker->values = arena_reserve(checker->arena, most_values, sizeof *checker->values);
    checker->blocks = arena_reserve(checker->arena, most_blocks, sizeof *checker->blocks);
    checker->slots =
        arena_filled(checker->arena, checker->code->region_size / WORD_BYTES, TERM_UNKNOWN);
    terms_start(&checker->terms, program, checker->code, checker->arena);
}

void check_code(const struct program *program, const struct code *code)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct checker checker = {
        .program = program,
        .code = code,
        .arena = program->scratch,
        .fn = program->functions.at[0],
        .block = NO_ID,
        .successor = NO_ID,
        .item = NO_ID,
    };

    if (id_vec_find(&program->bottom_up, 0) == NO_ID)
        check_fail(&checker, "the call graph has not been analysed");
    check_items(&checker);
    check_region(&checker);
    gather_summaries(&checker);
    allocate_tables(&checker);
    VEC_EACH (id, &program->bottom_up)
        check_function(&checker, *id);
    arena_release(program->scratch, mark);
}
