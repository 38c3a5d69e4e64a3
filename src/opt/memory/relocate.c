/* Adding K to an address is right unless the sum wraps, so an address needs only to be well below
 * 2^256 to count as small. Most are proved so by an earlier write, which would have run out of gas
 * had its address been large. A read proves nothing, since it may be dropped or put off. The
 * analysis of ranges carries such proofs down the dominator tree, and from callers to callees. */
#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "analysis/range/analysis.h"
#include "evm/memory_use.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    SMALL_BITS = 255, /* K can be added to a number of this many bits */
    WRAP_SHIFT = 128,
    ARGUMENT_BITS = 128, /* no argument is taken to be known smaller */
    MAX_OFFSET_BITS = 32,
    MAX_SUM_DEPTH = 3,
    MAX_LOOK_AHEAD = 48
};

/* What the walk has learnt of a value. */
struct address {
    uint32_t other_uses; /* as anything but an address to relocate */
    uint32_t first_site; /* an index into `sites`, or NO_ID */
    bool large;          /* some site may see it large */
    bool scattered;      /* its first site does not dominate all the others */
    value_id moved;      /* the relocated value that all its sites share, or NO_ID */
};

/* An operand to relocate. */
struct site {
    value_id user;
    uint32_t operand;
    bool small;
    uint32_t slack; /* an access this far below is sure to follow, so that address is checked */
};

struct relocation {
    struct program *program;
    struct relocation_counts counts;
    struct range_summary *summaries; /* by function: the arguments of the calls seen so far */

    struct function *fn;
    struct range_analysis analysis;
    struct address *addresses; /* by value, for those that there were at the start */
    VEC(struct site) sites;    /* in the order of the walk */
    uint32_t next_site;
};

static bool adds_to_heap_or_number(const struct program *program, value_id value)
{
    return ir_is_constant(value) && (ir_constant_of(program, value)->kind == CONSTANT_NUMBER ||
                                     ir_constant_of(program, value)->kind == CONSTANT_HEAP_SHIFT);
}

/* Splits off a small constant summand, and returns the rest. */
static value_id split_offset(const struct function *fn, value_id value, uint32_t *offset)
{
    *offset = 0;
    for (uint32_t i = 0; i < 2 && ir_op(fn, value) == OP_ADD; i++) {
        const value_id *args = ir_instr(fn, value)->args;
        const word *number = ir_number_of(fn->program, args[i]);

        if (number != NULL && word_bit_length(*number) <= MAX_OFFSET_BITS) {
            *offset = (uint32_t)word_clamp(*number);
            return args[1 - i];
        }
    }
    return value;
}

/* Records what follows once the access at a site has succeeded. */
static void note_paid(struct range_analysis *analysis, const struct site *site)
{
    uint32_t offset;
    const value_id address = ir_arg(analysis->fn, site->user, site->operand);
    const value_id base = split_offset(analysis->fn, address, &offset);
    const word least = word_negate(word_of(offset - site->slack));
    const struct range paid = range_between(least, word_mask(MEMORY_BITS));

    assume_range(analysis, base, &paid);
}

static bool is_never_empty(const struct function *fn, const struct instr *instr,
                           const struct memory_use *use)
{
    if (use->length == 0)
        return use->size != 0;
    const word *length = ir_number_of(fn->program, instr->args[use->length]);
    return length != NULL && !word_is(*length, 0);
}

/* How far below an operand's address the block is sure to go on to touch the same base. */
static uint32_t find_slack(const struct function *fn, const struct block *block, uint32_t index,
                           uint32_t operand)
{
    uint32_t offset;
    const value_id base =
        split_offset(fn, ir_instr(fn, ir_listed(block, index))->args[operand], &offset);
    const uint32_t end = MIN_OF(index + MAX_LOOK_AHEAD, block->body.count);
    uint32_t least = offset;

    if (fn->program->settings->level == LEVEL_O0 || !may_extend_live_ranges(fn, GROW_ANYWHERE))
        return 0;
    for (; index <= end && least != 0 && ir_op(fn, ir_listed(block, index)) != IR_CALL; index++) {
        const struct instr *instr = ir_instr(fn, ir_listed(block, index));
        uint32_t later;

        MEMORY_USE_EACH (use, instr->op)
            if (is_never_empty(fn, instr, use) &&
                split_offset(fn, instr->args[use->address], &later) == base)
                least = MIN_OF(least, later);
    }
    return offset - least;
}

static void add_site(struct relocation *state, value_id user, uint32_t operand, uint32_t slack)
{
    const struct instr *instr = ir_instr(state->fn, user);
    const value_id value = instr->args[operand];
    const struct range range = known_range(&state->analysis, value);
    const bool small = word_bit_length(range_most(&range)) <= SMALL_BITS;

    if (!ir_is_constant(value)) {
        struct address *address = &state->addresses[value];

        address->other_uses--;
        address->large |= !small;
        if (address->first_site == NO_ID)
            address->first_site = state->sites.count;
        else if (!dominates(state->fn,
                            ir_instr(state->fn, state->sites.at[address->first_site].user)->block,
                            instr->block))
            address->scattered = true;
    }
    VEC_PUSH(state->program->scratch, &state->sites,
             (struct site){user, operand, small, small ? 0 : slack});
}

static void find_sites(void *context, struct range_analysis *analysis, const struct block *block,
                       uint32_t index)
{
    struct relocation *state = context;
    const value_id value = ir_listed(block, index);
    const struct instr *instr = ir_instr(state->fn, value);

    /* What an operation is sure to touch vouches for its other range, too. */
    MEMORY_USE_EACH (use, instr->op)
        if (is_never_empty(state->fn, instr, use)) {
            add_site(state, value, use->address, find_slack(state->fn, block, index, use->address));
            if (instr_writes(state->fn, instr) & STATE_MEMORY)
                note_paid(analysis, &VEC_LAST(&state->sites));
        }
    MEMORY_USE_EACH (use, instr->op)
        if (!is_never_empty(state->fn, instr, use) &&
            (use->length == 0 || !ir_is_number(state->fn, instr->args[use->length], 0)))
            add_site(state, value, use->address, 0);
}

/* A constant plus K. The guard placement is not in use, so the heap is not shifted. */
static value_id plus_relocation(struct program *program, value_id constant)
{
    return ir_constant(program, CONSTANT_RELOCATION, 0, ir_constant_of(program, constant)->number);
}

/* Adds K to a constant summand of a sum that is used only as an address, if there is one. */
static bool fold_into_sum(const struct relocation *state, value_id sum)
{
    for (unsigned depth = 0; depth < MAX_SUM_DEPTH && ir_op(state->fn, sum) == OP_ADD; depth++) {
        value_id *args = ir_instr(state->fn, sum)->args;
        value_id inner = args[0];

        /* The source's names would no longer be true of it. */
        ir_instr(state->fn, sum)->debug = NO_ID;
        for (uint32_t i = 0; i < 2; i++) {
            if (adds_to_heap_or_number(state->program, args[i])) {
                args[i] = plus_relocation(state->program, args[i]);
                return true;
            }
            if (ir_op(state->fn, args[i]) == OP_ADD)
                inner = args[i];
        }
        if (ir_is_constant(inner) || state->addresses[inner].other_uses != 1 ||
            state->addresses[inner].first_site != NO_ID)
            break;
        sum = inner;
    }
    return false;
}

static value_id append_for(struct function *fn, const struct instr *user, enum op op, value_id a,
                           value_id b)
{
    return append_binary(fn, user->block, op, a, b, user->location);
}

/* The general form is K - ((a >> 128) - a), which needs no swap. */
static value_id append_relocated(struct relocation *state, const struct instr *user,
                                 value_id address, const struct site *site)
{
    struct function *fn = state->fn;
    struct program *program = state->program;
    uint32_t offset;
    const value_id base = split_offset(fn, address, &offset);

    if (site->small) {
        state->counts.small++;
        return append_for(fn, user, OP_ADD, address,
                          plus_relocation(program, ir_small(program, 0)));
    }
    state->counts.general++;
    if (site->slack != 0 && site->slack == offset)
        address = base;
    else if (site->slack != 0)
        address = append_for(fn, user, OP_ADD, base, ir_small(program, offset - site->slack));
    const value_id high = append_for(fn, user, OP_SHR, ir_small(program, WRAP_SHIFT), address);
    return append_for(fn, user, OP_SUB, plus_relocation(program, ir_small(program, site->slack)),
                      append_for(fn, user, OP_SUB, high, address));
}

/* Later sites rely on a write to have checked its whole slack, and the first site may check less.
 */
static bool vouches_for_more(const struct relocation *state, const struct site *site,
                             const struct address *address)
{
    return site->slack > state->sites.at[address->first_site].slack &&
           (instr_writes(state->fn, ir_instr(state->fn, site->user)) & STATE_MEMORY) != 0;
}

/* Returns the relocated value for one site. Where a value is used only as an address, its sites
 * share one, which then lives in its place. */
static value_id relocated(struct relocation *state, const struct site *site)
{
    const struct instr user = *ir_instr(state->fn, site->user);
    const value_id value = user.args[site->operand];

    if (adds_to_heap_or_number(state->program, value)) {
        state->counts.folded++;
        return site->small ? plus_relocation(state->program, value) : value;
    }
    if (ir_is_constant(value) || state->addresses[value].other_uses != 0 ||
        state->program->settings->level == LEVEL_O0)
        return append_relocated(state, &user, value, site);

    struct address *address = &state->addresses[value];
    const bool first = site == &state->sites.at[address->first_site];
    if (first && !address->large && fold_into_sum(state, value))
        address->moved = value;
    if (address->moved != NO_ID && !vouches_for_more(state, site, address)) {
        state->counts.folded++;
        return address->moved;
    }
    const value_id moved = append_relocated(state, &user, value, site);
    const bool may_overlap = ir_instr(state->fn, value)->block != user.block;
    if (first && !address->scattered && (!address->large || !site->small) &&
        (!may_overlap || may_extend_live_ranges(state->fn, GROW_ANYWHERE)))
        address->moved = moved;
    return moved;
}

/* Makes an MSIZE give max(MSIZE, K) - K. */
static void relocate_size(struct function *fn, value_id value)
{
    const struct instr user = *ir_instr(fn, value);
    const value_id shift = ir_constant(fn->program, CONSTANT_RELOCATION, 0, word_of(0));
    const value_id size = ir_append(fn, user.block, OP_MSIZE, 0, NULL, user.location);
    const value_id past = append_for(fn, &user, OP_GT, size, shift);
    const value_id rest = append_for(fn, &user, OP_SUB, size, shift);

    ir_rewrite(fn, value, OP_MUL, 2, (value_id[]){rest, past});
}

static void rewrite_instr(struct relocation *state, value_id value)
{
    while (state->next_site < state->sites.count &&
           state->sites.at[state->next_site].user == value) {
        const struct site *site = &state->sites.at[state->next_site++];
        const value_id address = relocated(state, site);

        ir_instr(state->fn, value)->args[site->operand] = address;
    }
    if (ir_op(state->fn, value) == OP_MSIZE)
        relocate_size(state->fn, value);
}

static void rewrite_block(struct relocation *state, block_id id)
{
    struct function *fn = state->fn;
    const id_vec body = id_vec_copy(state->program->scratch, &ir_block(fn, id)->body);

    ir_block(fn, id)->body.count = 0;
    VEC_EACH (value, &body) {
        rewrite_instr(state, *value);
        VEC_PUSH(state->program->arena, &ir_block(fn, id)->body, *value);
    }
    rewrite_instr(state, ir_block(fn, id)->terminator);
}

/* Keeps only how small an argument is, with room to spare, so that the prover can confirm it. */
static void coarsen_argument(const struct function *fn, uint32_t index, struct range_union *seen)
{
    const unsigned bits = MAX_OF(word_bit_length(range_most(&seen->range)) + 1, ARGUMENT_BITS);

    if (!seen->any)
        return;
    seen->range = range_of_width(MIN_OF(bits, WORD_BITS));
    ir_hint(fn, range_hint(HINT_ARGUMENT, index, &seen->range));
}

static void relocate_function(struct relocation *state, struct function *fn)
{
    struct arena *scratch = state->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const uint32_t *uses = count_uses(fn);

    state->fn = fn;
    state->addresses = arena_reserve(scratch, fn->instrs.count, sizeof *state->addresses);
    state->sites = (__typeof__(state->sites)){0};
    state->next_site = 0;
    for (value_id value = 0; value < fn->instrs.count; value++)
        state->addresses[value] =
            (struct address){uses[value], .first_site = NO_ID, .moved = NO_ID};
    state->summaries[fn->id].has_params = !summary_of(fn)->recursive;
    for (uint32_t i = 0; i < fn->params.count && !summary_of(fn)->recursive; i++)
        coarsen_argument(fn, i, &state->summaries[fn->id].params[i]);
    state->analysis = start_range_analysis(fn, state->summaries);
    analyse_loop_ranges(&state->analysis);
    state->analysis.gathers_arguments = true;
    analyse_ranges(&state->analysis, find_sites, state);
    const block_id *preorder = blocks_by_dominance(fn);
    for (uint32_t i = 0; i < fn->order.count; i++)
        rewrite_block(state, preorder[i]);
    ir_canonicalise(fn);
    arena_release(scratch, mark);
}

/* Its addresses cannot be seen, and so cannot be moved. */
static void refuse_verbatim(const struct function *fn)
{
    const struct unit *unit = fn->program->unit;

    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (ir_op(fn, *each) == ITEM_VERBATIM)
                trap_raise(fn->program->arena->trap, FAULT_INPUT,
                           "%s: %s: the %s code must spill and is not memory-safe, and memory "
                           "cannot be relocated under verbatim; use memoryguard, and no msize",
                           unit->path, unit->contract, unit_kind(unit));
}

/* Rewrites every function with CONSTANT_RELOCATION. The CFG stays as it is. */
static bool relocate(struct program *program)
{
    struct relocation state = {
        .program = program,
        .summaries = ARENA_NEW(program->scratch, struct range_summary, program->functions.count),
    };

    VEC_EACH (id, &program->bottom_up)
        refuse_verbatim(program->functions.at[*id]);
    VEC_EACH (id, &program->bottom_up)
        state.summaries[*id].params = ARENA_NEW(program->scratch, struct range_union,
                                                program->functions.at[*id]->params.count);
    for (uint32_t i = program->bottom_up.count; i-- > 0;)
        relocate_function(&state, program->functions.at[program->bottom_up.at[i]]);
    program->relocation = state.counts;
    return true;
}

const struct pass relocate_pass = {"relocate", .on_program = relocate, .required = true};
