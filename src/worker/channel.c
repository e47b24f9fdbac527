#include "worker/channel.h"

#include <gio/gunixoutputstream.h>
#include <unistd.h>

void clg_send(GVariant *record)
{
    g_autoptr(GBytes) bytes = clg_record_encode(record);
    g_autoptr(GOutputStream) pipe = g_unix_output_stream_new(CLG_RECORD_FD, FALSE);

    /* With nobody listening there is nothing left to do. */
    if (!g_output_stream_write_all(pipe, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL,
                                   NULL))
        _exit(1);
}

void clg_enter(ClgStage stage)
{
    clg_send(clg_record_new("stage", "stage", g_variant_new_uint64(stage), NULL));
}
