/* text.h - runs of bytes as text: comparing, appending, and hex. */
#ifndef EVMSPILL_SUPPORT_TEXT_H
#define EVMSPILL_SUPPORT_TEXT_H

#include <string.h>

#include "support/blob.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* For "%.*s" in a message, which a long text must not flood. */
#define SHOWN(text) (int)MIN_OF((text).size, 80), (text).size > 0 ? blob_chars(text) : ""

static inline struct blob blob_of(const char *text)
{
    return (struct blob){(const uint8_t *)text, strlen(text)};
}

static inline struct blob blob_of_vec(const byte_vec *bytes)
{
    return (struct blob){bytes->at, bytes->count};
}

static inline const char *blob_chars(struct blob blob)
{
    return (const char *)blob.bytes;
}

static inline bool blob_equal(struct blob a, struct blob b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool blob_is(struct blob blob, const char *text)
{
    return blob_equal(blob, blob_of(text));
}

static inline struct blob blob_from(struct blob blob, size_t offset)
{
    return offset == 0 ? blob : (struct blob){blob.bytes + offset, blob.size - offset};
}

/* A NUL follows the copy. */
struct blob blob_copy(struct arena *arena, struct blob blob);

/* Removes `prefix` if the blob starts with it. */
bool blob_skip(struct blob *blob, const char *prefix);

/* The blob without the spaces, tabs and line ends at its start, or at its end. */
struct blob blob_skip_space(struct blob blob);
struct blob blob_trim_end(struct blob blob);

/* Removes the first line from `text`, and returns it without the white space at its end. */
struct blob blob_take_line(struct blob *text);

/* The line and column of a byte. */
struct text_position blob_position(struct blob blob, size_t offset);

/* Two lines that are safe for a terminal: the text around `position`, and a caret under it. */
const char *text_excerpt(struct blob text, struct text_position position, struct arena *arena);

void text_append(struct arena *arena, byte_vec *out, struct blob text);

void text_printf(struct arena *arena, byte_vec *out, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* In quotes. Escapes all that could end the string or a comment around it, or act on a terminal. */
void text_append_quoted(struct arena *arena, byte_vec *out, const char *text);

/* The bytes as a string. It holds until `text` next grows. */
const char *text_string(struct arena *arena, byte_vec *text);

/* Lower-case digits with no prefix. */
void hex_append(struct arena *arena, byte_vec *out, struct blob bytes);

/* False unless `digits` are pairs of hex digits with no prefix. */
bool hex_decode(struct arena *arena, struct blob digits, struct blob *bytes);

#endif
