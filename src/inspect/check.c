/* check.c - the schema, the audit of a map and of its bytecode, and the budgets. */
#include <string.h>

#include "code/code.h"
#include "inspect/assets.h"
#include "inspect/audit.h"
#include "inspect/catalogue.h"
#include "inspect/commands.h"
#include "inspect/facts.h"
#include "inspect/read.h"
#include "inspect/wording.h"
#include "io/hex_code.h"

struct checker {
    const struct query *query;
    struct arena *arena;
    account_vec accounts;
    struct catalogue catalogue; /* if there is bytecode to check */
    struct findings findings;
    string_vec matches;
};

static void check_embedded_runtime(struct checker *checker, const struct account *creation,
                                   const uint8_t *bytes)
{
    const uint32_t offset = creation->unit->runtime_offset;
    const id_vec runtimes = find_runtime_units(&checker->catalogue, creation->unit->contract);

    VEC_EACH (index, &runtimes) {
        const struct account *account = &checker->accounts.at[*index];
        const struct map_unit *unit = account->unit;

        if (offset + unit->size <= creation->unit->size &&
            strcmp(hash_bytecode(unit, bytes + offset, checker->arena), unit->keccak256) == 0)
            audit_accesses(account, bytes + offset, &checker->findings);
        else
            ADD_FINDING(&checker->findings, account,
                        "the creation code has other bytes at offset %u", offset);
    }
}

static void check_bytecode(struct checker *checker, const struct named_bytes *file)
{
    struct arena *arena = checker->arena;
    const struct blob code = decode_hex_code(file->path, file->bytes, arena);
    const id_vec found = find_units_of_code(&checker->catalogue, code);

    VEC_EACH (index, &found) {
        const struct account *account = &checker->accounts.at[*index];

        VEC_PUSH(arena, &checker->matches,
                 arena_printf(arena, "%s is %s%s", file->path, unit_title(account),
                              code.size > account->unit->size ? ", with arguments after it" : ""));
        audit_accesses(account, code.bytes, &checker->findings);
        if (account->unit->runtime_offset != NO_ID)
            check_embedded_runtime(checker, account, code.bytes);
    }
    if (found.count == 0)
        trap_raise(arena->trap, FAULT_INPUT,
                   "%s is not code that the map describes: no unit has the hash of its %zu bytes",
                   file->path, code.size);
}

static void check_budgets(struct checker *checker, const struct account *account)
{
    const struct query *query = checker->query;
    const struct map_unit *unit = account->unit;

    if (unit->slots.count > query->max_slots)
        ADD_FINDING(&checker->findings, account, "it has %s, but --max-slots allows %u",
                    counted(checker->arena, unit->slots.count, "slot"), query->max_slots);
    if (query->no_relocation && unit->placement == PLACEMENT_RELOCATED)
        ADD_FINDING(&checker->findings, account, "--no-relocation, but %s",
                    placement_text(account));
    if (query->proved && !is_wholly_proved(unit))
        ADD_FINDING(&checker->findings, account, "--proved, but it is %s", proof_text(account));
}

static void check_all(void *argument)
{
    struct checker *checker = argument;
    const struct named_bytes *file = &checker->query->maps.at[0];

    add_accounts(&checker->accounts, file->path,
                 read_map(file->path, file->bytes, (const char *)spill_map_xsd, checker->arena),
                 checker->arena);
    VEC_EACH (account, &checker->accounts) {
        check_budgets(checker, account);
        audit_unit(account, &checker->findings);
    }
    if (checker->query->proved && checker->accounts.count == 0)
        trap_raise(checker->arena->trap, FAULT_INPUT, "--proved, but %s has no unit", file->path);
    if (checker->query->bytecodes.count > 0)
        checker->catalogue = build_catalogue(&checker->accounts, checker->arena);
    VEC_EACH (bytecode, &checker->query->bytecodes)
        check_bytecode(checker, bytecode);
}

static void print_verdict(struct screen *screen, const struct checker *checker)
{
    struct facts facts;

    start_facts(&facts, screen);
    add_flag(&facts, "ok", checker->findings.count == 0);
    add_number(&facts, "units", checker->accounts.count);
    add_texts(&facts, "matches", checker->matches);
    add_number(&facts, "failureCount", checker->findings.count);
    add_texts(&facts, "failures", checker->findings.sentences);
    finish_facts(&facts);
}

static void put_verdict(struct screen *screen, const struct checker *checker)
{
    const struct findings *findings = &checker->findings;
    const char *path = checker->query->maps.at[0].path;

    VEC_EACH (match, &checker->matches)
        PUT_PARAGRAPH(screen, STYLE_PLAIN, 0, "%s", *match);
    VEC_EACH (sentence, &findings->sentences)
        PUT_PARAGRAPH(screen, STYLE_BAD, 0, "%s", *sentence);
    if (findings->count == 0)
        PUT_PARAGRAPH(screen, STYLE_GOOD, 0, "%s: ok, %s", path,
                      counted(screen->arena, checker->accounts.count, "unit"));
    else
        PUT_PARAGRAPH(screen, STYLE_STRONG, 0, "%s: %s", path,
                      counted(screen->arena, findings->count, "failure"));
}

bool run_check(const struct query *query, struct screen *screen)
{
    struct checker checker = {.query = query, .arena = screen->arena};
    struct trap *trap = screen->arena->trap;

    if (!trap_run(trap, check_all, &checker)) {
        if (trap->fault != FAULT_INPUT)
            trap_rethrow(trap);
        checker.findings.count++;
        VEC_PUSH(checker.arena, &checker.findings.sentences,
                 arena_printf(checker.arena, "%s", trap->message));
    }
    if (query->json)
        print_verdict(screen, &checker);
    else
        put_verdict(screen, &checker);
    return checker.findings.count == 0;
}
