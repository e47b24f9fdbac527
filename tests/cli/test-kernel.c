/* A kernel of the user's own, on PoCL. */
#include "driver/user-kernel/user-kernel.h"
#include "session.h"

#define HELLO "kernel void hello(void)\n{\n    printf(\"hello %d\\n\", (int)get_global_id(0));\n}\n"
#define TWO                                                                                                  \
    "kernel void scale(global float *data, float factor, local int *scratch)\n"                              \
    "{ data[get_global_id(0)] *= factor; }\n"                                                                \
    "kernel void keep(global void *data) {}\n"

static ClgTestCli *run(const char *source, const char *arguments)
{
    g_autofree char *path = clg_test_file("my kernel.cl", source, -1);
    return clg_test_cli("kernel '%s' %s --json", path, arguments);
}

static void assert_refused(const char *source, const char *arguments, const char *cause)
{
    g_autoptr(ClgTestCli) cli = run(source, arguments);

    g_assert_cmpint(cli->status, ==, 2);
    assert_holds(clg_test_get(cli, "$.error.message"), cause);
}

static void assert_dumps(const char *source, const char *arguments, const char *expected)
{
    g_autoptr(ClgTestCli) cli = run(source, arguments);
    assert_json(cli, "$.dump.values[*]", expected);
}

static void test_hello_world_needs_no_option_and_prints_once(void)
{
    g_autoptr(ClgTestCli) cli = run(HELLO, "");
    g_auto(GStrv) lines = g_strsplit(clg_test_get(cli, "$.output"), "\n", -1);

    g_assert_cmpint(cli->status, ==, 0);
    assert_json(cli, "$.status", "ok");
    g_assert_cmpuint(g_strv_length(lines), ==, 16 + 1);
    g_assert_true(g_strv_contains((const char *const *)lines, "hello 15"));
    g_assert_cmpfloat(g_ascii_strtod(clg_test_get(cli, "$.seconds"), NULL), >, 0);
}

static void test_arguments_reach_the_kernel(void)
{
    assert_dumps(TWO, "--name scale --arg buffer:float:4:count --arg float:-1.5 --arg local:64 --dump data",
                 "0,-1.5,-3,-4.5");
    assert_dumps(
        "kernel void k(global long *out, char a, ulong b, int3 c) { out[0] = a; out[1] = b; out[2] = c.z * "
        "N; }",
        "--global 1 --arg buffer:long:3 --arg char:-128 --arg ulong:0x100000000 --arg int3:1,2,3 --dump 0 "
        "--options -DN=5",
        "-128,4294967296,15");
    assert_dumps(TWO, "--name keep --arg buffer:half2:3:count --dump 0", "0,1,2,3,4,5");
}

static void test_a_random_buffer_varies_within_its_range(void)
{
    g_autoptr(ClgTestCli) cli = run(TWO, "--name keep --arg buffer:float:1000:random --dump 0");
    g_auto(GStrv) values = g_strsplit(clg_test_get(cli, "$.dump.values[*]"), ",", -1);
    guint low = 0;

    g_assert_cmpuint(g_strv_length(values), ==, 1000);
    for (GStrv value = values; *value; value++) {
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(*value, NULL), 0.5, 0.5);
        low += g_ascii_strtod(*value, NULL) < 0.5;
    }
    g_assert_cmpfloat_with_epsilon((double)low, 500, 100);
}

static void test_sizes_have_up_to_three_dimensions(void)
{
    static const char sizes[] =
        "kernel ATTRIBUTE void k(global uint *out)\n"
        "{ for (int d = 0; d < 3; d++) out[d] = 10 * get_global_size(d) + get_local_size(d); }";

    assert_dumps(sizes, "--options -DATTRIBUTE= --arg buffer:uint:3 --dump out --global 4,6,2 --local 2,3,1",
                 "42,63,21");
    assert_dumps(
        sizes,
        "--options '-DATTRIBUTE=__attribute__((reqd_work_group_size(2,4,1)))' --arg buffer:uint:3 --dump out",
        "22,44,11");
}

static void test_a_wrong_name_lists_the_kernels(void)
{
    assert_refused(TWO, "--name scal", "scale, keep");
    assert_refused(TWO, "", "scale, keep");
    assert_refused("int one(void) { return 1; }", "", "no kernel");
}

static void test_wrong_arguments_show_what_is_expected(void)
{
    assert_refused(TWO, "--name scale", "scale(global float* data, float factor, local int* scratch)");
    assert_refused(TWO, "--name scale --global 8",
                   "--arg buffer:float:8:count --arg float:1 --arg local:4096");
    assert_refused(TWO, "--name scale --arg buffer:float:4 --arg int:2 --arg local:4", "float for “factor”");
    assert_refused(TWO, "--name keep --arg ulong:0", "void* for “data”");
    assert_refused(TWO, "--name keep --arg buffer:int:4 --dump 1", "0 (data)");
    assert_refused("kernel void k(read_only image2d_t picture) {}", "--arg buffer:int:4", "image2d_t");
}

static void test_what_the_device_cannot_take_is_refused(void)
{
    assert_refused(HELLO, "--global 10 --local 4", "divide");
    assert_refused(HELLO, "--global 1048576 --local 1048576", "at most");
    assert_refused(TWO, "--name keep --arg buffer:long16:1000000000000", "too large");
    assert_refused(TWO, "--name scale --arg buffer:float:4 --arg float:2 --arg local:99999999999",
                   "too much");
}

static void test_what_does_not_parse_is_refused(void)
{
    static const char *const arguments[] = {
        "16",   "uint:-1", "uchar:256",  "float:1,5",    "float:1e99",        "float5:1",
        "int:", "local:0", "buffer:int", "buffer:int:0", "buffer:int:4:ones", ":"};
    static const char *const sizes[] = {"0", "1,2,3,4", "4,", "-4", "4294967296,4294967296"};

    for (gsize i = 0; i < G_N_ELEMENTS(arguments); i++) {
        g_autofree char *option = g_strconcat("--arg=", arguments[i], NULL);
        assert_refused(HELLO, option, "is not valid");
    }
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *option = g_strconcat("--global=", sizes[i], NULL);
        assert_refused(HELLO, option, "is not a size");
    }
}

static void test_the_build_log_quotes_the_numbered_line_however_the_file_was_saved(void)
{
    static const char broken[] =
        "\ufeff// größer\r\nkernel\u00a0void k(void)\r\n{\r\n\tint a = nothing;\r\n}";
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length;
        g_autofree char *bytes = g_convert(broken, -1, encodings[i], "UTF-8", NULL, &length, NULL);
        g_autofree char *path = clg_test_file("my kernel.cl", bytes, (gssize)length);
        g_autoptr(ClgTestCli) cli = clg_test_cli("kernel '%s' --json", path);

        g_assert_cmpint(cli->status, ==, 1);
        assert_json(cli, "$.status", "failed");
        assert_json(cli, "$.seconds", "null");
        assert_holds(clg_test_get(cli, "$.build_log"), "my kernel.cl:4:10");
        assert_holds(clg_test_get(cli, "$.build_log"), "    4 |  int a = nothing;\n      |          ^");
    }
}

static void test_a_header_beside_the_file_is_found(void)
{
    static const char source[] = "#include \"answer.h\"\nkernel void k(global int *a) { *a = ANSWER; }";
    static const char *const folders[] = {"plain", "with spaces"};
    g_autofree char *parent = clg_test_folder();

    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(parent, folders[i], NULL);
        g_autofree char *header = g_build_filename(folder, "answer.h", NULL);
        g_autofree char *path = g_build_filename(folder, "k.cl", NULL);

        g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
        g_assert_true(g_file_set_contents(header, "#define ANSWER 42\n", -1, NULL));
        g_assert_true(g_file_set_contents(path, source, -1, NULL));
        g_autoptr(ClgTestCli) cli = clg_test_cli("kernel '%s' --arg buffer:int:1 --dump a --json", path);
        assert_json(cli, "$.dump.values[*]", "42");
    }
}

static void test_a_kernel_that_crashes_or_never_ends_is_stopped(void)
{
    static const char source[] = "kernel void wild(ulong address) { *(volatile global int *)address = 1; }\n"
                                 "kernel void spin(volatile global int *flag) { while (!*flag) {} }";
    g_autoptr(ClgTestCli) crash = run(source, "--name wild --arg ulong:8");
    g_autoptr(ClgTestCli) hang = run(source, "--name spin --arg buffer:int:1 --timeout 5");

    g_assert_cmpint(crash->status, ==, 1);
    assert_json(crash, "$.status", "crashed");
    g_assert_cmpint(hang->status, ==, 1);
    assert_json(hang, "$.status", "hung");
    assert_json(hang, "$.seconds", "null");
}

static void test_input_and_output_have_limits(void)
{
    g_autofree char *huge = g_strnfill(CLG_KERNEL_SOURCE_LIMIT + 1, ' ');
    g_autoptr(ClgTestCli) output = run(HELLO, "--global 200000");
    g_autofree char *path = clg_test_file("two.cl", TWO, -1);
    g_autoptr(ClgTestCli) dump =
        clg_test_cli("kernel %s --name keep --arg buffer:uint:70000:count --dump 0", path);

    assert_refused(huge, "", "limit of 4 MiB");
    assert_json(output, "$.status", "ok");
    g_assert_cmpuint(strlen(clg_test_get(output, "$.output")), <, CLG_KERNEL_OUTPUT_LIMIT + 100);
    g_assert_true(g_str_has_suffix(clg_test_get(output, "$.output"), "[Cut after the first 1 MiB.]"));
    assert_holds(dump->out, " 65535\n");
    assert_holds(dump->out, "[Cut after the first 65536 numbers.]");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/kernel/hello-world-needs-no-option-and-prints-once",
                    test_hello_world_needs_no_option_and_prints_once);
    g_test_add_func("/kernel/arguments-reach-the-kernel", test_arguments_reach_the_kernel);
    g_test_add_func("/kernel/a-random-buffer-varies-within-its-range",
                    test_a_random_buffer_varies_within_its_range);
    g_test_add_func("/kernel/sizes-have-up-to-three-dimensions", test_sizes_have_up_to_three_dimensions);
    g_test_add_func("/kernel/a-wrong-name-lists-the-kernels", test_a_wrong_name_lists_the_kernels);
    g_test_add_func("/kernel/wrong-arguments-show-what-is-expected",
                    test_wrong_arguments_show_what_is_expected);
    g_test_add_func("/kernel/what-the-device-cannot-take-is-refused",
                    test_what_the_device_cannot_take_is_refused);
    g_test_add_func("/kernel/what-does-not-parse-is-refused", test_what_does_not_parse_is_refused);
    g_test_add_func("/kernel/the-build-log-quotes-the-numbered-line-however-the-file-was-saved",
                    test_the_build_log_quotes_the_numbered_line_however_the_file_was_saved);
    g_test_add_func("/kernel/a-header-beside-the-file-is-found", test_a_header_beside_the_file_is_found);
    g_test_add_func("/kernel/a-kernel-that-crashes-or-never-ends-is-stopped",
                    test_a_kernel_that_crashes_or_never_ends_is_stopped);
    g_test_add_func("/kernel/input-and-output-have-limits", test_input_and_output_have_limits);
    return g_test_run();
}
