#include "map/format.h"

#include <string.h>

#include "code/code.h"

const char *const code_words[] = {[CODE_CREATION] = "creation", [CODE_RUNTIME] = "runtime", NULL};

const char *const placement_words[] = {
    [PLACEMENT_NONE] = "none",
    [PLACEMENT_GUARD] = "guard",
    [PLACEMENT_RELOCATED] = "relocated",
    NULL,
};

const char *const reason_words[] = {
    [SAFE_BY_PROMISE] = "memory-safe",
    [SAFE_BY_ASSUMPTION] = "assumed-safe",
    [UNSAFE_ASSEMBLY] = "unsafe-assembly",
    [UNSAFE_NO_GUARD] = "no-guard",
    [UNSAFE_MSIZE] = "msize",
    [UNSAFE_FREE_POINTER] = "free-pointer",
    [UNSAFE_FIXED_ADDRESS] = "fixed-address",
    [UNSAFE_OVERRUN] = "overrun",
    NULL,
};

const char *const cause_words[] = {
    [SPILL_REACH] = "reach",
    [SPILL_PHI] = "join",
    [SPILL_HEIGHT] = "height",
    NULL,
};

const char *const level_words[] = {[LEVEL_O0] = "0", [LEVEL_O2] = "2", [LEVEL_OS] = "s", NULL};

const char *const value_kind_words[] = {
    [VALUE_LOCAL] = "local",
    [VALUE_PARAMETER] = "parameter",
    [VALUE_RETURN_ADDRESS] = "return-address",
    NULL,
};

static const char *const hole_words[] = {
    [HOLE_LIBRARY] = "library",
    [HOLE_IMMUTABLE] = "immutable",
    [HOLE_DEPLOY_ADDRESS] = "deploy-address",
    NULL,
};

/* clang-format off */
#define NEEDS(kind, name, type, member) {name, FIELD_##kind, true, offsetof(struct type, member), NULL}
#define MAYBE(kind, name, type, member) {name, FIELD_##kind, false, offsetof(struct type, member), NULL}
#define CHOICE(name, type, member, words) {name, FIELD_CHOICE, true, offsetof(struct type, member), words}
#define CHILD(name, type, member, shape) {name, offsetof(struct type, member), &(shape)}
#define END {0}
/* clang-format on */

#define RANGE(type)                                                                                \
    MAYBE(NUMBER, "source", type, place.source), MAYBE(NUMBER, "begin", type, place.begin),        \
        MAYBE(NUMBER, "end", type, place.end)

#define PLACE(type)                                                                                \
    RANGE(type), MAYBE(NUMBER, "line", type, place.line),                                          \
        MAYBE(NUMBER, "column", type, place.column)

#define SHAPE(type, children, ...)                                                                 \
    static const struct field type##_fields[] = {__VA_ARGS__, END};                                \
    static const struct record_shape type##_shape = {sizeof(struct type), type##_fields, children}

/* clang-format off */
SHAPE(map_span, NULL,
      NEEDS(NUMBER, "from", map_span, begin),
      NEEDS(NUMBER, "to", map_span, end));

SHAPE(map_place, NULL,
      MAYBE(NUMBER, "source", map_place, source),
      MAYBE(NUMBER, "begin", map_place, begin),
      MAYBE(NUMBER, "end", map_place, end),
      MAYBE(NUMBER, "line", map_place, line),
      MAYBE(NUMBER, "column", map_place, column));

SHAPE(map_variable, NULL,
      NEEDS(TEXT, "name", map_variable, name),
      PLACE(map_variable));

SHAPE(map_cause, NULL,
      CHOICE("kind", map_cause, kind, cause_words),
      MAYBE(TEXT, "blocked", map_cause, blocked),
      MAYBE(NUMBER, "depth", map_cause, depth),
      MAYBE(NUMBER, "candidates", map_cause, candidates),
      MAYBE(NUMBER, "weight", map_cause, weight),
      MAYBE(FLAG, "near", map_cause, near),
      PLACE(map_cause));

SHAPE(map_access, NULL,
      NEEDS(NUMBER, "pc", map_access, pc),
      NEEDS(NUMBER, "slot", map_access, slot),
      MAYBE(FLAG, "recursion", map_access, recursion),
      RANGE(map_access));

static const struct child value_children[] = {
    CHILD("variable", map_value, variables, map_variable_shape),
    CHILD("cause", map_value, cause, map_cause_shape),
    CHILD("caller", map_value, caller, map_place_shape),
    CHILD("live", map_value, live, map_span_shape),
    CHILD("store", map_value, stores, map_access_shape),
    CHILD("load", map_value, loads, map_access_shape),
    END,
};

SHAPE(map_value, value_children,
      NEEDS(NUMBER, "id", map_value, id),
      NEEDS(NUMBER, "function", map_value, function),
      CHOICE("kind", map_value, kind, value_kind_words),
      MAYBE(TEXT, "within", map_value, within),
      NEEDS(NUMBER, "gas", map_value, gas),
      NEEDS(NUMBER, "bytes", map_value, bytes),
      NEEDS(NUMBER, "loop-depth", map_value, loop_depth),
      PLACE(map_value));

static const struct child slot_children[] = {
    CHILD("value", map_slot, values, map_value_shape),
    END,
};

SHAPE(map_slot, slot_children,
      NEEDS(NUMBER, "address", map_slot, address));

SHAPE(map_call, NULL,
      NEEDS(NUMBER, "pc", map_call, pc),
      NEEDS(NUMBER, "callee", map_call, callee),
      MAYBE(FLAG, "halts", map_call, halts),
      PLACE(map_call));

static const struct child function_children[] = {
    CHILD("code", map_function, code, map_span_shape),
    CHILD("call", map_function, calls, map_call_shape),
    END,
};

SHAPE(map_function, function_children,
      NEEDS(NUMBER, "id", map_function, id),
      NEEDS(TEXT, "name", map_function, name),
      MAYBE(FLAG, "recursive", map_function, recursive),
      MAYBE(NUMBER, "frame-address", map_function, frame_address),
      MAYBE(NUMBER, "frame-slots", map_function, frame_slots),
      NEEDS(NUMBER, "height", map_function, height),
      NEEDS(NUMBER, "total-height", map_function, total_height),
      NEEDS(NUMBER, "below", map_function, below),
      MAYBE(NUMBER, "per-level", map_function, per_level),
      PLACE(map_function));

SHAPE(map_external, NULL,
      MAYBE(TEXT, "selector", map_external, selector),
      MAYBE(TEXT, "name", map_external, name),
      NEEDS(NUMBER, "height", map_external, height),
      MAYBE(NUMBER, "per-level", map_external, per_level),
      MAYBE(NUMBER, "max-depth", map_external, max_depth),
      PLACE(map_external));

SHAPE(map_hole, NULL,
      CHOICE("kind", map_hole, kind, hole_words),
      NEEDS(NUMBER, "offset", map_hole, offset),
      NEEDS(NUMBER, "size", map_hole, size));

SHAPE(map_options, NULL,
      CHOICE("level", map_options, level, level_words),
      NEEDS(TEXT, "runs", map_options, runs),
      NEEDS(NUMBER, "reach", map_options, reach),
      NEEDS(TEXT, "evm-version", map_options, evm_version),
      MAYBE(FLAG, "assume-memory-safe", map_options, assume_memory_safe),
      MAYBE(TEXT, "disabled", map_options, disabled));

SHAPE(map_premise, NULL,
      CHOICE("name", map_premise, kind, premise_names));

SHAPE(map_gap, NULL,
      NEEDS(TEXT, "step", map_gap, step),
      MAYBE(TEXT, "function", map_gap, function),
      NEEDS(TEXT, "reason", map_gap, reason),
      NEEDS(NUMBER, "count", map_gap, count),
      PLACE(map_gap));

static const struct child proof_children[] = {
    CHILD("premise", map_proof, premises, map_premise_shape),
    CHILD("gap", map_proof, gaps, map_gap_shape),
    END,
};

SHAPE(map_proof, proof_children,
      CHOICE("verdict", map_proof, verdict, verdict_names),
      MAYBE(FLAG, "embeds-unproved", map_proof, embeds_unproved),
      MAYBE(TEXT, "disable", map_proof, disable));

SHAPE(map_region, NULL,
      NEEDS(NUMBER, "address", map_region, address),
      NEEDS(NUMBER, "size", map_region, size),
      MAYBE(NUMBER, "guard", map_region, guard),
      MAYBE(NUMBER, "heap", map_region, heap),
      NEEDS(NUMBER, "colouring-saved", map_region, colouring_saved),
      NEEDS(NUMBER, "overlay-saved", map_region, overlay_saved));

SHAPE(map_relocation, NULL,
      NEEDS(NUMBER, "offset", map_relocation, offset),
      NEEDS(NUMBER, "folded", map_relocation, folded),
      NEEDS(NUMBER, "small", map_relocation, small),
      NEEDS(NUMBER, "general", map_relocation, general),
      NEEDS(NUMBER, "gas", map_relocation, gas));

SHAPE(map_heights, NULL,
      MAYBE(CONTENT, "text", map_heights, text));

static const struct child unit_children[] = {
    CHILD("options", map_unit, options, map_options_shape),
    CHILD("proof", map_unit, proof, map_proof_shape),
    CHILD("hole", map_unit, holes, map_hole_shape),
    CHILD("region", map_unit, region, map_region_shape),
    CHILD("relocation", map_unit, relocation, map_relocation_shape),
    CHILD("culprit", map_unit, culprits, map_place_shape),
    CHILD("external", map_unit, externals, map_external_shape),
    CHILD("function", map_unit, functions, map_function_shape),
    CHILD("slot", map_unit, slots, map_slot_shape),
    CHILD("heights", map_unit, heights, map_heights_shape),
    END,
};

SHAPE(map_unit, unit_children,
      NEEDS(TEXT, "contract", map_unit, contract),
      CHOICE("code", map_unit, code, code_words),
      CHOICE("placement", map_unit, placement, placement_words),
      {"reason", FIELD_CHOICE, false, offsetof(struct map_unit, reason), reason_words},
      MAYBE(TEXT, "unlifted", map_unit, unlifted),
      MAYBE(FLAG, "shrunk", map_unit, shrunk),
      NEEDS(NUMBER, "size", map_unit, size),
      NEEDS(TEXT, "keccak256", map_unit, keccak256),
      MAYBE(NUMBER, "runtime-offset", map_unit, runtime_offset),
      MAYBE(NUMBER, "height", map_unit, height),
      MAYBE(NUMBER, "per-level", map_unit, per_level),
      NEEDS(NUMBER, "slots", map_unit, slot_count),
      NEEDS(NUMBER, "values", map_unit, value_count),
      NEEDS(NUMBER, "stores", map_unit, store_count),
      NEEDS(NUMBER, "loads", map_unit, load_count),
      NEEDS(NUMBER, "gas", map_unit, gas),
      NEEDS(NUMBER, "bytes", map_unit, bytes));

SHAPE(map_source, NULL,
      NEEDS(NUMBER, "id", map_source, id),
      NEEDS(TEXT, "name", map_source, name),
      MAYBE(CONTENT, "text", map_source, text));

SHAPE(map_library, NULL,
      NEEDS(TEXT, "name", map_library, name),
      NEEDS(TEXT, "address", map_library, address));

static const struct child map_children[] = {
    CHILD("library", spill_map, libraries, map_library_shape),
    CHILD("unit", spill_map, units, map_unit_shape),
    CHILD("source", spill_map, sources, map_source_shape),
    END,
};

SHAPE(spill_map, map_children,
      NEEDS(NUMBER, "version", spill_map, version),
      NEEDS(TEXT, "compiler", spill_map, compiler));
/* clang-format on */

const struct child map_root = {"spill-map", 0, &spill_map_shape};

/* Every VEC has this layout. It is copied in and out, since its pointer has another type. */
typedef VEC(char) record_vec;

static record_vec records_of(const struct child *child, const void *parent)
{
    record_vec records;

    memcpy(&records, (const char *)parent + child->offset, sizeof records);
    return records;
}

uint32_t field_number(const struct field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;

    if (field->kind == FIELD_FLAG)
        return *(const bool *)member ? 1 : NO_ID;
    return *(const uint32_t *)member;
}

const char *field_text(const struct field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;

    if (field->kind != FIELD_CHOICE)
        return *(const char *const *)member;
    return field_number(field, record) == NO_ID ? NULL : field->words[field_number(field, record)];
}

static void record_clear(const struct record_shape *shape, void *record)
{
    const uint32_t absent = NO_ID;

    memset(record, 0, shape->size);
    for (const struct field *field = shape->fields; field->name != NULL; field++)
        if (field->kind == FIELD_NUMBER || field->kind == FIELD_CHOICE)
            memcpy((char *)record + field->offset, &absent, sizeof absent);
}

void *child_append(struct arena *arena, const struct child *child, void *parent)
{
    const size_t size = child->shape->size;
    record_vec records = records_of(child, parent);

    if (records.capacity == 0) { /* most hold just one */
        records.at = arena_reserve(arena, 1, size);
        records.capacity = 1;
    } else if (records.count == records.capacity) {
        records.at = vec_grow(arena, records.at, records.count, &records.capacity,
                              (size_t)records.count + 1, size);
    }

    void *record = records.at + size * records.count++;

    memcpy((char *)parent + child->offset, &records, sizeof records);
    record_clear(child->shape, record);
    return record;
}

/* A record that has been entered, and how far its children have been. */
struct visit {
    const void *record;
    const struct child *child;
    uint32_t next;
};

void map_visit(const struct spill_map *map, const struct map_visitor *visitor)
{
    struct visit path[FORMAT_MAX_DEPTH] = {{map, map_root.shape->children, 0}};

    visitor->enter(visitor->context, &map_root, map);
    for (uint32_t depth = 1; depth > 0;) {
        struct visit *visit = &path[depth - 1];

        if (visit->child == NULL || visit->child->name == NULL) {
            visitor->leave(visitor->context);
            depth--;
            continue;
        }

        const record_vec records = records_of(visit->child, visit->record);

        if (visit->next == records.count) {
            visit->child++;
            visit->next = 0;
            continue;
        }

        const void *record = records.at + visit->child->shape->size * visit->next++;

        visitor->enter(visitor->context, visit->child, record);
        path[depth++] = (struct visit){record, visit->child->shape->children, 0};
    }
}
