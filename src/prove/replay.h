/* replay.h - the input's stack and the IR's cursor, as input.c and transfer.c move them together.
 */
#ifndef EVMSPILL_PROVE_REPLAY_H
#define EVMSPILL_PROVE_REPLAY_H

#include "prove/stretch.h"
#include "prove/term.h"

/* A stretch gets to an item, with so many words in its frame. */
struct place {
    struct stretch *stretch;
    uint32_t item;
    uint32_t height;
};

struct replay {
    struct claims claims;
    struct program *program;
    const struct assembly *input;
    const struct bytecode *const *subs;
    const uint32_t *exported;
    uint32_t first_label;
    struct terms terms;

    uint32_t *label_items;
    bool *escapes; /* by label: its number is data */
    struct frame *frames;
    VEC(struct stretch *) work;
    uint32_t stretch_count;
    int64_t fuel;
    uint32_t last_jump; /* an item, or 0 */
    bool has_bare_jumpdest;
    bool has_guard;
    bool has_computed_jump;
    bool hides_label; /* a constant of the IR was worked out from a label that is not data */
    VEC(struct place) visits; /* of labels */
    VEC(struct place) cuts;   /* where the IR fails and the input goes on */

    struct stretch *now;
    bool ended;
    value_id negation; /* the latest ISZERO of this stretch, and the word that it tests */
    stack_word negated;
};

static inline void require(struct replay *replay, bool holds, const char *reason)
{
    require_of(&replay->claims, replay->now, holds, reason);
}

static inline void claim(struct replay *replay, stack_word held, stack_word wanted)
{
    claim_word(&replay->claims, replay->now, held, wanted);
}

static inline const struct function *function(const struct replay *replay)
{
    return replay->now->frame->fn;
}

/* The IR's next instruction. Marks do nothing. */
static inline value_id upcoming(const struct replay *replay)
{
    const struct block *block = ir_block(function(replay), replay->now->block);

    while (replay->now->next < block->body.count &&
           ir_op(function(replay), block->body.at[replay->now->next]) == IR_MARK)
        replay->now->next++;
    return ir_listed(block, replay->now->next);
}

static inline const struct instr *peek_instr(const struct replay *replay)
{
    return ir_instr(function(replay), upcoming(replay));
}

static inline bool is_next(const struct replay *replay, enum op op, uint32_t item)
{
    return peek_instr(replay)->op == op && peek_instr(replay)->location == item;
}

static inline value_id take_instr(struct replay *replay)
{
    const value_id value = upcoming(replay);

    replay->now->frame->definer[value] = replay->now;
    replay->now->next++;
    return value;
}

/* Whatever the input does before an exceptional halt is undone. */
static inline void halt_exceptionally(struct replay *replay)
{
    require(replay, peek_instr(replay)->op == OP_INVALID, "the input fails where the IR does not");
    replay->ended = true;
}

/* Touches the top `count` words. False, with the stretch ended, if the stack underflows. */
static inline bool touch(struct replay *replay, uint64_t count)
{
    struct stretch *now = replay->now;

    if (count > (uint64_t)((int64_t)now->room + now->height)) {
        require(replay, function(replay)->id == 0, "the input reaches under the function's frame");
        claim_callers(&replay->claims, now, height_of(now));
        halt_exceptionally(replay);
        return false;
    }
    while ((int64_t)now->below.count + now->height < (int64_t)count)
        VEC_PUSH(replay->claims.arena, &now->below, ENTRY_WORD + now->below.count);
    return true;
}

static inline stack_word *top(const struct replay *replay, uint32_t depth)
{
    const int32_t position = replay->now->height - 1 - (int32_t)depth;

    return position >= 0 ? &replay->now->above.at[position] : &replay->now->below.at[-position - 1];
}

static inline stack_word pop(struct replay *replay)
{
    const stack_word held = *top(replay, 0);

    replay->now->height--;
    return held;
}

static inline void push(struct replay *replay, stack_word held)
{
    if (++replay->now->height > (int32_t)replay->now->above.count)
        VEC_PUSH(replay->claims.arena, &replay->now->above, held);
    *top(replay, 0) = held;
}

/* The number that a word is known to be within this stretch, or NULL. */
static inline const word *plain_number(const struct replay *replay, stack_word held)
{
    if (held < WORD_CALLERS && replay->now->frame->known[held] != NO_ID)
        held = replay->now->frame->known[held];
    return ir_number_of(replay->program, held);
}

/* The same, but it guesses at an entry word, and claims that. */
static inline const word *pinned_number(struct replay *replay, stack_word held)
{
    if (!is_entry_word(held))
        return plain_number(replay, held);
    const stack_word guess = guess_word(replay->now, held, ir_small(replay->program, 0));
    if (ir_is_constant(guess))
        claim(replay, held, guess);
    return ir_number_of(replay->program, guess);
}

static inline uint32_t label_of(const struct replay *replay, const word *number)
{
    const uint64_t label = number != NULL ? word_clamp(*number) - replay->first_label : NO_ID;

    return label < replay->input->label_count ? (uint32_t)label : NO_ID;
}

static inline stack_word label_word(const struct replay *replay, uint32_t label)
{
    return ir_small(replay->program, replay->first_label + label);
}

/* transfer.c */

struct stretch *new_stretch(struct replay *replay, struct frame *frame, block_id block,
                            struct point start, uint32_t room);

/* Makes the jump that is due, or follows a call or a goto of the IR. False if there is none. */
bool transfer_control(struct replay *replay);

/* The JUMPI at `item`, whose operands have been touched. */
void replay_branch(struct replay *replay, uint32_t item);

/* Starts a stretch that follows a call. */
void replay_return(struct replay *replay);

/* Once every stretch has been replayed: claims the `height` of each call that may recurse. */
void claim_heights(struct replay *replay);

/* cut.c: likewise, shows that no well-typed run gets to any of the cuts. */
void justify_cuts(struct replay *replay);

#endif
