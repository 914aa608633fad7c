"""Runs the unittest tests in this folder, and ends with the counts that ./dev adds up.

    run.py [PATTERN]    the files to run; the default leaves out slow_*.py
"""

import sys
import unittest
from pathlib import Path

suite = unittest.defaultTestLoader.discover(str(Path(__file__).parent), *sys.argv[1:])
result = unittest.TextTestRunner(stream=sys.stdout).run(suite)
failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
print(f"{max(result.testsRun - len(failed) - len(result.skipped), 0)} passed, {len(failed)} failed")
sys.exit(not result.wasSuccessful())
