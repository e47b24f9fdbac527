/* Recognises one line of a dump by its label. */
#pragma once

#include "model/property/property.h"

/* How a paste sets a label off from its value. */
typedef enum {
    CLG_LAYOUT_COLUMNS,   /* by a colon, a tab or several spaces, as printed */
    CLG_LAYOUT_COLLAPSED, /* by one space, as a web page leaves it */
    CLG_LAYOUT_RAW_LIST,  /* "0: platform" and "0.0: device", which only a text of nothing else can mean */
    CLG_N_LAYOUTS
} ClgLayout;

typedef enum {
    CLG_FIELD_UNKNOWN,
    CLG_FIELD_IGNORED, /* a heading, or an address in a process long gone */
    CLG_FIELD_PLATFORM_COUNT,
    CLG_FIELD_DEVICE_COUNT,
    CLG_FIELD_PROPERTY,
    CLG_FIELD_NUMBERS,      /* one number for each of several properties: "16384x16384" */
    CLG_FIELD_ELEMENT,      /* one more element of a list: "Max work items[1]" */
    CLG_FIELD_ADDRESS_BITS, /* "64, Little-Endian" */
    CLG_FIELD_NVIDIA_PCI,
    CLG_FIELD_CORE_IDS,
    CLG_FIELD_SOME_FLAGS, /* AMD's clinfo prints only the oldest floating-point flags */
    CLG_FIELD_LISTED_PLATFORM,
    CLG_FIELD_LISTED_DEVICE,
    CLG_FIELD_EPILOGUE,
    CLG_FIELD_LOADER,
} ClgFieldKind;

enum {
    CLG_FIELD_TARGETS = 3
};

typedef struct {
    ClgFieldKind kind;
    const ClgProperty *properties[CLG_FIELD_TARGETS];
    /* Both point into the line. For an unknown label, `value` is NULL unless the line has two columns. */
    const char *label;
    const char *value;
    gboolean colon;
} ClgField;

ClgField clg_field_recognise(const char *line, ClgLayout layout);
/* The property that a CL_* name in a dump stands for, be it an older or newer name for it; or NULL. */
const ClgProperty *clg_field_find_property(const char *name);
