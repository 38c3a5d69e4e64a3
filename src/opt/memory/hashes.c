#include "opt/memory/hashes.h"

#include <string.h>

#include "analysis/cost.h"
#include "analysis/pressure.h"
#include "analysis/range/range.h"
#include "evm/keccak.h"
#include "ir/dominators.h"

enum {
    ARRAY_SLOT_BITS = 16
};

/* What folding a hash saves, with the stores that fed it, and what the wider push costs. */
static const float FOLDED_GAS = 50;
static const float FOLDED_BYTES = 24;

static bool gather_words(struct facts *facts, const struct memory_location *input,
                         struct hash *hash)
{
    if (input->end == UNBOUNDED ||
        input->end - input->start > (int64_t)MAX_HASHED_WORDS * WORD_BYTES)
        return false;
    hash->size = (uint32_t)(input->end - input->start);
    for (uint32_t at = 0; at < hash->size; at += WORD_BYTES) {
        struct memory_location part = *input;

        part.start += at;
        part.end = part.start + WORD_BYTES;
        const struct memory_fact *fact = facts_find(facts, &part);
        if (fact == NULL)
            return false;
        hash->words[at / WORD_BYTES] = fact->root;
    }
    return true;
}

/* A bundler counts a slot as an account's only if it has seen the address hashed (ERC-7562). A
 * small word by itself is the slot of an array. */
static bool may_start_with_address(const struct program *program, const struct hash *hash)
{
    const word *first = ir_number_of(program, hash->words[0]);
    const unsigned bits = first != NULL ? word_bit_length(*first) : 0;

    return bits <= ADDRESS_BITS && bits > (hash->size > WORD_BYTES ? 0 : ARRAY_SLOT_BITS);
}

static value_id fold_hash(const struct function *fn, const struct hash *hash)
{
    struct program *program = fn->program;
    const float worth = block_weight(fn, ir_instr(fn, hash->value)->block);
    uint8_t bytes[MAX_HASHED_WORDS * WORD_BYTES];

    if (worth * FOLDED_GAS < FOLDED_BYTES || may_start_with_address(program, hash))
        return NO_ID;
    for (uint32_t at = 0; at < hash->size; at += WORD_BYTES) {
        const word *number = ir_number_of(program, hash->words[at / WORD_BYTES]);

        if (number == NULL)
            return NO_ID;
        word_to_bytes(*number, bytes + at);
    }
    return ir_number(program, keccak256(bytes, hash->size));
}

value_id find_equal_hash(struct hashes *hashes, const struct alias_analysis *aliases,
                         struct facts *facts, value_id value, const struct memory_location *input)
{
    const struct function *fn = aliases->fn;
    struct hash hash = {.value = value, .epoch = facts->epoch};

    if (!gather_words(facts, input, &hash))
        return NO_ID;
    if (hash.size == 2 * WORD_BYTES)
        note_mapping_entry(aliases, value, hash.words[1]);
    const value_id folded = fold_hash(fn, &hash);
    if (folded != NO_ID || !may_extend_live_ranges(fn, GROW_LOCALLY))
        return folded;

    const uint64_t key = hash_bytes(hash.size, hash.words, sizeof hash.words);
    const uint32_t index = table_get(&hashes->latest, key);
    if (index != NO_ID) {
        const struct hash *earlier = &hashes->list.at[index];

        if (earlier->epoch == hash.epoch && earlier->size == hash.size &&
            memcmp(earlier->words, hash.words, sizeof hash.words) == 0 &&
            dominates(fn, ir_instr(fn, earlier->value)->block, ir_instr(fn, value)->block))
            return earlier->value;
    }
    table_set(fn->program->scratch, &hashes->latest, key, hashes->list.count);
    VEC_PUSH(fn->program->scratch, &hashes->list, hash);
    return NO_ID;
}
