/* outline_ast.c - an outline from solc's compact JSON AST, which is streamed. The members of a node
 * come in any order, so each node is judged when it ends. */
#include <stdlib.h>
#include <string.h>

#include "io/json_scan.h"
#include "map/outline.h"

enum key {
    KEY_OTHER,
    KEY_TYPE,
    KEY_NAME,
    KEY_KIND,
    KEY_RANGE,
    KEY_NAME_RANGE,
    KEY_OPERATOR,
    KEY_STATE_VARIABLE,
    KEY_TARGET, /* holds what an assignment assigns */
};

static const struct {
    const char *name;
    enum key key;
} keys[] = {
    {"nodeType", KEY_TYPE},
    {"name", KEY_NAME},
    {"kind", KEY_KIND},
    {"src", KEY_RANGE},
    {"nameLocation", KEY_NAME_RANGE},
    {"operator", KEY_OPERATOR},
    {"leftHandSide", KEY_TARGET},
    {"stateVariable", KEY_STATE_VARIABLE},
    {"subExpression", KEY_TARGET},
    {"declarations", KEY_TARGET},
    {"variableNames", KEY_TARGET},
    {"variables", KEY_TARGET},
};

enum node_type {
    NODE_OTHER,
    NODE_CONTRACT,
    NODE_FUNCTION,
    NODE_ASSEMBLY,
    NODE_DECLARATION,
    NODE_IDENTIFIER,
    NODE_ASSIGNMENT,
    NODE_UNARY,
};

static const struct {
    const char *name;
    enum node_type type;
} node_types[] = {
    {"ContractDefinition", NODE_CONTRACT},
    {"FunctionDefinition", NODE_FUNCTION},
    {"ModifierDefinition", NODE_FUNCTION},
    {"YulFunctionDefinition", NODE_FUNCTION},
    {"InlineAssembly", NODE_ASSEMBLY},
    {"VariableDeclaration", NODE_DECLARATION},
    {"YulTypedName", NODE_DECLARATION},
    {"Identifier", NODE_IDENTIFIER},
    {"YulIdentifier", NODE_IDENTIFIER},
    {"Assignment", NODE_ASSIGNMENT},
    {"VariableDeclarationStatement", NODE_ASSIGNMENT},
    {"YulAssignment", NODE_ASSIGNMENT},
    {"YulVariableDeclaration", NODE_ASSIGNMENT},
    {"UnaryOperation", NODE_UNARY},
};

struct extent {
    uint32_t begin;
    uint32_t end; /* 0 if there is none */
};

struct node {
    enum key key; /* of the member that is being read */
    enum node_type type;
    const char *name;
    const char *kind;
    struct extent range;
    struct extent name_range;
    bool modifies; /* its operator is ++, -- or delete */
    bool is_state;
    uint32_t arrays; /* that are open in the member */
    uint32_t targets;
    uint32_t target; /* the occurrence of the last, or NO_ID */
};

struct reader {
    struct outline *outline;
    struct arena *arena;
    VEC(struct node) nodes; /* the first stands for the document */
};

/* From `begin:length:source`. */
static struct extent parse_extent(struct blob text)
{
    char copy[sizeof "2147483647:2147483647:"] = {0};
    char *rest = NULL;

    memcpy(copy, text.bytes, MIN_OF(text.size, sizeof copy - 1));

    const long long begin = strtoll(copy, &rest, 10);
    const long long size = *rest == ':' ? strtoll(rest + 1, NULL, 10) : -1;

    if (begin < 0 || size < 0 || begin > INT32_MAX || size > INT32_MAX)
        return (struct extent){0};
    return (struct extent){(uint32_t)begin, (uint32_t)(begin + size)};
}

static void on_key(void *context, struct blob text)
{
    struct reader *reader = context;
    struct node *node = &VEC_LAST(&reader->nodes);

    node->key = KEY_OTHER;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (blob_is(text, keys[i].name))
            node->key = keys[i].key;
}

static void read_member(const struct reader *reader, struct node *node, struct blob text)
{
    switch (node->key) {
    case KEY_TYPE:
        for (size_t i = 0; i < COUNT_OF(node_types); i++)
            if (blob_is(text, node_types[i].name))
                node->type = node_types[i].type;
        break;
    case KEY_NAME:
    case KEY_KIND:
        *(node->key == KEY_NAME ? &node->name : &node->kind) =
            text.size == 0 ? NULL : arena_string(reader->arena, blob_chars(text), text.size);
        break;
    case KEY_RANGE:
    case KEY_NAME_RANGE:
        *(node->key == KEY_RANGE ? &node->range : &node->name_range) = parse_extent(text);
        break;
    case KEY_OPERATOR:
        node->modifies = blob_is(text, "++") || blob_is(text, "--") || blob_is(text, "delete");
        break;
    case KEY_STATE_VARIABLE:
        node->is_state = blob_is(text, "true");
        break;
    default:
        break;
    }
}

static void on_value(void *context, enum json_kind kind, struct blob text)
{
    struct reader *reader = context;
    struct node *node = &VEC_LAST(&reader->nodes);

    if (kind == JSON_OBJECT)
        VEC_PUSH(reader->arena, &reader->nodes, (struct node){.target = NO_ID});
    else if (kind == JSON_ARRAY)
        node->arrays++;
    else if (kind == JSON_NULL)
        node->targets += node->key == KEY_TARGET; /* a gap in a tuple */
    else
        read_member(reader, node, text);
}

/* Returns NO_ID, since a scope is no occurrence. */
static uint32_t add_scope(struct reader *reader, const struct node *node, enum scope_kind kind,
                          const char *name)
{
    VEC_PUSH(reader->arena, &reader->outline->scopes,
             (struct scope){node->range.begin, node->range.end, kind, name, NO_ID, NULL});
    return NO_ID;
}

/* Returns the occurrence that the node is, or NO_ID. */
static uint32_t add_node(struct reader *reader, const struct node *node)
{
    struct outline *outline = reader->outline;
    const char *name = node->name == NULL && node->type == NODE_FUNCTION ? node->kind : node->name;

    if (node->type == NODE_ASSIGNMENT || node->type == NODE_UNARY) {
        if (node->targets == 1 && node->target != NO_ID &&
            (node->type == NODE_ASSIGNMENT || node->modifies))
            outline->occurrences.at[node->target].assignment = node->range.begin;
        return NO_ID;
    }
    if (node->type == NODE_ASSEMBLY)
        return add_scope(reader, node, SCOPE_ASSEMBLY, "assembly");
    if (name == NULL || node->type == NODE_OTHER)
        return NO_ID;
    if (node->type == NODE_CONTRACT)
        return add_scope(reader, node, SCOPE_CONTRACT, name);
    if (node->type == NODE_FUNCTION || node->is_state)
        return add_scope(reader, node, SCOPE_FUNCTION, name);

    const struct extent range = node->name_range.end > 0 ? node->name_range : node->range;

    VEC_PUSH(reader->arena, &outline->occurrences,
             (struct occurrence){range.begin, range.end, name, (uint32_t)strcspn(name, "."),
                                 node->type == NODE_DECLARATION, NO_ID, NO_ID});
    return outline->occurrences.count - 1;
}

static void on_close(void *context)
{
    struct reader *reader = context;

    if (VEC_LAST(&reader->nodes).arrays > 0) {
        VEC_LAST(&reader->nodes).arrays--;
        return;
    }

    const struct node node = VEC_POP(&reader->nodes);
    struct node *parent = &VEC_LAST(&reader->nodes);
    const uint32_t occurrence = node.range.end > 0 ? add_node(reader, &node) : NO_ID;

    if (parent->key == KEY_TARGET) {
        parent->targets++;
        parent->target = occurrence;
    }
}

void outline_ast(struct outline *outline, struct blob json, struct arena *arena)
{
    struct reader reader = {.outline = outline, .arena = arena};
    struct json_scan scan = {.path = "the AST",
                             .text = json,
                             .context = &reader,
                             .key = on_key,
                             .value = on_value,
                             .close = on_close};

    VEC_PUSH(arena, &reader.nodes, (struct node){0});
    (void)json_scan(&scan, arena->trap);
}
