/* The mark's options take the place of the project's flags, and the request is answered as any
 * other. Code with no trailer has no mark, and is built with the flags that are set. */
#include "solc/verify.h"

#include "assemble/stamp.h"
#include "evmspill.h"
#include "io/file.h"
#include "io/hex_code.h"
#include "read/read.h"
#include "solc/answer.h"
#include "solc/compare.h"
#include "solc/metadata.h"

/* In a trailer: the key of solc's version, and the head of its three bytes. */
#define SOLC_KEY "\144solc\103"

enum {
    VERSION_BYTES = 3,
    LENGTH_BYTES = 2
};

struct verifier {
    struct arena *arena;
    byte_vec *report;
    struct blob deployed;
    struct blob trailer;
};

#define SAY(verifier, ...) text_printf((verifier)->arena, (verifier)->report, __VA_ARGS__)

static struct blob read_code(const char *code, struct arena *arena)
{
    if (strncmp(code, "0x", 2) == 0)
        return decode_hex_code("the value of --verify", blob_of(code), arena);
    return decode_hex_code(file_display_name(code), read_file(code, INPUT_MAX_BYTES, arena), arena);
}

/* A release of solc makes its version the last entry. NULL if that is not so. */
static const char *solc_version(struct blob trailer, struct arena *arena)
{
    const size_t size = strlen(SOLC_KEY) + VERSION_BYTES + LENGTH_BYTES;
    struct blob entry = blob_from(trailer, trailer.size - MIN_OF(size, trailer.size));

    if (entry.size < size || !blob_skip(&entry, SOLC_KEY))
        return NULL;
    return arena_printf(arena, "%d.%d.%d", entry.bytes[0], entry.bytes[1], entry.bytes[2]);
}

static string_vec flags_of(const struct settings *settings, struct arena *arena)
{
    static const char *const levels[] = {
        [LEVEL_O0] = "-O0", [LEVEL_O2] = "-O2", [LEVEL_OS] = "-Os"};
    string_vec flags = {0};

    VEC_PUSH(arena, &flags, levels[settings->level]);
    VEC_PUSH(arena, &flags, arena_printf(arena, "--runs=%u", settings->runs));
    VEC_PUSH(arena, &flags,
             arena_printf(arena, "--evm-version=%s", evm_version_names[settings->evm_version]));
    if (settings->reach != greatest_reach(settings->evm_version))
        VEC_PUSH(arena, &flags, arena_printf(arena, "--reach=%u", settings->reach));
    if (settings->assume_memory_safe)
        VEC_PUSH(arena, &flags, "--assume-memory-safe");
    if (settings->disabled != NULL)
        VEC_PUSH(arena, &flags, arena_printf(arena, "--disable=%s", settings->disabled));
    return flags;
}

/* Gives the project the options and the producer that the code names. MATCH_EXACT if it can. */
static enum match follow_mark(const struct verifier *verifier, struct project *project)
{
    struct arena *arena = verifier->arena;
    const struct stamp stamp = read_stamp(verifier->deployed, arena);
    const char *solc = solc_version(verifier->trailer, arena);

    if (verifier->trailer.size == 0) {
        SAY(verifier, "note: the code has no trailer, and so no mark; the options are those of the "
                      "request and the flags\n");
        return MATCH_EXACT;
    }
    if (stamp.version == NULL) {
        SAY(verifier, "no match: the code has a trailer but not evmspill's mark, so another "
                      "compiler made it\n");
        return MATCH_NONE;
    }
    if (!stamp.has_settings) {
        SAY(verifier,
            "not compared: the code was made by evmspill %s, and this version, %s, cannot build "
            "from its mark\n",
            stamp.version, evmspill_version());
        return MATCH_OTHER_VERSION;
    }
    project->flags = flags_of(&stamp.settings, arena);
    if (solc == NULL)
        return MATCH_EXACT;
    if (project->producer == NULL)
        project->producer = solc;
    const struct producer producer = choose_producer(project, arena);
    if (strcmp(producer.version, solc) == 0)
        return MATCH_EXACT;
    SAY(verifier, "not compared: the code was made with solc %s, and the producer %s is %s\n", solc,
        producer.path, producer.version);
    return MATCH_OTHER_VERSION;
}

static void select_code(struct json *settings, const char *contract, struct arena *arena)
{
    const char *colon = contract != NULL ? strrchr(contract, ':') : NULL;
    const char *file =
        colon != NULL ? arena_string(arena, contract, (size_t)(colon - contract)) : "*";
    const char *name = colon != NULL ? colon + 1 : contract;

    json_remove(settings, "outputSelection");
    struct json *files = json_ensure(arena, settings, "outputSelection", JSON_OBJECT);
    (void)json_add(arena, json_ensure(arena, files, file, JSON_OBJECT), name != NULL ? name : "*",
                   JSON_ARRAY,
                   "[\"evm.deployedBytecode.object\",\"evm.deployedBytecode.linkReferences\","
                   "\"evm.deployedBytecode.immutableReferences\"]");
}

static struct blob request_of(const struct verification *verification,
                              const struct import_paths *paths, struct arena *arena)
{
    const char *name = file_display_name(verification->sources);
    struct blob text = read_file(verification->sources, INPUT_MAX_BYTES, arena);
    byte_vec request = {0};

    (void)blob_skip(&text, BYTE_ORDER_MARK);
    struct json *root = json_parse(name, text, NULL, arena);
    const char *target = metadata_target(root, arena);
    if (json_get(root, "input") != NULL)
        root = json_get(root, "input");
    if (json_get(root, "language") == NULL || json_get(root, "sources") == NULL)
        trap_raise(arena->trap, FAULT_INPUT,
                   "%s is no standard-JSON request, build-info file or metadata of a contract",
                   name);
    if (target != NULL)
        turn_into_request(root, paths, arena);
    select_code(json_ensure(arena, root, "settings", JSON_OBJECT),
                verification->contract != NULL ? verification->contract : target, arena);
    json_write(arena, root, &request);
    return blob_of_vec(&request);
}

static void require_no_error(const struct json *answer, struct trap *trap)
{
    JSON_EACH (entry, json_get(answer, "errors")) {
        const char *severity = json_string(json_get(entry, "severity"));
        const char *message = json_string(json_get(entry, "formattedMessage"));

        if (severity != NULL && strcmp(severity, "error") == 0)
            trap_raise(trap, FAULT_INPUT, "the sources cannot be built: %s",
                       message != NULL ? message : "");
    }
}

static enum match match_of(const struct verifier *verifier, const struct comparison *comparison)
{
    const struct blob built = comparison->built;
    const size_t code_size = verifier->deployed.size - verifier->trailer.size;

    if (blob_equal(built, verifier->deployed))
        return MATCH_EXACT;
    return verifier->trailer.size > 0 && comparison->agreed >= code_size &&
                   built.size - find_trailer(built).size == code_size
               ? MATCH_BUT_METADATA
               : MATCH_NONE;
}

/* The hash in a trailer names its contract, even where the code differs from the first byte on. */
static size_t closeness(const struct verifier *verifier, const struct comparison *comparison)
{
    if (match_of(verifier, comparison) == MATCH_EXACT)
        return SIZE_MAX;
    return 1 + comparison->agreed +
           (blob_equal(find_trailer(comparison->built), verifier->trailer) ? verifier->deployed.size
                                                                           : 0);
}

static struct comparison closest_contract(const struct verifier *verifier,
                                          const struct json *answer)
{
    struct comparison best = {0};
    size_t most = 0;

    JSON_EACH (file, json_get(answer, "contracts"))
        JSON_EACH (entry, file) {
            const struct comparison each = compare_code(entry, verifier->deployed, verifier->arena);

            if (each.built.size > 0 && closeness(verifier, &each) > most) {
                best = each;
                most = closeness(verifier, &each);
            }
        }
    if (most == 0)
        trap_raise(verifier->arena->trap, FAULT_INPUT,
                   "the sources have no such contract with code");
    return best;
}

static const char *byte_text(struct blob code, size_t offset, struct arena *arena)
{
    return offset < code.size ? arena_printf(arena, "0x%02x", code.bytes[offset]) : "its end";
}

static void explain_difference(const struct verifier *verifier, const struct comparison *comparison)
{
    const size_t offset = comparison->agreed;

    SAY(verifier,
        "  first difference at byte %zu: the deployed code has %s, and the built code %s\n", offset,
        byte_text(verifier->deployed, offset, verifier->arena),
        byte_text(comparison->built, offset, verifier->arena));
    SAY(verifier, "  sizes: %zu bytes deployed, %zu built\n", verifier->deployed.size,
        comparison->built.size);
    if (!blob_equal(find_trailer(comparison->built), verifier->trailer))
        SAY(verifier, "  the metadata differs: so does a source, its name, a setting or the "
                      "producer's build\n");
}

enum match verify_deployment(const struct verification *verification, struct project project,
                             const struct import_paths *paths, byte_vec *report,
                             struct arena *arena)
{
    const struct blob deployed = read_code(verification->code, arena);
    const struct verifier verifier = {arena, report, deployed, find_trailer(deployed)};
    const struct blob request = request_of(verification, paths, arena);
    enum match match = follow_mark(&verifier, &project);

    if (match != MATCH_EXACT)
        return match;
    project.tool = TOOL_NONE; /* nothing is written */
    project.map_directory = NULL;
    const struct json *answer =
        json_parse("the answer", answer_text(request, &project, paths, arena), NULL, arena);
    require_no_error(answer, arena->trap);
    const struct comparison comparison = closest_contract(&verifier, answer);
    match = match_of(&verifier, &comparison);
    SAY(&verifier, "%s: %s\n  options:",
        match == MATCH_EXACT  ? "match"
        : match == MATCH_NONE ? "no match"
                              : "match but for the metadata",
        comparison.contract);
    VEC_EACH (flag, &project.flags)
        SAY(&verifier, " %s", *flag);
    SAY(&verifier, "%s\n", project.flags.count == 0 ? " none" : "");
    if (match != MATCH_EXACT)
        explain_difference(&verifier, &comparison);
    for (uint32_t i = 0; match != MATCH_NONE && i < comparison.fillings.count; i++)
        SAY(&verifier, "  %s\n", comparison.fillings.at[i]);
    return match;
}
