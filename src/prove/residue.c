/* A second normal form, which forgets how words were cleaned where only their low bits count.
 *
 * The low bits of a sum, a product, or an operation on bits depend only on those of its operands.
 * So each function here gives a word that has the same low `bits` as the one that it is given. */
#include "prove/fact.h"

enum {
    DEEPEST_RESIDUE = 200,
    MOST_OPENED = 32
};

struct reducer {
    struct terms *terms;
    const struct fact *facts;
    bool parts_fields;
    struct table done; /* from an ID and a number of bits to the ID of the result */
    unsigned depth;
};

static term residue(struct reducer *reducer, term value, unsigned bits);

struct addend {
    term value;
    word factor;
};

typedef VEC(struct addend) addend_vec;

static uint32_t base_id(term value)
{
    return value->op == TERM_SLICE ? value->args[0]->id : value->id;
}

static int compare_addends(const void *left, const void *right)
{
    const term a = ((const struct addend *)left)->value;
    const term b = ((const struct addend *)right)->value;

    return base_id(a) != base_id(b) ? ORDER_OF(base_id(a), base_id(b)) : ORDER_OF(a->id, b->id);
}

/* The normal form leaves a long sum closed within another, and this opens them all. With its
 * factors cut short, the pieces of an extended sign join up again. */
static term flattened(struct terms *terms, term sum, unsigned bits)
{
    const word mask = word_mask(bits);
    addend_vec pending = {0};
    addend_vec parts = {0};
    word number = word_of(0);

    VEC_PUSH(terms->arena, &pending, (struct addend){sum, word_of(1)});
    for (unsigned opened = 0; pending.count > 0;) {
        const struct addend next = VEC_POP(&pending);

        if (next.value->op != TERM_SUM || opened++ >= MOST_OPENED) {
            VEC_PUSH(terms->arena, &parts, next);
            continue;
        }
        number = word_add(number, word_mul(next.value->number, next.factor, NULL));
        for (uint32_t i = 0; i < next.value->count; i++)
            VEC_PUSH(terms->arena, &pending,
                     (struct addend){next.value->args[i],
                                     word_mul(next.value->factors[i], next.factor, NULL)});
    }
    VEC_SORT(&parts, compare_addends);
    term total = term_number(terms, word_and(number, mask));
    VEC_EACH (part, &parts)
        total = term_linear(terms, total, word_of(1), part->value, word_and(part->factor, mask));
    return total;
}

static term residue_of_sum(struct reducer *reducer, term sum, unsigned bits)
{
    struct terms *terms = reducer->terms;
    const term flat = flattened(terms, sum, bits);
    term total = term_number(terms, sum->number);

    if (flat != sum)
        return residue(reducer, flat, bits);
    for (uint32_t i = 0; i < sum->count; i++)
        total = term_linear(terms, total, word_of(1),
                            residue(reducer, sum->args[i],
                                    bits - MIN_OF(bits, word_trailing_zeros(sum->factors[i]))),
                            sum->factors[i]);
    return total == sum ? sum : residue(reducer, total, bits);
}

static term or_of_slices(struct terms *terms, term either, unsigned low, unsigned width)
{
    return term_binary(terms, OP_OR, term_slice(terms, either->args[0], low, width),
                       term_slice(terms, either->args[1], low, width));
}

/* The low bits that only one operand of an OR can have are added to the OR of the others. */
static term without_lone_bits(struct terms *terms, term value)
{
    if (value->op != OP_OR || term_is_boolean(value))
        return value;
    const unsigned low = word_trailing_zeros(word_and(value->args[0]->may, value->args[1]->may));
    return low == 0 || low >= WORD_BITS
               ? value
               : term_linear(terms, or_of_slices(terms, value, 0, low), word_of(1),
                             or_of_slices(terms, value, low, WORD_BITS - low), word_power(low));
}

/* The parts of a sum that start within the slice pass through it. */
static term residue_of_slice(struct reducer *reducer, term slice, unsigned bits)
{
    struct terms *terms = reducer->terms;
    const unsigned width = MIN_OF(slice->width, bits);
    const term whole = residue(reducer, slice->args[0], slice->low + width);
    term rest = whole;
    term passed = term_small(terms, 0);

    for (uint32_t i = 0; whole->op == TERM_SUM && slice->low > 0 && i < whole->count; i++) {
        const word factor = whole->factors[i];

        if (word_trailing_zeros(factor) < slice->low)
            continue;
        rest = term_linear(terms, rest, word_of(1), whole->args[i], word_negate(factor));
        passed =
            term_linear(terms, passed, word_of(1), whole->args[i], word_shr(factor, slice->low));
    }
    if (slice->low > 0)
        rest = term_slice(terms, rest, slice->low, width);
    if (!term_is(passed, 0))
        rest = residue(reducer, term_binary(terms, OP_ADD, rest, passed), width);
    return width < bits ? term_slice(terms, rest, 0, width) : rest;
}

static term residue_of_operation(struct reducer *reducer, term value, unsigned bits)
{
    const bool keeps_low_bits =
        value->op == OP_MUL || value->op == OP_AND || value->op == OP_OR || value->op == OP_XOR;
    term *args = ARENA_NEW(reducer->terms->arena, term, value->count);

    for (uint32_t i = 0; i < value->count; i++) {
        args[i] = residue(reducer, value->args[i], keeps_low_bits ? bits : WORD_BITS);
        if (value->op == OP_OR && reducer->parts_fields) /* so that fields are seen to lie apart */
            args[i] = term_slice(
                reducer->terms, args[i], 0,
                word_bit_length(bounds_of(reducer->terms, reducer->facts, value->args[i]).most));
    }
    const term rebuilt = term_rebuild(reducer->terms, value, args);
    return reducer->parts_fields ? without_lone_bits(reducer->terms, rebuilt) : rebuilt;
}

static term residue(struct reducer *reducer, term value, unsigned bits)
{
    struct terms *terms = reducer->terms;
    const uint64_t key = (uint64_t)value->id << 16 | bits;
    const uint32_t known = table_get(&reducer->done, key);
    term result;

    if (known != NO_ID)
        return terms->all.at[known];
    if (term_is_number(value))
        return term_number(terms, word_and(value->number, word_mask(bits)));
    if (value->count == 0 || value->op == TERM_APPLY || reducer->depth == DEEPEST_RESIDUE)
        return value;
    table_add(terms->arena, &reducer->done, key, value->id); /* in case it comes back to itself */
    reducer->depth++;
    if (value->op == TERM_SUM)
        result = residue_of_sum(reducer, value, bits);
    else if (value->op == TERM_SLICE)
        result = residue_of_slice(reducer, value, bits);
    else if (value->op == TERM_CLOSED)
        result = residue(reducer, value->args[0], bits);
    else
        result = residue_of_operation(reducer, value, bits);
    reducer->depth--;
    table_set(terms->arena, &reducer->done, key, result->id);
    return result;
}

term reduced_form(struct terms *terms, const struct fact *facts, term value, bool parts_fields)
{
    struct reducer reducer = {.terms = terms, .facts = facts, .parts_fields = parts_fields};

    return residue(&reducer, value, WORD_BITS);
}
