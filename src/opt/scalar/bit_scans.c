/* A search for the highest bit of a word, as in log2 or the first guess of a square root, becomes
 * CLZ. Libraries spell that ladder of comparisons in many ways, so none is matched. From a first
 * rung, the code is run on ranges, once for each of the 257 bit lengths of the word. A value that
 * is a number in every run is a function of the length, and is replaced if a formula gives the same
 * 257 numbers.
 *
 * A run follows only a branch that it decides, and whose arms only compute and then meet. So the
 * ladder has one entry, and the code always goes through it as the run for its word's length did.
 * Those branches go, and nothing is replaced if some other value needs them. */
#include "analysis/pressure.h"
#include "analysis/range/range.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    LENGTHS = WORD_BITS + 1,
    LONGEST_LADDER = 96, /* instructions that a run looks at */
    LONGEST_ARM = 4,
    SHORTEST_LADDER = 8, /* values that it knows */
    FIRST_RUNG_BITS = WORD_BITS / 2,
    MOST_SKIPPED_BITS = 16, /* which a first rung may add to those */
    WIDEST_GRAIN_BITS = 5,  /* so it has three rungs or more */
    NO_CODE = 0xffff
};

/* With n the place of the highest bit of subject >> skipped, or 0 if it has none: n is rounded down
 * to a multiple of 2^grain_bits, and then halved so many times. That may be an exponent of 2. */
struct formula {
    unsigned skipped;
    unsigned grain_bits;
    unsigned halvings;
    bool is_exponent;
};

/* A value that runs have computed from the word. */
struct rung {
    value_id value;
    uint32_t run; /* the last that computed it */
    struct range range;
    uint32_t exact_runs;
    uint16_t codes[LENGTHS]; /* by length; see code_of() */
    bool has_formula;
    bool is_chosen; /* it has none, and needs a branch */
    struct formula formula;
};

struct ladder {
    struct function *fn;
    value_id subject;
    block_id block;
    uint32_t index; /* of the first rung in the block's body */
    uint32_t run;   /* the length, plus 1 */
    struct range subject_range;
    struct table rung_index; /* by value */
    VEC(struct rung) rungs;  /* in the order of the code */
};

/* A number below 256 is itself, and a greater power of two is 256 plus its exponent. */
static uint16_t code_of(word number)
{
    const unsigned zeros = word_trailing_zeros(number);

    if (word_clamp(number) < WORD_BITS)
        return (uint16_t)word_clamp(number);
    return word_bit_length(number) == zeros + 1 ? (uint16_t)(WORD_BITS + zeros) : NO_CODE;
}

static struct rung *rung_of(const struct ladder *ladder, value_id value)
{
    const uint32_t index = table_get(&ladder->rung_index, value);

    return index != NO_ID ? &ladder->rungs.at[index] : NULL;
}

static bool find_range(const struct ladder *ladder, value_id value, struct range *range)
{
    const word *number = ir_number_of(ladder->fn->program, value);
    const struct rung *rung = rung_of(ladder, value);

    if (number != NULL)
        *range = range_exactly(*number);
    else if (value == ladder->subject)
        *range = ladder->subject_range;
    else if (rung != NULL && rung->run == ladder->run)
        *range = rung->range;
    else
        return false;
    return true;
}

static void record(struct ladder *ladder, value_id value, struct range range)
{
    struct arena *scratch = ladder->fn->program->scratch;

    if (rung_of(ladder, value) == NULL) {
        table_add(scratch, &ladder->rung_index, value, ladder->rungs.count);
        VEC_PUSH(scratch, &ladder->rungs, (struct rung){.value = value});
    }
    struct rung *rung = rung_of(ladder, value);

    rung->run = ladder->run;
    rung->range = range;
    rung->exact_runs += range_is_exact(&range);
    rung->codes[ladder->run - 1] = code_of(range.low);
}

/* Returns whether the instruction is arithmetic on what the run knows. */
static bool run_instruction(struct ladder *ladder, value_id value)
{
    const struct instr *instr = ir_instr(ladder->fn, value);
    struct range args[MOST_OPERANDS];

    if (instr->block == NO_ID || !op_has(instr->op, TRAIT_ARITHMETIC))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!find_range(ladder, ir_arg(ladder->fn, value, i), &args[i]))
            return false;
    record(ladder, value, range_apply(instr->op, args));
    return true;
}

/* Where a successor of a branch leads: past itself, if it is an arm. */
static block_id past_arm(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    return block->preds.count == 1 && block->phis.count == 0 &&
                   ir_op(fn, block->terminator) == IR_GOTO
               ? block->succs.at[0]
               : id;
}

/* The block at which the two sides of a block's branch meet, and nothing else does; or NO_ID. */
static block_id find_join(const struct function *fn, block_id id)
{
    const block_id *succs = ir_block(fn, id)->succs.at;

    if (ir_terminator(fn, id)->op != IR_BRANCH)
        return NO_ID;
    const block_id join = past_arm(fn, succs[0]);
    return join == past_arm(fn, succs[1]) && ir_block(fn, join)->preds.count == 2 ? join : NO_ID;
}

/* Takes a block's branch as far as the phis of its join. Returns whether all of that was known, in
 * both arms. */
static bool run_choice(struct ladder *ladder, block_id id, block_id join)
{
    const struct function *fn = ladder->fn;
    const struct block *block = ir_block(fn, id);
    struct range range;

    if (!find_range(ladder, ir_arg(fn, block->terminator, 0), &range) ||
        (range_has(&range, word_of(0)) && !range_is_exact(&range)))
        return false;
    VEC_EACH (side, &block->succs)
        for (uint32_t i = 0; *side != join && i < ir_block(fn, *side)->body.count; i++)
            if (i == LONGEST_ARM || !run_instruction(ladder, ir_block(fn, *side)->body.at[i]))
                return false;
    const block_id taken = block->succs.at[range_has(&range, word_of(0))];
    const uint32_t edge = pred_index(fn, taken == join ? id : taken, join);
    VEC_EACH (phi, &ir_block(fn, join)->phis)
        if (!find_range(ladder, ir_arg(fn, *phi, edge), &range))
            return false;
    VEC_EACH (phi, &ir_block(fn, join)->phis)
        if (find_range(ladder, ir_arg(fn, *phi, edge), &range))
            record(ladder, *phi, range);
    return true;
}

/* The formulas are computed at the first rung, so a run does not pass a call, which may recurse. */
static void run_length(struct ladder *ladder, unsigned length)
{
    const word most = word_mask(length);
    uint32_t index = ladder->index;
    uint32_t steps = 0;

    ladder->run = length + 1;
    ladder->subject_range = range_between(word_xor(most, word_shr(most, 1)), most);
    for (block_id id = ladder->block; steps++ < LONGEST_LADDER; index = 0) {
        const id_vec *body = &ir_block(ladder->fn, id)->body;
        const block_id join = find_join(ladder->fn, id);

        for (; index < body->count; index++) {
            if (steps++ >= LONGEST_LADDER || ir_op(ladder->fn, body->at[index]) == IR_CALL)
                return;
            run_instruction(ladder, body->at[index]);
        }
        if (join == NO_ID || !run_choice(ladder, id, join))
            return;
        id = join;
    }
}

static bool gives(struct formula formula, const uint16_t *codes)
{
    for (unsigned length = LENGTHS; length-- > 0;) {
        const unsigned place = length - MIN_OF(length, formula.skipped + 1);
        const unsigned number =
            place >> formula.grain_bits << formula.grain_bits >> formula.halvings;

        if (codes[length] != (formula.is_exponent ? code_of(word_shl(word_of(1), number)) : number))
            return false;
    }
    return true;
}

/* The first two lengths at which the number changes fix all but the halvings. */
static bool find_formula(const struct rung *rung, struct formula *formula)
{
    unsigned changes[2] = {0};
    unsigned found = 0;

    if (rung->exact_runs != LENGTHS)
        return false;
    for (unsigned length = 1; length < LENGTHS && found < 2; length++)
        if (rung->codes[length] != rung->codes[length - 1])
            changes[found++] = length;
    const unsigned grain = changes[1] - changes[0];
    if (found < 2 || changes[0] <= grain || grain > 1 << WIDEST_GRAIN_BITS)
        return false;
    *formula = (struct formula){changes[0] - grain - 1, word_trailing_zeros(word_of(grain)),
                                .is_exponent = rung->codes[0] == 1};
    for (; formula->halvings <= formula->grain_bits; formula->halvings++)
        if (gives(*formula, rung->codes))
            return true;
    return false;
}

/* Returns the block of the last rung that has a formula, or NO_ID. */
static block_id find_formulas(struct ladder *ladder)
{
    block_id last = NO_ID;

    run_length(ladder, WORD_BITS);
    if (ladder->rungs.count < SHORTEST_LADDER)
        return NO_ID;
    for (unsigned length = 0; length < WORD_BITS; length++)
        run_length(ladder, length);
    VEC_EACH (rung, &ladder->rungs) {
        const block_id block = ir_instr(ladder->fn, rung->value)->block;
        const bool is_in_arm =
            block != ladder->block && ir_block(ladder->fn, block)->preds.count == 1;

        rung->has_formula = !is_in_arm && find_formula(rung, &rung->formula);
        if (rung->has_formula)
            last = block;
    }
    return last;
}

/* Counts the uses that an instruction makes of chosen values. */
static uint32_t chosen_operands(const struct ladder *ladder, value_id user)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < ir_instr(ladder->fn, user)->arg_count; i++) {
        const struct rung *operand = rung_of(ladder, ir_arg(ladder->fn, user, i));

        count += operand != NULL && operand->is_chosen;
    }
    return count;
}

/* Marks the chosen values down to the last block. Returns whether only the ladder uses them. */
static bool may_drop_branches(const struct ladder *ladder, block_id last, const uint32_t *uses)
{
    const struct function *fn = ladder->fn;
    uint32_t all_uses = 0;
    uint32_t own_uses = 0;

    VEC_EACH (rung, &ladder->rungs) {
        const struct instr *instr = ir_instr(fn, rung->value);

        if (ir_block(fn, instr->block)->position > ir_block(fn, last)->position)
            continue;
        const uint32_t operands = chosen_operands(ladder, rung->value);
        rung->is_chosen = !rung->has_formula && (instr->op == IR_PHI || operands > 0);
        own_uses += operands;
        all_uses += rung->is_chosen ? uses[rung->value] : 0;
    }
    for (block_id id = ladder->block; id != last; id = find_join(fn, id))
        own_uses += chosen_operands(ladder, ir_block(fn, id)->terminator);
    return own_uses == all_uses;
}

/* Lists an operation before the first rung. */
static value_id emit(struct ladder *ladder, enum op op, value_id first, value_id second)
{
    struct function *fn = ladder->fn;
    id_vec *body = &ir_block(fn, ladder->block)->body;
    const value_id value =
        ir_new_instr(fn, ladder->block, op, op_table[op].inputs, (value_id[]){first, second},
                     ir_instr(fn, body->at[ladder->index])->location);

    id_vec_insert(fn->program->arena, body, ladder->index++, value);
    return value;
}

/* The place of a word's highest bit is the length of its half, which serves for 0 too. */
static value_id emit_formula(struct ladder *ladder, struct formula formula)
{
    struct program *program = ladder->fn->program;
    const value_id half =
        emit(ladder, OP_SHR, ir_small(program, formula.skipped + 1), ladder->subject);
    value_id value =
        emit(ladder, OP_SUB, ir_small(program, WORD_BITS), emit(ladder, OP_CLZ, half, NO_ID));

    if (formula.grain_bits > formula.halvings)
        value =
            emit(ladder, OP_AND, value, ir_small(program, WORD_BITS - (1U << formula.grain_bits)));
    if (formula.halvings > 0)
        value = emit(ladder, OP_SHR, ir_small(program, formula.halvings), value);
    return formula.is_exponent ? emit(ladder, OP_SHL, value, ir_small(program, 1)) : value;
}

static void replace_ladder(struct ladder *ladder, block_id last)
{
    struct function *fn = ladder->fn;

    for (block_id id = ladder->block; id != last;) {
        const block_id join = find_join(fn, id);

        ir_keep_edge(fn, id, 0);
        id = join;
    }
    VEC_EACH (rung, &ladder->rungs) {
        if (rung->has_formula)
            ir_replace(fn, rung->value, emit_formula(ladder, rung->formula));
        else if (rung->is_chosen)
            ir_delete(fn, rung->value);
    }
}

/* The word whose upper half an instruction may be looking at, or NO_ID. */
static value_id halved_word(const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);

    if (instr->block == NO_ID || (instr->op != OP_LT && instr->op != OP_SHR))
        return NO_ID;
    const value_id args[] = {ir_arg(fn, value, 0), ir_arg(fn, value, 1)};
    const word *number = ir_number_of(fn->program, args[!ir_is_constant(args[0])]);
    if (number == NULL || ir_is_constant(args[0]) == ir_is_constant(args[1]))
        return NO_ID;
    const uint64_t bits = instr->op == OP_LT ? word_bit_length(*number) : word_clamp(*number);
    return bits - FIRST_RUNG_BITS <= MOST_SKIPPED_BITS ? args[ir_is_constant(args[0])] : NO_ID;
}

static bool replace_bit_scans(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const uint32_t *uses = NULL;
    bool changed = false;

    if (fn->program->settings->evm_version < op_table[OP_CLZ].since)
        return false;
    VEC_EACH (id, &fn->order)
        for (uint32_t index = 0; index < ir_block(fn, *id)->body.count; index++) {
            const value_id subject = halved_word(fn, ir_block(fn, *id)->body.at[index]);

            if (subject == NO_ID)
                continue;
            uses = uses != NULL ? uses : count_uses(fn);
            const struct arena_mark mark = arena_mark(scratch);
            struct ladder ladder = {fn, subject, *id, .index = index};
            const block_id last = find_formulas(&ladder);

            if (last != NO_ID && may_drop_branches(&ladder, last, uses)) {
                replace_ladder(&ladder, last);
                index = ladder.index;
                changed = true;
            }
            arena_release(scratch, mark);
        }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass bit_scans_pass = {"bit-scans", .on_function = replace_bit_scans,
                                    .growth = GROW_LOCALLY};
