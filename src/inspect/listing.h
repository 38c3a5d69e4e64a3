/* listing.h - the source of one function, with a note under each spilled value. */
#ifndef EVMSPILL_INSPECT_LISTING_H
#define EVMSPILL_INSPECT_LISTING_H

#include "inspect/account.h"
#include "inspect/screen.h"

/* With `whole`, the lines between the notes are printed too. */
void put_listing(struct screen *screen, const struct account *account, const struct group *group,
                 bool whole);

#endif
