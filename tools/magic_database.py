"""Writes libmagic's compiled database, compressed, as rt/ext/fileinfo/database.h declares it.

Usage: magic_database.py MAGIC_MGC OUTPUT
"""

import sys
import zlib
from pathlib import Path

BYTES_PER_LINE = 64


def main() -> None:
    database = Path(sys.argv[1]).read_bytes()
    packed = zlib.compress(database, zlib.Z_BEST_COMPRESSION)
    lines = (",".join(map(str, packed[start:start + BYTES_PER_LINE])) + ",\n"
             for start in range(0, len(packed), BYTES_PER_LINE))
    Path(sys.argv[2]).write_text(
        '#include "rt/ext/fileinfo/database.h"\n'
        f"const size_t fileinfo_database_size = {len(database)}, fileinfo_packed_size = {len(packed)};\n"
        f"const unsigned char fileinfo_packed[] = {{\n{''.join(lines)}}};\n")


if __name__ == "__main__":
    main()
