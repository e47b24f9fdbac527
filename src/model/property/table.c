/* Assembles the table. A row is: name, code, group, type, gate, label, meaning, and then any of IN(unit),
 * OF(constants), BRIEF and VOLATILE. The codes stand here as numbers because the model links no OpenCL and
 * because the system's headers may be older than the table. */
#include "model/property/property.h"

#include "model/property/constants.def"

#define ROW(name, code, group, type, ...) {#name, code, CLG_GROUP_##group, CLG_VALUE_##type, __VA_ARGS__},
#define IN(name) .unit = CLG_UNIT_##name
#define OF(list) .constants = (list)
#define BRIEF .flags = CLG_PROPERTY_BRIEF
#define VOLATILE .flags = CLG_PROPERTY_VOLATILE

#define NVIDIA "cl_nv_device_attribute_query"
#define AMD "cl_amd_device_attribute_query"
#define AMD_GPU AMD "&gpu"
#define INTEL_GPU "cl_intel_device_attribute_query&gpu"
#define HAS_IMAGES "CL_DEVICE_IMAGE_SUPPORT"
#define VERSIONED "3.0|cl_khr_extended_versioning"

const ClgProperty clg_properties[] = {
#include "model/property/platform.def"

#include "model/property/compute.def"
#include "model/property/data.def"
};
const gsize clg_n_properties = G_N_ELEMENTS(clg_properties);

const ClgName clg_extensions[] = {
#include "model/property/extensions.def"
};
const gsize clg_n_extensions = G_N_ELEMENTS(clg_extensions);

const ClgName clg_groups[CLG_N_GROUPS] = {
    [CLG_GROUP_PLATFORM] = {"platform", N_("Platform")},
    [CLG_GROUP_IDENTITY] = {"identity", N_("Device")},
    [CLG_GROUP_COMPUTE] = {"compute", N_("Compute")},
    [CLG_GROUP_MEMORY] = {"memory", N_("Memory")},
    [CLG_GROUP_NUMBERS] = {"numbers", N_("Arithmetic")},
    [CLG_GROUP_LANGUAGE] = {"language", N_("Kernel language")},
    [CLG_GROUP_QUEUES] = {"queues", N_("Queues")},
    [CLG_GROUP_SHARING] = {"sharing", N_("Sharing")},
    [CLG_GROUP_IMAGES] = {"images", N_("Images")},
    [CLG_GROUP_VIDEO] = {"video", N_("Video")},
    [CLG_GROUP_IMAGE_FORMATS] = {"image-formats", N_("Image formats")},
    [CLG_GROUP_EXTENSIONS] = {"extensions", N_("Extensions")},
    [CLG_GROUP_OTHER] = {"other", N_("Other")},
};
