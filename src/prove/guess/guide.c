/* Which blocks, branches and values of the two functions correspond. */
#include <string.h>

#include "prove/guess/survey.h"

enum {
    DEEPEST_GUESS = 6,
    LEAST_WORK = 2000000, /* about a second */
    WORK_PER_VALUE = 5000,
    THOROUGH_FACTOR = 5
};

static const struct method methods[] = {
    {"clone", RENUMBERS, {&plain_theory}},
    {"compact", RENUMBERS, {&plain_theory}},
    {"merge-functions", RENUMBERS, {&plain_theory}},
    {"simplify", REWRITES | KEEPS_PHIS | DECIDES, {&plain_theory}},
    {"ranges", REWRITES | KEEPS_PHIS | DECIDES, {&plain_theory}},
    {"gather-offsets", REWRITES | KEEPS_PHIS, {&plain_theory}},
    {"bit-scans", REWRITES | KEEPS_PHIS | SCANS, {&plain_theory}},
    {"dead-code", KEEPS_PHIS, {&plain_theory}},
    {"thread", DECIDES, {&plain_theory}},
    {"inline", INLINES, {&plain_theory}},
    {"inline-single-calls", ABSORBS, {&plain_theory}},
    {"outline", OUTLINES, {&plain_theory}},
    {"outline-runs", OUTLINES, {&plain_theory}},
    {"dead-arguments", TRIMS | REWRITES, {&plain_theory}},
    {"specialise", SPECIALISES, {&plain_theory}},
    {"if-conversion", REWRITES | RESHAPES, {&plain_theory}},
    {"fuse-value-checks", RESHAPES | KEEPS_PHIS, {&plain_theory}},
    {"skip-tests", RESHAPES, {&plain_theory}},
    {"switches", RESHAPES, {&plain_theory}},
    {"induction-variables", RESCALES, {&plain_theory}},
    {"demanded-bits", REWRITES | KEEPS_PHIS | CHANGES_HIGH_BITS, {&plain_theory}},
    {"orient-branches", KEEPS_PHIS, {&plain_theory}},
    {"strip-inversions", KEEPS_PHIS, {&plain_theory}},
    {"fuse-checks", FUSES | RESHAPES | KEEPS_PHIS, {&plain_theory, &memory_theory}},
    {"lower", REWRITES | KEEPS_PHIS | DECIDES, {&plain_theory}},
    {"loads", REWRITES | KEEPS_PHIS | SELDOM_COUNTS, {&memory_theory}},
    {"stores", KEEPS_PHIS, {&memory_theory}},
    {"carry-loads", REWRITES | KEEPS_PHIS, {&memory_theory}},
    {"sink-stores", REWRITES | KEEPS_PHIS | DELAYS_STORES, {&memory_theory}},
    {"allocation-checks", KEEPS_PHIS | DECIDES | COUNTS_ON_PRICES, {&memory_theory}},
    {"free-pointer", REWRITES | KEEPS_PHIS | PLACES_OBJECTS, {&memory_theory}},
    {"halts", KEEPS_PHIS, {&memory_theory}},
    {"copy-loops", LEAPS, {&plain_theory}},
    {"sum-loops", LEAPS, {&plain_theory}},
    {"partial-unroll", GUARDS, {&plain_theory}},
    {"relocate", KEEPS_PHIS, {&relocation_theory}},
    {"merge-stores", KEEPS_PHIS, {&memory_theory}},
    {"hoist", KEEPS_PHIS, {&plain_theory, &memory_theory}},
    {NULL, 0, {&plain_theory}},
};

const struct method *method_for(const char *name)
{
    const struct method *method = methods;

    while (method->name != NULL && strcmp(method->name, name) != 0)
        method++;
    return method;
}

static bool has(const struct simulation *sim, unsigned habits)
{
    return (sim->guide->habits & habits) != 0;
}

void guide_start(struct simulation *sim)
{
    const struct function *before = sim->fn[BEFORE];
    const struct function *after = sim->fn[AFTER];
    struct guide *guide = sim->guide = ARENA_NEW(sim->arena, struct guide, 1);

    guide->habits = sim->step->method->habits;
    if (before->id != after->id || before->instrs.count > after->instrs.count ||
        before->blocks.count > after->blocks.count)
        guide->habits |= RENUMBERS;
    if (!has(sim, RENUMBERS)) {
        guide->old_values = before->instrs.count;
        guide->old_blocks = before->blocks.count;
    }
    if (has(sim, ABSORBS))
        guide->absorbed = ARENA_NEW(sim->arena, bool, sim->step->versions[BEFORE]->functions.count);
}

bool guide_expands(const struct simulation *sim, enum side side)
{
    return has(sim, side == BEFORE ? INLINES | ABSORBS | TRIMS : OUTLINES);
}

bool guide_drops(const struct simulation *sim, value_id value)
{
    return value < sim->guide->old_values && ir_instr(sim->fn[AFTER], value)->block == NO_ID;
}

/* The event may live on as a copy. */
bool guide_skips(const struct simulation *sim, value_id event)
{
    const struct function *after = sim->fn[AFTER];
    const struct instr *own = ir_instr(sim->fn[BEFORE], event);

    if (!guide_drops(sim, event))
        return false;
    for (value_id id = sim->guide->old_values; id < after->instrs.count; id++)
        if (ir_op(after, id) == own->op && ir_instr(after, id)->aux == own->aux)
            return false;
    return true;
}

static bool forwards_result(const struct simulation *sim, value_id call)
{
    const struct function *fn = sim->fn[BEFORE];

    VEC_EACH (each, &ir_block(fn, ir_instr(fn, call)->block)->body)
        if (ir_op(fn, *each) == IR_RESULT && ir_instr(fn, *each)->args[0] == call &&
            ir_instr(sim->fn[AFTER], *each)->forward != NO_ID)
            return true;
    return false;
}

bool guide_expands_call(void *context, value_id id, function_id callee)
{
    const struct simulation *sim = context;

    if (has(sim, INLINES))
        return guide_drops(sim, id);
    if (has(sim, TRIMS))
        return callee_effects(sim, BEFORE, callee).harmless && !has(sim, RENUMBERS) &&
               (id >= sim->guide->old_values || (guide_drops(sim, id) && forwards_result(sim, id)));
    if (has(sim, OUTLINES))
        return id < sim->fn[AFTER]->instrs.count &&
               version_function(sim->step->versions[BEFORE], callee) == NULL;
    if (version_function(sim->step->versions[AFTER], callee) != NULL ||
        sim->guide->absorbed[callee])
        return false;
    return sim->guide->absorbed[callee] = true;
}

static void pair_joins(const struct simulation *sim, block_id before, block_id after)
{
    const struct block *twin = ir_block(sim->fn[AFTER], after);

    if (ir_block(sim->fn[BEFORE], before)->preds.count > 1 &&
        (twin->preds.count > 1 || (has(sim, RESHAPES) && twin->phis.count > 0))) {
        sim->guide->twins[BEFORE][before] = after;
        sim->guide->twins[AFTER][after] = before;
    }
}

void guide_survey(struct simulation *sim)
{
    struct guide *guide = sim->guide;
    const id_vec *orders[SIDES] = {&sim->fn[BEFORE]->order, &sim->fn[AFTER]->order};

    for (unsigned side = 0; side < SIDES; side++) {
        guide->surveys[side] = survey_function_for_proof(sim->fn[side], sim->arena);
        guide->twins[side] = arena_filled(sim->arena, sim->fn[side]->blocks.count, NO_ID);
    }
    for (block_id id = 0; id < guide->old_blocks; id++)
        pair_joins(sim, id, id);
    if (has(sim, RENUMBERS) && orders[BEFORE]->count == orders[AFTER]->count)
        for (uint32_t i = 0; i < orders[BEFORE]->count; i++)
            pair_joins(sim, orders[BEFORE]->at[i], orders[AFTER]->at[i]);
}

/* Claims are dear to check, and a pass on memory seldom needs them. The last resort keeps the sums
 * that the pass has seen, since what it knew of them may be lost in the normal form. After that it
 * keeps the left shifts: two fields that are cut from one word would merge into a product. */
const struct theory *guide_attempt(struct simulation *sim)
{
    const struct theory *const *theories = sim->step->method->theories;
    const bool starts_lean = has(sim, SELDOM_COUNTS) && !sim->step->is_thorough;
    struct guide *guide = sim->guide;
    const unsigned attempt = guide->attempts++;
    const struct theory *theory = theories[starts_lean && attempt > 0 ? attempt - 1 : attempt];

    guide->makes_claims = !starts_lean || attempt > 0;
    if (theory != NULL || guide->closes == CLOSES_SHIFTS || !sim->step->is_thorough ||
        !has(sim, DECIDES | REWRITES))
        return theory;
    guide->closes = guide->closes == CLOSES_NOTHING ? CLOSES_SUMS : CLOSES_SHIFTS;
    guide->attempts--;
    return theories[0];
}

/* Whether the pass counts the leading zeros of the value, shifted. */
static bool is_scanned(const struct simulation *sim, value_id value)
{
    const struct function *after = sim->fn[AFTER];

    for (value_id id = sim->guide->old_values; id < after->instrs.count; id++)
        if (ir_op(after, id) == OP_CLZ && ir_op(after, ir_instr(after, id)->args[0]) == OP_SHR &&
            ir_instr(after, ir_instr(after, id)->args[0])->args[1] == value)
            return true;
    return false;
}

bool guide_closes(const struct simulation *sim, value_id value, term result)
{
    if (has(sim, SCANS) && is_scanned(sim, value))
        return true;
    if (sim->guide->closes == CLOSES_SHIFTS)
        return value < sim->guide->old_values && ir_op(sim->fn[BEFORE], value) == OP_SHL;
    if (sim->guide->closes != CLOSES_SUMS || result->op != TERM_SUM || result->count < 2 ||
        result->packed)
        return false;
    for (uint32_t i = 0; i < result->count;
         i++) /* addresses need the sums of a pointer and lengths */
        if (sim->theory == &plain_theory || word_is_negative(result->factors[i]))
            return true;
    return false;
}

int64_t guide_allowance(const struct simulation *sim)
{
    const int64_t work = LEAST_WORK + (int64_t)WORK_PER_VALUE * sim->fn[BEFORE]->instrs.count;

    return sim->step->is_thorough ? THOROUGH_FACTOR * work : work;
}

/* The side after runs ahead of a ladder, whose rungs are then compared with what it has computed.
 */
id_vec guide_live(struct simulation *sim, enum side side, struct point at)
{
    id_vec live = live_values(&sim->guide->surveys[side], at);
    const bool keeps_new = side == AFTER && has(sim, SCANS);

    for (value_id id = sim->guide->old_values; keeps_new && id < sim->fn[AFTER]->instrs.count; id++)
        VEC_PUSH(sim->arena, &live, id);
    return live;
}

bool guide_waits(const struct simulation *sim, enum side side, block_id block)
{
    return sim->guide->twins[side][block] != NO_ID;
}

bool guide_meets(const struct simulation *sim, const struct point at[SIDES])
{
    return sim->guide->twins[BEFORE][at[BEFORE].block] == at[AFTER].block;
}

/* Passes copy blocks more often than they merge them, so the order is that of the side after. */
uint64_t guide_rank(const struct simulation *sim, const struct point at[SIDES])
{
    const struct survey *surveys = sim->guide->surveys;

    return (uint64_t)(2 * surveys[AFTER].rank[at[AFTER].block] + (at[AFTER].index > 0)) << 32 |
           (2 * surveys[BEFORE].rank[at[BEFORE].block] + (at[BEFORE].index > 0));
}

void guide_classes(struct simulation *sim, const struct node *node, uint64_t *classes)
{
    const struct function *after = sim->fn[AFTER];
    const block_id head = node->at[AFTER].block;

    if (!has(sim, KEEPS_PHIS) || has(sim, RENUMBERS) || node->meeting != AT_JOINS ||
        sim->guide->surveys[AFTER].loop[head] != head)
        return;
    for (unsigned side = 0; side < SIDES; side++) {
        const id_vec *live = kept_values(sim, side, node->at[side]);

        VEC_EACH (each, live) {
            const value_id phi = ir_resolve(after, *each);

            *classes++ = ir_op(after, phi) == IR_PHI && ir_instr(after, phi)->block == head
                             ? (uint64_t)phi + 1
                             : 0;
        }
    }
}

static term computed(struct simulation *sim, value_id value, unsigned depth);

/* What a value of the side after is, or would be if it had not been deleted or were not yet to run.
 */
static term guessed(struct simulation *sim, value_id value, unsigned depth)
{
    value = ir_resolve(sim->fn[AFTER], value);
    term known = current_value(sim, AFTER, value);

    if (known == NULL && value < sim->guide->old_values)
        known = current_value(sim, BEFORE, value);
    return known != NULL || depth == 0 || ir_is_constant(value) ? known
                                                                : computed(sim, value, depth - 1);
}

static term computed(struct simulation *sim, value_id value, unsigned depth)
{
    const struct instr *instr = ir_instr(sim->fn[AFTER], value);
    term args[3];

    if (!op_is_pure(instr->op) || instr->arg_count != op_table[instr->op].inputs)
        return NULL;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if ((args[i] = guessed(sim, instr->args[i], depth)) == NULL)
            return NULL;
    const term result = pure_term(sim, instr->op, args);
    return guide_closes(sim, value, result) ? term_close(sim->terms, result) : result;
}

term guessed_value(struct simulation *sim, value_id value)
{
    return guessed(sim, value, DEEPEST_GUESS);
}

term guide_result(struct simulation *sim, value_id value)
{
    if (!has(sim, REWRITES) || has(sim, CHANGES_HIGH_BITS) || value >= sim->guide->old_values)
        return NULL;
    const struct instr *instr = ir_instr(sim->fn[AFTER], value);

    if (instr->forward != NO_ID)
        return guessed(sim, value, DEEPEST_GUESS);
    const term known = current_value(sim, AFTER, value);
    return known != NULL && op_is_pure(instr->op) ? known : computed(sim, value, DEEPEST_GUESS);
}

term guide_phi(struct simulation *sim, const struct path *path, enum side side, value_id phi)
{
    if (side == AFTER)
        return has(sim, RESCALES) && path->from != NULL && !path->moved[AFTER]
                   ? rescaled_counter(sim, path->from, phi)
                   : NULL;
    if ((!has(sim, REWRITES) && !sim->step->is_thorough) || phi >= sim->guide->old_values)
        return NULL;
    const struct instr *instr = ir_instr(sim->fn[AFTER], phi);

    if (instr->forward != NO_ID)
        return guessed(sim, phi, DEEPEST_GUESS);
    const bool has_entered = instr->block != NO_ID && (!guide_waits(sim, AFTER, instr->block) ||
                                                       path->at[AFTER].block == instr->block);
    return has_entered ? current_value(sim, AFTER, phi) : NULL;
}

term guide_operand(struct simulation *sim, value_id value, uint32_t index)
{
    if (!has(sim, REWRITES) || value >= sim->guide->old_values)
        return NULL;
    const struct instr *before = ir_instr(sim->fn[BEFORE], value);
    const struct instr *after = ir_instr(sim->fn[AFTER], value);

    if (after->op != before->op || after->arg_count != before->arg_count ||
        after->op == IR_BRANCH || after->block == NO_ID ||
        (after->args[index] == before->args[index] && !has(sim, CHANGES_HIGH_BITS)))
        return NULL;
    const term operand = guessed(sim, after->args[index], DEEPEST_GUESS);
    return operand != NULL ? seen_bits(sim, after->op, index, operand) : NULL;
}

uint32_t guide_successor(const struct simulation *sim, enum side side, block_id block)
{
    if (has(sim, LEAPS))
        return 1;
    if (side == AFTER) /* on a path that cannot be taken, a switch should match no case */
        return !has(sim, FUSES);
    if (block >= sim->guide->old_blocks)
        return 0;
    const id_vec *kept = &ir_block(sim->fn[AFTER], block)->succs;
    const uint32_t index =
        kept->count == 1 ? id_vec_find(&ir_block(sim->fn[BEFORE], block)->succs, kept->at[0]) : 0;

    return index == NO_ID ? 0 : index;
}

/* Whether the successors of one branch are those of the other, exchanged. */
static bool seem_opposite(const struct simulation *sim, const struct path *path)
{
    const id_vec *before = &ir_block(sim->fn[BEFORE], path->at[BEFORE].block)->succs;
    const id_vec *after = &ir_block(sim->fn[AFTER], path->at[AFTER].block)->succs;

    return before->at[0] == after->at[1] || before->at[1] == after->at[0];
}

struct plan {
    struct move *moves;
    uint32_t count;
};

static void plan(struct plan *moves, enum move_kind kind, enum side side, enum effort effort)
{
    moves->moves[moves->count++] = (struct move){kind, side, effort, AT_BRANCHES};
}

static void plan_together(struct plan *moves, bool opposite, enum effort effort)
{
    moves->moves[moves->count++] =
        (struct move){MOVE_TOGETHER, BEFORE, effort, opposite ? AT_OPPOSITE_BRANCHES : AT_BRANCHES};
}

static bool is_at_branch(const struct simulation *sim, const struct path *path, enum side side)
{
    const struct block *block = ir_block(sim->fn[side], path->at[side].block);

    return !path->waits[side] && path->at[side].index == block->body.count &&
           block->succs.count > 1;
}

static bool is_at_guard(const struct simulation *sim, const struct path *path)
{
    return has(sim, GUARDS) && path->waits[BEFORE] && is_at_branch(sim, path, AFTER) &&
           ir_block(sim->fn[AFTER], path->at[AFTER].block)->succs.at[1] == path->at[BEFORE].block;
}

/* The last resorts, in which one side moves alone. `is_kept`: the pass left BEFORE's branch in. */
static void plan_catching_up(const struct simulation *sim, const struct path *path,
                             enum side behind, bool is_kept, struct plan *list)
{
    if (behind == AFTER && path->forked[BEFORE]) {
        plan(list, MOVE_DECIDE, AFTER, EFFORT_GUESS);
        plan(list, MOVE_DECIDE, AFTER, EFFORT_FULL);
    }
    if (path->forked[!behind])
        plan(list, MOVE_ABANDON, behind,
             has(sim, FUSES) || sim->step->is_thorough ? EFFORT_GUESS : EFFORT_GLANCE);
    if (has(sim, RESHAPES) || (behind == BEFORE && !is_kept && !has(sim, DECIDES)))
        plan(list, MOVE_FORK, behind, EFFORT_GLANCE);
    if (!is_at_branch(sim, path, BEFORE) && (path->waits[BEFORE] || path->waits[AFTER]))
        plan(list, MOVE_PASS, path->waits[BEFORE] ? BEFORE : AFTER, EFFORT_GLANCE);
    else if (path->waits[AFTER])
        plan(list, MOVE_PASS, AFTER, EFFORT_GLANCE);
}

uint32_t guide_moves(const struct simulation *sim, const struct path *path,
                     struct move moves[MOST_MOVES])
{
    const value_id before = ir_block(sim->fn[BEFORE], path->at[BEFORE].block)->terminator;
    const value_id after = ir_block(sim->fn[AFTER], path->at[AFTER].block)->terminator;
    const bool at_before = is_at_branch(sim, path, BEFORE);
    const bool at_after = is_at_branch(sim, path, AFTER);
    const bool is_old = before < sim->guide->old_values;
    const bool is_kept = is_old && ir_instr(sim->fn[AFTER], before)->block != NO_ID &&
                         ir_op(sim->fn[AFTER], before) == ir_op(sim->fn[BEFORE], before);
    const bool both = at_before && at_after;
    const bool same = both && is_old && before == after;
    struct plan list = {moves, 0};

    if (is_at_guard(sim, path) || is_at_shortcut(sim, path)) {
        plan(&list, MOVE_FORK, AFTER, EFFORT_GLANCE);
        return list.count;
    }
    if (has(sim, LEAPS) && at_before && path->forked[AFTER] && !same)
        plan(&list, MOVE_DECIDE, BEFORE, EFFORT_FULL);
    if (same || (both && !has(sim, RESHAPES) &&
                 !(is_old && after < sim->guide->old_values && has(sim, DECIDES)) &&
                 (has(sim, INLINES | ABSORBS | OUTLINES) ||
                  ir_instr(sim->fn[BEFORE], before)->location ==
                      ir_instr(sim->fn[AFTER], after)->location))) {
        plan_together(&list, false, EFFORT_GLANCE);
        plan_together(&list, true, EFFORT_GLANCE);
    }
    if (same && !has(sim, RESHAPES))
        plan_together(&list, seem_opposite(sim, path), EFFORT_FULL);
    plan(&list, MOVE_DECIDE, BEFORE,
         has(sim, DECIDES) && !same && (!is_kept || !has(sim, REWRITES)) ? EFFORT_FULL
                                                                         : EFFORT_GLANCE);
    if (path->waits[BEFORE] && !has(sim, RESHAPES)) {
        plan(&list, MOVE_PASS, BEFORE, EFFORT_GLANCE);
        return list.count;
    }
    plan(&list, MOVE_DECIDE, AFTER, EFFORT_GLANCE);
    if (!has(sim, RESHAPES)) {
        plan_together(&list, false, EFFORT_GLANCE);
        plan_together(&list, true, EFFORT_GLANCE);
    }

    const enum side behind = !at_before || (at_after && is_kept && !same) ? AFTER : BEFORE;
    plan_catching_up(sim, path, behind, is_kept, &list);
    return list.count;
}
