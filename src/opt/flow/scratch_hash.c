#include "opt/flow/scratch_hash.h"

#include "analysis/alias/classes.h"
#include "analysis/effects.h"
#include "ir/edit.h"

enum {
    LONGEST_SEARCH = 32 /* instructions */
};

/* An operand as a number of words, up to the size of the scratch space; or NO_ID. */
static uint32_t in_words(const struct function *fn, value_id operand)
{
    for (uint32_t i = 0; i <= SCRATCH_WORDS; i++)
        if (ir_is_number(fn, operand, (uint64_t)i * WORD_BYTES))
            return i;
    return NO_ID;
}

static value_id stored_word(const struct function *fn, const struct block *block, uint32_t index,
                            uint32_t wanted)
{
    for (uint32_t back = 1; back <= MIN_OF(index, LONGEST_SEARCH); back++) {
        const struct instr *instr = ir_instr(fn, block->body.at[index - back]);
        const uint32_t place = instr->op == OP_MSTORE ? in_words(fn, instr->args[0]) : NO_ID;

        if (place == wanted)
            return instr->args[1];
        if (place == NO_ID && (instr_writes(fn, instr) & STATE_MEMORY) != 0)
            break;
    }
    return NO_ID;
}

struct scratch read_scratch_hash(const struct function *fn, const struct block *block,
                                 uint32_t index)
{
    const struct instr *instr = ir_instr(fn, block->body.at[index]);

    if (instr->op != OP_KECCAK256 || !ir_is_number(fn, instr->args[0], 0) ||
        in_words(fn, instr->args[1]) == NO_ID || fn->program->source.reads_msize)
        return (struct scratch){0};
    struct scratch hash = {.count = in_words(fn, instr->args[1])};

    for (uint32_t i = 0; i < hash.count; i++)
        if ((hash.words[i] = stored_word(fn, block, index, i)) == NO_ID)
            return (struct scratch){0};
    return hash;
}

static value_id address_of_word(const struct function *fn, uint32_t index)
{
    return ir_small(fn->program, (uint64_t)index * WORD_BYTES);
}

void move_scratch_hash(struct function *fn, value_id value, const struct scratch *hashed,
                       block_id block, struct scratch *saved)
{
    const uint32_t location = ir_instr(fn, value)->location;

    for (uint32_t i = 0; i < hashed->count; i++) {
        const value_id address = address_of_word(fn, i);

        if (i == saved->count)
            saved->words[saved->count++] = ir_append(fn, block, OP_MLOAD, 1, &address, location);
        (void)append_binary(fn, block, OP_MSTORE, address, hashed->words[i], location);
    }
    edit_summary(fn)->memory.ignored_classes &= (uint16_t)~CLASS_SCRATCH;
    move_to_end(fn, value, block);
}

void restore_scratch(struct function *fn, block_id block, const struct scratch *saved)
{
    for (uint32_t i = 0; i < saved->count; i++)
        (void)append_binary(fn, block, OP_MSTORE, address_of_word(fn, i), saved->words[i],
                            ir_instr(fn, saved->words[i])->location);
}
