#include "evm/keccak.h"

#include <nettle/sha3.h>

enum {
    RATE = SHA3_256_BLOCK_SIZE
};

static void absorb(struct sha3_state *state, size_t position, uint8_t byte)
{
    state->a[position / 8] ^= (uint64_t)byte << (8 * (position % 8));
}

word keccak256(const void *bytes, size_t size)
{
    const uint8_t *input = bytes;
    struct sha3_state state = {{0}};
    word digest;

    for (size_t i = 0; i < size; i++) {
        absorb(&state, i % RATE, input[i]);
        if (i % RATE == RATE - 1)
            sha3_permute(&state);
    }
    absorb(&state, size % RATE, 0x01);
    absorb(&state, RATE - 1, 0x80);
    sha3_permute(&state);
    for (size_t i = 0; i < WORD_LIMBS; i++)
        digest.limb[WORD_LIMBS - 1 - i] = __builtin_bswap64(state.a[i]);
    return digest;
}
