# Writes the outline as Markdown, with a table in the place of each run of @ lines.

# Sets the API's names, and headers, as code; and keeps Markdown from reading the rest.
function marked(text,    done, word) {
    while (match(text, /`[^`]*`|<[a-z\/.]+>|ct\.[A-Za-z0-9_]+|[A-Za-z0-9_]+|[*<]/)) {
        word = substr(text, RSTART, RLENGTH)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (word ~ /^(ct_|CT_|cart_|Ct[A-Z])/ && text ~ /^\(/) {
            word = word substr(text, 1, end_of_brackets(text))
            text = substr(text, end_of_brackets(text) + 1)
        }
        if (word ~ /^(ct[_.]|CT_|cart_|Ct[A-Z]|<.)/) {
            word = "`" word "`"
        }
        done = done (word ~ /^[*<]$/ ? "\\" : "") word
    }
    return done text
}

function end_of_brackets(text,    i, depth) {
    for (i = 1; i <= length(text); i++) {
        depth += (substr(text, i, 1) == "(") - (substr(text, i, 1) == ")")
        if (depth == 0) {
            return i
        }
    }
    return 0
}

function prose(text,    count, parts, i, part, done) {
    count = split(text, parts, "\n")
    for (i = 1; i <= count; i++) {
        part = parts[i] ~ /^\t/ ? "`" trim(parts[i]) "`" : marked(trim(parts[i]))
        done = joined(done, "<br>", part)
    }
    return done
}

function cell(text) {
    gsub(/\|/, "\\\\|", text)
    return text == "" ? " |" : " " text " |"
}

function preface_of(s,    text) {
    text = prose(section_text[s])
    if (section_title[s] != "") {
        return text
    }
    return "`#include <cartty/" section_file[s] ">`. " toupper(substr(text, 1, 1)) substr(text, 2)
}

function signature(d,    m, list) {
    if (!members[d]) {
        return "`" shown[d] "`"
    }
    if (has_notes[d] && shown[d] != "") {
        return "[`" shown[d] "`](#" tolower(shown[d]) ")"
    }
    for (m = 1; m <= members[d]; m++) {
        list = is_enum[d] ? joined(list, ", ", "`" member[d, m] "`") : list " " member[d, m] ";"
    }
    return !is_enum[d] ? "`" shown[d] " {" list " }`" : shown[d] == "" ? list : "`" shown[d] "`: " list
}

# A type whose members have comments gets a table of its own.
function is_only_a_table(e) {
    return entry_first[e] == entry_last[e] && has_notes[entry_first[e]]
}

function write_cells(left, middle, right, has_costs) {
    print "|" cell(left) cell(middle) (has_costs ? cell(right) : "")
}

function write_shared_row(e, has_costs,    d, left, middle, right, label) {
    middle = prose(entry_text[e])
    for (d = entry_first[e]; d <= entry_last[e]; d++) {
        # Neighbours that have one form in Lua show it once.
        left = joined(left, "<br>", signature(d))
        left = left (d < entry_last[e] && lua_form(d) == lua_form(d + 1) ? "" : lua_form(d))
        label = entry_first[e] < entry_last[e] && note[d] != "" ? "`" name[d] "`: " : ""
        middle = joined(middle, label == "" ? " " : "<br>", label marked(note[d]))
        right = right == marked(cost[d]) ? right : joined(right, "<br>", marked(cost[d]))
    }
    for (d = entry_first[e]; d <= entry_last[e]; d++) {
        middle = joined(middle, "<br>", lua_note(d, entry_text[e] " " note[d]))
    }
    write_cells(left, middle, right, has_costs)
}

# Declarations share a row, unless each has a comment of its own too.
function write_entry(e, has_costs,    d) {
    for (d = entry_first[e]; d <= entry_last[e]; d++) {
        if (note[d] == "" || entry_first[e] == entry_last[e]) {
            return write_shared_row(e, has_costs)
        }
    }
    write_cells("", prose(entry_text[e]), "", has_costs)
    for (d = entry_first[e]; d <= entry_last[e]; d++) {
        write_cells(signature(d) lua_form(d), joined(marked(note[d]), "<br>", lua_note(d, note[d])), "", has_costs)
    }
}

function write_rows(table,    i, has_costs, has_rows) {
    for (i = 1; i <= rows[table]; i++) {
        has_costs = has_costs || cost[entry_first[row[table, i]]] != ""
    }
    for (i = 1; i <= rows[table]; i++) {
        if (!is_only_a_table(row[table, i])) {
            if (!has_rows++) {
                print has_costs ? "| Name | Meaning | Cost |\n|---|---|---|" : "| Name | Meaning |\n|---|---|"
            }
            write_entry(row[table, i], has_costs)
        }
    }
    return has_rows
}

function write_type(d, text,    m) {
    print "### " name[d] "\n"
    printf "%s", text == "" ? "" : prose(text) "\n\n"
    printf "%s", lua_form(d) == "" ? "" : "Lua: " lua_shown[name[d]] ". " marked(lua_help[name[d]]) "\n\n"
    print "| " (is_enum[d] ? "Constant" : "Field") " | Meaning |\n|---|---|"
    for (m = 1; m <= members[d]; m++) {
        print "|" cell("`" member[d, m] "`") cell(marked(member_note[d, m]))
    }
}

function write_table(table,    i, e, d, has_begun) {
    printf "%s", preface[table] == "" ? "" : preface[table] "\n\n"
    has_begun = write_rows(table)
    for (i = 1; i <= rows[table]; i++) {
        e = row[table, i]
        for (d = entry_first[e]; d <= entry_last[e]; d++) {
            if (has_notes[d]) {
                printf "%s", has_begun++ ? "\n" : ""
                write_type(d, is_only_a_table(e) ? joined(entry_text[e], " ", note[d]) : "")
            }
        }
    }
}

function write_link(title,    anchor) {
    anchor = tolower(title)
    gsub(/[^a-z0-9 _-]/, "", anchor)
    gsub(/ /, "-", anchor)
    print "- [" title "](#" anchor ")"
}

function write_rest(as_links,    s) {
    for (s = 1; s <= sections; s++) {
        if (rows[outline_lines + s] && as_links) {
            write_link(title_of(s))
        } else if (rows[outline_lines + s]) {
            print "## " title_of(s) "\n"
            write_table(outline_lines + s)
            print ""
        }
    }
}

function write_contents(    i) {
    for (i = 1; i <= outline_lines; i++) {
        if (outline[i] ~ /^## /) {
            write_link(substr(outline[i], 4))
        } else if (outline[i] == "@rest") {
            write_rest(1)
        }
    }
}

END {
    arrange()
    for (i = 1; i <= outline_lines; i++) {
        if (outline[i] == "@contents") {
            write_contents()
        } else if (outline[i] == "@rest") {
            write_rest(0)
        } else if (outline[i] ~ /^@lua /) {
            write_lua_table(outline[i])
        } else if (rows[i]) {
            write_table(i)
        } else if (outline[i] !~ /^@[a-z]/) {
            print outline[i]
        }
    }
}
