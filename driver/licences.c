// driver/licences.c: libraries/notices.py writes the folder that this reads, and describes its index.
#include "driver/licences.h"

#include <string.h>

#include "driver/report.h"
#include "driver/size.h"

// From the name of each file that the archives call for to its package's version, which is empty for a licence's text.
static Map select_notices(Text index, const Map *archives) {
    Map notices = {0};
    char *rest = (char *)text_copy(index.bytes, index.length).bytes;
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *archive = strsep(&line, "\t"), *name = strsep(&line, "\t");
        if (line && map_get(archives, text_of(archive))) map_add(&notices, text_of(name), line);
    }
    return notices;
}

bool licences_print(FILE *stream, const Toolchain *toolchain, Text map) {
    Text folder = path_join(toolchain->runtime, text_of("licences")), index_path = path_join(folder, text_of("index"));
    Text index = file_read(index_path);
    if (!index.bytes) return report_cannot("read", index_path.bytes);
    Map archives = size_of_each_archive(map), notices = select_notices(index, &archives);
    fputs("This executable holds tusk's runtime, and code or data from these source packages of Debian:\n\n", stream);
    MAP_FOR_EACH(notice, &notices) {
        const char *version = notice->value;
        if (*version) fprintf(stream, "  %s %s\n", notice->key.bytes, version);
    }
    fputs("\nTheir notices follow, and then the licences that those cite. A notice covers all of its package, so some\n"
          "of its terms are for files that are not in the executable.\n",
          stream);
    MAP_FOR_EACH(notice, &notices) {
        Text path = path_join(folder, notice->key), text = file_read(path);
        if (!text.bytes) return report_cannot("read", path.bytes);
        fprintf(stream, "\n======== %s ========\n\n%s", notice->key.bytes, text.bytes);
    }
    return true;
}
