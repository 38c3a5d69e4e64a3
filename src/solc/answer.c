#include "solc/answer.h"

#include "read/read.h"
#include "solc/diagnostic.h"
#include "solc/request.h"
#include "write/document.h"
#include "write/outputs.h"
#include "write/spill_map.h"

enum {
    EVM_DEPTH = 4 /* of contracts.FILE.NAME.evm */
};

struct exchange {
    struct arena *arena;
    const char *request_path;
    const struct import_paths *paths;
    struct project project;
    struct producer producer;
    struct request request;
    struct compilation compilation;
    struct json *assemblies; /* the producer's answer again, if the request selects its assembly */
    struct json *answer;
};

static const char *const assembly_members[] = {"assembly", "legacyAssembly"};

static bool unfold_to_evm(const struct json *value)
{
    return value->depth <= EVM_DEPTH;
}

static void take_answer(void *context, struct blob text)
{
    struct exchange *exchange = context;
    const struct selection *selection = &exchange->request.selection;
    struct arena *arena = exchange->arena;

    if (!exchange->request.needs_bytecode) {
        exchange->answer = parse_outline(text, arena);
        return;
    }
    exchange->compilation.input = read_input(ANSWER_NAME, text, arena);
    exchange->answer = exchange->compilation.input->document;
    if (selects_anywhere(selection, "evm.assembly") ||
        selects_anywhere(selection, "evm.legacyAssembly"))
        exchange->assemblies =
            json_parse(ANSWER_NAME, text, &(struct json_filter){.unfold = unfold_to_evm}, arena);
}

static void require_standard_answer(const struct exchange *exchange)
{
    const struct json *answer = exchange->answer;
    const struct input *input = exchange->compilation.input;

    if ((json_get(answer, "contracts") == NULL && json_get(answer, "sources") == NULL &&
         json_get(answer, "errors") == NULL) ||
        (input != NULL && input->shape != SHAPE_STANDARD_JSON))
        trap_raise(exchange->arena->trap, FAULT_INPUT,
                   "the producer %s printed JSON that is no standard-JSON output",
                   exchange->producer.path);
}

static void refuse_bare_yul(const struct exchange *exchange)
{
    const struct json *root = exchange->request.root;
    const char *language = json_string(json_get(root, "language"));
    const struct json *source = json_first(json_get(root, "sources"));

    if (language != NULL && strcmp(language, "Yul") == 0 && source != NULL &&
        exchange->compilation.input->units.count == 0)
        trap_raise(exchange->arena->trap, FAULT_INPUT,
                   "%s is Yul, for which the producer gives no assembly; compile it with solc",
                   source->key);
}

/* solx leaves out the assembly of an interface, where solc gives null. */
static void add_missing_contract(const struct exchange *exchange, struct json *entry)
{
    struct input *input = exchange->compilation.input;
    const char *name = arena_printf(exchange->arena, "%s:%s", entry->parent->key, entry->key);

    if (input_find_contract(input, name, strlen(name)) != NULL)
        return;
    if (exchange->producer.kind != PRODUCER_SOLX)
        trap_raise(exchange->arena->trap, FAULT_INPUT, "the producer gave no assembly for %s",
                   name);
    input_add_contract(input, name)->json = entry;
}

static void choose_selected(struct exchange *exchange)
{
    const struct selection *selection = &exchange->request.selection;
    const struct input *input = exchange->compilation.input;

    JSON_EACH (file, json_get(exchange->answer, "contracts"))
        JSON_EACH (entry, file)
            if (entry->kind == JSON_OBJECT && selects_bytecode(selection, file->key, entry->key))
                add_missing_contract(exchange, entry);
    for (uint32_t i = 0; i < input->contracts.count; i++)
        if (selects_bytecode(selection, input->contracts.at[i].file,
                             input->contracts.at[i].short_name))
            VEC_PUSH(exchange->arena, &exchange->compilation.chosen, i);
}

static bool selects_field(const struct exchange *exchange, const struct contract *contract,
                          const char *code, const char *field)
{
    return selects(&exchange->request.selection, contract->file, contract->short_name,
                   arena_printf(exchange->arena, "%s.%s", code, field));
}

static unsigned selected_fields(const struct exchange *exchange, const struct contract *contract,
                                const char *code)
{
    static const struct {
        const char *name;
        enum code_field field;
    } fields[] = {
        {"immutableReferences", FIELD_IMMUTABLE_REFERENCES},
        {"linkReferences", FIELD_LINK_REFERENCES},
        {"object", FIELD_OBJECT},
        {"opcodes", FIELD_OPCODES},
        {"sourceMap", FIELD_SOURCE_MAP},
    };
    unsigned selected = 0;

    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (selects_field(exchange, contract, code, fields[i].name))
            selected |= fields[i].field;
    return selected;
}

static void add_code(const struct exchange *exchange)
{
    const struct compilation *compilation = &exchange->compilation;

    VEC_EACH (index, &compilation->chosen) {
        const struct contract *contract = &compilation->input->contracts.at[*index];

        add_contract_code(compilation, contract,
                          selected_fields(exchange, contract, CREATION_OUTPUT),
                          selected_fields(exchange, contract, RUNTIME_OUTPUT));
    }
}

/* The fork gives the assembly as a string that holds the object that solc gives. */
static void restore_assemblies(const struct exchange *exchange, struct json *entry,
                               const struct json *original)
{
    for (size_t i = 0; i < COUNT_OF(assembly_members); i++) {
        const struct json *member = json_get(json_get(original, "evm"), assembly_members[i]);

        if (member == NULL)
            continue;
        const bool is_wrapped = i > 0 && member->kind == JSON_STRING && member->text.size > 0;
        json_add(exchange->arena, json_ensure(exchange->arena, entry, "evm", JSON_OBJECT),
                 member->key, is_wrapped ? JSON_OBJECT : member->kind, NULL)
            ->text = member->text;
    }
}

static void restore_all_assemblies(const struct exchange *exchange)
{
    JSON_EACH (file, json_get(exchange->assemblies, "contracts")) {
        const struct json *entries = json_get(json_get(exchange->answer, "contracts"), file->key);

        JSON_EACH (original, file)
            if (json_get(entries, original->key) != NULL)
                restore_assemblies(exchange, json_get(entries, original->key), original);
    }
}

/* Lends the maps the text of each source, whose name need not be a path. trim_answer() takes it out
 * again. Both lists are in the order of their names once sorted. */
static void lend_sources(const struct exchange *exchange)
{
    struct arena *arena = exchange->arena;
    struct json *given = json_ensure(arena, exchange->request.root, "sources", JSON_OBJECT);
    struct json *listed = json_ensure(arena, exchange->answer, "sources", JSON_OBJECT);

    json_sort(arena, given);
    json_sort(arena, listed);
    const struct json *source = json_first(given);
    JSON_EACH (entry, listed) {
        while (source != NULL && strcmp(source->key, entry->key) < 0)
            source = source->next;
        if (source == NULL || source->kind != JSON_OBJECT || strcmp(source->key, entry->key) != 0)
            continue;
        const char *content =
            json_string(json_get(json_parse("the request", source->text, NULL, arena), "content"));
        if (content != NULL)
            (void)json_add(arena, entry, "content", JSON_STRING, content);
    }
}

static void write_maps(struct exchange *exchange)
{
    struct compilation *compilation = &exchange->compilation;
    struct arena *arena = exchange->arena;
    const char *directory = exchange->project.map_directory;
    id_vec mapped = {0};
    output_file_vec files = {0};

    lend_sources(exchange);
    VEC_EACH (index, &compilation->chosen)
        if (compilation->input->contracts.at[*index].assembly != NULL)
            VEC_PUSH(arena, &mapped, *index);
    const string_vec names = contract_file_names(compilation->input, &mapped, arena);
    for (uint32_t i = 0; i < mapped.count; i++)
        VEC_PUSH(arena, &files,
                 (struct output_file){
                     arena_printf(arena, "%s/%s.spill.xml", directory, names.at[i]),
                     render_spill_map(compilation, &(id_vec){&mapped.at[i], 1, 1}, false)});
    make_directories(directory, arena);
    write_files(files.at, files.count, arena);
}

static void compile_answer(struct exchange *exchange)
{
    struct compilation *compilation = &exchange->compilation;

    (void)standard_document(compilation->input);
    if (has_errors(exchange->answer))
        return;
    refuse_bare_yul(exchange);
    choose_selected(exchange);
    compilation->options = exchange->request.options;
    if (exchange->paths->base_path != NULL)
        compilation->options.base_path = exchange->paths->base_path;
    compile_contracts(compilation);
    if (exchange->project.map_directory != NULL)
        write_maps(exchange);
    add_code(exchange);
    restore_all_assemblies(exchange);
    report_compilation(exchange->answer, compilation);
    trim_answer(&exchange->request.selection, exchange->answer);
    json_sort(exchange->arena, exchange->answer);
}

static void serve(void *argument)
{
    struct exchange *exchange = argument;
    struct arena *arena = exchange->arena;

    /* First, so that the caller's write does not fail, and it hears what else is wrong. */
    const struct blob text = read_file(exchange->request_path, INPUT_MAX_BYTES, arena);
    exchange->project = read_project(exchange->paths->base_path, arena);
    exchange->producer = identify_producer(exchange->project.producer, arena);
    exchange->request = read_request(text, &exchange->project, exchange->producer.kind, arena);
    ask_producer(&exchange->producer, exchange->paths,
                 translate_request(&exchange->request, exchange->producer.kind, arena), take_answer,
                 exchange, arena);
    require_standard_answer(exchange);
    drop_stale_warnings(exchange->answer);
    if (exchange->request.needs_bytecode)
        compile_answer(exchange);
}

struct blob answer_request(const char *request_path, const struct import_paths *paths,
                           struct arena *arena)
{
    struct exchange exchange = {
        .arena = arena,
        .request_path = request_path,
        .paths = paths,
        .compilation = {.arena = arena},
    };
    const bool served = trap_run(arena->trap, serve, &exchange);
    byte_vec text = {0};

    compilation_free(&exchange.compilation);
    if (!served) {
        exchange.answer = json_add(arena, NULL, NULL, JSON_OBJECT, NULL);
        report_fault(exchange.answer, arena->trap, arena);
    }
    json_write(arena, exchange.answer, &text);
    VEC_PUSH(arena, &text, '\n');
    return blob_of_vec(&text);
}
