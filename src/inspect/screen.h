/* screen.h - text for a terminal, gathered in memory. Whatever a map says stays text: a character
 * that controls the terminal or the direction of writing is shown as a replacement character. */
#ifndef EVMSPILL_INSPECT_SCREEN_H
#define EVMSPILL_INSPECT_SCREEN_H

#include "support/text.h"

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_MARK,
    STYLE_GOOD,
    STYLE_BAD,
};

enum {
    TABLE_MAX_COLUMNS = 10
};

struct screen {
    struct arena *arena;
    struct arena *scratch; /* whoever allocates from it releases to a mark */
    byte_vec bytes;
    uint32_t width; /* NO_ID if lines may be of any length */
    bool colour;
};

struct row {
    enum style style;
    const char *cells[TABLE_MAX_COLUMNS]; /* NULL is empty */
};

typedef VEC(struct row) row_vec;

/* The columns that the first `size` bytes of a text take. Needs a UTF-8 LC_CTYPE. */
uint32_t text_width(const char *text, size_t size);

/* The bytes at the start of a text that fit so many columns. */
size_t text_fitting(const char *text, size_t size, uint32_t columns);

void put_text(struct screen *screen, enum style style, const char *text, size_t size);
void put_spaces(struct screen *screen, uint32_t count);
void end_line(struct screen *screen);

/* Ends a line, which has come to `column`, with the words of a text that fit. Returns the rest. */
const char *put_words(struct screen *screen, enum style style, uint32_t column, const char *text);

/* Prints a text in as many lines as it needs, with the later ones indented further. */
void put_paragraph(struct screen *screen, enum style style, uint32_t indent, const char *text);

#define PUT_PARAGRAPH(screen, style, indent, ...)                                                  \
    put_paragraph((screen), (style), (indent), arena_printf((screen)->arena, __VA_ARGS__))

/* `alignment` has an l or an r for each column. The widest l columns give way to fit the screen. */
void put_table(struct screen *screen, uint32_t indent, const char *alignment, const row_vec *rows);

#endif
