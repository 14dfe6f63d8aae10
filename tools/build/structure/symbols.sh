#!/bin/sh
# Checks what compiled code calls and keeps: the system only from its few places, and variables
# outside functions only where globals.txt allows. Usage: symbols.sh OBJECT_FOLDER OBJECT...
set -eu
here=$(dirname "$0")
folder=$1
shift

# A line of this format is NAME|VALUE|CLASS|TYPE|SIZE|LINE|SECTION, with the file before the name.
nm --print-file-name --format=sysv "$@" | tr -d ' ' | awk -F '|' -v folder="$folder/" -v here="$here" '
    function read_list(path, list, line, words) {
        while ((getline line < path) > 0) {
            if (line !~ /^#/ && split(line, words, " ")) {
                list[words[1]] = 1
            }
        }
    }
    function is_pure(name, pattern) {
        for (pattern in pure) {
            if (name ~ "^(" pattern ")$") {
                return 1
            }
        }
        return 0
    }
    function refuse(why) {
        print why | "sort >&2"
        failed = 1
    }
    BEGIN {
        read_list(here "/pure_calls.txt", pure)
        read_list(here "/globals.txt", may_have_globals)
    }
    NF == 7 {
        split(substr($1, length(folder) + 1), place, /\.o:/)
        source = place[1] ".c"
        name = place[2]
        if ($3 == "U" && source !~ /^(tools\/os\/|term\/|gfx\/backend\/|audio\/device)/) {
            callers[name] = callers[name] " " source
        } else if ($3 ~ /[A-TV-Z]/) {
            is_ours[name] = 1
        }
        # Constants that hold pointers are in .data.rel.ro.
        if ($7 ~ /^(\.t?data|\.t?bss|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/) {
            globals[source] = globals[source] " " name
        }
    }
    END {
        for (name in callers) {
            if (!(name in is_ours) && !is_pure(name)) {
                refuse(substr(callers[name], 2) ": " name " is not in " here "/pure_calls.txt. Call the system through tools/os.")
            }
        }
        for (source in globals) {
            if (!(source in may_have_globals)) {
                refuse(source ": has mutable globals, and is not in " here "/globals.txt:" globals[source])
            }
        }
        for (source in may_have_globals) {
            if (!(source in globals)) {
                refuse(source ": has no mutable globals, so take it out of " here "/globals.txt")
            }
        }
        exit failed
    }'
