#include "write/spill_map.h"

#include "read/facts.h"
#include "support/scratch.h"

struct gathering {
    struct arena *arena;
    struct map_request request;
    struct names source_names;
};

static struct source_facts *facts_of(struct gathering *gathering, const char *name)
{
    source_facts_vec *sources = &gathering->request.sources;
    const uint32_t id = names_intern(&gathering->source_names, blob_of(name), gathering->arena);

    if (id == sources->count)
        VEC_PUSH(gathering->arena, sources, (struct source_facts){.name = name});
    return &sources->at[id];
}

static void gather_metadata(struct gathering *gathering, const struct json *metadata)
{
    JSON_EACH (source, json_get(metadata, "sources")) {
        struct source_facts *facts = facts_of(gathering, source->key);
        const struct json *content = json_get(source, "content");

        facts->keccak256 = json_string(json_get(source, "keccak256"));
        if (json_string(content) != NULL)
            facts->text = content->text;
    }
}

static void gather_sources(struct gathering *gathering, const struct json *document)
{
    JSON_EACH (source, json_get(document, "sources")) {
        const struct json *content = json_get(source, "content"); /* evmspill-solc adds it */
        const struct json *ast = json_get(source, "ast");

        if (json_string(content) != NULL)
            facts_of(gathering, source->key)->text = content->text;
        if (ast == NULL)
            ast = json_get(source, "AST"); /* in combined JSON */
        if (ast != NULL && ast->kind == JSON_OBJECT)
            facts_of(gathering, source->key)->ast = ast->text;
    }
}

static void gather_snippets(struct gathering *gathering, const struct input *input)
{
    for (uint32_t i = 0; i < input->snippets.count; i++)
        facts_of(gathering, input->sources.at[i])->snippets = input->snippets.at[i];
}

static void gather_libraries(struct gathering *gathering, const struct libraries *libraries)
{
    VEC_EACH (library, &libraries->list) {
        byte_vec digits = {0};

        hex_append(gathering->arena, &digits, library->address);
        VEC_PUSH(gathering->arena, &gathering->request.libraries,
                 arena_printf(gathering->arena, "%s=0x%s", library->name,
                              text_string(gathering->arena, &digits)));
    }
}

struct map_request gather_map_request(const struct compilation *compilation,
                                      const id_vec *contracts, struct arena *arena)
{
    const struct input *input = compilation->input;
    struct gathering gathering = {
        .arena = arena,
        .request = {.base_path = compilation->options.base_path},
    };

    VEC_EACH (index, contracts) {
        const struct contract *contract = &input->contracts.at[*index];
        const struct compiled *unit = creation_unit(compilation, contract);

        if (unit == NULL)
            continue;
        VEC_PUSH(arena, &gathering.request.contracts,
                 (struct mapped_contract){contract->name, unit,
                                          contract_signatures(input, contract, arena)});
        gather_metadata(&gathering, contract_metadata(input, contract, arena));
    }
    gather_sources(&gathering, input->document);
    gather_snippets(&gathering, input);
    gather_libraries(&gathering, &compilation->options.libraries);
    return gathering.request;
}

struct rendering {
    struct compilation *compilation;
    const id_vec *contracts;
    bool embedded;
    struct arena scratch;
    struct blob xml;
};

static void render(void *argument)
{
    struct rendering *rendering = argument;
    struct compilation *compilation = rendering->compilation;
    struct arena *scratch = &rendering->scratch;
    struct map_request request = gather_map_request(compilation, rendering->contracts, scratch);

    request.embedded = rendering->embedded;
    const struct written_map map = write_spill_map(&request, scratch);
    VEC_EACH (warning, &map.warnings)
        add_warning(compilation, (struct warning){.message = *warning});
    rendering->xml = blob_copy(compilation->arena, blob_of_vec(&map.xml));
}

struct blob render_spill_map(struct compilation *compilation, const id_vec *contracts,
                             bool embedded)
{
    struct trap *trap = compilation->arena->trap;
    struct rendering rendering = {compilation, contracts, embedded, {.trap = trap}, {0}};

    run_with_scratch(&rendering.scratch, render, &rendering);
    return rendering.xml;
}
