#include "solc/abi.h"

#include "io/json.h"
#include "read/read.h"
#include "write/outputs.h"

static const struct contract *find_contract(const struct input *input, const char *name,
                                            struct arena *arena)
{
    id_vec all = {0};
    id_vec matches = {0};

    for (uint32_t i = 0; i < input->contracts.count; i++) {
        const struct contract *contract = &input->contracts.at[i];

        VEC_PUSH(arena, &all, i);
        if (name == NULL || strcmp(contract->name, name) == 0 ||
            strcmp(contract->short_name, name) == 0)
            VEC_PUSH(arena, &matches, i);
    }
    if (matches.count != 1)
        fail_with_contracts(input, matches.count > 0 ? &matches : &all,
                            "an ABI is for one contract; choose one with --contract", arena);
    return &input->contracts.at[matches.at[0]];
}

void extract_abi(const char *input_path, const char *contract, const char *output,
                 struct arena *arena)
{
    check_output_paths(&(struct options){.output = output}, input_path, arena->trap);
    const struct contract *found =
        find_contract(read_input_file(input_path, 1, arena), contract, arena);
    const struct json *abi = json_get(found->json, "abi");
    byte_vec text = {0};

    if (abi == NULL)
        trap_raise(arena->trap, FAULT_INPUT, "%s holds no ABI of %s", input_path, found->name);
    json_write(arena, abi, &text);
    VEC_PUSH(arena, &text, '\n');
    write_files(&(struct output_file){output, blob_of_vec(&text)}, 1, arena);
}
