/* diff.c - lists the facts of each map under names that survive an edit of the source, sorts them,
 * and compares the two lists. Addresses, program counters and lines are not among them. */
#include <stdlib.h>
#include <string.h>

#include "inspect/commands.h"
#include "inspect/facts.h"
#include "inspect/wording.h"
#include "map/format.h"

/* In the order of the report. */
enum topic {
    TOPIC_UNIT,
    TOPIC_FUNCTION,
    TOPIC_EXTERNAL,
};

struct fact {
    const struct account *account;
    enum topic topic;
    const char *subject; /* a function, or empty */
    uint32_t rank;       /* orders the facts of one subject */
    const char *name;
    const char *text; /* NULL for a number */
    uint64_t number;
};

typedef VEC(struct fact) fact_vec;

/* One of the two is NULL if only one map has the fact. */
struct change {
    const struct fact *old;
    const struct fact *new;
};

typedef VEC(struct change) change_vec;

struct lister {
    fact_vec facts;
    struct fact next;
};

static void add(struct lister *lister, const char *name, const char *text, uint64_t number)
{
    lister->next.name = name;
    lister->next.text = text;
    lister->next.number = number;
    if (text != NULL || number != NO_ID)
        VEC_PUSH(lister->next.account->arena, &lister->facts, lister->next);
    lister->next.rank++;
}

static void list_group(struct lister *lister, const struct account *account,
                       const struct group *group)
{
    lister->next = (struct fact){account, TOPIC_FUNCTION, group->name, 0, NULL, NULL, 0};
    add(lister, "slots", NULL, group->slots);
    add(lister, "values", NULL, group->entries.count);
    add(lister, "gas", NULL, group->gas);
    add(lister, "bytes", NULL, group->bytes);
    add(lister, "loop depth", NULL, group->loop_depth > 0 ? group->loop_depth : NO_ID);
    VEC_EACH (entry, &group->entries)
        if (entry->value->variables.count > 0) {
            add(lister,
                arena_printf(account->arena, "gas of %s", entry->value->variables.at[0].name), NULL,
                entry->value->gas);
            lister->next.rank--;
        }
}

static void list_unit(struct lister *lister, const struct account *account)
{
    const struct map_unit *unit = account->unit;

    lister->next = (struct fact){account, TOPIC_UNIT, "", 0, NULL, NULL, 0};
    add(lister, "compiler", account->map->compiler, 0);
    add(lister, "options", options_text(account), 0);
    add(lister, "placement", placement_words[unit->placement], 0);
    add(lister, "reason", unit->reason == NO_ID ? NULL : reason_words[unit->reason], NO_ID);
    add(lister, "shrunk", unit->shrunk ? "yes" : "no", 0);
    add(lister, "slots", NULL, unit->slot_count);
    add(lister, "values", NULL, unit->value_count);
    add(lister, "gas", NULL, static_gas(unit));
    add(lister, "bytes", NULL, unit->bytes);
    add(lister, "stack", NULL, unit->height);
    add(lister, "code size", NULL, unit->size);
    add(lister, "keccak256", unit->keccak256, 0);
    VEC_EACH (group, &account->groups)
        list_group(lister, account, group);
    VEC_EACH (external, &unit->externals) {
        lister->next = (struct fact){
            account, TOPIC_EXTERNAL, external_label(account, external), 0, NULL, NULL, 0};
        add(lister, "stack", NULL, external->height);
        add(lister, "stack per level", NULL, external->per_level);
    }
}

static int compare_units(const struct fact *a, const struct fact *b)
{
    const int order = strcmp(a->account->unit->contract, b->account->unit->contract);

    return order != 0 ? order : (int)b->account->unit->code - (int)a->account->unit->code;
}

static int compare_facts(const void *left, const void *right)
{
    const struct fact *a = left;
    const struct fact *b = right;
    int order = a->account == b->account ? 0 : compare_units(a, b);

    order = order != 0 ? order : (int)a->topic - (int)b->topic;
    order = order != 0 ? order : strcmp(a->subject, b->subject);
    order = order != 0 ? order : (int)a->rank - (int)b->rank;
    return order != 0 ? order : strcmp(a->name, b->name);
}

/* Sorted, with the numbers of equal names added up: a variable may have several values. */
static fact_vec list_facts(const struct named_bytes *map, struct arena *arena)
{
    const account_vec accounts = open_accounts(map, 1, NULL, arena);
    struct lister lister = {0};
    uint32_t kept = 0;

    VEC_EACH (account, &accounts)
        list_unit(&lister, account);
    VEC_SORT(&lister.facts, compare_facts);
    VEC_EACH (fact, &lister.facts) {
        if (kept > 0 && fact->text == NULL && compare_facts(fact, &lister.facts.at[kept - 1]) == 0)
            lister.facts.at[kept - 1].number += fact->number;
        else
            lister.facts.at[kept++] = *fact;
    }
    lister.facts.count = kept;
    return lister.facts;
}

static bool same_value(const struct fact *a, const struct fact *b)
{
    if (a->text == NULL || b->text == NULL)
        return a->text == b->text && a->number == b->number;
    return strcmp(a->text, b->text) == 0;
}

static change_vec find_changes(const fact_vec *old, const fact_vec *new, struct arena *arena)
{
    change_vec changes = {0};

    for (uint32_t i = 0, k = 0; i < old->count || k < new->count;) {
        int order = i == old->count ? 1 : -1;

        if (i < old->count && k < new->count)
            order = compare_facts(&old->at[i], &new->at[k]);

        const struct change change = {order <= 0 ? &old->at[i++] : NULL,
                                      order >= 0 ? &new->at[k++] : NULL};

        if (order != 0 || !same_value(change.old, change.new))
            VEC_PUSH(arena, &changes, change);
    }
    return changes;
}

static const struct fact *either(const struct change *change)
{
    return change->new != NULL ? change->new : change->old;
}

static const char *value_text(const struct fact *fact, struct arena *arena)
{
    enum {
        HASH_SHOWN = sizeof "0x12345678" - 1
    };

    if (fact == NULL)
        return "-";
    if (strcmp(fact->name, "keccak256") == 0)
        return arena_printf(arena, "%.*s", HASH_SHOWN, fact->text);
    return fact->text != NULL ? fact->text : number_text(arena, fact->number);
}

static struct row row_of(const struct change *change, const char *subject, struct arena *arena)
{
    const struct fact *fact = either(change);
    const long long rise = (change->new == NULL ? 0 : (long long)change->new->number) -
                           (change->old == NULL ? 0 : (long long)change->old->number);
    struct row row = {
        STYLE_PLAIN,
        {subject, fact->name, value_text(change->old, arena), value_text(change->new, arena)}};

    if (fact->text == NULL && rise != 0) {
        row.style = rise > 0 ? STYLE_BAD : STYLE_GOOD;
        row.cells[4] = arena_printf(arena, "%+lld", rise);
    }
    return row;
}

/* Prints the changes of one unit, from `first` on. Returns the index after them. */
static uint32_t put_unit(struct screen *screen, const change_vec *changes, uint32_t first)
{
    const struct fact *head = either(&changes->at[first]);
    const char *subject = "";
    row_vec rows = {0};
    uint32_t end = first;

    if (first > 0)
        end_line(screen);
    PUT_PARAGRAPH(screen, STYLE_STRONG, 0, "%s", unit_title(head->account));
    VEC_PUSH(screen->arena, &rows, (struct row){STYLE_FAINT, {"FUNCTION", "", "OLD", "NEW"}});
    for (; end < changes->count && compare_units(head, either(&changes->at[end])) == 0; end++) {
        const struct change *change = &changes->at[end];
        const struct fact *fact = either(change);

        if (strcmp(fact->name, "options") == 0) { /* too long for a column */
            PUT_PARAGRAPH(screen, STYLE_PLAIN, 2, "old: %s",
                          value_text(change->old, screen->arena));
            PUT_PARAGRAPH(screen, STYLE_PLAIN, 2, "new: %s",
                          value_text(change->new, screen->arena));
            continue;
        }
        VEC_PUSH(screen->arena, &rows,
                 row_of(change, strcmp(subject, fact->subject) == 0 ? NULL : fact->subject,
                        screen->arena));
        subject = fact->subject;
    }
    if (rows.count > 1)
        put_table(screen, 2, "llrrr", &rows);
    return end;
}

static void print_side(struct facts *facts, const char *key, const struct fact *fact)
{
    if (fact != NULL && fact->text != NULL)
        add_text(facts, key, fact->text);
    else if (fact != NULL)
        add_number(facts, key, fact->number);
}

static void print_changes(struct screen *screen, const change_vec *changes)
{
    struct facts facts;

    start_facts(&facts, screen);
    open_array(&facts, "changes");
    VEC_EACH (change, changes) {
        const struct fact *fact = either(change);

        open_object(&facts, NULL);
        identify_unit(&facts, fact->account->unit);
        add_text(&facts, "function", fact->topic == TOPIC_UNIT ? NULL : fact->subject);
        add_text(&facts, "fact", fact->name);
        print_side(&facts, "old", change->old);
        print_side(&facts, "new", change->new);
        close_value(&facts);
    }
    close_value(&facts);
    finish_facts(&facts);
}

bool run_diff(const struct query *query, struct screen *screen)
{
    const fact_vec old = list_facts(&query->maps.at[0], screen->arena);
    const fact_vec new = list_facts(&query->maps.at[1], screen->arena);
    const change_vec changes = find_changes(&old, &new, screen->arena);

    if (query->json)
        print_changes(screen, &changes);
    for (uint32_t next = 0; !query->json && next < changes.count;)
        next = put_unit(screen, &changes, next);
    return changes.count == 0;
}
