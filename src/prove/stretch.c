/* Settles claims by induction over a run. A claim on entry to a stretch holds if, on each way in,
 * the stretch before leaves that very value there, or leaves one of its own entry words, of which
 * the same is then claimed. Over an edge a phi becomes its operand, and over a call a parameter
 * becomes its argument. No claim is carried over the definition of its value, so a word from an
 * earlier turn of a loop cannot pass for the present one. */
#include "prove/stretch.h"

enum {
    MAX_CLAIMS = 1 << 25
};

void require_of(struct claims *claims, const struct stretch *stretch, bool holds,
                const char *reason)
{
    if (holds)
        return;
    claims->finding.verdict = VERDICT_UNPROVED;
    claims->finding.reason = reason;
    claims->finding.function = stretch->frame->fn->id;
    claims->finding.location = stretch->last != NO_ID ? stretch->last : stretch->start.item;
    trap_raise(&claims->failure, FAULT_INTERNAL, "%s", reason);
}

stack_word word_at_depth(const struct stretch *stretch, uint32_t depth)
{
    const int64_t position = (int64_t)stretch->height - 1 - depth;
    const uint32_t under = (uint32_t)(-position - 1);

    if (position >= 0)
        return stretch->above.at[position];
    return under < stretch->below.count ? stretch->below.at[under] : ENTRY_WORD + under;
}

static bool is_instruction(stack_word wanted)
{
    return wanted < WORD_CALLERS;
}

static void add_claim(struct claims *claims, struct claim claim)
{
    const uint64_t key = hash_mix(hash_mix(claim.stretch->id, claim.depth), claim.wanted);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&claims->index, key, &cursor)) != NO_ID;) {
        const struct claim *old = &claims->all.at[id];

        if (old->stretch == claim.stretch && old->depth == claim.depth &&
            old->wanted == claim.wanted)
            return;
    }
    require_of(claims, claim.stretch,
               claim.depth < claim.stretch->room + (claim.wanted == WORD_CALLERS),
               "the input needs a word from under the function's frame");
    require_of(claims, claim.stretch, claims->all.count < MAX_CLAIMS, "the code is too large");
    table_add(claims->arena, &claims->index, key, claims->all.count);
    VEC_PUSH(claims->arena, &claims->all, claim);
}

static bool is_met(const struct claims *claims, const struct function *fn, stack_word held,
                   stack_word wanted)
{
    if (wanted == WORD_PLAIN)
        return table_get(&claims->return_labels, held) == NO_ID;
    if (wanted == WORD_DATA)
        return is_instruction(held) || (ir_is_constant(held) && ir_is_number(fn, held, 0));
    return held == wanted || wanted == WORD_PRESENT;
}

void claim_word(struct claims *claims, struct stretch *stretch, stack_word held, stack_word wanted)
{
    if (is_entry_word(held) &&
        !(is_instruction(wanted) && stretch->frame->definer[wanted] == stretch))
        add_claim(claims, (struct claim){stretch, held - ENTRY_WORD, wanted});
    else
        require_of(claims, stretch, is_met(claims, stretch->frame->fn, held, wanted),
                   "the input has another value on its stack than the IR uses");
}

void claim_callers(struct claims *claims, struct stretch *stretch, uint32_t depth)
{
    const int64_t under = (int64_t)depth - stretch->height;

    require_of(
        claims, stretch, under >= stretch->below.count,
        "the input touches words under the function's frame, or leaves it at another height");
    add_claim(claims, (struct claim){stretch, (uint32_t)under, WORD_CALLERS});
}

void claim_own(struct claims *claims, struct stretch *stretch, uint64_t depth)
{
    const int64_t under = (int64_t)depth - stretch->height;

    if (under >= 0)
        add_claim(claims, (struct claim){stretch, (uint32_t)MIN_OF(under, INT32_MAX), WORD_OWN});
}

static bool is_function_entry(const struct stretch *stretch)
{
    return stretch == stretch->frame->at_block[stretch->frame->fn->entry];
}

stack_word guess_word(const struct stretch *stretch, stack_word held, value_id zero)
{
    while (is_entry_word(held) && !is_function_entry(stretch)) {
        const struct way_in *way = &stretch->ways.at[0];

        stretch = way->from;
        held = word_at_depth(stretch, held - ENTRY_WORD + way->popped);
        if (held == way->zero && held != WORD_UNKNOWN)
            return zero;
    }
    return ir_is_constant(held) || is_entry_word(held) ? held : WORD_UNKNOWN;
}

/* What a claim wants, in the terms of the stretch that a way comes from. */
static stack_word wanted_before(struct claims *claims, const struct claim *claim,
                                const struct way_in *way)
{
    const struct function *fn = claim->stretch->frame->fn;

    if (!is_instruction(claim->wanted))
        return claim->wanted;
    const struct instr *instr = ir_instr(fn, claim->wanted);
    if (way->call != NO_ID) {
        const uint32_t param = id_vec_find(&fn->params, claim->wanted);

        require_of(claims, claim->stretch, param != NO_ID, "the IR uses a value before making it");
        return ir_instr(way->from->frame->fn, way->call)->args[param];
    }
    if (instr->op == IR_PHI && instr->block == claim->stretch->block && way->pred != NO_ID)
        return instr->args[way->pred];
    return claim->wanted;
}

static void carry_back(struct claims *claims, const struct claim *claim, const struct way_in *way)
{
    const uint32_t depth = claim->depth + way->popped;

    if (claim->wanted == WORD_CALLERS) {
        claim_callers(claims, way->from, depth);
        return;
    }
    if (claim->wanted == WORD_OWN) {
        claim_own(claims, way->from, depth);
        return;
    }
    const stack_word held = word_at_depth(way->from, depth);
    const stack_word wanted = wanted_before(claims, claim, way);
    const bool is_zero = held == way->zero && held != WORD_UNKNOWN;

    if (!is_zero || !ir_is_constant(wanted) || !ir_is_number(way->from->frame->fn, wanted, 0))
        claim_word(claims, way->from, held, wanted);
}

/* Whether a claim on entry to a function is what its convention says. */
static bool is_conventional(const struct claim *claim)
{
    const struct frame *frame = claim->stretch->frame;

    if (claim->wanted == WORD_RETURN)
        return claim->depth == frame->return_depth;
    if (claim->wanted == WORD_PLAIN)
        return claim->depth < frame->fn->params.count;
    return (claim->depth == frame_words(frame->fn)) == (claim->wanted == WORD_CALLERS);
}

/* The convention says where a function finds its return address and its caller's words. The unit
 * starts on an empty stack, which add_claim() has seen to, as its first stretch has no room. */
static void settle(struct claims *claims, struct claim claim)
{
    if (is_function_entry(claim.stretch) &&
        (claim.wanted == WORD_RETURN || claim.wanted == WORD_PLAIN || claim.wanted == WORD_OWN ||
         claim.wanted == WORD_CALLERS))
        require_of(claims, claim.stretch, is_conventional(&claim),
                   "the function does not keep one calling convention");
    else
        VEC_EACH (way, &claim.stretch->ways)
            carry_back(claims, &claim, way);
}

void settle_claims(struct claims *claims)
{
    for (uint32_t i = 0; i < claims->all.count; i++)
        settle(claims, claims->all.at[i]);
}
