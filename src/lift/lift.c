/* The lifter's steps: cut the input into segments, explore how control flows between them, and
 * build each routine that is called into a function. docs/internals/lifting.md describes the
 * method. */
#include "lift/build.h"
#include "lift/describe.h"
#include "lift/pairs.h"

/* High enough that no offset, length or small constant equals a label's number by chance. */
#define FIRST_CREATION_LABEL 0xa1ab0001U
#define FIRST_RUNTIME_LABEL 0xd1ab0001U

uint32_t lifted_label_value(const struct assembly *input, uint32_t label)
{
    return (input->unit->is_runtime ? FIRST_RUNTIME_LABEL : FIRST_CREATION_LABEL) + label;
}

uint32_t *lifted_label_values(const struct assembly *input, struct arena *arena)
{
    uint32_t *values = ARENA_NEW(arena, uint32_t, input->label_count);

    VEC_EACH (label, &input->exported)
        values[*label] = lifted_label_value(input, *label);
    return values;
}

struct function *function_of(struct lifter *lifter, struct routine *routine)
{
    if (routine->fn == NULL) {
        routine->fn = ir_new_function(lifter->program);
        VEC_PUSH(lifter->program->arena, &lifter->routines, routine);
    }
    return routine->fn;
}

static void build_function(struct lifter *lifter, struct routine *routine)
{
    const struct arena_mark mark = arena_mark(lifter->scratch);

    lifter->routine = routine;
    lifter->fn = routine->fn;
    lifter->heads = (node_vec){0};
    lay_out_blocks(lifter);
    fill_blocks(lifter);
    arena_release(lifter->scratch, mark);
}

void lift(struct program *program, const struct bytecode *const *subs)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct segments segments = {.program = program, .subs = subs};
    struct lifter lifter = {
        .segments = &segments,
        .program = program,
        .scratch = program->scratch,
    };

    cut_segments(&segments);
    function_of(&lifter, explore(&segments));
    for (uint32_t i = 0; i < lifter.routines.count; i++)
        build_function(&lifter, lifter.routines.at[i]);
    check_addresses(&lifter);
    join_pairs(program);
    describe_source(program);
    arena_release(program->scratch, mark);
}
