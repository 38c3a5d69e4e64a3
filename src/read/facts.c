#include "read/facts.h"

#include "yul/build.h"
#include "yul/tree.h"

static void refuse_compiler_errors(const struct input *input)
{
    const char *first = NULL;
    uint32_t count = 0;

    JSON_EACH (error, json_get(input->document, "errors")) {
        const char *severity = json_string(json_get(error, "severity"));

        if (severity == NULL || strcmp(severity, "error") != 0 || count++ > 0)
            continue;
        first = json_string(json_get(error, "formattedMessage"));
        if (first == NULL)
            first = json_string(json_get(error, "message"));
    }
    if (count == 0)
        return;
    const struct blob text = blob_trim_end(blob_of(first != NULL ? first : "(it has no message)"));
    trap_raise(input->arena->trap, FAULT_INPUT, "%s: the compiler that wrote it reported %s:\n%.*s",
               input->path,
               count == 1 ? "an error" : arena_printf(input->arena, "%u errors; the first", count),
               (int)text.size, blob_chars(text));
}

static const char *why_no_code(const struct input *input)
{
    if (input->contracts.count > 0)
        return "no contract in it has code: interfaces and abstract contracts have none";
    if (json_get(input->document, "language") != NULL)
        return "this is a request for the compiler; give evmspill the compiler's answer to it";
    if (json_get(input->document, "contracts") != NULL ||
        json_get(input->document, "sources") != NULL)
        return "it holds no assembly or Yul; select evm.legacyAssembly or ir, or use "
               "--combined-json asm";
    return "expected a compiler's output with \"contracts\", or an assembly with \".code\"";
}

void input_require_code(const struct input *input)
{
    refuse_compiler_errors(input);
    if (input->units.count == 0)
        trap_raise(input->arena->trap, FAULT_INPUT, "%s: %s", input->path, why_no_code(input));
}

static bool unfold_metadata(const struct json *value)
{
    return value->depth != 1 || strcmp(value->key, "output") != 0;
}

struct json *contract_metadata(const struct input *input, const struct contract *contract,
                               struct arena *arena)
{
    const struct json *metadata = json_get(contract->json, "metadata");

    if (metadata == NULL || metadata->text.size == 0)
        return NULL;
    return json_parse(arena_printf(arena, "%s: %s, in its metadata", input->path, contract->name),
                      metadata->text, &(struct json_filter){.unfold = unfold_metadata}, arena);
}

string_vec contract_signatures(const struct input *input, const struct contract *contract,
                               struct arena *arena)
{
    const struct json *methods = json_get(json_get(contract->json, "evm"), "methodIdentifiers");
    string_vec signatures = {0};

    if (methods == NULL)
        methods = json_get(contract->json, "hashes");
    if (methods == NULL || methods->kind != JSON_OBJECT || methods->text.size == 0)
        return signatures;
    JSON_EACH (method, json_parse(input->path, methods->text, NULL, arena))
        VEC_PUSH(arena, &signatures, method->key);
    return signatures;
}

enum evm_version input_least_evm_version(const struct input *input, struct arena *arena)
{
    enum evm_version version = EVM_LONDON;

    VEC_EACH (unit, &input->units) {
        if ((*unit)->yul != NULL) {
            const enum evm_version needed = yul_least_version((*unit)->yul->object, arena);

            version = MAX_OF(version, needed);
            continue;
        }
        VEC_EACH (item, &(*unit)->assembly->items)
            version = MAX_OF(version, (enum evm_version)op_table[item->op].since);
    }
    return version;
}
