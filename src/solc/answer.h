/* answer.h - answers a standard-JSON request as solc would, with our bytecode. */
#ifndef EVMSPILL_SOLC_ANSWER_H
#define EVMSPILL_SOLC_ANSWER_H

#include "solc/producer.h"

/* `command` is as for read_project(), and `request_path` may be "-". As with solc, whatever goes
 * wrong is an entry in the answer's `errors`.
 */
struct blob answer_request(const char *command, const char *request_path,
                           const struct import_paths *paths, struct arena *arena);

/* The same, for a request and a project that have been read. */
struct blob answer_text(struct blob request, const struct project *project,
                        const struct import_paths *paths, struct arena *arena);

#endif
