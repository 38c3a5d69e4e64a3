/* bypass.h - turns off those optimisers of stock solc that do us no good, and leaves no trace.
 *
 * With via-IR, releases up to 0.8.26 optimise Yul even when only `ir` is selected. Without it, the
 * optimiser of assembly takes time, and makes our code larger and dearer. That of Yul then stays,
 * since it decides whether solc's helpers are too deep.
 *
 * The metadata states the settings, and its hash is in the code. So the true metadata is asked for
 * first, which needs no code, and is put back into the answer afterwards. */
#ifndef EVMSPILL_SOLC_BYPASS_H
#define EVMSPILL_SOLC_BYPASS_H

#include "solc/request.h"

struct bypass {
    struct json *original; /* an answer with all metadata; NULL if nothing is bypassed */
    bool via_ir;
};

/* Where the producer would optimise in vain, turns that off in the request. Call it before
 * translate_request(). */
struct bypass start_bypass(struct request *request, const struct producer *producer,
                           const struct import_paths *paths, struct arena *arena);

/* The answer that the user's own settings would have got. */
struct blob finish_bypass(const struct bypass *bypass, struct blob answer, struct arena *arena);

#endif
