/* write.h - the spill map of compiled units, as XML that is valid against spill-map.xsd. */
#ifndef EVMSPILL_MAP_WRITE_H
#define EVMSPILL_MAP_WRITE_H

#include "code/compiled.h"
#include "read/input.h"

/* What the input says of one source file. All but the name may be absent, with a NULL pointer. */
struct source_facts {
    const char *name;      /* as in assembly.sources */
    struct blob text;      /* the content, as in metadata made with useLiteralContent */
    struct blob ast;       /* its AST, as JSON text */
    const char *keccak256; /* of the content, in hex after 0x, as in the metadata */
    snippet_vec snippets;  /* from a listing */
};

struct mapped_contract {
    const char *name;            /* file:Name */
    const struct compiled *unit; /* its outermost, compiled with settings.report */
    string_vec signatures;       /* of its external functions, such as f(uint256); may be empty */
};

typedef VEC(struct source_facts) source_facts_vec;

struct map_request {
    VEC(struct mapped_contract) contracts;
    bool embedded; /* also describe the contracts that those embed, where they are not listed */
    source_facts_vec sources; /* in any order; a file that is not listed is known by name alone */
    const char *base_path;    /* where to look for a source whose text is absent, or NULL */
    string_vec libraries;     /* those that were linked, each as file:Name=0xADDRESS */
};

struct written_map {
    byte_vec xml;
    string_vec warnings; /* each says why some source went unused */
};

struct written_map write_spill_map(const struct map_request *request, struct arena *arena);

#endif
