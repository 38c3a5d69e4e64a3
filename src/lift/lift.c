/* The lifter's steps: cut the input into segments, explore how control flows between them, and
 * build each routine that is called into a function. docs/lifting.md describes the method. */
#include "lift/build.h"

/* High enough that no offset, length or small constant equals a label's number by chance. */
#define FIRST_CREATION_LABEL 0xa1ab0001U
#define FIRST_RUNTIME_LABEL 0xd1ab0001U

uint32_t lifted_label_value(const struct assembly *input, uint32_t label)
{
    return (input->is_runtime ? FIRST_RUNTIME_LABEL : FIRST_CREATION_LABEL) + label;
}

struct function *function_of(struct builder *builder, struct routine *routine)
{
    if (routine->fn == NULL) {
        routine->fn = ir_new_function(builder->program);
        VEC_PUSH(builder->program->arena, &builder->routines, routine);
    }
    return routine->fn;
}

static void build_function(struct builder *builder, struct routine *routine)
{
    const struct arena_mark mark = arena_mark(builder->scratch);

    builder->routine = routine;
    builder->fn = routine->fn;
    builder->plans = (plan_vec){0};
    if (routine->fn->id > 0)
        routine->fn->label = builder->segments->all.at[routine->segment].label;
    lay_out_blocks(builder);
    place_phis(builder);
    fill_blocks(builder);
    prune_phis(routine->fn);
    arena_release(builder->scratch, mark);
}

void lift(struct program *program, const struct unit *const *subs)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct segments segments = {.program = program, .subs = subs};
    struct builder builder = {
        .segments = &segments,
        .program = program,
        .scratch = program->scratch,
    };

    cut_segments(&segments);
    function_of(&builder, explore(&segments));
    for (uint32_t i = 0; i < builder.routines.count; i++)
        build_function(&builder, builder.routines.at[i]);
    check_addresses(&builder);
    arena_release(program->scratch, mark);
}
