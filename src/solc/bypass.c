#include "solc/bypass.h"

#include "solc/diagnostic.h"
#include "solc/ipfs.h"
#include "support/names.h"

#define FIRST_KNOWN_RELEASE "0.8.13"
#define FIRST_LAZY_RELEASE "0.8.27"

/* In an answer: what comes before a trailer, and what follows its first byte if it has a hash. */
#define YUL_TRAILER "data \\\".metadata\\\" hex\\\""
#define ASSEMBLY_TRAILER "\".auxdata\":\""
#define IPFS_KEY "64697066735822"

enum {
    CONTRACT_DEPTH = 3,
    HASH_DIGITS = 2 * IPFS_HASH_BYTES
};

/* The member `optimizer` of the metadata's settings, as text. */
struct swap {
    const char *from;
    const char *to;
};

struct hashes {
    struct names bypassed;
    string_vec original; /* by the same ID */
};

struct keeping {
    struct json **answer;
    struct arena *arena;
};

static bool unfold_contracts(const struct json *value)
{
    const struct json *section = value;

    while (section->depth > 1)
        section = section->parent;
    return value->depth == 0 ||
           (value->depth <= CONTRACT_DEPTH && strcmp(section->key, "contracts") == 0);
}

static struct json *parse_contracts(struct blob answer, struct arena *arena)
{
    return json_parse(ANSWER_NAME, answer, &(struct json_filter){.unfold = unfold_contracts},
                      arena);
}

static void keep_answer(void *context, struct blob text)
{
    const struct keeping *keeping = context;

    *keeping->answer = parse_contracts(text, keeping->arena);
}

static bool unfold_settings(const struct json *value)
{
    return value->depth == 0 || (value->depth == 1 && strcmp(value->key, "settings") == 0);
}

/* It is the same in all metadata of an answer. NULL if there is none. */
static const char *optimiser_of(const struct json *answer, struct arena *arena)
{
    JSON_EACH (file, json_get(answer, "contracts"))
        JSON_EACH (contract, file) {
            const char *metadata = json_string(json_get(contract, "metadata"));

            if (metadata == NULL || metadata[0] == '\0')
                continue;
            const struct json *root =
                json_parse(ANSWER_NAME, blob_of(metadata),
                           &(struct json_filter){.unfold = unfold_settings}, arena);
            const struct json *optimiser = json_get(json_get(root, "settings"), "optimizer");
            if (optimiser != NULL)
                return arena_printf(arena, "\"optimizer\":%s", blob_chars(optimiser->text));
        }
    return NULL;
}

static const char *const yul_passes[] = {"yul", NULL};
static const char *const assembly_passes[] = {"constantOptimizer", "cse", "deduplicate", "inliner",
                                              NULL};

static bool runs_any(const struct json *optimiser, const char *const *passes)
{
    for (; *passes != NULL; passes++) {
        const struct json *detail = json_get(json_get(optimiser, "details"), *passes);

        if (is_true(detail != NULL ? detail : json_get(optimiser, "enabled")))
            return true;
    }
    return false;
}

/* Swarm's hash is rare, and we cannot compute it. */
static bool may_bypass(const struct request *request, const struct producer *producer)
{
    const char *hash =
        json_string(json_get(json_get(request->settings, "metadata"), "bytecodeHash"));

    if (!request->needs_bytecode || (hash != NULL && strcmp(hash, "bzzr1") == 0) ||
        producer->kind == PRODUCER_FORK || producer->kind == PRODUCER_SOLX ||
        is_older(producer->version, FIRST_KNOWN_RELEASE))
        return false;
    return !request->via_ir || (is_older(producer->version, FIRST_LAZY_RELEASE) &&
                                !selects_anywhere(&request->selection, "irOptimized") &&
                                !selects_anywhere(&request->selection, "irOptimizedAst"));
}

struct bypass start_bypass(struct request *request, const struct producer *producer,
                           const struct import_paths *paths, struct arena *arena)
{
    const char *const *passes = request->via_ir ? yul_passes : assembly_passes;
    struct json *optimiser = json_get(request->settings, "optimizer");
    struct bypass bypass = {.via_ir = request->via_ir};

    if (!may_bypass(request, producer) || !runs_any(optimiser, passes))
        return bypass;
    ask_producer(producer, paths, request_for_metadata(request, arena), keep_answer,
                 &(struct keeping){&bypass.original, arena}, arena);
    if (optimiser_of(bypass.original, arena) == NULL) /* an error, which will come again */
        return (struct bypass){0};
    struct json *details = json_ensure(arena, optimiser, "details", JSON_OBJECT);
    if (request->via_ir)
        json_remove(details, "yulDetails");
    for (; *passes != NULL; passes++) {
        json_remove(details, *passes);
        (void)json_add(arena, details, *passes, JSON_BOOLEAN, "false");
    }
    request->needs_metadata = true;
    return bypass;
}

/* A string in the metadata cannot hold the text, whose quotes would be escaped there. */
static struct blob swapped(const char *metadata, struct swap swap, struct arena *arena)
{
    const char *found = strstr(metadata, swap.from);

    if (found == NULL)
        return blob_of(metadata);
    return blob_of(arena_printf(arena, "%.*s%s%s", (int)(found - metadata), metadata, swap.to,
                                found + strlen(swap.from)));
}

static const char *hash_digits(struct blob metadata, struct arena *arena)
{
    byte_vec digits = {0};

    hex_append(arena, &digits, ipfs_hash(metadata, arena));
    return text_string(arena, &digits);
}

static struct hashes pair_hashes(const struct json *original, struct swap swap, struct arena *arena)
{
    struct hashes hashes = {0};

    JSON_EACH (file, json_get(original, "contracts"))
        JSON_EACH (contract, file) {
            const char *metadata = json_string(json_get(contract, "metadata"));

            if (metadata == NULL)
                continue;
            const char *bypassed = hash_digits(swapped(metadata, swap, arena), arena);
            if (names_intern(&hashes.bypassed, blob_of(bypassed), arena) == hashes.original.count)
                VEC_PUSH(arena, &hashes.original, hash_digits(blob_of(metadata), arena));
        }
    return hashes;
}

/* To find each hash among those that we computed also confirms how we computed them. */
static void restore_hashes(char *text, const char *trailer, const struct hashes *hashes,
                           struct trap *trap)
{
    while ((text = strstr(text, trailer)) != NULL) {
        text += strlen(trailer);
        if (strspn(text, "0123456789abcdef") < 2 + strlen(IPFS_KEY) + HASH_DIGITS ||
            strncmp(text + 2, IPFS_KEY, strlen(IPFS_KEY)) != 0)
            continue;
        text += 2 + strlen(IPFS_KEY);
        const uint32_t id =
            names_find(&hashes->bypassed, (struct blob){(const uint8_t *)text, HASH_DIGITS});
        if (id >= hashes->original.count)
            trap_raise(trap, FAULT_INTERNAL, "the hash %.*s is that of no contract's metadata",
                       HASH_DIGITS, text);
        memcpy(text, hashes->original.at[id], HASH_DIGITS);
    }
}

struct blob finish_bypass(const struct bypass *bypass, struct blob answer, struct arena *arena)
{
    if (bypass->original == NULL)
        return answer;
    const struct json *root = parse_contracts(answer, arena);
    const struct swap back = {optimiser_of(root, arena), optimiser_of(bypass->original, arena)};
    byte_vec text = {0};

    if (back.from == NULL || back.to == NULL)
        return answer;
    JSON_EACH (file, json_get(root, "contracts"))
        JSON_EACH (contract, file) {
            struct json *metadata = json_get(contract, "metadata");

            if (json_string(metadata) != NULL)
                metadata->text = swapped(json_string(metadata), back, arena);
        }
    const struct hashes hashes =
        pair_hashes(bypass->original, (struct swap){back.to, back.from}, arena);
    json_write(arena, root, &text);
    (void)text_string(arena, &text);
    restore_hashes((char *)text.at, bypass->via_ir ? YUL_TRAILER : ASSEMBLY_TRAILER, &hashes,
                   arena->trap);
    return blob_of_vec(&text);
}
