#include "tests/support/devices/pulse.h"

#include <unistd.h>

#include "tests/support/shell.h"

void pulse_prepare(void) {
    const char *here = getcwd(NULL, 0);
    write_file("pulse.conf", "pcm.default { type pulse }\n");
    write_file("client.conf", "autospawn = no\n");
    shell_ok("mkdir -m 700 runtime");
    setenv("ALSA_CONFIG_PATH", heap_format("%s/pulse.conf", here), 1);
    setenv("PULSE_CLIENTCONFIG", heap_format("%s/client.conf", here), 1);
    setenv("XDG_RUNTIME_DIR", heap_format("%s/runtime", here), 1);
    setenv("PULSE_SERVER", heap_format("unix:%s/runtime/pulse/native", here), 1);
}

void pulse_start(void) {
    shell_ok(
        "pulseaudio -n --exit-idle-time=-1 --use-pid-file=no --disable-shm -L 'module-null-sink norewinds=1' "
        "-L 'module-native-protocol-unix auth-anonymous=1' > pulse.log 2>&1 & echo $! > pulse.pid");
    shell_until("pactl info");
}

void pulse_kill(void) {
    shell_ok("kill -9 $(cat pulse.pid)");
}

void pulse_await(bool is_loud) {
    shell_until("parec -d null.monitor --format s16le --latency-msec 50 | head -c 44100 > heard;"
                "test -s heard && %s od -An -v -td2 -w2 heard | grep -q '[0-9][0-9][0-9][0-9]'",
                is_loud ? "" : "!");
}
