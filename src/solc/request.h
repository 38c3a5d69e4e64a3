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
    bool is_yul;                /* by its language */
    bool via_ir;
    bool needs_bytecode;
    bool needs_metadata;    /* whatever is selected */
    struct options options; /* only if it needs bytecode */
};

/* Sets the options in EVMSPILL_FLAGS on top of `options`. One that names an output is refused. */
void apply_flags(struct options *options, const string_vec *flags, struct arena *arena);

/* Raises FAULT_INPUT for a request that is malformed, or that cannot be honoured. */
struct request read_request(struct blob text, const struct project *project, struct arena *arena);

/* The text of a source: its `content`, or NULL. */
const struct json *source_content(const struct json *source, struct arena *arena);

/* Edits the request into one for the metadata of every contract, and returns its text. */
struct blob request_for_metadata(struct request *request, struct arena *arena);

/* Edits the request into one for the producer, and returns its text. */
struct blob translate_request(struct request *request, const struct producer *producer,
                              struct arena *arena);

/* Raises FAULT_INPUT if the producer is too old to give Yul that we may use. */
void require_yul(const struct producer *producer, struct trap *trap);

/* Adds a copy of a member that is a scalar or folded, and returns that. */
struct json *add_folded_copy(struct json *object, const struct json *member, struct arena *arena);

/* Accepts NULL. */
bool is_true(const struct json *value);

/* The name of the EVM version that the producer should compile for, in place of this one. */
const char *producer_evm_version(const char *name);

#endif
