/* request.h - a standard-JSON request: what it asks of us, and what we ask of the producer. */
#ifndef EVMSPILL_SOLC_REQUEST_H
#define EVMSPILL_SOLC_REQUEST_H

#include "compile/options.h"
#include "solc/project.h"
#include "solc/selection.h"

struct request {
    struct json *root;
    struct json *settings;
    struct selection selection; /* as it came */
    bool needs_bytecode;
    struct options options; /* only if it needs bytecode */
};

/* Sets the options in EVMSPILL_FLAGS on top of `options`. One that names an output is refused. */
void apply_flags(struct options *options, const string_vec *flags, struct arena *arena);

/* Raises FAULT_INPUT for a request that is malformed, or that cannot be honoured. */
struct request read_request(struct blob text, const struct project *project,
                            enum producer_kind kind, struct arena *arena);

/* Edits the request into one for the producer, and returns its text. */
struct blob translate_request(struct request *request, enum producer_kind kind,
                              struct arena *arena);

/* The name of the EVM version that the producer should compile for, in place of this one. */
const char *producer_evm_version(const char *name);

#endif
