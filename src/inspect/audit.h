/* audit.h - whether a map agrees with itself and with bytecode. Each disagreement is a sentence. */
#ifndef EVMSPILL_INSPECT_AUDIT_H
#define EVMSPILL_INSPECT_AUDIT_H

#include "inspect/account.h"

enum {
    MAX_FINDINGS = 100 /* that are put into words; the rest are counted */
};

struct findings {
    string_vec sentences;
    uint64_t count;
};

void add_finding(struct findings *findings, const struct account *account, const char *text);

#define ADD_FINDING(findings, account, ...)                                                        \
    add_finding((findings), (account), arena_printf((account)->arena, __VA_ARGS__))

/* The totals, the region, and that no slot has two live values, across calls too. */
void audit_unit(const struct account *account, struct findings *findings);

/* That each access is the instruction that the map says, in the unit's `size` bytes. */
void audit_accesses(const struct account *account, const uint8_t *bytes, struct findings *findings);

#endif
