/* facts.h - what --json prints, and what the HTML report is made from. */
#ifndef EVMSPILL_INSPECT_FACTS_H
#define EVMSPILL_INSPECT_FACTS_H

#include "inspect/account.h"
#include "inspect/screen.h"
#include "io/json.h"

enum detail {
    FACTS_TOTALS, /* of units and functions */
    FACTS_VALUES, /* each value too */
};

struct facts {
    struct screen *screen;
    struct arena *arena;
    struct json *open; /* the array or object that is being filled */
    bool *cited;       /* for the page, else NULL. By source: whether a place in it was added */
};

/* One object, on a line of its own. */
void start_facts(struct facts *facts, struct screen *screen);
void finish_facts(struct facts *facts);

/* `key` is NULL inside an array. An absent number or text is left out. */
void open_object(struct facts *facts, const char *key);
void open_array(struct facts *facts, const char *key);
void close_value(struct facts *facts);
void add_number(struct facts *facts, const char *key, uint64_t number);
void add_flag(struct facts *facts, const char *key, bool flag);
void add_text(struct facts *facts, const char *key, const char *text);
void add_texts(struct facts *facts, const char *key, string_vec texts);
void add_spans(struct facts *facts, const char *key, const span_vec *spans);

/* These add members to the open object. */
void identify_unit(struct facts *facts, const struct map_unit *unit);
void total_unit(struct facts *facts, const struct account *account);
void total_group(struct facts *facts, const struct group *group);
void describe_unit(struct facts *facts, const struct account *account, enum detail detail);
void describe_value(struct facts *facts, const struct account *account, const struct entry *entry,
                    bool with_accesses);

void print_accounts(struct screen *screen, const account_vec *accounts, enum detail detail);

#endif
