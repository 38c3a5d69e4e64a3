/* Two encodings of a query. As integers, each word lies from 0 to its `may`, a sum or a product
 * wraps by a whole number of turns, and a word that is sliced is a sum of pieces; operations on
 * bits are uninterpreted. As bit vectors those are exact, and products and quotients are any words.
 */
#include "config.h"
#include "prove/query.h"
#include "prove/z3_api.h"

#if HAVE_Z3
#include <gmp.h>

enum {
    QUERIES_PER_CONTEXT = 400, /* a context frees nothing until it goes */
    PLAIN_SIMPLEX = 2, /* the newer solver for arithmetic spends seconds that it does not count */
    NO_CUTS = 1 << 30, /* with cutting planes, Z3 4.8 can crash, or run for minutes uncounted */
    DECIMAL_SIZE = 80
};

struct z3 {
    Z3_context context;
    Z3_solver solvers[ENCODINGS];
    unsigned limits[ENCODINGS];
    unsigned queries;
};

struct encoded {
    Z3_ast value;
    Z3_ast truth;
    word cuts;      /* the bits at which a slice of it starts or ends */
    Z3_ast *pieces; /* by bit: the piece that starts there */
};

struct encoder {
    Z3_context z;
    Z3_solver solver;
    Z3_sort sort;
    const struct query *query;
    enum encoding encoding;
    struct encoded *nodes;
    int names;
};

static Z3_ast number(const struct encoder *e, word value)
{
    char digits[DECIMAL_SIZE];
    mpz_t big;

    if (word_fits_64(value))
        return z3_api.mk_unsigned_int64(e->z, value.limb[0], e->sort);
    return z3_api.mk_numeral(
        e->z, mpz_get_str(digits, 10, mpz_roinit_n(big, value.limb, WORD_LIMBS)), e->sort);
}

static Z3_ast small(const struct encoder *e, uint64_t value)
{
    return number(e, word_of(value));
}

static void require(const struct encoder *e, Z3_ast truth)
{
    z3_api.solver_assert(e->z, e->solver, truth);
}

static Z3_ast unknown(struct encoder *e)
{
    return z3_api.mk_const(e->z, z3_api.mk_int_symbol(e->z, e->names++), e->sort);
}

static Z3_ast plus(const struct encoder *e, Z3_ast a, Z3_ast b)
{
    return z3_api.mk_add(e->z, 2, (Z3_ast[]){a, b});
}

static Z3_ast times(const struct encoder *e, Z3_ast a, Z3_ast b)
{
    return z3_api.mk_mul(e->z, 2, (Z3_ast[]){a, b});
}

static Z3_ast turns(const struct encoder *e, Z3_ast count)
{
    return times(e, plus(e, number(e, word_mask(WORD_BITS)), small(e, 1)), count);
}

static Z3_ast up_to(const struct encoder *e, Z3_ast value, word most)
{
    require(e, z3_api.mk_le(e->z, small(e, 0), value));
    require(e, z3_api.mk_le(e->z, value, number(e, most)));
    return value;
}

static void require_if(const struct encoder *e, Z3_ast premise, Z3_ast a, Z3_ast b)
{
    require(e, z3_api.mk_implies(e->z, premise, z3_api.mk_eq(e->z, a, b)));
}

static struct encoded *encode(struct encoder *e, term value);

static Z3_ast value_of(struct encoder *e, term value)
{
    return encode(e, value)->value;
}

static Z3_ast truth_of(struct encoder *e, term value)
{
    return encode(e, value)->truth;
}

static bool is_open(const struct encoder *e, term value, unsigned op)
{
    return value->op == op && e->query->nodes.at[query_index(e->query, value)].open;
}

/* An uninterpreted function, named by `op`, of all the operands. */
static Z3_ast applied(struct encoder *e, unsigned op, term value, word most)
{
    const Z3_sort sorts[] = {e->sort, e->sort, e->sort};
    Z3_ast args[COUNT_OF(sorts)];

    for (uint32_t i = 0; i < value->count; i++)
        args[i] = value_of(e, value->args[i]);
    Z3_func_decl function = z3_api.mk_func_decl(e->z, z3_api.mk_int_symbol(e->z, (int)op),
                                                value->count, sorts, e->sort);
    Z3_ast result = z3_api.mk_app(e->z, function, value->count, args);

    if (op == OP_MUL || op == TERM_OVERFLOW || op == OP_AND)
        require(e, z3_api.mk_eq(e->z, result,
                                z3_api.mk_app(e->z, function, 2, (Z3_ast[]){args[1], args[0]})));
    return up_to(e, result, most);
}

/* Factors count as signed, so that a difference wraps by one turn at most. */
static Z3_ast integer_sum(struct encoder *e, term sum)
{
    Z3_ast total = number(e, sum->number);
    word most = sum->number;
    bool wraps = false;

    for (uint32_t i = 0; i < sum->count; i++) {
        const word factor = sum->factors[i];
        const bool negative = word_is_negative(factor) && !sum->packed;
        Z3_ast size = number(e, negative ? word_negate(factor) : factor);
        word high;
        const word part = word_mul(sum->args[i]->may, factor, &high);

        most = word_add(most, part);
        wraps |= negative || !word_is(high, 0) || word_less(most, part);
        total = plus(e, total,
                     times(e, negative ? z3_api.mk_unary_minus(e->z, size) : size,
                           value_of(e, sum->args[i])));
    }
    if (!wraps)
        return total;
    if (sum->count > 1 || !word_is(word_magnitude(sum->factors[0]), 1))
        return up_to(e, plus(e, total, turns(e, unknown(e))), sum->may);
    Z3_ast turn = turns(e, small(e, 1));
    if (word_is(sum->factors[0], 1))
        return z3_api.mk_ite(e->z, z3_api.mk_lt(e->z, total, turn), total,
                             z3_api.mk_sub(e->z, 2, (Z3_ast[]){total, turn}));
    return z3_api.mk_ite(e->z, z3_api.mk_lt(e->z, total, small(e, 0)), plus(e, total, turn), total);
}

static Z3_ast sum_of_pieces(const struct encoder *e, const Z3_ast *pieces, unsigned low,
                            unsigned high)
{
    Z3_ast total = small(e, 0);

    for (unsigned bit = low; bit < high; bit++)
        if (pieces[bit] != NULL)
            total = plus(e, total, times(e, number(e, word_power(bit - low)), pieces[bit]));
    return total;
}

static Z3_ast integer_slice(struct encoder *e, term slice)
{
    const word may = slice->args[0]->may;
    struct encoded *whole = encode(e, slice->args[0]);

    if (whole->pieces == NULL) {
        whole->pieces = ARENA_NEW(e->query->arena, Z3_ast, WORD_BITS);
        for (unsigned low = 0, high = 1; high <= WORD_BITS; high++) {
            if (high < WORD_BITS && !word_bit(whole->cuts, high))
                continue;
            const word most = word_and(word_shr(may, low), word_mask(high - low));
            if (!word_is(most, 0))
                whole->pieces[low] = up_to(e, unknown(e), most);
            low = high;
        }
        require(e, z3_api.mk_eq(e->z, whole->value, sum_of_pieces(e, whole->pieces, 0, WORD_BITS)));
    }
    return sum_of_pieces(e, whole->pieces, slice->low, slice->low + slice->width);
}

/* All that Z3 is told of a product of two unknowns: it is slow and fitful on the rest. */
static void bound_product(const struct encoder *e, Z3_ast product, Z3_ast a, Z3_ast b)
{
    require_if(e, z3_api.mk_eq(e->z, a, small(e, 0)), product, a);
    require_if(e, z3_api.mk_eq(e->z, a, small(e, 1)), product, b);
    require(e, z3_api.mk_implies(e->z, z3_api.mk_lt(e->z, small(e, 1), a),
                                 z3_api.mk_le(e->z, plus(e, b, b), product)));
}

static Z3_ast integer_product(struct encoder *e, term value, Z3_ast a, Z3_ast b)
{
    word high;

    (void)word_mul(value->args[0]->may, value->args[1]->may, &high);
    Z3_ast low_word = applied(e, OP_MUL, value, word_mask(WORD_BITS));
    Z3_ast high_word = applied(e, TERM_OVERFLOW, value, high);
    Z3_ast whole = plus(e, low_word, turns(e, high_word));

    if (term_is_number(value->args[0]) || term_is_number(value->args[1])) {
        require(e, z3_api.mk_eq(e->z, times(e, a, b), whole));
    } else {
        bound_product(e, whole, a, b);
        bound_product(e, whole, b, a);
    }
    return up_to(e, value->op == OP_MUL ? low_word : high_word, value->may);
}

static Z3_ast integer_division(struct encoder *e, term value, Z3_ast a, Z3_ast b)
{
    Z3_ast zero = small(e, 0);
    Z3_ast quotient = applied(e, OP_DIV, value, value->args[0]->may);
    Z3_ast remainder = applied(e, OP_MOD, value, value->args[0]->may);
    Z3_ast divides = truth_of(e, value->args[1]);

    require_if(e, z3_api.mk_not(e->z, divides), plus(e, quotient, remainder), zero);
    require(e, z3_api.mk_implies(e->z, divides, z3_api.mk_lt(e->z, remainder, b)));
    if (term_is_number(value->args[1])) {
        require_if(e, divides, a, plus(e, times(e, b, quotient), remainder));
    } else {
        require(e, z3_api.mk_le(e->z, plus(e, quotient, remainder), a));
        require_if(e, z3_api.mk_lt(e->z, a, b), remainder, a);
        require_if(e, z3_api.mk_eq(e->z, b, small(e, 1)), quotient, a);
        require(e, z3_api.mk_implies(
                       e->z, z3_api.mk_and(e->z, 2, (Z3_ast[]){divides, z3_api.mk_le(e->z, b, a)}),
                       z3_api.mk_lt(e->z, zero, quotient)));
    }
    return value->op == OP_DIV ? quotient : remainder;
}

/* With c the AND of a and b, their OR is a + b - c, and their XOR is a + b - 2c. */
static Z3_ast integer_bitwise(struct encoder *e, term value, Z3_ast a, Z3_ast b)
{
    Z3_ast both = applied(e, OP_AND, value, word_and(value->args[0]->may, value->args[1]->may));
    Z3_ast either = z3_api.mk_sub(e->z, 2, (Z3_ast[]){plus(e, a, b), both});

    require(e, z3_api.mk_le(e->z, both, a));
    require(e, z3_api.mk_le(e->z, both, b));
    require_if(e, z3_api.mk_eq(e->z, a, b), both, a);
    (void)up_to(e, either, word_or(value->args[0]->may, value->args[1]->may));
    return value->op == OP_AND  ? both
           : value->op == OP_OR ? either
                                : z3_api.mk_sub(e->z, 2, (Z3_ast[]){either, both});
}

static Z3_ast integer_power(struct encoder *e, term value, Z3_ast exponent)
{
    Z3_ast result = applied(e, TERM_POWER, value, value->may);

    require(e, z3_api.mk_ite(e->z, z3_api.mk_lt(e->z, exponent, small(e, WORD_BITS)),
                             z3_api.mk_lt(e->z, exponent, result),
                             z3_api.mk_eq(e->z, result, small(e, 0))));
    require_if(e, z3_api.mk_eq(e->z, exponent, small(e, 0)), result, small(e, 1));
    return result;
}

static Z3_ast as_integer(struct encoder *e, term value, Z3_ast a, Z3_ast b)
{
    switch (value->op) {
    case TERM_SUM:
        return integer_sum(e, value);
    case TERM_SLICE:
        return integer_slice(e, value);
    case TERM_POWER:
        return integer_power(e, value, a);
    case TERM_OVERFLOW:
    case OP_MUL:
        return integer_product(e, value, a, b);
    case OP_DIV:
    case OP_MOD:
        return integer_division(e, value, a, b);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return integer_bitwise(e, value, a, b);
    default:
        return applied(e, value->op, value, value->may);
    }
}

static Z3_ast any_word(struct encoder *e, word may)
{
    const unsigned zeros = word_trailing_zeros(may);

    if (e->encoding == AS_BITS)
        return z3_api.mk_bvand(e->z, unknown(e), number(e, may));
    return times(e, number(e, word_power(zeros)), up_to(e, unknown(e), word_shr(may, zeros)));
}

static Z3_ast bits_sum(struct encoder *e, term sum)
{
    Z3_ast total = number(e, sum->number);

    for (uint32_t i = 0; i < sum->count; i++) {
        const bool negative = word_is_negative(sum->factors[i]) && !sum->packed;
        const word size = negative ? word_negate(sum->factors[i]) : sum->factors[i];
        Z3_ast value = value_of(e, sum->args[i]);
        Z3_ast part = word_is_power(size)
                          ? z3_api.mk_bvshl(e->z, value, small(e, word_trailing_zeros(size)))
                          : z3_api.mk_bvmul(e->z, value, number(e, size));

        total = (sum->packed ? z3_api.mk_bvor
                 : negative  ? z3_api.mk_bvsub
                             : z3_api.mk_bvadd)(e->z, total, part);
    }
    return total;
}

static Z3_ast as_bits(struct encoder *e, term value, Z3_ast a, Z3_ast b)
{
    const term last = value->args[value->count - 1];

    if (value->op == TERM_SUM && has_short_factors(value))
        return bits_sum(e, value);
    if (value->op == TERM_SLICE)
        return z3_api.mk_bvand(e->z, z3_api.mk_bvlshr(e->z, a, small(e, value->low)),
                               number(e, word_mask(value->width)));
    if (value->op == TERM_POWER)
        return z3_api.mk_bvshl(e->z, small(e, 1), a);
    if (value->op == OP_AND)
        return z3_api.mk_bvand(e->z, a, b);
    if (value->op == OP_OR || value->op == OP_XOR)
        return (value->op == OP_OR ? z3_api.mk_bvor : z3_api.mk_bvxor)(e->z, a, b);
    if (value->op == OP_MUL && is_open(e, value->args[0], TERM_POWER))
        return z3_api.mk_bvshl(e->z, b, value_of(e, value->args[0]->args[0]));
    if ((value->op == OP_MUL || value->op == OP_DIV) && is_open(e, last, TERM_POWER))
        return (value->op == OP_MUL ? z3_api.mk_bvshl
                                    : z3_api.mk_bvlshr)(e->z, a, value_of(e, last->args[0]));
    return any_word(e, value->may);
}

/* The truth of an operation that has one without its value, or NULL. */
static Z3_ast as_truth(struct encoder *e, term value)
{
    const term a = value->args[0];
    const term b = value->args[value->count - 1];
    const bool logical = term_is_boolean(a) && term_is_boolean(b);

    if (value->op == OP_ISZERO)
        return z3_api.mk_not(e->z, truth_of(e, a));
    if (value->op == OP_LT)
        return (e->encoding == AS_BITS ? z3_api.mk_bvult : z3_api.mk_lt)(e->z, value_of(e, a),
                                                                         value_of(e, b));
    if (value->op == OP_OR || (value->op == OP_AND && logical))
        return (value->op == OP_OR ? z3_api.mk_or : z3_api.mk_and)(
            e->z, 2, (Z3_ast[]){truth_of(e, a), truth_of(e, b)});
    if (value->op == OP_XOR && logical)
        return z3_api.mk_xor(e->z, truth_of(e, a), truth_of(e, b));
    return value->op == OP_XOR
               ? z3_api.mk_not(e->z, z3_api.mk_eq(e->z, value_of(e, a), value_of(e, b)))
               : NULL;
}

static void encode_operation(struct encoder *e, term value, struct encoded *node)
{
    Z3_ast a = value_of(e, value->args[0]);
    Z3_ast b = value_of(e, value->args[value->count - 1]);

    node->truth = as_truth(e, value);
    if (node->truth != NULL && term_is_boolean(value))
        node->value = z3_api.mk_ite(e->z, node->truth, small(e, 1), small(e, 0));
    else if (value->op == TERM_CLOSED)
        node->value = a;
    else if (value->op == OP_MUL && term_is_boolean(value->args[0]))
        node->value = z3_api.mk_ite(e->z, truth_of(e, value->args[0]), b, small(e, 0));
    else if (value->op == OP_MUL && term_is_boolean(value->args[1]))
        node->value = z3_api.mk_ite(e->z, truth_of(e, value->args[1]), a, small(e, 0));
    else
        node->value = (e->encoding == AS_BITS ? as_bits : as_integer)(e, value, a, b);
}

/* The recursion is no deeper than the query has nodes. */
static struct encoded *encode(struct encoder *e, term value)
{
    const uint32_t index = query_index(e->query, value);
    struct encoded *node = &e->nodes[index];

    if (node->value != NULL)
        return node;
    if (e->query->nodes.at[index].open)
        encode_operation(e, value, node);
    else
        node->value = term_is_number(value) ? number(e, value->number) : any_word(e, value->may);
    if (node->truth == NULL && e->encoding != AS_BITS)
        node->truth = z3_api.mk_ge(e->z, node->value, small(e, 1));
    else if (node->truth == NULL)
        node->truth = z3_api.mk_not(e->z, z3_api.mk_eq(e->z, node->value, small(e, 0)));
    return node;
}

static void find_cuts(const struct encoder *e)
{
    VEC_EACH (node, &e->query->nodes) {
        const term slice = node->value;

        if (!node->open || slice->op != TERM_SLICE)
            continue;
        word *cuts = &e->nodes[query_index(e->query, slice->args[0])].cuts;
        *cuts =
            word_or(*cuts, word_or(word_power(slice->low), word_power(slice->low + slice->width)));
    }
}

static Z3_solver bit_blaster(Z3_context z)
{
    static const char *const names[] = {"sat", "bit-blast", "solve-eqs", "simplify"};
    Z3_tactic all = NULL;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Z3_tactic step = z3_api.mk_tactic(z, names[i]);

        z3_api.tactic_inc_ref(z, step);
        Z3_tactic joined = all == NULL ? step : z3_api.tactic_and_then(z, step, all);
        if (all != NULL) {
            z3_api.tactic_inc_ref(z, joined);
            z3_api.tactic_dec_ref(z, step);
            z3_api.tactic_dec_ref(z, all);
        }
        all = joined;
    }
    Z3_solver solver = z3_api.mk_solver_from_tactic(z, all);
    z3_api.solver_inc_ref(z, solver);
    z3_api.tactic_dec_ref(z, all);
    return solver;
}

/* An error inside Z3 leaves its terms in doubt, so there is no going on. */
static void give_up(Z3_context z, Z3_error_code code)
{
    (void)z;
    if (code != Z3_EXCEPTION)
        abort();
}

static struct z3 *start(struct trap *trap)
{
    struct z3 *z3 = calloc(1, sizeof *z3);

    if (z3 == NULL)
        trap_raise(trap, FAULT_SYSTEM, "out of memory");
    Z3_config config = z3_api.mk_config();
    z3_api.set_param_value(config, "model", "false");
    z3->context = z3_api.mk_context(config);
    z3_api.del_config(config);
    z3_api.set_error_handler(z3->context, give_up);
    z3->solvers[AS_INTEGERS] = z3_api.mk_simple_solver(z3->context);
    z3_api.solver_inc_ref(z3->context, z3->solvers[AS_INTEGERS]);
    z3->solvers[AS_BITS] = bit_blaster(z3->context);
    return z3;
}

void z3_free(struct z3 *z3)
{
    if (z3 == NULL)
        return;
    for (size_t i = 0; i < COUNT_OF(z3->solvers); i++)
        z3_api.solver_dec_ref(z3->context, z3->solvers[i]);
    z3_api.del_context(z3->context);
    free(z3);
}

static void set_limit(struct z3 *z3, enum encoding encoding, unsigned limit)
{
    Z3_context z = z3->context;

    if (z3->limits[encoding] == limit)
        return;
    Z3_params params = z3_api.mk_params(z);
    z3_api.params_inc_ref(z, params);
    z3_api.params_set_uint(z, params, z3_api.mk_string_symbol(z, "rlimit"), limit);
    z3_api.params_set_bool(z, params, z3_api.mk_string_symbol(z, "ctrl_c"), false);
    if (encoding == AS_INTEGERS) {
        z3_api.params_set_uint(z, params, z3_api.mk_string_symbol(z, "arith.solver"),
                               PLAIN_SIMPLEX);
        z3_api.params_set_uint(z, params, z3_api.mk_string_symbol(z, "arith.branch_cut_ratio"),
                               NO_CUTS);
    }
    z3_api.solver_set_params(z, z3->solvers[encoding], params);
    z3_api.params_dec_ref(z, params);
    z3->limits[encoding] = limit;
}

enum answer z3_ask(struct z3 **z3, const struct query *query, enum encoding encoding,
                   unsigned limit)
{
    if (*z3 != NULL && (*z3)->queries++ >= QUERIES_PER_CONTEXT) {
        z3_free(*z3);
        *z3 = NULL;
    }
    if (*z3 == NULL)
        *z3 = start(query->arena->trap);
    Z3_context z = (*z3)->context;
    struct encoder e = {
        .z = z,
        .solver = (*z3)->solvers[encoding],
        .sort = encoding == AS_BITS ? z3_api.mk_bv_sort(z, WORD_BITS) : z3_api.mk_int_sort(z),
        .query = query,
        .encoding = encoding,
        .nodes = ARENA_NEW(query->arena, struct encoded, query->nodes.count),
        .names = TERM_OVERFLOW + 1,
    };

    set_limit(*z3, encoding, limit);
    find_cuts(&e);
    z3_api.solver_push(z, e.solver);
    VEC_EACH (truth, &query->truths)
        require(&e, truth_of(&e, *truth));
    const Z3_lbool found = z3_api.solver_check(z, e.solver);
    z3_api.solver_pop(z, e.solver, 1);
    if (z3_api.get_error_code(z) != Z3_OK) /* it may not be as it was */
        (*z3)->queries = QUERIES_PER_CONTEXT;
    return found == Z3_L_FALSE  ? ANSWER_IMPOSSIBLE
           : found == Z3_L_TRUE ? ANSWER_POSSIBLE
                                : ANSWER_UNKNOWN;
}

#else

enum answer z3_ask(struct z3 **z3, const struct query *query, enum encoding encoding,
                   unsigned limit)
{
    (void)z3;
    (void)query;
    (void)encoding;
    (void)limit;
    return ANSWER_UNKNOWN;
}

void z3_free(struct z3 *z3)
{
    (void)z3;
}

#endif
