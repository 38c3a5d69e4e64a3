/* A listing may be written in calls, as Yul is, but it never starts with a brace, nor has a string
 * after a name. In JSON a string follows the first brace, and no statement of Yul starts with one.
 */
#include "yul/recognise.h"

#include "yul/comments.h"
#include "yul/lexer.h"
#include "yul/string_literal.h"

/* The best first. */
static const char *const headings[] = {"IR:", "Optimized IR:", "Pretty printed source:"};

enum {
    NO_HEADING = COUNT_OF(headings)
};

static struct blob skip_blank(struct blob text)
{
    for (size_t comment = 1; comment > 0; text = blob_from(text, comment)) {
        text = blob_skip_space(text);
        comment = yul_comment_size(text);
    }
    return text;
}

static bool starts_object(struct blob text)
{
    text = skip_blank(text);
    return blob_skip(&text, "object") && yul_starts_with_quote(skip_blank(text));
}

/* "{}" is what tools write for an empty answer, which must not pass for an empty program. A key
 * without quotes is taken for bad JSON. */
static bool starts_block(struct blob text)
{
    struct blob rest = blob_skip_space(text);

    if (blob_skip(&rest, "{}") && yul_comment_size(blob_skip_space(rest)) == 0)
        return false;
    text = skip_blank(text);
    if (!blob_skip(&text, "{"))
        return false;
    text = skip_blank(text);
    const struct blob name = yul_leading_word(text);
    if (name.size == 0)
        return blob_skip(&text, "{") || blob_skip(&text, "}") || blob_skip(&text, "/*");
    text = skip_blank(blob_from(text, name.size));
    return blob_skip(&text, ":=") || !blob_skip(&text, ":");
}

static size_t rank_of(struct blob line)
{
    size_t rank = 0;

    while (rank < NO_HEADING && !blob_is(line, headings[rank]))
        rank++;
    return rank;
}

static bool starts_solc_output(struct blob text)
{
    text = blob_skip_space(text);
    return blob_skip(&text, YUL_BANNER_START) || blob_skip(&text, "Warning") ||
           blob_skip(&text, "Info") || rank_of(blob_take_line(&text)) != NO_HEADING;
}

const char *yul_heading(struct blob text)
{
    size_t best = NO_HEADING;

    if (!starts_solc_output(text))
        return NULL;
    while (text.size > 0) {
        const struct blob line = blob_take_line(&text);
        const size_t rank = rank_of(line);

        if (blob_is(line, "EVM assembly:") || blob_is(line, "Text representation:"))
            return NULL;
        if (rank >= best)
            continue;
        text = skip_blank(text); /* in a listing, "IR:" is a label */
        if (blob_skip(&text, "/*"))
            break; /* never closed */
        if (starts_object(text))
            best = rank;
    }
    return best != NO_HEADING ? headings[best] : NULL;
}

bool yul_recognise(struct blob text)
{
    (void)blob_skip(&text, BYTE_ORDER_MARK);
    return starts_object(text) || starts_block(text) || yul_heading(text) != NULL;
}
