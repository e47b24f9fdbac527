#include "model/property/search.h"

/* Normalising makes the no-break space in a size an ordinary one. */
static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(normal, -1);
}

gboolean clg_search_matches(const char *search, const char *const *texts)
{
    g_autofree char *joined = g_strjoinv(" ", (char **)texts);
    g_autofree char *text = fold(joined);
    g_autofree char *wanted = fold(search);
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);

    for (char **word = words; *word; word++)
        if (!strstr(text, *word))
            return FALSE;
    return TRUE;
}
