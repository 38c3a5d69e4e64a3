/* compiled.h - a unit with all that compiling it gave. */
#ifndef EVMSPILL_CODE_COMPILED_H
#define EVMSPILL_CODE_COMPILED_H

#include "code/code.h"
#include "expand/expand.h"
#include "unit/bytecode.h"
#include "unit/proof.h"

struct retry;
struct unit_report;

struct compiled {
    const struct unit *input;
    const struct compiled *const *subs; /* by index in input.subs */
    struct settings settings;

    struct assembly output; /* legal items */
    struct bytecode bytecode;

    const char *unlifted;       /* why it was assembled as it stands, or NULL */
    struct expansion expansion; /* what that took */
    bool shrunk;                /* it passed the size limit, and was compiled again for size */
    enum placement placement;
    enum safety_reason safety;
    uint32_t spilled_values;
    uint32_t slot_count;

    byte_vec text;                    /* with settings.passes: the IR, in place of all the above */
    byte_vec dump;                    /* what settings.dump asked for */
    const struct unit_report *report; /* for the spill map, if settings.report is set */

    /* If settings.prove is set. */
    const struct retry *attempt; /* how the attempt that was kept began */
    struct proof proof;
};

#endif
