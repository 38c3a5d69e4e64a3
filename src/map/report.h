/* report.h - what the spill map says of one unit, gathered while its IR still exists. */
#ifndef EVMSPILL_MAP_REPORT_H
#define EVMSPILL_MAP_REPORT_H

#include "compile/unit.h"

/* `unit` is complete but for its report. `program` and `code` are NULL for a unit that was not
 * lifted. The report lives in `arena` and points into neither of them. */
const struct unit_report *report_unit(const struct unit *unit, const struct program *program,
                                      const struct code *code, struct arena *arena);

#endif
