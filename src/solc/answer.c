#include "solc/answer.h"

#include "io/file.h"
#include "read/read.h"
#include "solc/bypass.h"
#include "solc/diagnostic.h"
#include "solc/foundry_cache.h"
#include "solc/maps.h"
#include "solc/version.h"
#include "write/document.h"
#include "write/listing.h"
#include "write/verdicts.h"

enum {
    EVM_DEPTH = 4 /* of contracts.FILE.NAME.evm */
};

struct exchange {
    struct arena *arena;
    const char *command;
    const char *request_path; /* or NULL, where the text and the project are given */
    struct blob text;
    const struct import_paths *paths;
    struct project project;
    struct producer producer;
    struct request request;
    struct bypass bypass;
    struct compilation compilation;
    struct json *original; /* the producer's answer again, if the request selects what we read */
    struct json *answer;
};

static const char *const yul_outputs[] = {"ir", "irOptimized"};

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
    text = finish_bypass(&exchange->bypass, text, arena);
    exchange->compilation.input =
        read_input_with_jobs(ANSWER_NAME, text, exchange->request.options.jobs, arena);
    exchange->answer = exchange->compilation.input->document;
    bool is_wanted = !exchange->request.via_ir && selects_anywhere(selection, ASSEMBLY_OUTPUT);
    for (size_t i = 0; i < COUNT_OF(yul_outputs); i++)
        is_wanted |= selects_anywhere(selection, yul_outputs[i]);
    if (is_wanted)
        exchange->original =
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

/* solx leaves out the assembly of an interface, where solc gives null. */
static void add_missing_contract(const struct exchange *exchange, struct json *entry)
{
    struct input *input = exchange->compilation.input;
    const char *name = arena_printf(exchange->arena, "%s:%s", entry->parent->key, entry->key);

    if (input_find_contract(input, name, strlen(name)) != NULL)
        return;
    if (exchange->producer.kind != PRODUCER_SOLX)
        trap_raise(exchange->arena->trap, FAULT_INPUT, "the producer gave no %s for %s",
                   exchange->request.via_ir ? "Yul" : "assembly", name);
    input_add_contract(input, name)->json = entry;
}

static void choose_selected(struct exchange *exchange)
{
    const struct selection *selection = &exchange->request.selection;
    const struct input *input = exchange->compilation.input;

    JSON_EACH (file, json_get(exchange->answer, "contracts"))
        JSON_EACH (entry, file)
            if (entry->kind == JSON_OBJECT && selects_code(selection, file->key, entry->key))
                add_missing_contract(exchange, entry);
    for (uint32_t i = 0; i < input->contracts.count; i++)
        if (selects_code(selection, input->contracts.at[i].file, input->contracts.at[i].short_name))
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

static void add_listing(const struct compilation *compilation, const struct contract *contract)
{
    struct arena *arena = compilation->arena;
    struct json *evm = json_ensure(arena, contract->json, "evm", JSON_OBJECT);
    byte_vec listing = {0};

    if (creation_unit(compilation, contract) != NULL)
        print_unit(creation_unit(compilation, contract), arena, &listing);
    (void)json_add(arena, evm, "assembly", JSON_STRING, text_string(arena, &listing));
}

static void add_code(const struct exchange *exchange)
{
    const struct compilation *compilation = &exchange->compilation;

    VEC_EACH (index, &compilation->chosen) {
        const struct contract *contract = &compilation->input->contracts.at[*index];

        if (selects(&exchange->request.selection, contract->file, contract->short_name,
                    LISTING_OUTPUT))
            add_listing(compilation, contract);
        add_contract_code(compilation, contract,
                          selected_fields(exchange, contract, CREATION_OUTPUT),
                          selected_fields(exchange, contract, RUNTIME_OUTPUT));
    }
}

static struct json *restore_member(struct json *object, const struct json *member,
                                   struct arena *arena)
{
    json_remove(object, member->key);
    return add_folded_copy(object, member, arena);
}

/* The fork gives the assembly as a string that holds the object that solc gives. */
static void restore_entry(struct json *entry, const struct json *original, struct arena *arena)
{
    const struct json *assembly = json_get(json_get(original, "evm"), "legacyAssembly");

    for (size_t i = 0; i < COUNT_OF(yul_outputs); i++)
        if (json_get(original, yul_outputs[i]) != NULL)
            (void)restore_member(entry, json_get(original, yul_outputs[i]), arena);
    if (assembly != NULL) {
        struct json *copy =
            restore_member(json_ensure(arena, entry, "evm", JSON_OBJECT), assembly, arena);

        if (copy->kind == JSON_STRING && copy->text.size > 0)
            copy->kind = JSON_OBJECT;
    }
    json_sort(arena, entry);
}

/* Puts back what the reader took out. */
static void restore_entries(const struct exchange *exchange)
{
    struct arena *arena = exchange->arena;

    JSON_EACH (file, json_get(exchange->original, "contracts"))
        JSON_EACH (original, file) {
            const char *name = arena_printf(arena, "%s:%s", file->key, original->key);
            const struct contract *contract =
                input_find_contract(exchange->compilation.input, name, strlen(name));

            if (contract != NULL)
                restore_entry(contract->json, original, arena);
        }
}

static void compile_answer(struct exchange *exchange)
{
    struct compilation *compilation = &exchange->compilation;

    (void)standard_document(compilation->input);
    if (has_errors(exchange->answer))
        return;
    choose_selected(exchange);
    compilation->options = exchange->request.options;
    if (exchange->paths->base_path != NULL)
        compilation->options.base_path = exchange->paths->base_path;
    compile_contracts(compilation);
    (void)state_verdicts(compilation);
    if (exchange->project.map_directory != NULL)
        update_maps(compilation, &exchange->request, &exchange->project);
    add_code(exchange);
    restore_entries(exchange);
    report_compilation(exchange->answer, compilation);
    report_flags(exchange->answer, &exchange->project, &compilation->settings, exchange->arena);
    trim_answer(&exchange->request.selection, exchange->answer);
    json_sort(exchange->arena, exchange->answer);
}

static const char *via_ir_switch(enum build_tool tool)
{
    if (tool == TOOL_FOUNDRY)
        return "set `via_ir = true` in foundry.toml";
    return tool == TOOL_HARDHAT ? "set `viaIR: true` in the compiler's settings in hardhat.config"
                                : "set `\"viaIR\": true` in the request's settings";
}

static void consult_producer(struct exchange *exchange)
{
    struct arena *arena = exchange->arena;
    const struct project *project = &exchange->project;
    const struct producer *producer = &exchange->producer;
    struct request *request = &exchange->request;

    exchange->producer = choose_producer(project, arena);
    note_foundry_build(project, version_commit(project, producer, arena), arena);
    exchange->bypass = start_bypass(request, producer, exchange->paths, arena);
    ask_producer(producer, exchange->paths, translate_request(request, producer, arena),
                 take_answer, exchange, arena);
    require_standard_answer(exchange);
    drop_stale_warnings(exchange->answer, arena);
    if (!request->via_ir)
        advise_via_ir(exchange->answer, via_ir_switch(project->tool), arena);
    if (request->needs_bytecode)
        add_note(exchange->answer, describe_choice(project, producer, arena), arena);
}

static void read_yul(struct exchange *exchange)
{
    struct arena *arena = exchange->arena;
    const struct json *source = json_first(json_get(exchange->request.root, "sources"));
    const struct json *content = source != NULL ? source_content(source, arena) : NULL;

    if (content == NULL || source->next != NULL)
        trap_raise(arena->trap, FAULT_INPUT,
                   "a request for Yul needs exactly one source, with its \"content\"");
    exchange->compilation.input = read_yul_source(source->key, content->text, arena);
    exchange->answer = standard_document(exchange->compilation.input);
}

static void serve(void *argument)
{
    struct exchange *exchange = argument;
    struct arena *arena = exchange->arena;

    if (exchange->request_path != NULL) {
        /* First, so that the caller's write does not fail, and it hears what else is wrong. */
        exchange->text = read_file(exchange->request_path, INPUT_MAX_BYTES, arena);
        exchange->project = read_project(exchange->command, exchange->paths->base_path, arena);
    }
    exchange->request = read_request(exchange->text, &exchange->project, arena);
    if (exchange->request.is_yul)
        read_yul(exchange);
    else
        consult_producer(exchange);
    if (exchange->request.needs_bytecode)
        compile_answer(exchange);
    else if (exchange->request.is_yul)
        trim_answer(&exchange->request.selection, exchange->answer);
}

static struct blob run_exchange(struct exchange exchange, struct arena *arena)
{
    exchange.arena = exchange.compilation.arena = arena;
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

struct blob answer_request(const char *command, const char *request_path,
                           const struct import_paths *paths, struct arena *arena)
{
    return run_exchange(
        (struct exchange){.command = command, .request_path = request_path, .paths = paths}, arena);
}

struct blob answer_text(struct blob request, const struct project *project,
                        const struct import_paths *paths, struct arena *arena)
{
    return run_exchange((struct exchange){.text = request, .project = *project, .paths = paths},
                        arena);
}
