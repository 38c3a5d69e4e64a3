/* States what the Yul says of its source: locations, marks, and for the map, names and selectors.
 *
 * In code with @use-src the names are solc's, which say what they stand for:
 *
 *   var_x_12, var_x_12_offset     the variable x, whose declaration is node 12 of the AST
 *   fun_f_34, modifier_m_56       a function or a modifier, likewise
 *   usr$y                         a variable or function of inline assembly
 *   expr_78, _9                   no variable of the source */
#include "ir/marks.h"
#include "yul/builder.h"

enum {
    SELECTOR_BYTES = 4,
    SELECTOR_SHIFT = WORD_BITS - 8 * SELECTOR_BYTES
};

static bool is_generated(const struct yul_builder *builder)
{
    return builder->tree->object->files.is_given;
}

bool yul_is_helper(const struct yul_builder *builder, const struct yul_function *function)
{
    return is_generated(builder) && ranges_equal(function->range, builder->program->unit->range);
}

uint32_t yul_locate(struct yul_builder *builder, struct source_range range, enum anchor anchor)
{
    struct program *program = builder->program;

    VEC_PUSH(program->arena, &program->source.locations,
             (struct source_location){range.source >= 0 ? range : NO_RANGE, 0, anchor});
    return program->source.locations.count - 1;
}

/* What stands before the last "_" and number. Empty if there is none. */
static struct blob before_number(struct blob name)
{
    for (size_t at = name.size; at-- > 1;)
        if (name.bytes[at - 1] == '_' && name.bytes[at] >= '0' && name.bytes[at] <= '9')
            return (struct blob){name.bytes, at - 1};
    return (struct blob){NULL, 0};
}

/* Empty for a temporary. */
static struct blob variable_name(const struct yul_builder *builder, struct blob name)
{
    if (!is_generated(builder) || blob_skip(&name, "usr$"))
        return name;
    return blob_skip(&name, "var_") ? before_number(name) : (struct blob){NULL, 0};
}

static struct blob function_name(const struct yul_builder *builder, struct blob name)
{
    struct blob rest = name;

    if (!is_generated(builder) || blob_skip(&rest, "usr$"))
        return rest;
    if (blob_skip(&rest, "constructor_"))
        return blob_of("constructor");
    if (!blob_skip(&rest, "fun_") && !blob_skip(&rest, "getter_fun_") &&
        !blob_skip(&rest, "modifier_"))
        return name;
    return before_number(rest).size > 0 ? before_number(rest) : name;
}

/* The location is made with or without a map, which must not change the code. */
void yul_note_variable(struct yul_builder *builder, value_id value, enum debug_kind kind,
                       uint32_t variable, struct source_range range)
{
    struct program *program = builder->program;
    const struct yul_variable *declared = &builder->frame.function->variables[variable];

    if (ir_is_constant(value) || builder->frame.site != NULL)
        return;
    const struct blob name = variable_name(builder, builder->tree->names.at[declared->name]);
    if (name.size == 0)
        return;
    const uint32_t location = yul_locate(builder, range, ANCHOR_NONE);
    if (!program->settings->report)
        return;
    ir_add_debug_value(builder->fn, value, kind, location);
    VEC_PUSH(program->arena, &program->source.debug_names,
             (struct debug_name){location, blob_chars(blob_copy(program->arena, name)),
                                 declared->range});
}

void yul_declare_function(struct yul_builder *builder)
{
    struct program *program = builder->program;

    if (!(program->settings->report || program->settings->prove) || builder->fn->id == 0)
        return;
    const struct blob name =
        function_name(builder, builder->tree->names.at[builder->frame.function->name]);
    VEC_PUSH(
        program->arena, &program->source.declarations,
        (struct declaration){blob_chars(blob_copy(program->arena, name)), builder->fn->location});
}

void yul_mark(struct yul_builder *builder, const struct yul_node *node)
{
    if (builder->is_optimising || builder->block == NO_ID || builder->frame.site != NULL ||
        ranges_equal(node->range, builder->program->unit->range))
        return;
    (void)ir_append(builder->fn, builder->block, IR_MARK, 0, NULL,
                    yul_locate(builder, node->range, ANCHOR_NONE));
}

static void drop_marks_of(struct function *fn, const struct block *block)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct mark_candidates candidates = {.arena = scratch};
    id_vec kept = {arena_reserve(scratch, block->body.count + 1, sizeof *kept.at), 0, 0};
    uint32_t next = 0;

    for (uint32_t i = 0; i <= block->body.count; i++) {
        const struct instr *instr = ir_instr(fn, ir_listed(block, i));
        const struct source_location location = ir_location(fn->program, instr->location);

        if (instr->op != IR_GOTO || location.anchor == ANCHOR_JUMP)
            add_mark_candidate(&candidates, location.range, i, instr->op != IR_MARK);
    }
    pick_marks(&candidates, &kept);
    for (uint32_t i = 0; i < block->body.count; i++) {
        if (next < kept.count && kept.at[next] == i)
            next++;
        else if (ir_op(fn, block->body.at[i]) == IR_MARK)
            ir_delete(fn, block->body.at[i]);
    }
    arena_release(scratch, mark);
}

void yul_drop_needless_marks(struct function *fn)
{
    VEC_EACH (id, &fn->order)
        drop_marks_of(fn, ir_block(fn, *id));
    ir_canonicalise(fn);
}

static bool is_first_word(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == OP_CALLDATALOAD && ir_is_number(fn, ir_instr(fn, value)->args[0], 0);
}

static bool is_selector(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == OP_SHR &&
           ir_is_number(fn, ir_instr(fn, value)->args[0], SELECTOR_SHIFT) &&
           is_first_word(fn, ir_instr(fn, value)->args[1]);
}

/* The function of the source that a block calls, itself or through `depth` helpers; else NULL. */
static const struct yul_function *called_by(const struct yul_builder *builder,
                                            const struct yul_node *block, uint32_t depth)
{
    const struct yul_function *found = NULL;

    for (uint32_t i = 0; i < block->count && found == NULL; i++) {
        const struct yul_node *node = &block->children[i];

        if (node->kind == YUL_LET)
            node = &node->children[node->count - 1];
        if (node->kind != YUL_CALL)
            continue;
        found = &builder->tree->functions.at[node->id];
        if (yul_is_helper(builder, found))
            found = depth > 0 ? called_by(builder, found->body, depth - 1) : NULL;
    }
    return found;
}

/* The first switch on the selector is the dispatcher. */
void yul_note_switch(struct yul_builder *builder, const struct yul_node *node, value_id value)
{
    struct program *program = builder->program;

    if (builder->fn->id != 0 || program->source.selectors.count > 0 ||
        !is_selector(builder->fn, value))
        return;
    for (uint32_t i = 1; i < node->count && node->children[i].kind == YUL_CASE; i++) {
        const struct yul_node *arm = &node->children[i];
        const word selector = builder->tree->words.at[arm->children[0].id];
        const struct yul_function *function =
            is_generated(builder) ? called_by(builder, &arm->children[1], 1) : NULL;

        if (word_byte_length(selector) <= SELECTOR_BYTES)
            VEC_PUSH(program->arena, &program->source.selectors,
                     (struct selector){(uint32_t)word_clamp(selector),
                                       yul_locate(builder,
                                                  function != NULL ? function->range : arm->range,
                                                  ANCHOR_NONE)});
    }
}
