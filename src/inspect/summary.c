/* summary.c - a table of contracts and functions, the costliest first. */
#include "inspect/commands.h"
#include "inspect/facts.h"
#include "inspect/wording.h"
#include "map/format.h"

static const char *height_text(const struct account *account)
{
    const struct map_unit *unit = account->unit;

    if (unit->height == NO_ID || unit->per_level == NO_ID)
        return number_text(account->arena, unit->height);
    return arena_printf(account->arena, "%u+%un", unit->height, unit->per_level);
}

static void add_rows(row_vec *rows, const struct account *account)
{
    struct arena *arena = account->arena;
    const struct map_unit *unit = account->unit;

    VEC_PUSH(
        arena, rows,
        (struct row){unit->slot_count > 0 ? STYLE_STRONG : STYLE_PLAIN,
                     {arena_printf(arena, "%s%s", account->name,
                                   unit->code == CODE_CREATION ? " (creation)" : ""),
                      placement_words[unit->placement], number_text(arena, unit->slot_count),
                      number_text(arena, unit->value_count), number_text(arena, static_gas(unit)),
                      number_text(arena, unit->bytes), NULL, height_text(account)}});
    VEC_EACH (group, &account->groups)
        VEC_PUSH(arena, rows,
                 (struct row){
                     STYLE_PLAIN,
                     {arena_printf(arena, "  %s", group->name), NULL,
                      number_text(arena, group->slots), number_text(arena, group->entries.count),
                      number_text(arena, group->gas), number_text(arena, group->bytes),
                      group->loop_depth > 0 ? number_text(arena, group->loop_depth) : NULL}});
    VEC_EACH (relocation, &unit->relocation)
        VEC_PUSH(arena, rows,
                 (struct row){STYLE_MARK,
                              {"  (relocation)", [4] = number_text(arena, relocation->gas)}});
}

static void put_proofs(struct screen *screen, const account_vec *accounts)
{
    bool any = false;

    VEC_EACH (account, accounts)
        any |= account->unit->proof.count > 0;
    if (!any)
        return;
    end_line(screen);
    VEC_EACH (account, accounts)
        PUT_PARAGRAPH(screen, is_wholly_proved(account->unit) ? STYLE_GOOD : STYLE_BAD, 0,
                      "%s: %s.", unit_title(account), proof_text(account));
}

bool run_summary(const struct query *query, struct screen *screen)
{
    const account_vec accounts =
        open_accounts(query->maps.at, query->maps.count, query->contract, screen->arena);
    row_vec rows = {0};
    bool recursive = false;

    if (query->json) {
        print_accounts(screen, &accounts, FACTS_TOTALS);
        return true;
    }
    VEC_PUSH(screen->arena, &rows,
             (struct row){STYLE_FAINT,
                          {"CONTRACT, FUNCTION", "PLACEMENT", "SLOTS", "VALUES", "GAS", "BYTES",
                           "LOOP", "STACK"}});
    VEC_EACH (account, &accounts) {
        add_rows(&rows, account);
        recursive = recursive || account->unit->per_level != NO_ID;
    }
    put_table(screen, 0, "llrrrrrr", &rows);
    end_line(screen);
    PUT_PARAGRAPH(screen, STYLE_FAINT, 0, "GAS is static: each access counts once.%s",
                  recursive ? " In STACK, n is the depth of recursion." : "");
    put_proofs(screen, &accounts);
    return true;
}
