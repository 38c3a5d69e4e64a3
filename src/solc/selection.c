/* A selector names an output, or a group of them by the start of their names. "*" is every stable
 * output, every file, or every contract. */
#include "solc/selection.h"

#include <stdio.h>

enum {
    MAX_OUTPUT_NAME = 128
};

static const char *const code_outputs[] = {CREATION_OUTPUT, RUNTIME_OUTPUT, LISTING_OUTPUT};

/* What "*" and "evm" are spelled out to, so that the producer makes no bytecode. */
static const char *const plain_outputs[] = {
    "abi",      "devdoc",        ASSEMBLY_OUTPUT,          "evm.methodIdentifiers",
    "metadata", "storageLayout", "transientStorageLayout", "userdoc",
};

static uint64_t hash_name(const char *name)
{
    return hash_bytes(0, name, strlen(name));
}

static bool is_list_of_strings(const struct json *list)
{
    JSON_EACH (selector, list)
        if (selector->kind != JSON_STRING)
            return false;
    return list->kind == JSON_ARRAY;
}

bool read_selection(struct selection *selection, const struct json *value, struct arena *arena)
{
    *selection = (struct selection){0};
    JSON_EACH (file, value) {
        if (file->kind != JSON_OBJECT)
            return false;
        JSON_EACH (list, file)
            if (!is_list_of_strings(list))
                return false;
        table_add(arena, &selection->by_name, hash_name(file->key), selection->files.count);
        VEC_PUSH(arena, &selection->files, file);
    }
    return value == NULL || value->kind == JSON_OBJECT;
}

static bool is_within(const char *output, const char *group)
{
    const size_t length = strlen(group);

    if (strcmp(group, "*") == 0) /* all that start so are Yul, which must be named */
        return strncmp(output, "ir", strlen("ir")) != 0;
    return strncmp(output, group, length) == 0 && (output[length] == '\0' || output[length] == '.');
}

static bool list_selects(const struct json *list, const char *output)
{
    JSON_EACH (selector, list)
        if (is_within(output, json_string(selector)) || is_within(json_string(selector), output))
            return true;
    return false;
}

static bool list_selects_code(const struct json *list)
{
    for (size_t i = 0; i < COUNT_OF(code_outputs); i++)
        if (list_selects(list, code_outputs[i]))
            return true;
    return false;
}

static bool file_selects(const struct selection *selection, const char *file, const char *contract,
                         const char *output)
{
    const uint64_t key = hash_name(file);
    uint32_t cursor = 0;

    for (uint32_t i; (i = table_probe(&selection->by_name, key, &cursor)) != NO_ID;) {
        const struct json *lists = selection->files.at[i];

        if (strcmp(lists->key, file) == 0 &&
            (list_selects(json_get(lists, contract), output) ||
             (contract[0] != '\0' && list_selects(json_get(lists, "*"), output))))
            return true;
    }
    return false;
}

bool selects(const struct selection *selection, const char *file, const char *contract,
             const char *output)
{
    return file_selects(selection, "*", contract, output) ||
           file_selects(selection, file, contract, output);
}

bool selects_code(const struct selection *selection, const char *file, const char *contract)
{
    for (size_t i = 0; i < COUNT_OF(code_outputs); i++)
        if (selects(selection, file, contract, code_outputs[i]))
            return true;
    return false;
}

bool selects_anywhere(const struct selection *selection, const char *output)
{
    VEC_EACH (file, &selection->files)
        JSON_EACH (list, *file)
            if (list->key[0] != '\0' && list_selects(list, output))
                return true;
    return false;
}

bool selects_code_anywhere(const struct selection *selection)
{
    for (size_t i = 0; i < COUNT_OF(code_outputs); i++)
        if (selects_anywhere(selection, code_outputs[i]))
            return true;
    return false;
}

static void add_selector(struct json *list, const char *selector, struct arena *arena)
{
    JSON_EACH (known, list)
        if (strcmp(json_string(known), selector) == 0)
            return;
    (void)json_add(arena, list, NULL, JSON_STRING, selector);
}

static bool is_for_producer(const char *selector, struct extras extras)
{
    for (size_t i = 0; i < COUNT_OF(code_outputs); i++)
        if (is_within(selector, code_outputs[i]))
            return false;
    return !is_within(selector, "evm.gasEstimates") &&
           !(extras.yul && is_within(selector, ASSEMBLY_OUTPUT));
}

static void translate_selector(const char *selector, struct extras extras, struct json *list,
                               struct arena *arena)
{
    if (!is_within(CREATION_OUTPUT, selector)) {
        if (is_for_producer(selector, extras))
            add_selector(list, selector, arena);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(plain_outputs); i++)
        if (is_within(plain_outputs[i], selector) && is_for_producer(plain_outputs[i], extras))
            add_selector(list, plain_outputs[i], arena);
}

static void ask_for_input(struct json *list, struct extras extras, struct arena *arena)
{
    add_selector(list, extras.yul ? "ir" : ASSEMBLY_OUTPUT, arena);
    if (extras.metadata || extras.names)
        add_selector(list, "metadata", arena);
    if (extras.names)
        add_selector(list, "evm.methodIdentifiers", arena);
}

static void translate_list(const struct json *from, struct extras extras, struct json *to,
                           struct arena *arena)
{
    const bool is_contract = from->key[0] != '\0';

    JSON_EACH (selector, from) {
        if (is_contract)
            translate_selector(json_string(selector), extras, to, arena);
        else
            add_selector(to, json_string(selector), arena);
    }
    if (is_contract && list_selects_code(from))
        ask_for_input(to, extras, arena);
}

static struct json *list_for_all(struct json *root, const char *contract, struct arena *arena)
{
    return json_ensure(arena, json_ensure(arena, root, "*", JSON_OBJECT), contract, JSON_ARRAY);
}

void translate_selection(const struct selection *selection, enum producer_kind kind,
                         struct extras extras, struct json *settings, struct arena *arena)
{
    json_remove(settings, "outputSelection");
    struct json *root = json_add(arena, settings, "outputSelection", JSON_OBJECT, NULL);

    VEC_EACH (file, &selection->files) {
        struct json *lists = json_add(arena, root, (*file)->key, JSON_OBJECT, NULL);

        JSON_EACH (list, *file)
            translate_list(list, extras, json_add(arena, lists, list->key, JSON_ARRAY, NULL),
                           arena);
    }
    if (!selects_code_anywhere(selection))
        return;
    /* solx gives an embedded contract as a name, which may be of any file. */
    if (kind == PRODUCER_SOLX && !extras.yul)
        ask_for_input(list_for_all(root, "*", arena), extras, arena);
    if (extras.names)
        add_selector(list_for_all(root, "", arena), "ast", arena);
}

static void remove_empty_objects(struct json *object)
{
    struct json *next = NULL;

    for (struct json *member = json_first(object); member != NULL; member = next) {
        next = member->next;
        if (member->kind == JSON_OBJECT && member->text.bytes == NULL && member->first == NULL)
            json_remove(object, member->key);
    }
}

/* `group` is the name of the object as an output, with a final dot unless it is empty. */
static void trim_members(const struct selection *selection, const struct json *contract,
                         struct json *object, const char *group)
{
    struct json *next = NULL;

    for (struct json *member = json_first(object); member != NULL; member = next) {
        char output[MAX_OUTPUT_NAME];

        next = member->next;
        (void)snprintf(output, sizeof output, "%s%s", group, member->key);
        if (!selects(selection, contract->parent->key, contract->key, output))
            json_remove(object, member->key);
    }
}

static void trim_contract(const struct selection *selection, struct json *contract)
{
    struct json *evm = json_get(contract, "evm");

    trim_members(selection, contract, evm, "evm.");
    trim_members(selection, contract, contract, "");
    remove_empty_objects(contract);
}

void trim_answer(const struct selection *selection, struct json *answer)
{
    struct json *files = json_get(answer, "contracts");

    JSON_EACH (source, json_get(answer, "sources"))
        if (!selects(selection, source->key, "", "ast"))
            json_remove(source, "ast");
    JSON_EACH (file, files) {
        JSON_EACH (contract, file)
            trim_contract(selection, contract);
        remove_empty_objects(file);
    }
    remove_empty_objects(files);
}
