#include "io/hex_code.h"

#include <ctype.h>

enum {
    PLACEHOLDER_DIGITS = 40 /* __$, a hash and $__, for a library's address */
};

struct blob decode_hex_code(const char *name, struct blob text, struct arena *arena)
{
    struct blob code;
    char *digits = arena_alloc(arena, text.size + 1, 1);
    size_t count = 0;

    (void)blob_skip(&text, BYTE_ORDER_MARK);
    for (size_t i = 0; i < text.size; i++)
        if (!isspace(text.bytes[i]))
            digits[count++] = (char)text.bytes[i];
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        digits += 2;
        count -= 2;
    }
    for (size_t i = 0; i + PLACEHOLDER_DIGITS <= count; i += 2)
        if (memcmp(digits + i, "__", 2) == 0 &&
            memcmp(digits + i + PLACEHOLDER_DIGITS - 2, "__", 2) == 0)
            memset(digits + i, '0', PLACEHOLDER_DIGITS);
    if (count == 0 || !hex_decode(arena, (struct blob){(uint8_t *)digits, count}, &code))
        trap_raise(arena->trap, FAULT_INPUT, "%s is not bytecode in hex", name);
    return code;
}
