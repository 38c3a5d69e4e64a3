/* A proof goes on after a gap, so that one run names every step that fails. */
#include "compile/proving.h"

#include "ir/dump.h"
#include "lift/lift.h"
#include "prove/links.h"
#include "prove/step.h"
#include "support/text.h"

static bool lies_within(struct source_range inner, struct source_range outer)
{
    return inner.source >= 0 && inner.source == outer.source && outer.begin <= inner.begin &&
           inner.end <= outer.end;
}

/* The innermost function of the source that holds a range, or NULL. */
static const char *function_at(const struct program *program, struct source_range range)
{
    const struct declaration *found = NULL;

    VEC_EACH (each, &program->source.declarations) {
        const struct source_range whole = ir_location(program, each->location).range;

        if (lies_within(range, whole) &&
            (found == NULL || lies_within(whole, ir_location(program, found->location).range)))
            found = each;
    }
    return found != NULL ? found->name : NULL;
}

/* Returns the gap if it is a new one, and else NULL. */
static struct gap *note(struct proving *proving, struct finding finding)
{
    struct proof *proof = proving->proof;

    proving->steps++;
    proof->premises |= finding.premises;
    if (finding.verdict == VERDICT_PROVED || proof->verdict == VERDICT_REFUTED)
        return NULL;
    proof->verdict = finding.verdict;
    VEC_EACH (gap, &proof->gaps)
        if (finding.verdict == VERDICT_UNPROVED && strcmp(gap->step, finding.step) == 0) {
            gap->count++;
            return NULL;
        }
    VEC_PUSH(proving->results, &proof->gaps,
             (struct gap){finding.step, arena_printf(proving->results, "%s", finding.reason), NULL,
                          NO_RANGE, 1, proving->steps});
    return &VEC_LAST(&proof->gaps);
}

static void place_gap(struct proving *proving, struct gap *gap, const struct program *program,
                      struct source_range range)
{
    const char *name = program != NULL ? function_at(program, range) : NULL;

    gap->range = range;
    gap->function = name != NULL ? arena_printf(proving->results, "%s", name) : NULL;
    if (proving->proof->verdict == VERDICT_REFUTED && program != NULL)
        ir_dump(program, proving->results, &proving->proof->evidence);
}

static void note_in_ir(struct proving *proving, struct finding finding,
                       const struct program *program)
{
    struct gap *gap = note(proving, finding);

    if (gap == NULL)
        return;
    struct source_range range = ir_location(program, finding.location).range;
    if (range.source < 0 && finding.function < program->functions.count)
        range = ir_location(program, program->functions.at[finding.function]->location).range;
    if (finding.verdict == VERDICT_REFUTED && finding.before != NULL)
        ir_dump_function(finding.before, proving->results, &proving->proof->evidence);
    place_gap(proving, gap, program, range);
    if (gap->function == NULL && finding.function < program->functions.count)
        gap->function = finding.function == 0
                            ? "the entry"
                            : arena_printf(proving->results, "f%u", finding.function);
}

static void note_in_items(struct proving *proving, struct finding finding,
                          const struct program *program, const struct assembly *items)
{
    struct gap *gap = note(proving, finding);

    if (gap != NULL)
        place_gap(proving, gap, program,
                  finding.location < items->items.count ? items->items.at[finding.location].range
                                                        : NO_RANGE);
}

void prove_first_ir(struct proving *proving, struct program *built, const struct compiled *unit,
                    const struct bytecode *const *subs)
{
    const struct assembly *input = unit->input->assembly;

    if (input == NULL)
        proving->proof->premises |= PREMISE_FIRST_IR;
    else if ((proving->lanes >> LANE_MAIN & 1) == 0)
        proving->steps++;
    else
        note_in_ir(proving,
                   prove_input(built, lifted_label_value(input, 0), unit->bytecode.label_values,
                               subs, &proving->arena),
                   built);
    proving->prover = prover_new(&proving->arena, built, proving->lanes);
}

struct hints *proving_hints(const struct proving *proving)
{
    return proving != NULL ? prover_hints(proving->prover) : NULL;
}

void prove_rewrite(struct proving *proving, const char *name, const struct program *program,
                   const struct function *only)
{
    if (proving != NULL)
        note_in_ir(proving, prove_step(proving->prover, name, program, only), program);
}

void prove_expansion(struct proving *proving, const struct compiled *unit)
{
    const struct assembly *input = unit->input->assembly;

    replay_expansion(input, &unit->expansion, unit->settings.reach, &proving->arena);
    note_in_items(proving, prove_unlifted(input), NULL, input);
}

/* The checker takes the slots to be out of the program's sight, which is what a placement is for.
 */
void prove_bytes(struct proving *proving, const struct compiled *unit,
                 const struct program *program, const struct assembly *items,
                 const struct bytecode *const *subs)
{
    if (program != NULL && unit->placement != PLACEMENT_NONE &&
        (unit->placement == PLACEMENT_GUARD
             ? !program->memory_safe || prover_has_relocated(proving->prover)
             : !prover_has_relocated(proving->prover)))
        note_in_ir(proving,
                   (struct finding){.verdict = VERDICT_UNPROVED,
                                    .step = "relocate",
                                    .reason = "the slots may lie in the program's memory",
                                    .location = NO_ID},
                   program);
    if (unit->placement != PLACEMENT_NONE)
        proving->proof->premises |=
            unit->placement == PLACEMENT_GUARD ? PREMISE_MEMORY_SAFE : PREMISE_GAS;
    note_in_items(
        proving,
        prove_output(items, &unit->bytecode, subs, unit->settings.evm_version, &proving->arena),
        program, items);
}

void proving_free(struct proving *proving)
{
    if (proving->prover != NULL)
        prover_free(proving->prover);
    arena_free(&proving->arena);
}
