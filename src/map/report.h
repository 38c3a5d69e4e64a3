/* report.h - what the spill map says of one unit, gathered while its IR still exists. */
#ifndef EVMSPILL_MAP_REPORT_H
#define EVMSPILL_MAP_REPORT_H

#include "code/compiled.h"
#include "map/mentions.h"
#include "map/model.h"

/* Where the source may name a value of the map, and the value that was out of reach. */
struct value_clues {
    clue_vec own;
    clue_vec blocked;
    struct map_place nearby; /* see map/nearby.h */
};

/* A function that the input names. */
struct declared {
    const char *name;
    struct map_place place;
};

/* Its places have no lines yet, and number their sources as the input does. Variables, and the
 * names that the input's hints lack, wait for the sources: see map/naming.h. */
struct unit_report {
    struct map_unit unit;
    struct value_clues *clues; /* by the ID of a value */
    VEC(struct declared) declarations;
};

/* `unit` is complete but for its report. `program` and `code` are NULL for a unit that was not
 * lifted. The report lives in `arena` and points into neither of them. */
const struct unit_report *report_unit(const struct compiled *unit, const struct program *program,
                                      const struct code *code, struct arena *arena);

/* The runtime code of a creation unit, or NULL. */
const struct compiled *runtime_of(const struct compiled *unit);

#endif
