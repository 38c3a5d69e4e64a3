/* producer.h - the Solidity compiler that gives the assembly or the Yul. */
#ifndef EVMSPILL_SOLC_PRODUCER_H
#define EVMSPILL_SOLC_PRODUCER_H

#include "solc/project.h"
#include "support/text.h"

#define OWN_NAME "evmspill-solc"

enum producer_kind {
    PRODUCER_SOLC,   /* native, or a WebAssembly build that soljson.js runs */
    PRODUCER_SOLCJS, /* npm's command behind a script, which lacks some options */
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

/* Finds the project's producer, and runs it with --version. Where there is none, raises FAULT_USAGE
 * and says how to get one. */
struct producer choose_producer(const struct project *project, struct arena *arena);

/* Whether another evmspill-solc is trying us as its producer. The answer to --version must then
 * start with OWN_NAME. */
bool is_tried_as_producer(void);

/* What to tell a user who named no file as the producer, or NULL. */
const char *describe_choice(const struct project *project, const struct producer *producer,
                            struct arena *arena);

/* Compares two versions such as 0.8.34. */
bool is_older(const char *version, const char *than);

/* Sends a standard-JSON request. `use` gets the answer, which starts as a JSON object does, and
 * holds only until it returns. */
void ask_producer(const struct producer *producer, const struct import_paths *paths,
                  struct blob request, void (*use)(void *context, struct blob answer),
                  void *context, struct arena *arena);

#endif
