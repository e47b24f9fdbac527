#pragma once

#include <glib.h>

static inline guint tune(const char *name, guint usual)
{
    return g_getenv(name) ? (guint)g_ascii_strtoull(g_getenv(name), NULL, 0) : usual;
}
