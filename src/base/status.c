#include <kinetree/base.h>

const char *knt_status_text(knt_status status) {
    switch (status) {
    case KNT_OK:
        return "ok";
    case KNT_INVALID_NODE:
        return "no such node";
    case KNT_INVALID_ARGUMENT:
        return "invalid argument";
    case KNT_CYCLE:
        return "a node would become its own ancestor";
    case KNT_SINGULAR:
        return "a transform is flattened";
    case KNT_NO_MEMORY:
        return "out of memory";
    case KNT_NO_DIRECTION:
        return "no direction to aim in";
    case KNT_NOT_FOUND:
        return "not found";
    case KNT_AMBIGUOUS:
        return "more than one match";
    case KNT_UNSUPPORTED:
        return "not supported";
    case KNT_LIMIT:
        return "past a limit";
    case KNT_INVALID_FILE:
        return "invalid file";
    case KNT_IO_ERROR:
        return "cannot read or write a file";
    }
    return "unknown status";
}
