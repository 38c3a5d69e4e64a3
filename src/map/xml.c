#include "map/xml.h"

#include <libxml/chvalid.h>
#include <libxml/parser.h>
#include <libxml/xmlwriter.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "map/format.h"
#include "support/text.h"

struct printer {
    struct arena *arena;
    xmlTextWriterPtr writer;
    byte_vec bytes;
    struct blob pending; /* what libxml2 has just handed over */
    const struct spill_map *map;
};

/* The length of the character at `text` if it is well-formed UTF-8 and allowed in XML, else 0. */
static size_t character_length(const unsigned char *text, size_t size)
{
    static const int least[] = {0, 0, 0x80, 0x800, 0x10000}; /* by length */
    int length = (int)MIN_OF(size, COUNT_OF(least) - 1);

    if (*text < 0x80)
        return xmlIsChar_ch(*text) ? 1 : 0;
    if (*text < 0xc0)
        return 0;

    const int character = xmlGetUTF8Char(text, &length);

    return character >= least[length] && xmlIsCharQ(character) ? (size_t)length : 0;
}

static size_t safe_prefix(const char *text, size_t size)
{
    size_t at = 0;

    for (size_t length = 1; at < size && length > 0; at += length)
        length = character_length((const unsigned char *)text + at, size - at);
    return at;
}

char *xml_safe_copy(const char *text, size_t size, struct arena *arena)
{
    char *copy = arena_string(arena, text, size);

    for (size_t at = safe_prefix(copy, size); at < size; at += safe_prefix(copy + at, size - at))
        copy[at] = '?';
    return copy;
}

static void check(const struct printer *printer, int status)
{
    if (status < 0)
        trap_raise(printer->arena->trap, FAULT_SYSTEM, "out of memory while writing the spill map");
}

static const xmlChar *safe_text(const struct printer *printer, const char *text)
{
    const size_t size = strlen(text);

    return BAD_CAST(safe_prefix(text, size) == size ? text
                                                    : xml_safe_copy(text, size, printer->arena));
}

static void print_field(const struct printer *printer, const struct field *field,
                        const void *record)
{
    char digits[sizeof "4294967295"];
    const char *text = NULL;

    if (field->kind == FIELD_FLAG) {
        text = field_number(field, record) == NO_ID ? NULL : "true";
    } else if (field->kind != FIELD_NUMBER) {
        text = field_text(field, record);
    } else if (field_number(field, record) != NO_ID) {
        (void)snprintf(digits, sizeof digits, "%u", field_number(field, record));
        text = digits;
    }
    if (text == NULL && field->required)
        trap_raise(printer->arena->trap, FAULT_INTERNAL, "the map has no %s", field->name);
    if (text == NULL)
        return;
    if (field->kind == FIELD_CONTENT)
        check(printer, xmlTextWriterWriteString(printer->writer, safe_text(printer, text)));
    else
        check(printer, xmlTextWriterWriteAttribute(printer->writer, BAD_CAST field->name,
                                                   safe_text(printer, text)));
}

static void enter(void *context, const struct child *child, const void *record)
{
    const struct printer *printer = context;

    check(printer, xmlTextWriterStartElement(printer->writer, BAD_CAST child->name));
    for (const struct field *field = child->shape->fields; field->name != NULL; field++)
        print_field(printer, field, record);
}

static void leave(void *context)
{
    const struct printer *printer = context;

    check(printer, xmlTextWriterEndElement(printer->writer));
}

static void append_pending(void *argument)
{
    struct printer *printer = argument;

    text_append(printer->arena, &printer->bytes, printer->pending);
}

/* Called by libxml2, which must not be jumped over. */
static int collect(void *context, const char *bytes, int size)
{
    struct printer *printer = context;

    printer->pending = (struct blob){(const uint8_t *)bytes, (size_t)size};
    return trap_run(printer->arena->trap, append_pending, printer) ? size : -1;
}

static void print_document(void *argument)
{
    struct printer *printer = argument;

    check(printer, xmlTextWriterSetIndent(printer->writer, 1));
    check(printer, xmlTextWriterStartDocument(printer->writer, NULL, "UTF-8", NULL));
    map_visit(printer->map, &(struct map_visitor){enter, leave, printer});
    check(printer, xmlTextWriterEndDocument(printer->writer));
}

/* libxml2 sets its globals up on first use, which is not safe in several threads at once. */
static void start_libxml2(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    (void)pthread_once(&once, xmlInitParser);
}

byte_vec map_to_xml(const struct spill_map *map, struct arena *arena)
{
    struct printer printer = {.arena = arena, .map = map};

    start_libxml2();
    xmlOutputBufferPtr buffer = xmlOutputBufferCreateIO(collect, NULL, &printer, NULL);

    printer.writer = buffer == NULL ? NULL : xmlNewTextWriter(buffer);
    if (printer.writer == NULL) {
        (void)xmlOutputBufferClose(buffer);
        check(&printer, -1);
    }

    const bool done = trap_run(arena->trap, print_document, &printer);
    const enum fault fault = arena->trap->fault; /* closing calls collect() once more */

    xmlFreeTextWriter(printer.writer);
    arena->trap->fault = fault;
    if (!done)
        trap_rethrow(arena->trap);
    return printer.bytes;
}
