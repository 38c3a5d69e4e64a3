/* One walk in the order of the text, whose depth the parser has bounded.
 *
 * A function is in scope throughout its block, and a variable from the statement after its own. Yul
 * forbids shadowing, even of a variable that an enclosing function has and this one cannot use. So
 * a name has at most one binding at a time, and the end of a scope just clears its names. */
#include "yul/resolve.h"

#include "yul/lexer.h"

enum binding_kind {
    UNBOUND,
    BOUND_TO_VARIABLE,
    BOUND_TO_FUNCTION,
};

struct binding {
    enum binding_kind kind;
    uint32_t id;
    uint32_t owner;       /* the function that has the variable */
    uint32_t offset;      /* of the declaration */
    uint32_t assigned_at; /* the offset of the last assignment to it */
};

struct resolver {
    struct yul_tree *tree;
    const struct yul_vocabulary *vocabulary;
    struct arena *arena;
    struct arena *scratch;
    struct binding *bindings; /* by name */
    id_vec in_scope;          /* the bound names, innermost last */
    uint32_t *case_of;        /* by word: the offset of the last switch with such a case */

    uint32_t function;
    uint32_t first_variable;            /* of that function, in `variables` */
    VEC(struct yul_variable) variables; /* of it and those around it */
};

#define FAIL(resolver, offset, ...)                                                                \
    yul_fail((resolver)->tree->object->source, (offset), (resolver)->scratch, __VA_ARGS__)

static void resolve_statement(struct resolver *resolver, struct yul_node *node);

static struct blob first_word(const struct resolver *resolver, const struct yul_node *node)
{
    return yul_leading_word(blob_from(resolver->tree->object->source->text, node->offset));
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static void bind(struct resolver *resolver, uint32_t name, struct binding binding)
{
    const struct binding *earlier = &resolver->bindings[name];

    if (earlier->kind != UNBOUND)
        FAIL(resolver, binding.offset, "'%.*s' is already in scope, from line %u",
             SHOWN(resolver->vocabulary->names.texts.at[name]),
             yul_position(resolver->tree->object->source, earlier->offset).line);
    resolver->bindings[name] = binding;
    VEC_PUSH(resolver->scratch, &resolver->in_scope, name);
}

static void close_scope(struct resolver *resolver, uint32_t outer_count)
{
    while (resolver->in_scope.count > outer_count)
        resolver->bindings[VEC_POP(&resolver->in_scope)].kind = UNBOUND;
}

static void declare_variables(struct resolver *resolver, struct yul_node *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct yul_node *node = &nodes[i];
        const uint32_t id = resolver->variables.count - resolver->first_variable;

        bind(resolver, node->id,
             (struct binding){BOUND_TO_VARIABLE, id, resolver->function, node->offset, NO_ID});
        VEC_PUSH(resolver->scratch, &resolver->variables,
                 (struct yul_variable){node->id, node->range});
        node->id = id;
    }
}

static void resolve_variable(const struct resolver *resolver, struct yul_node *node)
{
    const struct binding *binding = &resolver->bindings[node->id];
    const char *problem = NULL;

    if (binding->kind == UNBOUND)
        problem = "is not declared at this point";
    else if (binding->kind == BOUND_TO_FUNCTION)
        problem = "is a function, not a variable";
    else if (binding->owner != resolver->function)
        problem = "is declared outside this function, which can use only its own variables";
    if (problem != NULL)
        FAIL(resolver, node->offset, "'%.*s' %s", SHOWN(first_word(resolver, node)), problem);
    node->id = binding->id;
}

static _Noreturn void refuse_callee(const struct resolver *resolver, const struct yul_node *node)
{
    const struct yul_meaning meaning = resolver->vocabulary->meanings.at[node->id];
    const struct blob name = first_word(resolver, node);
    const char *version = evm_version_names[resolver->vocabulary->version];

    if (resolver->bindings[node->id].kind == BOUND_TO_VARIABLE)
        FAIL(resolver, node->offset, "'%.*s' is a variable, not a function", SHOWN(name));
    if (meaning.role == YUL_WORD_LATER_OPCODE)
        FAIL(resolver, node->offset, "'%.*s' needs EVM version %s or later, and the target is %s",
             SHOWN(name), evm_version_names[yul_first_version(meaning.op)], version);
    if (meaning.role == YUL_WORD_RESERVED && meaning.op == OP_PREVRANDAO)
        FAIL(resolver, node->offset, "'difficulty' is called 'prevrandao' in EVM version %s",
             version);
    if (meaning.role == YUL_WORD_RESERVED && meaning.kind == YUL_OPCODE)
        FAIL(resolver, node->offset, "Yul does not allow the instruction '%.*s'", SHOWN(name));
    FAIL(resolver, node->offset, "there is no function '%.*s' in scope", SHOWN(name));
}

void yul_refuse_arguments(const struct yul_source *source, uint32_t offset, uint32_t wanted,
                          uint32_t found, struct arena *arena)
{
    const struct blob name = yul_leading_word(blob_from(source->text, offset));

    yul_fail(source, offset, arena, "'%.*s' takes %u argument%s, found %u", SHOWN(name), wanted,
             plural(wanted), found);
}

static void resolve_callee(const struct resolver *resolver, struct yul_node *node)
{
    const struct binding *binding = &resolver->bindings[node->id];
    const struct yul_meaning meaning = resolver->vocabulary->meanings.at[node->id];
    uint32_t wanted = 0;

    if (binding->kind == BOUND_TO_FUNCTION) {
        node->id = binding->id;
        wanted = resolver->tree->functions.at[node->id].parameter_count;
    } else if (binding->kind == UNBOUND && meaning.role == YUL_WORD_UNSAFE_ASM) {
        node->kind = YUL_UNSAFE_ASM;
        resolver->tree->has_unsafe_asm = true;
    } else if (binding->kind == UNBOUND && meaning.role == YUL_WORD_LATER_OPCODE &&
               resolver->vocabulary->admits_later) {
        node->kind = YUL_OPCODE;
        node->id = meaning.op;
        wanted = meaning.arguments;
        resolver->tree->version = MAX_OF(resolver->tree->version, yul_first_version(meaning.op));
    } else {
        refuse_callee(resolver, node);
    }
    if (node->count != wanted)
        yul_refuse_arguments(resolver->tree->object->source, node->offset, wanted, node->count,
                             resolver->scratch);
}

uint32_t yul_value_count(const struct yul_tree *tree, const struct yul_node *node)
{
    switch (node->kind) {
    case YUL_CALL:
        return tree->functions.at[node->id].result_count;
    case YUL_OPCODE:
        return op_table[node->id].outputs;
    case YUL_VERBATIM:
        return tree->verbatims.at[node->id].outputs;
    case YUL_SET_IMMUTABLE:
    case YUL_UNSAFE_ASM:
        return 0;
    default:
        return 1;
    }
}

static void resolve_expression(struct resolver *resolver, struct yul_node *node, uint32_t wanted)
{
    if (node->kind == YUL_VARIABLE)
        resolve_variable(resolver, node);
    else if (node->kind == YUL_CALL)
        resolve_callee(resolver, node);
    const uint32_t found = yul_value_count(resolver->tree, node);
    if (found != wanted && wanted == 0)
        FAIL(resolver, node->offset, "'%.*s' gives %u value%s, which must be assigned or popped",
             SHOWN(first_word(resolver, node)), found, plural(found));
    if (found != wanted)
        FAIL(resolver, node->offset, "expected %u value%s, but this gives %u", wanted,
             plural(wanted), found);
    for (uint32_t i = 0; i < node->count; i++)
        resolve_expression(resolver, &node->children[i], 1);
}

static void resolve_assignment(struct resolver *resolver, struct yul_node *node)
{
    const uint32_t targets = node->count - 1U;

    for (uint32_t i = 0; i < targets; i++) {
        struct yul_node *target = &node->children[i];
        struct binding *binding = &resolver->bindings[target->id];

        resolve_variable(resolver, target);
        if (binding->assigned_at == node->offset)
            FAIL(resolver, target->offset, "'%.*s' is assigned twice in one statement",
                 SHOWN(first_word(resolver, target)));
        binding->assigned_at = node->offset;
    }
    resolve_expression(resolver, &node->children[targets], targets);
}

/* Leaves what the block declares in scope. */
static void open_block(struct resolver *resolver, struct yul_node *block)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const struct yul_node *node = &block->children[i];

        if (node->kind == YUL_FUNCTION)
            bind(resolver, resolver->tree->functions.at[node->id].name,
                 (struct binding){BOUND_TO_FUNCTION, node->id, .offset = node->offset});
    }
    for (uint32_t i = 0; i < block->count; i++)
        resolve_statement(resolver, &block->children[i]);
}

static void resolve_block(struct resolver *resolver, struct yul_node *block)
{
    const uint32_t outer_count = resolver->in_scope.count;

    open_block(resolver, block);
    close_scope(resolver, outer_count);
}

static void resolve_loop(struct resolver *resolver, struct yul_node *parts)
{
    const uint32_t outer_count = resolver->in_scope.count;

    open_block(resolver, &parts[YUL_LOOP_INIT]);
    resolve_expression(resolver, &parts[YUL_LOOP_CONDITION], 1);
    resolve_block(resolver, &parts[YUL_LOOP_POST]);
    resolve_block(resolver, &parts[YUL_LOOP_BODY]);
    close_scope(resolver, outer_count);
}

/* All cases are compared before any body is entered, since a switch in there marks words too. */
static void resolve_switch(struct resolver *resolver, struct yul_node *node)
{
    resolve_expression(resolver, &node->children[0], 1);
    for (uint32_t i = 1; i < node->count && node->children[i].kind == YUL_CASE; i++) {
        const struct yul_node *value = &node->children[i].children[0];

        if (resolver->case_of[value->id] == node->offset)
            FAIL(resolver, value->offset, "the switch already has a case of this value");
        resolver->case_of[value->id] = node->offset;
    }
    for (uint32_t i = 1; i < node->count; i++)
        resolve_block(resolver, &node->children[i].children[node->children[i].count - 1]);
}

/* `signature` has the nodes of the `count` parameters and results. */
static void resolve_function(struct resolver *resolver, uint32_t id, struct yul_node *signature,
                             uint32_t count)
{
    struct yul_function *function = &resolver->tree->functions.at[id];
    const uint32_t outer_function = resolver->function;
    const uint32_t outer_first = resolver->first_variable;
    const uint32_t outer_count = resolver->in_scope.count;
    const uint32_t first = resolver->variables.count;

    resolver->function = id;
    resolver->first_variable = first;
    declare_variables(resolver, signature, count);
    open_block(resolver, function->body);
    close_scope(resolver, outer_count);
    function->variable_count = resolver->variables.count - first;
    if (function->variable_count > 0)
        function->variables = arena_copy(resolver->arena, &resolver->variables.at[first],
                                         function->variable_count, sizeof *function->variables);
    resolver->variables.count = first;
    resolver->function = outer_function;
    resolver->first_variable = outer_first;
}

static void resolve_statement(struct resolver *resolver, struct yul_node *node)
{
    switch (node->kind) {
    case YUL_BLOCK:
        resolve_block(resolver, node);
        break;
    case YUL_DECLARE:
        declare_variables(resolver, node->children, node->count);
        break;
    case YUL_LET:
        resolve_expression(resolver, &node->children[node->count - 1], node->count - 1U);
        declare_variables(resolver, node->children, node->count - 1U);
        break;
    case YUL_ASSIGN:
        resolve_assignment(resolver, node);
        break;
    case YUL_IF:
        resolve_expression(resolver, &node->children[0], 1);
        resolve_block(resolver, &node->children[1]);
        break;
    case YUL_SWITCH:
        resolve_switch(resolver, node);
        break;
    case YUL_FOR:
        resolve_loop(resolver, node->children);
        break;
    case YUL_FUNCTION:
        resolve_function(resolver, node->id, node->children, node->count - 1U);
        break;
    case YUL_BREAK:
    case YUL_CONTINUE:
    case YUL_LEAVE:
        break;
    default:
        resolve_expression(resolver, node, 0);
    }
}

void yul_resolve(struct yul_tree *tree, const struct yul_vocabulary *vocabulary,
                 struct arena *arena)
{
    struct arena *scratch = vocabulary->arena;
    struct resolver resolver = {
        .tree = tree,
        .vocabulary = vocabulary,
        .arena = arena,
        .scratch = scratch,
        .bindings = ARENA_NEW(scratch, struct binding, vocabulary->meanings.count),
        .case_of = arena_filled(scratch, tree->words.count, NO_ID),
    };

    resolve_function(&resolver, YUL_MAIN, NULL, 0);
}
