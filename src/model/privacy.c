#include "model/privacy.h"

char *clg_redact(const char *text)
{
    if (!text)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    GString *redacted = g_string_new(valid);
    g_string_replace(redacted, home, "~/", 0);
    return g_string_free(redacted, FALSE);
}

char *clg_keyed_hash(const char *identifier)
{
    /* Stored runs are matched by these hashes, so the key and the length can never change. */
    static const char key[] = "clgauge identity 1";
    char *hash =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), identifier, -1);
    hash[16] = '\0';
    return hash;
}
