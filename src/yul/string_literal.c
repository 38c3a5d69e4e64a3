#include "yul/string_literal.h"

#include "evm/word.h"

static const char unclosed[] = "this string has no closing quote on its line";

static bool take_hex(struct blob *rest, size_t digits, uint32_t *value)
{
    word parsed;

    if (rest->size < digits || !word_parse(blob_chars(*rest), digits, 16, &parsed))
        return false;
    *value = (uint32_t)word_clamp(parsed);
    *rest = blob_from(*rest, digits);
    return true;
}

/* As in solc, a surrogate is encoded like any other code point. */
static void append_utf8(byte_vec *out, uint32_t point, struct arena *arena)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0};
    unsigned trailing = (point > 0x7f) + (point > 0x7ff);

    VEC_PUSH(arena, out, (uint8_t)(leads[trailing] | point >> 6 * trailing));
    while (trailing-- > 0)
        VEC_PUSH(arena, out, (uint8_t)(0x80 | (point >> 6 * trailing & 0x3f)));
}

/* `rest` starts after the backslash. */
static bool take_escape(struct blob *rest, byte_vec *out, struct arena *arena)
{
    static const struct {
        const char *written;
        uint8_t byte;
    } simple[] = {{"\\", '\\'}, {"\"", '"'}, {"'", '\''}, {"n", '\n'}, {"r", '\r'}, {"t", '\t'}};
    uint32_t value = 0;

    for (size_t i = 0; i < COUNT_OF(simple); i++) {
        if (blob_skip(rest, simple[i].written)) {
            VEC_PUSH(arena, out, simple[i].byte);
            return true;
        }
    }
    if (blob_skip(rest, "x")) {
        if (!take_hex(rest, 2, &value))
            return false;
        VEC_PUSH(arena, out, (uint8_t)value);
        return true;
    }
    if (blob_skip(rest, "u")) {
        if (!take_hex(rest, 4, &value))
            return false;
        append_utf8(out, value, arena);
        return true;
    }
    return blob_skip(rest, "\r\n") || blob_skip(rest, "\n") || blob_skip(rest, "\r");
}

static bool at_line_end(struct blob text)
{
    return text.size == 0 || text.bytes[0] == '\n' || text.bytes[0] == '\r';
}

const char *yul_read_string(struct blob *rest, byte_vec *out, struct arena *arena)
{
    const uint8_t quote = rest->bytes[0];

    out->count = 0;
    for (struct blob next = blob_from(*rest, 1); !at_line_end(next);) {
        const struct blob here = next;
        const uint8_t byte = here.bytes[0];

        next = blob_from(next, 1);
        if (byte == quote) {
            *rest = next;
            return NULL;
        }
        if (byte < ' ' || byte > '~') {
            *rest = here;
            return "a string may hold only printable ASCII; write other bytes as \\xNN or \\uNNNN";
        }
        if (byte != '\\') {
            VEC_PUSH(arena, out, byte);
        } else if (!take_escape(&next, out, arena)) {
            *rest = here;
            return "unknown escape; there are \\\\, \\\", \\', \\n, \\r, \\t, \\xNN and \\uNNNN";
        }
    }
    return unclosed;
}

const char *yul_read_hex_string(struct blob *rest, byte_vec *out, struct arena *arena)
{
    const uint8_t quote = rest->bytes[0];

    out->count = 0;
    for (struct blob next = blob_from(*rest, 1); !at_line_end(next);) {
        uint32_t value = 0;

        if (next.bytes[0] == quote) {
            *rest = blob_from(next, 1);
            return NULL;
        }
        if (out->count > 0)
            (void)blob_skip(&next, "_");
        if (!take_hex(&next, 2, &value)) {
            *rest = next;
            return "expected a pair of hex digits";
        }
        VEC_PUSH(arena, out, (uint8_t)value);
    }
    return unclosed;
}
