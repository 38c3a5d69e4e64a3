/* document.h - the result as solc's standard-JSON output. */
#ifndef EVMSPILL_WRITE_DOCUMENT_H
#define EVMSPILL_WRITE_DOCUMENT_H

#include "compile/driver.h"
#include "io/json.h"

/* The members of evm.bytecode and evm.deployedBytecode. */
enum code_field {
    FIELD_IMMUTABLE_REFERENCES = 1 << 0, /* of runtime code only */
    FIELD_LINK_REFERENCES = 1 << 1,
    FIELD_OBJECT = 1 << 2,
    FIELD_OPCODES = 1 << 3,
    FIELD_SOURCE_MAP = 1 << 4,
    FIELD_ALL = (1 << 5) - 1
};

/* Gives the input a standard-JSON document if it has none, and returns it without the producer's
 * assembly, bytecode and gas estimates. It edits the input's tree, and may be called again. */
struct json *standard_document(struct input *input);

/* Adds a contract's code to that document; empty code if it has none. Each mask is of enum
 * code_field, and 0 leaves that bytecode out. */
void add_contract_code(const struct compilation *compilation, const struct contract *contract,
                       unsigned creation_fields, unsigned runtime_fields);

#endif
