/* A block may run in any order that keeps each value before its uses, and each write of a state in
 * its place among the other reads and writes of that state. */
#include "check/checker.h"

/* A state of the checker's own, beside those of enum state. It is written by what may halt, and
 * read by whatever may fail in its place: an access of memory can run out of gas, a write is
 * refused under STATICCALL, and a read of the world by a bundler. */
enum {
    STATE_RUNNING = STATE_ALL + 1,
    STATE_BITS = STATE_KINDS + 1
};

/* Of the instructions so far in the body, those that run last; or NO_ID. */
struct latest {
    value_id write;
    value_id access;
};

static void rank_values(struct checker *checker, const id_vec *order, const id_vec *body)
{
    if (order->count != body->count)
        check_fail(checker, "its order has %u instructions, and its body %u", order->count,
                   body->count);
    for (uint32_t i = 0; i < order->count; i++) {
        const value_id value = order->at[i];

        if (value >= checker->fn->instrs.count || checker->values[value].rank != NO_ID)
            check_fail(checker, "its order repeats or invents v%u", value);
        checker->values[value].rank = i;
    }
    VEC_EACH (value, body) {
        const uint32_t rank = checker->values[*value].rank;

        if (rank >= order->count || order->at[rank] != *value)
            check_fail(checker, "its order lacks v%u", *value);
    }
}

static bool runs_before(const struct checker *checker, value_id value, value_id other)
{
    return other != NO_ID && checker->values[value].rank < checker->values[other].rank;
}

static void require_after(const struct checker *checker, value_id value, value_id earlier)
{
    if (runs_before(checker, value, earlier))
        check_fail(checker, "v%u (%s) runs before v%u (%s), which it must follow", value,
                   op_table[ir_op(checker->fn, value)].name, earlier,
                   op_table[ir_op(checker->fn, earlier)].name);
}

static void check_operands(const struct checker *checker, value_id value)
{
    const struct instr *instr = ir_instr(checker->fn, value);

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const value_id arg = instr->args[i];

        if (!ir_is_constant(arg) && ir_instr(checker->fn, arg)->block == checker->block &&
            checker->values[arg].rank != NO_ID)
            require_after(checker, value, arg);
    }
}

static void check_effects(const struct checker *checker, value_id value, struct latest *latest)
{
    const struct call_effects summary = effects_of(checker, ir_instr(checker->fn, value));
    unsigned reads = summary.reads;
    unsigned writes = summary.writes;

    if (writes != 0 || (reads & (STATE_MEMORY | STATE_WORLD)) != 0)
        reads |= STATE_RUNNING;
    if (summary.may_stop)
        writes |= STATE_RUNNING;
    for (unsigned rest = reads | writes; rest != 0; rest &= rest - 1) {
        const unsigned bit = (unsigned)__builtin_ctz(rest);
        const bool written = (writes >> bit & 1) != 0;

        require_after(checker, value, written ? latest[bit].access : latest[bit].write);
        if (written)
            latest[bit].write = value;
        if (!runs_before(checker, value, latest[bit].access))
            latest[bit].access = value;
    }
}

void check_order(struct checker *checker)
{
    const id_vec *order = &claims_of(checker, checker->block)->order;
    const id_vec *body = &ir_block(checker->fn, checker->block)->body;
    struct latest latest[STATE_BITS];
    uint32_t unmoved = 0;

    rank_values(checker, order, body);
    while (unmoved < body->count && order->at[unmoved] == body->at[unmoved])
        unmoved++;
    for (int bit = 0; bit < STATE_BITS; bit++)
        latest[bit] = (struct latest){NO_ID, NO_ID};
    for (uint32_t i = unmoved; i < body->count; i++) {
        check_operands(checker, body->at[i]);
        check_effects(checker, body->at[i], latest);
    }
}
