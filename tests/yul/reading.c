#include "reading.h"

struct attempt {
    const char *text;
    enum evm_version version;
    struct arena *arena;
};

yul_contract_vec outline_of(const char *text, struct arena *arena)
{
    return yul_outline((struct yul_source){.path = "t", .text = blob_of(text), .index = 9}, arena);
}

static void attempt_reading(void *argument)
{
    const struct attempt *attempt = argument;

    (void)yul_parse(outline_of(attempt->text, attempt->arena).at[0].object, attempt->version,
                    attempt->arena);
}

const char *verdict_on(const char *text, enum evm_version version, struct arena *arena)
{
    struct attempt attempt = {text, version, arena};

    if (trap_run(arena->trap, attempt_reading, &attempt))
        return "accepted";
    CU_ASSERT_EQUAL(arena->trap->fault, FAULT_INPUT);
    return arena_printf(arena, "%s", arena->trap->message);
}

static void report(const struct example *example, const char *found, bool is_right)
{
    if (!is_right)
        (void)printf("\n    text: %.200s\nexpected: %s\n   found: %s\n", example->text,
                     example->expected, found);
    CU_ASSERT(is_right);
}

void check_verdicts(const struct example *examples, size_t count, enum evm_version version,
                    struct arena *arena)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        const char *found = verdict_on(example->text, version, arena);

        report(example, found, strncmp(found, example->expected, strlen(example->expected)) == 0);
    }
}

void check_examples(const struct example *examples, size_t count,
                    const char *(*describe)(const char *text, struct arena *arena),
                    struct arena *arena)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        const char *found = describe(example->text, arena);

        report(example, found, strcmp(found, example->expected) == 0);
    }
}

const char *repeated(const char *text, size_t count, struct arena *arena)
{
    byte_vec all = {0};

    for (size_t i = 0; i < count; i++)
        text_append(arena, &all, blob_of(text));
    return text_string(arena, &all);
}

const char *hex_of(struct blob bytes, struct arena *arena)
{
    byte_vec digits = {0};

    hex_append(arena, &digits, bytes);
    return text_string(arena, &digits);
}
