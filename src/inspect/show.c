/* show.c - each unit's placement, stack heights and advice, and its source with the spills. */
#include <string.h>
#include <strings.h>

#include "inspect/advice.h"
#include "inspect/commands.h"
#include "inspect/facts.h"
#include "inspect/listing.h"
#include "inspect/wording.h"
#include "map/format.h"

enum {
    INDENT = 2
};

static void put_advice(struct screen *screen, string_vec advice)
{
    VEC_EACH (sentence, &advice)
        PUT_PARAGRAPH(screen, STYLE_GOOD, INDENT, "advice: %s", *sentence);
}

static void put_placement(struct screen *screen, const struct account *account)
{
    struct arena *arena = screen->arena;
    const struct map_unit *unit = account->unit;

    PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT, "placement %s: %s", placement_words[unit->placement],
                  placement_text(account));
    if (unit->unlifted != NULL) {
        VEC_EACH (relocation, &unit->relocation)
            PUT_PARAGRAPH(
                screen, STYLE_PLAIN, INDENT,
                "region: %s from 0x0; parking words there and moving %s costs %u gas",
                counted(arena, relocation->offset, "byte"),
                counted(arena, (uint64_t)relocation->folded + relocation->general, "address"),
                relocation->gas);
        return;
    }
    VEC_EACH (region, &unit->region) {
        PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT, "region: %s from 0x%x%s",
                      counted(arena, region->size, "byte"), region->address,
                      region->heap == NO_ID
                          ? ""
                          : arena_printf(arena, "; the heap starts at 0x%x", region->heap));
        PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT,
                      "%s in %s, for %u gas and %s; colouring saved %s, and overlay %u",
                      counted(arena, unit->value_count, "value"),
                      counted(arena, unit->slot_count, "slot"), unit->gas,
                      counted(arena, unit->bytes, "byte"),
                      counted(arena, region->colouring_saved, "slot"), region->overlay_saved);
    }
    VEC_EACH (relocation, &unit->relocation)
        PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT,
                      "relocation by 0x%x costs %u gas: %s free, %u at %u gas, %u at %u gas",
                      relocation->offset, relocation->gas,
                      counted(arena, relocation->folded, "address"), relocation->small,
                      SMALL_RELOCATION_GAS, relocation->general, GENERAL_RELOCATION_GAS);
    VEC_EACH (culprit, &unit->culprits)
        PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT, "not memory-safe: %s",
                      place_text(account, culprit));
}

static void put_heights(struct screen *screen, const struct account *account)
{
    struct arena *arena = screen->arena;
    const struct map_unit *unit = account->unit;
    row_vec rows = {0};

    if (unit->externals.count == 0) {
        if (unit->height != NO_ID)
            PUT_PARAGRAPH(
                screen, STYLE_PLAIN, INDENT, "stack: at most %s%s",
                counted(arena, unit->height, "word"),
                unit->per_level == NO_ID
                    ? ""
                    : arena_printf(arena, ", and %u for each level of recursion", unit->per_level));
        return;
    }
    VEC_PUSH(
        arena, &rows,
        (struct row){STYLE_FAINT, {"EXTERNAL FUNCTION", "STACK", "PER LEVEL", "LEVELS THAT FIT"}});
    VEC_EACH (external, &unit->externals)
        VEC_PUSH(
            arena, &rows,
            (struct row){STYLE_PLAIN,
                         {external_label(account, external), number_text(arena, external->height),
                          number_text(arena, external->per_level),
                          number_text(arena, external->max_depth)}});
    end_line(screen);
    put_table(screen, INDENT, unit->per_level == NO_ID ? "lr" : "lrrr", &rows);
}

static void put_account(struct screen *screen, const struct account *account, bool whole)
{
    struct arena *arena = screen->arena;

    if (screen->bytes.count > 0)
        end_line(screen);
    PUT_PARAGRAPH(screen, STYLE_STRONG, 0, "%s", unit_title(account));
    PUT_PARAGRAPH(screen, STYLE_FAINT, INDENT, "%s %s", account->map->compiler,
                  options_text(account));
    put_placement(screen, account);
    put_advice(screen, advise_unit(account));
    put_heights(screen, account);
    VEC_EACH (group, &account->groups) {
        end_line(screen);
        PUT_PARAGRAPH(screen, STYLE_STRONG, INDENT, "%s: %s in %s, %s gas, %s", group->name,
                      counted(arena, group->entries.count, "value"),
                      counted(arena, group->slots, "slot"), number_text(arena, group->gas),
                      counted(arena, group->bytes, "byte"));
        put_listing(screen, account, group, whole);
        put_advice(screen, advise_group(account, group));
    }
}

/* Leaves an account with only what belongs to one function. Returns whether it knows of that. */
static bool narrow(struct account *account, const char *wanted)
{
    struct map_unit *unit = arena_copy(account->arena, account->unit, 1, sizeof *unit);
    const uint32_t count = account->groups.count;
    bool known = false;

    account->groups.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (answers_to(account->groups.at[i].name, wanted))
            account->groups.at[account->groups.count++] = account->groups.at[i];
    unit->externals = (__typeof__(unit->externals)){0};
    VEC_EACH (external, &account->unit->externals)
        if (external->selector != NULL &&
            (answers_to(external->selector, wanted) ||
             answers_to(arena_printf(account->arena, "%s.%s", account->name,
                                     external_label(account, external)),
                        wanted)))
            VEC_PUSH(account->arena, &unit->externals, *external);
    VEC_EACH (function, &unit->functions)
        known = known || answers_to(function->name, wanted);
    account->unit = unit;
    return known || account->groups.count > 0 || unit->externals.count > 0;
}

/* A signature or selector stands for the function's name, by which the values go. */
static const char *plain_name(const account_vec *accounts, const char *wanted)
{
    VEC_EACH (account, accounts)
        VEC_EACH (external, &account->unit->externals)
            if (external->name != NULL &&
                (strcmp(external->name, wanted) == 0 ||
                 (external->selector != NULL && strcasecmp(external->selector, wanted) == 0)))
                return arena_string(account->arena, external->name, strcspn(external->name, "("));
    return wanted;
}

bool run_show(const struct query *query, struct screen *screen)
{
    const account_vec all = open_accounts(query->maps.at, 1, query->contract, screen->arena);
    const char *function = query->function == NULL ? NULL : plain_name(&all, query->function);
    account_vec accounts = {0};

    VEC_EACH (account, &all)
        if (function == NULL || narrow(account, function))
            VEC_PUSH(screen->arena, &accounts, *account);
    if (function != NULL && accounts.count == 0)
        trap_raise(screen->arena->trap, FAULT_INPUT,
                   "%s has no function %s; evmspill-map summary lists those that spill",
                   query->maps.at[0].path, query->function);
    if (query->json) {
        print_accounts(screen, &accounts, FACTS_VALUES);
        return true;
    }
    VEC_EACH (account, &accounts) {
        put_account(screen, account, function != NULL);
        if (function != NULL && account->groups.count == 0)
            PUT_PARAGRAPH(screen, STYLE_PLAIN, INDENT, "no value of %s is spilled", function);
    }
    return true;
}
