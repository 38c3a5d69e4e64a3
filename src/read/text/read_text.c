#include "read/text/read_text.h"

#include "read/text/parser.h"
#include "read/text/sections.h"

static const char *string_of(const struct parser *parser, struct blob text)
{
    return arena_string(parser->lexer.input->arena, blob_chars(text), text.size);
}

/* A file may hold what solc wrote to standard error: "Error: ...", and " --> file" below it. */
static void refuse_compiler_error(const struct lexer *lexer, struct blob text)
{
    for (uint32_t number = 1; text.size > 0; number++) {
        struct blob line = blob_take_line(&text);

        if (!blob_skip(&line, "Error: ") && !blob_skip(&line, "Error ("))
            continue;
        struct blob next = blob_skip_space(text);
        if (blob_skip(&next, "--> "))
            lexer_fail(lexer, (struct text_position){number, 1},
                       "the compiler reported an error, and so gave no assembly");
    }
}

/* Only comments, and solc's warnings, may stand above the first banner. */
static void skip_preamble(struct lexer *lexer, const struct section *preamble)
{
    struct blob start = blob_skip_space(preamble->code);

    if (blob_skip(&start, "Warning"))
        return;
    lexer_start(lexer, preamble->code, preamble->line);
    if (lexer->token.kind != TOKEN_END)
        lexer_unexpected(lexer, "a '======= file:Name =======' banner above the code");
}

static void read_section(struct parser *parser, const struct section *section,
                         struct contract *contract)
{
    lexer_start(&parser->lexer, section->code, section->line);
    if (section->starts_with_other_output)
        lexer_fail(&parser->lexer, parser->lexer.token.position,
                   "this output of the compiler has no assembly; run it with --asm");
    contract->unit = parse_unit(parser, contract->name, section->has_heading);
}

void read_text(struct input *input, struct blob text, struct arena *scratch)
{
    struct parser parser = {.lexer = {.input = input, .scratch = scratch},
                            .keywords = keywords_make(scratch)};

    input->shape = SHAPE_TEXT;
    input->text = (struct blob){arena_copy(input->arena, text.bytes, text.size, 1), text.size};
    const section_vec sections = split_sections(input->text, scratch);
    const uint32_t first = sections.count > 1 ? 1 : 0;

    refuse_compiler_error(&parser.lexer, sections.at[0].code);
    if (first > 0)
        skip_preamble(&parser.lexer, &sections.at[0]);
    for (uint32_t i = first; i < sections.count; i++)
        (void)input_add_contract(input, first > 0 ? string_of(&parser, sections.at[i].name) : NULL);
    for (uint32_t i = first; i < sections.count; i++)
        read_section(&parser, &sections.at[i], &input->contracts.at[i - first]);
    VEC_EACH (name, &parser.lexer.sources.texts)
        VEC_PUSH(input->arena, &input->sources,
                 string_of(&parser, lexer_unquote(&parser.lexer, *name)));
}
