/* A libFuzzer target: any bytes give an input error, or trees whose every ID is in range. The
 * sanitizers catch the rest. */
#include <stdlib.h>

#include "yul/identity.h"
#include "yul/recognise.h"
#include "yul/tree.h"

struct attempt {
    struct yul_source source;
    struct arena arena;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static uint32_t id_limit(const struct yul_tree *tree, const struct yul_function *function,
                         enum yul_kind kind)
{
    switch (kind) {
    case YUL_LITERAL:
    case YUL_MEMORY_GUARD:
        return tree->words.count;
    case YUL_VARIABLE:
        return function->variable_count;
    case YUL_CALL:
    case YUL_FUNCTION:
        return tree->functions.count;
    case YUL_DATA_SIZE:
    case YUL_DATA_OFFSET:
        return tree->paths.count;
    case YUL_LINKER_SYMBOL:
    case YUL_LOAD_IMMUTABLE:
    case YUL_SET_IMMUTABLE:
        return tree->strings.count;
    case YUL_VERBATIM:
        return tree->verbatims.count;
    default:
        return NO_ID;
    }
}

static void check_node(const struct yul_tree *tree, const struct yul_function *function,
                       const struct yul_node *node)
{
    require(node->id < id_limit(tree, function, node->kind));
    require(node->offset < tree->object->source->text.size);
    require(node->kind != YUL_OPCODE || node->count == op_table[node->id].inputs);
    for (uint32_t i = 0; i < node->count && node->kind != YUL_FUNCTION; i++)
        check_node(tree, function, &node->children[i]);
}

/* `again` is from a second outline of the same text. */
static void check_object(const struct yul_object *object, const struct yul_object *again,
                         struct arena *arena)
{
    const enum evm_version version = object->source->text.size % EVM_VERSION_COUNT;
    const struct yul_tree *tree = yul_parse(object, version, arena);

    VEC_EACH (function, &tree->functions)
        check_node(tree, function, function->body);
    require(object->hash == again->hash);
    require(!yul_objects_equal(object, again) || object->files.is_given);
    for (uint32_t i = 0; i < object->members.count; i++)
        if (object->members.at[i].object != NULL)
            check_object(object->members.at[i].object, again->members.at[i].object, arena);
}

static void attempt_reading(void *argument)
{
    struct attempt *attempt = argument;
    const yul_contract_vec contracts = yul_outline(attempt->source, &attempt->arena);
    const yul_contract_vec again = yul_outline(attempt->source, &attempt->arena);

    for (uint32_t i = 0; i < contracts.count; i++)
        if (contracts.at[i].object != NULL)
            check_object(contracts.at[i].object, again.at[i].object, &attempt->arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trap trap = {0};
    struct attempt attempt = {{.path = "fuzz", .text = {data, size}}, {.trap = &trap}};

    (void)yul_recognise(attempt.source.text);
    require(trap_run(&trap, attempt_reading, &attempt) || trap.fault == FAULT_INPUT);
    arena_free(&attempt.arena);
    return 0;
}
