/* sources.h - the source files behind a map: their text, lines and outlines, each loaded once and
 * only if something in the map lies in it. */
#ifndef EVMSPILL_MAP_SOURCES_H
#define EVMSPILL_MAP_SOURCES_H

#include "map/model.h"
#include "map/outline.h"
#include "map/write.h"
#include "support/names.h"

struct source {
    const char *name;
    struct source_facts facts; /* with the text from under the base path, if that is right */
    span_vec ranges; /* of the items in it, where nothing better tells what was compiled */
    bool loaded;
    bool is_yul;  /* so it needs no outline: the front end names all that is in it */
    bool shown;   /* the map holds its text */
    uint32_t id;  /* in the map, or NO_ID until a place lies in it */
    id_vec lines; /* where each starts */
    struct outline outline;
    struct map_place last; /* the place that was located last */
};

struct sources {
    const struct map_request *request;
    struct arena *arena;
    VEC(struct source *) all;
    struct names names;        /* with the indices of `all` */
    VEC(struct source *) used; /* by ID in the map */
    string_vec warnings;
};

void start_sources(struct sources *sources, const struct map_request *request, struct arena *arena);

/* Call it with the output of every unit of the map before any source is loaded. */
void note_ranges(struct sources *sources, const struct assembly *code);

/* Where the source of that name is looked for. */
const char *source_path(const char *base_path, const char *name, struct arena *arena);

/* The source that a unit knows by this index. It is loaded. */
struct source *source_at(struct sources *sources, const struct unit *input, uint32_t index);

/* Gives a range of `source` the map's number for it and, if `lines`, its line and column. */
struct map_place locate(struct sources *sources, struct source *source, struct map_place range,
                        bool lines);

#endif
