/* unit.h - one creation code or one runtime code, whatever the language that it came in. */
#ifndef EVMSPILL_UNIT_UNIT_H
#define EVMSPILL_UNIT_UNIT_H

#include "support/blob.h"
#include "unit/location.h"

struct assembly;
struct program;
struct yul_code;

struct unit {
    const char *path;     /* of the input file, for messages */
    const char *contract; /* file:Name, for messages and the map */
    bool is_runtime;
    uint32_t index;            /* among the input's units, where each stands after its subs */
    uint32_t length;           /* about how many operations it has, to start the largest first */
    struct source_range range; /* of the whole contract */

    /* Its code, in one of these forms. Only the front end of that form looks at it. */
    const struct assembly *assembly;
    const struct yul_code *yul;
    const struct program *program; /* read from the IR's text form */

    string_vec names;        /* of libraries and immutables, without repeats */
    VEC(struct unit *) subs; /* may be shared with other parents; never a cycle */
    struct unit *runtime;    /* of creation code: the first of those, if it deploys that */
    blob_vec blobs;
    struct blob auxdata;
    string_vec sources;   /* names by source index; may be short or empty, with NULL for gaps */
    struct blob own_text; /* of hand-written Yul: the source that its ranges lie in */
};

static inline const char *unit_kind(const struct unit *unit)
{
    return unit->is_runtime ? "runtime" : "creation";
}

/* Whether something follows its code. An INVALID then comes first, on which code that runs off its
 * end fails; otherwise that code stops. */
static inline bool unit_has_tail(const struct unit *unit)
{
    return unit->subs.count > 0 || unit->blobs.count > 0 || unit->auxdata.size > 0;
}

/* The name of a source, or NULL. */
static inline const char *unit_source(const struct unit *unit, uint32_t index)
{
    return index < unit->sources.count ? unit->sources.at[index] : NULL;
}

#endif
