#include "inspect/audit.h"

#include "code/code.h"
#include "inspect/calls.h"
#include "inspect/wording.h"

/* Program counters at which a value needs its slot. */
struct claim {
    struct map_span span;
    const struct map_value *value;
};

struct audit {
    const struct account *account;
    struct findings *findings;
    struct call_graph graph;
    VEC(struct claim) claims;
    id_vec writers;
    id_vec sites;
};

void add_finding(struct findings *findings, const struct account *account, const char *text)
{
    if (findings->count++ >= MAX_FINDINGS)
        return;
    VEC_PUSH(account->arena, &findings->sentences,
             arena_printf(account->arena, "%s: %s", unit_title(account), text));
}

static void audit_total(const struct audit *audit, const char *name, uint32_t claimed,
                        uint64_t found)
{
    if (claimed != found)
        ADD_FINDING(audit->findings, audit->account, "it claims %u %s, but lists %llu", claimed,
                    name, (unsigned long long)found);
}

static void audit_totals(const struct audit *audit)
{
    const struct map_unit *unit = audit->account->unit;
    uint64_t values = 0;
    uint64_t stores = 0;
    uint64_t loads = 0;
    uint64_t gas = 0;
    uint64_t bytes = 0;

    VEC_EACH (slot, &unit->slots)
        VEC_EACH (value, &slot->values) {
            values++;
            stores += value->stores.count;
            loads += value->loads.count;
            gas += value->gas;
            bytes += value->bytes;
        }
    audit_total(audit, "slots", unit->slot_count, unit->slots.count);
    audit_total(audit, "values", unit->value_count, values);
    audit_total(audit, "stores", unit->store_count, stores);
    audit_total(audit, "loads", unit->load_count, loads);
    audit_total(audit, "gas", unit->gas, gas);
    audit_total(audit, "bytes", unit->bytes, bytes);
}

/* Whether the region lies where the unit's placement keeps the program out of. */
static bool is_sheltered(const struct map_unit *unit, const struct map_region *region)
{
    const uint32_t end = region->address + region->size;

    if (unit->placement == PLACEMENT_RELOCATED)
        return unit->relocation.count > 0 && end <= unit->relocation.at[0].offset;
    return unit->placement == PLACEMENT_GUARD && unit->relocation.count == 0 &&
           region->guard <= region->address && region->heap != NO_ID && end <= region->heap;
}

static void audit_region(const struct audit *audit)
{
    const struct map_unit *unit = audit->account->unit;
    const struct map_region *region =
        unit->region.count > 0 ? unit->region.at : &(struct map_region){0};
    uint32_t free = region->address;

    if (unit->region.count > 0 && !is_sheltered(unit, region))
        ADD_FINDING(audit->findings, audit->account,
                    "its region lies in memory that the program may use");
    VEC_EACH (slot, &unit->slots) {
        if (slot->address < free || slot->address + WORD_BYTES > region->address + region->size)
            ADD_FINDING(audit->findings, audit->account,
                        "slot 0x%x overlaps the one before it, or leaves the region",
                        slot->address);
        free = slot->address + WORD_BYTES;
    }
}

static void claim_slot(struct audit *audit, uint32_t address, const struct map_value *value)
{
    struct arena *arena = audit->account->arena;

    VEC_EACH (span, &value->live)
        if (span->begin < span->end)
            VEC_PUSH(arena, &audit->claims, (struct claim){*span, value});
    VEC_EACH (store, &value->stores) {
        VEC_PUSH(arena, &audit->claims, (struct claim){{store->pc + 1, store->pc + 2}, value});
        if (store->slot != address)
            ADD_FINDING(audit->findings, audit->account, "the store at pc %u is not of slot 0x%x",
                        store->pc, address);
    }
    VEC_EACH (load, &value->loads)
        if (load->slot != address || !spans_hold(&value->live, load->pc))
            ADD_FINDING(audit->findings, audit->account,
                        "the load at pc %u is not of slot 0x%x while its value is live", load->pc,
                        address);
    if (value->stores.count > 0)
        VEC_PUSH(arena, &audit->writers, value->function);
}

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left;
    const struct claim *b = right;

    if (a->span.begin != b->span.begin)
        return ORDER_OF(a->span.begin, b->span.begin);
    return ORDER_OF(a->value, b->value);
}

static void audit_slot(struct audit *audit, const struct map_slot *slot)
{
    const struct account *account = audit->account;
    const struct claim *furthest = NULL;
    uint32_t rank = 0;

    audit->claims.count = audit->writers.count = 0;
    VEC_EACH (value, &slot->values) {
        const uint32_t awaited = awaited_rank(&audit->graph, value);

        rank = MAX_OF(rank, awaited);
        claim_slot(audit, slot->address, value);
    }
    VEC_SORT(&audit->claims, compare_claims);
    VEC_EACH (claim, &audit->claims) {
        if (furthest != NULL && claim->span.begin < furthest->span.end &&
            claim->value != furthest->value)
            ADD_FINDING(audit->findings, account,
                        "values %u (%s) and %u (%s) are both live in slot 0x%x at pc %u",
                        furthest->value->id, value_label(account, furthest->value),
                        claim->value->id, value_label(account, claim->value), slot->address,
                        claim->span.begin);
        if (furthest == NULL || claim->span.end > furthest->span.end)
            furthest = claim;
    }
    mark_callers(&audit->graph, &audit->writers, rank);
    VEC_EACH (value, &slot->values) {
        audit->sites.count = 0;
        find_marked_calls(&audit->graph, value, &audit->sites);
        if (audit->sites.count > 0)
            ADD_FINDING(audit->findings, account,
                        "value %u (%s) is live in slot 0x%x across the call at pc %u, which may "
                        "store to that slot",
                        value->id, value_label(account, value), slot->address,
                        audit->graph.sites.at[audit->sites.at[0]].pc);
    }
}

void audit_unit(const struct account *account, struct findings *findings)
{
    struct audit audit = {.account = account,
                          .findings = findings,
                          .graph = build_call_graph(account->unit, account->arena)};

    audit_totals(&audit);
    audit_region(&audit);
    VEC_EACH (slot, &account->unit->slots)
        audit_slot(&audit, slot);
}

/* By program counter: that of the instruction before, or NO_ID where none starts. */
static uint32_t *find_instructions(const struct account *account, const uint8_t *bytes)
{
    uint32_t *previous = arena_filled(account->arena, account->unit->size, NO_ID);

    for (uint32_t pc = 0, last = NO_ID; pc < account->unit->size; pc++) {
        previous[pc] = last;
        last = pc;
        pc += op_immediate_size(bytes[pc]);
    }
    return previous;
}

static void audit_each(const struct account *account, const uint8_t *bytes,
                       const uint32_t *previous, const access_vec *accesses, enum op op,
                       struct findings *findings)
{
    VEC_EACH (access, accesses) {
        const uint32_t push = previous[access->pc];

        if (push == NO_ID || bytes[access->pc] != op || bytes[push] < OP_PUSH0 ||
            bytes[push] > OP_PUSH32 ||
            !word_is(word_from_bytes(bytes + push + 1, access->pc - push - 1), access->slot))
            ADD_FINDING(findings, account, "the instruction at pc %u is not an %s of slot 0x%x",
                        access->pc, op_table[op].name, access->slot);
    }
}

void audit_accesses(const struct account *account, const uint8_t *bytes, struct findings *findings)
{
    const uint32_t *previous = find_instructions(account, bytes);

    VEC_EACH (slot, &account->unit->slots)
        VEC_EACH (value, &slot->values) {
            audit_each(account, bytes, previous, &value->stores, OP_MSTORE, findings);
            audit_each(account, bytes, previous, &value->loads, OP_MLOAD, findings);
        }
}
