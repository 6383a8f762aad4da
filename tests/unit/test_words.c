// The byte search admits whatever the tokens would show.
#include "base/path.h"
#include "sample.h"

static bool has_file(Files files, const File *file) {
    array_each (each, &files)
        if (*each == file) return true;
    return false;
}

// Those that the tokens show. One that the search misses says so.
static const char *includes(const char *text) {
    Sample sample = sample_of(text);
    const File *file = sample.scope->file;
    const char *found = "";
    array_each (each, &file->includes) {
        if (!*each->name) continue;

        Files files = files_including_name(&test_arena, sample.project, (Area){sample.root},
                                           path_name(each->name));
        say(&found, format(each->angled ? "<%s>" : "%s", each->name));
        say(&found, has_file(files, file) ? "" : "missed");
    }
    return found;
}

// What the tokens say of the name `xy`, and whether the search agrees.
static const char *admits(const char *text) {
    Sample sample = sample_of(text);
    File *file = sample.scope->file;
    const Symbol *name = sample_symbol(&sample, "xy");
    outline_of(sample.project, file);
    if (!name->defined_in.count && !name->declared_in.count) return "absent";

    Files files = files_mentioning(&test_arena, sample.project, (Area){sample.root}, name->text);
    return has_file(files, file) ? "found" : "missed";
}

// Of the area of the first file.
static const char *mentioning(const char *text) {
    Sample sample = sample_of(text);
    Area area = area_of_file(&test_arena, sample.scope->file);
    return sample_paths(&sample,
                        files_mentioning(&test_arena, sample.project, area, text_of("xy")));
}

ROWS(includes_are_listed, includes,
     {
         {"#include \"a.h\"\r# include\t<b\\c.h>\r\n#include/**/\"d.h\"", "a.h <b/c.h> d.h"},
         {"// #include \"a.h\"\n#include NAME\n#include", ""},
         {"/*\n * #include \"a.h\"\n#include \"b.h\"\n*/ #include \"c.h\"\n/* #include <d.h> */",
          "c.h"},
         {"/**/\n/*\n#include <a.h>\n*/\n/*\n#include <b.h>\n*/", ""},
         {"s = \"/*\"; // */ /*\n#include \"a.h\"\ns = \"#include <b.h>\";", "a.h"},
         {"s = R\"(\n/*\n)\";\n#include \"a.h\"", "a.h"},
         {"\xEF\xBB\xBF#include \"a.h\"", "a.h"},
         {"#\finclude\f\"a.h\"", "a.h"},
         {"#/**/include /**/ /**/ \"a.h\"", "a.h"},
         {"#inc\\\nlude \\\n \"a.h\"", "a.h"},
     })

ROWS(no_definition_is_missed, admits,
     {
         {"#define xy 1", "found"},
         {"# define \\\n x\\\ny(a)", "found"},
         {"#\fdefine\fxy", "found"},
         {"#/**/define /**/ /**/ xy", "found"},
         {"T *xy (int);", "found"},
         {"T // see.\nxy();", "found"},
         {"T // see.\rxy();", "found"},
         {"T // see;\nxy();", "found"},
         {"T xy /* why */ ();", "found"},
         {"T xy // why\n();", "found"},
         {"typedef T /* a */ xy;", "found"},
         {"using xy = T;", "found"},
         {"namespace xy = n;", "found"},
         {"void f() { xy(); a = xy(); }", "absent"},
     })

ROWS(only_whole_words_of_the_area_count, mentioning,
     {
         {"xyz axy x y\n//// b.h\n(xy)", "b.h"},
         {"//// p/a.cu\n//// p/q/b.h\nxy\n//// c.h\nxy\n//// r/d.h\nxy\n//// pp/e.h\nxy",
          "c.h p/q/b.h"},
     })

Suite *words_suite(void) {
    return SUITE_OF("words", includes_are_listed, no_definition_is_missed,
                    only_whole_words_of_the_area_count);
}
