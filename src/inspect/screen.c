#include "inspect/screen.h"

#include <string.h>
#include <wchar.h>

enum {
    COLUMN_GAP = 2,
    MIN_COLUMN = 8,
    MIN_LINE = 20,
    HANGING_INDENT = 2,
    MAX_GLYPH_BYTES = 4,
};

static const char *const escapes[] = {
    [STYLE_PLAIN] = "\033[0m", [STYLE_STRONG] = "\033[1m", [STYLE_FAINT] = "\033[2m",
    [STYLE_MARK] = "\033[33m", [STYLE_GOOD] = "\033[32m",  [STYLE_BAD] = "\033[31m",
};

struct glyph {
    size_t size;
    uint32_t width;
    bool safe;
};

static bool sets_direction(wchar_t character)
{
    return character == L'\u061c' || character == L'\u200e' || character == L'\u200f' ||
           (character >= L'\u2028' && character <= L'\u202e') ||
           (character >= L'\u2066' && character <= L'\u2069');
}

static struct glyph glyph_at(const char *text, size_t size)
{
    mbstate_t state = {0};
    wchar_t character = 0;

    if (*text >= ' ' && *text <= '~')
        return (struct glyph){1, 1, true};

    const size_t length = mbrtowc(&character, text, size, &state);

    if (length == 0 || length > size)
        return (struct glyph){1, 1, false};
    if (wcwidth(character) < 0 || sets_direction(character))
        return (struct glyph){length, 1, false};
    return (struct glyph){length, (uint32_t)wcwidth(character), true};
}

uint32_t text_width(const char *text, size_t size)
{
    uint32_t width = 0;

    for (size_t at = 0; at < size;) {
        const struct glyph glyph = glyph_at(text + at, size - at);

        width += glyph.width;
        at += glyph.size;
    }
    return width;
}

size_t text_fitting(const char *text, size_t size, uint32_t columns)
{
    size_t at = 0;

    while (at < size) {
        const struct glyph glyph = glyph_at(text + at, size - at);

        if (glyph.width > columns)
            break;
        columns -= glyph.width;
        at += glyph.size;
    }
    return at;
}

static void put_raw(struct screen *screen, const char *text)
{
    text_append(screen->arena, &screen->bytes, blob_of(text));
}

void put_text(struct screen *screen, enum style style, const char *text, size_t size)
{
    const bool styled = screen->colour && style != STYLE_PLAIN && size > 0;
    const uint8_t *bytes = (const uint8_t *)text;
    size_t written = 0;

    if (styled)
        put_raw(screen, escapes[style]);
    for (size_t at = 0; at < size;) {
        const struct glyph glyph = glyph_at(text + at, size - at);

        if (!glyph.safe) {
            text_append(screen->arena, &screen->bytes,
                        (struct blob){bytes + written, at - written});
            put_raw(screen, text[at] == '\t' ? " " : "\ufffd");
            written = at + glyph.size;
        }
        at += glyph.size;
    }
    text_append(screen->arena, &screen->bytes, (struct blob){bytes + written, size - written});
    if (styled)
        put_raw(screen, escapes[STYLE_PLAIN]);
}

void put_spaces(struct screen *screen, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(screen->arena, &screen->bytes, ' ');
}

void end_line(struct screen *screen)
{
    while (screen->bytes.count > 0 && VEC_LAST(&screen->bytes) == ' ')
        screen->bytes.count--;
    VEC_PUSH(screen->arena, &screen->bytes, '\n');
}

const char *put_words(struct screen *screen, enum style style, uint32_t column, const char *text)
{
    const uint32_t room = MAX_OF(screen->width, column + MIN_LINE) - column;
    const size_t fitting = text_fitting(text, strnlen(text, (size_t)room * MAX_GLYPH_BYTES), room);
    size_t length = fitting;

    while (length > 0 && text[length] != ' ' && text[length] != '\0')
        length--;
    length = length == 0 ? fitting : length;
    put_text(screen, style, text, length);
    end_line(screen);
    return text + length + strspn(text + length, " ");
}

void put_paragraph(struct screen *screen, enum style style, uint32_t indent, const char *text)
{
    for (uint32_t column = indent; *text != '\0'; column = indent + HANGING_INDENT) {
        put_spaces(screen, column);
        text = put_words(screen, style, column, text);
    }
}

static uint32_t cell_width(const char *cell)
{
    return cell == NULL ? 0 : text_width(cell, strlen(cell));
}

static void fit_columns(uint32_t *widths, const char *alignment, uint32_t room)
{
    const size_t count = strlen(alignment);
    uint64_t total = COLUMN_GAP * (count - 1);

    for (size_t i = 0; i < count; i++) {
        widths[i] = MIN_OF(widths[i], room);
        total += widths[i];
    }
    for (; total > room; total--) {
        size_t widest = 0;

        for (size_t i = 1; i < count; i++)
            if (alignment[i] == 'l' && widths[i] > widths[widest])
                widest = i;
        if (widths[widest] <= MIN_COLUMN)
            return;
        widths[widest]--;
    }
}

/* A cell that is too wide loses its middle, since names differ at either end. */
static void put_cell(struct screen *screen, enum style style, const char *cell, uint32_t width,
                     bool right)
{
    const uint32_t full = cell_width(cell);
    const size_t size = cell == NULL ? 0 : strlen(cell);

    if (full > width) {
        const uint32_t kept = width / 2;
        const size_t tail = text_fitting(cell, size, full - (width - 1 - kept));

        put_text(screen, style, cell, text_fitting(cell, size, kept));
        put_text(screen, style, "\u2026", strlen("\u2026"));
        put_text(screen, style, cell + tail, size - tail);
        return;
    }
    put_spaces(screen, right ? width - full : 0);
    if (cell != NULL)
        put_text(screen, style, cell, size);
    put_spaces(screen, right ? 0 : width - full);
}

void put_table(struct screen *screen, uint32_t indent, const char *alignment, const row_vec *rows)
{
    enum {
        MAX_PADDED = 200 /* with no width, one huge name must not widen every line */
    };
    const size_t count = strlen(alignment);
    uint32_t widths[TABLE_MAX_COLUMNS] = {0};

    VEC_EACH (row, rows)
        for (size_t i = 0; i < count; i++)
            widths[i] = MAX_OF(widths[i], MIN_OF(cell_width(row->cells[i]), (uint32_t)MAX_PADDED));
    fit_columns(widths, alignment, MAX_OF(screen->width, indent + MIN_LINE) - indent);
    VEC_EACH (row, rows) {
        for (size_t i = 0; i < count; i++) {
            put_spaces(screen, i == 0 ? indent : COLUMN_GAP);
            put_cell(screen, row->style, row->cells[i], widths[i], alignment[i] == 'r');
        }
        end_line(screen);
    }
}
