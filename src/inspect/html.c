/* html.c - fills the report's template, page/page.html, with its style, its script and the map.
 *
 * The map goes in as many blocks of JSON, so that the page parses only what a view needs: one for
 * each unit, one for each source that those cite, and the overview. page/data.js gives their types.
 * Every figure and verdict is made here, by the code that the other subcommands print from. */
#include "inspect/assets.h"
#include "inspect/calls.h"
#include "inspect/commands.h"
#include "inspect/facts.h"
#include "map/webs.h"

struct page {
    struct screen *screen;
    account_vec accounts;
    bool *cited; /* by source */
    struct facts block;
    struct arena_mark mark;
};

static void put_markup(struct screen *screen, const char *markup)
{
    text_append(screen->arena, &screen->bytes, blob_of(markup));
}

/* Appends the template up to a marker, and returns what follows that. */
static const char *put_until(struct screen *screen, const char *template, const char *marker)
{
    const char *found = strstr(template, marker);

    if (found == NULL)
        trap_raise(screen->arena->trap, FAULT_INTERNAL, "the page's template lacks %s", marker);
    text_append(screen->arena, &screen->bytes,
                (struct blob){(const uint8_t *)template, (size_t)(found - template)});
    return found + strlen(marker);
}

/* What a block allocates is released when it is closed. */
static struct facts *open_block(struct page *page, const char *kind, uint32_t index)
{
    struct arena *scratch = page->screen->scratch;

    page->mark = arena_mark(scratch);
    put_markup(
        page->screen,
        arena_printf(scratch, "<script id=\"%s-%u\" type=\"application/json\">", kind, index));
    page->block = (struct facts){.screen = page->screen, .arena = scratch, .cited = page->cited};
    open_object(&page->block, NULL);
    return &page->block;
}

static void close_block(struct page *page)
{
    finish_facts(&page->block);
    put_markup(page->screen, "</script>");
    arena_release(page->screen->scratch, page->mark);
}

static void add_calls(struct facts *facts, const struct call_graph *graph)
{
    open_array(facts, "calls");
    VEC_EACH (site, &graph->sites) {
        open_object(facts, NULL);
        add_number(facts, "pc", site->pc);
        add_number(facts, "callee", site->callee);
        close_value(facts);
    }
    close_value(facts);
}

/* The calls that a value waits for, as spans of their indices: a list of each would be quadratic.
 */
static void add_wait(struct facts *facts, const struct call_graph *graph,
                     const struct map_value *value)
{
    span_vec sites = {0};

    VEC_EACH (span, &value->live)
        VEC_PUSH(facts->arena, &sites, sites_within(graph, *span));
    merge_spans(&sites);
    if (sites.count == 0)
        return;
    open_object(facts, NULL);
    add_number(facts, "value", value->id);
    add_number(facts, "caller", value->function);
    add_spans(facts, "calls", &sites);
    close_value(facts);
}

/* What `at` would answer at each program counter, as spans to look it up in. */
static void add_timeline(struct facts *facts, const struct map_unit *unit)
{
    struct call_graph graph = build_call_graph(unit, facts->arena);
    const span_vec *extents = find_extents(&graph, unit);

    add_calls(facts, &graph);
    open_array(facts, "waits");
    VEC_EACH (slot, &unit->slots)
        VEC_EACH (value, &slot->values)
            add_wait(facts, &graph, value);
    close_value(facts);
    open_array(facts, "routines");
    VEC_EACH (function, &unit->functions) {
        open_object(facts, NULL);
        add_text(facts, "name", function->name);
        add_spans(facts, "code", &function->code);
        add_spans(facts, "extent", &extents[function->id]);
        close_value(facts);
    }
    close_value(facts);
    VEC_EACH (heights, &unit->heights)
        add_text(facts, "heights", heights->text);
}

static void put_unit(struct page *page, uint32_t index)
{
    struct facts *facts = open_block(page, "unit", index);
    struct account account = page->accounts.at[index];

    account.arena = facts->arena;
    describe_unit(facts, &account, FACTS_VALUES);
    add_timeline(facts, account.unit);
    close_block(page);
}

/* The names by which the filter finds a function's values. */
static void add_variables(struct facts *facts, const struct group *group)
{
    open_array(facts, "variables");
    VEC_EACH (entry, &group->entries)
        VEC_EACH (variable, &entry->value->variables) {
            open_object(facts, NULL);
            add_text(facts, "name", variable->name);
            add_number(facts, "value", entry->value->id);
            close_value(facts);
        }
    close_value(facts);
}

static void add_overview_row(struct facts *facts, const struct account *account)
{
    open_object(facts, NULL);
    total_unit(facts, account);
    open_array(facts, "externals");
    VEC_EACH (external, &account->unit->externals) {
        add_text(facts, NULL, external->name);
        add_text(facts, NULL, external->selector);
    }
    close_value(facts);
    open_array(facts, "functions");
    VEC_EACH (group, &account->groups) {
        open_object(facts, NULL);
        total_group(facts, group);
        add_variables(facts, group);
        close_value(facts);
    }
    close_value(facts);
    close_value(facts);
}

static bool is_embedded(const struct page *page, const struct map_source *source)
{
    return page->cited[source->id] && source->text != NULL;
}

static void put_overview(struct page *page, const struct spill_map *map)
{
    struct facts *facts = open_block(page, "overview", 0);

    add_number(facts, "version", map->version);
    add_text(facts, "compiler", map->compiler);
    open_array(facts, "units");
    VEC_EACH (account, &page->accounts)
        add_overview_row(facts, account);
    close_value(facts);
    open_array(facts, "sources");
    VEC_EACH (source, &map->sources)
        if (is_embedded(page, source)) {
            open_object(facts, NULL);
            add_number(facts, "id", source->id);
            add_text(facts, "name", source->name);
            add_text(facts, "shortName", page->accounts.at[0].sources[source->id].short_name);
            close_value(facts);
        }
    close_value(facts);
    close_block(page);
}

static void put_blocks(struct page *page)
{
    const struct spill_map *map =
        page->accounts.count > 0 ? page->accounts.at[0].map : &(struct spill_map){0};

    page->cited = ARENA_NEW(page->screen->arena, bool, map->sources.count);
    for (uint32_t i = 0; i < page->accounts.count; i++)
        put_unit(page, i);
    VEC_EACH (source, &map->sources)
        if (is_embedded(page, source)) {
            add_text(open_block(page, "source", source->id), "text", source->text);
            close_block(page);
        }
    put_overview(page, map);
}

bool run_html(const struct query *query, struct screen *screen)
{
    struct page page = {
        .screen = screen,
        .accounts = open_accounts(query->maps.at, 1, query->contract, screen->arena),
    };
    const char *rest = put_until(screen, (const char *)page_html, "@STYLE@");

    put_markup(screen, (const char *)page_css);
    rest = put_until(screen, rest, "@MAP@");
    put_blocks(&page);
    rest = put_until(screen, rest, "@SCRIPT@");
    put_markup(screen, (const char *)page_js);
    put_markup(screen, rest);
    return true;
}
