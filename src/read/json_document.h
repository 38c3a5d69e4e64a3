/* json_document.h - reads an input that is one JSON object: the output of --standard-json or of
 * --combined-json, or a bare assembly. */
#ifndef EVMSPILL_READ_JSON_DOCUMENT_H
#define EVMSPILL_READ_JSON_DOCUMENT_H

#include "read/input.h"

void read_json_document(struct input *input, struct blob text, uint32_t jobs,
                        struct arena *scratch);

/* Once the input is linked: names functions after the fork's evm.extraMetadata. */
void read_function_hints(struct input *input);

#endif
