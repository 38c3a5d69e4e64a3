/* Function pointers whose targets take the same arguments but leave different numbers of results.
 *
 * Nothing at the call says how many results it wants. But in solc's code each function returns to
 * its return address, and the wrong number of results shifts the stack so that it does not. So the
 * code after each call that solc makes through a pointer is explored in doubt, and a jump to a word
 * that is no return address refutes the last such call, for the stack that it left. The right
 * target is never refuted. A wrong one may survive, which only costs a copy of the code after it.
 *
 * A function that makes such a call, and is itself only called through pointers, does not show how
 * many arguments it takes. It gets a variant for each number that a call suggests, in doubt too. */
#include "lift/explorer.h"

bool is_doubted(struct explorer *explorer, const struct node *call)
{
    const struct routine *first = explorer->pointer_target;

    if (!is_arm_of_call(explorer, call) ||
        (call->source != NULL && !segment_at(explorer, call->source->segment)->masked))
        return false;
    explorer->arities_differ |= call->source == NULL;
    if (call->callee != NULL && call->callee->returns) {
        if (first == NULL)
            explorer->pointer_target = first = call->callee;
        explorer->arities_differ |= first->exit_height != call->callee->exit_height ||
                                    first->return_depth != call->callee->return_depth;
    }
    return explorer->strategy == STRATEGY_DOUBTING;
}

/* Stands for a label being reached with a stack, and is the same in every round. */
static uint64_t situation(const struct routine *routine, uint32_t label, struct stack stack)
{
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, routine->segment), label), routine->id == 0);

    hash = hash_mix(hash_mix(hash, routine->return_depth), (uint32_t)stack.height);
    for (const struct cell *cell = stack.top; cell != NULL; cell = cell->below)
        hash = hash_mix(hash, (uint64_t)(uint32_t)cell->position << 32 | cell->token);
    return hash;
}

/* A doubtful path must not be the one to find a routine's return address. Where no caller shows
 * it beyond doubt, the next round tries variants, and the one after copies the routine. */
static bool settle_return_depth(struct explorer *explorer, const struct node *call)
{
    struct routine *routine = call->routine;

    if (routine == explorer->start || routine->return_depth != NO_ID)
        return true;
    if (!routine->likely_follows || (call->source != NULL && !routine->likely_topmost)) {
        if (explorer->lore[routine->segment].varies &&
            !explorer->sightings[routine->segment].varied)
            demote(explorer, routine);
        explorer->sightings[routine->segment].varied |= !explorer->lore[routine->segment].varies;
        explorer->lore[routine->segment].varies = explorer->again = true;
        return false;
    }
    note_steering(explorer, routine, REF_ENTRY | routine->likely_depth);
    return true;
}

bool admit_doubted(struct explorer *explorer, struct node *call, uint32_t label, struct stack after)
{
    const bool abandoned = call->doubt != NULL && call->doubt->refuted;

    if (!abandoned && settle_return_depth(explorer, call)) {
        call->situation = situation(call->routine, label, after);
        if (table_get(&explorer->refuted, call->situation) == NO_ID) {
            explorer->doubt = call;
            return true;
        }
    }
    call->kind = NODE_INVALID;
    explorer->narrowed = call;
    return false;
}

uint32_t choose_variant(struct explorer *explorer, const struct node *arm, uint32_t depth)
{
    struct segments *segments = explorer->segments;
    const uint64_t key = (uint64_t)arm->target << 32 | depth;
    uint32_t variant = table_get(&explorer->variants, key);

    if (!explorer->lore[arm->target].varies || !is_doubted(explorer, arm))
        return arm->target;
    if (variant == NO_ID && segments->all.count < explorer->segment_limit) {
        variant = segments->all.count++;
        segments->all.at[variant] = segments->all.at[arm->target];
        segments->all.at[variant].return_depth = depth;
        explorer->lore[variant] = (struct lore){.return_depth = depth};
        table_set(segments->program->arena, &explorer->variants, key, variant);
    }
    return variant != NO_ID && !explorer->lore[variant].irregular ? variant : arm->target;
}

bool admit_routine(struct explorer *explorer, struct routine *routine)
{
    const struct segment *segment = segment_at(explorer, routine->segment);

    return segment->return_depth == NO_ID ||
           admit_doubted(explorer, routine->root, segment->label, routine->root->out);
}

bool blame_doubt(struct explorer *explorer)
{
    struct node *call = explorer->doubt;

    if (call == NULL)
        return false;
    if (!call->refuted)
        VEC_PUSH(explorer->arena, &explorer->refutations, call->situation);
    call->refuted = true;
    return true;
}

/* Where all targets agree, the fault lies with the code, which cannot be solc's. */
bool keep_refutations(struct explorer *explorer)
{
    if (!explorer->arities_differ)
        return false;
    VEC_EACH (each, &explorer->refutations)
        table_set(explorer->segments->program->arena, &explorer->refuted, *each, 0);
    return explorer->refutations.count > 0;
}
