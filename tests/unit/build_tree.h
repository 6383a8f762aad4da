// A scratch project with a compile database, for the suites of the database and the verifier.
#ifndef CUFIX_TESTS_BUILD_TREE_H
#define CUFIX_TESTS_BUILD_TREE_H

#include "build/database.h"

// The absolute path of a name in this test's own folder, which is removed when the test ends.
const char *tree_path(const char *name);

// Writes a file there, and the folders above it.
void tree_write(const char *name, const char *text);

// Writes and opens build/compile_commands.json. Each command runs in build/, and its last word is
// its source. The list ends with NULL.
Database *tree_database(const char *const *commands);
#define TREE_DATABASE(...) tree_database((const char *const[]){__VA_ARGS__, NULL})

// A command line as words.
Strings words_of(const char *line);

// The words with a space before and after each, and "ROOT" in place of the test's folder.
const char *line_of(Strings words);

#define assert_holds(line, part) ck_assert_msg(strstr(line, part), "no '%s' in '%s'", part, line)
#define assert_lacks(line, part) ck_assert_msg(!strstr(line, part), "'%s' in '%s'", part, line)

#endif
