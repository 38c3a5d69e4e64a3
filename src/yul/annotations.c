/* As in solc, a tag stands between white space, unknown tags and other text are ignored, the last
 * of a kind wins, and a known tag with bad arguments is an error:
 *
 *   @use-src 0:"a.sol", 1:"b.sol"
 *   @src 1:120:134 "a snippet, in which tags do not count"
 *   @ast-id 57 */
#include "yul/annotations.h"

#include "yul/comments.h"
#include "yul/string_literal.h"

static _Noreturn void fail(const struct yul_lexer *lexer, const char *problem)
{
    yul_fail(lexer->source, yul_offset(lexer->source, lexer->token.comment.bytes), lexer->arena,
             "%s", problem);
}

static struct blob contents_of(struct yul_lexer *lexer)
{
    const struct blob comment = lexer->token.comment;

    return comment.size == 0 ? comment
                             : yul_comment_contents(comment, &lexer->comment_buffer, lexer->arena);
}

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool at_space_or_end(struct blob text)
{
    return text.size == 0 || is_space(text.bytes[0]);
}

/* Moves past the next single '@' that starts `rest` or follows white space. */
static bool find_tag(struct blob *rest)
{
    for (size_t at = 0; at < rest->size; at++) {
        if (rest->bytes[at] == '@' && (at == 0 || is_space(rest->bytes[at - 1])) &&
            at + 1 < rest->size && rest->bytes[at + 1] != '@') {
            *rest = blob_from(*rest, at + 1);
            return true;
        }
    }
    return false;
}

static inline bool take_tag(struct blob *rest, const char *name)
{
    const size_t size = strlen(name);

    if (rest->size < size || memcmp(rest->bytes, name, size) != 0 ||
        !at_space_or_end(blob_from(*rest, size)))
        return false;
    *rest = blob_from(*rest, size);
    return true;
}

/* Moves past white space, and past `mark` if that is next. */
static bool take_mark(struct blob *rest, uint8_t mark)
{
    while (rest->size > 0 && is_space(rest->bytes[0]))
        *rest = blob_from(*rest, 1);
    if (rest->size == 0 || rest->bytes[0] != mark)
        return false;
    *rest = blob_from(*rest, 1);
    return true;
}

/* A decimal number from -1 to INT32_MAX. */
static bool take_number(struct blob *rest, int32_t *number)
{
    const bool is_negative = take_mark(rest, '-');
    const struct blob text = *rest;
    int64_t value = 0;
    size_t at = 0;

    for (; at < text.size && text.bytes[at] >= '0' && text.bytes[at] <= '9'; at++) {
        value = 10 * value + (text.bytes[at] - '0');
        if (value > (is_negative ? 1 : INT32_MAX))
            return false;
    }
    *number = (int32_t)(is_negative ? -value : value);
    *rest = blob_from(text, at);
    return at > 0;
}

static void skip_snippet(const struct yul_lexer *lexer, struct blob *rest)
{
    const struct blob text = blob_skip_space(*rest);
    size_t at = 1;

    if (!yul_starts_with_quote(text))
        return;
    while (at < text.size && text.bytes[at] != text.bytes[0])
        at += text.bytes[at] == '\\' ? 2 : 1;
    if (at >= text.size)
        fail(lexer, "the snippet after this @src has no closing quote");
    *rest = blob_from(text, at + 1);
}

static struct source_range take_range(const struct yul_lexer *lexer, struct blob *rest,
                                      const struct yul_file_table *files)
{
    struct source_range range;

    if (!take_number(rest, &range.source) || !take_mark(rest, ':') ||
        !take_number(rest, &range.begin) || !take_mark(rest, ':') ||
        !take_number(rest, &range.end) || !(at_space_or_end(*rest) || yul_starts_with_quote(*rest)))
        fail(lexer, "expected '@src file:start:end', with numbers from -1 to 2147483647");
    if (range.source >= 0 && table_get(&files->by_index, (uint64_t)range.source) == NO_ID)
        fail(lexer,
             arena_printf(lexer->arena, "the object's @use-src has no file %d", (int)range.source));
    skip_snippet(lexer, rest);
    return range;
}

void yul_read_annotation(struct yul_lexer *lexer, const struct yul_file_table *files,
                         struct yul_annotation *annotation)
{
    for (struct blob rest = contents_of(lexer); find_tag(&rest);) {
        if (take_tag(&rest, "src"))
            annotation->range = take_range(lexer, &rest, files);
        else if (take_tag(&rest, "ast-id") && (!take_number(&rest, &annotation->ast_id) ||
                                               annotation->ast_id < 0 || !at_space_or_end(rest)))
            fail(lexer, "expected a number from 0 to 2147483647 after @ast-id");
    }
}

static bool take_file(const struct yul_lexer *lexer, struct blob *rest,
                      struct yul_file_table *files)
{
    byte_vec name = {0};
    int32_t index = 0;

    if (!take_number(rest, &index) || index < 0 || !take_mark(rest, ':'))
        return false;
    if (index > YUL_MAX_SOURCE_INDEX)
        fail(lexer, arena_printf(lexer->arena, "the number of a file is above the limit of %d",
                                 YUL_MAX_SOURCE_INDEX));
    *rest = blob_skip_space(*rest);
    VEC_RESERVE(lexer->arena, &name, 64);
    if (!yul_starts_with_quote(*rest) || yul_read_string(rest, &name, lexer->arena) != NULL)
        return false;
    const struct yul_file file = {index, text_string(lexer->arena, &name)};
    const uint32_t earlier = table_get(&files->by_index, (uint64_t)index);
    if (earlier != NO_ID) {
        files->list.at[earlier] = file;
    } else {
        table_add(lexer->arena, &files->by_index, (uint64_t)index, files->list.count);
        VEC_PUSH(lexer->arena, &files->list, file);
    }
    return true;
}

void yul_read_file_table(struct yul_lexer *lexer, struct yul_file_table *files)
{
    struct blob rest = contents_of(lexer);
    bool is_valid = true;

    while (!files->is_given && find_tag(&rest))
        files->is_given = take_tag(&rest, "use-src");
    if (!files->is_given || blob_skip_space(rest).size == 0)
        return;
    do
        is_valid = take_file(lexer, &rest, files);
    while (is_valid && take_mark(&rest, ','));
    if (!is_valid || rest.size > 0)
        fail(lexer, "expected '@use-src 0:\"name\", 1:\"name\", ...' up to the end of the comment");
}
