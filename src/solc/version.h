/* version.h - the version that build tools are given. */
#ifndef EVMSPILL_SOLC_VERSION_H
#define EVMSPILL_SOLC_VERSION_H

#include "solc/producer.h"

/* Eight hex digits: a digest of all that shapes the code and is not in a request. */
const char *version_commit(const struct project *project, const struct producer *producer,
                           struct arena *arena);

/* The answer to --version. A tool that asks for it then keeps no code of another commit. */
struct blob answer_version(const struct project *project, struct arena *arena);

#endif
