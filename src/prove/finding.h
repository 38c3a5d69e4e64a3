/* finding.h - the outcome of one link of a proof. */
#ifndef EVMSPILL_PROVE_FINDING_H
#define EVMSPILL_PROVE_FINDING_H

#include "ir/ir.h"
#include "unit/proof.h"

struct finding {
    enum verdict verdict;
    unsigned premises; /* enum premise: all that the proof may have used */

    /* Unless proved, where it gave up. The strings are static, or the caller's own. */
    const char *step;
    const char *reason;
    function_id function;
    uint32_t location;
    const struct function *before; /* valid until the prover's next call */
};

#endif
