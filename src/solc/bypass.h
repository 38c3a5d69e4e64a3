/* bypass.h - spares an old solc its Yul optimiser, and leaves no trace of that.
 *
 * Up to 0.8.26, solc optimises even when only `ir` is selected. Turning that optimiser off changes
 * nothing in `ir` but the hash of the metadata, since the metadata states the settings. So the true
 * metadata is asked for first, which needs no code, and is put back into the answer afterwards. */
#ifndef EVMSPILL_SOLC_BYPASS_H
#define EVMSPILL_SOLC_BYPASS_H

#include "solc/request.h"

struct bypass {
    struct json *original; /* an answer with all metadata; NULL if nothing is bypassed */
};

/* Where the producer would optimise in vain, turns that off in the request. Call it before
 * translate_request(). */
struct bypass start_bypass(struct request *request, const struct producer *producer,
                           const struct import_paths *paths, struct arena *arena);

/* The answer that the user's own settings would have got. */
struct blob finish_bypass(const struct bypass *bypass, struct blob answer, struct arena *arena);

#endif
