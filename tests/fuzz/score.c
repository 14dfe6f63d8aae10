// Fuzzes the parsers of .sfx and .song, and plays whatever they accept.
#include "audio/source.h"
#include "tests/fuzz/support/play.h"
#include "tools/pack/formats/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int is_song = 0; is_song < 2 && !memchr(data, '\0', size); is_song++) {
        Buffer out = {0};
        TextFile file = {{&(Report){0}, "fuzz", 0}, {data, (uint32_t)size}};
        if ((is_song ? song_parse : effect_parse)(&file, &out)) {
            ENSURE(sound_is_valid(buffer_bytes(&out)));
            static SoundSource source;
            source = (SoundSource){
                .sound = sound_of(buffer_bytes(&out)), .loops = true, .pitch = 16 << 16};
            for (int block = 0; block < 24; block++) {
                int32_t sums[BLOCK_FRAMES][2] = {{0}};
                source_add(&source, sums, SCORE_RATE, NULL);
            }
        }
    }
    heap_free_all();
    return 0;
}
