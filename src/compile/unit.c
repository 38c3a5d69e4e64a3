/* A unit is built once, and then compiled in attempts, each on a clone. One that finds a reason to
 * go another way, such as code over the size limit, notes it in the retry state.
 *
 * A proof builds the unit again, and makes only the attempt that was kept. It ends at the bytes of
 * the first time, so it cannot change them. */
#include "compile/unit.h"

#include "analysis/calls.h"
#include "analysis/safety.h"
#include "assemble/assemble.h"
#include "check/check.h"
#include "compile/back_end.h"
#include "compile/front_end.h"
#include "compile/proving.h"
#include "ir/clone.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "map/report.h"
#include "support/text.h"

/* A program at one point of the pipeline, with its memory and with the dump up to there. */
struct snapshot {
    struct arena arena;
    struct program program;
    byte_vec dump;
};

struct job {
    struct compiled *unit;
    const struct bytecode **subs;
    struct arena *results;
    struct arena scratch;
    struct dump dump;
    struct snapshot built, optimised, final;
    struct safety safety;
    struct retry retry;
    struct compiled kept;           /* the first result, or the latest that fits the size limit */
    const struct compiled *subject; /* of a proof; `unit` is then a copy */
};

/* Starts `to` afresh, as a clone of `from` unless that is NULL. */
static struct program *start_snapshot(struct job *job, struct snapshot *to,
                                      const struct snapshot *from)
{
    arena_free(&to->arena);
    to->arena.trap = job->results->trap;
    to->program = (struct program){&to->arena, &job->scratch, job->unit->input,
                                   .settings = &job->unit->settings};
    if (from != NULL) {
        ir_clone(&to->program, &from->program);
        job->dump.text = (byte_vec){from->dump.at, from->dump.count, from->dump.count};
    }
    return &to->program;
}

#define KEEP(arena, vec)                                                                           \
    ((vec)->at = arena_copy((arena), (vec)->at, (vec)->count, sizeof *(vec)->at),                  \
     (vec)->capacity = (vec)->count)

static void keep_results(struct job *job, const struct program *program, const struct code *code)
{
    struct compiled *unit = job->unit;
    struct arena *arena = job->results;
    struct bytecode *bytecode = &unit->bytecode;

    unit->shrunk = has_met(&job->retry, RETRY_SIZE);
    unit->dump = job->dump.text;
    if (unit->settings.prove)
        unit->attempt = copy_retry(&job->retry, program, arena);
    KEEP(arena, &unit->output.items);
    KEEP(arena, &unit->output.words);
    KEEP(arena, &unit->output.tables);
    VEC_EACH (table, &unit->output.tables)
        KEEP(arena, &table->labels);
    KEEP(arena, &unit->output.verbatims);
    VEC_EACH (code_bytes, &unit->output.verbatims)
        *code_bytes = blob_copy(arena, *code_bytes);
    KEEP(arena, &bytecode->bytes);
    KEEP(arena, &bytecode->libraries);
    KEEP(arena, &bytecode->immutables);
    bytecode->item_pc =
        arena_copy(arena, bytecode->item_pc, unit->output.items.count + 1, sizeof(uint32_t));
    bytecode->label_pc =
        arena_copy(arena, bytecode->label_pc, unit->output.label_count, sizeof(uint32_t));
    bytecode->label_values = job->kept.bytecode.label_values;
    unit->placement = code->placement;
    unit->safety = code->safety.reason;
    unit->slot_count = code->region_size / WORD_BYTES;
    unit->spilled_values = 0;
    VEC_EACH (id, &program->bottom_up)
        unit->spilled_values += code->functions[*id].spills.count;
    if (unit->settings.report)
        unit->report = report_unit(unit, program, code, arena);
    job->kept = *unit;
}

static _Noreturn void fail_on_table(const struct compiled *unit, struct trap *trap)
{
    trap_raise(trap, FAULT_INPUT, "%s: %s: a label of a table does not fit its entry",
               unit->input->path, unit->input->contract);
}

static struct program *start_optimising(struct job *job)
{
    struct program *program = start_snapshot(job, &job->optimised, &job->built);

    restrain_program(&job->retry, program);
    prove_rewrite(job->dump.proving, "clone", program, NULL);
    return program;
}

/* Returns the program for the back end, and starts its code. */
static struct program *optimise(struct job *job, struct code *code)
{
    if (job->retry.reoptimises) {
        struct program *optimised = start_optimising(job);

        if (job->unit->settings.level != LEVEL_O0)
            run_stage(optimised, STAGE_OPTIMISE, &job->dump);
        job->optimised.dump = job->dump.text;
    }
    *code = (struct code){.safety = job->safety};
    if (has_met(&job->retry, RETRY_OVERRUN))
        code->safety.reason = UNSAFE_OVERRUN;

    /* Only a unit that is not memory-safe comes back to the optimised program. */
    if (job->optimised.program.memory_safe)
        return &job->optimised.program;
    struct program *program = start_snapshot(job, &job->final, &job->optimised);
    prove_rewrite(job->dump.proving, "clone", program, NULL);
    return program;
}

static enum retry_reason attempt(struct job *job, struct code *code)
{
    struct compiled *unit = job->unit;
    struct retry *retry = &job->retry;
    struct program *program = optimise(job, code);
    enum retry_reason reason = run_back_end(program, &job->built.program, retry, code, &job->dump);

    if (reason == RETRY_NONE) {
        dump_program(program, "final", &job->dump);
        unit->output = code->assembly;
        if (!assemble(&unit->output, job->subs, &unit->settings, program->arena, &unit->bytecode))
            reason = RETRY_TABLES;
    }
    if (reason == RETRY_TABLES && has_met(retry, reason))
        fail_on_table(unit, job->results->trap);
    if (reason == RETRY_NONE && (!has_met(retry, RETRY_SIZE) || bytes_over_limit(unit) == 0)) {
        check_code(program, code);
        keep_results(job, program, code);
    }
    if (reason == RETRY_NONE && try_another_weight(retry, unit))
        reason = RETRY_SIZE;
    prepare_retry(retry, reason, program, code);
    return reason;
}

/* IR text states its own verdict on memory, which a pass on its own is left to believe. */
static struct program *build(struct job *job)
{
    struct compiled *unit = job->unit;
    struct program *built = start_snapshot(job, &job->built, NULL);

    build_program(built, unit, job->subs, job->results);
    dump_program(built, "lift", &job->dump);
    job->built.dump = job->dump.text;
    if (unit->settings.passes == NULL || unit->input->program == NULL) {
        analyse_calls(built);
        job->safety = judge_memory_safety(built);
    }
    return built;
}

static void run_compilation(void *argument)
{
    struct job *job = argument;
    struct compiled *unit = job->unit;
    struct code code;

    (void)build(job);
    job->kept = *unit;
    if (unit->settings.passes != NULL) {
        struct program *program = start_optimising(job);

        run_named_passes(program, unit->settings.passes, &job->dump);
        ir_dump(program, job->results, &unit->text);
        unit->dump = job->dump.text;
        return;
    }
    while (attempt(job, &code) != RETRY_NONE)
        continue;
    *unit = job->kept;
}

static void run_proof(void *argument)
{
    struct job *job = argument;
    const struct compiled *subject = job->subject;
    struct proving *proving = job->dump.proving;
    struct code code;

    if (subject->unlifted != NULL) {
        prove_expansion(proving, subject);
        prove_bytes(proving, subject, NULL, &subject->expansion.assembly, job->subs);
        return;
    }
    prove_first_ir(proving, build(job), subject, job->subs);
    if (subject->settings.passes != NULL) {
        struct program *program = start_optimising(job);

        run_named_passes(program, subject->settings.passes, &job->dump);
        prove_rewrite(proving, "compact", program, NULL);
        return;
    }
    job->retry = *copy_retry(subject->attempt, &job->built.program, job->results);
    struct program *program = optimise(job, &code);
    if (run_back_end(program, &job->built.program, &job->retry, &code, &job->dump) != RETRY_NONE)
        trap_raise(program->arena->trap, FAULT_INTERNAL,
                   "%s, %s code: prove: the attempt that was kept does not repeat",
                   program->unit->contract, unit_kind(program->unit));
    if ((proving->lanes >> LANE_MAIN & 1) == 0)
        return;
    ir_verify(program, "schedule");
    prove_rewrite(proving, "schedule", program, NULL);
    check_code(program, &code);
    prove_bytes(proving, subject, program, &code.assembly, job->subs);
}

static struct job new_job(struct compiled *unit, struct arena *arena)
{
    const struct job job = {
        .unit = unit,
        .subs = ARENA_NEW(arena, const struct bytecode *, unit->input->subs.count),
        .results = arena,
        .scratch = {.trap = arena->trap},
        .dump = {.arena = arena},
        .retry = first_attempt(unit, arena),
    };

    for (uint32_t i = 0; i < unit->input->subs.count; i++)
        job.subs[i] = &unit->subs[i]->bytecode;
    return job;
}

static void free_job(struct job *job)
{
    arena_free(&job->scratch);
    arena_free(&job->built.arena);
    arena_free(&job->optimised.arena);
    arena_free(&job->final.arena);
}

/* Code that cannot be lifted stays as it stands, with its deep accesses expanded in place. */
static void assemble_unlifted(struct compiled *unit, const struct bytecode *const *subs,
                              struct arena *arena)
{
    unit->unlifted = arena_printf(arena, "%s", arena->trap->message);
    unit->expansion = expand(unit->input->assembly, unit->settings.reach, arena);
    unit->output = unit->expansion.assembly;
    unit->placement = unit->expansion.region_size > 0 ? PLACEMENT_RELOCATED : PLACEMENT_NONE;
    if (!assemble(&unit->output, subs, &unit->settings, arena, &unit->bytecode))
        fail_on_table(unit, arena->trap);
    unit->bytecode.label_values = unit->bytecode.label_pc;
    if (unit->settings.report)
        unit->report = report_unit(unit, NULL, NULL, arena);
}

void compile_unit(struct compiled *unit, struct arena *arena)
{
    const struct compiled fresh = *unit;
    struct job job = new_job(unit, arena);
    const bool done = trap_run(arena->trap, run_compilation, &job);

    free_job(&job);
    if (done)
        return;
    *unit = fresh;
    if (arena->trap->fault == FAULT_UNLIFTABLE && unit->input->assembly != NULL &&
        unit->settings.passes == NULL) {
        assemble_unlifted(unit, job.subs, arena);
        return;
    }
    unit->dump = job.dump.text;
    trap_rethrow(arena->trap);
}

struct proof replay_unit(const struct compiled *unit, unsigned lanes, struct arena *arena)
{
    struct compiled copy = {unit->input, unit->subs, .settings = unit->settings};
    struct proof proof = {0};
    struct proving proving = {&proof, arena, lanes, .arena = {.trap = arena->trap}};

    copy.settings.dump = NULL;
    struct job job = new_job(&copy, arena);
    job.subject = unit;
    job.dump.proving = &proving;
    const bool done = trap_run(arena->trap, run_proof, &job);

    proving_free(&proving);
    free_job(&job);
    if (!done)
        trap_rethrow(arena->trap);
    return proof;
}
