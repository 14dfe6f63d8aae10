# Reads the outline, and gives each entry of the headers a place in it.
#
# The outline is the page, but for lines that start with @ and a word. Neighbouring ones fill one table.
#
#   @contents            links to the groups
#   @names NAME ...      the entries that have these names
#   @all FILE [TITLE]    the other entries of a header, or of its section whose title starts so
#   @lua NAME ...        a table of forms that only Lua has
#   @rest                a group for each section that has no place
#
# A type with no place of its own goes to the first table that mentions it.

function complain(message) {
    print FILENAME ": " message > "/dev/stderr"
}

function place(e, table) {
    is_placed[e] = 1
    row[table, ++rows[table]] = e
}

function entry_named(wanted,    e, d) {
    for (e = 1; e <= entries; e++) {
        for (d = entry_first[e]; d <= entry_last[e]; d++) {
            if (name[d] == wanted) {
                return e
            }
        }
    }
    complain("no header declares " wanted)
    return 0
}

function place_names(table, directive,    count, words, i, e) {
    count = split(directive, words, " ")
    for (i = 2; i <= count; i++) {
        e = entry_named(words[i])
        is_named[e] = 1
        if (e && table && !is_placed[e]) {
            place(e, table)
        }
    }
}

function place_section(table, s,    e) {
    for (e = 1; e <= entries; e++) {
        if (entry_section[e] == s && !is_placed[e] && !is_named[e]) {
            place(e, table)
        }
    }
    if (section_title[s] != "" || section_file[s] !~ /^(cartty|host|types)\.h$/) {
        preface[table] = joined(preface[table], "\n\n", preface_of(s))
    }
}

function place_all(table, directive,    words, title, s, found) {
    split(directive, words, " ")
    title = substr(directive, length("@all " words[2] " ") + 1)
    for (s = 1; s <= sections; s++) {
        if (section_file[s] == words[2] && substr(section_title[s], 1, length(title)) == title) {
            place_section(table, s)
            found = 1
        }
    }
    if (!found) {
        complain("no section suits " directive)
    }
}

function mentions(e, word,    d, m, text) {
    text = entry_text[e]
    for (d = entry_first[e]; d <= entry_last[e]; d++) {
        text = text " " shown[d] " " note[d]
        for (m = 1; m <= members[d]; m++) {
            text = text " " member[d, m] " " member_note[d, m]
        }
    }
    return (text " ") ~ ("[^A-Za-z]" word "s?[^A-Za-z]")
}

# The table grows as it is read, so the types that those types mention come too.
function place_mentioned_types(table,    i, e) {
    for (i = 1; i <= rows[table]; i++) {
        for (e = 1; e <= entries; e++) {
            if (!is_placed[e] && section_file[entry_section[e]] ~ /^(host|types)\.h$/ &&
                name[entry_first[e]] ~ /^Ct/ && mentions(row[table, i], name[entry_first[e]])) {
                place(e, table)
            }
        }
    }
}

function title_of(s) {
    return section_title[s] != "" ? section_title[s] : section_file[s]
}

# The table of a section with no place is numbered after the outline's lines.
function place_rest(    e, s) {
    for (e = 1; e <= entries; e++) {
        s = entry_section[e]
        if (!is_placed[e]) {
            place_section(outline_lines + s, s)
            complain("give \"" title_of(s) "\" of " section_file[s] " a place and an example")
        }
    }
}

function arrange(    i, table) {
    for (i = 1; i <= outline_lines; i++) {
        if (outline[i] ~ /^@names /) {
            place_names(0, outline[i])
        }
    }
    for (i = 1; i <= outline_lines; i++) {
        table = outline[i - 1] ~ /^@[a-z]/ ? table : i
        if (outline[i] ~ /^@names /) {
            place_names(table, outline[i])
        } else if (outline[i] ~ /^@all /) {
            place_all(table, outline[i])
        }
    }
    for (i = 1; i <= outline_lines; i++) {
        place_mentioned_types(i)
    }
    place_rest()
}

{ outline[++outline_lines] = $0 }
