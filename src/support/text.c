#include "support/text.h"

#include <nettle/base16.h>

struct blob blob_copy(struct arena *arena, struct blob blob)
{
    return (struct blob){(const uint8_t *)arena_string(arena, blob_chars(blob), blob.size),
                         blob.size};
}

bool blob_skip(struct blob *blob, const char *prefix)
{
    const size_t length = strlen(prefix);

    if (blob->size < length || !blob_is((struct blob){blob->bytes, length}, prefix))
        return false;
    *blob = blob_from(*blob, length);
    return true;
}

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

struct blob blob_skip_space(struct blob blob)
{
    size_t skipped = 0;

    while (skipped < blob.size && is_space(blob.bytes[skipped]))
        skipped++;
    return blob_from(blob, skipped);
}

struct blob blob_trim_end(struct blob blob)
{
    while (blob.size > 0 && is_space(blob.bytes[blob.size - 1]))
        blob.size--;
    return blob;
}

struct blob blob_take_line(struct blob *text)
{
    const uint8_t *newline = text->size > 0 ? memchr(text->bytes, '\n', text->size) : NULL;
    const struct blob line = {text->bytes,
                              newline != NULL ? (size_t)(newline - text->bytes) + 1 : text->size};

    *text = blob_from(*text, line.size);
    return blob_trim_end(line);
}

struct text_position blob_position(struct blob blob, size_t offset)
{
    struct text_position position = {1, 1};

    for (size_t i = 0; i < MIN_OF(offset, blob.size); i++) {
        if (blob.bytes[i] == '\n')
            position = (struct text_position){position.line + 1, 1};
        else
            position.column++;
    }
    return position;
}

void text_append(struct arena *arena, byte_vec *out, struct blob text)
{
    if (text.size == 0)
        return;
    VEC_RESERVE(arena, out, out->count + text.size);
    memcpy(out->at + out->count, text.bytes, text.size);
    out->count += (uint32_t)text.size;
}

void text_printf(struct arena *arena, byte_vec *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    VEC_RESERVE(arena, out, out->count + length + 1);
    va_start(arguments, format);
    (void)vsnprintf((char *)out->at + out->count, length + 1, format, arguments);
    va_end(arguments);
    out->count += (uint32_t)length;
}

void text_append_quoted(struct arena *arena, byte_vec *out, const char *text)
{
    VEC_PUSH(arena, out, '"');
    for (const uint8_t *byte = (const uint8_t *)text; *byte != '\0'; byte++) {
        if (*byte < ' ' || *byte > '~' || strchr("\"\\*", *byte) != NULL)
            text_printf(arena, out, "\\x%02x", *byte);
        else
            VEC_PUSH(arena, out, *byte);
    }
    VEC_PUSH(arena, out, '"');
}

const char *text_string(struct arena *arena, byte_vec *text)
{
    VEC_PUSH(arena, text, 0);
    text->count--;
    return (const char *)text->at;
}

void hex_append(struct arena *arena, byte_vec *out, struct blob bytes)
{
    const size_t length = BASE16_ENCODE_LENGTH(bytes.size);

    if (length == 0)
        return;
    VEC_RESERVE(arena, out, out->count + length);
    base16_encode_update((char *)out->at + out->count, bytes.size, bytes.bytes);
    out->count += (uint32_t)length;
}

bool hex_decode(struct arena *arena, struct blob digits, struct blob *bytes)
{
    size_t size = BASE16_DECODE_LENGTH(digits.size);
    uint8_t *decoded = arena_reserve(arena, size, 1);
    struct base16_decode_ctx decoder;

    base16_decode_init(&decoder);
    const bool valid =
        base16_decode_update(&decoder, &size, decoded, digits.size, blob_chars(digits)) != 0;
    *bytes = (struct blob){decoded, size};
    return valid && 2 * size == digits.size; /* Nettle would skip white space */
}
