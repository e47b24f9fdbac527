#include "model/base.h"

#include <locale.h>
#include <signal.h>

G_DEFINE_QUARK(clg - error - quark, clg_error)

char *clg_path_from_program(const char *relative)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/usr/bin/clgauge");
    return g_canonicalize_filename(relative, folder);
}

char *clg_path_of_part(const char *name)
{
    g_autofree char *built = clg_path_from_program(name);
    g_autofree char *installed = g_build_filename(CLG_LIBEXEC_FROM_BIN, name, NULL);
    return g_file_test(built, G_FILE_TEST_EXISTS) ? g_steal_pointer(&built)
                                                  : clg_path_from_program(installed);
}

char *clg_locale_folder(void)
{
    /* A front end tells its worker, which lies in another folder. */
    const char *told = g_getenv("CLGAUGE_LOCALE");
    g_autofree char *built = clg_path_from_program("po");

    if (told)
        return g_strdup(told);
    return g_file_test(built, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&built)
                                                  : clg_path_from_program(CLG_LOCALE_FROM_BIN);
}

void clg_init(void)
{
    g_autofree char *translations = clg_locale_folder();

    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int clg_name_find(const ClgName *names, gsize count, const char *word)
{
    for (gsize i = 0; i < count; i++)
        if (g_strcmp0(names[i].word, word) == 0)
            return (int)i;
    return -1;
}
