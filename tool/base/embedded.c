// Finding an embedded file by name.
#include "base/embedded.h"

#include <string.h>

const char *embedded_file(const char *name) {
    const EmbeddedFile *file = embedded_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    return file->text;
}
