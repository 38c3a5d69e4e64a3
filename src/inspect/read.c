/* read.c - fills the model from libxml2's SAX events, by the tables of map/format.h. Elements and
 * attributes that those lack are skipped, unless the schema is asked for. */
#include "inspect/read.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>
#include <stdio.h>
#include <string.h>

#include "inspect/references.h"
#include "map/format.h"
#include "support/text.h"

enum {
    MAX_ATTRIBUTES = 64, /* libxml2 compares each with every other */
    MAX_SKIPPED_DEPTH = 16,
    /* SAX2 describes an attribute with five pointers. */
    ATTRIBUTE_NAME = 0,
    ATTRIBUTE_PREFIX = 1,
    ATTRIBUTE_VALUE = 3,
    ATTRIBUTE_END = 4,
    ATTRIBUTE_POINTERS = 5,
};

struct element {
    const struct child *child;
    void *record;
    const struct field *content; /* or NULL */
};

struct event {
    const char *name;
    bool has_namespace;
    const xmlChar **attributes;
    size_t count; /* of attributes, or of bytes of text */
    const xmlChar *text;
};

struct reader {
    const char *path;
    struct arena *arena;
    struct blob rest;    /* what libxml2 has yet to take */
    uint32_t first_line; /* the blank lines before the document */
    xmlParserCtxtPtr parser;
    struct spill_map *map;
    struct element open[FORMAT_MAX_DEPTH];
    uint32_t depth;
    uint32_t skipped; /* open elements of no known kind */
    byte_vec text;
    struct event event;
    const char *problem; /* that libxml2 reports, with the next */
    const char *problem_kind;
    struct trap failure; /* the first */
};

static _Noreturn __attribute__((format(printf, 2, 3))) void refuse(const struct reader *reader,
                                                                   const char *format, ...)
{
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    trap_raise(reader->arena->trap, FAULT_INPUT, "%s:%u: %s", reader->path,
               reader->first_line + (uint32_t)xmlSAX2GetLineNumber(reader->parser), text);
}

/* Runs a step inside a callback of libxml2, which must not be jumped over. After a failure the
 * parser gets no more input. */
static void guarded(struct reader *reader, void (*step)(void *))
{
    if (reader->failure.fault == FAULT_NONE && !trap_run(reader->arena->trap, step, reader))
        reader->failure = *reader->arena->trap;
}

static struct blob trimmed(struct blob text)
{
    text = blob_skip_space(text);
    while (text.size > 0 && text.bytes[text.size - 1] == ' ')
        text.size--;
    return text;
}

/* Returns NO_ID if the text is not what the field takes. */
static uint32_t parse_number(const struct field *field, struct blob text)
{
    uint64_t number = 0;

    if (field->kind == FIELD_CHOICE) {
        for (uint32_t i = 0; field->words[i] != NULL; i++)
            if (blob_is(text, field->words[i]))
                return i;
        return NO_ID;
    }
    if (field->kind == FIELD_FLAG && (blob_is(text, "true") || blob_is(text, "false")))
        return text.bytes[0] == 't';
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] < '0' || text.bytes[i] > '9' || number > INT32_MAX)
            return NO_ID;
        number = number * 10 + (uint64_t)(text.bytes[i] - '0');
    }
    return text.size == 0 || number > (field->kind == FIELD_FLAG ? 1 : INT32_MAX)
               ? NO_ID
               : (uint32_t)number;
}

static void set_text(const struct reader *reader, const struct field *field, void *record,
                     struct blob text)
{
    *(const char **)((char *)record + field->offset) =
        arena_string(reader->arena, (const char *)text.bytes, text.size);
}

static void set_field(const struct reader *reader, const struct field *field, void *record,
                      struct blob text)
{
    void *member = (char *)record + field->offset;

    if (field->kind == FIELD_TEXT) {
        set_text(reader, field, record, text);
        return;
    }

    const uint32_t number = parse_number(field, trimmed(text));

    if (number == NO_ID)
        refuse(reader, "damaged map: \"%.*s\" is no value for the %s of <%s>",
               (int)MIN_OF(text.size, (size_t)WORD_BYTES), (const char *)text.bytes, field->name,
               reader->event.name);
    if (field->kind == FIELD_FLAG)
        *(bool *)member = number != 0;
    else
        *(uint32_t *)member = number;
}

/* Reads the fields in the order of the table, in which the root's version is first. */
static void read_fields(const struct reader *reader, struct element *element)
{
    const struct event *event = &reader->event;
    size_t next = 0; /* attributes mostly come in that order too */

    for (const struct field *field = element->child->shape->fields; field->name != NULL; field++) {
        const xmlChar **found = NULL;

        for (size_t i = 0; i < event->count && found == NULL; i++) {
            const xmlChar **attribute = event->attributes + next * ATTRIBUTE_POINTERS;

            next = next + 1 == event->count ? 0 : next + 1;
            if (attribute[ATTRIBUTE_PREFIX] == NULL &&
                strcmp((const char *)attribute[ATTRIBUTE_NAME], field->name) == 0)
                found = attribute;
        }
        if (field->kind == FIELD_CONTENT)
            element->content = field;
        else if (found != NULL)
            set_field(reader, field, element->record,
                      (struct blob){found[ATTRIBUTE_VALUE],
                                    (size_t)(found[ATTRIBUTE_END] - found[ATTRIBUTE_VALUE])});
        else if (field->required)
            refuse(reader, "damaged map: <%s> has no %s", event->name, field->name);
        if (reader->depth == 0 &&
            (reader->map->version < FIRST_MAP_VERSION || reader->map->version > MAP_VERSION))
            refuse(reader,
                   "this map is of version %u, but this evmspill-map reads versions %u to %u%s",
                   reader->map->version, FIRST_MAP_VERSION, MAP_VERSION,
                   reader->map->version > MAP_VERSION ? "; a later evmspill reads it" : "");
    }
}

static const struct child *child_named(const struct reader *reader)
{
    const struct child *child = reader->open[reader->depth - 1].child->shape->children;

    if (child == NULL || reader->skipped > 0 || reader->event.has_namespace)
        return NULL;
    while (child->name != NULL && strcmp(child->name, reader->event.name) != 0)
        child++;
    return child->name == NULL ? NULL : child;
}

static void open_element(void *argument)
{
    struct reader *reader = argument;
    struct element element = {.child = reader->depth == 0 ? &map_root : child_named(reader)};

    if (element.child == NULL) {
        if (++reader->skipped > MAX_SKIPPED_DEPTH)
            refuse(reader, "damaged map: elements are nested too deeply");
        return;
    }
    if (reader->depth > 0) {
        element.record =
            child_append(reader->arena, element.child, reader->open[reader->depth - 1].record);
    } else if (strcmp(reader->event.name, map_root.name) != 0 || reader->event.has_namespace) {
        refuse(reader, "not a spill map: its root is <%s>%s", reader->event.name,
               reader->event.has_namespace ? " in a namespace" : "");
    } else {
        element.record = reader->map;
    }
    read_fields(reader, &element);
    reader->open[reader->depth++] = element;
    reader->text.count = 0;
}

static void close_element(void *argument)
{
    struct reader *reader = argument;

    if (reader->skipped > 0) {
        reader->skipped--;
        return;
    }

    const struct element *element = &reader->open[--reader->depth];

    if (element->content != NULL && reader->text.count > 0)
        set_text(reader, element->content, element->record, blob_of_vec(&reader->text));
}

static void add_text(void *argument)
{
    struct reader *reader = argument;

    text_append(reader->arena, &reader->text,
                (struct blob){reader->event.text, reader->event.count});
}

static void refuse_doctype(void *argument)
{
    refuse(argument, "a spill map may not have a DTD");
}

static void refuse_problem(void *argument)
{
    const struct reader *reader = argument;

    refuse(reader, "%s: %.*s", reader->problem_kind, (int)strcspn(reader->problem, "\n"),
           reader->problem);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **attributes)
{
    struct reader *reader = context;

    (void)prefix, (void)namespace_count, (void)namespaces, (void)defaulted;
    reader->event =
        (struct event){(const char *)name, uri != NULL, attributes, (size_t)count, NULL};
    guarded(reader, open_element);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    guarded(context, close_element);
}

static void on_text(void *context, const xmlChar *text, int size)
{
    struct reader *reader = context;

    if (reader->depth == 0 || reader->skipped > 0 ||
        reader->open[reader->depth - 1].content == NULL)
        return;
    reader->event = (struct event){.text = text, .count = (size_t)size};
    guarded(reader, add_text);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    struct reader *reader = context;

    (void)name, (void)public_id, (void)system_id;
    guarded(reader, refuse_doctype);
    xmlStopParser(reader->parser);
}

/* libxml2 2.12 made the error const; a cast of this serves both. */
static void on_error(void *context, const xmlError *error)
{
    struct reader *reader = context;

    if (error->level == XML_ERR_WARNING)
        return;
    reader->problem = error->message != NULL ? error->message : "out of memory";
    reader->problem_kind =
        error->domain == XML_FROM_SCHEMASV ? "not valid against the schema" : "damaged map";
    guarded(reader, refuse_problem);
}

static int feed(void *context, char *buffer, int wanted)
{
    struct reader *reader = context;
    const size_t size =
        reader->failure.fault == FAULT_NONE ? MIN_OF((size_t)wanted, reader->rest.size) : 0;

    memcpy(buffer, reader->rest.bytes, size);
    reader->rest = blob_from(reader->rest, size);
    return (int)size;
}

/* Whether some tag has too many attributes, judged by its signs of equality outside quotes. */
static bool has_crowded_tag(struct blob xml)
{
    uint32_t signs = 0;
    uint8_t quote = 0;
    bool in_tag = false;

    for (size_t i = 0; i < xml.size && signs <= MAX_ATTRIBUTES; i++) {
        const uint8_t byte = xml.bytes[i];

        if (byte == '<') {
            in_tag = i + 1 < xml.size && xml.bytes[i + 1] != '!';
            signs = quote = 0;
        } else if (in_tag && (quote == 0 ? byte == '"' || byte == '\'' : byte == quote)) {
            quote ^= byte;
        } else if (in_tag && quote == 0) {
            signs += byte == '=';
            in_tag = byte != '>';
        }
    }
    return signs > MAX_ATTRIBUTES;
}

/* Skips a byte order mark and blank lines, and refuses what libxml2 should not get. */
static void screen_input(struct reader *reader)
{
    struct trap *trap = reader->arena->trap;
    struct blob *xml = &reader->rest;

    if (xml->size > MAP_MAX_BYTES)
        trap_raise(trap, FAULT_INPUT, "%s: a map may have at most %u bytes", reader->path,
                   MAP_MAX_BYTES);
    (void)blob_skip(xml, BYTE_ORDER_MARK);
    reader->first_line = blob_position(*xml, xml->size - blob_skip_space(*xml).size).line - 1;
    *xml = blob_skip_space(*xml);
    if (xml->size == 0)
        trap_raise(trap, FAULT_INPUT, "%s: not a spill map: the file is empty", reader->path);
    if (xml->bytes[0] != '<' || memchr(xml->bytes, '\0', xml->size) != NULL)
        trap_raise(trap, FAULT_INPUT, "%s: not a spill map: it is not XML in UTF-8", reader->path);
    if (has_crowded_tag(*xml))
        trap_raise(trap, FAULT_INPUT, "%s: damaged map: an element has over %u attributes",
                   reader->path, MAX_ATTRIBUTES);
}

/* Returns false if libxml2 could not start. */
static bool parse(struct reader *reader, xmlSchemaValidCtxtPtr validator)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .internalSubset = on_doctype,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
    };
    xmlSAXHandlerPtr events = &handler;
    void *context = reader;
    xmlSchemaSAXPlugPtr plug =
        validator == NULL ? NULL : xmlSchemaSAXPlug(validator, &events, &context);

    if (validator != NULL && plug == NULL)
        return false;
    reader->parser =
        xmlCreateIOParserCtxt(events, context, feed, NULL, reader, XML_CHAR_ENCODING_NONE);

    const bool started = reader->parser != NULL;

    if (started) {
        /* With no DTD, NOENT only turns &amp; in an attribute into its character. */
        (void)xmlCtxtUseOptions(reader->parser,
                                XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
        if (xmlParseDocument(reader->parser) != 0)
            on_error(reader, &(xmlError){.message = "not well-formed XML"});
        xmlFreeParserCtxt(reader->parser);
    }
    if (plug != NULL)
        (void)xmlSchemaSAXUnplug(plug);
    return started;
}

static bool parse_and_validate(struct reader *reader, const char *schema_text)
{
    xmlSchemaParserCtxtPtr parser =
        xmlSchemaNewMemParserCtxt(schema_text, (int)strlen(schema_text));
    xmlSchemaPtr schema = parser == NULL ? NULL : xmlSchemaParse(parser);
    xmlSchemaValidCtxtPtr validator = schema == NULL ? NULL : xmlSchemaNewValidCtxt(schema);
    const bool started = validator != NULL && parse(reader, validator);

    xmlSchemaFreeValidCtxt(validator);
    xmlSchemaFree(schema);
    xmlSchemaFreeParserCtxt(parser);
    return started;
}

struct spill_map *read_map(const char *path, struct blob xml, const char *schema,
                           struct arena *arena)
{
    struct reader reader = {
        .path = path, .arena = arena, .rest = xml, .map = ARENA_NEW(arena, struct spill_map, 1)};

    screen_input(&reader);
    xmlSetStructuredErrorFunc(&reader, (xmlStructuredErrorFunc)on_error);

    const bool started =
        schema == NULL ? parse(&reader, NULL) : parse_and_validate(&reader, schema);

    xmlSetStructuredErrorFunc(NULL, NULL);
    if (reader.failure.fault != FAULT_NONE)
        trap_raise(arena->trap, reader.failure.fault, "%s", reader.failure.message);
    if (!started)
        trap_raise(arena->trap, FAULT_SYSTEM, "%s: out of memory", path);
    check_references(path, reader.map, arena->trap);
    return reader.map;
}
