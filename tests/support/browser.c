#include "tests/support/browser.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/clock.h"
#include "tests/support/json.h"
#include "tools/os/posix/descriptor.h"

enum { PAUSE_US = 30000 };

Buffer browser_log;
Buffer browser_requests;

static pid_t chromium;
static int commands;
static FILE *replies;
static const char *session;
static size_t log_seen;
static const char *manner = "--headless --mute-audio";

static const cJSON *field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItem(object, name);
}

static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(field(object, name));
    return text ? text : "";
}

static void note_event(const char *method, const cJSON *params) {
    if (!strcmp(method, "Network.requestWillBeSent")) {
        buffer_format(&browser_requests, "%s\n", text_of(field(params, "request"), "url"));
    } else if (!strcmp(method, "Runtime.consoleAPICalled")) {
        buffer_format(&browser_log, "%s\n",
                      text_of(cJSON_GetArrayItem(field(params, "args"), 0), "value"));
    } else if (!strcmp(method, "Page.javascriptDialogOpening")) {
        ck_abort_msg("the page stopped to ask: %.200s", text_of(params, "message"));
    } else if (!strcmp(method, "Runtime.exceptionThrown")) {
        ck_abort_msg("the page threw: %.1500s", cJSON_PrintUnformatted(params));
    }
}

static const cJSON *exchange(const char *method, const char *params) {
    static int id;
    const char *command =
        heap_format("{\"id\":%d,\"method\":\"%s\",\"params\":{%s}%s}", ++id, method, params,
                    session ? heap_format(",\"sessionId\":\"%s\"", session) : "");
    ck_assert(write_all(commands, command, strlen(command) + 1));
    char *line = NULL;
    for (size_t size = 0; getdelim(&line, &size, '\0', replies) > 0;) {
        const cJSON *reply = cJSON_Parse(line);
        if (cJSON_GetNumberValue(field(reply, "id")) == id) {
            // A page that reloads itself has no answer for that moment.
            ck_assert_msg(!field(reply, "error") || strstr(line, "navigated or closed") ||
                              strstr(line, "execution context"),
                          "%s: %.1500s", method, line);
            free(line);
            return field(reply, "result");
        }
        note_event(text_of(reply, "method"), field(reply, "params"));
    }
    ck_abort_msg("Chromium has gone: %.1500s", read_file("chromium.log").data);
}

const cJSON *browser_call(const char *method, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *params = json_format(format, args);
    va_end(args);
    return exchange(method, params);
}

static const char *quoted(const char *text) {
    return cJSON_PrintUnformatted(cJSON_CreateString(text));
}

// Its sandbox cannot start as root, or in most containers. It can resolve no name, and ends when
// the pipe closes.
static void launch(void) {
    int to[2];
    int from[2];
    ck_assert(pipe2(to, O_CLOEXEC) == 0 && pipe2(from, O_CLOEXEC) == 0);
    chromium = fork();
    if (chromium == 0) {
        int out = fcntl(from[1], F_DUPFD_CLOEXEC, 5);
        dup2(fcntl(to[0], F_DUPFD_CLOEXEC, 5), 3);
        dup2(out, 4);
        execlp(
            "sh", "sh", "-c",
            "TMPDIR=$PWD exec chromium $0 --no-sandbox --remote-debugging-pipe --user-data-dir=profile "
            "--disable-gpu --disable-dev-shm-usage --disable-background-networking --disable-component-update "
            "--no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "
            "--disable-site-isolation-trials > chromium.log 2>&1",
            manner, NULL);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    commands = to[1];
    replies = fdopen(from[0], "r");
}

void browser_use_desktop(void) {
    manner = "--no-first-run --password-store=basic";
}

void browser_start(const char *script) {
    launch();
    browser_call("Browser.setDownloadBehavior", "'behavior':'allow','downloadPath':'%s'",
                 getcwd(NULL, 0));
    const char *target =
        text_of(browser_call("Target.createTarget", "'url':'about:blank'"), "targetId");
    session =
        text_of(browser_call("Target.attachToTarget", "'targetId':'%s','flatten':true", target),
                "sessionId");
    exchange("Network.enable", "");
    exchange("Runtime.enable", "");
    exchange("Page.enable", "");
    exchange("Page.addScriptToEvaluateOnNewDocument", heap_format("\"source\":%s", quoted(script)));
    browser_call("Emulation.setDeviceMetricsOverride",
                 "'width':800,'height':480,'deviceScaleFactor':1,'mobile':false");
}

void browser_open(const char *file) {
    browser_call("Page.navigate", "'url':'file://%s/%s'", getcwd(NULL, 0), file);
}

void browser_stop(void) {
    close(commands);
    fclose(replies);
    ck_assert(waitpid(chromium, NULL, 0) == chromium);
    session = NULL;
}

const char *browser_eval(const char *expression) {
    const cJSON *reply =
        exchange("Runtime.evaluate",
                 heap_format("\"expression\":%s", quoted(heap_format("String(%s)", expression))));
    return text_of(field(reply, "result"), "value");
}

void browser_until(const char *expression) {
    for (double end = seconds_now() + PATIENCE_SECONDS;
         strcmp(browser_eval(heap_format("!!(%s)", expression)), "true") != 0;) {
        ck_assert_msg(seconds_now() < end, "never %s; the page says: %s", expression,
                      browser_eval("document.title + ' ' + document.body.innerText"));
        usleep(PAUSE_US);
    }
}

void browser_await(const char *text) {
    const char *found = NULL;
    for (double end = seconds_now() + PATIENCE_SECONDS;
         !(found = strstr(buffer_string(&browser_log) + log_seen, text));) {
        const char *shown = browser_eval("document.body?.innerText");
        ck_assert_msg(seconds_now() < end, "no '%s' in: %.1000s; the page says: %.500s", text,
                      buffer_string(&browser_log) + log_seen, shown);
        usleep(PAUSE_US);
    }
    log_seen = (size_t)(found - buffer_string(&browser_log)) + strlen(text);
}

void browser_key(const char *code, bool down) {
    browser_call("Input.dispatchKeyEvent", "'type':'%s','code':'%s','key':'%s'",
                 down ? "keyDown" : "keyUp", code,
                 strncmp(code, "Key", 3) ? code : heap_format("%c", code[3] | 0x20));
}

void browser_tap(const char *code) {
    browser_key(code, true);
    browser_key(code, false);
}
