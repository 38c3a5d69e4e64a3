#include "compile/driver.h"

#include "assemble/assemble.h"
#include "prove/z3_api.h"
#include "read/facts.h"
#include "read/read.h"

enum {
    LIST_MARGIN = 40 /* room in a message for the count of those that it leaves out */
};

void fail_with_contracts(const struct input *input, const id_vec *contracts, const char *problem,
                         struct arena *arena)
{
    const char *message = arena_printf(arena, "%s: %s:", input->path, problem);

    for (uint32_t i = 0; i < contracts->count; i++) {
        const char *name = input->contracts.at[contracts->at[i]].name;

        if (strlen(message) + strlen(name) + LIST_MARGIN > TRAP_MESSAGE_SIZE) {
            message = arena_printf(arena, "%s\n  and %u more", message, contracts->count - i);
            break;
        }
        message = arena_printf(arena, "%s\n  %s", message, name);
    }
    trap_raise(arena->trap, FAULT_USAGE, "%s", message);
}

id_vec choose_contracts(const struct input *input, const char *name, struct arena *arena)
{
    const struct contract *without_code = NULL;
    id_vec all = {0};
    id_vec matches = {0};

    for (uint32_t i = 0; i < input->contracts.count; i++) {
        const struct contract *contract = &input->contracts.at[i];
        const bool is_match = name != NULL && (strcmp(contract->name, name) == 0 ||
                                               strcmp(contract->short_name, name) == 0);

        if (contract->unit == NULL) {
            without_code = is_match ? contract : without_code;
            continue;
        }
        VEC_PUSH(arena, &all, i);
        if (is_match)
            VEC_PUSH(arena, &matches, i);
    }
    if (name == NULL)
        return all;
    if (matches.count > 1)
        fail_with_contracts(input, &matches,
                            arena_printf(arena, "several contracts are called %s", name), arena);
    if (matches.count == 0 && without_code != NULL)
        trap_raise(arena->trap, FAULT_INPUT, "%s: %s has no code: it is an interface or abstract",
                   input->path, without_code->name);
    if (matches.count == 0)
        fail_with_contracts(input, &all,
                            arena_printf(arena, "no contract is called %s; it has", name), arena);
    return matches;
}

static enum evm_version version_in_metadata(const struct input *input,
                                            const struct contract *contract, struct arena *arena)
{
    const struct arena_mark mark = arena_mark(arena);
    const struct json *settings = json_get(contract_metadata(input, contract, arena), "settings");
    const char *name = json_string(json_get(settings, "evmVersion"));
    const enum evm_version version = name != NULL ? find_evm_version(name) : EVM_VERSION_COUNT;

    if (name != NULL && version == EVM_VERSION_COUNT)
        trap_raise(arena->trap, FAULT_INPUT,
                   "%s: %s was compiled for the EVM version %s, and evmspill knows only %s to %s; "
                   "give --evm-version if your chain runs one of those",
                   input->path, contract->name, name, evm_version_names[0],
                   evm_version_names[EVM_VERSION_COUNT - 1]);
    arena_release(arena, mark);
    return version;
}

/* All of the input counts, so that a contract's bytes do not depend on which others are chosen. */
static enum evm_version default_evm_version(const struct input *input, struct arena *arena)
{
    enum evm_version version = EVM_VERSION_COUNT;

    if (input->evm_version != NULL)
        return find_evm_version(input->evm_version);
    VEC_EACH (contract, &input->contracts) {
        if (contract->unit != NULL) {
            const enum evm_version stated = version_in_metadata(input, contract, arena);

            version = MIN_OF(version, stated);
        }
    }
    return version != EVM_VERSION_COUNT ? version : input_least_evm_version(input, arena);
}

static struct settings decide_settings(const struct compilation *compilation)
{
    struct settings settings = compilation->options.settings;

    if (settings.evm_version == EVM_VERSION_COUNT)
        settings.evm_version = default_evm_version(compilation->input, compilation->arena);
    const uint32_t most = greatest_reach(settings.evm_version);
    if (settings.reach > most)
        trap_raise(compilation->arena->trap, FAULT_USAGE,
                   "--reach takes a number from %d to %u on %s; more needs --evm-version=%s",
                   MIN_REACH, most, evm_version_names[settings.evm_version],
                   evm_version_names[op_table[OP_DUPN].since]);
    if (settings.reach == 0)
        settings.reach = most;
    return settings;
}

static struct compiled *unit_of(const struct compilation *compilation, const struct unit *unit)
{
    return &compilation->units[unit->index];
}

/* Parents stand after their subs, so one pass from the end finds all that is needed. */
static void prepare_units(struct compilation *compilation)
{
    const struct input *input = compilation->input;

    compilation->units = ARENA_NEW(compilation->arena, struct compiled, input->units.count);
    VEC_EACH (chosen, &compilation->chosen) {
        const struct unit *unit = input->contracts.at[*chosen].unit;

        if (unit != NULL)
            unit_of(compilation, unit)->input = unit;
    }
    for (uint32_t id = input->units.count; id-- > 0;) {
        struct compiled *unit = &compilation->units[id];

        if (unit->input == NULL)
            continue;
        const struct compiled **subs =
            ARENA_NEW(compilation->arena, const struct compiled *, unit->input->subs.count);
        for (uint32_t i = 0; i < unit->input->subs.count; i++) {
            struct compiled *sub = unit_of(compilation, unit->input->subs.at[i]);

            sub->input = unit->input->subs.at[i];
            subs[i] = sub;
        }
        unit->subs = subs;
        unit->settings = compilation->settings;
    }
}

const struct compiled *creation_unit(const struct compilation *compilation,
                                     const struct contract *contract)
{
    if (contract->unit == NULL || compilation->units == NULL)
        return NULL;
    const struct compiled *unit = unit_of(compilation, contract->unit);
    return unit->input != NULL ? unit : NULL;
}

const struct compiled *runtime_unit(const struct compilation *compilation,
                                    const struct contract *contract)
{
    const struct compiled *creation = creation_unit(compilation, contract);

    return creation != NULL && creation->input->runtime != NULL ? creation->subs[0] : NULL;
}

void add_warning(struct compilation *compilation, struct warning warning)
{
    struct arena *arena = compilation->arena;

    if (names_find(&compilation->warning_messages, blob_of(warning.message)) != NO_ID)
        return;
    const struct blob message = blob_copy(arena, blob_of(warning.message));
    warning.message = blob_chars(message);
    (void)names_intern(&compilation->warning_messages, message, arena);
    VEC_PUSH(arena, &compilation->warnings, warning);
}

static void check_size(struct compilation *compilation, const char *name,
                       const struct compiled *unit, bool is_runtime)
{
    const uint32_t limit = code_size_limit(compilation->settings.evm_version, is_runtime);

    if (unit == NULL || unit->bytecode.bytes.count <= limit)
        return;
    add_warning(
        compilation,
        (struct warning){
            .contract = input_find_contract(compilation->input, name, strlen(name)),
            .message = arena_printf(
                compilation->arena, "%s: the %s code has %u bytes, over Ethereum's limit of %u",
                name, is_runtime ? "runtime" : "creation", unit->bytecode.bytes.count, limit),
            .code = is_runtime ? "5574" : "3860",
        });
}

/* A contract that is only embedded must fit too, or its parent cannot create it. */
static void check_sizes(struct compilation *compilation)
{
    const struct input *input = compilation->input;

    VEC_EACH (chosen, &compilation->chosen) {
        const struct contract *contract = &input->contracts.at[*chosen];

        check_size(compilation, contract->name, creation_unit(compilation, contract), false);
        check_size(compilation, contract->name, runtime_unit(compilation, contract), true);
    }
    VEC_EACH (unit, &input->units)
        check_size(compilation, (*unit)->contract, unit_of(compilation, *unit),
                   (*unit)->is_runtime);
}

static void warn_of_unlifted(struct compilation *compilation)
{
    const struct input *input = compilation->input;

    for (uint32_t i = 0; i < input->units.count; i++) {
        const struct compiled *unit = &compilation->units[i];

        if (unit->unlifted == NULL || is_marked_compiled(unit->input->assembly))
            continue;
        const char *name = unit->input->contract;
        const char *message = arena_printf(
            compilation->arena, "%s: the %s code is not optimised%s: %s", name,
            unit_kind(unit->input),
            unit->placement == PLACEMENT_NONE
                ? ""
                : ", and its deep accesses are expanded in place, which costs much gas",
            unit->unlifted);

        add_warning(compilation, (struct warning){input_find_contract(input, name, strlen(name)),
                                                  message, NULL});
    }
}

static void run_phase(struct compilation *compilation, enum phase phase)
{
    pool_run(&compilation->pools[phase], phase, compilation->units, compilation->input->units.count,
             compilation->options.jobs, compilation->progress, compilation->arena);
}

/* Subs stand before their parents. */
static void prove_units(struct compilation *compilation)
{
    run_phase(compilation, PHASE_PROVE);
    for (uint32_t id = 0; id < compilation->input->units.count; id++) {
        struct compiled *unit = &compilation->units[id];

        for (uint32_t i = 0; unit->input != NULL && i < unit->input->subs.count; i++)
            unit->proof.embeds_unproved |= unit->subs[i]->proof.verdict != VERDICT_PROVED ||
                                           unit->subs[i]->proof.embeds_unproved;
    }
}

static void compile_units(void *argument)
{
    struct compilation *compilation = argument;

    for (uint32_t id = 0; id < compilation->input->units.count; id++)
        if (compilation->units[id].input != NULL && compilation->units[id].input->assembly != NULL)
            require_opcodes(compilation->units[id].input->assembly,
                            compilation->settings.evm_version, compilation->arena->trap);
    run_phase(compilation, PHASE_COMPILE);
    if (compilation->settings.prove)
        prove_units(compilation);
}

void compile_contracts(struct compilation *compilation)
{
    compilation->settings = decide_settings(compilation);
    if (compilation->settings.prove && load_z3() != NULL)
        trap_raise(compilation->arena->trap, FAULT_SYSTEM, "--prove needs a solver, but %s",
                   load_z3());
    prepare_units(compilation);
    if (!trap_run(compilation->arena->trap, compile_units, compilation))
        input_rethrow_with_excerpt(compilation->input);
    check_sizes(compilation);
    warn_of_unlifted(compilation);
}

void compilation_free(struct compilation *compilation)
{
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        pool_free(&compilation->pools[phase]);
}
