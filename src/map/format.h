/* format.h - how the structs of map/model.h lie in XML.
 *
 * The XML writer and the XML reader both walk these tables. A change
 * here needs the same in spill-map.xsd and evmspill-map(5), and must leave older maps readable. */
#ifndef EVMSPILL_MAP_FORMAT_H
#define EVMSPILL_MAP_FORMAT_H

#include "map/model.h"

enum {
    FORMAT_MAX_DEPTH = 5 /* spill-map, unit, slot, value, load */
};

enum field_kind {
    FIELD_NUMBER,  /* uint32_t */
    FIELD_CHOICE,  /* uint32_t, an index into `words` */
    FIELD_FLAG,    /* bool, written only when true */
    FIELD_TEXT,    /* const char * */
    FIELD_CONTENT, /* const char *, as the element's text; the last field of its shape */
};

struct field {
    const char *name; /* NULL ends a list */
    enum field_kind kind;
    bool required;
    size_t offset;
    const char *const *words; /* ends with NULL */
};

struct record_shape;

struct child {
    const char *name; /* NULL ends a list */
    size_t offset;    /* of a vector */
    const struct record_shape *shape;
};

struct record_shape {
    size_t size;
    const struct field *fields;
    const struct child *children; /* NULL if it has none */
};

/* The root, as the child of nothing. */
extern const struct child map_root;

extern const char *const code_words[];
extern const char *const placement_words[];
extern const char *const reason_words[];
extern const char *const cause_words[];
extern const char *const level_words[];
extern const char *const value_kind_words[];

/* What a field of a record holds. A flag is the number 1, or absent. */
uint32_t field_number(const struct field *field, const void *record);
const char *field_text(const struct field *field, const void *record);

/* Adds a record, with every field absent, to one of the vectors of `parent`. */
void *child_append(struct arena *arena, const struct child *child, void *parent);

/* Meets each record in the order of the document. */
struct map_visitor {
    void (*enter)(void *context, const struct child *child, const void *record);
    void (*leave)(void *context);
    void *context;
};

void map_visit(const struct spill_map *map, const struct map_visitor *visitor);

#endif
