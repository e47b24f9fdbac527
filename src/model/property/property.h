/* The one table of platform and device properties. It drives querying, showing, importing and comparing.
 * For display, see rows.h; for comparison, diff.h. */
#pragma once

#include "model/inventory.h"

typedef enum {
    CLG_GROUP_PLATFORM,
    CLG_GROUP_IDENTITY,
    CLG_GROUP_COMPUTE,
    CLG_GROUP_MEMORY,
    CLG_GROUP_NUMBERS,
    CLG_GROUP_LANGUAGE,
    CLG_GROUP_QUEUES,
    CLG_GROUP_SHARING,
    CLG_GROUP_IMAGES,
    CLG_GROUP_VIDEO,
    CLG_GROUP_IMAGE_FORMATS,
    CLG_GROUP_EXTENSIONS,
    CLG_GROUP_OTHER,
    CLG_N_GROUPS
} ClgGroup;
extern const ClgName clg_groups[CLG_N_GROUPS];

/* What the driver answers with; the comment gives the GVariant type that it is stored as. */
typedef enum {
    CLG_VALUE_UINT,           /* t, from cl_uint */
    CLG_VALUE_SIZE,           /* t, from size_t */
    CLG_VALUE_ULONG,          /* t, from cl_ulong */
    CLG_VALUE_SIZES,          /* at, from size_t[] */
    CLG_VALUE_UINTS,          /* at, from cl_uint[] */
    CLG_VALUE_BOOLEAN,        /* b */
    CLG_VALUE_TEXT,           /* s */
    CLG_VALUE_WORDS,          /* as, from a string split at spaces */
    CLG_VALUE_LIST,           /* as, from a string split at semicolons */
    CLG_VALUE_STRINGS,        /* as, from const char *[] */
    CLG_VALUE_BITS,           /* as: the names of the bits that are set */
    CLG_VALUE_ENUM,           /* s: the constant's name */
    CLG_VALUE_ENUMS,          /* as, from cl_uint[] */
    CLG_VALUE_PROPERTIES,     /* as, from intptr_t[] */
    CLG_VALUE_LONG_ENUMS,     /* as, from cl_ulong[] */
    CLG_VALUE_VERSION,        /* s: "3.0.0" */
    CLG_VALUE_NAMED_VERSIONS, /* as: "cl_khr_icd 1.0.0" */
    CLG_VALUE_IDENTIFIER,     /* s: "hash:" and a keyed hash, never the identifier itself */
    CLG_VALUE_PCI,            /* s: "0000:01:00.0" */
    CLG_VALUE_TOPOLOGY,       /* s: the same, from AMD's structure */
    CLG_VALUE_DOT_PRODUCT,    /* as: the accelerated kinds */
    CLG_VALUE_QUEUE_FAMILIES, /* as: one line for each family */
    CLG_VALUE_IMAGE_FORMATS,  /* as: "CL_RGBA CL_FLOAT read,write,read_write" */
    CLG_VALUE_LINES,          /* as: the lines of a dump that the table does not know */
} ClgValueType;

typedef enum {
    CLG_UNIT_NONE,
    CLG_UNIT_HEX,
    CLG_UNIT_BYTES,
    CLG_UNIT_KIB,
    CLG_UNIT_BITS,
    CLG_UNIT_MHZ,
    CLG_UNIT_NANOSECONDS,
    CLG_UNIT_PIXELS,
} ClgUnit;

typedef enum {
    CLG_PROPERTY_BRIEF = 1 << 0,    /* asked even by a brief probe */
    CLG_PROPERTY_VOLATILE = 1 << 1, /* changes by itself, so it is never a difference */
} ClgPropertyFlags;

/* A bit or an enumerated value. A list of them ends with a NULL name; a bit named "" is left out. */
typedef struct {
    guint64 value;
    const char *name;
    const char *label;
} ClgConstant;

typedef struct {
    const char *name; /* CL_*, or CLG_* for what no single query answers */
    guint32 code;     /* of the query, or an image type; 0 for what only a dump can hold */
    ClgGroup group;
    ClgValueType type;
    /* When it may be asked: alternatives split by "|", each of conditions split by "&"; "" is always. A
     * condition is an OpenCL version ("2.1" or later, "<3.0"), an extension ("cl_khr_icd",
     * "cl_khr_icd>=2.0.0"), a boolean property that is true, "PROPERTY:BIT", or "gpu". */
    const char *gate;
    const char *label; /* both need _() */
    const char *meaning;
    ClgUnit unit;
    ClgPropertyFlags flags;
    const ClgConstant *constants;
} ClgProperty;

/* In the order of display within each group. */
extern const ClgProperty clg_properties[];
extern const gsize clg_n_properties;

/* Image formats are named by these two lists. */
extern const ClgConstant clg_channel_orders[];
extern const ClgConstant clg_channel_types[];

/* NULL for a name that the table lacks. */
const ClgProperty *clg_property_find(const char *name);
gboolean clg_property_is_of_platform(const ClgProperty *property);
/* Whether the gate is open for the platform or device of which `known` holds the answers so far. */
gboolean clg_property_applies(const ClgProperty *property, const ClgValues *known);

/* The name of one of the property's constants, or else the value in hexadecimal. */
char *clg_constant_name(const ClgConstant *constants, guint64 value);
/* A floating array of the names of the bits that are set. */
GVariant *clg_bits_to_variant(const ClgConstant *constants, guint64 bits);
/* The floating "hash:…" that stands for an identifier, given as lower-case hexadecimal digits. */
GVariant *clg_identifier_to_variant(const char *hexadecimal);
/* "3.0.0" for a packed cl_version. */
char *clg_version_to_string(guint32 version);
char *clg_pci_to_string(guint domain, guint bus, guint device, guint function);
/* The floating list of the trimmed, non-empty parts of `text`. */
GVariant *clg_split_to_variant(const char *text, const char *separators);

/* The strings of a list, which keeps owning them; NULL if `value` is NULL or no list of strings. */
const char **clg_list_items(GVariant *value);
/* From each name to its version, for a list such as ["cl_khr_icd 1.0.0"]. Empty for anything else. */
GHashTable *clg_list_versions(GVariant *value);

/* The known extensions and OpenCL C features, each with its meaning. */
extern const ClgName clg_extensions[];
extern const gsize clg_n_extensions;
/* One translated line on an extension or an OpenCL C feature; NULL if it is not known. */
const char *clg_extension_get_meaning(const char *extension);

/* "0000:01:00.0", from the Khronos, NVIDIA or AMD properties; NULL if the device has none. */
char *clg_device_pci_address(const ClgDevice *device);
