/* html.c - fills the report's template, page/page.html, with its style, its script and the map. */
#include "inspect/assets.h"
#include "inspect/commands.h"
#include "inspect/facts.h"

/* Appends the template up to a marker, and returns what follows that. */
static const char *put_until(struct screen *screen, const char *template, const char *marker)
{
    const char *found = strstr(template, marker);

    if (found == NULL)
        trap_raise(screen->arena->trap, FAULT_INTERNAL, "the page's template lacks %s", marker);
    text_append(screen->arena, &screen->bytes,
                (struct blob){(const uint8_t *)template, (size_t)(found - template)});
    return found + strlen(marker);
}

bool run_html(const struct query *query, struct screen *screen)
{
    const account_vec accounts = open_accounts(query->maps.at, 1, query->contract, screen->arena);
    const char *rest = put_until(screen, (const char *)page_html, "@STYLE@");

    text_append(screen->arena, &screen->bytes, blob_of((const char *)page_css));
    rest = put_until(screen, rest, "@MAP@");
    print_accounts(screen, &accounts, FACTS_PAGE);
    rest = put_until(screen, rest, "@SCRIPT@");
    text_append(screen->arena, &screen->bytes, blob_of((const char *)page_js));
    text_append(screen->arena, &screen->bytes, blob_of(rest));
    return true;
}
