/* Turns a row of data/advice/packages.ini into a command for the machine's distribution. */
#include "doctor/advice-resources.h"
#include "doctor/rules/claim.h"

static GKeyFile *load_advice(void)
{
    /* Asking for the resource by name keeps the linker from dropping it out of the static library. */
    g_autoptr(GBytes) bytes =
        g_resource_lookup_data(clg_advice_get_resource(), "/org/clgauge/advice/packages.ini", 0, NULL);
    GKeyFile *advice = g_key_file_new();

    g_key_file_load_from_bytes(advice, bytes, G_KEY_FILE_NONE, NULL);
    return advice;
}

static char *look_up(GKeyFile *advice, const ClgFacts *facts, const char *key, const char *suffix)
{
    g_autofree char *name = g_strconcat(key, suffix, NULL);

    for (char **group = facts->distribution; *group; group++) {
        g_autofree char *value = g_key_file_get_string(advice, *group, name, NULL);
        if (value)
            return *value ? g_steal_pointer(&value) : NULL;
    }
    return NULL;
}

gboolean clg_claim_install(ClgClaim *claim, const char *key)
{
    const ClgFacts *facts = claim->subject.facts;
    g_autoptr(GKeyFile) advice = load_advice();
    g_autofree char *install = look_up(advice, facts, "install", "");
    g_autofree char *package = look_up(advice, facts, key, "");
    g_autofree char *command = look_up(advice, facts, key, "-command");
    g_autofree char *repository = look_up(advice, facts, key, "-from");
    g_autofree char *major = clg_text_capture(facts->nvidia_module, "^(\\d+)");
    g_autoptr(GString) line = g_string_new("#");

    if (repository)
        clg_claim_fix(claim, _("It is in the repository “%s”."), repository);
    if (install && package && (major || !strstr(package, "@MAJOR@")))
        g_string_append_printf(line, "%s %s", install, package);
    else if (command)
        g_string_append(line, command);
    else
        return FALSE;
    g_string_replace(line, "@MAJOR@", major ? major : "", 0);
    clg_claim_run(claim, line->str);
    return TRUE;
}
