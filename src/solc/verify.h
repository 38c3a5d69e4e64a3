/* verify.h - builds deployed code again from its sources, with the options in its mark. */
#ifndef EVMSPILL_SOLC_VERIFY_H
#define EVMSPILL_SOLC_VERIFY_H

#include "solc/producer.h"

/* Each is the command's exit status. */
enum match {
    MATCH_EXACT = 0,
    MATCH_NONE = 4,
    MATCH_OTHER_VERSION = 5, /* of evmspill or the producer, so nothing was compared */
    MATCH_BUT_METADATA = 6
};

struct verification {
    const char *code;     /* a path, or hex after 0x */
    const char *sources;  /* the path of a request, a build-info file or metadata */
    const char *contract; /* Name or file:Name; or NULL for the metadata's, or else any */
};

/* Appends its account to `report`. Sources that cannot be built raise FAULT_INPUT. */
enum match verify_deployment(const struct verification *verification, struct project project,
                             const struct import_paths *paths, byte_vec *report,
                             struct arena *arena);

#endif
