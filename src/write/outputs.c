#include "write/outputs.h"

#include <ctype.h>
#include <strings.h>

#include "map/sources.h"
#include "support/scratch.h"
#include "write/document.h"
#include "write/linked.h"
#include "write/listing.h"
#include "write/spill_map.h"

static bool is_hex(enum evmspill_output format)
{
    return format == EVMSPILL_BIN || format == EVMSPILL_BIN_RUNTIME;
}

void check_format(const struct compilation *compilation, enum evmspill_output format,
                  const id_vec *contracts)
{
    const struct options *options = &compilation->options;

    if (options->settings.passes != NULL &&
        (format != EVMSPILL_BIN || options->has_format || options->settings.report))
        trap_raise(compilation->arena->trap, FAULT_USAGE,
                   "--passes writes the IR, and no other format or map");
    if (options->settings.passes == NULL && is_hex(format) && contracts->count != 1)
        fail_with_contracts(compilation->input, contracts,
                            "hex output is for one contract; choose one with --contract",
                            compilation->arena);
}

static void append_hex(struct compilation *compilation, const struct contract *contract,
                       const struct compiled *unit, byte_vec *out)
{
    struct arena *arena = compilation->arena;
    const struct linked_code code = link_code(unit, &compilation->options.libraries, arena);

    VEC_RESERVE(arena, out, 2 * code.bytes.size + sizeof "\n");
    append_code_hex(arena, out, &code);
    VEC_PUSH(arena, out, '\n');
    VEC_EACH (hole, &code.unlinked) {
        const char *message =
            arena_printf(arena, "%s: the library %s is not linked; %s stands for it",
                         contract->name, hole->name, library_placeholder(hole->name, arena));

        add_warning(compilation, (struct warning){contract, message, NULL});
    }
}

static void append_bin(struct compilation *compilation, enum evmspill_output format,
                       const struct contract *contract, byte_vec *out)
{
    const struct compiled *unit = format == EVMSPILL_BIN ? creation_unit(compilation, contract)
                                                         : runtime_unit(compilation, contract);

    if (unit == NULL)
        trap_raise(compilation->arena->trap, FAULT_INPUT,
                   "%s: %s has no runtime code, which would be its first sub-assembly",
                   compilation->input->path, contract->name);
    append_hex(compilation, contract, unit, out);
}

/* Like solc, this gives empty code to an interface. */
static void append_json(const struct compilation *compilation, const id_vec *contracts,
                        byte_vec *out)
{
    struct input *input = compilation->input;
    const struct json *document = standard_document(input);

    VEC_EACH (index, contracts)
        add_contract_code(compilation, &input->contracts.at[*index], FIELD_ALL, FIELD_ALL);
    VEC_EACH (contract, &input->contracts)
        if (contract->unit == NULL)
            add_contract_code(compilation, contract, FIELD_ALL, FIELD_ALL);
    json_write(compilation->arena, document, out);
    VEC_PUSH(compilation->arena, out, '\n');
}

static void append_listing(const struct compilation *compilation, const id_vec *contracts,
                           byte_vec *out)
{
    struct arena *arena = compilation->arena;

    VEC_EACH (index, contracts) {
        const struct contract *contract = &compilation->input->contracts.at[*index];

        text_append(arena, out,
                    blob_of(arena_printf(arena, "%s======= %s =======\nEVM assembly:\n",
                                         out->count > 0 ? "\n" : "", contract->name)));
        print_unit(creation_unit(compilation, contract), arena, out);
    }
}

static void append_ir(const struct compilation *compilation, byte_vec *out)
{
    for (uint32_t i = 0; i < compilation->input->units.count; i++)
        text_append(compilation->arena, out, blob_of_vec(&compilation->units[i].text));
}

struct blob render_output(struct compilation *compilation, enum evmspill_output format,
                          const id_vec *contracts)
{
    byte_vec out = {0};

    check_format(compilation, format, contracts);
    if (format == EVMSPILL_MAP)
        return render_spill_map(compilation, contracts, true);
    if (compilation->options.settings.passes != NULL)
        append_ir(compilation, &out);
    else if (format == EVMSPILL_JSON)
        append_json(compilation, contracts, &out);
    else if (format == EVMSPILL_ASM)
        append_listing(compilation, contracts, &out);
    else
        append_bin(compilation, format, &compilation->input->contracts.at[contracts->at[0]], &out);
    (void)text_string(compilation->arena, &out);
    return blob_of_vec(&out);
}

/* No name from the input may lead out of the directory. */
static char *safe_file_name(const char *name, struct arena *arena)
{
    char *safe = arena_printf(arena, "%s", name[0] != '\0' ? name : "_");

    for (char *next = safe; *next != '\0'; next++)
        if (!isalnum((unsigned char)*next) && *next != '$' && (*next != '-' || next == safe))
            *next = '_';
    return safe;
}

static uint64_t hash_ignoring_case(const char *name)
{
    uint64_t hash = 0;

    for (; *name != '\0'; name++)
        hash = hash_mix(hash, (uint64_t)tolower((unsigned char)*name));
    return hash;
}

/* By name: another that differs at most in letter case, or NO_ID. */
static uint32_t *find_clashes(const string_vec *names, struct arena *arena)
{
    uint32_t *clash = arena_filled(arena, names->count, NO_ID);
    struct table seen = {0};

    for (uint32_t i = 0; i < names->count; i++) {
        const uint64_t hash = hash_ignoring_case(names->at[i]);
        uint32_t cursor = 0;

        do
            clash[i] = table_probe(&seen, hash, &cursor);
        while (clash[i] != NO_ID && strcasecmp(names->at[clash[i]], names->at[i]) != 0);
        if (clash[i] == NO_ID)
            table_add(arena, &seen, hash, i);
        else
            clash[clash[i]] = i;
    }
    return clash;
}

string_vec contract_file_names(const struct input *input, const id_vec *contracts,
                               struct arena *arena)
{
    string_vec names = {0};

    VEC_EACH (index, contracts)
        VEC_PUSH(arena, &names, safe_file_name(input->contracts.at[*index].short_name, arena));
    const uint32_t *clash = find_clashes(&names, arena);
    for (uint32_t i = 0; i < names.count; i++)
        if (clash[i] != NO_ID)
            names.at[i] = safe_file_name(input->contracts.at[contracts->at[i]].name, arena);
    clash = find_clashes(&names, arena);
    for (uint32_t i = 0; i < names.count; i++) /* a safe name has no dot, so these are new */
        if (clash[i] != NO_ID)
            names.at[i] = arena_printf(arena, "%s.%u", names.at[i], i + 1);
    return names;
}

static void add_directory_files(struct compilation *compilation, output_file_vec *files)
{
    struct arena *arena = compilation->arena;
    const string_vec names = contract_file_names(compilation->input, &compilation->chosen, arena);

    for (uint32_t i = 0; i < names.count; i++) {
        const id_vec one = {&compilation->chosen.at[i], 1, 1};
        const struct contract *contract = &compilation->input->contracts.at[one.at[0]];
        const char *stem =
            arena_printf(arena, "%s/%s", compilation->options.output_dir, names.at[i]);
        byte_vec runtime = {0};

        VEC_PUSH(arena, files,
                 (struct output_file){arena_printf(arena, "%s.bin", stem),
                                      render_output(compilation, EVMSPILL_BIN, &one)});
        append_hex(compilation, contract, runtime_unit(compilation, contract), &runtime);
        VEC_PUSH(arena, files,
                 (struct output_file){arena_printf(arena, "%s.bin-runtime", stem),
                                      blob_of_vec(&runtime)});
        VEC_PUSH(arena, files,
                 (struct output_file){arena_printf(arena, "%s.spill.xml", stem),
                                      render_spill_map(compilation, &one, false)});
    }
}

bool has_main_output(const struct options *options)
{
    return options->output_dir == NULL || options->output != NULL || options->has_format;
}

static const char *main_output_path(const struct options *options)
{
    return options->output != NULL ? options->output : "-";
}

struct path_check {
    const struct options *options;
    const char *input_path;
    struct arena scratch;
};

static void check_paths(void *argument)
{
    struct path_check *check = argument;
    struct output_file files[2] = {0};
    size_t count = 0;

    if (check->options->map != NULL)
        files[count++].path = check->options->map;
    if (has_main_output(check->options))
        files[count++].path = main_output_path(check->options);
    require_distinct_files(files, count, &(string_vec){&check->input_path, 1, 1}, &check->scratch);
}

void check_output_paths(const struct options *options, const char *input_path, struct trap *trap)
{
    struct path_check check = {options, input_path, {.trap = trap}};

    run_with_scratch(&check.scratch, check_paths, &check);
}

/* The sources count even if no map reads them. */
static string_vec list_inputs(const struct compilation *compilation, const char *input_path)
{
    const struct options *options = &compilation->options;
    struct arena *arena = compilation->arena;
    struct names sources = {0};
    string_vec inputs = {0};

    VEC_PUSH(arena, &inputs, input_path);
    VEC_EACH (list, &options->library_lists)
        VEC_PUSH(arena, &inputs, *list);
    const char *const *previous = NULL; /* units often share one list */

    VEC_EACH (unit, &compilation->input->units) {
        if ((*unit)->sources.at == previous)
            continue;
        previous = (*unit)->sources.at;
        VEC_EACH (name, &(*unit)->sources)
            if (*name != NULL)
                (void)names_intern(&sources, blob_of(*name), arena);
    }
    VEC_EACH (name, &sources.texts)
        VEC_PUSH(arena, &inputs, source_path(options->base_path, blob_chars(*name), arena));
    return inputs;
}

void write_outputs(struct compilation *compilation, const char *input_path)
{
    const struct options *options = &compilation->options;
    const id_vec *chosen = &compilation->chosen;
    struct arena *arena = compilation->arena;
    const string_vec inputs = list_inputs(compilation, input_path);
    output_file_vec files = {0};

    if (options->map != NULL)
        VEC_PUSH(
            arena, &files,
            (struct output_file){options->map, render_output(compilation, EVMSPILL_MAP, chosen)});
    if (has_main_output(options))
        VEC_PUSH(arena, &files,
                 (struct output_file){main_output_path(options),
                                      render_output(compilation, options->format, chosen)});
    if (options->output_dir != NULL) {
        add_directory_files(compilation, &files);
        make_directories(options->output_dir, arena);
    }
    require_distinct_files(files.at, files.count, &inputs, arena);
    write_files(files.at, files.count, arena);
}
