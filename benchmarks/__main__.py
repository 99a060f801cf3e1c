"""Run the named benchmarks, or all of them: python -m benchmarks [NAME...]"""

import argparse
import importlib
import pkgutil
import sys

import benchmarks
from benchmarks import report


def run() -> int:
    modules = {
        found.name: importlib.import_module(f"benchmarks.{found.name}")
        for found in pkgutil.iter_modules(benchmarks.__path__)
        if found.name != "__main__" and (len(sys.argv) == 1 or found.name in sys.argv[1:])
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a module in benchmarks/; all by default")
    names = parser.parse_args().names or [name for name, module in modules.items() if hasattr(module, "main")]
    for name in names:
        if not hasattr(modules.get(name), "main"):
            parser.error(f"there is no benchmark '{name}'")
    for name in names:
        print(f"\n{name}: {(modules[name].__doc__ or '').strip().splitlines()[0]}", flush=True)
        modules[name].main()
    if report.missed:
        print(f"\nMissed: {'; '.join(report.missed)}")
    return int(bool(report.missed))


if __name__ == "__main__":
    sys.exit(run())
