// For builds with a sanitizer. Mesa's driver holds a few blocks in its globals, which LeakSanitizer takes
// for leaks once the driver is unloaded. Keeping it loaded hides no real leak, as a suppression could.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
