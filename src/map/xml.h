/* xml.h - a spill map as XML text, written with libxml2. */
#ifndef EVMSPILL_MAP_XML_H
#define EVMSPILL_MAP_XML_H

#include "map/model.h"

byte_vec map_to_xml(const struct spill_map *map, struct arena *arena);

/* A copy in which each byte that XML 1.0 cannot hold is a question mark, so offsets stay right. */
char *xml_safe_copy(const char *text, size_t size, struct arena *arena);

#endif
