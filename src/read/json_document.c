/* json_document.c - one pass builds the document's tree, and hands each assembly to its reader as
 * it goes by, so that no copy of one is held. The two shapes differ in the depth of their keys:
 *
 *   standard   contracts.FILE.NAME.evm.legacyAssembly
 *   combined   contracts.FILE:NAME.asm
 *
 * Yul, at contracts.FILE.NAME.ir, is read only if the document has no assembly. The two pipelines
 * differ in meaning, and the assembly is always that of the one that was asked for. */
#include "read/json_document.h"

#include "io/json.h"
#include "read/json_assembly.h"
#include "read/read_yul.h"
#include "read/relay.h"

enum {
    STANDARD_CONTRACT_DEPTH = 3,
    COMBINED_CONTRACT_DEPTH = 2,
    MAX_SOURCES = 1 << 20,
    THREAD_WORTHY_BYTES = 1 << 18
};

struct document_reader {
    struct input *input;
    struct blob text;
    struct relay *relay;
    struct yul_reader *yul; /* NULL where there may be assembly */
    struct json *document;
    bool is_bare;
};

static bool has_key(const struct json *value, const char *key)
{
    return strcmp(value->key, key) == 0;
}

static bool is_under(const struct json *value, const char *section)
{
    while (value->depth > 1)
        value = value->parent;
    return has_key(value, section);
}

/* At this depth a standard document has a contract's name, under its file's. */
static bool is_combined_member(const struct json *value)
{
    if (value->depth != COMBINED_CONTRACT_DEPTH + 1 || !is_under(value, "contracts") ||
        strchr(value->parent->key, ':') == NULL)
        return false;
    return has_key(value, "asm") || has_key(value, "hashes") || has_key(value, "devdoc") ||
           has_key(value, "userdoc") || strchr(value->key, '-') != NULL;
}

static bool is_evm(const struct json *value)
{
    return value->depth == STANDARD_CONTRACT_DEPTH + 1 && has_key(value, "evm");
}

static bool is_standard_assembly(const struct json *value)
{
    return has_key(value, "legacyAssembly") && is_evm(value->parent) &&
           is_under(value, "contracts");
}

static bool is_yul(const struct json *value)
{
    return value->depth == STANDARD_CONTRACT_DEPTH + 1 && value->kind == JSON_STRING &&
           has_key(value, "ir") && is_under(value, "contracts");
}

static bool unfold(const struct json *value)
{
    if (value->depth == 0 || is_under(value, "errors"))
        return true;
    if (is_under(value, "sources"))
        return value->depth <= 2;
    if (!is_under(value, "contracts") || value->kind != JSON_OBJECT || is_combined_member(value))
        return is_under(value, "sourceList");
    return value->depth <= STANDARD_CONTRACT_DEPTH || is_evm(value);
}

static const char *standard_name(const struct input *input, const struct json *entry)
{
    return arena_printf(input->arena, "%s:%s", entry->parent->key, entry->key);
}

static void read_yul_member(const struct document_reader *reader, const struct json *member,
                            struct blob text)
{
    struct contract *contract =
        input_add_contract(reader->input, standard_name(reader->input, member->parent));

    contract->json = member->parent;
    read_yul_contract(reader->yul, contract, member->key, text);
}

static void read_contract(const struct document_reader *reader, struct json *entry,
                          const char *name, struct blob text)
{
    input_add_contract(reader->input, name)->json = entry;
    relay_read(reader->relay, text);
}

static bool take(void *context, struct json *value, struct blob text)
{
    struct document_reader *reader = context;

    if (value->depth == 1 && value->key[0] == '.') {
        reader->is_bare |= has_key(value, ".code");
        return reader->is_bare;
    }
    if (has_key(value, "asm") && is_combined_member(value)) {
        reader->input->shape = SHAPE_COMBINED_JSON;
        read_contract(reader, value->parent, value->parent->key, text);
        return true;
    }
    if (reader->yul != NULL && is_yul(value)) {
        read_yul_member(reader, value, text);
        return true;
    }
    if (!is_standard_assembly(value))
        return false;
    struct json *entry = value->parent->parent;
    read_contract(reader, entry, standard_name(reader->input, entry), text);
    return true;
}

static void read_source_names(struct input *input)
{
    JSON_EACH (name, json_get(input->document, "sourceList"))
        VEC_PUSH(input->arena, &input->sources, json_string(name));
    JSON_EACH (source, json_get(input->document, "sources")) {
        int64_t id = 0;

        if (!json_integer(json_get(source, "id"), &id) || id < 0 || id >= MAX_SOURCES)
            continue;
        while (input->sources.count <= id)
            VEC_PUSH(input->arena, &input->sources, NULL);
        input->sources.at[id] = source->key;
    }
}

/* What `take` left in the tree: all Yul if the document might have had assembly, and else the
 * optimised Yul of the contracts that have no other. */
static void read_remaining_yul(struct document_reader *reader)
{
    JSON_EACH (file, json_get(reader->document, "contracts"))
        JSON_EACH (entry, file) {
            const char *name = standard_name(reader->input, entry);
            const struct json *member = json_get(entry, "ir");

            if (member == NULL)
                member = json_get(entry, "irOptimized");
            if (json_string(member) != NULL &&
                input_find_contract(reader->input, name, strlen(name)) == NULL)
                read_yul_member(reader, member, member->text);
        }
}

static void drop_code(const struct document_reader *reader)
{
    VEC_EACH (contract, &reader->input->contracts) {
        if (contract->json->depth == COMBINED_CONTRACT_DEPTH)
            json_remove(contract->json, "asm");
        else if (reader->yul != NULL)
            json_remove(contract->json, "ir");
        else
            json_remove(json_get(contract->json, "evm"), "legacyAssembly");
    }
}

static void parse_document(void *context, struct relay *relay)
{
    struct document_reader *reader = context;
    const struct json_filter filter = {reader, unfold, take};

    reader->relay = relay;
    reader->document = json_parse(reader->input->path, reader->text, &filter, reader->input->arena);
}

/* False only if no key is that of an assembly. */
static bool may_have_assembly(struct blob text)
{
    for (const uint8_t *quote; (quote = memchr(text.bytes, '"', text.size)) != NULL;) {
        text = blob_from(text, (size_t)(quote - text.bytes) + 1);
        if (blob_skip(&text, "legacyAssembly\"") || blob_skip(&text, "asm\""))
            return true;
    }
    return false;
}

void read_json_document(struct input *input, struct blob text, uint32_t jobs, struct arena *scratch)
{
    struct document_reader reader = {.input = input, .text = text};

    if (!may_have_assembly(text))
        reader.yul = start_yul_reader(input, scratch);
    with_relay(input, jobs != 1 && reader.yul == NULL && text.size >= THREAD_WORTHY_BYTES, scratch,
               parse_document, &reader);
    if (reader.is_bare && input->contracts.count == 0) {
        struct contract *contract = input_add_contract(input, NULL);
        struct json_scan scan = {.path = input->path, .text = text};

        input->shape = SHAPE_ASSEMBLY_JSON;
        contract->unit = read_json_assembly(input, contract->name, &scan, scratch);
        return;
    }
    input->document = reader.document;
    read_source_names(input);
    if (reader.yul == NULL && input->contracts.count == 0)
        reader.yul = start_yul_reader(input, scratch);
    if (reader.yul != NULL) {
        read_remaining_yul(&reader);
        finish_yul_units(input);
    }
    drop_code(&reader);
}

static void add_hints(struct input *input, struct unit *unit, const struct json *functions,
                      const char *tag_key)
{
    if (unit == NULL || unit->assembly->hints.count > 0)
        return;
    JSON_EACH (function, functions) {
        const char *name = json_string(json_get(function, "name"));
        int64_t tag = 0;

        if (name != NULL && json_integer(json_get(function, tag_key), &tag))
            input_add_hint(input, unit, (uint64_t)tag, name);
    }
}

void read_function_hints(struct input *input)
{
    VEC_EACH (contract, &input->contracts) {
        const struct json *extra = json_get(json_get(contract->json, "evm"), "extraMetadata");

        if (contract->unit == NULL || extra == NULL || extra->kind != JSON_OBJECT)
            continue;
        const struct json *functions = json_get(
            json_parse(input->path, extra->text, NULL, input->arena), "recursiveFunctions");
        add_hints(input, contract->unit, functions, "creationTag");
        add_hints(input, contract->unit->runtime, functions, "runtimeTag");
    }
}
