#include "driver/profile.h"

#include "driver/report.h"
#include "sema/infer/profile.h"

static Profile *load_profile(const char *path) {
    Text contents = file_read(text_of(path)), problem;
    Profile *profile = contents.bytes ? profile_parse(contents, &problem) : NULL;
    if (!contents.bytes) report_cannot("read the profile", path);
    if (contents.bytes && !profile) report_failure("cannot use the profile %s: %s", path, problem.bytes);
    return profile;
}

bool use_profile(Options *options, const char *path) {
    const Profile *profile = options->plan.profile = load_profile(path);
    if (profile) options->program.generated = profile->sources;
    return profile != NULL;
}

int command_profile(const Options *options) {
    if (!options->operands || options->operands[1]) {
        misuse("expected `tusk profile FILE`");
        return STATUS_MISUSED;
    }
    const Profile *profile = load_profile(options->operands[0]);
    if (profile) profile_print(stdout, profile);
    return profile ? 0 : STATUS_FAILED;
}
