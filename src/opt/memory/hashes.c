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

static bool gather_pieces(const struct facts *facts, const struct memory_location *input,
                          struct hash *hash)
{
    struct memory_location rest = *input;

    while (rest.start < rest.end) {
        const struct memory_fact *fact = facts_find_start(facts, &rest);

        if (fact == NULL || hash->count == MAX_PIECES)
            return false;
        const uint32_t size =
            (uint32_t)(MIN_OF(MIN_OF(fact->location.end, rest.end), rest.start + WORD_BYTES) -
                       rest.start);
        hash->pieces[hash->count++] = (struct piece){fact->root, size};
        hash->size += size;
        rest.start += size;
    }
    return true;
}

/* A bundler counts a slot as an account's only if it has seen the address hashed (ERC-7562). A
 * small word by itself is the slot of an array. */
static bool may_start_with_address(const uint8_t *bytes, uint32_t size)
{
    const unsigned bits =
        size >= WORD_BYTES ? word_bit_length(word_from_bytes(bytes, WORD_BYTES)) : 0;

    return bits <= ADDRESS_BITS && bits > (size > WORD_BYTES ? 0 : ARRAY_SLOT_BITS);
}

static value_id fold_hash(const struct function *fn, const struct hash *hash)
{
    struct program *program = fn->program;
    const float worth = block_weight(fn, ir_instr(fn, hash->value)->block);
    uint8_t bytes[MAX_PIECES * WORD_BYTES];
    uint32_t size = 0;

    if (worth * FOLDED_GAS < FOLDED_BYTES)
        return NO_ID;
    for (uint32_t i = 0; i < hash->count; i++) {
        const word *number = ir_number_of(program, hash->pieces[i].word);

        if (number == NULL)
            return NO_ID;
        word_to_bytes(*number, bytes + size);
        size += hash->pieces[i].size;
    }
    return may_start_with_address(bytes, size) ? NO_ID : ir_number(program, keccak256(bytes, size));
}

/* For bytes that are not known: an earlier hash of the same range, if nothing has changed that. */
static value_id find_hash_of_range(const struct alias_analysis *aliases, struct facts *facts,
                                   value_id value, const struct memory_location *input)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        const struct memory_fact *fact = &facts->at[i];
        int64_t difference;

        if (fact->is_hash && location_equals(&fact->location, input) &&
            address_difference(aliases, ir_arg(aliases->fn, fact->root, 1),
                               ir_arg(aliases->fn, value, 1), &difference) &&
            difference == 0)
            return fact->root;
    }
    facts_add(facts, (struct memory_fact){*input, value, value, facts->time, .is_hash = true});
    return NO_ID;
}

value_id find_equal_hash(struct hashes *hashes, const struct alias_analysis *aliases,
                         struct facts *facts, value_id value, const struct memory_location *input)
{
    const struct function *fn = aliases->fn;
    const bool may_keep = may_extend_live_ranges(fn, GROW_LOCALLY);
    struct hash hash = {.value = value, .epoch = facts->epoch};

    if (!gather_pieces(facts, input, &hash))
        return may_keep ? find_hash_of_range(aliases, facts, value, input) : NO_ID;
    if (hash.size == 2 * WORD_BYTES && hash.count == 2)
        note_mapping_entry(aliases, value, hash.pieces[1].word);
    const value_id folded = fold_hash(fn, &hash);
    if (folded != NO_ID || !may_keep)
        return folded;

    const uint64_t key = hash_bytes(hash.size, hash.pieces, hash.count * sizeof *hash.pieces);
    const uint32_t index = table_get(&hashes->latest, key);
    if (index != NO_ID) {
        const struct hash *earlier = &hashes->list.at[index];

        if (earlier->epoch == hash.epoch && earlier->size == hash.size &&
            memcmp(earlier->pieces, hash.pieces, sizeof hash.pieces) == 0 &&
            dominates(fn, ir_instr(fn, earlier->value)->block, ir_instr(fn, value)->block))
            return earlier->value;
    }
    table_set(fn->program->scratch, &hashes->latest, key, hashes->list.count);
    VEC_PUSH(fn->program->scratch, &hashes->list, hash);
    return NO_ID;
}
