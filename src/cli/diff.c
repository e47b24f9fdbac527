/* diff. */
#include "model/property/diff.h"
#include "cli/command.h"
#include "cli/devices.h"
#include "cli/terminal.h"
#include "import/open.h"

#define LIVE_PREFIX "device:"

typedef struct {
    ClgMachine *machine;
    GPtrArray *candidates; /* ClgDevice */
    gboolean pinned;       /* the word itself chose among the machine's devices */
} Side;

static void side_clear(Side *side)
{
    g_clear_pointer(&side->machine, clg_machine_unref);
    g_clear_pointer(&side->candidates, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static gboolean select_candidates(Side *side, const char *text, GError **error)
{
    side->pinned = text != NULL;
    side->candidates = clg_inventory_select(side->machine->inventory, text, error);
    if (!side->candidates)
        g_prefix_error(error, "%s: ", side->machine->name);
    return side->candidates != NULL;
}

/* FILE, or FILE:N for one of its devices. */
static gboolean open_file_side(Side *side, const char *word, GError **error)
{
    const char *colon = strrchr(word, ':');
    gboolean has_index = colon && g_ascii_isdigit(colon[1]) && !g_file_test(word, G_FILE_TEST_EXISTS);
    g_autofree char *path = has_index ? g_strndup(word, colon - word) : g_strdup(word);

    if (g_str_has_prefix(word, LIVE_PREFIX))
        return TRUE;
    side->machine = clg_open_path(path, error);
    return side->machine && select_candidates(side, has_index ? colon + 1 : NULL, error);
}

static gboolean open_live_side(Side *side, const char *word, const ClgOptions *options, ClgInventory **live,
                               GError **error)
{
    if (side->machine)
        return TRUE;
    if (!*live)
        *live = clg_cli_probe(options, options->driver, error);
    if (!*live)
        return FALSE;
    side->machine = clg_machine_new(CLG_ORIGIN_LIVE, _("This computer"), *live, NULL);
    return select_candidates(side, word + strlen(LIVE_PREFIX), error);
}

/* Whether --device matched; a side that it does not match keeps all its devices. */
static gboolean narrow(Side *side, const char *text)
{
    GPtrArray *devices = side->pinned ? NULL : clg_inventory_select(side->machine->inventory, text, NULL);

    if (!devices)
        return FALSE;
    g_ptr_array_unref(side->candidates);
    side->candidates = devices;
    return TRUE;
}

static char *name_side(const Side *side, const ClgDevice *device)
{
    return g_strdup_printf("%s (%s)", clg_device_get_name(device), side->machine->name);
}

static void show_differences(ClgCall *call, const Side *a, const Side *b)
{
    ClgDevice *before = b->candidates->len == 1
                            ? clg_diff_find_counterpart(b->candidates->pdata[0], a->candidates)
                            : clg_devices_prefer_gpu(a->candidates);
    ClgDevice *after = clg_diff_find_counterpart(before, b->candidates);
    g_autoptr(GPtrArray) differences = clg_diff_devices(before, after);
    g_autofree char *before_name = name_side(a, before);
    g_autofree char *after_name = name_side(b, after);

    if (a->candidates->len > 1 || b->candidates->len > 1)
        clg_terminal_note(
            _("Comparing device %u of the first with device %u of the second. FILE:N chooses another."),
            clg_inventory_index_of(a->machine->inventory, before),
            clg_inventory_index_of(b->machine->inventory, after));
    if (call->json)
        clg_json_add_differences(call->json, differences);
    else
        clg_section_differences(call->document, before_name, after_name, differences);
}

gboolean clg_command_diff(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autoptr(ClgInventory) live = NULL;
    g_auto(Side) a = {0};
    g_auto(Side) b = {0};

    /* Files come first, so that a mistake in one starts no driver. */
    if (!open_file_side(&a, options->words[0], error) || !open_file_side(&b, options->words[1], error) ||
        !open_live_side(&a, options->words[0], options, &live, error) ||
        !open_live_side(&b, options->words[1], options, &live, error))
        return FALSE;
    if (options->device && narrow(&a, options->device) + narrow(&b, options->device) == 0) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_NO_DEVICE, _("No device matches “%s”."), options->device);
        return FALSE;
    }
    show_differences(call, &a, &b);
    return TRUE;
}
