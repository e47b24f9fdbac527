/* The numbers of a user's kernel, as text and back. */
#include "driver/user-kernel/numbers.h"
#include "support.h"

static void test_any_finite_number_reads_back_from_its_text(void)
{
    static const char *const names[] = {"char", "uchar", "short", "ushort", "int",   "uint",
                                        "long", "ulong", "half",  "float",  "double"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint i = 0; i < 50000; i++) {
        guint32 bits[] = {g_rand_int(random), g_rand_int(random)};
        guint8 parsed[8];
        ClgNumberType type;

        g_assert_true(clg_number_type_parse(names[i % G_N_ELEMENTS(names)], &type));
        g_auto(GStrv) text = clg_numbers_format(&type, (guint8 *)bits, type.width);
        if (strstr(text[0], "nan") || strstr(text[0], "inf"))
            continue;
        g_assert_true(clg_number_parse(&type, text[0], parsed));
        g_assert_cmpmem(parsed, type.width, bits, type.width);
    }
}

static void test_halves_are_those_of_ieee_754(void)
{
    static const guint16 bits[] = {0x3c00, 0xc000, 0x7bff, 0x0001, 0xfc00};
    g_auto(GStrv) numbers =
        clg_numbers_format(&(ClgNumberType){2, 1, TRUE}, (const guint8 *)bits, sizeof bits);
    g_autofree char *text = g_strjoinv(" ", numbers);

    g_assert_cmpstr(text, ==, "1 -2 65504 5.9605e-08 -inf");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/numbers/any-finite-number-reads-back-from-its-text",
                    test_any_finite_number_reads_back_from_its_text);
    g_test_add_func("/numbers/halves-are-those-of-ieee-754", test_halves_are_those_of_ieee_754);
    return g_test_run();
}
