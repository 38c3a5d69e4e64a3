/* Runs paths. The guide says where to wait, which side to fork, and what a value may equal; each
 * choice that it has is sound, and each equation is shown before it is used. */
#include "prove/guess/guide.h"
#include "support/text.h"

enum {
    FUEL_PER_INSTRUCTION = 200,
    LEAST_FUEL = 10000,
    MOST_DOUBTED_FACTS = 12
};

term current_value(struct simulation *sim, enum side side, value_id value)
{
    const struct walk *walk = sim->walk;

    if (ir_is_constant(value))
        return value == NO_ID ? NULL : constant_term(sim, sim->fn[side]->program, value);
    return value < sim->fn[side]->instrs.count && walk->stamps[side][value] == walk->stamp
               ? walk->values[side][value]
               : NULL;
}

void set_value(struct simulation *sim, enum side side, value_id value, term known)
{
    sim->walk->values[side][value] = known;
    sim->walk->stamps[side][value] = sim->walk->stamp;
}

const id_vec *kept_values(struct simulation *sim, enum side side, struct point at)
{
    struct walk *walk = sim->walk;
    const uint64_t key = (uint64_t)at.block << 32 | at.index;
    const uint32_t known = table_get(&walk->live_index[side], key);

    if (known != NO_ID)
        return walk->live_lists.at[known];
    id_vec *live = ARENA_NEW(sim->arena, id_vec, 1);

    *live = guide_live(sim, side, at);
    table_add(sim->arena, &walk->live_index[side], key, walk->live_lists.count);
    VEC_PUSH(sim->arena, &walk->live_lists, live);
    return live;
}

/* A value that the guide leaves out has no term when the path goes on. */
void save_values(struct simulation *sim, struct path *path)
{
    const id_vec *live[SIDES] = {kept_values(sim, BEFORE, path->at[BEFORE]),
                                 kept_values(sim, AFTER, path->at[AFTER])};
    term *next = arena_reserve(sim->arena, live[BEFORE]->count + live[AFTER]->count, sizeof(term));

    path->values = next;
    for (unsigned side = 0; side < SIDES; side++)
        VEC_EACH (value, live[side])
            *next++ = current_value(sim, side, *value);
}

void load_values(struct simulation *sim, const struct path *path)
{
    const term *next = path->values;

    sim->walk->stamp++;
    for (unsigned side = 0; side < SIDES; side++) {
        const id_vec *live = kept_values(sim, side, path->at[side]);

        VEC_EACH (value, live)
            set_value(sim, side, *value, *next++);
    }
}

/* Goes on with the term that the guide offers, where that is the same word. */
static term adopt(struct simulation *sim, const struct path *path, term own, term other)
{
    return other != NULL && path_equates(sim, path, own, other, EFFORT_FULL) ? other : own;
}

static value_id next_value(const struct simulation *sim, const struct path *path, enum side side)
{
    return ir_listed(ir_block(sim->fn[side], path->at[side].block), path->at[side].index);
}

/* Its operands hold until the side's next action. */
static bool next_action(struct simulation *sim, const struct path *path, enum side side,
                        struct action *action)
{
    const value_id id = next_value(sim, path, side);
    const struct instr *instr = ir_instr(sim->fn[side], id);
    const bool is_listed =
        instr->op == IR_CALL || instr->op == IR_LEAVE || instr->op == ITEM_VERBATIM;
    term_vec *args = &sim->walk->operands[side];

    if (instr->location != NO_ID)
        sim->location = instr->location;
    if (instr->op == IR_RESULT || (!is_listed && instr->arg_count != op_table[instr->op].inputs))
        return give_up(sim, "an instruction is malformed");
    VEC_RESERVE(sim->arena, args, instr->arg_count);
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const term operand = current_value(sim, side, instr->args[i]);

        if (operand == NULL)
            return give_up(sim, "a value is used where it has none");
        args->at[i] = seen_bits(sim, instr->op, i, operand);
        if (side == BEFORE && !op_is_pure(instr->op))
            args->at[i] = adopt(sim, path, args->at[i], guide_operand(sim, id, i));
    }
    *action = (struct action){sim->fn[side], id, instr, args->at};
    return true;
}

static bool take_edge(struct simulation *sim, struct path *path, enum side side, uint32_t succ)
{
    const struct function *fn = sim->fn[side];
    const id_vec *succs = &ir_block(fn, path->at[side].block)->succs;
    term_vec *incoming = &sim->walk->operands[side];

    if (succ >= succs->count)
        return give_up(sim, "an edge is missing");
    const struct block *to = ir_block(fn, succs->at[succ]);
    const uint32_t edge = to->phis.count > 0 ? id_vec_find(&to->preds, path->at[side].block) : 0;

    VEC_RESERVE(sim->arena, incoming, to->phis.count);
    for (uint32_t i = 0; i < to->phis.count; i++) {
        const struct instr *phi = ir_instr(fn, to->phis.at[i]);

        incoming->at[i] = edge < phi->arg_count ? current_value(sim, side, phi->args[edge]) : NULL;
    }
    for (uint32_t i = 0; i < to->phis.count; i++)
        set_value(sim, side, to->phis.at[i], incoming->at[i]);
    path->at[side] = (struct point){succs->at[succ], 0};
    path->moved[side] = true;
    path->waits[side] = guide_waits(sim, side, succs->at[succ]);
    path->has_joined |= to->preds.count > 1;
    return true;
}

static void adopt_phis(struct simulation *sim, const struct path *path, enum side side)
{
    VEC_EACH (phi, &ir_block(sim->fn[side], path->at[side].block)->phis) {
        const term own = current_value(sim, side, *phi);

        if (own != NULL)
            set_value(sim, side, *phi, adopt(sim, path, own, guide_phi(sim, path, side, *phi)));
    }
}

/* Whether an event may run on one side alone: it then gives any results, and does nothing else. */
static bool is_idle(const struct simulation *sim, const struct instr *instr)
{
    if (instr->op != IR_CALL)
        return instr->op == OP_GAS;
    const struct effects effects = callee_effects(sim, BEFORE, instr->aux);

    return effects.harmless && !(sim->reads_msize && (effects.reads & STATE_MEMORY) != 0);
}

void pass_event(struct simulation *sim, struct path *path, enum side side, const term_vec *results)
{
    const value_id event = next_value(sim, path, side);

    if (!ir_has_results(ir_op(sim->fn[side], event)))
        set_value(sim, side, event, results->at[0]);
    for (;;) {
        path->at[side].index++;
        const value_id value = next_value(sim, path, side);
        const struct instr *instr = ir_instr(sim->fn[side], value);

        if (instr->op != IR_RESULT || instr->args[0] != event)
            return;
        set_value(sim, side, value, instr->aux < results->count ? results->at[instr->aux] : NULL);
    }
}

/* Any words that an event may give. */
static term_vec any_results(struct simulation *sim, const struct instr *event)
{
    term_vec results = {0};

    if (event->op == IR_CALL)
        return new_variables(
            sim->step, version_function(sim->step->versions[BEFORE], event->aux)->result_count);
    if (event->op == ITEM_VERBATIM)
        return new_variables(sim->step, ir_result_count(sim->fn[BEFORE], event));
    VEC_PUSH(sim->arena, &results,
             term_variable(sim->terms, word_mask(result_bits(sim, event->op))));
    return results;
}

static void skip_event(struct simulation *sim, struct path *path, const struct instr *event)
{
    const term_vec results = any_results(sim, event);

    pass_event(sim, path, BEFORE, &results);
}

static bool execute(struct simulation *sim, struct path *path, enum side side)
{
    struct action action;
    term result = NULL;

    if (!next_action(sim, path, side, &action))
        return false;
    const enum op op = action.instr->op;
    if (op == IR_COPY)
        result = action.args[0];
    else if (op_is_pure(op))
        result = pure_term(sim, op, action.args);
    else if (op != IR_MARK && (op_table[op].reads | op_table[op].writes) == 0)
        return give_up(sim, "an operation has no meaning");
    else if (op != IR_MARK && !sim->theory->execute(sim, path, side, &action, &result))
        return false;
    if (result != NULL && guide_closes(sim, action.id, result))
        result = term_close(sim->terms, result);
    if (side == BEFORE && result != NULL)
        result = adopt(sim, path, result, guide_result(sim, action.id));
    const term remark = result != NULL ? guide_remark(sim, path, action.id, result) : NULL;
    if (remark != NULL && solver_shows(sim->solver, sim->terms, path->facts, remark, EFFORT_FULL))
        path->facts = fact_add(sim->terms, path->facts, remark);
    if (op == OP_EXP && result != NULL)
        note_power(sim, path, side, result);
    set_value(sim, side, action.id, result);
    path->at[side].index++;
    return true;
}

static bool is_branch(enum op op)
{
    return op == IR_BRANCH || op == IR_TABLE;
}

/* Runs one side up to a join at which it waits, a branch or an event. */
static bool advance(struct simulation *sim, struct path *path, enum side side)
{
    for (;;) {
        const value_id id = next_value(sim, path, side);
        const struct instr *instr = ir_instr(sim->fn[side], id);

        if (sim->walk->fuel == 0)
            return give_up(sim, "there are too many paths");
        sim->walk->fuel--;
        if (path->at[side].index == 0)
            adopt_phis(sim, path, side);
        if (path->waits[side] || is_branch(instr->op))
            return true;
        if (side == BEFORE && is_event(instr->op) && is_idle(sim, instr) && guide_skips(sim, id))
            skip_event(sim, path, instr);
        else if (is_event(instr->op))
            return true;
        else if (!(instr->op == IR_GOTO ? take_edge(sim, path, side, 0) : execute(sim, path, side)))
            return false;
    }
}

static uint32_t succ_count(const struct simulation *sim, const struct path *path, enum side side)
{
    return ir_op(sim->fn[side], next_value(sim, path, side)) == IR_BRANCH
               ? 2
               : ir_block(sim->fn[side], path->at[side].block)->succs.count;
}

/* The truth on which a branch takes one of its successors. */
static term condition(struct simulation *sim, const struct action *branch, uint32_t succ)
{
    if (branch->instr->op == IR_TABLE) {
        const uint64_t stride =
            table_stride(ir_block(branch->fn, branch->instr->block)->succs.count);

        return term_binary(sim->terms, OP_EQ, branch->args[0],
                           term_small(sim->terms, succ * stride));
    }
    return succ == 0 ? term_truth(sim->terms, branch->args[0])
                     : term_not(sim->terms, branch->args[0]);
}

static void add_pending(struct simulation *sim, const struct path *path, term truth,
                        uint32_t before, uint32_t after)
{
    struct pending pending = {*path, {before, after}};

    pending.path.facts = fact_add(sim->terms, path->facts, truth);
    if (!term_is(truth, 0) && !fact_is_listed(path->facts, term_not(sim->terms, truth)))
        VEC_PUSH(sim->arena, &sim->walk->pending, pending);
}

/* The branches are known to go together. A table's operand was shown in range when it was made. */
static bool fork_both(struct simulation *sim, struct path *path, enum meeting meeting)
{
    struct action branch;

    if (!next_action(sim, path, AFTER, &branch))
        return false;
    save_values(sim, path);
    for (uint32_t i = 0; i < succ_count(sim, path, AFTER); i++)
        add_pending(sim, path, condition(sim, &branch, i),
                    meeting == AT_OPPOSITE_BRANCHES ? 1 - i : i, i);
    return true;
}

static bool is_in_table(struct simulation *sim, const struct path *path, term index, uint32_t count)
{
    struct terms *terms = sim->terms;
    const term end = term_small(terms, (uint64_t)count * table_stride(count));
    const term excess = term_binary(terms, OP_MOD, index, term_small(terms, table_stride(count)));

    return path_shows(sim, path, term_binary(terms, OP_LT, index, end), EFFORT_FULL) &&
           path_shows(sim, path, term_not(terms, excess), EFFORT_FULL);
}

static bool fork_alone(struct simulation *sim, struct path *path, enum side side,
                       const struct action *branch)
{
    const uint32_t count = succ_count(sim, path, side);

    /* Each fork lengthens the facts, and one side alone may go round a loop. */
    sim->walk->fuel -= MIN_OF(sim->walk->fuel, facts_count(path->facts));
    save_values(sim, path);
    path->forked[side] = true;
    for (uint32_t i = 0; i < count; i++) {
        const term truth = condition(sim, branch, i);

        if (!word_is(bounds_of(sim->terms, path->facts, truth).most, 0))
            add_pending(sim, path, truth, side == BEFORE ? i : NO_ID, side == AFTER ? i : NO_ID);
    }
    return branch->instr->op == IR_BRANCH || is_in_table(sim, path, branch->args[0], count) ||
           give_up(sim, "the index of a table may be out of range");
}

/* The only successor that a branch can take, or NO_ID. */
static uint32_t decide(struct simulation *sim, const struct path *path, enum side side,
                       const struct action *branch, enum effort effort)
{
    const uint32_t count = succ_count(sim, path, side);
    const uint32_t likely = guide_successor(sim, side, path->at[side].block);
    const uint32_t plain =
        effort > EFFORT_GLANCE ? decide(sim, path, side, branch, EFFORT_GLANCE) : NO_ID;

    if (plain != NO_ID) /* on a path that no run takes, more effort shows anything */
        return plain;
    for (uint32_t i = 0; i < count && (count == 2 || effort == EFFORT_GLANCE); i++) {
        const uint32_t succ = (likely + i) % count;

        if (path_shows(sim, path, condition(sim, branch, succ), effort))
            return succ;
    }
    return NO_ID;
}

static bool go_together(struct simulation *sim, const struct path *path,
                        const struct action branches[SIDES], enum meeting meeting,
                        enum effort effort)
{
    const enum op op = branches[BEFORE].instr->op;

    if (op != branches[AFTER].instr->op ||
        succ_count(sim, path, BEFORE) != succ_count(sim, path, AFTER))
        return false;
    if (op == IR_TABLE)
        return meeting == AT_BRANCHES &&
               path_equates(sim, path, branches[BEFORE].args[0], branches[AFTER].args[0], effort);
    const term before = condition(sim, &branches[BEFORE], meeting == AT_OPPOSITE_BRANCHES);
    const term after = condition(sim, &branches[AFTER], 0);
    return effort == EFFORT_GLANCE ? before == after
                                   : path_equates(sim, path, before, after, effort);
}

/* A side that has forked alone may have gone where no run goes. */
static bool is_infeasible(struct simulation *sim, const struct path *path, enum effort effort)
{
    const uint32_t settled = path->from != NULL ? facts_count(path->from->path.facts) : 0;
    const uint32_t count = facts_count(path->facts) - settled;
    const struct fact *fact = path->facts;

    if (facts_clash(sim->terms, path->facts, MIN_OF(count, MOST_DOUBTED_FACTS)))
        return true;
    for (uint32_t i = 0; i < MIN_OF(count, effort == EFFORT_FULL ? MOST_DOUBTED_FACTS : 1); i++) {
        if (solver_shows(sim->solver, sim->terms, fact->older, term_not(sim->terms, fact->truth),
                         effort))
            return true;
        fact = fact->older;
    }
    return false;
}

enum outcome {
    LOST,
    ENDED, /* the path is done with, or is left to others that are pending */
    GOES_ON,
    DECLINED
};

static enum outcome try_move(struct simulation *sim, struct path *path,
                             const struct action actions[SIDES], struct move move)
{
    const bool is_there[SIDES] = {is_branch(actions[BEFORE].instr->op) && !path->waits[BEFORE],
                                  is_branch(actions[AFTER].instr->op) && !path->waits[AFTER]};

    if (move.kind == MOVE_PASS) {
        path->waits[move.side] = false;
        return GOES_ON;
    }
    if (move.kind == MOVE_ABANDON)
        return is_infeasible(sim, path, move.effort) ? ENDED : DECLINED;
    if (!is_there[move.side] || (move.kind == MOVE_TOGETHER && !is_there[!move.side]))
        return DECLINED;
    if (move.kind == MOVE_FORK)
        return fork_alone(sim, path, move.side, &actions[move.side]) ? ENDED : LOST;
    if (move.kind == MOVE_DECIDE) {
        const uint32_t succ = decide(sim, path, move.side, &actions[move.side], move.effort);

        return succ == NO_ID ? DECLINED : take_edge(sim, path, move.side, succ) ? GOES_ON : LOST;
    }
    if (move.meeting == AT_JOINS || !go_together(sim, path, actions, move.meeting, move.effort))
        return DECLINED;
    return (path->has_joined ? arrive : fork_both)(sim, path, move.meeting) ? ENDED : LOST;
}

/* All but their operands and callees. The checker holds the output to the height of a recursion,
 * and to the slots that an overrun may have spoilt, so neither may be made laxer. */
static bool are_alike(const struct simulation *sim, const struct action actions[SIDES])
{
    const struct instr *before = actions[BEFORE].instr;
    const struct instr *after = actions[AFTER].instr;

    if (before->op != after->op || (before->flags & ~after->flags & INSTR_OVERRUNS) != 0)
        return false;
    if (before->op == IR_CALL || before->op == IR_LEAVE)
        return before->op == IR_LEAVE || after->height <= before->height ||
               callee_effects(sim, BEFORE, before->aux).is_shallow ||
               actions[BEFORE].fn->program->source.has_no_heights;
    return before->arg_count == after->arg_count &&
           (before->op <= UINT8_MAX || before->aux == after->aux) &&
           (before->op != ITEM_VERBATIM ||
            blob_equal(actions[BEFORE].fn->program->source.verbatims.at[before->aux].bytes,
                       actions[AFTER].fn->program->source.verbatims.at[after->aux].bytes));
}

static enum outcome match_events(struct simulation *sim, struct path *path,
                                 const struct action actions[SIDES])
{
    const struct instr *before = actions[BEFORE].instr;
    const struct instr *after = actions[AFTER].instr;
    const enum op op = before->op;

    if (op == OP_RETURN && after->op == OP_STOP && term_is(actions[BEFORE].args[1], 0))
        return match_events(sim, path, (struct action[]){actions[AFTER], actions[AFTER]});
    if (!are_alike(sim, actions)) {
        (void)give_up(sim, "another effect comes next");
        return LOST;
    }
    if (!sim->theory->match(sim, path, actions))
        return LOST;
    if (op == IR_LEAVE)
        return match_returns(sim, path, actions) ? ENDED : LOST;
    if (op == IR_CALL) {
        if (!match_calls(sim, path, actions))
            return LOST;
        if (sim->theory->returned != NULL)
            sim->theory->returned(sim, path, &actions[BEFORE]);
        return callee_effects(sim, BEFORE, before->aux).returns &&
                       callee_effects(sim, AFTER, after->aux).returns
                   ? GOES_ON
                   : ENDED;
    }
    if (op_is_terminator(op))
        return ENDED;
    const term_vec results = any_results(sim, before);
    for (unsigned side = 0; side < SIDES; side++)
        pass_event(sim, path, side, &results);
    if (sim->theory->returned != NULL)
        sim->theory->returned(sim, path, &actions[BEFORE]);
    return GOES_ON;
}

/* Both sides have stopped. */
static enum outcome resolve(struct simulation *sim, struct path *path)
{
    struct action actions[SIDES];
    struct move moves[MOST_MOVES];
    bool at_events = true;

    if (path->waits[BEFORE] && path->waits[AFTER] && guide_meets(sim, path->at))
        return arrive(sim, path, AT_JOINS) ? ENDED : LOST;
    for (unsigned side = SIDES; side-- > 0;) {
        const value_id id = next_value(sim, path, side);

        actions[side] = (struct action){sim->fn[side], id, ir_instr(sim->fn[side], id),
                                        sim->walk->operands[side].at};
        at_events &= !path->waits[side] && is_event(actions[side].instr->op);
    }
    for (unsigned side = SIDES; side-- > 0;)
        if ((at_events || (!path->waits[side] && is_branch(actions[side].instr->op))) &&
            !next_action(sim, path, side, &actions[side]))
            return LOST;
    if (at_events)
        return match_events(sim, path, actions);

    struct leap leap;
    if (guide_leap(sim, path, &leap))
        return leap_over_trips(sim, path, &leap) ? GOES_ON : LOST;

    const uint32_t count = guide_moves(sim, path, moves);
    for (uint32_t i = 0; i < count; i++) {
        const enum outcome outcome = try_move(sim, path, actions, moves[i]);

        if (outcome != DECLINED)
            return outcome;
    }
    (void)give_up(sim, "a branch may go another way");
    return LOST;
}

static bool run(struct simulation *sim, struct path *path)
{
    enum outcome outcome = GOES_ON;

    while (outcome == GOES_ON)
        outcome =
            advance(sim, path, AFTER) && advance(sim, path, BEFORE) ? resolve(sim, path) : LOST;
    return outcome == ENDED || (sim->step->is_thorough && is_infeasible(sim, path, EFFORT_FULL));
}

static bool run_pending(struct simulation *sim)
{
    while (sim->walk->pending.count > 0) {
        struct pending next = VEC_POP(&sim->walk->pending);

        load_values(sim, &next.path);
        for (unsigned side = 0; side < SIDES; side++)
            if (next.succ[side] != NO_ID && !take_edge(sim, &next.path, side, next.succ[side]))
                return false;
        if (!run(sim, &next.path))
            return false;
    }
    return true;
}

bool simulate(struct simulation *sim)
{
    struct walk *walk = sim->walk = ARENA_NEW(sim->arena, struct walk, 1);
    struct path path = {0};

    walk->stamp = 1;
    walk->fuel = LEAST_FUEL;
    for (unsigned side = 0; side < SIDES; side++) {
        const struct function *fn = sim->fn[side];

        walk->values[side] = arena_reserve(sim->arena, fn->instrs.count, sizeof(term));
        walk->stamps[side] = ARENA_NEW(sim->arena, uint32_t, fn->instrs.count);
        walk->fuel += (uint64_t)FUEL_PER_INSTRUCTION * fn->instrs.count;
        path.at[side].block = fn->entry;
    }
    if (!enter_contract(sim, &path))
        return false;
    sim->theory->start(sim, &path);
    if (!run(sim, &path) || !run_pending(sim))
        return false;
    for (const struct node *node; (node = next_node(sim)) != NULL;) {
        path = node->path;
        if (!(node->meeting == AT_JOINS ? run(sim, &path) : fork_both(sim, &path, node->meeting)) ||
            !run_pending(sim))
            return false;
    }
    return (!sim->is_lost || give_up(sim, "memory cannot be followed")) && cycles_move_both(sim) &&
           powers_stay(sim);
}
