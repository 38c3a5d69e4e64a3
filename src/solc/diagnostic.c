#include "solc/diagnostic.h"

#define TOO_MANY_WARNINGS "4591"
#define UNSAFE_ASSEMBLY "5726" /* the fork's: solx cannot spill beside it */

static const char *const stale_codes[] = {
    "5574", /* the producer's runtime code is too large */
    "3860", /* its creation code is */
    UNSAFE_ASSEMBLY,
};

struct diagnostic {
    const char *severity;
    const char *type;
    const char *message;
    const char *code;                /* or NULL */
    const struct contract *contract; /* or NULL */
};

static bool unfold(const struct json *value)
{
    return value->depth <= 1 || strcmp(value->parent->key, "errors") == 0;
}

struct json *parse_outline(struct blob answer, struct arena *arena)
{
    return json_parse(ANSWER_NAME, answer, &(struct json_filter){.unfold = unfold}, arena);
}

static bool member_is(const struct json *object, const char *key, const char *text)
{
    const char *found = json_string(json_get(object, key));

    return found != NULL && strcmp(found, text) == 0;
}

bool has_errors(const struct json *answer)
{
    JSON_EACH (entry, json_get(answer, "errors"))
        if (member_is(entry, "severity", "error"))
            return true;
    return false;
}

static void add_location(struct json *entry, const struct contract *contract, struct arena *arena)
{
    const struct source_range range = contract->unit->range;
    struct json *location = json_add(arena, entry, "sourceLocation", JSON_OBJECT, NULL);

    json_add_number(arena, location, "end", range.end);
    (void)json_add(arena, location, "file", JSON_STRING, contract->file);
    json_add_number(arena, location, "start", range.begin);
}

/* Foundry prints a message twice if the first line of its formatted form has three colons. */
static void add_diagnostic(struct json *answer, struct diagnostic diagnostic, struct arena *arena)
{
    struct json *errors = json_ensure(arena, answer, "errors", JSON_ARRAY);
    struct json *entry = json_add(arena, errors, NULL, JSON_OBJECT, NULL);
    const char *message = arena_printf(arena, "evmspill: %s", diagnostic.message);

    (void)json_add(arena, entry, "component", JSON_STRING, "general");
    if (diagnostic.code != NULL)
        (void)json_add(arena, entry, "errorCode", JSON_STRING, diagnostic.code);
    (void)json_add(arena, entry, "formattedMessage", JSON_STRING,
                   arena_printf(arena, "%s: evmspill:\n%s\n", diagnostic.type, diagnostic.message));
    (void)json_add(arena, entry, "message", JSON_STRING, message);
    (void)json_add(arena, entry, "severity", JSON_STRING, diagnostic.severity);
    if (diagnostic.contract != NULL)
        add_location(entry, diagnostic.contract, arena);
    (void)json_add(arena, entry, "type", JSON_STRING, diagnostic.type);
}

void report_fault(struct json *answer, const struct trap *trap, struct arena *arena)
{
    struct diagnostic diagnostic = {"error", "CompilerError", trap->message, NULL, NULL};

    if (trap->fault == FAULT_SYSTEM)
        diagnostic.type = "IOError";
    if (trap->fault == FAULT_INTERNAL) {
        diagnostic.type = "InternalCompilerError";
        diagnostic.message = arena_printf(
            arena, "%s\nThis is a fault of evmspill. Please report it, with the sources.",
            trap->message);
    }
    add_diagnostic(answer, diagnostic, arena);
}

static bool is_stale(const struct json *entry)
{
    for (size_t i = 0; i < COUNT_OF(stale_codes); i++)
        if (member_is(entry, "errorCode", stale_codes[i]))
            return true;
    return false;
}

void add_note(struct json *answer, const char *message, struct arena *arena)
{
    if (message != NULL)
        add_diagnostic(answer, (struct diagnostic){"info", "Info", message, NULL, NULL}, arena);
}

static bool has_code(const struct json *errors, const char *code)
{
    JSON_EACH (entry, errors)
        if (member_is(entry, "errorCode", code))
            return true;
    return false;
}

/* The entries of an array have no keys, so one can mark those that go. */
void drop_stale_warnings(struct json *answer, struct arena *arena)
{
    struct json *errors = json_get(answer, "errors");
    const bool is_crowded =
        has_code(errors, UNSAFE_ASSEMBLY) && has_code(errors, TOO_MANY_WARNINGS);

    JSON_EACH (entry, errors) {
        const bool is_limit = member_is(entry, "errorCode", TOO_MANY_WARNINGS);

        entry->key = is_stale(entry) || (is_crowded && is_limit) ? "stale" : "";
    }
    json_remove(errors, "stale");
    if (is_crowded)
        add_note(answer,
                 "warnings may have been lost. The producer gives at most 256, and spent them on "
                 "assembly that is not marked memory-safe. Stock solc shows the others.",
                 arena);
}

/* The code generator of Solidity says the first, and that of inline assembly either. */
static bool is_too_deep(const struct json *entry)
{
    const char *message = json_string(json_get(entry, "message"));

    return member_is(entry, "severity", "error") && message != NULL &&
           (strstr(message, "Stack too deep") != NULL || strstr(message, "too deep in") != NULL);
}

void advise_via_ir(struct json *answer, const char *change, struct arena *arena)
{
    JSON_EACH (entry, json_get(answer, "errors")) {
        if (!is_too_deep(entry))
            continue;
        const char *message = arena_printf(
            arena,
            "to cure \"stack too deep\", %s. Without via-IR, stock solc stops before evmspill "
            "gets the code. The two pipelines differ in meaning, so the switch is yours to make: "
            "see \"Solidity IR-based Codegen Changes\" in Solidity's manual.",
            change);
        add_diagnostic(answer, (struct diagnostic){"error", "CompilerError", message, NULL, NULL},
                       arena);
        return;
    }
}

void report_flags(struct json *answer, const struct project *project,
                  const struct settings *settings, struct arena *arena)
{
    const char *flags = "";

    VEC_EACH (flag, &project->flags)
        flags = arena_printf(arena, "%s%s%s", flags, flags[0] != '\0' ? " " : "", *flag);
    if (project->has_passing_flags)
        add_note(answer,
                 arena_printf(arena,
                              "this code is built with EVMSPILL_FLAGS=\"%s\" from the environment, "
                              "not with the project's own flags",
                              flags),
                 arena);
    if (settings->assume_memory_safe)
        add_note(answer,
                 arena_printf(arena,
                              "--assume-memory-safe is on, from %s. Inline assembly that is not "
                              "memory-safe may overwrite spilled values.",
                              project->has_passing_flags ? "EVMSPILL_FLAGS" : "evmspill.json"),
                 arena);
}

static void note_spills(struct json *answer, const struct contract *contract,
                        const struct compiled *unit, struct arena *arena)
{
    if (unit == NULL || unit->slot_count == 0)
        return;
    const char *message =
        arena_printf(arena, "%s: the %s code spills to %u slot%s of memory%s", contract->name,
                     unit_kind(unit->input), unit->slot_count, unit->slot_count == 1 ? "" : "s",
                     unit->placement == PLACEMENT_RELOCATED
                         ? "; it is not known to be memory-safe, so its own memory is relocated"
                         : "");
    add_diagnostic(answer, (struct diagnostic){"info", "Info", message, NULL, contract}, arena);
}

void report_compilation(struct json *answer, const struct compilation *compilation)
{
    struct arena *arena = compilation->arena;

    VEC_EACH (warning, &compilation->warnings)
        add_diagnostic(answer,
                       (struct diagnostic){"warning", "Warning", warning->message, warning->code,
                                           warning->contract},
                       arena);
    VEC_EACH (index, &compilation->chosen) {
        const struct contract *contract = &compilation->input->contracts.at[*index];

        note_spills(answer, contract, creation_unit(compilation, contract), arena);
        note_spills(answer, contract, runtime_unit(compilation, contract), arena);
    }
}
