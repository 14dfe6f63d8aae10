// Reads the scripts out of the cart. docs/formats.md gives the asset's layout.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

#define SCRIPTS_ASSET 0x80000000U

enum { NAME_BYTES = 1024, PIECE_BYTES = 1024 };

typedef struct {
    char name[NAME_BYTES]; // As `require` finds it.
    char path[NAME_BYTES]; // From the game's folder.
    uint32_t start, end;   // Of its text.
} Script;

// From a zeroed one, or the one before.
static bool next_script(Script *script) {
    uint32_t sizes[3];
    uint32_t at = script->end + sizeof sizes;
    if (ct_read(SCRIPTS_ASSET, script->end, sizes, sizeof sizes) != sizeof sizes ||
        sizes[0] >= NAME_BYTES || sizes[1] >= NAME_BYTES) {
        return false;
    }
    script->name[ct_read(SCRIPTS_ASSET, at, script->name, sizes[0])] = '\0';
    script->path[ct_read(SCRIPTS_ASSET, at + sizes[0], script->path, sizes[1])] = '\0';
    script->start = at + sizes[0] + sizes[1];
    script->end = script->start + sizes[2];
    return true;
}

static bool find_script(Script *script, const char *wanted, bool by_path) {
    for (script->end = 0; next_script(script);) {
        if (!strcmp(by_path ? script->path : script->name, wanted)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    uint32_t at, end;
    char piece[PIECE_BYTES];
} Reader;

static const char *read_piece(lua_State *L, void *user, size_t *size) {
    (void)L;
    Reader *reader = user;
    uint32_t left = reader->end - reader->at;
    *size =
        ct_read(SCRIPTS_ASSET, reader->at, reader->piece, left < PIECE_BYTES ? left : PIECE_BYTES);
    reader->at += *size;
    return reader->piece;
}

static int compile(lua_State *L, const Script *script) {
    const char *name = lua_pushfstring(L, script->name[0] == ':' ? "=%s" : "@%s", script->path);
    int status =
        lua_load(L, read_piece, &(Reader){.at = script->start, .end = script->end}, name, "t");
    lua_remove(L, -2);
    return status;
}

int script_load(lua_State *L, const char *name) {
    Script script;
    if (!find_script(&script, name, false)) {
        lua_pushfstring(L, "the cart has no script %s. Pack it again.", name);
        return LUA_ERRFILE;
    }
    return compile(L, &script);
}

static void read_line(const Script *script, int line, char *into, size_t size) {
    Reader reader = {.at = script->start, .end = script->end};
    size_t length = 0;
    size_t count = 0;
    for (char last = 0; line > 0 && read_piece(NULL, &reader, &count) && count;) {
        for (const char *c = reader.piece; c < reader.piece + count; last = *c++) {
            line -= *c == '\r' || (*c == '\n' && last != '\r');
            if (line == 1 && length + 1 < size && *c != '\r' && *c != '\n') {
                into[length++] = *c;
            }
        }
    }
    into[length] = '\0';
}

// For what PICO-8's Lua has, and the standard one has not.
static const char *syntax_hint(const Script *script, int line, const char *message) {
    char text[256];
    read_line(script, line, text, sizeof text);
    const char *near = strstr(message, " near '");
    const char *token = near ? near + strlen(" near '") : "";
    char with_equals[4] = {0};
    size_t size = strcspn(token, "'");
    if (size < 1 || size > 2 || !strchr("+-*/%^.!", *token)) {
        return "";
    }
    memcpy(with_equals, token, size);
    with_equals[size] = '=';
    if (!strstr(text, with_equals)) {
        return !strcmp(token, "//'") ? ". A comment starts with --"
               : *token == '!'       ? ". Lua writes `not x` for `!x`"
                                     : "";
    }
    return *token == '!' ? ". Lua writes ~= for !="
                         : ". Lua has no += or the like, so write `x = x + 1`";
}

void scripts_check(lua_State *L) {
    for (Script script = {0}; next_script(&script); lua_settop(L, 0)) {
        if (script.name[0] == ':' || compile(L, &script) == LUA_OK) {
            continue;
        }
        // Lua may have shortened the path, so the line is found by the colons around it.
        const char *message = lua_tostring(L, -1);
        char *rest = NULL;
        long line = 0;
        for (const char *at = message; !line && (at = strchr(at, ':')); at++) {
            line = isdigit(at[1]) ? strtol(at + 1, &rest, 10) : 0;
            line = line && *rest == ':' ? line : 0;
        }
        message = line ? rest + 2 : message;
        mailbox_add("%s\t%ld\t%.*s%s\n", script.path, line, (int)strcspn(message, "\r\n"), message,
                    syntax_hint(&script, (int)line, message));
    }
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c == ':';
}

// From `function NAME(` or `NAME = function(`. Lua knows names only by how a function is called.
void script_name_function(const char *path, int line, char *into, size_t size) {
    Script script;
    char text[256] = "";
    if (find_script(&script, path, true)) {
        read_line(&script, line, text, sizeof text);
    }
    const char *word = strstr(text, "function");
    const char *start = word ? word + strlen("function") : text;
    start += strspn(start, " \t");
    const char *end = start;
    while (word && is_in_name(*end)) {
        end++;
    }
    if (word && end == start) {
        int signs = 0;
        for (end = word; end > text && strchr(" \t=", end[-1]); end--) {
            signs += end[-1] == '=';
        }
        for (start = end; signs == 1 && start > text && is_in_name(start[-1]);) {
            start--;
        }
    }
    strlcpy(into, line == 0 ? "the top level" : end > start ? start : "a function", size);
    if (line != 0 && end > start && (size_t)(end - start) < size) {
        into[end - start] = '\0';
    }
}

// Returns the text and the path of a script of the game's, or nothing.
static int read_script(lua_State *L) {
    Script script;
    const char *name = luaL_checkstring(L, 1);
    if (name[0] == ':' || !find_script(&script, name, false)) {
        return 0;
    }
    luaL_Buffer text;
    uint32_t size = script.end - script.start;
    char *into = luaL_buffinitsize(L, &text, size);
    luaL_pushresultsize(&text, ct_read(SCRIPTS_ASSET, script.start, into, size));
    lua_pushstring(L, script.path);
    return 2;
}

// Returns a table whose keys are the names of the game's scripts.
static int list_scripts(lua_State *L) {
    lua_newtable(L);
    for (Script script = {0}; next_script(&script);) {
        if (script.name[0] != ':') {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, script.name);
        }
    }
    return 1;
}

static int load_ours(lua_State *L) {
    return script_load(L, lua_pushfstring(L, ":%s.lua", luaL_checkstring(L, 1))) == LUA_OK
               ? 1
               : lua_error(L);
}

const luaL_Reg SCRIPT_NATIVES[] = {
    {"read_script", read_script}, {"list_scripts", list_scripts}, {"load_ours", load_ours}, {0}};
