/* The answers of vendors whose drivers cannot be installed for a test, as their specifications lay them out.
 */
#include "model/privacy.h"
#include "model/property/rows.h"
#include "worker/query/decode.h"

static void assert_decodes(const char *name, const void *answer, gsize size, const char *expected)
{
    g_autofree void *padded = memcpy(g_malloc0(size + CLG_ANSWER_PADDING), answer, size);
    GVariant *floating = clg_answer_decode(clg_property_find(name), padded, size);
    g_autoptr(GVariant) value = floating ? g_variant_ref_sink(floating) : NULL;
    g_autofree char *text = value ? clg_property_format_exact(name, value) : NULL;

    g_assert_cmpstr(text, ==, expected);
}

static void test_decodes_pci_addresses(void)
{
    guint32 khronos[] = {1, 0x41, 2, 3};
    struct {
        guint32 type;
        signed char unused[17], bus, device, function;
    } amd = {1, .bus = -125, .device = 4};

    assert_decodes("CL_DEVICE_PCI_BUS_INFO_KHR", khronos, sizeof khronos, "0001:41:02.3");
    assert_decodes("CL_DEVICE_TOPOLOGY_AMD", &amd, sizeof amd, "0000:83:04.0");
    amd.type = 0;
    assert_decodes("CL_DEVICE_TOPOLOGY_AMD", &amd, sizeof amd, NULL);
}

static void test_hashes_identifiers(void)
{
    g_autofree char *hash = clg_keyed_hash("30313233343536373839616263646566");
    g_autofree char *expected = g_strconcat("hash:", hash, NULL);
    assert_decodes("CL_DEVICE_UUID_KHR", "0123456789abcdef", 16, expected);
}

static void test_cleans_strings(void)
{
    assert_decodes("CL_DEVICE_NAME", "  GPU \xff  ", 9, "GPU \xef\xbf\xbd");
    assert_decodes("CL_DEVICE_EXTENSIONS", "cl_a  cl_b ", 11, "cl_a, cl_b");
}

static void test_decodes_lists(void)
{
    const char *sets[] = {"OpenCL.std", "DebugInfo"};
    guint32 accelerated[6] = {1, 0, 1};
    guint64 bits = 4 | 1U << 30;
    struct {
        guint64 properties, capabilities;
        guint32 count;
        char name[64];
    } families[] = {{0, 0, 4, "ccs"}, {0, 0, 1, "bcs"}};

    assert_decodes("CL_DEVICE_TYPE", &bits, sizeof bits, "CL_DEVICE_TYPE_GPU | 0x40000000");
    assert_decodes("CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR", sets, sizeof sets,
                   "OpenCL.std, DebugInfo");
    assert_decodes("CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", families, sizeof families, "ccs (4), bcs (1)");
    assert_decodes("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR", accelerated,
                   sizeof accelerated, "signed_accelerated, mixed_signedness_accelerated");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/answers/decodes-pci-addresses", test_decodes_pci_addresses);
    g_test_add_func("/answers/hashes-identifiers", test_hashes_identifiers);
    g_test_add_func("/answers/cleans-strings", test_cleans_strings);
    g_test_add_func("/answers/decodes-lists", test_decodes_lists);
    return g_test_run();
}
