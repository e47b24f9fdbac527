/* Each conversion, flag, length modifier and vector width of OpenCL C's printf, against the C library's. %p
 * is left out, since the specification leaves its text to the driver. */
#include "worker/bench/printing.h"

typedef struct {
    GString *source;
    GPtrArray *formats;
    GPtrArray *expected;
} Cases;

typedef struct {
    ClgPrinting printing;
    Cases cases;
} Conformance;

typedef struct {
    const char *type;
    const char *length; /* the modifier that a vector of it takes */
    guint bits;         /* 0 for a floating-point type */
    const char *extension;
} Element;

static const Element elements[] = {
    {"char", "hh", 8},
    {"short", "h", 16},
    {"int", "hl", 32},
    {"long", "l", 64},
    {"half", "h", 0, "cl_khr_fp16"},
    {"float", "hl", 0},
    {"double", "l", 0, "cl_khr_fp64"},
};
static const Element *const plain_int = &elements[2], *const plain_float = &elements[5];

static void add_case(Cases *cases, const char *format, const char *argument, const char *expected)
{
    guint number = cases->formats->len;

    if (argument)
        g_string_append_printf(cases->source, "CASE(%u, \"%s\", (%s))\n", number, format, argument);
    else
        g_string_append_printf(cases->source, "CASE_WITHOUT_ARGUMENT(%u, \"%s\")\n", number, format);
    g_ptr_array_add(cases->formats, g_strdup(format));
    g_ptr_array_add(cases->expected, g_strdup_printf("case %u [%s]", number, expected));
}

/* Values use the type's top bits, alternate in sign, and are exact in a half. */
static void append_lane(const Element *element, const char *flags, char conversion, guint lane,
                        GString *argument, GString *expected)
{
    g_autofree char *format = g_strdup_printf("%%%s%s%c", flags, element->bits ? "ll" : "", conversion);

    if (!element->bits) {
        double value = (lane % 2 ? -1 : 1) * (1.5 + 12.25 * lane);
        g_string_append_printf(argument, "(%s)%.2ff", element->type, value);
        g_string_append_printf(expected, format, value);
    } else if (strchr("di", conversion)) {
        long long value = (lane % 2 ? 1 : -1) * ((1LL << (element->bits - 2)) + 3 + lane);
        g_string_append_printf(argument, "(%s)%lldL", element->type, value);
        g_string_append_printf(expected, format, value);
    } else {
        unsigned long long value = (1ULL << (element->bits - 1)) + 0x2a + lane;
        g_string_append_printf(argument, "(u%s)%lluUL", element->type, value);
        g_string_append_printf(expected, format, value);
    }
}

static void add_numbers(Cases *cases, const Element *element, const char *flags, guint width, char conversion)
{
    g_autoptr(GString) argument = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    g_autofree char *vector = width > 1 ? g_strdup_printf("v%u", width) : g_strdup("");
    const char *length = width > 1 || (element->bits && element != plain_int) ? element->length : "";
    g_autofree char *format = g_strdup_printf("%%%s%s%s%c", flags, vector, length, conversion);

    if (width > 1)
        g_string_printf(argument, "(%s%s%u)", element->bits && !strchr("di", conversion) ? "u" : "",
                        element->type, width);
    for (guint lane = 0; lane < width; lane++) {
        g_string_append(argument, lane ? ", " : "(");
        g_string_append(expected, lane ? "," : "");
        append_lane(element, flags, conversion, lane, argument, expected);
    }
    add_case(cases, format, g_string_append_c(argument, ')')->str, expected->str);
}

static void add_element(Cases *cases, const Element *element)
{
    static const guint widths[] = {2, 3, 8, 16};

    for (const char *conversion = element->bits ? "diouxX" : "fFeEgGaA"; *conversion; conversion++) {
        /* Without a precision, the number of digits of %a is the driver's choice. */
        const char *flags = strchr("aA", *conversion) ? ".3" : "";
        if (element->bits || element == plain_float)
            add_numbers(cases, element, flags, 1, *conversion);
        add_numbers(cases, element, flags, 4, *conversion);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(widths); i++)
        add_numbers(cases, element, "", widths[i], element->bits ? 'd' : 'f');
}

static void add_flags(Cases *cases)
{
    static const char *const flags[] = {"14", "-14", "014", "+", " ", ".12", "+016.0"};

    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        add_numbers(cases, plain_int, flags[i], 1, 'd');
        add_numbers(cases, plain_int, flags[i], 2, 'd');
        add_numbers(cases, plain_float, flags[i], 1, 'e');
        add_numbers(cases, plain_float, flags[i], 2, 'e');
    }
    for (const char *conversion = "oxX"; *conversion; conversion++)
        add_numbers(cases, plain_int, "#", 1, *conversion);
    add_numbers(cases, plain_float, "#", 1, 'g');
    add_case(cases, "%c", "'c'", "c");
    add_case(cases, "%3c", "'c'", "  c");
    add_case(cases, "%-3c", "'c'", "c  ");
    add_case(cases, "%s", "\"text\"", "text");
    add_case(cases, "%6s", "\"text\"", "  text");
    add_case(cases, "%.2s", "\"text\"", "te");
    add_case(cases, "%-6.2s", "\"text\"", "te    ");
    add_case(cases, "%%", NULL, "%");
}

static gboolean prepare(ClgBench *bench, GError **error)
{
    Cases *cases = &((Conformance *)bench->state)->cases;

    *cases = (Cases){g_string_new("CASES(\n"), g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free)};
    for (gsize i = 0; i < G_N_ELEMENTS(elements); i++)
        if (!elements[i].extension || clg_session_has_extension(bench->session, elements[i].extension))
            add_element(cases, &elements[i]);
    add_flags(cases);
    g_string_append(cases->source, ")\n");

    clg_bench_plan_work_group(bench, 1);
    clg_bench_note(bench, "cases", cases->formats->len);
    if (!clg_printing_prepare(bench, error))
        return FALSE;
    cl_program program = clg_bench_build(bench, "", "printf-conformance.cl", cases->source->str, error);
    bench->kernel = program ? clg_bench_kernel(bench, program, "print_cases", error) : NULL;
    return bench->kernel != NULL;
}

static gboolean execute(ClgBench *bench, GError **error)
{
    return clg_bench_launch(bench, bench->kernel, 1, error, {.number = 0});
}

static const char *find_answer(const GPtrArray *lines, guint number)
{
    g_autofree char *prefix = g_strdup_printf("case %u ", number);

    for (guint i = 0; i < lines->len; i++)
        if (g_str_has_prefix(lines->pdata[i], prefix))
            return (const char *)lines->pdata[i] + strlen(prefix);
    return _("(nothing)");
}

static gboolean check(ClgBench *bench, GError **error)
{
    const Cases *cases = &((Conformance *)bench->state)->cases;
    g_autoptr(GPtrArray) lines = clg_printing_read_lines("case ");
    g_autoptr(GStrvBuilder) wrong = g_strv_builder_new();
    g_autoptr(GString) output = g_string_new(NULL);

    for (guint i = 0; i < cases->formats->len; i++) {
        const char *expected = strchr(cases->expected->pdata[i], '['), *actual = find_answer(lines, i);
        if (!g_str_equal(expected, actual)) {
            g_strv_builder_add(wrong, cases->formats->pdata[i]);
            g_string_append_printf(output, _("%s\n  Expected: %s\n  Actual:   %s\n"),
                                   (char *)cases->formats->pdata[i], expected, actual);
        }
    }
    bench->wrong_cases = g_strv_builder_end(wrong);
    guint count = g_strv_length(bench->wrong_cases);
    if (count == 0)
        return TRUE;
    bench->output = g_strchomp(g_strdup(output->str));
    return clg_bench_wrong(
        error, ngettext("%u of %u formats comes out wrong.", "%u of %u formats come out wrong.", count),
        count, cases->formats->len);
}

static void clear(gpointer state)
{
    Conformance *conformance = state;

    clg_printing_clear(&conformance->printing);
    g_string_free(conformance->cases.source, TRUE);
    g_ptr_array_unref(conformance->cases.formats);
    g_ptr_array_unref(conformance->cases.expected);
}

const ClgBenchClass clg_bench_printf_conformance = {sizeof(Conformance),  prepare, execute,
                                                    clg_printing_capture, check,   clear};
