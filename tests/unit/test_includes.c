// Includes resolve to the project's files.
#include "sample.h"

static const char *included(const char *text) {
    Sample sample = sample_of(text);
    Project *project = sample.project;
    array_push(&test_arena, &project->settings.include_dirs, format("%s/dirs", sample.root));

    const File *file = sample.scope->file;
    Files all = {0};
    array_each (include, &file->includes) {
        Files found = include_resolve(&test_arena, project, file, include->name, include->angled);
        array_each (each, &found) array_push(&test_arena, &all, *each);
    }
    return sample_paths(&sample, all);
}

static const char *includers(const char *text) {
    Sample sample = sample_of(text);
    return sample_paths(&sample, file_includers(&test_arena, sample.project, (Area){sample.root},
                                                sample.scope->file));
}

ROWS(beside_then_by_settings_then_by_ending, included,
     {
         {"#include \"x.h\"\n//// x.h\n//// dirs/x.h\n", "x.h"},
         {"#include <x.h>\n//// x.h\n//// dirs/x.h\n", "dirs/x.h"},
         {"//// p/s/a.cu\n#include \"x.h\"\n//// p/i/x.h\n//// q/x.h\n", "p/i/x.h"},
         {"#include \"u/x.h\"\n//// p/u/x.h\n//// p/v/x.h\n//// p/uu/x.h\n", "p/u/x.h"},
         {"#include \"x.h\"\n//// q/x.h\n//// p/x.h\n", "p/x.h q/x.h"},
         {"#include \"x.h\"\n//// p/x.h\n//// q/x.h\n//// r/x.h\n//// s/x.h\n//// t/x.h\n", ""},
         {"#include <math.h>\n#include <cuda.h>\n//// p/math.h\n//// p/cuda.h\n", ""},
         {"#include \"cufix.h\"\n//// cufix.h\n", ""},
     })

ROWS(an_includer_means_this_very_file, includers,
     {
         {"//// x.h\n#include \"x.h\"\n//// c.cu\n#include \"x.h\"\n//// b.cu\n#include <x.h>\n",
          "b.cu c.cu"},
         {"//// x.h\n//// p/x.h\n//// p/b.cu\n#include \"x.h\"\n", ""},
     })

Suite *includes_suite(void) {
    return SUITE_OF("includes", beside_then_by_settings_then_by_ending,
                    an_includer_means_this_very_file);
}
