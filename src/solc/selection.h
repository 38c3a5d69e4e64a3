/* selection.h - a request's `outputSelection`, read as solc reads it. */
#ifndef EVMSPILL_SOLC_SELECTION_H
#define EVMSPILL_SOLC_SELECTION_H

#include "io/json.h"
#include "solc/producer.h"
#include "support/table.h"

#define CREATION_OUTPUT "evm.bytecode"
#define RUNTIME_OUTPUT "evm.deployedBytecode"
#define LISTING_OUTPUT "evm.assembly"
#define ASSEMBLY_OUTPUT "evm.legacyAssembly"

struct selection {
    VEC(const struct json *) files;
    struct table by_name;
};

/* False unless `value` is NULL, or an object of objects of arrays of strings. */
bool read_selection(struct selection *selection, const struct json *value, struct arena *arena);

/* Whether the output is selected, or any part of it. `contract` is "" for the file's own. */
bool selects(const struct selection *selection, const char *file, const char *contract,
             const char *output);

/* Whether one of the first three outputs above is, which we make. */
bool selects_code(const struct selection *selection, const char *file, const char *contract);

/* Whether that is so for any contract. */
bool selects_anywhere(const struct selection *selection, const char *output);
bool selects_code_anywhere(const struct selection *selection);

/* What the producer must give for our sake. */
struct extras {
    bool yul;      /* in place of assembly */
    bool metadata; /* for the EVM version */
    bool names;    /* for the spill map */
};

/* Adds the `outputSelection` for the producer to `settings`: assembly or Yul in place of code, and
 * no gas estimates. With Yul, nothing that would make the producer lay out a stack. */
void translate_selection(const struct selection *selection, enum producer_kind kind,
                         struct extras extras, struct json *settings, struct arena *arena);

/* Removes from an answer whatever is there for our sake alone. */
void trim_answer(const struct selection *selection, struct json *answer);

#endif
