// Queues short buffers a little ahead of the clock. A worklet would need a second file, or a URL
// that offline and sandboxed pages may not load.
const SOUND_RATE = 44100, SOUND_FRAMES = 512, LEAD_FRAMES = 3 * 1024;
const MUTED_KEY = "cartty-muted";
const sound = {context: null, next: 0, owed: 0, isMuted: orElse(false, () => localStorage.getItem(MUTED_KEY) === "true")()};

// On an iPhone only "playback" is heard with the silent switch on. It also stops the player's own music.
function claimSpeaker() {
    if (navigator.audioSession) navigator.audioSession.type = sound.isMuted ? "ambient" : "playback";
}

/** @returns {boolean} Whether it is muted now. */
function toggleMute() {
    sound.isMuted = !sound.isMuted;
    orElse(undefined, () => localStorage.setItem(MUTED_KEY, String(sound.isMuted)))();
    claimSpeaker();
    return sound.isMuted;
}

// Browsers allow sound only once the player has done something.
function wakeSound() {
    try {
        if (!sound.context) claimSpeaker();
        sound.context ??= new AudioContext({sampleRate: SOUND_RATE});
        sound.context.resume().catch(() => {});
    } catch {} // The game plays on in silence.
}

function queueSound(context) {
    const address = call("mix");
    const samples = new Int16Array(core.memory.buffer, address >>> 0, 2 * SOUND_FRAMES);
    const buffer = context.createBuffer(2, SOUND_FRAMES, SOUND_RATE);
    for (const channel of [0, 1]) {
        const to = buffer.getChannelData(channel);
        for (let i = 0; i < SOUND_FRAMES; i++) to[i] = samples[2 * i + channel] / 32768;
    }
    const source = new AudioBufferSourceNode(context, {buffer});
    source.connect(context.destination);
    source.start(sound.next / SOUND_RATE);
}

function playSound(passedMs) {
    const context = sound.context;
    if (context?.state !== "running" || sound.isMuted) {
        // Unheard, the music still has to keep up with the game.
        sound.owed += passedMs * SOUND_RATE / 1000;
        for (; sound.owed >= SOUND_FRAMES; sound.owed -= SOUND_FRAMES) call("mix");
        return;
    }
    const now = Math.ceil(context.currentTime * SOUND_RATE);
    if (sound.next < now) sound.next = now + SOUND_FRAMES;
    for (; sound.next < now + LEAD_FRAMES; sound.next += SOUND_FRAMES) queueSound(context);
}

