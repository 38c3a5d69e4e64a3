/* at.c - what the slots hold when the instruction at a program counter is about to run. */
#include <string.h>

#include "inspect/calls.h"
#include "inspect/commands.h"
#include "inspect/facts.h"
#include "inspect/wording.h"
#include "map/format.h"

/* A value that a slot holds: for certain, or if `caller` is waiting in one of the `sites`. */
struct holding {
    struct entry entry;
    id_vec sites; /* empty if it is certain */
};

struct moment {
    const struct account *account;
    struct call_graph graph;
    uint32_t pc;
    id_vec running;               /* more than one function where they share code */
    VEC(struct holding) holdings; /* by slot */
};

static const struct account *choose_unit(const struct query *query, const account_vec *accounts,
                                         struct arena *arena)
{
    const enum unit_code code = query->creation ? CODE_CREATION : CODE_RUNTIME;

    VEC_EACH (account, accounts)
        if (strcmp(account->unit->contract, accounts->at[0].unit->contract) != 0)
            trap_raise(arena->trap, FAULT_USAGE,
                       "%s has several contracts; choose among %s with "
                       "--contract",
                       query->maps.at[0].path, list_contracts(accounts, arena));
    VEC_EACH (account, accounts)
        if (account->unit->code == code)
            return account;
    trap_raise(arena->trap, FAULT_INPUT, "%s has no %s code%s", query->maps.at[0].path,
               code_words[code], accounts->count > 0 && !query->creation ? "; try --creation" : "");
}

static void find_holdings(struct moment *moment, const struct map_slot *slot)
{
    struct arena *arena = moment->account->arena;
    const uint32_t before = moment->holdings.count;

    VEC_EACH (value, &slot->values)
        if (spans_hold(&value->live, moment->pc))
            VEC_PUSH(arena, &moment->holdings, (struct holding){.entry = {value, slot->address}});
    if (moment->holdings.count > before)
        return;
    VEC_EACH (value, &slot->values) {
        struct holding holding = {.entry = {value, slot->address}};

        find_marked_calls(&moment->graph, value, &holding.sites);
        if (holding.sites.count > 0)
            VEC_PUSH(arena, &moment->holdings, holding);
    }
}

static void stop_at(struct moment *moment, uint32_t pc)
{
    const struct account *account = moment->account;

    if (pc >= account->unit->size)
        trap_raise(account->arena->trap, FAULT_INPUT, "pc %u lies past the %u bytes of %s", pc,
                   account->unit->size, unit_title(account));
    moment->pc = pc;
    moment->running.count = moment->holdings.count = 0;
    VEC_EACH (function, &account->unit->functions)
        if (spans_hold(&function->code, pc))
            VEC_PUSH(account->arena, &moment->running, function->id);
    mark_callers(&moment->graph, &moment->running, NO_ID);
    VEC_EACH (slot, &account->unit->slots)
        find_holdings(moment, slot);
}

static const char *name_of(const struct moment *moment, uint32_t function)
{
    return moment->account->unit->functions.at[function].name;
}

static const char *condition_of(const struct moment *moment, const struct holding *holding)
{
    enum {
        MOST_SITES = 3
    };
    struct arena *arena = moment->account->arena;
    string_vec pcs = {0};

    if (holding->sites.count == 0)
        return NULL;
    VEC_EACH (site, &holding->sites)
        VEC_PUSH(arena, &pcs, number_text(arena, moment->graph.sites.at[*site].pc));
    return arena_printf(arena, "%s, pc %s", name_of(moment, holding->entry.value->function),
                        listed(arena, &pcs, MOST_SITES));
}

static void put_moment(struct screen *screen, const struct moment *moment)
{
    const struct account *account = moment->account;
    struct arena *arena = screen->arena;
    string_vec names = {0};
    row_vec rows = {0};
    bool conditional = false;

    VEC_EACH (function, &moment->running)
        VEC_PUSH(arena, &names, name_of(moment, *function));
    PUT_PARAGRAPH(screen, STYLE_STRONG, 0, "%s, pc %u (0x%x): in %s%s", unit_title(account),
                  moment->pc, moment->pc, names.count > 1 ? "code shared by " : "",
                  names.count == 0 ? "no function" : listed(arena, &names, EVM_REACH));
    if (moment->holdings.count == 0) {
        PUT_PARAGRAPH(screen, STYLE_PLAIN, 0, "No slot holds anything that will be loaded.");
        return;
    }
    VEC_PUSH(arena, &rows, (struct row){STYLE_FAINT, {"SLOT", "HOLDS", "FROM", "IF CALLED BY"}});
    VEC_EACH (holding, &moment->holdings) {
        const struct map_value *value = holding->entry.value;

        conditional = conditional || holding->sites.count > 0;
        VEC_PUSH(arena, &rows,
                 (struct row){holding->sites.count == 0 ? STYLE_MARK : STYLE_PLAIN,
                              {arena_printf(arena, "0x%x", holding->entry.address),
                               value_names(account, value), place_text(account, anchor_of(value)),
                               condition_of(moment, holding)}});
    }
    put_table(screen, 0, conditional ? "llll" : "lll", &rows);
}

static void print_holding(struct facts *facts, const struct moment *moment,
                          const struct holding *holding)
{
    open_object(facts, NULL);
    describe_value(facts, moment->account, &holding->entry, false);
    if (holding->sites.count > 0) {
        add_text(facts, "caller", name_of(moment, holding->entry.value->function));
        open_array(facts, "calls");
        VEC_EACH (site, &holding->sites)
            add_number(facts, NULL, moment->graph.sites.at[*site].pc);
        close_value(facts);
    }
    close_value(facts);
}

static void print_moment(struct screen *screen, const struct moment *moment)
{
    struct facts facts;

    start_facts(&facts, screen);
    identify_unit(&facts, moment->account->unit);
    add_number(&facts, "pc", moment->pc);
    open_array(&facts, "running");
    VEC_EACH (function, &moment->running)
        add_text(&facts, NULL, name_of(moment, *function));
    close_value(&facts);
    for (int certain = 1; certain >= 0; certain--) {
        open_array(&facts, certain ? "slots" : "candidates");
        VEC_EACH (holding, &moment->holdings)
            if ((holding->sites.count == 0) == certain)
                print_holding(&facts, moment, holding);
        close_value(&facts);
    }
    finish_facts(&facts);
}

bool run_at(const struct query *query, struct screen *screen)
{
    const account_vec accounts = open_accounts(query->maps.at, 1, query->contract, screen->arena);
    struct moment moment = {.account = choose_unit(query, &accounts, screen->arena)};

    moment.graph = build_call_graph(moment.account->unit, screen->arena);
    VEC_EACH (pc, &query->pcs) {
        stop_at(&moment, *pc);
        if (query->json) {
            print_moment(screen, &moment);
            continue;
        }
        if (pc > query->pcs.at)
            end_line(screen);
        put_moment(screen, &moment);
    }
    return true;
}
