"""A PgBouncer and a Redis of a test's own."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from psycopg.conninfo import conninfo_to_dict

from tests.support.client import eventually
from tests.support.stack import free_port, kill_group


@contextmanager
def _running(command, port):
    def is_listening():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    process = subprocess.Popen(list(map(str, command)), start_new_session=True)
    try:
        eventually(is_listening)
        yield
    finally:
        kill_group(process)


@contextmanager
def pgbouncer(database_url):
    """The same database's address by way of transaction pooling."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "needs pgbouncer"
    port, parts = free_port(), urlsplit(database_url)
    server = " ".join(f"{name}={value}" for name, value in conninfo_to_dict(database_url).items())
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n{parts.path[1:]} = {server}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
            "server_round_robin = 1\n"
        )
        as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to be root
        with _running([program, "--quiet", *as_nobody, settings], port):
            yield parts._replace(netloc=f"stolik@127.0.0.1:{port}").geturl()


@contextmanager
def self_signed_redis(folder):
    """Its host and port. Of its users, `all` has the rights that Stolik needs, and `keys` not."""
    port, key, certificate = free_port(), folder / "redis.key", folder / "redis.crt"
    making = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=redis"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*making.split(), *files], check=True, capture_output=True)
    (settings := folder / "redis.conf").write_text(
        f'bind 127.0.0.1\nport 0\ntls-port {port}\nsave ""\nlogfile /dev/null\n'
        f"tls-cert-file {certificate}\ntls-key-file {key}\ntls-auth-clients no\n"
        "user all on >hunter2 ~stolik:* &stolik:* +@all\n"
        "user keys on >hunter2 ~* resetchannels +@all\n"
    )
    with _running(["redis-server", settings], port):
        yield f"127.0.0.1:{port}"
