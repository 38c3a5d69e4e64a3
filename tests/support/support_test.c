/* The arena, vectors, the hash table, words, Keccak and the table of opcodes. */
#include <string.h>

#include "../harness/unit.h"
#include "evm/keccak.h"
#include "evm/opcode.h"
#include "support/table.h"

static word hex(const char *digits)
{
    word number = word_of(0);

    CU_ASSERT(word_parse(digits, strlen(digits), 16, &number));
    return number;
}

static void arena_reuses_what_is_released(struct arena *arena)
{
    const char *kept = arena_printf(arena, "%s-%d", "kept", 7);
    const struct arena_mark mark = arena_mark(arena);
    char *first = memset(arena_reserve(arena, 100, 1), 1, 100);

    memset(arena_reserve(arena, 3, 1 << 20), 1, 3 << 20);
    arena_release(arena, mark);
    CU_ASSERT_PTR_EQUAL(arena_alloc(arena, 100, 1), first);
    CU_ASSERT_EQUAL(first[99], 0);
    CU_ASSERT_STRING_EQUAL(kept, "kept-7");
}

static void allocate_too_much(void *arena)
{
    arena_reserve(arena, SIZE_MAX / 2, 4);
}

static void arena_raises_on_overflow(struct arena *arena)
{
    CU_ASSERT_FALSE(trap_run(arena->trap, allocate_too_much, arena));
    CU_ASSERT_EQUAL(arena->trap->fault, FAULT_SYSTEM);
    CU_ASSERT_STRING_EQUAL(arena->trap->message, "out of memory");
}

static void vector_may_push_its_own_element(struct arena *arena)
{
    id_vec vec = {0};

    VEC_PUSH(arena, &vec, 0);
    for (int i = 0; i < 1000; i++)
        VEC_PUSH(arena, &vec, VEC_LAST(&vec) + 2);
    id_vec_insert(arena, &vec, 1, 1);
    id_vec_remove(&vec, 0);
    CU_ASSERT_EQUAL(vec.count, 1001);
    CU_ASSERT_EQUAL(vec.at[0], 1);
    CU_ASSERT_EQUAL(id_vec_find(&vec, 2000), 1000);
    CU_ASSERT_EQUAL(id_vec_find(&vec, 3), NO_ID);
}

static void table_keeps_every_id_of_a_key(struct arena *arena)
{
    struct table table = {0};
    uint32_t cursor = 0;
    uint32_t sum = 0;

    for (uint32_t id = 0; id < 3000; id++)
        table_add(arena, &table, id % 1000, id);
    for (uint32_t id; (id = table_probe(&table, 5, &cursor)) != NO_ID;)
        sum += id;
    CU_ASSERT_EQUAL(sum, 5 + 1005 + 2005);
    CU_ASSERT_EQUAL(table_get(&table, 1000), NO_ID);
    table_set(arena, &table, 1000, 1);
    table_set(arena, &table, 1000, 2);
    CU_ASSERT_EQUAL(table_get(&table, 1000), 2);
    CU_ASSERT_EQUAL(table.count, 3001);
}

static void words_convert(struct arena *arena)
{
    const char *most =
        "115792089237316195423570985008687907853269984665640564039457584007913129639935";
    const char *over =
        "115792089237316195423570985008687907853269984665640564039457584007913129639936";
    char text[WORD_HEX_SIZE];
    uint8_t bytes[WORD_BYTES];
    word number;

    (void)arena;
    CU_ASSERT(word_parse(most, strlen(most), 10, &number) && word_equal(number, word_mask(256)));
    CU_ASSERT_FALSE(word_parse(over, strlen(over), 10, &number));
    CU_ASSERT_FALSE(word_parse("1g", 2, 16, &number));
    CU_ASSERT_FALSE(word_parse("1a", 2, 10, &number));
    CU_ASSERT_FALSE(word_parse("", 0, 16, &number));
    number = hex("00A0102030405060708090");
    CU_ASSERT_STRING_EQUAL(word_to_hex(number, text), "a0102030405060708090");
    CU_ASSERT_STRING_EQUAL(word_to_hex(word_of(0), text), "0");
    CU_ASSERT_EQUAL(word_byte_length(number), 10);
    CU_ASSERT_EQUAL(word_trailing_zeros(number), 4);
    word_to_bytes(number, bytes);
    CU_ASSERT_EQUAL(bytes[22], 0xa0);
    CU_ASSERT(word_equal(word_from_bytes(bytes + 22, 10), number));
}

static void keccak_gives_known_digests(struct arena *arena)
{
    (void)arena;
    CU_ASSERT(word_equal(keccak256("", 0),
                         hex("c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470")));
    CU_ASSERT(word_is(word_shr(keccak256("transfer(address,uint256)", 25), 224), 0xa9059cbb));
}

static void keccak_pads_at_the_edges_of_a_block(struct arena *arena)
{
    const uint8_t *zeros = arena_alloc(arena, 137, 1);

    CU_ASSERT(word_equal(keccak256(zeros, 135),
                         hex("29e3704feeca7fb9ba229f0fa04d9b36449cf3ad6e1d85d9cfff3a10df9abc3e")));
    CU_ASSERT(word_equal(keccak256(zeros, 136),
                         hex("3a5912a7c5faa06ee4fe906253e339467a9ce87d533c65be3c15cb231cdb25f9")));
    CU_ASSERT(word_equal(keccak256(zeros, 137),
                         hex("bee7fbb405cb0d91a8775e338c4a5e4b5d6b2d051f687fa942043cffdc73bd28")));
}

static void opcode_table_is_consistent(struct arena *arena)
{
    (void)arena;
    for (enum op op = 0; op < OP_COUNT; op++) {
        const struct op_info *info = &op_table[op];

        CU_ASSERT(op < ITEM_LABEL || info->name != NULL);
        CU_ASSERT(!op_is_pure(op) ||
                  ((info->reads & ~STATE_GAS) == 0 && info->writes == 0 && info->outputs == 1));
        CU_ASSERT(!op_has(op, TRAIT_HALTS) || info->outputs == 0);
        CU_ASSERT(op_commuted(op) == OP_COUNT || op_commuted(op_commuted(op)) == op);
    }
    CU_ASSERT_EQUAL(op_table[OP_SWAP16].inputs, 17);
    CU_ASSERT_EQUAL(op_table[OP_CALL].inputs, 7);
    CU_ASSERT_EQUAL(op_table[OP_MCOPY].since, EVM_CANCUN);
    CU_ASSERT_EQUAL(op_commuted(OP_SUB), OP_COUNT);
}

int main(void)
{
    static const struct test tests[] = {
        {"arena reuses what is released", arena_reuses_what_is_released},
        {"arena raises on overflow", arena_raises_on_overflow},
        {"vector may push its own element", vector_may_push_its_own_element},
        {"table keeps every id of a key", table_keeps_every_id_of_a_key},
        {"words convert", words_convert},
        {"keccak gives known digests", keccak_gives_known_digests},
        {"keccak pads at the edges of a block", keccak_pads_at_the_edges_of_a_block},
        {"opcode table is consistent", opcode_table_is_consistent},
    };

    return run_tests("support", tests, COUNT_OF(tests));
}
