// Tracker modules, played once through libxmp into a recording.
#include <xmp.h>

#include "tools/pack/import/sounds/sound.h"

enum { RATE = 44100, FRAME_BYTES = 4 };

// Returns the frame at which the row that the module loops back to was first played.
static uint32_t record(xmp_context player, Sound *sound, Buffer *samples) {
    enum { MAX_ROWS = 256, TICKS_PER_BEAT_AT_ITS_BPM = 6 };
    uint32_t *first_played = heap_take((size_t)XMP_MAX_MOD_LENGTH * MAX_ROWS, sizeof *first_played);
    struct xmp_frame_info now = {0};
    while (samples->size <= RECORDING_MAX_BYTES && xmp_play_frame(player) == 0) {
        xmp_get_frame_info(player, &now);
        uint32_t *row = &first_played[now.pos % XMP_MAX_MOD_LENGTH * MAX_ROWS + now.row % MAX_ROWS];
        if (now.loop_count > 0) {
            return *row ? *row - 1 : 0;
        }
        if (samples->size == 0 && now.speed > 0) { // Four rows to a beat.
            sound->millibeats =
                min_u32((uint32_t)(now.bpm * 1000 * TICKS_PER_BEAT_AT_ITS_BPM / now.speed),
                        SOUND_MAX_MILLIBEATS);
        }
        *row = *row ? *row : (uint32_t)(samples->size / FRAME_BYTES) + 1;
        buffer_add(samples, now.buffer, (size_t)now.buffer_size);
    }
    return 0;
}

static double seconds_of(xmp_context player) {
    struct xmp_module_info module;
    xmp_get_module_info(player, &module);
    return module.num_sequences > 0 ? module.seq_data[0].duration / 1000.0 : 0;
}

bool import_tracker(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Buffer file;
    if (!source_read(packer, asset->path, &file)) {
        return false;
    }
    xmp_context player = xmp_create_context();
    Sound sound = {.rate = RATE, .channels = 2};
    Buffer samples = {0};
    bool ok = (xmp_load_module_from_memory(player, file.data, (long)file.size) == 0 &&
               xmp_start_player(player, RATE, 0) == 0) ||
              report_error(asset_where(asset), "cannot read this as a tracker module. Save it "
                                               "again as MOD, XM, S3M or IT.");
    ok = ok && sound_check_length(asset, seconds_of(player) * RATE * FRAME_BYTES);
    if (ok) {
        sound.loop_start = record(player, &sound, &samples);
    }
    xmp_free_context(player);
    return ok && sound_store_recording(asset, sound, &samples);
}
