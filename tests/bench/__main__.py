"""`./run bench [--json] [PART ...]`. It needs Linux; docs/performance.md has the method."""

import argparse
import json
import os
import resource
import sys
import tempfile
import time

import django

AT_MOST = {
    "roll_vs_floor": 3.5,
    "next_to_screens_vs_floor": 3,
    "next_to_ready_vs_floor": 5,
    "damage_to_screens_vs_floor": 3,
    "next_cpu_vs_floor": 15,
    "big_roster_ratio": 1.5,
    "big_notebook_ratio": 2,
    "big_fight_ratio": 3,
    "player_page_requests": 10,
    "statistics_growth": 10,
    "export_growth": 10,
    "big_log_ratio": 1.3,
    "idle_streams_ratio": 1.5,
    "roll_during_heavy_ratio": 3,
    "roll_during_forecast_ratio": 3,
    "simulated_turn_vs_floor": 0.1,
    "kb_per_stream": 25,
    "click_to_other_browser_ms": 50,
    "player_page_kib": 100,
    "odds_ms": 5,
    "start_s": 2,
}
AT_LEAST = {"throughput_vs_floor": 0.22}


def set_up(folder):
    """A data folder and a database of the benchmark's own, whatever the user's variables say."""
    for name in [name for name in os.environ if name.startswith(("SHIRMA_", "DATABASE_URL"))]:
        del os.environ[name]
    if url := os.environ.get("BENCH_DATABASE_URL"):
        os.environ["DATABASE_URL"] = url
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "tests.bench.settings",
        "DJANGO_ALLOW_ASYNC_UNSAFE": "true",
        "SHIRMA_DATA_DIR": folder,
        "SHIRMA_ACTIONS_PER_SECOND": "100000",
    }
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    django.setup()

    from django.core.management import call_command
    from django.db import connection

    from tests.bench.floor import Scratch

    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Scratch)


def verdict(name, figure):
    if name in AT_MOST:
        return f"≤ {AT_MOST[name]:<5} {'met' if figure <= AT_MOST[name] else 'MISSED'}"
    if name in AT_LEAST:
        return f"≥ {AT_LEAST[name]:<5} {'met' if figure >= AT_LEAST[name] else 'MISSED'}"
    return ""


def main():
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("parts", nargs="*", metavar="PART")
    options, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory(prefix="shirma-bench-") as folder:
        set_up(folder)
        from tests.bench.parts import PARTS

        if set(options.parts) - PARTS.keys():
            parser.error(f"the parts are {', '.join(PARTS)}")
        for name in options.parts or PARTS:
            began = time.perf_counter()
            figures |= {key: round(figure, 3) for key, figure in PARTS[name]().items()}
            print(f"{name}: {time.perf_counter() - began:.0f} s", file=sys.stderr)
    rows = [
        f"{name:<34}{figure:>10.2f}  {verdict(name, figure)}" for name, figure in figures.items()
    ]
    print(json.dumps(figures, indent=2) if options.json else "\n".join(map(str.rstrip, rows)))


if __name__ == "__main__":
    main()
