// audio/device_paging.h: has the disk read a mapped cart's sounds before the device needs them. A
// page fault in the device's callback would be heard as a gap in every voice, so the tick's thread
// asks for the pages early.
#ifndef AUDIO_DEVICE_PAGING_H
#define AUDIO_DEVICE_PAGING_H

#include "audio/device.h"

// For a voice that plays an asset. Tells the feed which parts of a stream have yet to arrive.
void paging_prepare(Feed *feed, const Voices *voices, const Voice *voice);

#endif
