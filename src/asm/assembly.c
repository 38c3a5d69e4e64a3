#include "asm/assembly.h"

#include <stdarg.h>
#include <stdio.h>

void assembly_fail(const struct assembly *assembly, uint32_t item, struct trap *trap,
                   enum fault fault, const char *format, ...)
{
    const struct item *at = &assembly->items.at[item];
    const struct source_range range = at->range;
    const char *code = assembly->is_runtime ? "runtime" : "creation";
    char text[TRAP_MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (assembly->positions != NULL)
        trap_raise(trap, fault, "%s:%u:%u: %s", assembly->path, assembly->positions[item].line,
                   assembly->positions[item].column, text);
    const bool named = (uint32_t)range.source < assembly->sources.count &&
                       assembly->sources.at[range.source] != NULL;
    trap_raise(trap, fault, "%s: %s, %s code, item %u (%s at %s bytes %d-%d): %s", assembly->path,
               assembly->contract, code, item, op_table[at->op].name,
               named ? assembly->sources.at[range.source] : "source", range.begin, range.end, text);
}
