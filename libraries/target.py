"""A machine to build libraries for: how to compile for it, and where its C library comes from and lies.

Debian 12 has packages of every library for most targets. A *port* is a target for which it has only a C library, in the
packages of a cross compiler. So the libraries that are otherwise Debian's are built too, by the recipes in `ports`.
"""

from dataclasses import dataclass, field
from pathlib import Path

from recipe import FLAGS, Recipe, read_recipes

COMPILER = "clang-19"


@dataclass(frozen=True)
class Port:
    gnu_triple: str
    packages: list[str]
    gcc_folder: str  # in the sysroot
    c_files: list[str] = field(default_factory=list)  # what every program is linked with, if not what the host's are
    # For each of those that the host has no notice of: its source package, and the package that has the notice.
    c_notices: dict[str, tuple[str, str]] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)


MINGW_LIBRARIES = ["mingw32", "mingwex", "moldname", "msvcrt"]
WINDOWS_LIBRARIES = ["advapi32", "bcrypt", "crypt32", "iphlpapi", "kernel32", "ntdll", "secur32", "shell32", "user32",
                     "ws2_32"]
# Without these, the libraries' headers say that their functions are in DLLs.
STATIC_MACROS = ["CURL_STATICLIB", "GC_NOT_DLL", "LIBEXSLT_STATIC", "LIBXML_STATIC", "LIBXSLT_STATIC",
                 "LZMA_API_STATIC", "NGHTTP2_STATICLIB", "ONIG_STATIC", "PCRE2_STATIC", "SODIUM_STATIC", "ZIP_STATIC"]

PORTS = {
    "riscv64-linux-gnu": Port(
        "riscv64-linux-gnu",
        ["libc6-dev-riscv64-cross", "libgcc-12-dev-riscv64-cross", "linux-libc-dev-riscv64-cross"],
        "usr/lib/gcc-cross/riscv64-linux-gnu/12"),
    "x86_64-windows-gnu": Port(
        "x86_64-w64-mingw32",
        ["gcc-mingw-w64-x86-64-win32", "mingw-w64-common", "mingw-w64-x86-64-dev"],
        "usr/lib/gcc/x86_64-w64-mingw32/12-win32",
        c_notices=dict.fromkeys(MINGW_LIBRARIES, ("mingw-w64", "mingw-w64-x86-64-dev")),
        c_files=["crt2u.o", "crtbegin.o", "crtend.o",
                 *(f"lib{name}.a" for name in ["gcc", "gcc_eh", *MINGW_LIBRARIES, *WINDOWS_LIBRARIES])],
        flags=[f"-D{macro}" for macro in STATIC_MACROS]),
}


@dataclass(frozen=True)
class Target:
    triple: str
    sysroot: str = ""  # empty for this machine
    cpu: str = ""

    @property
    def port(self) -> Port | None:
        return PORTS.get(self.triple)

    @property
    def processor(self) -> str:
        return self.triple.split("-")[0]

    @property
    def system(self) -> str:
        return self.triple.split("-")[1]

    @property
    def gnu_triple(self) -> str:
        return self.port.gnu_triple if self.port else self.triple

    @property
    def compiler_root(self) -> str:
        """For MinGW, clang wants the folder that has `include` and `lib`."""
        return f"{self.sysroot}/usr" if self.system == "windows" else self.sysroot

    @property
    def cross_flags(self) -> list[str]:
        if not self.sysroot:
            return []
        processor = f"-march={self.cpu}" if self.processor in ("s390x", "x86_64") else f"-mcpu={self.cpu}"
        # RISC-V's generic processor has none of the extensions that Linux takes for granted.
        return [f"--target={self.triple}", f"--sysroot={self.compiler_root}",
                "-march=rv64gc" if self.processor == "riscv64" else processor, *(self.port.flags if self.port else [])]

    @property
    def flags(self) -> list[str]:
        return [*self.cross_flags, *(flag for flag in FLAGS if self.system != "windows" or flag != "-fPIE")]

    @property
    def link_flags(self) -> str:
        """For the programs by which a library probes the system. A sysroot has no shared libraries."""
        return "-fuse-ld=lld -static" if self.sysroot else "-fuse-ld=lld"

    @property
    def library_folder(self) -> Path:
        return Path(f"{self.sysroot}/usr/lib/{self.triple}")

    def link_folders(self, gcc_version: str) -> list[Path]:
        """All that have the C library's archives and start-up objects, and the others."""
        gcc = self.port.gcc_folder if self.port else f"usr/lib/gcc/{self.triple}/{gcc_version}"
        return [self.library_folder, Path(f"{self.sysroot}/{gcc}")]

    def recipes(self) -> list[Recipe]:
        return [recipe for recipe in read_recipes(self.triple, bool(self.port)) if self.system in recipe.systems]
