// tests/support/web/json.h: JSON as the tests write it for a browser, with ' for ".
#ifndef TESTS_SUPPORT_WEB_JSON_H
#define TESTS_SUPPORT_WEB_JSON_H

#include <stdarg.h>

const char *json_format(const char *format, va_list args); // On the tests' heap.

#endif
