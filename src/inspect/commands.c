#include "inspect/commands.h"

#include "inspect/read.h"
#include "inspect/wording.h"
#include "support/names.h"

enum {
    MOST_CONTRACTS = 12
};

const char *list_contracts(const account_vec *accounts, struct arena *arena)
{
    string_vec names = {0};
    struct names seen = {0};

    VEC_EACH (account, accounts)
        if (names_intern(&seen, blob_of(account->name), arena) == names.count)
            VEC_PUSH(arena, &names, account->name);
    return names.count == 0 ? "none" : listed(arena, &names, MOST_CONTRACTS);
}

account_vec open_accounts(const struct named_bytes *maps, uint32_t count, const char *contract,
                          struct arena *arena)
{
    account_vec accounts = {0};
    account_vec chosen = {0};

    for (uint32_t i = 0; i < count; i++)
        add_accounts(&accounts, maps[i].path, read_map(maps[i].path, maps[i].bytes, NULL, arena),
                     arena);
    rank_accounts(&accounts, arena);
    if (contract == NULL)
        return accounts;
    VEC_EACH (account, &accounts)
        if (answers_to(account->unit->contract, contract))
            VEC_PUSH(arena, &chosen, *account);
    if (chosen.count == 0)
        trap_raise(arena->trap, FAULT_INPUT, "%s has no contract %s; it has %s", maps[0].path,
                   contract, list_contracts(&accounts, arena));
    return chosen;
}
