/* stamp.h - the mark that tells our bytecode from solc's, and says how to make it again.
 *
 * It stands directly before solc's CBOR trailer, which tools find by its first bytes or by its
 * last two, and which therefore stays as it is. docs/reproducing.md gives the mark's layout. */
#ifndef EVMSPILL_ASSEMBLE_STAMP_H
#define EVMSPILL_ASSEMBLE_STAMP_H

#include "support/text.h"
#include "unit/settings.h"

struct stamp {
    const char *version;      /* of evmspill, as 1.2.3; NULL if there is no mark */
    bool has_settings;        /* false in the mark of another version, whose layout may differ */
    struct settings settings; /* those that shape the code */
    size_t size;              /* of the mark, if it has settings */
};

/* The CBOR map and its length in two bytes that end `code`, or no bytes. */
struct blob find_trailer(struct blob code);

/* Whether `auxdata` is a trailer and nothing more. */
bool is_bare_trailer(struct blob auxdata);

/* Puts the mark before a bare trailer. Any other auxdata comes back as it is. */
struct blob stamp_auxdata(struct blob auxdata, const struct settings *settings,
                          struct arena *arena);

/* The mark before the trailer that ends `code`, which may be any bytes. */
struct stamp read_stamp(struct blob code, struct arena *arena);

#endif
