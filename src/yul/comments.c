/* The rules are those of solc's scanner. A comment may hold any bytes, UTF-8 or not. */
#include "yul/comments.h"

/* Whether all eight bytes lie above CR and within ASCII, so that none starts a line break. */
static bool are_plain(const uint8_t *bytes)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t eight = 0;

    memcpy(&eight, bytes, sizeof eight);
    return ((eight | (eight - ones * ('\r' + 1))) & ones * 0x80) == 0;
}

/* LF, VT, FF, CR, and Unicode's NEL, LS and PS. */
static bool starts_line_break(struct blob text)
{
    if (text.bytes[0] < 0x80)
        return text.bytes[0] >= '\n' && text.bytes[0] <= '\r';
    return blob_skip(&text, "\xc2\x85") || blob_skip(&text, "\xe2\x80\xa8") ||
           blob_skip(&text, "\xe2\x80\xa9");
}

static size_t line_end(struct blob text, size_t at)
{
    while (at + sizeof(uint64_t) <= text.size && are_plain(text.bytes + at))
        at += sizeof(uint64_t);
    while (at < text.size && !starts_line_break(blob_from(text, at)))
        at++;
    return at;
}

static bool has_at(struct blob text, size_t at, uint8_t byte)
{
    return at < text.size && text.bytes[at] == byte;
}

/* From the end of a line, past the indentation of the next. */
static size_t next_line_start(struct blob text, size_t at)
{
    at += has_at(text, at, '\r');
    at += has_at(text, at, '\n');
    while (has_at(text, at, ' ') || has_at(text, at, '\t'))
        at++;
    return at;
}

static bool has_three_slashes(struct blob text, size_t at)
{
    return has_at(text, at, '/') && has_at(text, at + 1, '/') && has_at(text, at + 2, '/') &&
           !has_at(text, at + 3, '/');
}

static size_t line_comment_size(struct blob text)
{
    size_t end = line_end(text, 0);

    if (has_three_slashes(text, 0))
        for (size_t next = next_line_start(text, end); has_three_slashes(text, next);
             next = next_line_start(text, end))
            end = line_end(text, next);
    return end;
}

static size_t block_comment_size(struct blob text)
{
    for (size_t at = 2; at < text.size;) {
        const uint8_t *star = memchr(text.bytes + at, '*', text.size - at);

        if (star == NULL)
            break;
        at = (size_t)(star - text.bytes) + 1;
        if (has_at(text, at, '/'))
            return at + 1;
    }
    return 0;
}

size_t yul_comment_size(struct blob text)
{
    if (!has_at(text, 0, '/'))
        return 0;
    if (has_at(text, 1, '/'))
        return line_comment_size(text);
    return has_at(text, 1, '*') ? block_comment_size(text) : 0;
}

bool yul_comment_documents(struct blob text)
{
    return has_three_slashes(text, 0) || (has_at(text, 1, '*') && has_at(text, 2, '*') &&
                                          !has_at(text, 3, '*') && !has_at(text, 3, '/'));
}

struct blob yul_comment_contents(struct blob comment, byte_vec *buffer, struct arena *arena)
{
    const bool is_block = comment.bytes[1] == '*';
    struct blob rest = {comment.bytes + 3, comment.size - (is_block ? 5 : 3)};

    if (line_end(rest, 0) == rest.size)
        return rest;
    buffer->count = 0;
    while (rest.size > 0) {
        const size_t size = MAX_OF(line_end(rest, 0), 1);

        text_append(arena, buffer, (struct blob){rest.bytes, size});
        VEC_PUSH(arena, buffer, '\n');
        rest = blob_skip_space(blob_from(rest, size));
        (void)blob_skip(&rest, is_block ? "*" : "///");
    }
    return blob_of_vec(buffer);
}

bool yul_comment_keeps_direction(struct blob comment)
{
    enum {
        FIRST_OVERRIDE = 0xaa, /* the last bytes of U+202A to U+202E */
        POP_OVERRIDE = 0xac,
        LAST_OVERRIDE = 0xae
    };
    int64_t depth = 0;

    for (size_t at = 2; at < comment.size && depth >= 0; at++) {
        const uint8_t last = comment.bytes[at];

        if (last >= FIRST_OVERRIDE && last <= LAST_OVERRIDE && comment.bytes[at - 1] == 0x80 &&
            comment.bytes[at - 2] == 0xe2)
            depth += last == POP_OVERRIDE ? -1 : 1;
    }
    return depth == 0;
}
