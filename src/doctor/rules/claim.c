#include "doctor/rules/claim.h"

#include "model/privacy.h"

enum {
    LOG_LIMIT = 3000
};

ClgClaim *clg_claim_new(const char *id, ClgMatter subject)
{
    ClgClaim claim = {id,
                      subject,
                      g_string_new(NULL),
                      g_string_new(NULL),
                      g_string_new(NULL),
                      g_string_new(NULL),
                      CLG_SEVERITY_INFO};
    return g_memdup2(&claim, sizeof claim);
}

void clg_claim_free(ClgClaim *claim)
{
    g_string_free(claim->summary, TRUE);
    g_string_free(claim->evidence, TRUE);
    g_string_free(claim->fix, TRUE);
    g_string_free(claim->command, TRUE);
    g_free(claim);
}

ClgFinding *clg_claim_publish(const ClgClaim *claim, ClgDiagnosis *diagnosis)
{
    ClgFinding *finding = clg_diagnosis_add_finding(diagnosis);
    const ClgMatter *subject = &claim->subject;

    finding->id = g_strdup(claim->id);
    finding->severity = claim->severity;
    finding->summary = clg_redact(claim->summary->str);
    finding->evidence = clg_redact(claim->evidence->str);
    finding->fix = claim->fix->len ? clg_redact(claim->fix->str) : NULL;
    finding->command = claim->command->len ? g_strdup(claim->command->str) : NULL;
    finding->library =
        subject->entry && subject->entry->driver ? g_strdup(subject->entry->driver->library) : NULL;
    finding->gpu = subject->card ? g_utf8_make_valid(subject->card->address, -1) : NULL;
    finding->device = subject->listed ? subject->listed->index : 0;
    return finding;
}

#define DEFINE_APPENDER(name, field, separator)                                                              \
    void name(ClgClaim *claim, const char *format, ...)                                                      \
    {                                                                                                        \
        va_list values;                                                                                      \
        va_start(values, format);                                                                            \
        g_string_append(claim->field, claim->field->len ? (separator) : "");                                 \
        g_string_append_vprintf(claim->field, format, values);                                               \
        va_end(values);                                                                                      \
    }
DEFINE_APPENDER(clg_claim_say, summary, " ")
DEFINE_APPENDER(clg_claim_see, evidence, "\n")
DEFINE_APPENDER(clg_claim_fix, fix, " ")

void clg_claim_see_log(ClgClaim *claim, const char *log)
{
    g_autofree char *text = g_strstrip(g_strdup(log ? log : ""));
    gsize length = strlen(text);

    if (length > LOG_LIMIT)
        clg_claim_see(claim, "…%s", g_utf8_find_next_char(text + length - LOG_LIMIT, NULL));
    else if (length)
        clg_claim_see(claim, "%s", text);
}

void clg_claim_see_card(ClgClaim *claim, const ClgCard *card)
{
    if (card->kernel_driver)
        clg_claim_see(claim, _("%s at %s is on the kernel driver %s."), card->name, card->address,
                      card->kernel_driver);
    else
        clg_claim_see(claim, _("%s at %s has no kernel driver."), card->name, card->address);
}

void clg_claim_see_entry(ClgClaim *claim, const ClgEntry *entry)
{
    const char *source = entry->file ? entry->file : entry->variable;

    if (source && entry->name)
        clg_claim_see(claim, _("%s names %s."), source, entry->name);
}

void clg_claim_see_variable(ClgClaim *claim, const char *name)
{
    const char *value = clg_facts_getenv(claim->subject.facts, name);

    if (!value)
        clg_claim_see(claim, _("%s is not set."), name);
    else if (!*value)
        clg_claim_see(claim, _("%s is set, and empty."), name);
    else
        clg_claim_see(claim, "%s=%s", name, value);
}

static void append_quoted(GString *command, const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    g_string_append(command, clg_text_matches(text, "[^A-Za-z0-9_./,:=+-]") ? quoted : text);
}

/* Private names are taken out before quoting, and come back as variables, so that the command still runs. */
static void append_word(GString *command, const char *word)
{
    g_autofree char *public = clg_redact(word);
    g_auto(GStrv) parts = g_strsplit(public, "<user>", 2);
    g_autofree char *restored = g_strjoinv(g_get_user_name(), parts);

    if (!*word) {
        g_string_append(command, "''");
    } else if (g_str_has_prefix(public, "~/") && *word != '~') {
        append_quoted(g_string_append(command, "\"$HOME\""), public + 1);
    } else if (parts[1] && g_str_equal(restored, word)) {
        append_quoted(command, parts[0]);
        append_quoted(g_string_append(command, "\"$USER\""), parts[1]);
    } else {
        append_quoted(command, public);
    }
}

void clg_claim_run(ClgClaim *claim, const char *line, ...)
{
    const ClgFacts *facts = claim->subject.facts;
    va_list words;

    va_start(words, line);
    g_string_append(claim->command, claim->command->len ? "\n" : "");
    for (const char *at = line; *at; at++) {
        if (*at == '#' || *at == '@') {
            g_string_append(claim->command,
                            facts->needs_sudo && (*at == '#' || !facts->owns_vendors) ? "sudo " : "");
        } else if (at[0] == '%' && at[1] == 's') {
            append_word(claim->command, va_arg(words, const char *));
            at++;
        } else {
            g_string_append_c(claim->command, *at);
        }
    }
    va_end(words);
}

void clg_claim_set_variable(ClgClaim *claim, const char *setting)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);

    if (parts[1]) {
        clg_claim_fix(claim, _("Set %s as below, and add the line to ~/.profile to keep it."), parts[0]);
        clg_claim_run(claim, "export %s=%s", parts[0], parts[1]);
    } else {
        clg_claim_fix(claim, _("Unset %s, and remove it from wherever it is set."), parts[0]);
        clg_claim_run(claim, "unset %s", parts[0]);
    }
}

static gboolean is_taken(const ClgFacts *facts, const char *file)
{
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (g_strcmp0(entry->file, file) == 0)
            return TRUE;
    return FALSE;
}

void clg_claim_write_icd(ClgClaim *claim, const ClgEntry *entry, const char *file, const char *library)
{
    const ClgFacts *facts = claim->subject.facts;
    const char *word = entry->family ? clg_families[entry->family].word : "driver";
    g_autofree char *fresh = g_strdup_printf("%s/%s.icd", facts->vendors, word);

    for (guint number = 2; is_taken(facts, fresh); number++) {
        g_free(fresh);
        fresh = g_strdup_printf("%s/%s-%u.icd", facts->vendors, word, number);
    }
    if (!file)
        clg_claim_run(claim, "@mkdir -p %s", facts->vendors);
    clg_claim_run(claim, "printf %s %s | @tee %s", "%s\\n", library, file ? file : fresh);
}

void clg_claim_disable(ClgClaim *claim, const ClgEntry *entry)
{
    if (entry->file) {
        g_autofree char *disabled = g_strconcat(entry->file, ".disabled", NULL);
        clg_claim_run(claim, "@mv %s %s", entry->file, disabled);
    } else if (entry->variable) {
        g_auto(GStrv) names = g_strsplit(clg_facts_getenv(claim->subject.facts, entry->variable), ":", -1);
        g_autoptr(GString) rest = g_string_new(NULL);
        for (char **name = names; *name; name++)
            if (**name && !g_str_equal(*name, entry->name))
                g_string_append_printf(rest, "%s%s", rest->len ? ":" : "", *name);
        clg_claim_run(claim, rest->len ? "export %s=%s" : "unset %s", entry->variable, rest->str);
    }
}

gboolean clg_claim_tried(ClgClaim *claim, const ClgAttempt *attempt)
{
    const ClgMatter *subject = &claim->subject;

    CLG_EACH (const ClgGap, gap, subject->facts->gaps) {
        const ClgDevice *device =
            !subject->gap || subject->gap == gap ? clg_attempt_fills(subject->facts, attempt, gap) : NULL;
        if (!device)
            continue;
        clg_claim_fix(claim,
                      clg_device_is_real_gpu(device) ? _("This was tried: with it, your GPU appears (%s).")
                                                     : _("This was tried: with it, a device appears (%s)."),
                      clg_device_get_name(device));
        return TRUE;
    }
    return FALSE;
}

const char *clg_entry_get_title(const ClgEntry *entry)
{
    const char *path = entry->name ? entry->name : entry->file;
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}
