#include <kinetree/base.h>

#define VERSION_DIGITS(number) #number
#define VERSION_TEXT(major, minor, patch)                                                                    \
    VERSION_DIGITS(major) "." VERSION_DIGITS(minor) "." VERSION_DIGITS(patch)

const char *knt_version(void) {
    return VERSION_TEXT(KNT_VERSION_MAJOR, KNT_VERSION_MINOR, KNT_VERSION_PATCH);
}
