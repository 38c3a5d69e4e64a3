#include "map/write.h"

#include <string.h>

#include "config.h"
#include "map/naming.h"
#include "map/report.h"
#include "map/xml.h"

struct described {
    struct mapped_contract contract;
    const struct compiled *unit; /* the contract's creation or runtime code */
};

struct builder {
    struct arena *arena;
    struct spill_map map;
    struct sources sources;
    struct table listed; /* units, by address; only ever searched */
    VEC(struct described) units;
};

static bool is_listed(const struct builder *builder, const struct compiled *unit)
{
    return table_get(&builder->listed, (uintptr_t)unit) != NO_ID;
}

static void add_unit(struct builder *builder, const struct mapped_contract *contract,
                     const struct compiled *unit)
{
    note_ranges(&builder->sources, &unit->output);
    table_set(builder->arena, &builder->listed, (uintptr_t)unit, 0);
    VEC_PUSH(builder->arena, &builder->units, (struct described){*contract, unit});
}

static void add_contract(struct builder *builder, const struct mapped_contract *contract)
{
    add_unit(builder, contract, contract->unit);
    if (runtime_of(contract->unit) != NULL)
        add_unit(builder, contract, runtime_of(contract->unit));
}

static void add_embedded(struct builder *builder)
{
    for (uint32_t next = 0; next < builder->units.count; next++) {
        const struct compiled *parent = builder->units.at[next].unit;

        for (uint32_t i = 0; i < parent->input->subs.count; i++)
            if (!is_listed(builder, parent->subs[i]))
                add_contract(builder, &(struct mapped_contract){
                                          .name = parent->subs[i]->input->contract,
                                          .unit = parent->subs[i],
                                      });
    }
}

static void describe(struct builder *builder, const struct described *described)
{
    struct map_unit named =
        name_unit(&builder->sources, described->unit, &described->contract.signatures);

    named.contract = described->contract.name;
    VEC_PUSH(builder->arena, &builder->map.units, named);
}

static void add_library(struct builder *builder, const char *link)
{
    const char *sign = strrchr(link, '=');

    if (sign != NULL)
        VEC_PUSH(builder->arena, &builder->map.libraries,
                 (struct map_library){arena_string(builder->arena, link, (size_t)(sign - link)),
                                      sign + 1});
}

static void add_source(struct builder *builder, const struct source *source)
{
    const struct blob text = source->facts.text;

    VEC_PUSH(
        builder->arena, &builder->map.sources,
        (struct map_source){source->id, source->name,
                            source->shown && text.bytes != NULL
                                ? xml_safe_copy((const char *)text.bytes, text.size, builder->arena)
                                : NULL});
}

struct written_map write_spill_map(const struct map_request *request, struct arena *arena)
{
    struct builder builder = {.arena = arena,
                              .map = {.version = MAP_VERSION, .compiler = PACKAGE_STRING}};

    start_sources(&builder.sources, request, arena);
    VEC_EACH (link, &request->libraries)
        add_library(&builder, *link);
    VEC_EACH (contract, &request->contracts)
        add_contract(&builder, contract);
    if (request->embedded)
        add_embedded(&builder);
    VEC_EACH (described, &builder.units)
        describe(&builder, described);
    VEC_EACH (source, &builder.sources.used)
        add_source(&builder, *source);
    return (struct written_map){map_to_xml(&builder.map, arena), builder.sources.warnings};
}
