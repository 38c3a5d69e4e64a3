/* The theory for steps on one function that add, drop or move accesses. Each side has its own
 * string for each space. They are the same on entry and at a return, and in between they need to
 * agree only in what an event reads. */
#include "prove/memory.h"

#include "evm/keccak.h"
#include "prove/guess/shapes.h"

enum {
    MOST_HASHED_WORDS = 8
};

struct spaces *edit_spaces(struct simulation *sim, struct path *path)
{
    struct spaces *copy = arena_copy(sim->arena, path->memo, 1, sizeof *copy);

    path->memo = copy;
    return copy;
}

static term any_word(struct simulation *sim)
{
    return term_variable(sim->terms, word_mask(WORD_BITS));
}

static void start(struct simulation *sim, struct path *path)
{
    struct spaces *spaces = ARENA_NEW(sim->arena, struct spaces, 1);
    const term_vec *params = &sim->contract->params[BEFORE];

    plain_theory.start(sim, path);
    if (run_of(sim) == NULL)
        sim->theory_data = ARENA_NEW(sim->arena, struct memory_run, 1);
    struct memory_run *run = run_of(sim);
    run->readings = ARENA_NEW(sim->arena, struct reading, sim->fn[AFTER]->instrs.count);
    sim->is_lost = sim->reads_msize || sim->step->is_whole || sim->step->was_relocated;
    run->footprint.returned = ALL_POINTERS;
    for (unsigned i = 0; i < MOST_OFFSETS; i++)
        run->footprint.results[i] = KIND_OF_NO_WORD;
    if (!run->only_surveys && !sim->is_lost) {
        run->asked = guess_kinds_needed(sim);
        run->given = pointers_given(sim);
    }
    for (unsigned space = 0; space < SPACES; space++)
        run->entry[space] = any_word(sim);

    term *memory = &run->entry[STORE_MEMORY];
    const struct view view = view_of(sim, path, STORE_MEMORY);
    if (starts_unit(sim))
        *memory = start_of(view, TAG_FRESH, 0, NULL).string;
    else if (run->given.free != 0)
        *memory = with_free_pointer(view, *memory, word_of_kind(sim, path, run->given.free));
    for (uint32_t i = 0; i < MIN_OF(params->count, MOST_POINTERS); i++)
        if ((run->given.operands >> i & 1) != 0)
            assume_pointer(sim, path, params->at[i]);
    for (unsigned space = 0; space < SPACES; space++)
        spaces->strings[space][BEFORE] = spaces->strings[space][AFTER] = run->entry[space];
    spaces->unwritten = all_zones(STORE_MEMORY);
    path->memo = spaces;
}

static bool is_alive(struct simulation *sim)
{
    return !sim->is_lost || give_up(sim, "memory cannot be followed");
}

static void note_read(struct view view, const struct path *path, word zones)
{
    word *reads = &run_of(view.sim)->footprint.reads[view.space];

    *reads = word_or(
        *reads, view.space == STORE_MEMORY ? word_and(zones, spaces_of(path)->unwritten) : zones);
}

/* What the last write has filled depends on the entry only through what was read for that. */
static void note_extent_read(struct view view, const struct path *path, struct extent extent)
{
    const term string = spaces_of(path)->strings[view.space][BEFORE];
    const bool is_filled = is_change(string) && sets_contents(string) && string->tag != TAG_HELD &&
                           lies_inside(view, extent, change_of(string).extent);

    if (!is_filled)
        note_read(view, path, zones_touched(view, extent));
}

static struct extent extent_used(struct simulation *sim, const struct action *action,
                                 const struct memory_use *use)
{
    return (struct extent){action->args[use->address], use->length != 0
                                                           ? action->args[use->length]
                                                           : term_small(sim->terms, use->size)};
}

static term hash_at(struct view view, struct place place, term length)
{
    struct terms *terms = view.sim->terms;
    const uint64_t size = term_is_number(length) ? word_clamp(length->number) : UINT64_MAX;
    term args[MOST_HASHED_WORDS + 1] = {length};
    uint32_t count = 1;

    if (size > MOST_HASHED_WORDS * WORD_BYTES)
        return term_apply(terms, TAG_LONG_HASH, WORD_BITS, 3,
                          (term[]){place.string, place.position, length});
    for (unsigned at = 0; at < size; at += WORD_BYTES)
        args[count++] = value_at(
            view, (struct place){place.string, term_offset(terms, place.position, word_of(at))},
            MIN_OF(size - at, WORD_BYTES));
    return term_apply(terms, TAG_HASH, WORD_BITS, count, args);
}

/* The number that a hash is, if its input is known. */
static term folded(struct simulation *sim, term hash)
{
    uint8_t bytes[MOST_HASHED_WORDS * WORD_BYTES];

    if (hash->tag != TAG_HASH)
        return hash;
    const size_t size = word_clamp(hash->args[0]->number);
    for (size_t at = 0; at < size; at += WORD_BYTES) {
        const term part = hash->args[1 + at / WORD_BYTES];
        const size_t missing = at + WORD_BYTES - MIN_OF(size, at + WORD_BYTES);

        if (!term_is_number(part))
            return hash;
        word_to_bytes(word_shl(part->number, 8 * missing), bytes + at);
    }
    return term_number(sim->terms, keccak256(bytes, size));
}

/* The value that the side after has in the place of one before, or NO_ID. It only guides. */
static value_id successor_of(const struct simulation *sim, value_id value)
{
    return value < sim->fn[AFTER]->instrs.count ? ir_resolve(sim->fn[AFTER], value) : NO_ID;
}

/* Whether a reading of the output, on no facts but those that now hold, was of the same. */
static bool repeats(struct view view, const struct reading *own, const struct reading *other)
{
    return other->op == own->op && other->length == own->length &&
           facts_in_common(other->facts, own->facts) == other->facts &&
           hold_the_same(view, own->place, other->place, own->length);
}

static struct reading read_extent(struct view view, const struct path *path, enum side side,
                                  const struct action *action, struct extent extent)
{
    struct reading *readings = run_of(view.sim)->readings;
    const value_id twin = side == BEFORE ? successor_of(view.sim, action->id) : NO_ID;
    struct reading own = {.facts = path->facts,
                          .op = action->instr->op,
                          .place = {spaces_of(path)->strings[view.space][side], extent.start},
                          .length = extent.length};

    if (side == BEFORE)
        note_extent_read(view, path, extent);
    if (!ir_is_constant(twin) && repeats(view, &own, &readings[twin]))
        return readings[twin];
    if (own.op == OP_KECCAK256)
        own.result = hash_at(view, own.place, own.length);
    else if (own.op != OP_MCOPY)
        own.result = value_at(view, own.place, (unsigned)word_clamp(own.length->number));
    if (own.op == OP_KECCAK256 && twin != NO_ID && ir_is_constant(twin))
        own.result = folded(view.sim, own.result);
    if (side == AFTER)
        readings[action->id] = own;
    return own;
}

void note_paid(struct simulation *sim, struct path *path, term amount)
{
    const word most = word_power(MEMORY_BITS);
    const struct bounds bounds = bounds_of(sim->terms, path->facts, amount);

    /* A write that is sure to fail would excuse all that follows. */
    if (word_less(bounds.most, most) || !word_less(bounds.least, most))
        return;
    sim->premises |= PREMISE_GAS;
    path->facts = fact_of_bounds(sim->terms, path->facts, amount,
                                 (struct bounds){word_of(0), word_sub(most, word_of(1))});
}

/* An address that is not below its constant is no less than the rest of it. */
static void note_write_paid(struct simulation *sim, struct path *path, struct extent extent)
{
    struct terms *terms = sim->terms;
    const term start = extent.start;

    note_paid(sim, path, extent.length);
    if ((run_of(sim)->asked & KIND_SMALL) == 0 ||
        word_is(bounds_of(terms, path->facts, extent.length).least, 0))
        return;
    const bool has_rest = start->op == TERM_SUM &&
                          !word_less(bounds_of(terms, path->facts, start).least, start->number);
    note_paid(sim, path, has_rest ? term_offset(terms, start, word_negate(start->number)) : start);
}

static void write_memory(struct simulation *sim, struct path *path, enum side side,
                         const struct action *action, struct extent extent, struct place source)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    struct spaces *spaces = edit_spaces(sim, path);
    term *string = &spaces->strings[STORE_MEMORY][side];
    const bool overruns = (action->instr->flags & INSTR_OVERRUNS) != 0;

    *string = with_change(
        view, (struct change){overruns ? TAG_OVERRUN : TAG_WRITE, *string, extent, source});
    if (side == BEFORE && term_is_number(extent.start) && term_is_number(extent.length) &&
        word_less(extent.start->number, word_of(FAR_ZONE)) && word_fits_64(extent.length->number))
        spaces->unwritten =
            word_and(spaces->unwritten,
                     word_not(word_and(zones_touched(view, extent), word_mask(FAR_ZONE))));
    if (side == AFTER)
        note_write_paid(sim, path, extent);
}

/* What an operation that does not read memory writes to it. */
static struct place source_of(struct view view, const struct path *path, enum side side,
                              const struct action *action)
{
    const enum op op = action->instr->op;
    const term *args = action->args;
    const term name = term_small(view.sim->terms, op);

    if (op == OP_MSTORE || op == OP_MSTORE8)
        return (struct place){start_of(view, TAG_VALUE, 1, &args[1]).string,
                              term_small(view.sim->terms, op == OP_MSTORE ? 0 : WORD_BYTES - 1)};
    if (op == OP_EXTCODECOPY)
        return start_of(view, TAG_COPIED, 4,
                        (term[]){name, path->stores[side][STORE_WORLD], args[0], args[2]});
    if (op == OP_RETURNDATACOPY)
        return start_of(view, TAG_COPIED, 3,
                        (term[]){name, path->stores[side][STORE_RETURNDATA], args[1]});
    if (op == OP_CALLDATACOPY && term_is(args[2], WORD_BYTES))
        return start_of(view, TAG_VALUE, 1,
                        (term[]){pure_term(view.sim, OP_CALLDATALOAD, &args[1])});
    if (args[1] == pure_term(view.sim, op == OP_CODECOPY ? OP_CODESIZE : OP_CALLDATASIZE, NULL))
        return start_of(view, TAG_ZEROS, 0, NULL);
    return op == OP_CODECOPY ? start_of(view, TAG_COPIED, 2, (term[]){name, args[1]})
                             : start_of(view, TAG_CALLDATA, 1, &args[1]);
}

static void access_slot(struct view view, struct path *path, enum side side,
                        const struct action *action, term *result)
{
    const struct extent slot = {action->args[0], term_small(view.sim->terms, 1)};

    if (op_table[action->instr->op].outputs > 0) {
        *result = read_extent(view, path, side, action, slot).result;
        return;
    }
    term *string = &edit_spaces(view.sim, path)->strings[view.space][side];
    *string = with_change(view, (struct change){TAG_WRITE, *string, slot,
                                                start_of(view, TAG_VALUE, 1, &action->args[1])});
    path->stores[side][STORE_STORAGE] = slot.length;
}

static bool execute(struct simulation *sim, struct path *path, enum side side,
                    const struct action *action, term *result)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const enum op op = action->instr->op;
    const struct memory_use *use = memory_uses(op);

    switch (op) {
    case OP_SLOAD:
    case OP_SSTORE:
        access_slot(view_of(sim, path, STORE_STORAGE), path, side, action, result);
        break;
    case OP_TLOAD:
    case OP_TSTORE:
        access_slot(view_of(sim, path, STORE_TRANSIENT), path, side, action, result);
        break;
    case OP_MLOAD:
    case OP_KECCAK256:
        *result = read_extent(view, path, side, action, extent_used(sim, action, use)).result;
        break;
    case OP_MCOPY:
        write_memory(sim, path, side, action, extent_used(sim, action, use + 1),
                     read_extent(view, path, side, action, extent_used(sim, action, use)).place);
        break;
    case OP_MSTORE:
    case OP_MSTORE8:
    case OP_CALLDATACOPY:
    case OP_CODECOPY:
    case OP_EXTCODECOPY:
        write_memory(sim, path, side, action, extent_used(sim, action, use),
                     source_of(view, path, side, action));
        break;
    default:
        if (op_table[op].writes != 0 || (op_table[op].reads & ((1U << SPACES) - 1)) != 0)
            return give_up(sim, "an operation has no meaning");
        return plain_theory.execute(sim, path, side, action, result);
    }
    return is_alive(sim);
}

/* Both sides change an extent in the same unknown way. */
static void patch(struct view view, struct path *path, struct extent extent)
{
    const struct place how = any_string(view);
    term *strings = edit_spaces(view.sim, path)->strings[view.space];

    for (unsigned side = 0; side < SIDES; side++)
        strings[side] = with_change(view, (struct change){TAG_PATCH, strings[side], extent, how});
}

static bool agree_in(struct view view, const struct path *path, word zones)
{
    const extent_vec unequal = word_is(zones, 0) ? (extent_vec){0} : unequal_extents(view, path);

    VEC_EACH (each, &unequal)
        if (!word_is(word_and(zones_touched(view, *each), zones), 0))
            return give_up(view.sim, view.space == STORE_MEMORY ? "memory may differ"
                                                                : "the state may differ");
    return true;
}

static bool apply_footprint(struct simulation *sim, struct path *path, struct footprint footprint)
{
    for (unsigned space = 0; space < SPACES; space++) {
        const struct view view = view_of(sim, path, space);
        const extent_vec written = extents_of_zones(view, footprint.writes[space]);

        if (!agree_in(view, path, footprint.reads[space]))
            return false;
        note_read(view, path, footprint.reads[space]);
        VEC_EACH (each, &written)
            patch(view, path, *each);
    }
    return true;
}

/* Where the run may end, or leave the function, each side must have failed if the other has. */
static bool are_level(struct simulation *sim, const struct path *path)
{
    if (path->stores[BEFORE][STORE_STORAGE] != path->stores[AFTER][STORE_STORAGE])
        return give_up(sim, "only one side may fail in a static call");
    return debts_of(sim, path).count == 0 || give_up(sim, "a write that may fail is gone");
}

static struct pointer_set pointers_among(struct view view, const struct path *path,
                                         const struct action *action)
{
    const term *strings = spaces_of(path)->strings[STORE_MEMORY];
    const struct extent free = free_pointer_extent(view);
    struct pointer_set set = {0};

    for (uint32_t i = 0; i < MIN_OF(action->instr->arg_count, MOST_POINTERS); i++)
        set.operands |= (uint32_t)is_pointer(view, action->args[i]) << i;
    if (hold_the_same(view, (struct place){strings[BEFORE], free.start},
                      (struct place){strings[AFTER], free.start}, free.length))
        set.free = kind_of(view, free_pointer_in(view, strings[BEFORE]), run_of(view.sim)->asked);
    return set;
}

static bool match_call(struct simulation *sim, struct path *path, const struct action *call)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const word free = zones_touched(view, free_pointer_extent(view));
    struct call_made made = {.callee = call->instr->aux, .given = pointers_among(view, path, call)};

    made.footprint = footprint_of(sim, made.callee, made.given);
    VEC_PUSH(sim->arena, &run_of(sim)->calls, made);
    if ((!callee_effects(sim, BEFORE, made.callee).harmless && !are_level(sim, path)) ||
        !apply_footprint(sim, path, made.footprint))
        return false;
    if (made.footprint.returned.free == 0 ||
        word_is(word_and(made.footprint.writes[STORE_MEMORY], free), 0) ||
        !agree_in(view, path, free))
        return true;
    const term pointer = word_of_kind(sim, path, made.footprint.returned.free);
    term *strings = edit_spaces(sim, path)->strings[STORE_MEMORY];
    for (unsigned side = 0; side < SIDES; side++)
        strings[side] = with_free_pointer(view, strings[side], pointer);
    return true;
}

/* The results of a call stand between it and where the side has got to. */
static void note_results_of(struct simulation *sim, struct path *path, enum side side)
{
    const struct footprint *footprint = &VEC_LAST(&run_of(sim)->calls).footprint;
    const struct block *block = ir_block(sim->fn[side], path->at[side].block);

    for (uint32_t index = path->at[side].index;
         index-- > 0 && ir_op(sim->fn[side], block->body.at[index]) == IR_RESULT;) {
        const value_id id = block->body.at[index];
        const uint32_t number = ir_instr(sim->fn[side], id)->aux;

        if (number < MOST_OFFSETS && footprint->results[number] != 0)
            set_value(sim, side, id, word_of_kind(sim, path, footprint->results[number]));
        else if (side == BEFORE && number < MOST_POINTERS &&
                 (footprint->returned.operands >> number & 1) != 0 &&
                 current_value(sim, side, id) != NULL)
            assume_pointer(sim, path, current_value(sim, side, id));
    }
}

static void note_results(struct simulation *sim, struct path *path, const struct action *call)
{
    for (unsigned side = 0; side < SIDES && call->instr->op == IR_CALL; side++)
        note_results_of(sim, path, side);
}

static bool match_return(struct simulation *sim, const struct path *path,
                         const struct action *leave)
{
    struct footprint *footprint = &run_of(sim)->footprint;
    const struct view memory = view_of(sim, path, STORE_MEMORY);

    footprint->returned = either_set(footprint->returned, pointers_among(memory, path, leave));
    for (uint32_t i = 0; i < MOST_OFFSETS; i++)
        footprint->results[i] =
            either_kind(footprint->results[i],
                        i < leave->instr->arg_count
                            ? kind_of(memory, leave->args[i], run_of(sim)->asked & KIND_OFFSET)
                            : 0);
    for (unsigned space = 0; space < SPACES; space++) {
        const struct view view = view_of(sim, path, space);
        word *writes = &footprint->writes[space];
        extent_vec written;

        if (!agree_in(view, path, all_zones(space)))
            return false;
        if (!find_differences(view, spaces_of(path)->strings[space][BEFORE],
                              run_of(sim)->entry[space], false, &written))
            *writes = all_zones(space);
        VEC_EACH (each, &written)
            *writes = word_or(*writes, zones_touched(view, *each));
    }
    return are_level(sim, path);
}

/* Data that is empty, only read, or overwritten whole may lie at another address on each side. */
static bool match_operands(struct simulation *sim, const struct path *path,
                           const struct action actions[SIDES])
{
    const struct instr *instr = actions[BEFORE].instr;

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        bool may_move = false;

        MEMORY_USE_EACH (use, instr->op)
            may_move |= use->address == i &&
                        (use->kind != USE_PARTIAL_WRITE ||
                         (use->length != 0 && term_is(actions[AFTER].args[use->length], 0)));
        if (!may_move &&
            !path_equates(sim, path, actions[BEFORE].args[i], actions[AFTER].args[i], EFFORT_FULL))
            return give_up(sim, "an operand may differ");
    }
    return true;
}

static bool match_use(struct simulation *sim, struct path *path, const struct action actions[SIDES],
                      const struct memory_use *use)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const term *strings = spaces_of(path)->strings[STORE_MEMORY];
    const struct extent before = extent_used(sim, &actions[BEFORE], use);
    const struct extent after = extent_used(sim, &actions[AFTER], use);

    if (use->kind == USE_READ) {
        note_extent_read(view, path, before);
        if (before.start != after.start && !term_is(after.length, 0) &&
            !is_address_paid(view, path, before.start) &&
            !path_equates(sim, path, before.start, after.start, EFFORT_FULL))
            return give_up(sim, "an access that may fail is moved");
        return hold_the_same(view, (struct place){strings[BEFORE], before.start},
                             (struct place){strings[AFTER], after.start}, after.length) ||
               give_up(sim, "memory may differ");
    }
    if (use->kind == USE_PARTIAL_WRITE) {
        const term length = use->length != 0 || use->size != 0 ? after.length : any_word(sim);

        patch(view, path, (struct extent){after.start, length});
        note_write_paid(sim, path, (struct extent){after.start, length});
        return true;
    }
    for (unsigned side = 0; side < SIDES; side++)
        write_memory(sim, path, side, &actions[side],
                     (struct extent){side == BEFORE ? before.start : after.start, after.length},
                     source_of(view, path, AFTER, &actions[AFTER]));
    return true;
}

/* A reading of the gas is a fence. It is taken to read every space, and to write the slots. */
static bool match_opcode(struct simulation *sim, struct path *path,
                         const struct action actions[SIDES])
{
    const enum op op = actions[BEFORE].instr->op;
    struct footprint footprint = {0};

    for (unsigned space = memory_uses(op)->kind != USE_NONE; space < SPACES; space++) {
        if ((op_table[op].reads >> space & 1) != 0)
            footprint.reads[space] = all_zones(space);
        if ((op_table[op].writes >> space & 1) != 0 && (op != OP_GAS || space != STORE_MEMORY))
            footprint.writes[space] = all_zones(space);
    }
    if (!match_operands(sim, path, actions))
        return false;
    MEMORY_USE_EACH (use, op)
        if (!match_use(sim, path, actions, use))
            return false;
    if ((op_is_terminator(op) || op == ITEM_VERBATIM) && !are_level(sim, path))
        return false;
    return apply_footprint(sim, path, footprint);
}

static bool match(struct simulation *sim, struct path *path, const struct action actions[SIDES])
{
    const struct instr *instr = actions[BEFORE].instr;
    const unsigned writes = instr->op == IR_CALL ? callee_effects(sim, BEFORE, instr->aux).writes
                                                 : op_table[instr->op].writes;

    if (!is_alive(sim))
        return false;
    if (may_trespass(sim, path))
        return give_up(sim, "a write may reach a spill slot");
    sim->is_lost = may_overspend(sim, path); /* its price may make the path seem impossible */
    if (sim->is_lost)
        return give_up(sim, "an added write may be unaffordable");
    if (looks_like_exhaustion(&actions[BEFORE]) && looks_like_exhaustion(&actions[AFTER]))
        return true;
    for (unsigned store = SPACES; store < STORES; store++)
        if (path->stores[BEFORE][store] != path->stores[AFTER][store])
            return give_up(sim, "the state may differ");
    if (!(instr->op == IR_CALL    ? match_call(sim, path, &actions[BEFORE])
          : instr->op == IR_LEAVE ? match_return(sim, path, &actions[BEFORE])
                                  : match_opcode(sim, path, actions)))
        return false;
    for (unsigned store = SPACES; store < STORES; store++)
        if ((writes >> store & 1) != 0)
            path->stores[BEFORE][store] = path->stores[AFTER][store] = any_word(sim);
    return true;
}

const struct theory memory_theory = {.start = start,
                                     .execute = execute,
                                     .match = match,
                                     .merge = merge_spaces,
                                     .covers = covers_spaces,
                                     .returned = note_results};
