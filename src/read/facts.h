/* facts.h - what a JSON document says beside the assemblies. */
#ifndef EVMSPILL_READ_FACTS_H
#define EVMSPILL_READ_FACTS_H

#include "io/json.h"
#include "read/input.h"

/* Raises FAULT_INPUT with the cause if the producer failed, or gave no contract with code. */
void input_require_code(const struct input *input);

/* The contract's metadata, with its ABI and documentation folded. NULL if it has none. */
struct json *contract_metadata(const struct input *input, const struct contract *contract,
                               struct arena *arena);

/* The signatures of its external functions, where the input has them. */
string_vec contract_signatures(const struct input *input, const struct contract *contract,
                               struct arena *arena);

/* The first version of the EVM that has every opcode of the input. */
enum evm_version input_least_evm_version(const struct input *input, struct arena *arena);

#endif
