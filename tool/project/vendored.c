// The usual names, in any letter case.
#include "project/vendored.h"

#include "base/text.h"

static bool is_vendored_name(Text name) {
    const char *words =
        "third_party third-party thirdparty 3rdparty 3rd_party 3rd-party vendor vendored external "
        "externals extern deps _deps subprojects submodules node_modules site-packages";
    while (*words) {
        Text word = text_take_word(&words);
        if (word.length == name.length && strncasecmp(word.bytes, name.bytes, word.length) == 0)
            return true;
    }
    return false;
}

size_t vendored_folder_end(const char *path) {
    for (size_t begin = 0, end; path[end = begin + strcspn(path + begin, "/")]; begin = end + 1)
        if (is_vendored_name((Text){path + begin, end - begin})) return end;
    return 0;
}
