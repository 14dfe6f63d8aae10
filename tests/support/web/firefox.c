#include "tests/support/web/firefox.h"

#include <arpa/inet.h>
#include <unistd.h>

#include "tests/support/clock.h"
#include "tests/support/json.h"
#include "tools/os/posix/descriptor.h"

enum { PAUSE_US = 50000 };

static FILE *replies;
static size_t log_seen;

// A message is its size in decimal, a colon and JSON.
static const cJSON *receive(void) {
    size_t size = 0;
    for (int digit = 0; (digit = fgetc(replies)) >= '0' && digit <= '9';) {
        size = 10 * size + (size_t)(digit - '0');
    }
    char *text = heap_take(size + 1, 1);
    ck_assert_msg(size && fread(text, 1, size, replies) == size, "Firefox has gone: %.1500s",
                  read_file("firefox.log").data);
    return cJSON_ParseWithLength(text, size);
}

static const cJSON *exchange(const char *command, const char *params) {
    static int id;
    const char *json = heap_format("[0,%d,\"%s\",{%s}]", ++id, command, params);
    const char *message = heap_format("%zu:%s", strlen(json), json);
    ck_assert(write_all(fileno(replies), message, strlen(message)));
    const cJSON *reply = receive();
    const cJSON *error = cJSON_GetArrayItem(reply, 2);
    ck_assert_msg(cJSON_IsNull(error), "%.500s: %.1000s", json, cJSON_PrintUnformatted(error));
    return cJSON_GetObjectItem(cJSON_GetArrayItem(reply, 3), "value");
}

const cJSON *firefox_call(const char *command, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *params = json_format(format, args);
    va_end(args);
    return exchange(command, params);
}

// Every name resolves to this machine, so that it reaches no other.
void firefox_start(void) {
    write_file("firefox/user.js",
               heap_format("user_pref('marionette.port', 0);\n"
                           "user_pref('network.dns.forceResolve', '127.0.0.1');\n"
                           "user_pref('network.proxy.type', 0);\n"
                           "user_pref('network.captive-portal-service.enabled', false);\n"
                           "user_pref('network.connectivity-service.enabled', false);\n"
                           "user_pref('dom.ipc.processPrelaunch.enabled', false);\n"
                           "user_pref('devtools.console.stdout.content', true);\n"
                           "user_pref('browser.download.folderList', 2);\n"
                           "user_pref('browser.download.dir', '%s');\n",
                           getcwd(NULL, 0)));
    shell_ok("HOME=$PWD TMPDIR=$PWD MOZ_DISABLE_NONLOCAL_CONNECTIONS=1 firefox-esr --headless "
             "--marionette --no-remote --profile firefox > firefox.log 2>&1 &");
    shell_until("test -s firefox/MarionetteActivePort");
    long port = strtol((const char *)read_file("firefox/MarionetteActivePort").data, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert(link >= 0 && connect(link, (struct sockaddr *)&address, sizeof address) == 0);
    replies = fdopen(link, "r");
    receive();
    exchange("WebDriver:NewSession", "");
}

void firefox_open(const char *file_or_url) {
    firefox_call("WebDriver:Navigate", "'url':'%s%s'",
                 strstr(file_or_url, "://") ? "" : heap_format("file://%s/", getcwd(NULL, 0)),
                 file_or_url);
}

const char *firefox_eval(const char *expression) {
    const cJSON *script =
        cJSON_CreateString(heap_format("return Promise.resolve(%s).then(String)", expression));
    const char *value = cJSON_GetStringValue(exchange(
        "WebDriver:ExecuteScript", heap_format("\"script\":%s", cJSON_PrintUnformatted(script))));
    return value ? value : ""; // The page has reloaded itself meanwhile.
}

void firefox_until(const char *expression) {
    for (double end = seconds_now() + PATIENCE_SECONDS;
         strcmp(firefox_eval(heap_format("!!(%s)", expression)), "true") != 0;) {
        ck_assert_msg(seconds_now() < end, "never %s; the page says: %s", expression,
                      firefox_eval("document.title + ' ' + document.body.innerText"));
        usleep(PAUSE_US);
    }
}

void firefox_await(const char *text) {
    for (double end = seconds_now() + PATIENCE_SECONDS;; usleep(PAUSE_US)) {
        const char *log = (const char *)read_file("firefox.log").data;
        const char *found = strstr(log + log_seen, text);
        if (found) {
            log_seen = (size_t)(found - log) + strlen(text);
            return;
        }
        ck_assert_msg(seconds_now() < end, "no '%s' in: %.1500s", text, log + log_seen);
    }
}

void firefox_key(const char *key, bool down) {
    firefox_call("WebDriver:PerformActions",
                 "'actions':[{'type':'key','id':'keys','actions':[{'type':'%s','value':'%s'}]}]",
                 down ? "keyDown" : "keyUp", key);
}

void firefox_tap(const char *key) {
    firefox_key(key, true);
    firefox_key(key, false);
}

void firefox_click(int x, int y) {
    firefox_call(
        "WebDriver:PerformActions",
        "'actions':[{'type':'pointer','id':'mouse','actions':[{'type':'pointerMove','x':%d,"
        "'y':%d},{'type':'pointerDown','button':0},{'type':'pointerUp','button':0}]}]",
        x, y);
}
