/* Reads the line-by-line formats. They share one shape, so that only their labels tell them apart. */
#include "import/dump.h"
#include "import/paste.h"
#include "import/readers.h"
#include "import/value.h"

enum {
    /* Prose can begin as a collapsed line does; it does not do so this often. */
    FEWEST_COLLAPSED_FIELDS = 4,
    /* Deeper than any label is indented. */
    VALUE_INDENT = 24
};

typedef struct {
    ClgDump *dump;
    ClgLayout layout;
    /* The latest property, whose value further lines may add to. */
    const ClgProperty *open;
    GString *label;
    GString *value;
    gboolean closes_device;
    gboolean in_build_log;
    gboolean in_epilogue;
    gboolean whole; /* what has been read needs nothing after it */
    gboolean torn;  /* the text ends in the middle of a line */
    guint fields;
    guint listed_devices;
} Reader;

static gboolean is(const ClgProperty *property, const char *name)
{
    return property && g_str_equal(property->name, name);
}

static void close_property(Reader *reader)
{
    const ClgProperty *property = g_steal_pointer(&reader->open);
    const char *label = reader->label->str, *value = reader->value->str;

    if (!property)
        return;
    if (!clg_dump_set(reader->dump, property, value) && !clg_dump_keep_line(reader->dump, label, value)) {
        g_autofree char *line = g_strjoin(" ", label, value, NULL);
        clg_dump_add_message(reader->dump, line);
    }
    if (reader->closes_device)
        clg_dump_end_device(reader->dump);
}

static char *label_of(const ClgField *field)
{
    return g_strchomp(g_strndup(field->label, field->value - field->label));
}

static void open_property(Reader *reader, const ClgField *field)
{
    g_autofree char *label = label_of(field);

    reader->open = field->properties[0];
    /* In AMD's format nothing follows the extensions, and its "Name:" and "Version:" are common words. */
    reader->closes_device = field->colon && is(reader->open, "CL_DEVICE_EXTENSIONS");
    g_string_assign(reader->label, label);
    g_string_assign(reader->value, field->value);
}

static void set_number(Reader *reader, const ClgProperty *property, guint64 number)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    clg_dump_set(reader->dump, property, text);
}

/* For a line that holds several values, or one in a form of its own. FALSE if it holds something else. */
static gboolean read_compound(Reader *reader, const ClgField *field)
{
    g_autoptr(GArray) numbers = clg_value_parse_numbers(field->value);
    guint64 bits = 0;
    guint pci[4];

    if (field->kind == CLG_FIELD_NVIDIA_PCI) {
        if (*field->value == '<' || !clg_value_parse_pci(field->value, pci))
            return FALSE;
        set_number(reader, field->properties[0], pci[0]);
        set_number(reader, field->properties[1], pci[1]);
        set_number(reader, field->properties[2], pci[2] << 3 | pci[3]);
        return TRUE;
    }
    if (!g_ascii_isdigit(*field->value))
        return FALSE;
    if (field->kind == CLG_FIELD_CORE_IDS) {
        for (guint i = 0; i < numbers->len; i++)
            bits |= G_GUINT64_CONSTANT(1) << g_array_index(numbers, guint64, i) % 64;
        set_number(reader, field->properties[0], bits);
        return TRUE;
    }
    for (guint i = 0; i < MIN(numbers->len, CLG_FIELD_TARGETS) && field->properties[i]; i++)
        set_number(reader, field->properties[i], g_array_index(numbers, guint64, i));
    if (field->kind == CLG_FIELD_ADDRESS_BITS && strstr(field->value, "-Endian"))
        set_number(reader, field->properties[1], strstr(field->value, "Little") != NULL);
    return TRUE;
}

static void read_listed(Reader *reader, const ClgField *field)
{
    if (field->kind == CLG_FIELD_LISTED_PLATFORM)
        clg_dump_add_platform(reader->dump);
    clg_dump_set(reader->dump, field->properties[0], field->value);
    if (field->kind == CLG_FIELD_LISTED_PLATFORM)
        clg_dump_expect_devices(reader->dump, 0);
    reader->listed_devices += field->kind == CLG_FIELD_LISTED_DEVICE;
    reader->whole = TRUE;
}

static void read_property(Reader *reader, const ClgField *field)
{
    switch (field->kind) {
    case CLG_FIELD_SOME_FLAGS:
        clg_dump_set(reader->dump, clg_property_find("CLG_UNRECORDED_FLAGS"),
                     "CL_FP_SOFT_FLOAT CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
        open_property(reader, field);
        break;
    case CLG_FIELD_PROPERTY:
    case CLG_FIELD_ELEMENT:
        open_property(reader, field);
        break;
    default:
        if (!read_compound(reader, field))
            open_property(reader, field);
    }
    reader->whole = FALSE;
}

static void read_field(Reader *reader, const ClgField *field)
{
    gboolean numeric;
    guint64 count;

    close_property(reader);
    reader->in_build_log = FALSE;
    reader->fields++;
    numeric = clg_value_parse_number(field->value, &count);
    if (field->kind == CLG_FIELD_PLATFORM_COUNT && numeric) {
        reader->in_epilogue = reader->whole = FALSE;
        clg_dump_expect_platforms(reader->dump, count);
    } else if (field->kind == CLG_FIELD_DEVICE_COUNT) {
        clg_dump_expect_devices(reader->dump, numeric ? count : 0);
    } else if (field->kind == CLG_FIELD_LOADER || field->kind == CLG_FIELD_EPILOGUE) {
        reader->in_epilogue = reader->whole = TRUE;
        if (field->kind == CLG_FIELD_LOADER)
            clg_dump_add_loader(reader->dump, field->value);
    } else if (field->kind == CLG_FIELD_LISTED_PLATFORM || field->kind == CLG_FIELD_LISTED_DEVICE) {
        read_listed(reader, field);
    } else if (field->properties[0] && !reader->in_epilogue) {
        read_property(reader, field);
    }
    /* "Number of devices  <error -1>" */
    if ((field->kind == CLG_FIELD_PLATFORM_COUNT || field->kind == CLG_FIELD_DEVICE_COUNT) && !numeric)
        clg_dump_add_message(reader->dump, field->label);
    clg_dump_end_message(reader->dump);
}

/* "Denormals  Yes", under the heading of a bit field. */
static gboolean add_flag(Reader *reader, const char *line)
{
    gboolean set = g_str_has_suffix(line, "Yes");

    if (reader->open->type != CLG_VALUE_BITS || (!set && !g_str_has_suffix(line, "No")))
        return FALSE;
    g_autofree char *phrase = g_strndup(line, strlen(line) - strlen(set ? "Yes" : "No"));
    const char *name = clg_value_find_constant(reader->open, phrase);
    if (name && set)
        g_string_append_printf(reader->value, ",%s", name);
    return name != NULL;
}

static gboolean is_extension_list(const ClgProperty *property)
{
    return property && g_str_has_suffix(property->name, "_EXTENSIONS");
}

/* Whether the line is a further element of the open list, or a part of it that was wrapped between words. */
static gboolean continues(const Reader *reader, const char *line, const ClgField *field)
{
    gboolean names = g_str_has_prefix(field->label, "cl_") || g_str_has_prefix(field->label, "__opencl_c");
    gboolean words = !field->label[strspn(field->label, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.() \t")];

    if (field->kind != CLG_FIELD_UNKNOWN)
        return field->kind == CLG_FIELD_ELEMENT && field->properties[0] == reader->open;
    if (reader->open->type == CLG_VALUE_NAMED_VERSIONS)
        return words &&
               (names || field->label - line >= VALUE_INDENT || strstr(line, "0x") || strstr(line, " 0 ("));
    return names && words && is_extension_list(reader->open);
}

static void read_unknown(Reader *reader, const char *line, const ClgField *field)
{
    reader->in_build_log |= strstr(line, "CL_PROGRAM_BUILD_LOG") != NULL;
    if (!*field->label || clg_paste_is_prompt(field->label))
        return;
    /* Two columns make a property that the table lacks; anything else is a message. */
    if (field->value && !reader->in_build_log && !reader->in_epilogue) {
        g_autofree char *label = label_of(field);
        close_property(reader);
        if (clg_dump_keep_line(reader->dump, label, field->value))
            return;
    }
    clg_dump_add_message(reader->dump, line);
}

/* Whether the last word is only the beginning of an extension's name, or of the usual version. */
static gboolean ends_inside_word(const char *list)
{
    const char *word = list + strlen(list);

    while (word > list && word[-1] != ' ' && word[-1] != ':')
        word--;
    for (gsize i = 0; i < clg_n_extensions; i++)
        if (g_str_has_prefix(clg_extensions[i].word, word))
            return !clg_extension_get_meaning(word);
    return g_str_has_prefix("0x40000", word);
}

/* A last line without its newline may have lost half a number. Only the lines that end a dump are trusted. */
static gboolean is_torn(const Reader *reader, const ClgField *field)
{
    if (reader->in_epilogue || !field->properties[0] || field->kind == CLG_FIELD_LISTED_PLATFORM ||
        field->kind == CLG_FIELD_LISTED_DEVICE)
        return FALSE;
    return !g_str_has_prefix(field->properties[0]->name, "CL_DEVICE_EXTENSIONS");
}

/* Other programs, such as rocminfo, print "Name:" and "Device Type:" too. */
static gboolean is_foreign(const Reader *reader, const ClgField *field)
{
    if (field->colon && is(field->properties[0], "CL_DEVICE_TYPE"))
        return !g_str_has_prefix(field->value, "CL_DEVICE_TYPE");
    return g_str_has_prefix(field->label, "Name") && !clg_dump_has_device(reader->dump);
}

static void read_line(Reader *reader, const char *line, gboolean terminated)
{
    ClgField field = clg_field_recognise(line, reader->layout);

    if (reader->open && add_flag(reader, line))
        return;
    if (!terminated && is_torn(reader, &field)) {
        reader->torn = TRUE;
    } else if (reader->open && continues(reader, line, &field)) {
        g_string_append_printf(reader->value, " %s",
                               field.kind == CLG_FIELD_ELEMENT ? field.value : field.label);
    } else if (field.kind == CLG_FIELD_UNKNOWN || is_foreign(reader, &field)) {
        /* Half a line is no property, and must not close the block that it may belong to. */
        field.value = terminated ? field.value : NULL;
        read_unknown(reader, line, &field);
    } else {
        read_field(reader, &field);
    }
}

/* A list that is still open at the end may lack elements, and would then differ from the true one. */
static void close_last_property(Reader *reader, gboolean terminated)
{
    const ClgProperty *open = reader->open;

    if (!open)
        return;
    gboolean is_block = open->type == CLG_VALUE_BITS || open->type == CLG_VALUE_NAMED_VERSIONS ||
                        open->type == CLG_VALUE_SIZES;
    gboolean is_cut =
        !terminated && (ends_inside_word(reader->value->str) || clg_dump_expects_more(reader->dump));
    if (strstr(open->name, "_EXTENSIONS") ? is_cut : is_block)
        reader->torn = TRUE;
    else
        close_property(reader);
}

/* The layouts without columns could be chance in some other text. */
static gboolean is_convincing(const Reader *reader, const char *text)
{
    if (reader->layout == CLG_LAYOUT_RAW_LIST)
        return reader->listed_devices > 0 && reader->fields > reader->listed_devices;
    return reader->layout == CLG_LAYOUT_COLUMNS || reader->fields >= FEWEST_COLLAPSED_FIELDS ||
           g_str_has_prefix(text, "Number of platforms");
}

static ClgInventory *read_with_layout(const char *text, ClgLayout layout)
{
    g_autoptr(ClgDump) dump = clg_dump_new();
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autofree char *lines = clg_paste_unwrap(text, layout);
    Reader reader = {dump, layout, .label = label, .value = value};
    gboolean terminated = TRUE;

    for (const char *cursor = lines; *cursor;) {
        g_autofree char *line = clg_paste_next_line(&cursor);
        terminated = cursor[-1] == '\n';
        read_line(&reader, line, terminated);
    }
    close_last_property(&reader, terminated);
    if (!is_convincing(&reader, lines))
        return NULL;
    return clg_dump_finish(dump, reader.torn || (!reader.whole && clg_dump_is_incomplete(dump)));
}

ClgInventory *clg_read_text_dump(const char *text)
{
    ClgInventory *inventory = NULL;
    for (ClgLayout layout = 0; layout < CLG_N_LAYOUTS && !inventory; layout++)
        inventory = read_with_layout(text, layout);
    return inventory;
}
