// What is wrong with the game, and where. The packer, the compiler and a fault all say it in lines
// of text, which name places as FILE:LINE.
#include <stdlib.h>

#include "tools/workbench/editors/shell/stage.h"

static const Document *document_named(const Project *project, const char *name) {
    return project_find(project, project_relative(project, name));
}

bool problem_find_place(const Project *project, Bytes text, Problem *problem) {
    const char *all = heap_string(text);
    for (const char *colon = all; (colon = strchr(colon, ':')); colon++) {
        // A name may have spaces, so each word before the colon may be its start.
        for (const char *start = colon;
             start >= all && colon - start < FILE_NAME_BYTES && *start != '\n'; start--) {
            const Document *document =
                start == all || strchr(" (\t\n'\"<", start[-1])
                    ? document_named(project, heap_format("%.*s", (int)(colon - start), start))
                    : NULL;
            if (document) {
                char *end = NULL;
                problem->path = heap_format("%s", document->path);
                problem->line = colon[1] == ' ' ? 0 : (int)strtol(colon + 1, &end, 10);
                problem->column =
                    end && end[0] == ':' && end[1] != ' ' ? (int)strtol(end + 1, NULL, 10) : 0;
                return true;
            }
            if (start == all) {
                break;
            }
        }
    }
    return false;
}

static void add_of_kind(Stage *stage, const Project *project, const char *messages, bool is_error) {
    const char *mark = is_error ? "error: " : "warning: ";
    for (Bytes rest = bytes_of_string(messages); rest.size;) {
        const char *line = heap_string(line_take(&rest));
        const char *found = strstr(line, mark);
        if (!found || (found > line && found[-1] != ' ') || *line == ' ') {
            continue;
        }
        Problem problem = {.is_error = is_error, .text = found + strlen(mark)};
        bool has_place = problem_find_place(
            project, (Bytes){(const uint8_t *)line, (uint32_t)(found - line)}, &problem);
        // That the code does not compile is no news after the compiler's own errors.
        if (has_place || !stage->problems.count || !strstr(line, "errors above")) {
            *LIST_ADD(&stage->problems) = problem;
        }
    }
}

void problems_of_build(Stage *stage, const Project *project, const char *messages) {
    heap_delete(stage->problem_heap);
    stage->problem_heap = heap_new();
    memset(&stage->problems, 0, sizeof stage->problems);
    stage->next_problem = 0;
    Heap *before = heap_choose(stage->problem_heap);
    add_of_kind(stage, project, messages, true);
    add_of_kind(stage, project, messages, false);
    if (!stage->problems.count && *messages &&
        workbench_reloader(stage->player)->watch.latest == WATCH_FAILED) {
        *LIST_ADD(&stage->problems) =
            (Problem){.is_error = true, .text = heap_format("%s", messages)};
    }
    heap_choose(before);
}

const Problem *problems_add_fault(Stage *stage, const Project *project, const char *report) {
    problems_of_build(stage, project, "");
    Heap *before = heap_choose(stage->problem_heap);
    Problem *problem = LIST_ADD(&stage->problems);
    *problem = (Problem){.is_error = true, .text = heap_string(word_trim(bytes_of_string(report)))};
    problem_find_place(project, bytes_of_string(report), problem);
    heap_choose(before);
    stage->changes++;
    return problem;
}

int stage_error_count(const Stage *stage) {
    int count = 0;
    EACH(problem, &stage->problems) {
        count += problem->is_error;
    }
    return count;
}
