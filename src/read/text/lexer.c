/* Two kinds of comment carry facts in solc's listings:
 *
 *   a block that holds "file":begin:end     the source range of the items that follow
 *   // in, // out                           the type of the jump before it
 *
 * solc follows a range with two spaces and a snippet of the source, in which a comment may end. So
 * such a comment runs to the end of its line. */
#include "read/text/lexer.h"

#include "read/input.h"
#include "read/text/sections.h"

static struct text_position position_of(const struct lexer *lexer, const uint8_t *at)
{
    return (struct text_position){lexer->line, (uint32_t)(at - lexer->line_start) + 1};
}

void lexer_fail(const struct lexer *lexer, struct text_position position, const char *format, ...)
{
    const struct input *input = lexer->input;
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    trap_raise(input->arena->trap, FAULT_INPUT, "%s:%u:%u: %s\n%s", input->path, position.line,
               position.column, text, text_excerpt(input->text, position, lexer->scratch));
}

void lexer_unexpected(const struct lexer *lexer, const char *wanted)
{
    const struct token *token = &lexer->token;

    if (token->kind == TOKEN_WORD || token->kind == TOKEN_MARK)
        lexer_fail(lexer, token->position, "expected %s, found '%.*s'", wanted, SHOWN(token->text));
    lexer_fail(lexer, token->position, "expected %s, found %s", wanted,
               token->kind == TOKEN_END ? "the end of the listing" : "a string");
}

static bool is_digit(uint8_t character)
{
    return character >= '0' && character <= '9';
}

static bool is_word_character(uint8_t character)
{
    const int lower = character | 0x20;

    return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' ||
           character == '$';
}

/* What is left of the current line, without the white space at its end. */
static struct blob rest_of_line(const struct lexer *lexer)
{
    struct blob text = {lexer->at, (size_t)(lexer->end - lexer->at)};

    return blob_take_line(&text);
}

/* The length of the string that starts `text`, quotes included, or 0 if its line does not end it.
 */
static size_t string_length(struct blob text)
{
    for (size_t i = 1; i < text.size && text.bytes[i] != '\n'; i++) {
        if (text.bytes[i] == '"')
            return i + 1;
        if (text.bytes[i] == '\\' && i + 1 < text.size && text.bytes[i + 1] != '\n')
            i++;
    }
    return 0;
}

/* Reads the escape that starts `text`, after its backslash. */
static uint8_t unescape(struct blob *text)
{
    word code;

    if (text->size > 2 && text->bytes[0] == 'x' &&
        word_parse(blob_chars(*text) + 1, 2, 16, &code)) {
        *text = blob_from(*text, 3);
        return (uint8_t)code.limb[0];
    }
    if (blob_skip(text, "n"))
        return '\n';
    if (blob_skip(text, "r"))
        return '\r';
    if (blob_skip(text, "t"))
        return '\t';
    text->size--;
    return *text->bytes++;
}

struct blob lexer_unquote(const struct lexer *lexer, struct blob quoted)
{
    struct blob rest = {quoted.bytes + 1, quoted.size - 2};
    uint8_t *text = arena_reserve(lexer->scratch, quoted.size, 1);
    size_t length = 0;

    while (rest.size > 0) {
        const uint8_t character = *rest.bytes++;

        rest.size--;
        text[length++] = character == '\\' ? unescape(&rest) : character;
    }
    return (struct blob){text, length};
}

/* Reads ":N" from the start of `text`. */
static bool strip_offset(struct blob *text, int32_t *offset)
{
    int64_t value = 0;

    if (!blob_skip(text, ":") || text->size == 0 || !is_digit(*text->bytes))
        return false;
    for (; text->size > 0 && is_digit(*text->bytes); text->bytes++, text->size--) {
        value = 10 * value + (*text->bytes - '0');
        if (value > INT32_MAX)
            return false;
    }
    *offset = (int32_t)value;
    return true;
}

static void keep_snippet(const struct lexer *lexer, struct blob text)
{
    struct input *input = lexer->input;
    const struct source_range range = lexer->range;

    while (input->snippets.count <= (uint32_t)range.source)
        VEC_PUSH(input->arena, &input->snippets, (snippet_vec){0});
    if (text.size > 0)
        VEC_PUSH(input->arena, &input->snippets.at[range.source],
                 (struct snippet){(uint32_t)range.begin, (uint32_t)range.end, text});
}

/* Takes the range from the comment at hand, if it has one, and the snippet after that. */
static void read_location(struct lexer *lexer)
{
    struct blob text = {lexer->at, (size_t)(lexer->end - lexer->at)};
    struct source_range range;

    if (blob_skip(&text, " no source */"))
        lexer->range = NO_RANGE;
    if (!blob_skip(&text, " ") || text.size == 0 || *text.bytes != '"')
        return;
    const struct blob name = {text.bytes, string_length(text)};
    text = blob_from(text, name.size);
    if (!strip_offset(&text, &range.begin) || !strip_offset(&text, &range.end))
        return;
    range.source = (int32_t)names_intern(&lexer->sources, name, lexer->scratch);
    lexer->range = range;
    lexer->at = text.bytes;
    if (!blob_skip(&text, "  "))
        return;
    text = rest_of_line(lexer);
    if (text.size < 2 || !blob_is(blob_from(text, text.size - 2), "*/"))
        return;
    text.size -= 2;
    lexer->at += text.size;
    if (blob_skip(&text, "  "))
        keep_snippet(lexer, blob_trim_end(text));
}

static void skip_character(struct lexer *lexer)
{
    if (*lexer->at++ == '\n') {
        lexer->line++;
        lexer->line_start = lexer->at;
    }
}

static bool is_at(const struct lexer *lexer, char first, char second)
{
    return lexer->end - lexer->at >= 2 && lexer->at[0] == (uint8_t)first &&
           lexer->at[1] == (uint8_t)second;
}

static void skip_block_comment(struct lexer *lexer)
{
    const struct text_position start = position_of(lexer, lexer->at);

    lexer->at += 2;
    read_location(lexer);
    while (!is_at(lexer, '*', '/')) {
        if (lexer->at == lexer->end)
            lexer_fail(lexer, start, "this comment has no end");
        skip_character(lexer);
    }
    lexer->at += 2;
}

static enum jump_type skip_line_comment(struct lexer *lexer)
{
    const struct blob comment = rest_of_line(lexer);

    lexer->at += comment.size;
    if (lexer->line != lexer->token.position.line)
        return JUMP_PLAIN;
    if (blob_is(comment, "// in"))
        return JUMP_IN;
    return blob_is(comment, "// out") ? JUMP_OUT : JUMP_PLAIN;
}

/* Skips white space and comments. Returns the jump type that they give the last token. */
static enum jump_type skip_blanks(struct lexer *lexer)
{
    unsigned jump = JUMP_PLAIN;

    while (lexer->at < lexer->end) {
        if (*lexer->at == ' ' || (*lexer->at >= '\t' && *lexer->at <= '\r'))
            skip_character(lexer);
        else if (is_at(lexer, '/', '*'))
            skip_block_comment(lexer);
        else if (is_at(lexer, '/', '/'))
            jump |= skip_line_comment(lexer);
        else
            break;
    }
    return (enum jump_type)jump;
}

static void scan(struct lexer *lexer, struct token *token)
{
    const struct blob rest = {lexer->at, (size_t)(lexer->end - lexer->at)};
    const uint8_t first = rest.size > 0 ? *rest.bytes : 0;
    size_t length = 0;

    while (length < rest.size && is_word_character(rest.bytes[length]))
        length++;
    if (length > 0 || rest.size == 0) {
        token->kind = length > 0 ? TOKEN_WORD : TOKEN_END;
    } else if (first == '"') {
        token->kind = TOKEN_STRING;
        length = string_length(rest);
        if (length == 0)
            lexer_fail(lexer, token->position, "this string has no end");
    } else if (first > ' ' && first <= '~') {
        token->kind = TOKEN_MARK;
        length = 1;
    } else {
        lexer_fail(lexer, token->position,
                   "unexpected byte 0x%02x; only comments and strings may "
                   "hold more than ASCII text",
                   first);
    }
    token->text = (struct blob){rest.bytes, length};
    lexer->at += length;
}

struct token lexer_take(struct lexer *lexer)
{
    const struct token taken = lexer->token;

    lexer->token.jump = skip_blanks(lexer);
    lexer->token.position = position_of(lexer, lexer->at);
    lexer->token.range = lexer->range;
    scan(lexer, &lexer->token);
    return taken;
}

void lexer_start(struct lexer *lexer, struct blob text, uint32_t line)
{
    lexer->at = lexer->line_start = text.bytes;
    lexer->end = text.bytes + text.size;
    lexer->line = line;
    lexer->range = NO_RANGE;
    lexer->token = (struct token){0};
    (void)lexer_take(lexer);
}

bool lexer_sees(const struct lexer *lexer, char mark)
{
    return lexer->token.kind == TOKEN_MARK && *lexer->token.text.bytes == (uint8_t)mark;
}

bool lexer_accept(struct lexer *lexer, char mark)
{
    if (!lexer_sees(lexer, mark))
        return false;
    (void)lexer_take(lexer);
    return true;
}

void lexer_expect(struct lexer *lexer, char mark)
{
    if (!lexer_accept(lexer, mark))
        lexer_unexpected(lexer, (const char[]){'\'', mark, '\'', '\0'});
}
