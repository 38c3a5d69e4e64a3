/* model.h - a spill map in memory: what the compiler writes and evmspill-map reads back.
 *
 * Each struct is an element of the format, whose meaning evmspill-map(5) gives. An absent number is
 * NO_ID and an absent text NULL. A child that occurs at most once is still a vector. */
#ifndef EVMSPILL_MAP_MODEL_H
#define EVMSPILL_MAP_MODEL_H

#include "asm/assembly.h"
#include "unit/proof.h"

enum {
    FIRST_MAP_VERSION = 1,
    MAP_VERSION = 2,
    SMALL_RELOCATION_GAS = 6,
    GENERAL_RELOCATION_GAS = 18,
};

struct map_place {
    uint32_t source; /* an index into spill_map.sources */
    uint32_t begin;  /* in bytes */
    uint32_t end;
    uint32_t line;   /* from 1 */
    uint32_t column; /* from 1, in characters */
};

#define NO_PLACE ((struct map_place){NO_ID, NO_ID, NO_ID, NO_ID, NO_ID})

/* The program counters from `begin` up to, but without, `end`. */
struct map_span {
    uint32_t begin;
    uint32_t end;
};

typedef VEC(struct map_span) span_vec;

struct map_variable {
    const char *name;
    struct map_place place;
};

struct map_cause {
    uint32_t kind;       /* enum spill_cause */
    const char *blocked; /* the name of the variable that was out of reach */
    uint32_t depth;
    uint32_t candidates;
    uint32_t weight; /* in thousandths */
    bool near;       /* the place is the last of the user's code before the operation */
    struct map_place place;
};

struct map_access {
    uint32_t pc;
    uint32_t slot;
    bool recursion;
    struct map_place place; /* never has a line */
};

typedef VEC(struct map_access) access_vec;

enum value_kind {
    VALUE_LOCAL,
    VALUE_PARAMETER,
    VALUE_RETURN_ADDRESS,
};

struct map_value {
    uint32_t id;
    uint32_t function;
    uint32_t kind;      /* enum value_kind */
    const char *within; /* the function of the source, which inlining may make another */
    uint32_t gas;
    uint32_t bytes;
    uint32_t loop_depth;
    struct map_place place;
    VEC(struct map_variable) variables;
    VEC(struct map_cause) cause;
    VEC(struct map_place) caller; /* of the inlined helper that computes it */
    span_vec live;                /* ascending, and apart */
    access_vec stores;
    access_vec loads;
};

struct map_slot {
    uint32_t address;
    VEC(struct map_value) values;
};

struct map_call {
    uint32_t pc;
    uint32_t callee;
    bool halts; /* it never returns; any other comes back to the next byte */
    struct map_place place;
};

struct map_function {
    uint32_t id; /* its index in the unit; 0 is the entry */
    const char *name;
    bool recursive;
    uint32_t frame_address;
    uint32_t frame_slots;
    uint32_t height;
    uint32_t total_height;
    uint32_t below;
    uint32_t per_level;
    struct map_place place;
    span_vec code; /* ascending, and apart */
    VEC(struct map_call) calls;
};

struct map_external {
    const char *selector; /* 0x and eight digits; NULL for every other call */
    const char *name;
    uint32_t height;
    uint32_t per_level;
    uint32_t max_depth;
    struct map_place place;
};

enum hole_kind {
    HOLE_LIBRARY,
    HOLE_IMMUTABLE,
    HOLE_DEPLOY_ADDRESS,
};

struct map_hole {
    uint32_t kind; /* enum hole_kind */
    uint32_t offset;
    uint32_t size;
};

struct map_options {
    uint32_t level;   /* enum level */
    const char *runs; /* in decimal, since it may be NO_ID */
    uint32_t reach;
    const char *evm_version;
    bool assume_memory_safe;
    const char *disabled;
};

struct map_premise {
    uint32_t kind; /* the number of its bit in enum premise */
};

struct map_gap {
    const char *step;
    const char *function;
    const char *reason;
    uint32_t count;
    struct map_place place;
};

struct map_proof {
    uint32_t verdict; /* enum verdict */
    bool embeds_unproved;
    const char *disable;
    VEC(struct map_premise) premises;
    VEC(struct map_gap) gaps;
};

struct map_region {
    uint32_t address;
    uint32_t size;
    uint32_t guard;
    uint32_t heap;
    uint32_t colouring_saved;
    uint32_t overlay_saved;
};

struct map_relocation {
    uint32_t offset;
    uint32_t folded;
    uint32_t small;
    uint32_t general;
    uint32_t gas;
};

struct map_heights {
    const char *text; /* pairs of a program counter and a height */
};

enum unit_code {
    CODE_CREATION,
    CODE_RUNTIME,
};

struct map_unit {
    const char *contract;
    uint32_t code;      /* enum unit_code */
    uint32_t placement; /* enum placement */
    uint32_t reason;    /* enum safety_reason */
    const char *unlifted;
    bool shrunk;
    uint32_t size;
    const char *keccak256;
    uint32_t runtime_offset;
    uint32_t height;
    uint32_t per_level;
    uint32_t slot_count;
    uint32_t value_count;
    uint32_t store_count;
    uint32_t load_count;
    uint32_t gas;
    uint32_t bytes;
    VEC(struct map_options) options;
    VEC(struct map_proof) proof;
    VEC(struct map_hole) holes;
    VEC(struct map_region) region;
    VEC(struct map_relocation) relocation;
    VEC(struct map_place) culprits;
    VEC(struct map_external) externals;
    VEC(struct map_function) functions;
    VEC(struct map_slot) slots;
    VEC(struct map_heights) heights;
};

struct map_source {
    uint32_t id; /* its index */
    const char *name;
    const char *text;
};

struct map_library {
    const char *name;
    const char *address;
};

struct spill_map {
    uint32_t version;
    const char *compiler;
    VEC(struct map_library) libraries;
    VEC(struct map_unit) units;
    VEC(struct map_source) sources;
};

/* How many records start with a uint32_t of at most `key`. They ascend by it. */
uint32_t count_up_to(const void *records, uint32_t count, size_t size, uint32_t key);

static inline bool is_wholly_proved(const struct map_unit *unit)
{
    return unit->proof.count > 0 && unit->proof.at[0].verdict == VERDICT_PROVED &&
           !unit->proof.at[0].embeds_unproved;
}

bool spans_hold(const span_vec *spans, uint32_t pc);

struct map_place place_of_range(struct source_range range);

bool place_holds(const struct map_place *outer, const struct map_place *inner);

/* The digest of the first unit.size bytes, with the unit's holes as zeros, as 0x and 64 digits. */
const char *hash_bytecode(const struct map_unit *unit, const uint8_t *bytes, struct arena *arena);

/* Likewise of any bytes. */
const char *hash_text(const void *bytes, size_t size, struct arena *arena);

/* In Yul, the compiler's helpers have the range of the whole contract. */
bool is_helpers_place(const struct unit *unit, struct map_place place);

#endif
