#include "inspect/facts.h"

#include <libxml/xmlstring.h>
#include <stdio.h>

#include "inspect/advice.h"
#include "inspect/origin.h"
#include "inspect/wording.h"
#include "map/format.h"

static struct json *add(struct facts *facts, const char *key, enum json_kind kind, const char *text)
{
    return json_add(facts->arena, facts->open, key == NULL ? "" : key, kind, text);
}

void start_facts(struct facts *facts, struct screen *screen)
{
    *facts = (struct facts){.screen = screen, .arena = screen->arena};
    open_object(facts, NULL);
}

static void append_escape(struct screen *screen, unsigned unit)
{
    char escape[sizeof "\\u0000"];

    (void)snprintf(escape, sizeof escape, "\\u%04x", unit & 0xffff);
    text_append(screen->arena, &screen->bytes, blob_of(escape));
}

/* Appends the first character of a text as JSON escapes, and returns its size. */
static size_t escape_character(struct screen *screen, struct blob text)
{
    int size = (int)MIN_OF(text.size, sizeof(uint32_t));
    const int character = xmlGetUTF8Char(text.bytes, &size);

    if (character > 0xffff) {
        append_escape(screen, 0xd800 + (((unsigned)character - 0x10000) >> 10));
        append_escape(screen, 0xdc00 + ((unsigned)character & 0x3ff));
    } else {
        append_escape(screen, character < 0 ? 0xfffd : (unsigned)character);
    }
    return character < 0 ? 1 : (size_t)size;
}

/* The text is printable ASCII with no `<`, and so is safe on a terminal and in a script element. */
void finish_facts(struct facts *facts)
{
    struct screen *screen = facts->screen;
    byte_vec json = {0};

    json_write(facts->arena, facts->open, &json);
    VEC_RESERVE(screen->arena, &screen->bytes, (size_t)screen->bytes.count + json.count + 1);
    for (struct blob rest = blob_of_vec(&json); rest.size > 0;) {
        size_t plain = 0;

        while (plain < rest.size && rest.bytes[plain] <= '~' && rest.bytes[plain] != '<')
            plain++;
        text_append(screen->arena, &screen->bytes, (struct blob){rest.bytes, plain});
        rest = blob_from(rest, plain);
        if (rest.size > 0)
            rest = blob_from(rest, escape_character(screen, rest));
    }
    end_line(screen);
}

void open_object(struct facts *facts, const char *key)
{
    facts->open = add(facts, key, JSON_OBJECT, NULL);
}

void open_array(struct facts *facts, const char *key)
{
    facts->open = add(facts, key, JSON_ARRAY, NULL);
}

void close_value(struct facts *facts)
{
    facts->open = facts->open->parent;
}

void add_number(struct facts *facts, const char *key, uint64_t number)
{
    if (number != NO_ID)
        json_add_number(facts->arena, facts->open, key == NULL ? "" : key, (int64_t)number);
}

void add_flag(struct facts *facts, const char *key, bool flag)
{
    (void)add(facts, key, JSON_BOOLEAN, flag ? "true" : "false");
}

void add_text(struct facts *facts, const char *key, const char *text)
{
    if (text != NULL)
        (void)add(facts, key, JSON_STRING, text);
}

void add_texts(struct facts *facts, const char *key, string_vec texts)
{
    open_array(facts, key);
    VEC_EACH (text, &texts)
        add_text(facts, NULL, *text);
    close_value(facts);
}

static void add_place(struct facts *facts, const char *key, const struct account *account,
                      const struct map_place *place)
{
    if (place->source == NO_ID)
        return;
    open_object(facts, key);
    add_text(facts, "file", account->map->sources.at[place->source].name);
    add_number(facts, "begin", place->begin);
    add_number(facts, "end", place->end);
    add_number(facts, "line", place->line);
    add_number(facts, "column", place->column);
    if (facts->cited != NULL) {
        facts->cited[place->source] = true;
        add_text(facts, "label", place_text(account, place));
    }
    close_value(facts);
}

void add_spans(struct facts *facts, const char *key, const span_vec *spans)
{
    open_array(facts, key);
    VEC_EACH (span, spans) {
        open_object(facts, NULL);
        add_number(facts, "from", span->begin);
        add_number(facts, "to", span->end);
        close_value(facts);
    }
    close_value(facts);
}

static void add_accesses(struct facts *facts, const char *key, const struct account *account,
                         const access_vec *accesses)
{
    open_array(facts, key);
    VEC_EACH (access, accesses) {
        open_object(facts, NULL);
        add_number(facts, "pc", access->pc);
        if (access->recursion)
            add_flag(facts, "recursion", true);
        add_place(facts, "place", account, &access->place);
        close_value(facts);
    }
    close_value(facts);
}

static void add_cause(struct facts *facts, const struct account *account,
                      const struct map_cause *cause)
{
    open_object(facts, "cause");
    add_text(facts, "kind", cause_words[cause->kind]);
    add_text(facts, "blocked", cause->blocked);
    add_number(facts, "depth", cause->depth);
    add_number(facts, "candidates", cause->candidates);
    add_number(facts, "weight", cause->weight);
    add_flag(facts, "near", cause->near);
    add_place(facts, "place", account, &cause->place);
    close_value(facts);
}

static void add_origin(struct facts *facts, const struct account *account,
                       const struct map_value *value)
{
    const struct origin origin = origin_of(account, value);

    if (origin.text == NULL)
        return;
    open_object(facts, "origin");
    add_text(facts, "text", origin.text);
    open_array(facts, "places");
    VEC_EACH (place, &origin.places)
        add_place(facts, NULL, account, place);
    close_value(facts);
    close_value(facts);
}

void describe_value(struct facts *facts, const struct account *account, const struct entry *entry,
                    bool with_accesses)
{
    const struct map_value *value = entry->value;

    add_number(facts, "id", value->id);
    add_number(facts, "slot", entry->address);
    add_text(facts, "label", value_label(account, value));
    add_text(facts, "kind", value_kind_words[value->kind]);
    add_text(facts, "function", function_of(account, value));
    add_place(facts, "place", account, &value->place);
    open_array(facts, "variables");
    VEC_EACH (variable, &value->variables) {
        open_object(facts, NULL);
        add_text(facts, "name", variable->name);
        add_place(facts, "place", account, &variable->place);
        close_value(facts);
    }
    close_value(facts);
    if (!with_accesses)
        return;
    add_number(facts, "gas", value->gas);
    add_number(facts, "bytes", value->bytes);
    add_number(facts, "loopDepth", value->loop_depth);
    add_text(facts, "cost", value_cost(account, entry));
    add_text(facts, "why", value_reason(account, value));
    if (value->cause.count > 0)
        add_cause(facts, account, &value->cause.at[0]);
    add_origin(facts, account, value);
    add_spans(facts, "live", &value->live);
    add_accesses(facts, "stores", account, &value->stores);
    add_accesses(facts, "loads", account, &value->loads);
}

void total_group(struct facts *facts, const struct group *group)
{
    add_text(facts, "name", group->name);
    add_number(facts, "slotCount", group->slots);
    add_number(facts, "valueCount", group->entries.count);
    add_number(facts, "gas", group->gas);
    add_number(facts, "bytes", group->bytes);
    add_number(facts, "loopDepth", group->loop_depth);
}

static void add_group(struct facts *facts, const struct account *account, const struct group *group,
                      enum detail detail)
{
    open_object(facts, NULL);
    total_group(facts, group);
    if (detail != FACTS_TOTALS) {
        add_texts(facts, "advice", advise_group(account, group));
        open_array(facts, "values");
        VEC_EACH (entry, &group->entries) {
            open_object(facts, NULL);
            describe_value(facts, account, entry, true);
            close_value(facts);
        }
        close_value(facts);
    }
    close_value(facts);
}

static void add_memory(struct facts *facts, const struct account *account)
{
    const struct map_unit *unit = account->unit;

    if (unit->region.count > 0) {
        open_object(facts, "region");
        add_number(facts, "address", unit->region.at[0].address);
        add_number(facts, "size", unit->region.at[0].size);
        add_number(facts, "guard", unit->region.at[0].guard);
        add_number(facts, "heap", unit->region.at[0].heap);
        add_number(facts, "colouringSaved", unit->region.at[0].colouring_saved);
        add_number(facts, "overlaySaved", unit->region.at[0].overlay_saved);
        close_value(facts);
    }
    if (unit->relocation.count > 0) {
        open_object(facts, "relocation");
        add_number(facts, "offset", unit->relocation.at[0].offset);
        add_number(facts, "folded", unit->relocation.at[0].folded);
        add_number(facts, "small", unit->relocation.at[0].small);
        add_number(facts, "general", unit->relocation.at[0].general);
        add_number(facts, "gas", unit->relocation.at[0].gas);
        close_value(facts);
    }
    open_array(facts, "culprits");
    VEC_EACH (culprit, &unit->culprits)
        add_place(facts, NULL, account, culprit);
    close_value(facts);
}

static void add_proof(struct facts *facts, const struct account *account,
                      const struct map_proof *proof)
{
    open_object(facts, "proof");
    add_text(facts, "text", proof_text(account));
    add_flag(facts, "embedsUnproved", proof->embeds_unproved);
    add_text(facts, "disable", proof->disable);
    open_array(facts, "premises");
    VEC_EACH (premise, &proof->premises)
        add_text(facts, NULL, premise_names[premise->kind]);
    close_value(facts);
    open_array(facts, "gaps");
    VEC_EACH (gap, &proof->gaps) {
        open_object(facts, NULL);
        add_text(facts, "step", gap->step);
        add_text(facts, "function", gap->function);
        add_text(facts, "reason", gap->reason);
        add_place(facts, "place", account, &gap->place);
        close_value(facts);
    }
    close_value(facts);
    close_value(facts);
}

static void add_externals(struct facts *facts, const struct account *account)
{
    open_array(facts, "externals");
    VEC_EACH (external, &account->unit->externals) {
        open_object(facts, NULL);
        add_text(facts, "label", external_label(account, external));
        add_text(facts, "selector", external->selector);
        add_number(facts, "height", external->height);
        add_number(facts, "perLevel", external->per_level);
        add_number(facts, "maxDepth", external->max_depth);
        add_place(facts, "place", account, &external->place);
        close_value(facts);
    }
    close_value(facts);
}

void identify_unit(struct facts *facts, const struct map_unit *unit)
{
    add_text(facts, "contract", unit->contract);
    add_text(facts, "code", code_words[unit->code]);
}

void total_unit(struct facts *facts, const struct account *account)
{
    const struct map_unit *unit = account->unit;

    identify_unit(facts, unit);
    add_text(facts, "name", account->name);
    add_text(facts, "placement", placement_words[unit->placement]);
    add_text(facts, "unlifted", unit->unlifted);
    add_text(facts, "verdict", verdict_word(unit));
    add_number(facts, "size", unit->size);
    add_number(facts, "slotCount", unit->slot_count);
    add_number(facts, "valueCount", unit->value_count);
    add_number(facts, "gas", static_gas(unit));
    add_number(facts, "spillGas", unit->gas);
    add_number(facts, "relocationGas", static_gas(unit) - unit->gas);
    add_number(facts, "bytes", unit->bytes);
    add_number(facts, "height", unit->height);
    add_number(facts, "perLevel", unit->per_level);
}

void describe_unit(struct facts *facts, const struct account *account, enum detail detail)
{
    const struct map_unit *unit = account->unit;

    total_unit(facts, account);
    add_text(facts, "compiler", account->map->compiler);
    add_text(facts, "options", options_text(account));
    add_text(facts, "keccak256", unit->keccak256);
    add_text(facts, "reason", unit->reason == NO_ID ? NULL : reason_words[unit->reason]);
    add_text(facts, "explanation", placement_text(account));
    add_flag(facts, "shrunk", unit->shrunk);
    VEC_EACH (proof, &unit->proof)
        add_proof(facts, account, proof);
    add_memory(facts, account);
    add_externals(facts, account);
    if (detail != FACTS_TOTALS)
        add_texts(facts, "advice", advise_unit(account));
    open_array(facts, "functions");
    VEC_EACH (group, &account->groups)
        add_group(facts, account, group, detail);
    close_value(facts);
}

/* Turns one unit into text at once, so that its tree and phrases give their memory to the next. */
static void add_unit(struct facts *facts, struct account account, enum detail detail)
{
    struct arena *scratch = facts->screen->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct facts inner = {.arena = scratch};
    byte_vec text = {0};

    account.arena = scratch;
    open_object(&inner, NULL);
    describe_unit(&inner, &account, detail);
    json_write(scratch, inner.open, &text);
    (void)add(facts, NULL, JSON_OBJECT, arena_string(facts->arena, (char *)text.at, text.count));
    arena_release(scratch, mark);
}

void print_accounts(struct screen *screen, const account_vec *accounts, enum detail detail)
{
    struct facts facts;

    start_facts(&facts, screen);
    open_array(&facts, "units");
    VEC_EACH (account, accounts)
        add_unit(&facts, *account, detail);
    close_value(&facts);
    finish_facts(&facts);
}
