#include "compile/passes.h"

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "compile/proving.h"
#include "ir/dominators.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "support/text.h"

#define STAGE(name)
#define PASS(name) extern const struct pass name##_pass;
#define THEN(name) extern const struct pass name##_pass;
#include "compile/pipeline.def"
#undef STAGE
#undef PASS
#undef THEN

struct row {
    const struct pass *pass; /* NULL where a stage starts */
    enum stage stage;
    bool follows;    /* it runs only where the row above made a change */
    uint32_t repeat; /* 1 + the last row above with the same pass, or 0 */
};

static const struct row pipeline[] = {
#define STAGE(name) {.stage = STAGE_##name},
#define PASS(name) {.pass = &name##_pass},
#define THEN(name) {.pass = &name##_pass, .follows = true},
#include "compile/pipeline.def"
};

struct progress {
    uint32_t changed_by; /* 1 + the last row that changed the function, or 0 */
    bool is_compact;
};

struct runner {
    struct program *program;
    struct dump *dump;
    VEC(struct row) rows;
    VEC(struct progress) functions;
    uint32_t changed_by; /* 1 + the last row that changed the whole program, or 0 */
    bool is_stale;       /* something changed since the call graph was analysed */
};

static bool is_dumped(const struct program *program, const char *name)
{
    return program->settings->dump != NULL && strcmp(program->settings->dump, name) == 0;
}

void dump_program(const struct program *program, const char *name, struct dump *dump)
{
    if (is_dumped(program, name))
        ir_dump(program, dump->arena, &dump->text);
}

static bool is_enabled(const struct program *program, const struct pass *pass)
{
    return pass->required ||
           (program->settings->level != LEVEL_O0 && settings_enable(program->settings, pass->name));
}

static void show_prover(const struct dump *dump, const char *name, const struct program *program,
                        const struct function *only)
{
    if (dump != NULL)
        prove_rewrite(dump->proving, name, program, only);
}

static bool run_on_program(struct runner *runner, const struct pass *pass)
{
    struct program *program = runner->program;
    const struct arena_mark mark = arena_mark(program->scratch);
    const bool changed = pass->on_program(program);

    arena_release(program->scratch, mark);
    if (program->settings->verify)
        ir_verify(program, pass->name);
    show_prover(runner->dump, pass->name, program, NULL);
    dump_program(program, pass->name, runner->dump);
    return changed;
}

static void run_on_functions(struct runner *runner, const struct pass *pass, uint32_t row_number)
{
    struct program *program = runner->program;
    const struct arena_mark mark = arena_mark(program->scratch);
    const id_vec changed = pass->on_functions(program);

    if (program->settings->verify)
        ir_verify(program, pass->name);
    VEC_EACH (id, &changed) {
        show_prover(runner->dump, pass->name, program, program->functions.at[*id]);
        runner->functions.at[*id] = (struct progress){.changed_by = row_number};
        runner->is_stale = true;
    }
    arena_release(program->scratch, mark);
    dump_program(program, pass->name, runner->dump);
}

/* With `is_settled`, the pass has seen the function as it is now. */
static bool run_on_function(struct function *fn, const struct pass *pass, bool is_settled,
                            struct dump *dump)
{
    bool changed = false;

    if (!is_enabled(fn->program, pass) || !may_extend_live_ranges(fn, pass->growth))
        return false;
    if (!is_settled || pass->repeats) {
        const struct arena_mark mark = arena_mark(fn->program->scratch);

        if ((pass->needs & ANALYSIS_FREQUENCY) != 0)
            estimate_frequency(fn);
        if ((pass->needs & ANALYSIS_LOOPS) != 0)
            find_loops(fn);
        if ((pass->needs & ANALYSIS_DOMINATORS) != 0)
            find_dominators(fn);
        changed = pass->on_function(fn);
        arena_release(fn->program->scratch, mark);
        if (fn->program->settings->verify)
            ir_verify_function(fn, pass->name);
        if (changed)
            show_prover(dump, pass->name, fn->program, fn);
    }
    if (is_dumped(fn->program, pass->name))
        ir_dump_function(fn, dump->arena, &dump->text);
    return changed;
}

static void refresh(struct runner *runner)
{
    struct program *program = runner->program;

    while (runner->functions.count < program->functions.count)
        VEC_PUSH(program->arena, &runner->functions, (struct progress){0});
    if (!runner->is_stale)
        return;
    analyse_calls(program);
    estimate_calls(program);
    runner->is_stale = false;
}

/* Callers measure and copy a function by its arrays. */
static void compact(struct runner *runner, struct function *fn)
{
    if (runner->functions.at[fn->id].is_compact)
        return;
    ir_compact(fn);
    show_prover(runner->dump, "compact", fn->program, fn);
    runner->functions.at[fn->id].is_compact = runner->is_stale = true;
}

static void sweep_function(struct runner *runner, struct function *fn, uint32_t first, uint32_t end)
{
    struct progress *progress = &runner->functions.at[fn->id];

    for (uint32_t i = first; i < end; i++) {
        const struct row *row = &runner->rows.at[i];
        const uint32_t changed_by = MAX_OF(progress->changed_by, runner->changed_by);

        if ((!row->follows || progress->changed_by == i) &&
            run_on_function(fn, row->pass, row->repeat > 0 && row->repeat >= changed_by,
                            runner->dump))
            *progress = (struct progress){.changed_by = i + 1};
    }
    compact(runner, fn);
}

/* Runs the sweep that starts at a row, and returns its end. */
static uint32_t sweep(struct runner *runner, uint32_t first)
{
    const struct program *program = runner->program;
    uint32_t end = first;

    while (end < runner->rows.count && runner->rows.at[end].pass->on_function != NULL)
        end++;
    VEC_EACH (id, &program->bottom_up)
        if (*id == 0 || summary_of(program->functions.at[*id])->call_count > 0)
            sweep_function(runner, program->functions.at[*id], first, end);
    return end;
}

static void run_rows(struct runner *runner)
{
    struct program *program = runner->program;

    for (uint32_t i = 0; i < runner->rows.count;) {
        const struct pass *pass = runner->rows.at[i].pass;

        refresh(runner);
        if (pass->on_function != NULL) {
            i = sweep(runner, i);
            continue;
        }
        i++;
        if (!is_enabled(program, pass))
            continue;
        if (pass->on_functions != NULL) {
            run_on_functions(runner, pass, i);
        } else if (run_on_program(runner, pass)) {
            runner->changed_by = i;
            runner->is_stale = true;
            VEC_EACH (progress, &runner->functions)
                progress->is_compact = false;
        }
    }
    refresh(runner);
    VEC_EACH (id, &program->bottom_up)
        compact(runner, program->functions.at[*id]);
    refresh(runner);
}

static struct runner start_runner(struct program *program, struct dump *dump)
{
    struct runner runner = {program, dump, .is_stale = program->bottom_up.count == 0};

    program->hints = dump != NULL ? proving_hints(dump->proving) : NULL;
    runner.functions.at = ARENA_NEW(program->arena, struct progress, program->functions.count);
    runner.functions.count = runner.functions.capacity = program->functions.count;
    VEC_EACH (progress, &runner.functions)
        progress->is_compact = true;
    return runner;
}

static void add_row(struct runner *runner, struct row row)
{
    for (uint32_t i = 0; i < runner->rows.count; i++)
        if (runner->rows.at[i].pass == row.pass && !runner->rows.at[i].follows)
            row.repeat = i + 1;
    VEC_PUSH(runner->program->arena, &runner->rows, row);
}

static const struct row *first_row(enum stage stage)
{
    const struct row *row = pipeline;

    while (row->pass != NULL || row->stage != stage)
        row++;
    return row + 1;
}

static bool is_in_stage(const struct row *row)
{
    return row < pipeline + COUNT_OF(pipeline) && row->pass != NULL;
}

void run_stage(struct program *program, enum stage stage, struct dump *dump)
{
    struct runner runner = start_runner(program, dump);

    for (const struct row *row = first_row(stage); is_in_stage(row); row++)
        if (program->settings->level != LEVEL_O0 || row->pass->required)
            add_row(&runner, *row);
    run_rows(&runner);
}

void run_stage_on(struct function *fn, enum stage stage, struct dump *dump)
{
    for (const struct row *row = first_row(stage); is_in_stage(row); row++)
        (void)run_on_function(fn, row->pass, false, dump);
}

static const struct pass *pass_named(struct blob name)
{
    for (size_t i = 0; i < COUNT_OF(pipeline); i++)
        if (pipeline[i].pass != NULL && blob_is(name, pipeline[i].pass->name))
            return pipeline[i].pass;
    return NULL;
}

void run_named_passes(struct program *program, const char *names, struct dump *dump)
{
    struct runner runner = start_runner(program, dump);

    for (struct blob rest = blob_of(names); rest.size > 0; (void)blob_skip(&rest, ",")) {
        const struct blob name = {rest.bytes, strcspn(blob_chars(rest), ",")};

        add_row(&runner, (struct row){.pass = pass_named(name)});
        rest = blob_from(rest, name.size);
    }
    run_rows(&runner);
}

const struct pass *distinct_pass(uint32_t index)
{
    for (size_t i = 0; i < COUNT_OF(pipeline); i++) {
        const struct pass *pass = pipeline[i].pass;
        bool is_first = pass != NULL && pass_named(blob_of(pass->name)) == pass;

        for (size_t k = 0; is_first && k < i; k++)
            is_first = pipeline[k].pass != pass;
        if (is_first && index-- == 0)
            return pass;
    }
    return NULL;
}
