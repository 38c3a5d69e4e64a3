#include "write/document.h"

#include <stdlib.h>

#include "assemble/listing.h"
#include "write/linked.h"

/* All that describes the producer's code, and so not ours. */
static const char *const stale_members[] = {
    "assembly", "bytecode", "deployedBytecode", "extraMetadata", "gasEstimates", "legacyAssembly",
};

/* What --combined-json and --standard-json call the same thing. */
static const struct {
    const char *combined;
    const char *standard;
    bool in_evm;
} shared_members[] = {
    {"abi", "abi", false},
    {"devdoc", "devdoc", false},
    {"hashes", "methodIdentifiers", true},
    {"metadata", "metadata", false},
    {"storage-layout", "storageLayout", false},
    {"transient-storage-layout", "transientStorageLayout", false},
    {"userdoc", "userdoc", false},
};

static void add_copy(struct arena *arena, struct json *parent, const char *key,
                     const struct json *value)
{
    if (value != NULL && value->text.bytes != NULL)
        json_add(arena, parent, key, value->kind, NULL)->text = value->text;
}

/* Contracts of one file are nearly always neighbours, which spares the search. */
static struct json *file_object(struct arena *arena, struct json *files, const char *file)
{
    if (files->last != NULL && strcmp(files->last->key, file) == 0)
        return files->last;
    return json_ensure(arena, files, file, JSON_OBJECT);
}

static void add_entry(struct arena *arena, struct json *files, struct contract *contract)
{
    struct json *entry = json_add(arena, file_object(arena, files, contract->file),
                                  contract->short_name, JSON_OBJECT, NULL);
    struct json *evm = json_add(arena, entry, "evm", JSON_OBJECT, NULL);

    for (size_t i = 0; i < COUNT_OF(shared_members); i++)
        add_copy(arena, shared_members[i].in_evm ? evm : entry, shared_members[i].standard,
                 json_get(contract->json, shared_members[i].combined));
    json_sort(arena, entry);
    contract->json = entry;
}

/* The numbers are those that the source maps use. */
static void add_sources(const struct input *input, struct json *root)
{
    const string_vec *names = input->sources.count > 0 || input->units.count == 0
                                  ? &input->sources
                                  : &input->units.at[0]->sources;
    struct json *sources = json_add(input->arena, root, "sources", JSON_OBJECT, NULL);

    for (uint32_t id = 0; id < names->count; id++)
        if (names->at[id] != NULL && strcmp(names->at[id], "#utility.yul") != 0)
            json_add_number(input->arena,
                            json_add(input->arena, sources, names->at[id], JSON_OBJECT, NULL), "id",
                            id);
    json_sort(input->arena, sources);
}

static struct json *make_document(struct input *input)
{
    struct json *root = json_add(input->arena, NULL, NULL, JSON_OBJECT, NULL);
    struct json *files = json_add(input->arena, root, "contracts", JSON_OBJECT, NULL);

    VEC_EACH (contract, &input->contracts)
        add_entry(input->arena, files, contract);
    add_sources(input, root);
    return root;
}

struct json *standard_document(struct input *input)
{
    if (input->standard_document == NULL)
        input->standard_document =
            input->shape == SHAPE_STANDARD_JSON ? input->document : make_document(input);
    JSON_EACH (file, json_get(input->standard_document, "contracts"))
        JSON_EACH (entry, file)
            for (size_t i = 0; i < COUNT_OF(stale_members); i++)
                json_remove(json_get(entry, "evm"), stale_members[i]);
    return input->standard_document;
}

static int compare_holes(const void *left, const void *right)
{
    const struct hole *a = left;
    const struct hole *b = right;
    const int order = strcmp(a->name, b->name);

    return order != 0 ? order : ORDER_OF(a->offset, b->offset);
}

/* The array of a library's ranges, under its file; or of an immutable's, which have no file. */
static struct json *add_range_list(struct arena *arena, struct json *references, const char *name,
                                   bool is_library)
{
    const char *colon = strrchr(name, ':');

    if (!is_library)
        return json_add(arena, references, name, JSON_ARRAY, NULL);
    const char *file = arena_string(arena, name, colon != NULL ? (size_t)(colon - name) : 0);
    return json_add(arena, file_object(arena, references, file), colon != NULL ? colon + 1 : name,
                    JSON_ARRAY, NULL);
}

static void add_references(struct arena *arena, struct json *code, const hole_vec *holes,
                           bool is_library)
{
    struct json *references = json_add(
        arena, code, is_library ? "linkReferences" : "immutableReferences", JSON_OBJECT, NULL);
    struct hole *sorted = arena_copy(arena, holes->at, holes->count, sizeof *sorted);
    struct json *ranges = NULL;

    qsort(sorted, holes->count, sizeof *sorted, compare_holes);
    for (uint32_t i = 0; i < holes->count; i++) {
        if (i == 0 || strcmp(sorted[i].name, sorted[i - 1].name) != 0)
            ranges = add_range_list(arena, references, sorted[i].name, is_library);
        struct json *range = json_add(arena, ranges, NULL, JSON_OBJECT, NULL);
        json_add_number(arena, range, "length", is_library ? ADDRESS_BYTES : WORD_BYTES);
        json_add_number(arena, range, "start", sorted[i].offset);
    }
    json_sort(arena, references);
}

static void add_code(const struct compilation *compilation, struct json *evm, const char *key,
                     const struct compiled *unit, unsigned fields)
{
    struct arena *arena = compilation->arena;

    if (fields == 0)
        return;
    const struct linked_code linked = link_code(unit, &compilation->options.libraries, arena);
    struct json *code = json_add(arena, evm, key, JSON_OBJECT, NULL);
    if ((fields & FIELD_IMMUTABLE_REFERENCES) != 0)
        add_references(arena, code, unit != NULL ? &unit->bytecode.immutables : &(hole_vec){0},
                       false);
    if ((fields & FIELD_LINK_REFERENCES) != 0)
        add_references(arena, code, &linked.unlinked, true);
    if ((fields & FIELD_OBJECT) != 0) {
        byte_vec hex = {0};

        VEC_RESERVE(arena, &hex, 2 * linked.bytes.size + 1);
        append_code_hex(arena, &hex, &linked);
        (void)json_add(arena, code, "object", JSON_STRING, text_string(arena, &hex));
    }
    if ((fields & FIELD_OPCODES) != 0)
        (void)json_add(arena, code, "opcodes", JSON_STRING,
                       encode_opcodes(linked.bytes.bytes, linked.bytes.size,
                                      compilation->settings.evm_version, arena));
    if ((fields & FIELD_SOURCE_MAP) != 0)
        (void)json_add(arena, code, "sourceMap", JSON_STRING,
                       unit != NULL ? encode_source_map(&unit->output, &unit->bytecode, arena)
                                    : "");
}

void add_contract_code(const struct compilation *compilation, const struct contract *contract,
                       unsigned creation_fields, unsigned runtime_fields)
{
    struct json *evm = json_ensure(compilation->arena, contract->json, "evm", JSON_OBJECT);

    add_code(compilation, evm, "bytecode", creation_unit(compilation, contract),
             creation_fields & ~(unsigned)FIELD_IMMUTABLE_REFERENCES);
    add_code(compilation, evm, "deployedBytecode", runtime_unit(compilation, contract),
             runtime_fields);
    json_sort(compilation->arena, evm);
}
