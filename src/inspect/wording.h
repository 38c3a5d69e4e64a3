/* wording.h - the facts of a map as phrases, for the terminal, --json and the page alike. */
#ifndef EVMSPILL_INSPECT_WORDING_H
#define EVMSPILL_INSPECT_WORDING_H

#include "inspect/account.h"

/* As in "1 slot" and "2 slots". */
const char *counted(struct arena *arena, uint64_t count, const char *noun);

/* NULL for an absent number. */
const char *number_text(struct arena *arena, uint64_t number);

/* As in "a, b and c", or "a, b and 7 more". */
const char *listed(struct arena *arena, const string_vec *names, uint32_t most);

const char *place_text(const struct account *account, const struct map_place *place);

/* Where a value is best shown: at its first variable, or else where it is computed. */
const struct map_place *anchor_of(const struct map_value *value);

const char *value_label(const struct account *account, const struct map_value *value);

/* The label, and the other variables that were merged into the value. */
const char *value_names(const struct account *account, const struct map_value *value);

const char *value_cost(const struct account *account, const struct entry *entry);

/* Why it was spilled, or NULL if the map does not say. */
const char *value_reason(const struct account *account, const struct map_value *value);

const char *external_label(const struct account *account, const struct map_external *external);
const char *unit_title(const struct account *account);

/* The options that shaped the code, as a command line has them. */
const char *options_text(const struct account *account);

/* Its verdict, or NULL if no proof was asked for. */
const char *verdict_word(const struct map_unit *unit);

/* The verdict with its premises, or with where the prover gave up. */
const char *proof_text(const struct account *account);

/* Why the unit has its placement. */
const char *placement_text(const struct account *account);

#endif
