#include "support/text.h"

#include <string.h>

enum {
    EXCERPT_WIDTH = 100,
    EXCERPT_LEAD = 60 /* the most that stands before the caret */
};

const char *text_excerpt(struct blob text, struct text_position position, struct arena *arena)
{
    const size_t skipped = position.column > EXCERPT_LEAD ? position.column - EXCERPT_LEAD : 0;
    char line[EXCERPT_WIDTH];
    size_t at = 0;
    int length = 0;

    for (uint32_t number = 1; number < position.line && at < text.size; number++) {
        const uint8_t *newline = memchr(text.bytes + at, '\n', text.size - at);

        at = newline != NULL ? (size_t)(newline - text.bytes) + 1 : text.size;
    }
    for (at += skipped; at < text.size && length < EXCERPT_WIDTH; at++) {
        const uint8_t byte = text.bytes[at] == '\t' ? ' ' : text.bytes[at];

        if (byte == '\n' || byte == '\r')
            break;
        line[length++] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    return arena_printf(arena, "  %.*s\n  %*s", length, line, (int)(position.column - skipped),
                        "^");
}
