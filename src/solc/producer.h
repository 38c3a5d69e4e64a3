/* producer.h - the Solidity compiler that gives the assembly. */
#ifndef EVMSPILL_SOLC_PRODUCER_H
#define EVMSPILL_SOLC_PRODUCER_H

#include "io/text.h"

enum producer_kind {
    PRODUCER_SOLC,
    PRODUCER_SOLCJS, /* npm's command for stock solc, which lacks some options */
    PRODUCER_FORK,
    PRODUCER_SOLX
};

struct producer {
    const char *path;
    enum producer_kind kind;
    struct blob banner;  /* all that it prints for --version */
    const char *version; /* of Solidity, as 0.8.34 */
};

/* solc's options for finding imports. */
struct import_paths {
    const char *base_path; /* or NULL */
    string_vec include_paths;
    string_vec allow_paths;
    bool no_import_callback;
};

/* Runs it with --version. Call this once. */
struct producer identify_producer(const char *path, struct arena *arena);

/* Sends a standard-JSON request. `use` gets the answer, which starts as a JSON object does, and
 * holds only until it returns. */
void ask_producer(const struct producer *producer, const struct import_paths *paths,
                  struct blob request, void (*use)(void *context, struct blob answer),
                  void *context, struct arena *arena);

#endif
