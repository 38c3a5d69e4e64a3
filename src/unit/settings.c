#include "unit/settings.h"

#include <string.h>

bool settings_enable(const struct settings *settings, const char *name)
{
    for (const char *next = settings->disabled; next != NULL && *next != '\0';) {
        const size_t length = strcspn(next, ",");

        if (length == strlen(name) && memcmp(next, name, length) == 0)
            return false;
        next += length + (next[length] == ',');
    }
    return true;
}
