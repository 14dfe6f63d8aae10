#include "tools/text/arguments.h"

#include "tools/text/words.h"

enum { MOST_OPTIONS = 64 };

void arguments_describe(const Syntax *syntax, Text *help) {
    enum { COLUMN = 18 };
    for (size_t i = 0; i < syntax->count; i++) {
        const Option *option = &syntax->options[i];
        char buffer[128];
        Text left = TEXT_OVER(buffer);
        text_add(&left, "%s %s", option->name, option->value);
        text_add(help, i ? "\n" : "");
        if (left.length > COLUMN) {
            text_add(help, "  %s\n", buffer);
            buffer[0] = '\0';
        }
        text_add(help, "  %-18s %s", buffer, option->help);
    }
}

static bool find_choice(const char *choices, const char *word, uint64_t *position) {
    for (*position = 0;; ++*position) {
        size_t length = strcspn(choices, "|");
        if (word_is((Bytes){(const uint8_t *)choices, (uint32_t)length}, word)) {
            return true;
        }
        if (!choices[length]) {
            return false;
        }
        choices += length + 1;
    }
}

static bool set_value(const Option *option, void *field, const char *value, Error *err) {
    if (!value || !*value) {
        return error_set(err, ERR_USAGE, "%s needs a value: %s %s.", option->name, option->name,
                         option->value);
    }
    if (option->kind == OPTION_TEXT) {
        *(const char **)field = value;
        return true;
    }
    if (option->kind == OPTION_LIST) {
        const char **values = field;
        uint64_t count = 0;
        while (values[count]) {
            count++;
        }
        values[count] = count < option->most ? value : NULL;
        return count < option->most ||
               error_set(err, ERR_USAGE, "%s is given too often. Join some with commas.",
                         option->name);
    }
    Number *number = field;
    number->given = true;
    if (option->kind == OPTION_CHOICE) {
        return find_choice(option->value, value, &number->value) ||
               error_set(err, ERR_USAGE, "%s takes one of %s, not '%s'.", option->name,
                         option->value, value);
    }
    return (word_number(bytes_of_string(value), option->most, &number->value) &&
            number->value >= option->least) ||
           error_set(err, ERR_USAGE, "%s takes a whole number from %llu to %llu, not '%s'.",
                     option->name, (unsigned long long)option->least,
                     (unsigned long long)option->most, value);
}

// Dashes do not count, since their number is a slip too.
static bool refuse_option(const Syntax *syntax, const char *arg, Error *err) {
    const char *names[MOST_OPTIONS];
    ENSURE(syntax->count <= MOST_OPTIONS);
    for (size_t i = 0; i < syntax->count; i++) {
        names[i] = syntax->options[i].name + strspn(syntax->options[i].name, "-");
    }
    const char *bare = arg + strspn(arg, "-");
    int nearest = word_nearest((Bytes){(const uint8_t *)bare, (uint32_t)strcspn(bare, "=")}, names,
                               syntax->count);
    return nearest < 0 ? error_set(err, ERR_USAGE, "there is no option %s. --help lists them.", arg)
                       : error_set(err, ERR_USAGE,
                                   "there is no option %s. Did you mean %s? --help lists them.",
                                   arg, syntax->options[nearest].name);
}

// Takes one option, and its value, which follows `=` or is the next argument.
static bool take_option(const Syntax *syntax, char ***args, void *into, Error *err) {
    const char *arg = *(*args)++;
    arg = strcmp(arg, "-h") ? arg : "--help";
    Bytes name = {(const uint8_t *)arg, (uint32_t)strcspn(arg, "=")};
    const char *attached = arg[name.size] ? arg + name.size + 1 : NULL;
    for (size_t i = 0; i < syntax->count; i++) {
        const Option *option = &syntax->options[i];
        void *field = (char *)into + option->offset;
        if (!bytes_equal(name, bytes_of_string(option->name))) {
            continue;
        }
        if (option->kind == OPTION_FLAG) {
            *(bool *)field = true;
            return !attached || error_set(err, ERR_USAGE, "%s takes no value.", option->name);
        }
        bool follows = !attached && **args && strncmp(**args, "--", 2) != 0;
        return set_value(option, field, follows ? *(*args)++ : attached, err);
    }
    return refuse_option(syntax, arg, err);
}

bool arguments_read(const Syntax *syntax, char **args, void *into, Error *err) {
    const char **words = (const char **)((char *)into + syntax->words_offset);
    for (size_t count = 0; *args;) {
        if (**args == '-' && (*args)[1]) {
            if (!take_option(syntax, &args, into, err)) {
                return false;
            }
        } else if (count == syntax->most_words) {
            return error_set(err, ERR_USAGE, "'%s' is one name too many. --help gives the usage.",
                             *args);
        } else {
            words[count++] = *args++;
        }
    }
    return true;
}
