/* Answers each line "BYTE WORD..." of hex with what the prover makes of that opcode and operands.
 */
#include <stdio.h>
#include <string.h>

#include "prove/term.h"

static bool read_word(word *result)
{
    char digits[WORD_HEX_SIZE];

    return scanf("%64s", digits) == 1 && word_parse(digits, strlen(digits), 16, result);
}

static void answer(void *arena)
{
    struct terms terms = {.arena = arena};
    char hex[WORD_HEX_SIZE];
    word number;

    while (read_word(&number)) {
        const enum op op = (uint8_t)number.limb[0];
        term args[UINT8_MAX];

        for (unsigned i = 0; i < op_table[op].inputs; i++) {
            if (!read_word(&number))
                return;
            args[i] = term_number(&terms, number);
        }
        const term result = term_operation(&terms, op, args);
        puts(term_is_number(result) ? word_to_hex(result->number, hex) : "symbolic");
    }
}

int main(void)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};
    const bool done = trap_run(&trap, answer, &arena);

    arena_free(&arena);
    return done && feof(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
}
