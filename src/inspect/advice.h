/* advice.h - what a user could change. Each sentence claims no more than the map shows. */
#ifndef EVMSPILL_INSPECT_ADVICE_H
#define EVMSPILL_INSPECT_ADVICE_H

#include "inspect/account.h"

string_vec advise_unit(const struct account *account);
string_vec advise_group(const struct account *account, const struct group *group);

#endif
