/* outline_text.c - an outline from the tokens of a source that solc has accepted. A declaration is
 * an identifier that follows a type, or stands in the list of a Yul `let` or function. */
#include <string.h>

#include "map/outline.h"

/* An identifier, a number, a string, or one operator or punctuator. Empty at the end. */
struct token {
    const char *text;
    uint32_t length;
    uint32_t begin;
    bool is_word;
};

/* A contract, function or assembly block whose end is still to come. */
struct opening {
    uint32_t scope;
    uint32_t depth; /* of braces, outside it */
};

struct scanner {
    struct outline *outline;
    struct arena *arena;
    const char *text;
    uint32_t size;
    struct token previous;
    struct token token;
    struct token next;
    VEC(struct opening) open;
    uint32_t braces;
    uint32_t parentheses;
    bool in_assembly;
    uint32_t statement;  /* where the current one begins */
    bool listing;        /* within the names that a Yul `let` or function declares */
    bool is_member;      /* the current statement lies directly in a contract */
    struct token member; /* the name of the state variable that it declares */
};

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_among(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static char peek(const struct scanner *scanner, uint32_t at)
{
    if (at >= scanner->size)
        return '\0';
    return scanner->text[at];
}

static uint32_t skip_blanks(const struct scanner *scanner, uint32_t at)
{
    while (at < scanner->size) {
        const char c = scanner->text[at];

        if (c == '/' && peek(scanner, at + 1) == '/') {
            while (at < scanner->size && !is_among(scanner->text[at], "\r\n"))
                at++;
        } else if (c == '/' && peek(scanner, at + 1) == '*') {
            for (at += 2; at < scanner->size; at++)
                if (scanner->text[at] == '*' && peek(scanner, at + 1) == '/')
                    break;
            at += 2;
        } else if ((unsigned char)c <= ' ' || (unsigned char)c > '~') {
            at++;
        } else {
            break;
        }
    }
    return MIN_OF(at, scanner->size);
}

static uint32_t token_end(const struct scanner *scanner, uint32_t at)
{
    const char first = scanner->text[at++];

    if (is_letter(first) || is_digit(first)) {
        while (is_letter(peek(scanner, at)) || is_digit(peek(scanner, at)))
            at++;
    } else if (first == '"' || first == '\'') {
        while (at < scanner->size && scanner->text[at] != first)
            at += scanner->text[at] == '\\' ? 2 : 1;
        at++;
    } else if (is_among(first, "+-<>&|*") && peek(scanner, at) == first) {
        at += is_among(first, "<>") && peek(scanner, at + 1) == '=' ? 2 : 1;
    } else if ((is_among(first, "+-*/%&|^<>=!:") && peek(scanner, at) == '=') ||
               (is_among(first, "=-") && peek(scanner, at) == '>')) {
        at++;
    }
    return MIN_OF(at, scanner->size);
}

static void advance(struct scanner *scanner)
{
    const uint32_t begin = skip_blanks(scanner, scanner->next.begin + scanner->next.length);
    const uint32_t end = begin < scanner->size ? token_end(scanner, begin) : begin;

    scanner->previous = scanner->token;
    scanner->token = scanner->next;
    scanner->next =
        (struct token){scanner->text + begin, end - begin, begin, is_letter(peek(scanner, begin))};
}

/* `words` has a space before and after each. */
static bool is_one_of(const struct token *token, const char *words)
{
    if (token->length == 0)
        return false;
    for (const char *at = strchr(words + 1, token->text[0]); at != NULL && *at != '\0';
         at = strchr(at + 1, token->text[0]))
        if (at[-1] == ' ' && strncmp(at, token->text, token->length) == 0 &&
            strcspn(at, " ") == token->length)
            return true;
    return false;
}

static bool is_sign(const struct token *token, char sign)
{
    return token->length == 1 && token->text[0] == sign;
}

static uint32_t end_of(const struct token *token)
{
    return token->begin + token->length;
}

static void add_scope(struct scanner *scanner, enum scope_kind kind, const struct token *name)
{
    VEC_PUSH(scanner->arena, &scanner->outline->scopes,
             (struct scope){scanner->statement, scanner->size, kind,
                            arena_string(scanner->arena, name->text, name->length), NO_ID, NULL});
}

static void open_scope(struct scanner *scanner, enum scope_kind kind, const struct token *name)
{
    VEC_PUSH(scanner->arena, &scanner->open,
             (struct opening){scanner->outline->scopes.count, scanner->braces});
    add_scope(scanner, kind, name);
    scanner->is_member = false;
}

static void close_scope(struct scanner *scanner)
{
    if (scanner->open.count == 0 || VEC_LAST(&scanner->open).depth != scanner->braces)
        return;

    struct scope *scope = &scanner->outline->scopes.at[VEC_POP(&scanner->open).scope];

    scope->end = end_of(&scanner->token);
    scanner->in_assembly = scanner->in_assembly && scope->kind != SCOPE_ASSEMBLY;
}

static bool in_scope(const struct scanner *scanner, enum scope_kind kind)
{
    return scanner->open.count > 0 &&
           scanner->outline->scopes.at[VEC_LAST(&scanner->open).scope].kind == kind;
}

static void scan_sign(struct scanner *scanner)
{
    const struct token *token = &scanner->token;
    const bool ends = is_one_of(token, " ; } ");

    scanner->braces += is_sign(token, '{');
    scanner->braces -= is_sign(token, '}') && scanner->braces > 0;
    scanner->parentheses += is_sign(token, '(');
    scanner->parentheses -= is_sign(token, ')') && scanner->parentheses > 0;
    if (is_sign(token, ';') && scanner->is_member && scanner->member.length > 0) {
        add_scope(scanner, SCOPE_FUNCTION, &scanner->member);
        VEC_LAST(&scanner->outline->scopes).end = end_of(token);
    }
    if (ends && scanner->parentheses == 0)
        close_scope(scanner);
    if (is_one_of(token, " { := "))
        scanner->listing = false;
    if (scanner->parentheses == 0 ? ends || is_sign(token, '{') : is_sign(token, ';')) {
        scanner->statement = scanner->next.begin;
        scanner->is_member = in_scope(scanner, SCOPE_CONTRACT) && scanner->braces == 1;
        scanner->member.length = 0;
    } else if (is_sign(token, '(') && is_one_of(&scanner->previous, " for ")) {
        scanner->statement = scanner->next.begin;
    }
}

/* Outside any function. */
static void scan_definition(struct scanner *scanner)
{
    const struct token *token = &scanner->token;
    const struct token *next = &scanner->next;

    if (scanner->parentheses > 0)
        return;
    if (is_one_of(token, " contract library interface ") && next->is_word)
        open_scope(scanner, SCOPE_CONTRACT, next);
    else if (is_one_of(token, " function modifier ") && next->is_word)
        open_scope(scanner, SCOPE_FUNCTION, next);
    else if (is_one_of(token, " constructor fallback receive ") && is_sign(next, '(') &&
             token->begin == scanner->statement)
        open_scope(scanner, SCOPE_FUNCTION, token);
    else if (scanner->member.length == 0 && is_one_of(next, " = ; "))
        scanner->member = *token;
}

static void add_occurrence(struct scanner *scanner, bool declares, uint32_t assignment)
{
    const struct token *token = &scanner->token;

    VEC_PUSH(scanner->arena, &scanner->outline->occurrences,
             (struct occurrence){token->begin, end_of(token), token->text, token->length, declares,
                                 assignment, NO_ID});
}

static void scan_yul_word(struct scanner *scanner)
{
    const struct token *previous = &scanner->previous;
    const bool alone = !is_sign(previous, ',');

    if (is_one_of(&scanner->token, " let function ")) {
        scanner->listing = true;
        scanner->statement = scanner->token.begin;
        if (scanner->token.text[0] == 'f') {
            open_scope(scanner, SCOPE_FUNCTION, &scanner->next);
            advance(scanner);
        }
        return;
    }
    scanner->listing = scanner->listing && is_one_of(previous, " let , ( -> ");
    if (is_sign(&scanner->next, '('))
        return;
    add_occurrence(scanner, scanner->listing, NO_ID);

    struct occurrence *added = &VEC_LAST(&scanner->outline->occurrences);

    if (is_sign(&scanner->next, '.')) {
        advance(scanner);
        advance(scanner);
        added->end = end_of(&scanner->token);
    }
    if (alone && is_one_of(&scanner->next, " := "))
        added->assignment = scanner->listing ? scanner->statement : added->begin;
}

static void scan_solidity_word(struct scanner *scanner)
{
    const struct token *token = &scanner->token;
    const struct token *previous = &scanner->previous;
    const bool after_type =
        previous->is_word && !is_one_of(previous, " return else do delete emit new revert try ");
    const bool declares = after_type && is_one_of(&scanner->next, " = ; , ) ");
    uint32_t assignment = NO_ID;

    if (is_one_of(token, " assembly ")) {
        scanner->statement = token->begin;
        open_scope(scanner, SCOPE_ASSEMBLY, token);
        scanner->in_assembly = true;
        return;
    }
    if (is_sign(previous, '.'))
        return;
    if (declares)
        assignment = is_sign(&scanner->next, '=') ? scanner->statement : NO_ID;
    else if (is_one_of(&scanner->next, " = += -= *= /= %= &= |= ^= <<= >>= ++ -- "))
        assignment = token->begin;
    else if (is_one_of(previous, " ++ -- delete ") && !is_one_of(&scanner->next, " . [ ( "))
        assignment = previous->begin;
    add_occurrence(scanner, declares, assignment);
}

void outline_text(struct outline *outline, struct blob text, struct arena *arena)
{
    struct scanner scanner = {.outline = outline,
                              .arena = arena,
                              .text = (const char *)text.bytes,
                              .size = (uint32_t)MIN_OF(text.size, (size_t)INT32_MAX)};

    advance(&scanner);
    scanner.statement = scanner.next.begin;
    for (advance(&scanner); scanner.token.length > 0; advance(&scanner)) {
        if (!scanner.token.is_word)
            scan_sign(&scanner);
        else if (scanner.in_assembly)
            scan_yul_word(&scanner);
        else if (in_scope(&scanner, SCOPE_FUNCTION))
            scan_solidity_word(&scanner);
        else
            scan_definition(&scanner);
    }
}
