#include "model/privacy.h"

#include <pwd.h>
#include <unistd.h>

/* The patterns match bytes: in UTF-8 mode, each match would validate all the text after it again.
 * LETTER leaves out the lead bytes of punctuation, such as curly quotes. */
#define LETTER "(?:[A-Za-z0-9_+-]|[\\xc3-\\xe1\\xe4-\\xed][\\x80-\\xbf]++)"
#define NAME LETTER "++(?:[.@]" LETTER "++)*+"
#define WORD "[A-Za-z0-9_.+-]++"
#define START "(?<![A-Za-z0-9_.+-])"
#define END "(?!\\.?" LETTER ")"
#define PATH_START "(?<![A-Za-z0-9_./~>+-])(?:-[A-Za-z]++|file://)?+\\K"
#define HEX "[0-9A-Fa-f]"

/* {user}, {host} and {home} stand for this user's own; \K keeps what came before it. */
static const struct {
    const char *needle; /* the pattern is tried only on text that holds this */
    const char *pattern;
    const char *replacement;
} rules[] = {
    {"/", PATH_START "{home}" END, "~"},
    /* Below a mount point, only a home of several folders is surely this one: /opt/root is not. */
    {"/", "{deep-home}" END, "/~"},
    {"~", START "~{user}(?=/)", "~"},
    {"/", "/(?:home|Users)/\\K" NAME, "<user>"},
    {"\\", "\\\\Users\\\\++\\K(?:" NAME "(?: " NAME ")*+(?=\\\\)|" NAME ")", "<user>"},
    {"/", "/(?:media|scratch|users?|homes|tmp|data|work|mail)/\\K{user}" END, "<user>"},
    /* Not every a@b is a name: memcpy@GLIBC_2.14 and gpu@fb000000 are evidence. */
    {"@", START "(?:{user}@" NAME "|" WORD "@{host}" END ")", "<user>@<host>"},
    {"@", START WORD "@" WORD "(?=: ?[~/]| ~| [^ \\n\\]]{1,255}\\][$#])", "<user>@<host>"},
    {"=", START "(?:USER|USERNAME|LOGNAME|SUDO_USER)=[\"']?\\K" NAME, "<user>"},
    {"=", START "(?:(?:HOSTNAME|COMPUTERNAME)=[\"']?\\K" NAME "|HOST=[\"']?\\K{host}" END ")", "<host>"},
    /* As uname, the kernel's log and Open MPI print it. */
    {"Linux ", "Linux \\K{host}(?= [0-9]+\\.[0-9]+\\.[0-9])", "<host>"},
    {" kernel: ", "[0-9]:[0-9]{2} \\K{host}(?= kernel: )", "<host>"},
    {"[", "\\[\\K{host}(?=:[0-9]+\\])", "<host>"},
    {"-", HEX "{8}(?:-" HEX "{4}){3}-" HEX "{12}", "<uuid>"},
    {"GPU-", "GPU-\\K" HEX "{16}(?!" HEX ")", "<uuid>"},
    {"erial", "[Ss]erial[ _-]?(?:[Nn]umber|[Nn]o\\.?)[ \\t]*+[:=][ \\t]*+\\K" WORD, "<serial>"},
};

/* Replaces `slot` in `pattern` by a group that matches any of the names that are set. */
static void fill(GString *pattern, const char *slot, const char *const *names, gsize count)
{
    g_autoptr(GString) group = g_string_new("(?:(?!)");

    for (gsize i = 0; i < count; i++) {
        if (!names[i] || !*names[i] || g_str_equal(names[i], "/"))
            continue;
        g_autofree char *valid = g_utf8_make_valid(names[i], -1);
        g_autofree char *escaped = g_regex_escape_string(valid, -1);
        g_string_append_printf(group, "|%s", escaped);
    }
    g_string_replace(pattern, slot, g_string_append_c(group, ')')->str, 0);
}

static GRegex **compile_rules(void)
{
    static GRegex *compiled[G_N_ELEMENTS(rules)];
    struct passwd entry, *account = NULL;
    char buffer[4096];

    getpwuid_r(getuid(), &entry, buffer, sizeof buffer, &account);
    g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), "/");
    g_autofree char *real_home = realpath(home, NULL);
    g_autofree char *short_host = g_strndup(g_get_host_name(), strcspn(g_get_host_name(), "."));
    const char *users[] = {account ? account->pw_name : NULL, g_getenv("USER"), g_getenv("SUDO_USER")};
    const char *hosts[] = {g_get_host_name(), short_host, g_getenv("HOSTNAME")};
    const char *deep_home = strchr(home + 1, '/') ? home : NULL;
    const char *homes[] = {home, real_home, account ? account->pw_dir : NULL};

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GString) pattern = g_string_new(rules[i].pattern);
        fill(pattern, "{user}", users, G_N_ELEMENTS(users));
        fill(pattern, "{host}", hosts, G_N_ELEMENTS(hosts));
        fill(pattern, "{deep-home}", &deep_home, 1);
        fill(pattern, "{home}", homes, G_N_ELEMENTS(homes));
        compiled[i] = g_regex_new(pattern->str, G_REGEX_RAW, 0, NULL);
    }
    return compiled;
}

static GRegex *get_rule(gsize index)
{
    static GRegex **compiled;
    if (g_once_init_enter(&compiled))
        g_once_init_leave(&compiled, compile_rules());
    return compiled[index];
}

char *clg_redact(const char *text)
{
    if (!text)
        return NULL;
    char *redacted = g_utf8_make_valid(text, -1);

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (!strstr(redacted, rules[i].needle))
            continue;
        g_autofree char *before = redacted;
        redacted = g_regex_replace_literal(get_rule(i), before, -1, 0, rules[i].replacement, 0, NULL);
        /* Text that defeats the matcher is withheld, not passed on unchecked. */
        if (!redacted)
            return g_strdup("<removed>");
    }
    return redacted;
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
