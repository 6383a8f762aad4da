// Names for findings that last while lines move.
#ifndef CUFIX_REPORT_FINGERPRINT_H
#define CUFIX_REPORT_FINGERPRINT_H

#include "report/format.h"

// One for each finding, in order: from the file's name, the rule, the site's text without its white
// space, and how many such sites came before in the file.
Strings fingerprints_of(const FileReport *file);

#endif
