#include "inspect/wording.h"

#include <inttypes.h>
#include <string.h>

#include "code/code.h"
#include "inspect/screen.h"
#include "map/format.h"

enum {
    MOST_ALIASES = 32,
    EXCERPT_COLUMNS = 32,
    EXCERPT_BYTES = 4 * EXCERPT_COLUMNS,
};

static const char *const reason_phrases[] = {
    [SAFE_BY_PROMISE] = "all of its assembly is marked memory-safe",
    [SAFE_BY_ASSUMPTION] = "--assume-memory-safe vouches for its assembly",
    [UNSAFE_ASSEMBLY] = "it has assembly that is not marked memory-safe",
    [UNSAFE_NO_GUARD] =
        "it has no memory guard, which via-IR omits if any assembly is not marked memory-safe",
    [UNSAFE_MSIZE] = "it reads MSIZE",
    [UNSAFE_FREE_POINTER] = "it sets the free memory pointer to a constant",
    [UNSAFE_FIXED_ADDRESS] = "it uses a fixed address that may lie in the heap",
    [UNSAFE_OVERRUN] = "a path that halts writes over the heap while it needs a slot",
};

const char *counted(struct arena *arena, uint64_t count, const char *noun)
{
    const char *plural = noun[strlen(noun) - 1] == 's' ? "es" : "s";

    return arena_printf(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : plural);
}

const char *number_text(struct arena *arena, uint64_t number)
{
    return number == NO_ID ? NULL : arena_printf(arena, "%" PRIu64, number);
}

const char *listed(struct arena *arena, const string_vec *names, uint32_t most)
{
    const uint32_t shown = MIN_OF(names->count, most);
    const char *text = "";

    for (uint32_t i = 0; i < shown; i++) {
        const char *joint = i + 1 == names->count ? " and " : ", ";

        text = arena_printf(arena, "%s%s%s", text, i == 0 ? "" : joint, names->at[i]);
    }
    return shown == names->count
               ? text
               : arena_printf(arena, "%s and %u more", text, names->count - shown);
}

const char *place_text(const struct account *account, const struct map_place *place)
{
    if (place->source == NO_ID)
        return "an unknown place";

    const char *file = account->sources[place->source].short_name;

    if (place->line == NO_ID)
        return arena_printf(account->arena, "%s bytes %u-%u", file, place->begin, place->end);
    return arena_printf(account->arena, "%s:%u:%u", file, place->line, place->column);
}

const struct map_place *anchor_of(const struct map_value *value)
{
    return value->variables.count > 0 ? &value->variables.at[0].place : &value->place;
}

/* The code that enters and leaves a definition has the range of all of it. */
static bool is_definition(const char *text)
{
    static const char *const starts[] = {"function ", "modifier ", "constructor(", "contract ",
                                         "library "};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(text, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* The start of the text of a place, within its first line; NULL if the map lacks it or it says
 * nothing. */
static const char *excerpt(const struct account *account, const struct map_place *place)
{
    const char *text = text_at(account, place);
    const size_t size = place->end - place->begin;
    size_t length = 0;

    if (text == NULL || size == 0 || is_definition(text))
        return NULL;
    while (length < MIN_OF(size, (size_t)EXCERPT_BYTES) && text[length] != '\r' &&
           text[length] != '\n')
        length++;
    length = text_fitting(text, length, EXCERPT_COLUMNS);
    return arena_printf(account->arena, "`%.*s%s`", (int)length, text,
                        length < size ? "\u2026" : "");
}

const char *value_label(const struct account *account, const struct map_value *value)
{
    if (value->kind == VALUE_RETURN_ADDRESS)
        return "the return address";
    if (value->variables.count > 0)
        return value->variables.at[0].name;
    if (value->kind == VALUE_PARAMETER)
        return "a parameter";

    const char *label = excerpt(account, &value->place);

    return label != NULL ? label : "an unnamed value";
}

const char *value_names(const struct account *account, const struct map_value *value)
{
    string_vec aliases = {0};

    for (uint32_t i = 1; i < value->variables.count; i++) {
        const char *name = value->variables.at[i].name;
        bool repeated = strcmp(name, value->variables.at[0].name) == 0;

        for (uint32_t k = 0; k < MIN_OF(aliases.count, (uint32_t)MOST_ALIASES); k++)
            repeated = repeated || strcmp(name, aliases.at[k]) == 0;
        if (!repeated)
            VEC_PUSH(account->arena, &aliases, name);
    }
    if (aliases.count == 0)
        return value_label(account, value);
    return arena_printf(account->arena, "%s (also %s)", value_label(account, value),
                        listed(account->arena, &aliases, MOST_ALIASES));
}

const char *value_cost(const struct account *account, const struct entry *entry)
{
    struct arena *arena = account->arena;
    const struct map_value *value = entry->value;
    uint32_t saves = 0;

    VEC_EACH (load, &value->loads)
        saves += load->recursion;
    return arena_printf(
        arena, "slot 0x%x, %s, %s, %u gas, %s%s%s", entry->address,
        counted(arena, value->stores.count, "store"), counted(arena, value->loads.count, "load"),
        value->gas, counted(arena, value->bytes, "byte"),
        value->loop_depth == 0 ? "" : arena_printf(arena, ", loop depth %u", value->loop_depth),
        saves == 0
            ? ""
            : arena_printf(arena, ", saved around %s", counted(arena, saves, "recursive call")));
}

static const char *reach_reason(const struct account *account, const struct map_cause *cause)
{
    struct arena *arena = account->arena;
    const char *access = cause->place.source == NO_ID
                             ? ""
                             : arena_printf(arena, " %s %s", cause->near ? "near" : "at",
                                            place_text(account, &cause->place));
    const struct settings settings = {.disabled = account->unit->options.at[0].disabled};
    const char *choice =
        cause->candidates == NO_ID || cause->candidates <= 1
            ? "no other value could make way"
            : arena_printf(arena, "of %u candidates, this %s", cause->candidates,
                           settings_enable(&settings, "weights") ? "makes way most cheaply"
                                                                 : "lay deepest");

    return arena_printf(arena, "%s lay %s when it was needed%s; %s",
                        cause->blocked != NULL ? cause->blocked : "a value",
                        cause->depth == NO_ID ? "out of reach"
                                              : arena_printf(arena, "at depth %u", cause->depth),
                        access, choice);
}

const char *value_reason(const struct account *account, const struct map_value *value)
{
    if (value->cause.count == 0)
        return NULL;
    switch ((enum spill_cause)value->cause.at[0].kind) {
    case SPILL_REACH:
        return reach_reason(account, &value->cause.at[0]);
    case SPILL_PHI:
        return "it meets a spilled value where paths join, and costs least in a slot too";
    case SPILL_HEIGHT:
        return "with it on the stack, the stack could pass 1,024 words";
    }
    return NULL;
}

const char *external_label(const struct account *account, const struct map_external *external)
{
    if (external->name != NULL)
        return external->name;
    if (external->selector != NULL)
        return external->selector;
    return account->unit->externals.count > 1 ? "(any other call)" : "(any call)";
}

const char *unit_title(const struct account *account)
{
    return arena_printf(account->arena, "%s, %s code", account->unit->contract,
                        code_words[account->unit->code]);
}

const char *options_text(const struct account *account)
{
    const struct map_options *options = &account->unit->options.at[0];

    return arena_printf(account->arena, "-O%s --runs=%s --reach=%u --evm-version=%s%s%s%s",
                        level_words[options->level], options->runs, options->reach,
                        options->evm_version,
                        options->assume_memory_safe ? " --assume-memory-safe" : "",
                        options->disabled != NULL ? " --disable=" : "",
                        options->disabled != NULL ? options->disabled : "");
}

const char *verdict_word(const struct map_unit *unit)
{
    return unit->proof.count > 0 ? verdict_names[unit->proof.at[0].verdict] : NULL;
}

static const char *gap_text(const struct account *account, const struct map_gap *gap)
{
    const bool has_place = gap->place.source != NO_ID;

    return arena_printf(account->arena, "%s%s%s%s%s (%s)", gap->step,
                        gap->function != NULL ? " in " : "",
                        gap->function != NULL ? gap->function : "", has_place ? " at " : "",
                        has_place ? place_text(account, &gap->place) : "", gap->reason);
}

const char *proof_text(const struct account *account)
{
    struct arena *arena = account->arena;
    const struct map_proof *proof = account->unit->proof.at;
    const char *text = verdict_word(account->unit);
    string_vec premises = {0};
    string_vec gaps = {0};

    if (text == NULL)
        return "compiled without --prove";
    VEC_EACH (premise, &proof->premises)
        VEC_PUSH(arena, &premises, premise_names[premise->kind]);
    VEC_EACH (gap, &proof->gaps)
        VEC_PUSH(arena, &gaps, gap_text(account, gap));
    if (gaps.count > 0)
        text = arena_printf(arena, "%s: the prover gave up on %s", text,
                            listed(arena, &gaps, gaps.count));
    else if (premises.count > 0)
        text =
            arena_printf(arena, "%s, assuming %s", text, listed(arena, &premises, premises.count));
    if (proof->disable != NULL)
        text = arena_printf(arena, "%s; with --disable=%s it is proved", text, proof->disable);
    return proof->embeds_unproved ? arena_printf(arena, "%s; code that it embeds is unproved", text)
                                  : text;
}

const char *placement_text(const struct account *account)
{
    const struct map_unit *unit = account->unit;

    if (unit->unlifted != NULL && unit->placement == PLACEMENT_RELOCATED)
        return arena_printf(account->arena,
                            "each deep access is expanded in place, and the program's memory is "
                            "moved above the words that it parks: %s",
                            unit->unlifted);
    if (unit->unlifted != NULL)
        return arena_printf(account->arena, "assembled as it stands: %s", unit->unlifted);
    if (unit->placement == PLACEMENT_NONE)
        return "nothing is spilled, and memory is untouched";
    return arena_printf(account->arena, "%s%s%s",
                        unit->placement == PLACEMENT_GUARD
                            ? "the slots lie below the heap"
                            : "the program's memory is moved above the slots",
                        unit->reason == NO_ID ? "" : ", since ",
                        unit->reason == NO_ID ? "" : reason_phrases[unit->reason]);
}
