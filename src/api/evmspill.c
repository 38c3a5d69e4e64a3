/* evmspill.c - the public API. Each call runs its work under the compiler's trap. */
#include "evmspill.h"

#include <stdlib.h>

#include "config.h"
#include "read/facts.h"
#include "read/read.h"
#include "write/outputs.h"
#include "write/verdicts.h"

struct evmspill {
    struct trap trap;
    struct arena arena;
    struct compilation compilation;
    bool started;
    bool compiled;
    string_vec dumps;
    struct verdicts verdicts;
};

/* The arguments of one call. */
struct call {
    struct evmspill *compiler;
    const char *name;
    const char *value;
    struct blob text;
    enum evmspill_output output;
    unsigned flags;
};

static enum evmspill_status guard(void (*body)(void *), struct call *call)
{
    static const enum evmspill_status status_of[] = {
        [FAULT_NONE] = EVMSPILL_OK,
        [FAULT_INPUT] = EVMSPILL_BAD_INPUT,
        [FAULT_UNLIFTABLE] = EVMSPILL_BAD_INPUT,
        [FAULT_SYSTEM] = EVMSPILL_SYSTEM_ERROR,
        [FAULT_USAGE] = EVMSPILL_BAD_USAGE,
        [FAULT_INTERNAL] = EVMSPILL_INTERNAL_ERROR,
    };
    struct trap *trap = &call->compiler->trap;

    if (!trap_run(trap, body, call))
        return status_of[trap->fault];
    trap->message[0] = '\0';
    return EVMSPILL_OK;
}

const char *evmspill_version(void)
{
    return PACKAGE_VERSION;
}

struct evmspill *evmspill_new(void)
{
    struct evmspill *compiler = calloc(1, sizeof *compiler);

    if (compiler == NULL)
        return NULL;
    compiler->arena.trap = &compiler->trap;
    compiler->compilation.arena = &compiler->arena;
    compiler->compilation.options = default_options();
    return compiler;
}

void evmspill_free(struct evmspill *compiler)
{
    if (compiler == NULL)
        return;
    compilation_free(&compiler->compilation);
    arena_free(&compiler->arena);
    free(compiler);
}

static void require(struct evmspill *compiler, bool condition, const char *problem)
{
    if (!condition)
        trap_raise(&compiler->trap, FAULT_USAGE, "%s", problem);
}

static void set_option(void *argument)
{
    const struct call *call = argument;
    struct evmspill *compiler = call->compiler;

    require(compiler, !compiler->started, "options must be set before compiling");
    options_set(&compiler->compilation.options, call->name, call->value, &compiler->arena);
}

enum evmspill_status evmspill_set_option(struct evmspill *compiler, const char *name,
                                         const char *value)
{
    return guard(set_option, &(struct call){.compiler = compiler, .name = name, .value = value});
}

void evmspill_set_progress(struct evmspill *compiler,
                           void (*report)(void *context, size_t done, size_t total), void *context)
{
    compiler->compilation.progress = (struct progress){report, context};
}

static void start(struct evmspill *compiler, bool with_map)
{
    require(compiler, !compiler->started, "a compiler serves one input; make a new one");
    compiler->started = true;
    compiler->compilation.options.settings.report = with_map;
}

static void take_input(struct compilation *compilation, struct input *input)
{
    compilation->input = input;
    input_require_code(input);
    compilation->chosen =
        choose_contracts(input, compilation->options.contract, compilation->arena);
}

static void compile_chosen(void *argument)
{
    struct evmspill *compiler = argument;

    compile_contracts(&compiler->compilation);
    compiler->verdicts = state_verdicts(&compiler->compilation);
}

/* A dump is most wanted when a later pass fails. */
static void compile_and_keep_dumps(struct evmspill *compiler)
{
    const struct compilation *compilation = &compiler->compilation;

    compiler->compiled = trap_run(&compiler->trap, compile_chosen, compiler);
    for (uint32_t i = 0; compilation->units != NULL && i < compilation->input->units.count; i++) {
        const struct blob dump = blob_of_vec(&compilation->units[i].dump);

        if (dump.size > 0)
            VEC_PUSH(&compiler->arena, &compiler->dumps,
                     blob_chars(blob_copy(&compiler->arena, dump)));
    }
    if (!compiler->compiled)
        trap_rethrow(&compiler->trap);
}

static enum evmspill_status guard_compiling(void (*body)(void *), struct call *call)
{
    const enum evmspill_status status = guard(body, call);
    const struct verdicts *verdicts = &call->compiler->verdicts;

    if (status != EVMSPILL_OK || verdicts->unproved == 0)
        return status;
    (void)snprintf(call->compiler->trap.message, TRAP_MESSAGE_SIZE, "%u of %u units %s unproved",
                   verdicts->unproved, verdicts->unproved + verdicts->proved.count,
                   verdicts->unproved == 1 ? "is" : "are");
    return EVMSPILL_UNPROVED;
}

static void compile_text(void *argument)
{
    const struct call *call = argument;
    struct evmspill *compiler = call->compiler;

    start(compiler, (call->flags & EVMSPILL_WITH_MAP) != 0);
    take_input(&compiler->compilation,
               read_input_with_jobs(call->name, call->text, compiler->compilation.options.jobs,
                                    &compiler->arena));
    compile_and_keep_dumps(compiler);
}

enum evmspill_status evmspill_compile(struct evmspill *compiler, const char *name, const void *text,
                                      size_t size, unsigned flags)
{
    return guard_compiling(
        compile_text,
        &(struct call){.compiler = compiler, .name = name, .text = {text, size}, .flags = flags});
}

static void run(void *argument)
{
    const struct call *call = argument;
    struct evmspill *compiler = call->compiler;
    struct compilation *compilation = &compiler->compilation;
    const struct options *options = &compilation->options;

    start(compiler, options->map != NULL || options->output_dir != NULL);
    check_output_paths(options, call->name, &compiler->trap);
    take_input(compilation, read_input_file(call->name, options->jobs, &compiler->arena));
    if (has_main_output(options) || options->settings.passes != NULL)
        check_format(compilation, options->format, &compilation->chosen);
    compile_and_keep_dumps(compiler);
    write_outputs(compilation, call->name);
}

enum evmspill_status evmspill_run(struct evmspill *compiler, const char *path)
{
    return guard_compiling(run, &(struct call){.compiler = compiler, .name = path});
}

const char *evmspill_contract(const struct evmspill *compiler, size_t index)
{
    const struct compilation *compilation = &compiler->compilation;

    if (!compiler->compiled || index >= compilation->chosen.count)
        return NULL;
    return compilation->input->contracts.at[compilation->chosen.at[index]].name;
}

static void make_output(void *argument)
{
    struct call *call = argument;
    struct evmspill *compiler = call->compiler;
    struct compilation *compilation = &compiler->compilation;
    id_vec contracts = compilation->chosen;

    require(compiler, compiler->compiled, "nothing has been compiled");
    require(compiler, (unsigned)call->output <= EVMSPILL_MAP, "there is no such output");
    require(compiler, call->output != EVMSPILL_MAP || compilation->settings.report,
            "a spill map needs the flag EVMSPILL_WITH_MAP");
    if (call->name != NULL) {
        contracts = choose_contracts(compilation->input, call->name, &compiler->arena);
        require(compiler, id_vec_find(&compilation->chosen, contracts.at[0]) != NO_ID,
                "the option \"contract\" left that contract out");
    }
    call->text = render_output(compilation, call->output, &contracts);
}

enum evmspill_status evmspill_output(struct evmspill *compiler, enum evmspill_output output,
                                     const char *contract, const char **text)
{
    struct call call = {.compiler = compiler, .name = contract, .output = output};
    const enum evmspill_status status = guard(make_output, &call);

    *text = blob_chars(call.text);
    return status;
}

const char *evmspill_error(const struct evmspill *compiler)
{
    return compiler->trap.message;
}

const char *evmspill_warning(const struct evmspill *compiler, size_t index)
{
    const struct compilation *compilation = &compiler->compilation;

    return index < compilation->warnings.count ? compilation->warnings.at[index].message : NULL;
}

const char *evmspill_dump(const struct evmspill *compiler, size_t index)
{
    return index < compiler->dumps.count ? compiler->dumps.at[index] : NULL;
}

const char *evmspill_proved(const struct evmspill *compiler, size_t index)
{
    return index < compiler->verdicts.proved.count ? compiler->verdicts.proved.at[index] : NULL;
}
