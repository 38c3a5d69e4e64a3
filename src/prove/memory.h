/* memory.h - what the files of memory_theory share. */
#ifndef EVMSPILL_PROVE_MEMORY_H
#define EVMSPILL_PROVE_MEMORY_H

#include "prove/pointer.h"

/* A path's memo. Of path->stores, those of the world and of the return data are as in plain_theory.
 * That of storage tells only whether the side has stored to any slot, which a static call forbids.
 */
struct spaces {
    term strings[SPACES][SIDES];
    word unwritten; /* the zones of memory that may still hold what they did on entry */

    /* In relocation_theory: the run's accesses that the input has yet to make. */
    uint32_t first_queued;
    uint32_t queued;
};

static inline const struct spaces *spaces_of(const struct path *path)
{
    return path->memo;
}

enum {
    MOST_POINTERS = 32,
    MOST_OFFSETS = 4
};

/* What is known at a call, or at a return. */
struct pointer_set {
    uint32_t operands; /* a bit for each of the first arguments, or results, that is a pointer */
    word_kind free;    /* of the word at 0x40 */
};

#define ALL_POINTERS ((struct pointer_set){UINT32_MAX, KIND_OF_NO_WORD})

static inline struct pointer_set either_set(struct pointer_set first, struct pointer_set second)
{
    return (struct pointer_set){first.operands & second.operands,
                                either_kind(first.free, second.free)};
}

/* What a call does, if it starts with certain pointers. Two such calls on states that agree in the
 * zones that it reads do the same. */
struct footprint {
    word reads[SPACES];
    word writes[SPACES]; /* on a way to a return */
    struct pointer_set returned;
    word_kind results[MOST_OFFSETS]; /* their KIND_OFFSET alone */
};

struct call_made {
    function_id callee;
    struct pointer_set given;
    struct footprint footprint;
};

/* What the output has read, and where that was. */
struct reading {
    const struct fact *facts;
    enum op op;
    struct place place;
    term length;
    term result;
};

struct early_access {
    struct action action;
    term result;
};

/* The theory's data. */
struct memory_run {
    struct pointer_set given;
    word_kind asked; /* of the word at 0x40; any answer is sound */
    term entry[SPACES];
    struct reading *readings; /* by value of the side after */
    VEC(struct early_access) accesses;

    /* All that the paths have done so far. */
    struct footprint footprint;
    VEC(struct call_made) calls;
    bool only_surveys; /* a function against itself, for the two above */
    unsigned depth;    /* of such surveys */
};

static inline struct memory_run *run_of(const struct simulation *sim)
{
    return sim->theory_data;
}

/* memory.c */

/* Gives the path a memo of its own. */
struct spaces *edit_spaces(struct simulation *sim, struct path *path);

/* The output has written that many bytes, or at that address, and goes on only if it can pay. */
void note_paid(struct simulation *sim, struct path *path, term amount);

/* balance.c: how the two sides of a path stand. */

/* The extents outside which a space is the same on both. */
extent_vec unequal_extents(struct view view, const struct path *path);

/* The input's writes that may be unaffordable, and that the output has not made. */
extent_vec debts_of(struct simulation *sim, const struct path *path);

/* Whether the output may have written over a spill slot where the input did not. */
bool may_trespass(struct simulation *sim, const struct path *path);

/* Whether it may have run out of gas on a write that the input has not made. The statement allows
 * that, but a call that should revert would burn its gas. */
bool may_overspend(struct simulation *sim, const struct path *path);

/* Whether an access there would cost next to nothing, after the writes that the output has made. */
bool is_address_paid(struct view view, const struct path *path, term address);

/* shape.c */

struct region {
    word zones;
    extent_vec extents;
};

struct cell {
    struct extent extent;
    struct place source;
    uint32_t variable; /* unless 0, the source is the word of the node's variable with this index */
    bool of_input;
};

/* One space at a node. The output has `base`, but for `changed`. The input has the same, but for
 * `unequal`. Each cell holds on its side. */
struct outline {
    term base;
    struct region changed;
    VEC(struct cell) cells;
    struct region unequal;
};

/* A variable of a node, less `origin`, comes within `bounds`; or else the variable rises by at most
 * `stride` on a trip. */
struct trend {
    term origin;
    struct bounds bounds;
    word stride;
};

enum {
    TRENDS = 2
};

struct variable_shape {
    bool is_pointer;
    struct trend trends[TRENDS];
};

/* What holds on every path that comes to a node. */
struct shape {
    struct outline outlines[SPACES];
    extent_vec debts;
    word_kind free_pointer;
    struct variable_shape *variables;
};

bool region_holds(struct view view, const struct region *region, struct extent extent);
bool cell_holds(struct view view, const struct node *node, const struct path *path,
                const struct cell *cell);
bool trend_holds(struct view view, term variable, term value, const struct trend *trend,
                 bool is_late);
word_kind free_pointer_kind(struct simulation *sim, const struct path *path, word_kind asked);
void merge_spaces(struct simulation *sim, struct node *node);
bool covers_spaces(struct simulation *sim, struct node *node, const struct path *late);

/* conduct.c */
struct conduct;
struct footprint with_conduct(struct footprint footprint, struct conduct *conduct);

/* footprint.c */

/* Of a function of the program before the step. */
struct footprint footprint_of(struct simulation *sim, function_id callee, struct pointer_set given);

/* By function: what covers all its calls in any run, or `callee` NO_ID if it has none. The calls
 * that `last` makes are left out. */
const struct call_made *all_calls(struct simulation *sim, function_id last);

/* Those that every call of the function under proof gives it. */
struct pointer_set pointers_given(struct simulation *sim);

/* Whether the function under proof runs only as the start of the unit. */
bool starts_unit(const struct simulation *sim);

#endif
