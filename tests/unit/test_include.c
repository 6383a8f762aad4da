// Where the include goes.
#include "sample.h"

#define SITE "void f() { cudaFree(p); }\n"

// "here" if the one include goes to the mark, "none" if there is none; else the fixed text.
static const char *place(const char *text) {
    Sample sample = sample_of(text);
    AnalysisRequest request = sample_request(&sample);
    Analysis analysis = analyse(&test_arena, &request);
    if (analysis.edits.count && !analysis.includes.count) return "none";
    bool is_here = analysis.includes.count == 1 && sample.marks.count &&
                   analysis.includes.items[0].offset == sample.marks.items[0];
    return is_here ? "here" : sample_fixed(&sample);
}

static const char *line(const char *text) {
    Sample sample = sample_of(text);
    AnalysisRequest request = sample_request(&sample);
    Edits includes = analyse(&test_arena, &request).includes;
    return includes.count ? includes.items[0].text : "";
}

ROWS(it_follows_what_must_come_first, place,
     {
         {"@" SITE, "here"},
         {"\xEF\xBB\xBF@" SITE, "here"},
         {"module;\n@#include <a>\nexport module m;\n" SITE, "here"},
         {"module;\n#define _GNU_SOURCE\n@module m;\n" SITE, "here"},
         {"/* Licence\n */\n@\n// About f.\n" SITE, "here"},
         {"// Licence\n@// cufix: ignore\n" SITE SITE, "here"},
         {"#pragma once\n@" SITE, "here"},
         {"#ifndef G\n#define G\n@" SITE "#endif\n", "here"},
         {"#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n@" SITE, "here"},
         {"#include <a>\n\n#include \"p/stdafx.h\"\n@" SITE, "here"},
     })

ROWS(it_joins_the_first_run_of_includes_at_file_scope, place,
     {
         {"#include <a>\n#include <b> // c\n@\n#include <d>\n" SITE, "here"},
         {"@" SITE "#include <a>\n", "here"},
         {"@extern \"C\" {\n#include <a>\n" SITE "}\n", "here"},
         {"@#if A\n#include <a>\n" SITE "#endif\n", "here"},
         {"#include <a>\n@#if A\n#include <b>\n#endif\n" SITE, "here"},
         {"int a;\n#ifndef __CUDACC_RTC__\n#include <a>\n@" SITE "#endif\n", "here"},
     })

ROWS(one_that_is_in_force_is_enough, place,
     {
         {"#include <cufix.h>\n" SITE, "none"},
         {"#include \"../cufix.hpp\"\n" SITE, "none"},
         {"#if A\n#include <cufix.h>\n" SITE "#endif\n", "none"},
         {"@#if A\n#include <cufix.h>\n#endif\n" SITE, "here"},
         {"@" SITE "#include <cufix.h>\n", "here"},
         {"//// b.h\nCUFIX_CHECK(g());\n" SITE "//// a.cu\nnamespace n {\n#include \"b.h\"\n}",
          "none"},
     })

ROWS(a_module_unit_gains_a_place_for_includes, place,
     {
         {"// c\nexport module m;\n" SITE, "// c\nmodule;\n#include \"cufix.h\"\nexport module "
                                           "m;\nvoid f() { CUFIX_WARN(cudaFree(p)); }\n"},
         {"#include <a>\n@module m;\n" SITE, "here"},
     })

ROWS(it_takes_the_line_end_of_the_file, line,
     {
         {"int a;\r\n" SITE, "#include \"cufix.h\"\r\n"},
         {"int a;\r" SITE, "#include \"cufix.h\"\r"},
         {"void f() {\n#ifndef __CUDACC_RTC__\ncudaFree(p);\n#endif\n}",
          "#ifndef __CUDACC_RTC__\n#include \"cufix.h\"\n#endif\n"},
         {"//// b.h\n" SITE "//// a.cu\nnamespace n {\n#include \"b.h\"\n}", ""},
     })

Suite *include_suite(void) {
    return SUITE_OF("include", it_follows_what_must_come_first,
                    it_joins_the_first_run_of_includes_at_file_scope,
                    one_that_is_in_force_is_enough, a_module_unit_gains_a_place_for_includes,
                    it_takes_the_line_end_of_the_file);
}
