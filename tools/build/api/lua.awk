# Reads the table of Lua forms that tools/build/lua/make.lua writes.
#
#   lua_shown[C name or Lua name]: how it is written
#   lua_help[the same]: what is said of a form that was written by hand, and so may differ from C's

FILENAME ~ /\.tsv$/ {
    split($0, columns, "\t")
    if (columns[1] ~ /^(call|form|instead)$/) {
        for (i = split(columns[4] " " columns[2], covered, " "); i > 0; i--) {
            lua_shown[covered[i]] = columns[1] == "instead" ? columns[3] : "`" columns[3] "`"
            lua_help[covered[i]] = columns[1] == "form" ? columns[5] : ""
        }
    }
    next
}

function lua_form(d) {
    return name[d] in lua_shown ? "<br>Lua: " lua_shown[name[d]] : ""
}

# Once on the page, and not where it only repeats what is said of C.
function lua_note(d, said_of_c,    text) {
    text = name[d] in lua_help ? lua_help[name[d]] : ""
    gsub(/`/, "", said_of_c)
    if (text == "" || is_said[text]++) {
        return ""
    }
    return index(said_of_c, without_backticks(text)) ? "" : "In Lua: " marked(text)
}

function without_backticks(text) {
    gsub(/`/, "", text)
    return text
}

function write_lua_table(directive,    count, words, i) {
    print "| Only in Lua | Meaning |\n|---|---|"
    for (i = 2; i <= split(directive, words, " "); i++) {
        print "|" cell(lua_shown["ct." words[i]]) cell(marked(lua_help["ct." words[i]]))
    }
}
