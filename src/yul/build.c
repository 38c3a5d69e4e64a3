/* Builds the object's code, and then each function that a call has asked for, in one walk of its
 * tree. Nearly all of solc's variables are never assigned after their declaration. Such a one is
 * just a name for a value, and only the others go through the SSA builder. */
#include "support/scratch.h"
#include "yul/builder.h"

/* Returns the count of the variables that are numbered so far. */
static uint32_t number_assigned(const struct yul_node *node, uint32_t *numbers, uint32_t count)
{
    if (node->kind < YUL_BLOCK || node->kind == YUL_LET || node->kind == YUL_FUNCTION)
        return count;
    for (uint32_t i = 0; i < node->count; i++) {
        const struct yul_node *child = &node->children[i];

        if (node->kind != YUL_ASSIGN)
            count = number_assigned(child, numbers, count);
        else if (i + 1 < node->count && numbers[child->id] == NO_ID)
            numbers[child->id] = count++;
    }
    return count;
}

static void build_function(struct yul_builder *builder, function_id id)
{
    const struct yul_function *function = &builder->tree->functions.at[builder->functions.at[id]];
    const struct arena_mark mark = arena_mark(builder->scratch);
    uint32_t *assigned = arena_filled(builder->scratch, function->variable_count, NO_ID);
    struct function *fn = builder->fn = builder->program->functions.at[id];

    builder->ssa = ssa_begin(fn, number_assigned(function->body, assigned, 0));
    builder->frame = (struct yul_frame){
        .function = function,
        .values = arena_reserve(builder->scratch, function->variable_count, sizeof(value_id)),
        .assigned = assigned,
        .treatment = YUL_CALLED,
    };
    builder->may_pair = false;
    fn->location = ir_block(fn, fn->entry)->location =
        yul_locate(builder, function->range, ANCHOR_NONE);
    yul_declare_function(builder);
    yul_build_body(builder);
    ssa_finish(builder->ssa);
    if (builder->may_pair)
        yul_join_pairs(fn);
    arena_release(builder->scratch, mark);
}

static const struct yul_object *object_of(const struct unit *unit)
{
    return unit->yul->object;
}

static void require_set(const struct yul_builder *builder, const hole_vec *holes,
                        const struct yul_object *sub)
{
    const struct yul_tree *tree = builder->tree;
    struct names set = {0};

    VEC_EACH (id, &tree->set_immutables)
        (void)names_intern(&set, tree->strings.at[*id], builder->scratch);
    VEC_EACH (hole, holes)
        if (names_find(&set, blob_of(hole->name)) == NO_ID)
            yul_fail(tree->object->source, tree->functions.at[YUL_MAIN].offset, builder->scratch,
                     "this code never sets the immutable '%.*s', which the object '%.*s' loads",
                     SHOWN(blob_of(hole->name)), SHOWN(sub->name));
}

/* As in solc, setimmutable() patches the one of the object's own subs that loads any. */
static void check_immutables(struct yul_builder *builder)
{
    const struct unit *unit = builder->program->unit;
    const struct yul_tree *tree = builder->tree;

    for (uint32_t i = 0; i < unit->yul->own_subs; i++) {
        if (builder->subs[i]->immutables.count == 0)
            continue;
        if (builder->has_holes)
            yul_fail(tree->object->source, tree->functions.at[YUL_MAIN].offset, builder->scratch,
                     "only one object within this one may load immutables, and '%.*s' is a second",
                     SHOWN(object_of(unit->subs.at[i])->name));
        builder->has_holes = true;
        require_set(builder, &builder->subs[i]->immutables, object_of(unit->subs.at[i]));
    }
}

static void build_program(void *argument)
{
    struct yul_builder *builder = argument;
    struct program *program = builder->program;
    const struct yul_tree *tree = builder->tree =
        yul_parse(object_of(program->unit), program->settings->evm_version, &builder->tree_arena);

    check_immutables(builder);
    builder->callees = ARENA_NEW(&builder->tree_arena, struct yul_callee, tree->functions.count);
    builder->numbers = arena_filled(&builder->tree_arena, tree->words.count, NO_ID);
    VEC_RESERVE(&builder->tree_arena, &builder->operands, 1);
    program->source.has_no_heights = true;
    (void)yul_locate(builder, program->unit->range, ANCHOR_NONE);
    (void)ir_new_function(program);
    VEC_PUSH(&builder->tree_arena, &builder->functions, YUL_MAIN);
    for (function_id id = 0; id < program->functions.count; id++)
        build_function(builder, id);
    yul_cut_after_endless_calls(program);
    if (!builder->is_optimising)
        VEC_EACH (fn, &program->functions)
            yul_drop_needless_marks(*fn);
    program->source.guard = ir_only_guard(program);
}

void yul_build(struct program *program, const struct bytecode *const *subs)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct yul_builder builder = {
        .program = program,
        .scratch = program->scratch,
        .tree_arena = {.trap = program->arena->trap},
        .subs = subs,
        .is_optimising = program->settings->level != LEVEL_O0,
    };

    run_with_scratch(&builder.tree_arena, build_program, &builder);
    arena_release(program->scratch, mark);
}
