#include "rt/platform/machine.h"

#include "rt/platform/windows/win32.h"
#include "rt/platform/windows_only.h"

#include <psapi.h>

// GetVersionEx() says no more than Windows 8 to a program that has no manifest.
WindowsVersion windows_version(void) {
    extern LONG NTAPI RtlGetVersion(OSVERSIONINFOEXW * version);
    OSVERSIONINFOEXW found = {.dwOSVersionInfoSize = sizeof found};
    RtlGetVersion(&found);
    return (WindowsVersion){found.dwMajorVersion,    found.dwMinorVersion,    found.dwBuildNumber, found.dwPlatformId,
                            found.wServicePackMajor, found.wServicePackMinor, found.wSuiteMask,    found.wProductType};
}

unsigned windows_code_page(bool is_for_console) { return is_for_console ? GetOEMCP() : GetACP(); }

void platform_machine_names(MachineNames *names) {
    WindowsVersion version = windows_version();
    wchar_t host[MAX_COMPUTERNAME_LENGTH + 1] = L"";
    *names = (MachineNames){.system = "Windows NT", .processor = "AMD64"};
    snprintf(names->release, MACHINE_NAME_SIZE, "%u.%u", version.major, version.minor);
    snprintf(names->version, MACHINE_NAME_SIZE, "build %u", version.build);
    GetComputerNameW(host, &(DWORD){COUNT_OF(host)});
    windows_narrow_into(host, names->host, MACHINE_NAME_SIZE);
}

// As in PHP, nothing is counted for children.
bool platform_usage(bool of_children, Usage *usage) {
    enum { TICKS_PER_MICROSECOND = 10 };
    FILETIME ignored, system = {0}, user = {0};
    PROCESS_MEMORY_COUNTERS memory = {0};
    if (!of_children && !succeeds(GetProcessTimes(GetCurrentProcess(), &ignored, &ignored, &system, &user) &&
                                  GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory)))
        return false;
    *usage = (Usage){{{"ru_majflt", memory.PageFaultCount},
                      {"ru_maxrss", (int64_t)(memory.PeakWorkingSetSize / 1024)},
                      {"ru_utime.tv_usec", ticks_of(user) % TICKS_PER_SECOND / TICKS_PER_MICROSECOND},
                      {"ru_utime.tv_sec", ticks_of(user) / TICKS_PER_SECOND},
                      {"ru_stime.tv_usec", ticks_of(system) % TICKS_PER_SECOND / TICKS_PER_MICROSECOND},
                      {"ru_stime.tv_sec", ticks_of(system) / TICKS_PER_SECOND}}};
    return true;
}
