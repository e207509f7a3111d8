"""Runs queries in one database: databases.py DIALECT JOBS.json ANSWERS.json.

A job has a `csv` with its `delimiter`, which is loaded as the `table` (a list of names), with `typed` columns or with
text, and `queries`. Each query's answer has `columns` and `rows`, or an `error`.
"""

import contextlib
import csv
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def quoted(*names, mark='"'):
    return ".".join(mark + name.replace(mark, mark * 2) + mark for name in names)


def records(job):
    with open(job["csv"], newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter=job["delimiter"]))


def fetched(cursor):
    return [column[0] for column in cursor.description], cursor.fetchall()


@contextlib.contextmanager
def duckdb():
    from duckdb import connect

    database = connect()

    def load(job):
        if len(job["table"]) > 1:
            database.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(job['table'][0])}")
        source = "read_csv(?)" if job["typed"] else "read_csv(?, all_varchar = true)"
        database.execute(f"CREATE OR REPLACE TABLE {quoted(*job['table'])} AS FROM {source}", [job["csv"]])

    yield load, lambda query: fetched(database.execute(query))


@contextlib.contextmanager
def sqlite():
    from sqlite3 import connect

    database = connect(":memory:", isolation_level=None)

    def load(job):
        """As the shell's .import does: an empty cell is an empty text."""
        header, *rows = records(job)
        if len(job["table"]) > 1 and job["table"][0] not in [row[1] for row in database.execute("PRAGMA database_list")]:
            database.execute(f"ATTACH ':memory:' AS {quoted(job['table'][0])}")
        table = quoted(*job["table"])
        columns = ", ".join(f"{quoted(name)} {'NUMERIC' if job['typed'] else 'TEXT'}" for name in header)
        database.execute(f"DROP TABLE IF EXISTS {table}")
        database.execute(f"CREATE TABLE {table} ({columns})")
        database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(header))})", rows)

    yield load, lambda query: fetched(database.execute(query))


def copy_of_postgres(prefix, copy):
    """The server with its libraries and data, for a user who may not read the folder that it is installed in."""
    programs = [prefix / "bin/initdb", prefix / "bin/postgres"]
    modules = [prefix / "lib/plpgsql.so", prefix / "lib/dict_snowball.so"]
    linked = subprocess.run(["ldd", *programs], check=True, capture_output=True, text=True).stdout
    libraries = [Path(os.path.normpath(file)) for file in re.findall(r"=> (/.*) \(0x", linked)]
    shared = [file for file in (prefix / "share").iterdir() if file.is_file()]
    folders = [prefix / "share" / name for name in ["extension", "timezonesets", "tsearch_data", "zoneinfo"]]
    for file in {*programs, *modules, *libraries, *shared, *folders}:
        if file.is_relative_to(prefix):
            target = copy / file.relative_to(prefix)
            target.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if file.is_dir() else shutil.copy)(file, target)
    # As conda does on installing: the programs hold their folder's name in C strings, with room to spare after each.
    for program in [copy / file.relative_to(prefix) for file in programs]:
        moved = lambda found: found[0].replace(bytes(prefix), bytes(copy)).rstrip(b"\0").ljust(len(found[0]), b"\0")
        program.write_bytes(re.sub(re.escape(bytes(prefix)) + rb"[^\0]*\0+", moved, program.read_bytes()))
    return copy


@contextlib.contextmanager
def postgres_socket():
    """The folder of a private server's socket. It listens on no port, and as it refuses root, then runs as nobody."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        prefix, user = Path(sys.prefix), {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            prefix = copy_of_postgres(prefix, Path(folder, "programs"))
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in [Path(folder), *Path(folder).rglob("*")]:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options = {"cwd": folder, "env": {"TZ": "UTC"}, **user}
        initdb = [prefix / "bin/initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
        settings = ["listen_addresses=", "fsync=off", "jit=off", "log_min_messages=fatal", "dynamic_shared_memory_type=mmap"]
        arguments = ["-D", "data", "-k", folder, "-p", "5432", *[f"--{one}" for one in settings]]
        with subprocess.Popen([prefix / "bin/postgres", *arguments], **options) as server:
            try:
                status = Path(folder, "data/postmaster.pid")
                while not (status.exists() and "ready" in status.read_text()):
                    assert server.poll() is None, "PostgreSQL did not start."
                    time.sleep(0.05)
                yield folder
            finally:
                server.terminate()


@contextlib.contextmanager
def postgres():
    from psycopg import DataError, connect

    for name in [name for name in os.environ if name.startswith("PG")]:
        del os.environ[name]
    with (
        postgres_socket() as folder,
        connect(host=folder, port=5432, user="test", dbname="postgres", autocommit=True) as database,
    ):

        def load(job):
            """COPY needs declared types, so a typed column gets the first that takes all its cells."""
            table, columns = quoted(*job["table"]), [quoted(name.strip()) for name in records(job)[0]]
            if len(job["table"]) > 1:
                database.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(job['table'][0])}")
            database.execute(f"DROP TABLE IF EXISTS {table}")
            database.execute(f"CREATE TABLE {table} ({', '.join(f'{name} text' for name in columns)})")
            with database.cursor().copy(f"COPY {table} FROM STDIN (FORMAT csv, HEADER, DELIMITER '{job['delimiter']}')") as copy:
                copy.write(Path(job["csv"]).read_bytes())
            for name in columns if job["typed"] else []:
                for kind in ["bigint", "float8", "boolean", "timestamp", "time"]:
                    with contextlib.suppress(DataError):
                        database.execute(f"ALTER TABLE {table} ALTER {name} TYPE {kind} USING {name}::{kind}")
                        break

        yield load, lambda query: fetched(database.execute(query))


@contextlib.contextmanager
def spark():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("SPARK_HOME", None)
        os.environ.update(
            JAVA_HOME=str(Path(sys.prefix, "lib/jvm")),
            PYSPARK_PYTHON=sys.executable,
            PYSPARK_DRIVER_PYTHON=sys.executable,
            SPARK_LOCAL_IP="127.0.0.1",
            SPARK_LOCAL_HOSTNAME="localhost",
        )
        from pyspark.sql import SparkSession

        settings = {
            "spark.master": "local[1]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=240m",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "OFF",
            "spark.local.dir": folder,
            "spark.sql.warehouse.dir": folder,
            "spark.sql.session.timeZone": "UTC",
        }
        session = SparkSession.builder.config(map=settings).getOrCreate()

        def load(job):
            options = {"header": True, "inferSchema": job["typed"], "sep": job["delimiter"], "multiLine": True, "escape": '"'}
            session.read.csv(job["csv"], **options).createOrReplaceTempView("loaded")
            if len(job["table"]) > 1:
                session.sql(f"CREATE DATABASE IF NOT EXISTS {quoted(job['table'][0], mark='`')}")
                session.table("loaded").write.saveAsTable(quoted(*job["table"], mark="`"), mode="overwrite")
            else:
                session.table("loaded").createOrReplaceTempView(quoted(*job["table"], mark="`"))

        def run(query):
            frame = session.sql(query)
            return frame.columns, frame.collect()

        try:
            yield load, run
        finally:
            session.stop()


def answer(run, query):
    started = time.time()
    try:
        columns, rows = run(query)
        return {"columns": columns, "rows": rows, "seconds": time.time() - started}
    except Exception as error:
        return {"error": str(error)[:1000]}


dialect, jobs_file, answers_file = sys.argv[1:]
answers = []
with {"duckdb": duckdb, "postgres": postgres, "sqlite": sqlite, "spark": spark}[dialect]() as (load, run):
    for job in json.loads(Path(jobs_file).read_text("utf-8")):
        load(job)
        answers.append([answer(run, query) for query in job["queries"]])
Path(answers_file).write_text(json.dumps(answers, default=str), "utf-8")
