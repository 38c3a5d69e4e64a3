#include "map/mentions.h"

#include "map/model.h"

enum {
    MAX_RELATED = 32 /* values across phis that are asked for a name */
};

static void add_clue(struct clue_search *search, enum debug_kind kind, uint32_t location,
                     bool indirect)
{
    const struct source_info *source = &search->program->source;
    const struct debug_name *named = source->debug_names.at;
    const uint32_t count = count_up_to(named, source->debug_names.count, sizeof *named, location);
    struct clue clue = {ir_location(search->program, location).range, kind, indirect, NULL,
                        NO_RANGE};

    if (count > 0 && named[count - 1].location == location) {
        clue.name = named[count - 1].name;
        clue.declaration = named[count - 1].declaration;
    }
    if (clue.range.source >= 0)
        VEC_PUSH(search->arena, &search->clues, clue);
}

static void add_mentions(struct clue_search *search, uint32_t root, bool indirect)
{
    VEC_PUSH(search->arena, &search->waiting, root);
    while (search->waiting.count > 0) {
        const uint32_t index = VEC_POP(&search->waiting);

        if (index == NO_ID || search->seen[index] == search->round)
            continue;

        const struct debug_value *mention = &search->program->debug_values.at[index];

        search->seen[index] = search->round;
        if (mention->kind != DEBUG_UNION) {
            add_clue(search, mention->kind, mention->location, indirect);
        } else {
            VEC_PUSH(search->arena, &search->waiting, mention->right);
            VEC_PUSH(search->arena, &search->waiting, mention->left);
        }
    }
}

static void note_join(const struct function *fn, value_id *joins, value_id user)
{
    const struct instr *instr = ir_instr(fn, user);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!ir_is_constant(instr->args[i]) && joins[instr->args[i]] == NO_ID)
            joins[instr->args[i]] = user;
}

static const value_id *joins_of(struct clue_search *search, const struct function *fn)
{
    if (search->joins[fn->id] != NULL)
        return search->joins[fn->id];

    value_id *joins = arena_filled(search->arena, fn->instrs.count, NO_ID);

    VEC_EACH (block, &fn->order) {
        VEC_EACH (phi, &ir_block(fn, *block)->phis)
            note_join(fn, joins, *phi);
        if (ir_terminator(fn, *block)->op == IR_LEAVE)
            note_join(fn, joins, ir_block(fn, *block)->terminator);
    }
    search->joins[fn->id] = joins;
    return joins;
}

static void relate(struct clue_search *search, value_id value)
{
    if (!ir_is_constant(value) && search->related.count < MAX_RELATED &&
        id_vec_find(&search->related, value) == NO_ID)
        VEC_PUSH(search->arena, &search->related, value);
}

void start_clue_search(struct clue_search *search, const struct program *program,
                       struct arena *arena)
{
    *search = (struct clue_search){
        .program = program,
        .arena = arena,
        .seen = ARENA_NEW(arena, uint32_t, program->debug_values.count),
        .round = 1,
        .joins = ARENA_NEW(arena, value_id *, program->functions.count),
    };
}

/* A variable that a tuple assigns is first mentioned at a phi that it flows into. Returns whether
 * the value flows out of the function with no mention on the way. */
static bool add_later_joins(struct clue_search *search, const struct function *fn, value_id value)
{
    const uint32_t before = search->clues.count;

    for (uint32_t i = 0; i < MAX_RELATED && search->clues.count == before; i++) {
        value = joins_of(search, fn)[value];
        if (value == NO_ID || ir_op(fn, value) == IR_LEAVE)
            return value != NO_ID;
        add_mentions(search, ir_instr(fn, value)->debug, true);
    }
    return false;
}

/* A return variable that is assigned on several paths is never mentioned at its phi. */
static void add_assignments(struct clue_search *search, const struct function *fn, value_id value)
{
    uint32_t kept = search->clues.count;

    search->related.count = 0;
    relate(search, value);
    for (uint32_t i = 0; i < search->related.count; i++) {
        const struct instr *instr = ir_instr(fn, search->related.at[i]);

        add_mentions(search, instr->debug, true);
        for (uint32_t k = 0; instr->op == IR_PHI && k < instr->arg_count; k++)
            relate(search, instr->args[k]);
    }
    for (uint32_t i = kept; i < search->clues.count; i++)
        if (search->clues.at[i].kind == DEBUG_WRITE)
            search->clues.at[kept++] = search->clues.at[i];
    search->clues.count = kept;
}

void add_clues(struct clue_search *search, const struct function *fn, value_id value)
{
    const uint32_t before = search->clues.count;
    bool read = false;

    if (ir_is_constant(value))
        return;
    add_mentions(search, ir_instr(fn, value)->debug, false);
    while (ir_op(fn, value) == IR_COPY && !ir_is_constant(ir_instr(fn, value)->args[0])) {
        value = ir_instr(fn, value)->args[0];
        add_mentions(search, ir_instr(fn, value)->debug, false);
    }
    for (uint32_t i = before; i < search->clues.count; i++)
        read = read || search->clues.at[i].kind == DEBUG_READ;
    if (!read && add_later_joins(search, fn, value))
        add_assignments(search, fn, value);
    /* A copy of a state variable or an immutable is loaded under the range of its identifier. */
    if (search->clues.count == before)
        add_clue(search, DEBUG_READ, ir_instr(fn, value)->location, true);
}

clue_vec take_clues(struct clue_search *search, struct arena *arena)
{
    const uint32_t count = search->clues.count;

    VEC_EACH (clue, &search->clues)
        if (clue->name != NULL)
            clue->name = arena_printf(arena, "%s", clue->name);
    search->clues.count = 0;
    search->round++;
    if (count == 0)
        return (clue_vec){0};
    return (clue_vec){arena_copy(arena, search->clues.at, count, sizeof(struct clue)), count,
                      count};
}
