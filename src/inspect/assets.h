/* assets.h - the files that the build puts into the command, each as a string. */
#ifndef EVMSPILL_INSPECT_ASSETS_H
#define EVMSPILL_INSPECT_ASSETS_H

extern const unsigned char spill_map_xsd[];
extern const unsigned char page_html[];
extern const unsigned char page_css[];
extern const unsigned char page_js[];

#endif
